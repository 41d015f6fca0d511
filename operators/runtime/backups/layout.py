"""Where things are in a project's backup location. docs/backups.md gives this as a format that people rely on."""

from datetime import datetime

from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import Capability, EngineSpec

MANIFEST = "backup.json"
"""Written last and deleted first, so a folder that has it is a whole backup."""
CONFIG = "config.tar.gz"
LASTING = "lasting/"
"""In a log's folder: what is needed however old it is."""


def backups_of(engine: str) -> str:
    return f"{engine}/backups/"


def backup_folder(engine: str, cluster: str, started: datetime, backup_uid: str) -> str:
    return f"{backups_of(engine)}{cluster}/{started:%Y%m%dT%H%M%SZ}-{backup_uid[:8]}"


def log_folder(engine: str, cluster_uid: str) -> str:
    return f"{engine}/logs/{cluster_uid}"


def topology(engine: EngineSpec, cluster: Cluster) -> dict[str, str]:
    """What members are told. A value that does not apply is empty."""
    if Capability.BACKUP not in engine.capabilities:
        return {}
    plan, origin = cluster.spec.backup, cluster.status.restored_from
    archives = plan and plan.enabled and Capability.POINT_IN_TIME in engine.capabilities
    return {
        "backup.log": log_folder(engine.name, cluster.uid) if archives else "",
        "restore.folder": origin.folder if origin else "",
        "restore.log": log_folder(engine.name, origin.cluster_uid) if origin and origin.time else "",
        "restore.time": origin.time or "" if origin else "",
    }
