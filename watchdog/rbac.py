"""All that the watchdog may do. It reads no Secret, and writes nothing but its Lease and scheduled Backups."""

from platform_core.kube.kinds import Json
from platform_core.resources import names

_FOLLOW = ["list", "watch"]

WATCH_RULES: list[Json] = [
    {
        "apiGroups": [""],
        "resources": ["events", "namespaces", "nodes", "persistentvolumeclaims", "pods", "services"],
        "verbs": _FOLLOW,
    },
    {
        "apiGroups": ["apps"],
        "resources": ["controllerrevisions", "daemonsets", "deployments", "replicasets", "statefulsets"],
        "verbs": _FOLLOW,
    },
    {"apiGroups": ["batch"], "resources": ["cronjobs", "jobs"], "verbs": _FOLLOW},
    # Any engine may be installed later, with a kind of its own.
    {"apiGroups": [names.GROUP], "resources": ["*"], "verbs": _FOLLOW},
    {"apiGroups": [names.GROUP], "resources": ["backups"], "verbs": ["create"]},
]

LEASE_RULES: list[Json] = [
    {"apiGroups": ["coordination.k8s.io"], "resources": ["leases"], "verbs": ["get", "create", "update"]},
]
"""Needed only in the namespace where the parts keep their Leases."""
