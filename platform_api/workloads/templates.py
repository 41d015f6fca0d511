"""Pod templates, to and from the fields that people give. Kubernetes keeps no other copy of those."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import ValidationError

from platform_api.workloads.spec import FILES_PATH, NODE_VARIABLE, SECRETS_PATH, PodFields, Probe, WorkloadVolume
from platform_core.kube.kinds import Json
from platform_core.resources.base import fingerprint
from platform_core.resources.quantity import Resources, amount, byte_count

P = TypeVar("P", bound=PodFields)

CONTAINER = "main"
DEFAULT_RESOURCES = Resources.of_memory("256Mi")
DRAIN_SECONDS = 3
"""A Service may still send to a pod that has been told to stop."""

_FILES = "files"
_SECRET = "secret-"
_RESTARTED = "kubectl.kubernetes.io/restartedAt"
_PROBES = ("readinessProbe", "livenessProbe", "startupProbe")
_TIMING = ("periodSeconds", "timeoutSeconds", "failureThreshold")


@dataclass(frozen=True)
class Pods:
    """What a revision is."""

    fields: PodFields
    files: Mapping[str, str] = field(default_factory=dict)
    """Digests, by path."""
    secret: str | None = None
    """The immutable Secret that holds the files."""
    restarted: str | None = None

    @property
    def meaning(self) -> str:
        """Kubernetes respells quantities, and that must restart nothing."""
        resources = self.fields.resources.with_defaults(DEFAULT_RESOURCES).meaning()
        return fingerprint(self.fields.wire() | {"resources": resources}, dict(self.files), self.restarted)


def claim_template(volume: str) -> str:
    """A claim is named TEMPLATE-POD. No engine has a volume `workload`, so no claim of a cluster can be meant."""
    return f"workload-{volume}"


def render(pods: Pods, labels: Mapping[str, str], volumes: Mapping[str, WorkloadVolume], *, restart: str) -> Json:
    """It passes the `restricted` Pod Security level, whichever level its project enforces."""
    fields = pods.fields
    sources = {
        f"{_SECRET}{name}": (f"{SECRETS_PATH}/{name}", {"secretName": name, "defaultMode": 0o440})
        for name in fields.secrets
    }
    if pods.files:
        items = [{"key": key_of(pods.files[path]), "path": path} for path in sorted(pods.files)]
        sources[_FILES] = (FILES_PATH, {"secretName": pods.secret, "items": items, "defaultMode": 0o550})
    mounts: list[Json] = [{"name": name, "mountPath": path, "readOnly": True} for name, (path, _) in sources.items()]
    mounts += [{"name": claim_template(name), "mountPath": volumes[name].path} for name in sorted(volumes)]
    user = fields.run_as_user
    return {
        "metadata": {"labels": dict(labels), "annotations": {_RESTARTED: pods.restarted} if pods.restarted else {}},
        "spec": {
            "serviceAccountName": "default",
            "automountServiceAccountToken": False,
            "enableServiceLinks": False,
            "restartPolicy": restart,
            "nodeSelector": fields.node_selector,
            "terminationGracePeriodSeconds": fields.termination_grace_period_seconds,
            "securityContext": {
                "runAsNonRoot": True,
                "runAsUser": user,
                "runAsGroup": user,
                "fsGroup": user,
                "fsGroupChangePolicy": "OnRootMismatch",
                "seccompProfile": {"type": "RuntimeDefault"},
            },
            "containers": [_container(fields) | {"volumeMounts": mounts}],
            "volumes": [{"name": name, "secret": source} for name, (_, source) in sources.items()],
        },
    }


def read(template: Json) -> Pods:
    """What kubectl has added, and no field can say, is left out."""
    files: Json = next(
        (each.get("secret", {}) for each in template["spec"].get("volumes", ()) if each["name"] == _FILES), {}
    )
    return Pods(
        readable(PodFields, fields_of(template)),
        {item["path"]: f"sha256:{item['key']}" for item in files.get("items", ())},
        files.get("secretName"),
        template.get("metadata", {}).get("annotations", {}).get(_RESTARTED),
    )


def fields_of(template: Json) -> Json:
    spec = template["spec"]
    container = spec["containers"][0]
    variables = {each["name"]: each for each in container.get("env", ())}
    references = {name: each.get("valueFrom", {}).get("secretKeyRef") for name, each in variables.items()}
    found = {
        "image": container.get("image"),
        "command": list(map(_unescaped, container.get("command", ()))),
        "args": list(map(_unescaped, container.get("args", ()))),
        "workingDir": container.get("workingDir"),
        "env": {name: _unescaped(each.get("value", "")) for name, each in variables.items() if "valueFrom" not in each},
        "secretEnv": {name: {"secret": each["name"], "key": each["key"]} for name, each in references.items() if each},
        "secrets": [
            each["secret"].get("secretName")
            for each in spec.get("volumes", ())
            if each["name"].startswith(_SECRET) and "secret" in each
        ],
        "ports": {each["name"]: each["containerPort"] for each in container.get("ports", ()) if "name" in each},
        "resources": {
            side: {name: _plain(name, amounts[name]) for name in ("cpu", "memory") if name in amounts}
            for side, amounts in container.get("resources", {}).items()
            if side in ("requests", "limits")
        },
        "runAsUser": spec.get("securityContext", {}).get("runAsUser"),
        "nodeSelector": spec.get("nodeSelector"),
        "terminationGracePeriodSeconds": spec.get("terminationGracePeriodSeconds"),
        **{name: _read_probe(container[name]) for name in _PROBES if name in container},
    }
    return {key: value for key, value in found.items() if value is not None}


def readable(model: type[P], found: Json) -> P:
    """kubectl can store much that the model refuses. Such a workload must still be shown, and be mended."""
    faulty = unreadable(model, found)
    return model.model_validate({"image": "unreadable"} | {key: found[key] for key in found.keys() - faulty})


def unreadable(model: type[PodFields], found: Json) -> set[str]:
    try:
        model.model_validate(found)
    except ValidationError as error:
        return {str(cause["loc"][0]) for cause in error.errors()}
    return set()


def key_of(digest: str) -> str:
    """A Secret's keys cannot be paths."""
    return digest.removeprefix("sha256:")


