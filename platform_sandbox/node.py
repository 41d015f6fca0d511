"""One node: containerd, a kubelet and kube-proxy in namespaces and cgroups of their own.

Run as `python -m platform_sandbox.node FOLDER NUMBER`. When it ends, so does every container, as in a power cut.
"""

import hashlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NoReturn

from platform_sandbox import cgroups, devices, network
from platform_sandbox.images import BUSYBOX, REGISTRY
from platform_sandbox.kubernetes import kube_proxy_command
from platform_sandbox.state import Folder, State
from platform_sandbox.system import run, shadow, unshare

ZONES = ("zone-a", "zone-b", "zone-c")
HEALTH_PORT = 10248
_SOCKET = "/run/containerd/containerd.sock"

# The kubelet insists on these machine-wide values. It is shown private copies, and the machine's stay as they are.
_KERNEL_SETTINGS = {
    "vm/overcommit_memory": 1,
    "vm/panic_on_oom": 0,
    "kernel/panic": 10,
    "kernel/panic_on_oops": 1,
    "kernel/keys/root_maxkeys": 1_000_000,
    "kernel/keys/root_maxbytes": 25_000_000,
}


class Node:
    def __init__(self, state: State, number: int) -> None:
        self._state = state
        self._number = number
        self._name = f"node-{number}"
        self._data = state.folder.data(self._name)

    def power_on(self) -> NoReturn:
        """Leaves the sandbox's namespaces, keeping a handle on its network, and comes back at `boot`."""
        lan = os.open("/proc/self/ns/net", os.O_RDONLY)
        os.set_inheritable(lan, True)
        # Volumes are mounted in the sandbox's namespace and arrive here; nothing mounted here goes back.
        namespaces = [
            "--pid",
            "--fork",
            "--kill-child",
            "--mount-proc",
            "--propagation=slave",
            "--net",
            "--uts",
            "--ipc",
        ]
        boot = [sys.executable, "-m", __spec__.name, *sys.argv[1:], f"/proc/1/fd/{lan}"]
        os.execvp("unshare", ["unshare", *namespaces, "tini", "--", *boot])

    def boot(self, lan: str) -> NoReturn:
        sandbox = hashlib.sha256(bytes(self._state.folder.root)).hexdigest()[:8]
        hierarchies = cgroups.hierarchies()
        cgroups.enter_new(f"moorage-{sandbox}-{self._name}", self._state.folder.cgroups / self._name)
        unshare("cgroup")
        run("hostname", self._name)
        network.join(self._number, self._state.nodes, lan)
        self._mount(hierarchies)
        self._keep_running(
            ["containerd", "--config", self._write("containerd.toml", self._containerd_config())],
            [
                "kubelet",
                f"--config={self._write('kubelet.json', json.dumps(self._kubelet_config()))}",
                f"--kubeconfig={self._state.folder.kubeconfig()}",
                f"--node-ip={network.node_address(self._number)}",
                f"--node-labels=topology.kubernetes.io/zone={ZONES[(self._number - 1) % len(ZONES)]}",
            ],
            kube_proxy_command(self._state, self._name),
        )

    def _mount(self, hierarchies: list[str]) -> None:
        run("mount", "-t", "tmpfs", "tmpfs", "/run")
        run("mount", "-t", "sysfs", "sysfs", "/sys")
        cgroups.mount_own(hierarchies)
        devices.replace_dev(self._data)
        for setting, value in _KERNEL_SETTINGS.items():
            if (real := Path("/proc/sys", setting)).exists():
                copy = Path("/run", setting.replace("/", "."))
                copy.write_text(f"{value}\n")
                run("mount", "--bind", copy, real)
        needed = (self._data, self._state.tools.cache, Path(sys.prefix), Path(sys.base_prefix))
        for folder in (Path("/var/log"), Path("/var/lib")):
            shadow(folder, self._data / folder.name, keep=needed)
        run("mount", "--make-rshared", "/")

    def _write(self, name: str, text: str) -> str:
        path = Path("/run/node", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return str(path)

    def _containerd_config(self) -> str:
        # Addresses are recorded under /run, so that a restart frees those of the pods that died with the node.
        addresses = {"type": "host-local", "subnet": network.pod_subnet(self._number), "dataDir": "/run/cni"}
        bridge = {"type": "bridge", "bridge": "cni0", "isDefaultGateway": True, "hairpinMode": True, "ipam": addresses}
        self._write("cni/pods.conflist", json.dumps({"cniVersion": "0.4.0", "name": "pods", "plugins": [bridge]}))
        return f"""
            version = 2
            disabled_plugins = ["io.containerd.internal.v1.opt"]
            debug.level = "warn"
            [plugins."io.containerd.grpc.v1.cri"]
            sandbox_image = "{BUSYBOX}"
            restrict_oom_score_adj = true
            disable_apparmor = true
            disable_hugetlb_controller = true
            image_pull_progress_timeout = "30m"
            cni.bin_dir = {json.dumps(str(self._state.tools.conda / "lib/cni"))}
            cni.conf_dir = "/run/node/cni"
            registry.mirrors."{REGISTRY}".endpoint = ["http://{REGISTRY}"]
        """

    def _kubelet_config(self) -> dict[str, object]:
        return {
            "apiVersion": "kubelet.config.k8s.io/v1beta1",
            "kind": "KubeletConfiguration",
            "authentication": {
                "x509": {"clientCAFile": str(self._state.folder.pki / "ca.crt")},
                "webhook": {"enabled": False},
            },
            "authorization": {"mode": "AlwaysAllow"},
            "healthzBindAddress": network.node_address(self._number),
            "healthzPort": HEALTH_PORT,
            "containerRuntimeEndpoint": f"unix://{_SOCKET}",
            "volumePluginDir": "/var/lib/kubelet/volume-plugins",
            "cgroupDriver": "cgroupfs",
            "failSwapOn": False,
            "failCgroupV1": False,
            "oomScoreAdj": 0,
            "clusterDNS": [network.GATEWAY],
            "clusterDomain": "cluster.local",
            "resolvConf": "",
            "nodeLeaseDurationSeconds": 16,  # Renewed four times in that time.
            "volumeStatsAggPeriod": "15s",
            "serializeImagePulls": False,  # An image that is still being built must not hold up the others.
            # The disk is the machine's, and how full that is says nothing about this node.
            "imageGCHighThresholdPercent": 100,
            "evictionHard": {"memory.available": "100Mi"},
        }

    def _keep_running(self, containerd: list[str], *others: list[str]) -> NoReturn:
        running = [(containerd, subprocess.Popen(containerd))]
        while not Path(_SOCKET).exists() and running[0][1].poll() is None:
            time.sleep(0.02)
        running += [(command, subprocess.Popen(command)) for command in others]
        while True:
            for index, (command, process) in enumerate(running):
                if process.poll() is not None:
                    print(f"{command[0]} ended with status {process.returncode}; starting it again", flush=True)
                    running[index] = command, subprocess.Popen(command)
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
            time.sleep(1)


if __name__ == "__main__":
    node = Node(State.load(Folder(Path(sys.argv[1]))), int(sys.argv[2]))
    node.boot(sys.argv[3]) if sys.argv[3:] else node.power_on()
