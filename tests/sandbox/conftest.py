import pytest

from platform_sandbox.images import BUSYBOX
from tests.support.waiting import eventually


class Pods:
    """BusyBox pods in one namespace, under the restrictions that members have."""

    def __init__(self, sandbox, namespace):
        self._sandbox = sandbox
        self.namespace = namespace

    def create(self, name, script="sleep 1d", *, node=None, claim=None, image=BUSYBOX):
        container = {"name": "main", "image": image, "command": ["sh", "-c", script]}
        user = {"runAsUser": 1000, "runAsGroup": 1000, "fsGroup": 1000, "seccompProfile": {"type": "RuntimeDefault"}}
        spec = {"containers": [container], "securityContext": user, "terminationGracePeriodSeconds": 0}
        if node:
            spec["nodeSelector"] = {"kubernetes.io/hostname": node}
        if claim:
            spec["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]
            container["volumeMounts"] = [{"name": "data", "mountPath": "/data"}]
        self.apply("Pod", name, spec | {"hostname": name, "subdomain": "members"})

    def claim(self, name, size):
        spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}
        self.apply("PersistentVolumeClaim", name, spec)

    def apply(self, kind, name, spec):
        metadata = {"name": name, "namespace": self.namespace, "labels": {"name": name}}
        self._sandbox.apply({"apiVersion": "v1", "kind": kind, "metadata": metadata, "spec": spec})

    def ready(self, name):
        self.kubectl("wait", "--for=condition=Ready", f"pod/{name}", "--timeout=120s")
        return self.get("pod", name)

    def shell(self, name, script, **options):
        return self.kubectl("exec", name, "--", "sh", "-c", script, **options)

    def event(self, reason):
        """The message of the first Event with this reason."""
        found = eventually(lambda: self.get("events", f"--field-selector=reason={reason}")["items"])
        return found[0]["message"]

    def get(self, *arguments):
        return self._sandbox.get(f"--namespace={self.namespace}", *arguments)

    def kubectl(self, *arguments, **options):
        return self._sandbox.kubectl(f"--namespace={self.namespace}", *arguments, **options)


@pytest.fixture
def pods(sandbox, nodes, namespace):
    return Pods(sandbox, namespace)
