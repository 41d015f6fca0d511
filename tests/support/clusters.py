"""A cluster under test, driven through the kube-apiserver as kubectl would drive it, without a process a call."""

import base64
import contextlib
import json
import os
import secrets
import signal
import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx

from operators.runtime.catalog import engines
from platform_core.resources import names
from platform_core.resources.backup import Backup
from platform_core.resources.requests import PREFIX, Outcome
from platform_core.resources.status import ClusterStatus, Phase
from platform_sandbox.devices import DISKS
from tests.support.waiting import eventually, routed

PATIENCE = 240


def kube_client(sandbox):
    config = json.loads(sandbox.kubeconfig.read_text())
    server, user = config["clusters"][0]["cluster"], config["users"][0]["user"]
    tls = ssl.create_default_context(cafile=server["certificate-authority"])
    with tempfile.NamedTemporaryFile() as chain:
        chain.write(b"".join(base64.b64decode(user[f"client-{part}-data"]) for part in ("certificate", "key")))
        chain.flush()
        tls.load_cert_chain(chain.name)
    return httpx.Client(base_url=server["server"], verify=tls, timeout=30, params={"fieldValidation": "Strict"})


class Subject:
    patience = PATIENCE

    def __init__(self, sandbox, kube, project, engine="redis", name="trial"):
        self.sandbox, self.kube, self.project, self.name = sandbox, kube, project, name
        self.engine = engines()[engine] if isinstance(engine, str) else engine
        self.definition = self.engine.definition
        self.collection = f"/apis/{names.API_VERSION}/namespaces/{project}/{self.definition.plural}"
        self.path = f"{self.collection}/{name}"
        self.backups_path = f"/apis/{names.API_VERSION}/namespaces/{project}/backups"
        self.core = f"/api/v1/namespaces/{project}"
        self.companion_secrets = {}

    def manifest(self, **spec):
        return {
            "apiVersion": names.API_VERSION,
            "kind": self.definition.kind,
            "metadata": {"name": self.name},
            "spec": spec,
        }

    def build_image(self, version=None):
        self.sandbox.build_image(self.engine.recipe(version or self.definition.default_version))

    def create(self, **spec):
        self.build_image(spec.get("version"))
        self.uid = _ok(self.kube.post(self.collection, json=self.manifest(**spec)))["metadata"]["uid"]
        return self

    def change(self, **spec):
        """A merge patch: None removes a field."""
        self.patch(self.path, {"spec": spec})

    def resize(self, size, **spec):
        """The main pool. One that lives on devices gets the first disk of each node, and then the second."""
        if not self.definition.device_pool:
            return self.change(replicas=size, **spec)
        chosen = [(node, f"/dev/{disk}") for disk in DISKS for node in self.sandbox.nodes][:size]
        nodes = [{"name": node, "devices": [path for at, path in chosen if at == node]} for node in dict(chosen)]
        return self.change(storage={"nodes": nodes}, **spec)

    def companion_path(self, kind, name=""):
        return f"/apis/{names.API_VERSION}/namespaces/{self.project}/{kind.lower()}s/{name}".rstrip("/")

    def declare(self, kind, name, **spec):
        body = {"apiVersion": names.API_VERSION, "kind": kind, "metadata": {"name": name}}
        _ok(self.kube.post(self.companion_path(kind), json=body | {"spec": {"cluster": self.name, **spec}}))

    def companion(self, kind, name, phase="Ready"):
        """Waits for it to be in that phase with its present spec, and returns its status."""

        def check():
            resource = _ok(self.kube.get(self.companion_path(kind, name)))
            status = resource.get("status", {})
            assert (status.get("phase"), status.get("observedGeneration")) == (
                phase,
                resource["metadata"]["generation"],
            ), status
            return status

        return eventually(check, timeout=self.patience, what=f"the {kind} {name}")

    def withdraw(self, kind, name):
        _ok(self.kube.delete(path := self.companion_path(kind, name)))
        eventually(lambda: self.kube.get(path).status_code == 404, timeout=self.patience, what=f"{name} to be gone")

    def change_member(self, member, **fields):
        self.change(members={member: fields or None})

    def patch(self, path, patch):
        _ok(self.kube.patch(path, json=patch, headers={"Content-Type": "application/merge-patch+json"}))

    def with_line(self, file, line):
        """A value for `spec.config`: the engine's default file with one more line, inside its root if it is XML."""
        text = self.definition.files[file]
        end = text.rindex("</") if file.endswith(".xml") else len(text)
        return {"files": {file: f"{text[:end]}{line}\n{text[end:]}"}}

    def delete(self):
        _ok(self.kube.delete(self.path))
        eventually(lambda: self.kube.get(self.path).status_code == 404, what="the cluster to be gone")

    def request(self, action, member=None, **fields):
        """Returns the request's id."""
        id_, expires = secrets.token_hex(4), (datetime.now(UTC) + timedelta(minutes=10)).isoformat()
        pod = {"member": member, "podUid": self.pod_uids().get(member)} if member else {}
        value = json.dumps({"action": action, "expires": expires, **pod, **fields})
        self.patch(self.path, {"metadata": {"annotations": {PREFIX + id_: value}}})
        return id_

    def answer(self, id_):
        """Waits for a request's final answer."""

        def answered(status):
            return [ack for ack in status.requests if ack.id == id_ and ack.outcome is not Outcome.WAITING]

        return answered(self.until(answered))[0]

    def member(self, ordinal, pool=None):
        return names.member_name(self.name, pool or self.definition.main_pool.name, ordinal)

    def host(self, member):
        return names.member_host(member, self.name, self.project, "cluster.local")

    @property
    def status(self):
        return ClusterStatus.model_validate(_ok(self.kube.get(self.path)).get("status", {}))

    def until(self, holds, timeout=None):
        """Waits for a status that answers the present spec and satisfies `holds`."""
        __tracebackhide__ = True

        def check():
            resource = _ok(self.kube.get(self.path))
            status = ClusterStatus.model_validate(resource.get("status", {}))
            said = [status.phase, status.message, status.operation, *status.waiting, *status.conditions[1:]]
            said += [f"{member.name}: {member.health} {member.message}" for member in status.members]
            assert status.observed_generation == resource["metadata"]["generation"], said
            assert holds(status), said
            return status

        return eventually(check, timeout=timeout or self.patience, what=f"the status of {self.project}/{self.name}")

    def ready(self):
        """Ready with the pods that are there now, not with those of an outdated status, and open to clients."""
        __tracebackhide__ = True
        status = self.until(
            lambda s: s.phase is Phase.READY and {m.name: m.pod_uid for m in s.members} == self.pod_uids()
        )
        routed(self.connection())
        return status

    def leader(self):
        status = self.until(lambda status: any(member.leader and member.serving for member in status.members))
        return next(member.name for member in status.members if member.leader)

    def followers(self):
        leader, pool = self.leader(), self.definition.front_pool.name
        return [member.name for member in self.status.pool(pool) if member.name != leader]

    def list(self, plural):
        selector = {"labelSelector": f"{names.CLUSTER}={self.name}"}
        return {
            obj["metadata"]["name"]: obj
            for obj in _ok(self.kube.get(f"{self.core}/{plural}", params=selector))["items"]
        }

    def pod_uids(self):
        pods = self.list("pods").items()
        return {name: pod["metadata"]["uid"] for name, pod in pods if "deletionTimestamp" not in pod["metadata"]}

    def claim_uids(self):
        return {name: claim["metadata"]["uid"] for name, claim in self.list("persistentvolumeclaims").items()}

    def delete_pod(self, member, *, and_volume=False):
        if and_volume:
            _ok(self.kube.delete(f"{self.core}/persistentvolumeclaims/{names.claim_name('data', member)}"))
        _ok(self.kube.delete(f"{self.core}/pods/{member}"))

    def evict(self, member):
        """The HTTP status: 429 while the budget is closed."""
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": member}}
        return self.kube.post(f"{self.core}/pods/{member}/eviction", json=eviction).status_code

    def crash(self, member):
        """SIGKILL for each process of that member, known by its pod's UID in the cgroup. The pod's network stays."""
        mark, killed = f"/pod{self.pod_uids()[member]}/", 0
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (process / "cgroup").read_text() and (process / "root/script").exists():
                    os.kill(int(process.name), signal.SIGKILL)
                    killed += 1
        assert killed, f"{member} has no process"

    def connection(self):
        return self.secret(names.credentials_secret(self.name)) | self.companion_secrets

    def secret(self, name):
        secret = _ok(self.kube.get(f"{self.core}/secrets/{name}"))
        return {key: base64.b64decode(value).decode() for key, value in secret["data"].items()}

    def secrets(self):
        """Every password that Moorage manages for it."""
        internal = _ok(self.kube.get(f"{self.core}/secrets/{names.internal_secret(self.name)}"))
        return {self.connection()["password"], base64.b64decode(internal["data"]["internalPassword"]).decode()}

    def back_up(self, name):
        """As kubectl would ask for it. `backup_ended` waits for the outcome."""
        body = {"apiVersion": names.API_VERSION, "kind": "Backup", "metadata": {"name": name}}
        _ok(self.kube.post(self.backups_path, json=body | {"spec": {"cluster": self.name}}))
        return name

    def backups(self):
        """Of this cluster, and of earlier ones of its name."""
        found = map(Backup.parse, _ok(self.kube.get(self.backups_path))["items"])
        return {backup.name: backup for backup in found if backup.spec.cluster == self.name}

    def backup_ended(self, name):
        def check():
            status = (backup := self.backups().get(name)) and backup.status
            assert status, "it does not exist"
            assert status.completed_at, status
            return status

        return eventually(check, timeout=PATIENCE, what=f"the backup {name} to end")

    def backed_up(self, name):
        status = self.backup_ended(self.back_up(name))
        assert status.phase == "Completed", status.message
        return status

    def exec(self, member, *command, **options):
        return self.sandbox.kubectl(
            "exec", f"--namespace={self.project}", member, "--container=engine", "--", *command, **options
        )

    def events(self):
        events = sorted(self.list("events").values(), key=lambda event: int(event["metadata"]["resourceVersion"]))
        return [(event["reason"], event["message"]) for event in events]


def _ok(response):
    __tracebackhide__ = True
    if not response.is_success:
        raise RuntimeError(f"{response.request.method} {response.url.path}: {response.text}")
    return response.json()
