"""The backups that name one cluster, in one pass: so they run one at a time, and retention sees them all."""

from dataclasses import replace

import structlog
from pydantic import ValidationError

from operators.runtime.backups import layout, origin
from operators.runtime.backups.records import Record, restorers
from operators.runtime.backups.taking import Taking
from operators.runtime.caches import deleting
from operators.runtime.hosting import Hosting
from operators.runtime.queue import Key
from platform_core.kube.errors import Conflict, NotFound
from platform_core.kube.kinds import SERVICE
from platform_core.planner import backups
from platform_core.planner.situation import pause_reason
from platform_core.resources import names
from platform_core.resources.backup import Backup, BackupPhase
from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import Capability
from platform_core.store import StoreUnavailable

log = structlog.get_logger()

SOON_SECONDS = 0.5
POLL_SECONDS = 5.0
_UNFINISHED = (BackupPhase.PENDING, BackupPhase.RUNNING)


class BackupReconciler:
    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting
        self._trimmed_to: dict[Key, str] = {}
        """It only saves listing a log again."""

    async def __call__(self, key: Key) -> float | None:
        hosting = self._hosting
        resource = hosting.caches.clusters.get(*key)
        cluster = hosting.read(resource)[0] if resource and not deleting(resource) else None
        records = [Record(hosting, each) for each in hosting.caches.backups.by_index("cluster", key)]
        records.sort(key=lambda record: record.backup.created)
        if not records:
            self._trimmed_to.pop(key, None)
        try:
            records = [record for record in records if await self._claim(record, cluster)]
            own = [record for record in records if cluster and record.cluster_uid == cluster.uid]
            settled = [await self._retain(cluster, own)] if cluster else []
            for record in records:
                settled.append(await self._advance(record, cluster if record in own else None, records))
        except (Conflict, NotFound):
            return SOON_SECONDS  # The cache was behind.
        return None if all(settled) else POLL_SECONDS

    async def _claim(self, record: Record, cluster: Cluster | None) -> bool:
        """Whether it is this operator's to handle. While its cluster does not exist, it is every operator's."""
        hosting, backup = self._hosting, record.backup
        if record.engine and (record.cluster_uid or record.engine != hosting.published.name):
            return record.engine == hosting.published.name
        if backup.spec.folder:
            return backup.spec.folder.startswith(layout.backups_of(hosting.published.name))
        # The holder of this Service has the name, whatever its engine.
        service = hosting.caches.owned[SERVICE].get(backup.project, names.headless_service(backup.spec.cluster))
        if cluster and service in hosting.caches.of(cluster, SERVICE) and backup.status.phase is BackupPhase.PENDING:
            await record.patch(labels=hosting.labels(cluster))
            return True
        return service is None or backup.spec.discard

    async def _advance(self, record: Record, cluster: Cluster | None, others: list[Record]) -> bool:
        """True if only a change of the resource could give it more to do."""
        backup, taking = record.backup, Taking(self._hosting, record, cluster)
        try:
            if backup.spec.discard:
                return await taking.end_pod() and await self._discard(record, cluster, others)
            if backup.status.phase is BackupPhase.RUNNING:
                await taking.follow()
            elif backup.status.phase is BackupPhase.PENDING:
                await self._begin(record, taking, others)
            if record.backup.status.phase in _UNFINISHED or not await taking.end_pod():
                return False
            if record.backup.status.phase is BackupPhase.FAILED and (folder := record.backup.status.folder):
                await self._hosting.shelves.of(backup.project).remove(folder)
                await record.amend(folder=None)
        except StoreUnavailable as error:
            if record.backup.status.phase is not BackupPhase.FAILED:  # That keeps the cause of its failure.
                await record.amend(message=str(error))
            return False
        return True

    async def _begin(self, record: Record, taking: Taking, others: list[Record]) -> None:
        backup = record.backup
        if backup.spec.folder:
            await self._recall(record, backup.spec.folder)
        elif record.cluster_uid is None:
            await taking.wait(f"the project has no cluster {backup.spec.cluster}")
        elif ahead := [other.backup.name for other in others if other.backup.status.phase is BackupPhase.RUNNING]:
            await record.amend(message=f"{ahead[0]} goes first")
        else:
            await taking.start()

    async def _recall(self, record: Record, folder: str) -> None:
        """Fills in a backup that was found in the bucket."""
        hosting, shelf = self._hosting, self._hosting.shelves.of(record.backup.project)
        try:
            manifest = await shelf.manifest(folder)
        except ValidationError:
            manifest = None
        if manifest is None or manifest.status.phase is not BackupPhase.COMPLETED:
            await record.delete()
            return
        status = manifest.status.model_copy(update={"location": shelf.location.address, "folder": folder})
        await origin.publish_config(hosting, replace(record.backup, status=status))
        labels = {names.ENGINE: hosting.published.name, names.CLUSTER: record.backup.spec.cluster}
        await record.patch(labels=labels | {names.CLUSTER_UID: status.cluster_uid})
        await record.amend(**dict(status))

    async def _discard(self, record: Record, cluster: Cluster | None, others: list[Record]) -> bool:
        hosting, backup = self._hosting, record.backup
        # One that failed has no folder any more, and no use for the log.
        kin = [o.backup for o in others if o.cluster_uid == record.cluster_uid and o.backup.status.folder]
        ends_log = cluster is None and backup.status.cluster_uid and all(each.spec.discard for each in kin)
        for restorer in restorers(hosting, backup.project):
            source = restorer.status.restored_from
            reads_log = source and source.time and source.cluster_uid == record.cluster_uid
            if source and (source.folder == backup.status.folder or (ends_log and reads_log)):
                await record.amend(message=f"it is deleted once {restorer.name} has been restored from it")
                return False
        if cluster and _only_record_of_its_slot(backup, cluster, others):
            return False
        folder = backup.status.folder or backup.spec.folder
        # Should two resources ever name one folder, the data goes with the last of them.
        if folder and not any(each.good and each.status.folder == folder for each in kin):
            shelf = hosting.shelves.of(backup.project)
            await shelf.remove(folder)
            # Asked of the bucket too, which may have backups that have not been found yet.
            if ends_log and record.cluster_uid:
                prefix = f"{layout.backups_of(hosting.published.name)}{backup.spec.cluster}/"
                unknown = await shelf.whole(prefix) - {other.backup.status.folder for other in others}
                log_folder = layout.log_folder(hosting.published.name, record.cluster_uid)
                if not unknown and not await shelf.remove_log(log_folder):
                    return False
        await record.delete()
        return True

    async def _retain(self, cluster: Cluster, own: list[Record]) -> bool:
        """True if it has nothing left to do."""
        hosting, plan, by_name = self._hosting, cluster.spec.backup, {record.backup.name: record for record in own}
        if not (plan and plan.enabled) or pause_reason(hosting.catalog, cluster.spec):
            return True
        wanted = {each.spec.restore.backup for each in restorers(hosting, cluster.project) if each.spec.restore}
        all_own = [record.backup for record in own]
        expired, anchor = backups.expired(plan.keep, all_own), backups.log_anchor(plan.keep, all_own)
        try:
            for backup in expired:
                if backup.name not in wanted and (not backup.good or await self._is_there(anchor)):
                    await by_name[backup.name].patch(spec={"discard": True})
            if wanted & by_name.keys():
                return False
            return anchor is None or await self._trim_log(cluster, anchor, own)
        except StoreUnavailable as error:
            log.warning("retention waits", cause=str(error))
            return False

    async def _is_there(self, backup: Backup | None) -> bool:
        """No good backup goes on the word of a resource whose data someone has removed from the bucket."""
        return backup is not None and bool(
            await self._hosting.shelves.of(backup.project).whole(f"{backup.status.folder}/")
        )

    async def _trim_log(self, cluster: Cluster, anchor: Backup, own: list[Record]) -> bool:
        hosting, key = self._hosting, (cluster.project, cluster.name)
        if Capability.POINT_IN_TIME not in hosting.published.capabilities or self._trimmed_to.get(key) == anchor.uid:
            return True
        shelf = hosting.shelves.of(cluster.project)
        for record in own:
            backup = record.backup
            if backup.good and backup.status.point_in_time and backups.began(backup) < backups.began(anchor):
                await shelf.record(backup, backup.status.model_copy(update={"point_in_time": False}))
                await record.amend(point_in_time=False)
        if await shelf.trim_log(layout.log_folder(hosting.published.name, cluster.uid), anchor.status.folder or ""):
            self._trimmed_to[key] = anchor.uid
        return self._trimmed_to.get(key) == anchor.uid


def _only_record_of_its_slot(backup: Backup, cluster: Cluster, others: list[Record]) -> bool:
    """Until the cluster's status has the slot, the scheduler would fire it again."""
    summary, slot = cluster.status.backups, backup.spec.slot
    later = any(slot and other.backup.spec.slot and other.backup.spec.slot > slot for other in others)
    return bool(slot and summary and summary.due_after and summary.due_after < slot <= backup.created and not later)
