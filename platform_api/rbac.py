"""All that the API may do in Kubernetes. It reads objects for the sake of a write or of a tree, and watches nothing."""

from platform_core.kube.kinds import Json
from platform_core.resources import names

_TEND = ["get", "list", "create", "update", "delete"]

RULES: list[Json] = [
    # Any engine may be installed later, with a kind of its own.
    {
        "apiGroups": [names.GROUP],
        "resources": ["*"],
        "verbs": ["get", "list", "create", "update", "patch", "delete"],
    },
    {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["get", "create", "patch", "delete"]},
    {"apiGroups": [""], "resources": ["persistentvolumeclaims"], "verbs": ["get", "list", "delete"]},
    {"apiGroups": [""], "resources": ["pods"], "verbs": ["list", "delete"]},
    {"apiGroups": [""], "resources": ["pods/log", "secrets"], "verbs": ["get"]},
    # Kubernetes cannot limit the creation of an object to one name.
    {"apiGroups": [""], "resources": ["secrets"], "verbs": ["create"]},
    # Those that hold a workload's files have names that no rule can list.
    {"apiGroups": [""], "resources": ["secrets"], "verbs": ["list", "delete"]},
    {
        "apiGroups": [""],
        "resources": ["secrets"],
        "resourceNames": [names.BACKUP_LOCATION],
        "verbs": ["patch"],
    },
    {"apiGroups": [""], "resources": ["pods/exec"], "verbs": ["get", "create"]},
    {"apiGroups": [""], "resources": ["services"], "verbs": _TEND},
    {"apiGroups": ["apps"], "resources": ["daemonsets", "deployments", "statefulsets"], "verbs": _TEND},
    {"apiGroups": ["batch"], "resources": ["cronjobs", "jobs"], "verbs": _TEND},
    {"apiGroups": ["apps"], "resources": ["controllerrevisions", "replicasets"], "verbs": ["list", "delete"]},
    # Some sites ask this of whoever makes a part that a deletion in the foreground waits for.
    {
        "apiGroups": ["apps"],
        "resources": ["daemonsets/finalizers", "deployments/finalizers", "statefulsets/finalizers"],
        "verbs": ["update"],
    },
    {"apiGroups": ["batch"], "resources": ["cronjobs/finalizers", "jobs/finalizers"], "verbs": ["update"]},
    # The rest of what a cluster owns.
    {"apiGroups": [""], "resources": ["configmaps", "serviceaccounts"], "verbs": ["list"]},
    {"apiGroups": ["rbac.authorization.k8s.io"], "resources": ["rolebindings", "roles"], "verbs": ["list"]},
    {"apiGroups": ["policy"], "resources": ["poddisruptionbudgets"], "verbs": ["list"]},
    {"apiGroups": ["networking.k8s.io"], "resources": ["networkpolicies"], "verbs": ["list"]},
]
