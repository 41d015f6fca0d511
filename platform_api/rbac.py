"""All that the API may do in Kubernetes. It reads single objects for the sake of a write, and watches nothing."""

from platform_core.kube.kinds import Json
from platform_core.resources import names

RULES: list[Json] = [
    # Any engine may be installed later, with a kind of its own.
    {
        "apiGroups": [names.GROUP],
        "resources": ["*"],
        "verbs": ["get", "list", "create", "update", "patch", "delete"],
    },
    {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["get", "create", "patch", "delete"]},
    {"apiGroups": [""], "resources": ["persistentvolumeclaims"], "verbs": ["get", "list", "delete"]},
    {"apiGroups": [""], "resources": ["pods"], "verbs": ["list"]},
    {"apiGroups": [""], "resources": ["pods/log", "secrets"], "verbs": ["get"]},
    # Kubernetes cannot limit the creation of an object to one name.
    {"apiGroups": [""], "resources": ["secrets"], "verbs": ["create"]},
    {
        "apiGroups": [""],
        "resources": ["secrets"],
        "resourceNames": [names.BACKUP_LOCATION],
        "verbs": ["patch", "delete"],
    },
    {"apiGroups": [""], "resources": ["pods/exec"], "verbs": ["get", "create"]},
]
