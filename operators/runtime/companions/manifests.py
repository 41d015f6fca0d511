"""What makes a companion known: its CRD, the operator's rights, and the registration that brings it to the API."""

from typing import Any

from operators.runtime.contract import Companion
from platform_core.kube.kinds import Json, Kind
from platform_core.resources import names
from platform_core.resources.companion import MAX_COMPANION_NAME, CompanionPhase, CompanionStatus
from platform_core.resources.crd import column, definition, structural
from platform_core.resources.engine import EngineDefinition
from platform_core.resources.foreign import FOREIGN_KIND


def kind_of(companion: Companion[Any]) -> Kind:
    return Kind(names.GROUP, "v1", companion.kind, f"{companion.kind.lower()}s")


def crd(companion: Companion[Any]) -> Json:
    name = {"type": "string", "pattern": names.NAME_PATTERN, "maxLength": MAX_COMPANION_NAME}
    spec = structural(companion.spec_model)
    schema = {
        "description": spec["description"],
        "required": ["spec"],
        "properties": {
            "metadata": {"type": "object", "properties": {"name": name}},
            "spec": spec,
            "status": structural(CompanionStatus),
        },
    }
    columns = [column(title, path) for title, path in _columns(companion).items()]
    columns += [column("Phase", ".status.phase"), column("Message", ".status.message") | {"priority": 1}]
    return definition(companion.kind, kind_of(companion).plural, schema, columns, {"status": {}})


def rules(companion: Companion[Any]) -> list[Json]:
    plural = kind_of(companion).plural
    own = {"resources": [FOREIGN_KIND.plural], "resourceNames": [plural], "verbs": ["get", "create", "patch"]}
    return [
        {"apiGroups": [names.GROUP], "resources": [plural], "verbs": ["get", "list", "watch", "patch"]},
        {"apiGroups": [names.GROUP], "resources": [f"{plural}/status"], "verbs": ["update"]},
        {"apiGroups": [names.GROUP], **own},
    ]


def registration(engine: EngineDefinition, companion: Companion[Any]) -> Json:
    kind = kind_of(companion)
    spec = {
        "title": companion.title,
        "description": structural(companion.spec_model)["description"],
        "resource": {"group": kind.group, "version": kind.version, "kind": kind.kind, "plural": kind.plural},
        "health": {
            "path": ".status.phase",
            "ready": [CompanionPhase.READY],
            "failed": [CompanionPhase.REFUSED],
            "messagePath": ".status.message",
        },
        "columns": [{"title": title, "path": path} for title, path in _columns(companion).items()],
        "adminsOnly": engine.privileged,
        "example": companion.spec_model(cluster=engine.name).wire(),
    }
    return {"metadata": {"name": kind.plural, "labels": {names.ENGINE: engine.name}}, "spec": spec}


def _columns(companion: Companion[Any]) -> dict[str, str]:
    return {"Cluster": ".spec.cluster", **companion.columns}
