"""The control plane: its certificates, and the command lines of its programs."""

import json
import shutil
from pathlib import Path

from platform_sandbox import network
from platform_sandbox.state import ADMIN, State
from platform_sandbox.system import run, write_private
from platform_sandbox.tools import KUBERNETES

_TEN_YEARS = "87600h"


def issue_certificates(state: State) -> None:
    folder = state.folder
    if not folder.milestone("certificates").exists():
        shutil.rmtree(folder.pki, ignore_errors=True)
        version = {"apiVersion": "kubeadm.k8s.io/v1beta4"}
        documents = [
            version | {
                "kind": "InitConfiguration",
                "localAPIEndpoint": {"advertiseAddress": network.GATEWAY},
                "nodeRegistration": {"name": "sandbox", "criSocket": "unix:///run/containerd/containerd.sock"},
            },
            version | {
                "kind": "ClusterConfiguration",
                "kubernetesVersion": KUBERNETES,
                "certificatesDir": str(folder.pki),
                "encryptionAlgorithm": "ECDSA-P256",
                "certificateValidityPeriod": _TEN_YEARS,
                "networking": {"serviceSubnet": network.SERVICES},
                "apiServer": {"certSANs": ["127.0.0.1"]},
            },
        ]  # fmt: skip
        settings = folder.config("kubeadm.yaml")
        settings.write_text("\n---\n".join(map(json.dumps, documents)))
        phase = [str(state.tools.conda / "bin/kubeadm"), "init", "phase"]
        run(*phase, "certs", "all", f"--config={settings}")
        run(*phase, "kubeconfig", "super-admin", f"--config={settings}", f"--kubeconfig-dir={folder.pki}")
        folder.milestone("certificates").touch()
    view = [
        "config",
        "view",
        "--raw",
        "--output=jsonpath={.users[0].user}",
        f"--kubeconfig={folder.pki}/super-admin.conf",
    ]
    write_kubeconfig(state, ADMIN, json.loads(run(state.tools.conda / "bin/kubectl", *view)))


def write_kubeconfig(state: State, user: str, credentials: dict[str, str]) -> None:
    cluster = {"server": state.kubernetes_url, "certificate-authority": str(state.folder.pki / "ca.crt")}
    kubeconfig = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "sandbox", "cluster": cluster}],
        "users": [{"name": user, "user": credentials}],
        "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": user}}],
        "current-context": "sandbox",
    }
    write_private(state.folder.kubeconfig(user), json.dumps(kubeconfig, indent=2))


def kubectl(state: State) -> list[str]:
    cache = state.folder.data("kubectl")
    return [str(state.tools.conda / "bin/kubectl"), f"--kubeconfig={state.folder.kubeconfig()}", f"--cache-dir={cache}"]


def etcd_command(state: State) -> list[str]:
    pki = state.folder.pki / "etcd"
    clients, peers = (f"https://127.0.0.1:{state.ports[name]}" for name in ("etcd", "etcd-peer"))
    return _command(
        "etcd",
        data_dir=state.folder.data("etcd"),
        listen_client_urls=clients,
        advertise_client_urls=clients,
        listen_peer_urls=peers,
        client_cert_auth="true",
        trusted_ca_file=pki / "ca.crt",
        cert_file=pki / "server.crt",
        key_file=pki / "server.key",
        peer_client_cert_auth="true",
        peer_trusted_ca_file=pki / "ca.crt",
        peer_cert_file=pki / "peer.crt",
        peer_key_file=pki / "peer.key",
        # As kubeadm sets it. Without it the kube-apiserver cannot size lists, and takes each for the largest.
        experimental_watch_progress_notify_interval="5s",
        logger="zap",
        log_level="error",
    )


def apiserver_command(state: State) -> list[str]:
    pki = state.folder.pki
    return _command(
        "kube-apiserver",
        bind_address=state.address,
        advertise_address=state.address,
        secure_port=state.ports["kube-apiserver"],
        # An Endpoints may not hold a loopback address, and without nodes no pod would use it.
        endpoint_reconciler_type="lease" if state.isolated else "none",
        etcd_servers=f"https://127.0.0.1:{state.ports['etcd']}",
        etcd_cafile=pki / "etcd/ca.crt",
        etcd_certfile=pki / "apiserver-etcd-client.crt",
        etcd_keyfile=pki / "apiserver-etcd-client.key",
        allow_privileged="true",
        service_cluster_ip_range=network.SERVICES,
        authorization_mode="Node,RBAC",
        client_ca_file=pki / "ca.crt",
        tls_cert_file=pki / "apiserver.crt",
        tls_private_key_file=pki / "apiserver.key",
        service_account_key_file=pki / "sa.pub",
        service_account_signing_key_file=pki / "sa.key",
        service_account_issuer="https://kubernetes.default.svc",
        kubelet_preferred_address_types="InternalIP",
        kubelet_client_certificate=pki / "apiserver-kubelet-client.crt",
        kubelet_client_key=pki / "apiserver-kubelet-client.key",
    )


def controller_manager_command(state: State) -> list[str]:
    return _command(
        "kube-controller-manager",
        kubeconfig=state.folder.kubeconfig(),
        leader_elect="false",
        secure_port=0,
        kube_api_qps=200,
        kube_api_burst=400,
        service_account_private_key_file=state.folder.pki / "sa.key",
        root_ca_file=state.folder.pki / "ca.crt",
        flex_volume_plugin_dir=state.folder.data("volume-plugins"),
        # Five missed heartbeats, as by default, but a kubelet here sends one every 4 s rather than every 10 s.
        node_monitor_grace_period="20s",
        node_monitor_period="2s",
    )


def scheduler_command(state: State) -> list[str]:
    return _command("kube-scheduler", kubeconfig=state.folder.kubeconfig(), leader_elect="false", secure_port=0)


def kube_proxy_command(state: State, node: str) -> list[str]:
    return _command(
        "kube-proxy",
        kubeconfig=state.folder.kubeconfig(),
        hostname_override=node,
        proxy_mode="nftables",
        cluster_cidr=network.PODS,
        oom_score_adj=0,
        # Zero leaves these machine-wide settings alone.
        conntrack_max_per_core=0,
        conntrack_tcp_timeout_established=0,
        conntrack_tcp_timeout_close_wait=0,
    )


def dns_command(state: State) -> list[str]:
    corefile = state.folder.config("Corefile")
    corefile.write_text(
        f""".:53 {{
            bind {network.GATEWAY}
            kubernetes cluster.local in-addr.arpa {{
                kubeconfig "{state.folder.kubeconfig()}" sandbox
                ttl 2
            }}
        }}"""
    )
    return _command("coredns", conf=corefile)


def _command(program: str, **flags: str | int | Path) -> list[str]:
    return [program, *(f"--{name.replace('_', '-')}={value}" for name, value in flags.items())]
