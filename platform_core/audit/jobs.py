"""A job's spec for those who may not read all of it: the audit trail, and viewers."""

from platform_core.config.bundle import digest
from platform_core.kube.kinds import Json

HIDDEN = "(hidden)"

_PLAIN = ("cluster", "resources", "cancel")


def concealed(spec: Json) -> Json:
    """Any other text may hold a secret, since only its engine knows what a field means. Keys and numbers stay."""
    return {key: value if key in _PLAIN else _without_text(value) for key, value in spec.items()}


def for_the_trail(spec: Json) -> Json:
    """Files by their digests, which tell what ran."""
    files = {name: digest(str(text).encode()) for name, text in spec.get("files", {}).items()}
    return concealed(spec) | ({"files": files} if files else {})


def _without_text(value: object) -> object:
    match value:
        case str():
            return HIDDEN
        case list():
            return [_without_text(each) for each in value]
        case dict():
            return {key: _without_text(each) for key, each in value.items()}
    return value