def whole_bytes(size: str) -> str:
    """Kubernetes would spell a fraction of a byte in thousandths."""
    return size if amount(size) == byte_count(size) else str(byte_count(size))


def _container(fields: PodFields) -> Json:
    resources = fields.resources.with_defaults(DEFAULT_RESOURCES).wire()
    for side in resources.values():
        if "memory" in side:
            side["memory"] = whole_bytes(side["memory"])
    container: Json = {
        "name": CONTAINER,
        "image": fields.image,
        "command": list(map(_escaped, fields.command)),
        "args": list(map(_escaped, fields.args)),
        "workingDir": fields.working_dir,
        "env": [
            *({"name": name, "value": _escaped(value)} for name, value in sorted(fields.env.items())),
            *(
                {"name": name, "valueFrom": {"secretKeyRef": {"name": each.secret, "key": each.key}}}
                for name, each in sorted(fields.secret_env.items())
            ),
            {"name": NODE_VARIABLE, "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}},
        ],
        "ports": [{"name": name, "containerPort": number} for name, number in sorted(fields.ports.items())],
        "resources": resources,
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    }
    probes = (fields.readiness_probe, fields.liveness_probe, fields.startup_probe)
    container |= {name: _probe(probe) for name, probe in zip(_PROBES, probes, strict=True) if probe}
    if fields.ports and fields.termination_grace_period_seconds > DRAIN_SECONDS:
        container["lifecycle"] = {"preStop": {"sleep": {"seconds": DRAIN_SECONDS}}}
    return container


def _probe(probe: Probe) -> Json:
    """It never names a host: the kubelet would connect there from the node."""
    timing = {key: probe.wire()[key] for key in _TIMING}
    if probe.command:
        return timing | {"exec": {"command": list(map(_escaped, probe.command))}}
    if probe.path:
        return timing | {"httpGet": {"port": probe.port, "path": probe.path}}
    return timing | {"tcpSocket": {"port": probe.port}}


def _read_probe(probe: Json) -> Json:
    target = probe.get("httpGet") or probe.get("tcpSocket") or {}
    return {
        "command": list(map(_unescaped, probe.get("exec", {}).get("command", ()))),
        **{key: target[key] for key in ("port", "path") if key in target},
        **{key: probe[key] for key in _TIMING if key in probe},
    }


def _plain(resource: str, quantity: str) -> str:
    """Kubernetes spells a thousand cores as 1k."""
    return str(int(amount(quantity))) if resource == "cpu" and quantity[-1] in "kMGTP" else quantity


def _escaped(text: str) -> str:
    return text.replace("$", "$$")  # The kubelet would expand $(NAME).


def _unescaped(text: str) -> str:
    return text.replace("$$", "$")
