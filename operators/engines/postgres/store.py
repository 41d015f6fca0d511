"""Patroni's store: four ConfigMaps, which the cluster owns and Patroni only fills in.

They are named after the cluster's UID, so no later cluster of the same name ever reads them. And the members may not
create any, so none outlives the cluster.
"""

import json

from operators.engines.postgres.definition import STRICT_FROM
from operators.runtime.contract import Context
from platform_core.kube.kinds import CONFIG_MAP, Json, Kind

_PARTS = ("config", "leader", "failover", "sync")


def scope(context: Context) -> str:
    return context.cluster.uid


def objects(context: Context) -> list[tuple[Kind, Json]]:
    # By the members that exist, so that scale-in keeps the promise for as long as there are three.
    size = max(len(context.peers), sum(context.cluster.status.founders.values()))
    settings = {
        "ttl": 20,  # Patroni's least. A lost primary is replaced after this long.
        "loop_wait": 2,
        "retry_timeout": 7,
        "failsafe_mode": True,
        "primary_start_timeout": 0,  # A replica takes over sooner than a crashed primary recovers.
        "synchronous_mode": "quorum",
        "synchronous_mode_strict": size >= STRICT_FROM,
    }
    bodies: dict[str, Json] = {part: {"name": f"{scope(context)}-{part}"} for part in _PARTS}
    bodies["config"]["annotations"] = {"config": json.dumps(settings)}
    return [(CONFIG_MAP, {"metadata": metadata}) for metadata in bodies.values()]


def permissions(context: Context) -> list[Json]:
    """Patroni lists and watches by label, to which Kubernetes cannot narrow a permission."""
    own = [f"{scope(context)}-{part}" for part in _PARTS]
    return [
        {"apiGroups": [""], "resources": ["configmaps", "pods"], "verbs": ["list", "watch"]},
        {"apiGroups": [""], "resources": ["configmaps"], "resourceNames": own, "verbs": ["get", "patch"]},
    ]
