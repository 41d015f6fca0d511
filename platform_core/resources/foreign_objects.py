"""An object of a registered kind, as the mirror keeps it and the API shows it. It may have any shape."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from platform_core.kube.kinds import Json
from platform_core.resources.base import Model
from platform_core.resources.foreign import ForeignKindSpec, HealthCheck, HealthRules
from platform_core.resources.foreign_paths import text_at

HIDDEN = "(hidden)"
TOO_DEEP = "(nested too deeply)"
MAX_DEPTH = 64
"""Far below what the JSON encoders take, so that no object can stop the mirror or the stream."""
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"

_METADATA = ("name", "namespace", "uid", "generation", "labels", "creationTimestamp", "deletionTimestamp")


class ForeignState(StrEnum):
    # The worst comes first.
    FAILED = "Failed"
    DEGRADED = "Degraded"
    PROGRESSING = "Progressing"
    READY = "Ready"
    UNKNOWN = "Unknown"
    """Its operator has reported nothing, or the registration does not say where."""
    DELETING = "Deleting"


class ForeignHealth(Model):
    state: ForeignState
    value: str | None = None
    """The operator's own word, from which `state` follows."""
    message: str = ""


def body_of(registration: str, spec: ForeignKindSpec, obj: Json) -> Json:
    metadata = {key: obj["metadata"][key] for key in _METADATA if key in obj["metadata"]}
    annotations = {key: value for key, value in obj["metadata"].get("annotations", {}).items() if key != LAST_APPLIED}
    body = {
        "apiVersion": spec.resource.served.api_version,
        "kind": spec.resource.kind,
        "metadata": metadata | {"annotations": annotations},
        **{part: with_text(obj[part], str) if isinstance(obj.get(part), dict) else {} for part in ("spec", "status")},
    }
    return body | {
        "foreignKind": registration,
        "health": health_of(spec.health, body).model_dump(mode="json"),
        "columns": [{"title": each.title, "value": text_at(body, each.path)} for each in spec.columns],
    }


def health_of(rules: HealthRules | None, obj: Json) -> ForeignHealth:
    if "deletionTimestamp" in obj["metadata"]:
        return ForeignHealth(state=ForeignState.DELETING)
    if rules is None:
        return ForeignHealth(state=ForeignState.UNKNOWN)
    main, *others = (_verdict(check, obj) for check in (rules, *rules.also))
    # A further check can only make it worse: alone, it makes nothing Ready.
    worse = [each for each in others if each.state is not ForeignState.READY]
    health = min(main, *worse, key=lambda each: list(ForeignState).index(each.state)) if worse else main
    observed = text_at(obj, rules.observed_generation_path) or ""
    behind = observed.isdecimal() and int(observed) < obj["metadata"].get("generation", 0)
    if behind and health.state is ForeignState.READY:
        message = "its operator has not yet reported on the latest change"
        return ForeignHealth(state=ForeignState.PROGRESSING, value=health.value, message=message)
    return health


def _verdict(check: HealthCheck, obj: Json) -> ForeignHealth:
    value = text_at(obj, check.path)
    lists = {
        ForeignState.FAILED: check.failed,
        ForeignState.DEGRADED: check.degraded,
        ForeignState.PROGRESSING: check.progressing,
        ForeignState.READY: check.ready,
    }
    otherwise = ForeignState(check.otherwise) if value else ForeignState.UNKNOWN
    state = next((state for state, values in lists.items() if value in values), otherwise)
    return ForeignHealth(state=state, value=value, message=text_at(obj, check.message_path) or "")


def for_a_viewer(view: Json) -> Json:
    """Only its operator knows which text is a secret. Health and columns stay, since an admin chose them."""
    metadata = view.get("metadata", {})
    annotated = metadata | {"annotations": concealed(metadata.get("annotations", {}))}
    return view | {"metadata": annotated, "spec": concealed(view["spec"]), "status": concealed(view.get("status", {}))}


def concealed(value: object) -> Any:
    """Keys, numbers and booleans stay."""
    return with_text(value, lambda _: HIDDEN)


def with_text(value: object, replace: Callable[[str], str], depth: int = 0) -> Any:
    match value:
        case str():
            return replace(value)
        case list() | dict() if depth >= MAX_DEPTH:
            return TOO_DEEP
        case list():
            return [with_text(each, replace, depth + 1) for each in value]
        case dict():
            return {key: with_text(each, replace, depth + 1) for key, each in value.items()}
    return value
