"""A workload for those who may not read all of it: the audit trail, and viewers."""

from platform_core.audit.jobs import HIDDEN
from platform_core.kube.kinds import Json
from platform_core.resources.base import fingerprint

_TEXTS = ("env", "command", "args")


def concealed(pod: Json) -> Json:
    """The API's fields of a pod, without the text in which people put passwords. Names of variables stay."""
    shown = dict(pod)
    for key, value in pod.items():
        if key in _TEXTS and value:
            shown[key] = dict.fromkeys(value, HIDDEN) if isinstance(value, dict) else [HIDDEN] * len(value)
        elif key.endswith("Probe") and value:
            shown[key] = concealed(value)
    return shown


def for_the_trail(spec: Json) -> Json:
    """Kubernetes' own spec. Of a container it has the name, the image, and a hash of the rest."""
    shown = dict(spec)
    for key, value in spec.items():
        if key in ("containers", "initContainers"):
            shown[key] = [
                {"name": each["name"], "image": each.get("image"), "rest": fingerprint(each)} for each in value
            ]
        elif key in ("jobTemplate", "template", "spec"):
            shown[key] = for_the_trail(value)
    return shown
