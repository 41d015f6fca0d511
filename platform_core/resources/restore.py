"""What a cluster takes over from the backup that it is restored from. The API and the operator both go by this."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from platform_core.resources.backup import Backup, BackupPhase
from platform_core.resources.cluster import Cluster, resolve_pools
from platform_core.resources.engine import EngineSpec
from platform_core.resources.quantity import byte_count
from platform_core.resources.revision import Revision
from platform_core.resources.spec import ClusterSpec, ConfigSpec, PoolSpec
from platform_core.resources.validation import Problem, wanted_storage

_INHERITED = ("version", "replicas", "storage", "resources", "pools", "config", "backup")


def spec_to_keep(engine: EngineSpec, cluster: Cluster, revision: Revision) -> dict[str, Any]:
    """The cluster as one of its members runs, without what ties it to this site or to other clusters."""
    pools = {}
    for name, pool in resolve_pools(engine, cluster.spec).items():
        sizes = [wanted_storage(engine, cluster, name, member.name) for member in cluster.status.pool(name)]
        storage = max([pool.storage, *sizes], key=byte_count)
        pools[name] = PoolSpec(replicas=pool.replicas, storage=storage, resources=revision.pools[name].resources)
    return ClusterSpec(
        **dict(pools.pop(engine.main_pool.name)),
        pools=pools,
        version=revision.version,
        config=ConfigSpec(bundle=revision.bundle, secrets=revision.source.config.secrets),
        backup=cluster.spec.backup,
    ).given()


def inherited(given: Mapping[str, Any], backup: Backup) -> dict[str, Any]:
    """The fields that a new cluster's spec leaves to the backup."""
    kept = backup.status.cluster_spec
    # An empty `backup` says something: it is the default schedule.
    said = {key for key, value in given.items() if value is not None and (value != {} or key == "backup")}
    return {key: kept[key] for key in _INHERITED if key in kept and key not in said}


def restore_problems(engine: EngineSpec, spec: ClusterSpec, backup: Backup, now: datetime) -> Iterator[Problem]:
    status, time = backup.status, spec.restore.time if spec.restore else None
    if status.engine not in (None, engine.name):
        yield Problem("spec.restore.backup", f"{backup.name} is a backup of a {status.kind}")
        return
    if not backup.good or status.completed_at is None:
        state = "is being deleted" if backup.spec.discard else "is not complete yet"
        failed = f"failed: {status.message}" if status.phase is BackupPhase.FAILED else state
        yield Problem("spec.restore.backup", f"{backup.name} {failed}")
        return

    taken_on, version = status.version or "", spec.version or status.version or ""
    if version != taken_on and (taken_on in engine.known_versions or not engine.can_move(taken_on, version)):
        yield Problem("spec.version", f"{backup.name} is of version {taken_on}; restore it as that, and upgrade then")
    if time is None:
        return
    if not status.point_in_time:
        yield Problem("spec.restore.time", f"no archived log goes on from {backup.name}; restore it without a time")
    elif isinstance(moment := spec.restore and spec.restore.moment, datetime):
        if moment < status.completed_at:
            ended = status.completed_at.isoformat()
            yield Problem("spec.restore.time", f"{backup.name} ended at {ended}, after that time; take an older backup")
        elif moment > now:
            yield Problem("spec.restore.time", "that time has not come yet; for the end of the log, give latest")
