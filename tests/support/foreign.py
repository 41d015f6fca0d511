"""A small kind of another operator. No operator runs: a test writes its status."""

import json
import secrets
from contextlib import contextmanager

from platform_core.resources.foreign import TO_API, TO_WATCHDOG
from tests.support.waiting import eventually

_ANY = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
_SPEC = {
    "type": "object",
    "required": ["size"],
    "properties": {
        "size": {"type": "integer", "minimum": 1, "maximum": 9},
        "colour": {"type": "string", "default": "blue"},
        "password": {"type": "string"},
        "extra": _ANY,
    },
    "x-kubernetes-validations": [{"rule": "self.size >= oldSelf.size", "message": "it cannot shrink"}],
}


class Widgets:
    def __init__(self, sandbox, kind="Widget", group=None, scope="Namespaced"):
        self.name = f"w{secrets.token_hex(4)}"
        """Of its registration."""
        self.kind, self.group, self.plural = kind, group or f"{self.name}.example.com", f"{kind.lower()}s"
        self.crd = f"{self.plural}.{self.group}"
        self._sandbox, self._scope = sandbox, scope

    def definition(self):
        schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": _SPEC, "status": _ANY}}}
        version = {"name": "v1", "served": True, "storage": True, "subresources": {"status": {}}, "schema": schema}
        names = {"kind": self.kind, "plural": self.plural}
        return {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": self.crd},
            "spec": {"group": self.group, "scope": self._scope, "names": names, "versions": [version]},
        }

    def role(self, part):
        label, verbs = {
            "api": (TO_API, ["get", "list", "create", "update", "delete"]),
            "watchdog": (TO_WATCHDOG, ["list", "watch"]),
        }[part]
        return {
            "apiVersion": "rbac.authorization.k8s.io/v1",
            "kind": "ClusterRole",
            "metadata": {"name": f"{self.name}-{part}", "labels": {label: "true"}},
            "rules": [{"apiGroups": [self.group], "resources": [self.plural], "verbs": verbs}],
        }

    def registration(self, **changed):
        health = {"path": ".status.phase", "ready": ["Up"], "degraded": ["Limping"], "failed": ["Down"]}
        spec = {
            "title": "Widgets",
            "resource": {"group": self.group, "version": "v1", "kind": self.kind, "plural": self.plural},
            "health": health | {"messagePath": ".status.message"},
            "columns": [{"title": "Size", "path": ".spec.size"}],
            "pods": {"labels": {"example.com/widget": "{name}"}},
            "example": {"size": 1},
        }
        metadata = {"name": self.name}
        return {"apiVersion": "moorage.io/v1", "kind": "ForeignKind", "metadata": metadata, "spec": spec | changed}

    def object(self, name, **spec):
        return {"apiVersion": f"{self.group}/v1", "kind": self.kind, "metadata": {"name": name}, "spec": spec}

    def report(self, project, name, **status):
        patch = ["--subresource=status", "--type=merge", f"--patch={json.dumps({'status': status})}"]
        self._sandbox.kubectl("patch", self.crd, name, f"--namespace={project}", *patch)

    def becomes(self, admin, state):
        """Waits for that state of its registration, and gives the message."""

        def reached():
            answer = admin.get(f"/foreign-kinds/{self.name}")
            assert answer.is_success, answer.text
            assert answer.json()["status"]["state"] == state, answer.text
            return answer.json()

        return eventually(reached)["status"]["message"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        roles = [f"clusterrole/{self.name}-{part}" for part in ("api", "watchdog")]
        made = [f"foreignkind.moorage.io/{self.name}", f"crd/{self.crd}", *roles]
        self._sandbox.kubectl("delete", *made, "--ignore-not-found", "--wait=false")


@contextmanager
def widgets(sandbox, admin, kind="Widget", group=None, **registered):
    """Installed, registered and mirrored. `registered` replaces fields of the registration's spec."""
    with Widgets(sandbox, kind, group) as made:
        sandbox.apply(made.role("api"), made.role("watchdog"), made.definition(), made.registration(**registered))
        made.becomes(admin, "Mirrored")
        yield made
