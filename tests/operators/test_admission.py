"""A real mutating webhook rewrites every pod, as service meshes and registry mirrors do."""

import base64
import copy
import json
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from platform_sandbox.images import BUSYBOX, REGISTRY
from tests.support.waiting import eventually
from tests.support.witnesses import PodWatch

pytestmark = pytest.mark.slow

LOCKED_DOWN = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
INJECTED = {
    "name": "injected",
    "image": BUSYBOX,
    "command": ["sh", "-c", "trap exit TERM; sleep 3600 & wait"],
    "securityContext": LOCKED_DOWN,
}


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        containers = copy.deepcopy(review["request"]["object"]["spec"]["containers"])
        for container in containers:
            container["image"] = container["image"].replace(f"{REGISTRY}/", f"{REGISTRY}/mirror/")
            container.setdefault("env", []).insert(0, {"name": "INJECTED", "value": "yes"})
        patch = [{"op": "replace", "path": "/spec/containers", "value": [INJECTED, *containers]}]
        encoded = base64.b64encode(json.dumps(patch).encode()).decode()
        response = {"uid": review.pop("request")["uid"], "allowed": True, "patchType": "JSONPatch", "patch": encoded}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(review | {"response": response}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def cluster(clusters, sandbox, kube, tmp_path):
    cluster, key, certificate = clusters("redis"), tmp_path / "key", tmp_path / "certificate"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=webhook -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        webhook = {
            "name": "rewrite.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": cluster.project}},
            "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}],
            "clientConfig": {
                "url": f"https://127.0.0.1:{server.server_port}",
                "caBundle": base64.b64encode(certificate.read_bytes()).decode(),
            },
        }
        path = "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations"
        kube.post(path, json={"metadata": {"name": cluster.project}, "webhooks": [webhook]}).raise_for_status()
        security = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
        probe = {
            "metadata": {"name": "p"},
            "spec": {"securityContext": security, "containers": [INJECTED | {"name": "p"}]},
        }
        eventually(lambda: "INJECTED" in kube.post(f"{cluster.core}/pods", json=probe, params={"dryRun": "All"}).text)
        yield cluster
        kube.delete(f"{path}/{cluster.project}")
        server.shutdown()


def test_pods_that_admission_rewrites_restart_only_for_a_rollout_and_are_read_by_container_name(cluster):
    with PodWatch(cluster) as pods:
        cluster.create(replicas=2).ready()
        for pod in cluster.list("pods").values():
            assert [container["name"] for container in pod["spec"]["containers"]] == ["injected", "engine", "sentinel"]
            assert "/mirror/" in pod["spec"]["containers"][1]["image"]
        cluster.change(config=cluster.with_line("redis.conf", "timeout 9"))
        assert cluster.ready().updated_replicas == 2
    assert pods.restarted == [cluster.member(1), cluster.member(0)]
    assert "HandOver" in dict(cluster.events())
