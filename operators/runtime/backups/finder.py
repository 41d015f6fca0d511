"""Keeps a project's complete `Backup` resources equal to what its bucket has. It never deletes data."""

import structlog
from pydantic import ValidationError

from operators.runtime.backups import layout
from operators.runtime.backups.records import Record
from operators.runtime.backups.shelf import Shelf
from operators.runtime.caches import label
from operators.runtime.hosting import Hosting
from operators.runtime.queue import Key
from platform_core.kube.errors import Conflict, Forbidden, Invalid, NotFound
from platform_core.kube.kinds import BACKUP
from platform_core.resources import names
from platform_core.resources.backup import BackupSpec, new_backup
from platform_core.resources.base import fingerprint
from platform_core.store import StoreUnavailable

log = structlog.get_logger()

EVERY_SECONDS = 300.0
RETRY_SECONDS = 30.0


class Finder:
    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting

    async def __call__(self, key: Key) -> float | None:
        project = key[0]
        if self._hosting.shelves.problem(project):
            return None
        shelf = self._hosting.shelves.of(project)
        complete = [record for record in self._records(project) if record.backup.good]  # Before the list is made.
        try:
            folders = await shelf.whole(layout.backups_of(self._hosting.published.name))
            for record in complete:
                if record.backup.status.folder not in folders:
                    await self._forget(record, shelf)
            known = {record.backup.status.folder or record.backup.spec.folder for record in self._records(project)}
            for folder in sorted(folders - known, reverse=True):  # So the newest of its name keeps that name.
                await self._bring_back(project, shelf, folder)
        except StoreUnavailable as error:
            log.warning("cannot look for backups", cause=str(error))
            return RETRY_SECONDS
        except (Conflict, Forbidden, NotFound):
            return RETRY_SECONDS  # A name was taken just now, or the project is being deleted.
        return EVERY_SECONDS

    def _records(self, project: str) -> list[Record]:
        engine, found = self._hosting.published.name, self._hosting.caches.backups.by_index("project", project)
        return [Record(self._hosting, each) for each in found if label(each, names.ENGINE) in (engine, None)]

    async def _forget(self, record: Record, shelf: Shelf) -> None:
        """It must not pass for a good backup. If its data comes back, so does it."""
        backup = record.backup
        await record.delete()
        resource = self._hosting.caches.clusters.get(backup.project, backup.spec.cluster)
        if resource and resource["metadata"]["uid"] == record.cluster_uid:
            message = f"{backup.name} is no longer listed, as {shelf.location.address} does not have it"
            await self._hosting.announce(self._hosting.read(resource)[0], "BackupMissing", message, warning=True)

    async def _bring_back(self, project: str, shelf: Shelf, folder: str) -> None:
        hosting = self._hosting
        try:
            if (manifest := await shelf.manifest(folder)) is None:
                return
            spec = BackupSpec(cluster=manifest.cluster, slot=manifest.slot, folder=folder)
            for name in (manifest.name, f"{manifest.name[:54]}-{fingerprint(folder)[:8]}"):
                holder = await hosting.kube.find(BACKUP, project, name)
                if holder and folder in (holder["spec"].get("folder"), holder.get("status", {}).get("folder")):
                    return  # The cache was behind.
                if holder is None:
                    body = new_backup(name, project, spec, hosting.published.name, manifest.status.cluster_uid or "")
                    hosting.caches.backups.remember(await hosting.kube.create(BACKUP, body))
                    return
        except (ValidationError, Invalid) as error:
            log.warning("a backup in the bucket cannot be read", folder=folder, cause=type(error).__name__)
