"""One project's backup location, as an engine's operator uses it."""

from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from typing import Literal

from pydantic import ValidationError

from operators.runtime.backups import layout
from platform_agent.backups.bucket import DATA
from platform_core.config.bundle import digest
from platform_core.kube.informer import Informer
from platform_core.resources import names
from platform_core.resources.backup import Backup, BackupLocation, BackupStatus
from platform_core.resources.base import Model
from platform_core.resources.spec import BackupName, ClusterName
from platform_core.store import ObjectMissing, ObjectStore, Stored, StoreUnavailable

LOG_MARGIN = timedelta(hours=1)
"""A backup of a replica that lags needs log that was archived before the backup began."""
DELETIONS = 500
"""In one call, so that a long log holds up no backup."""


class Manifest(Model):
    """All that it takes to make a `Backup` again."""

    format: Literal[1] = 1
    name: BackupName
    cluster: ClusterName
    slot: datetime | None = None
    status: BackupStatus


class Shelf:
    """Every method may raise StoreUnavailable."""

    def __init__(self, location: BackupLocation) -> None:
        self.location = location
        self._store = ObjectStore.at(location)

    async def keep_config(self, folder: str, bundle: bytes) -> None:
        await self._store.put(f"{folder}/{layout.CONFIG}", bundle)

    async def config(self, folder: str, wanted: str) -> bytes | None:
        """None if it is missing, or has another digest."""
        try:
            bundle = await self._store.get(f"{folder}/{layout.CONFIG}")
        except ObjectMissing:
            return None
        return bundle if digest(bundle) == wanted else None

    async def record(self, backup: Backup, status: BackupStatus) -> None:
        kept = status.model_copy(update={"pod_uid": None, "location": None, "folder": None})
        manifest = Manifest(name=backup.name, cluster=backup.spec.cluster, slot=backup.spec.slot, status=kept)
        text = manifest.model_dump_json(exclude_none=True, indent=2)
        await self._store.put(f"{status.folder}/{layout.MANIFEST}", f"{text}\n".encode())

    async def manifest(self, folder: str) -> Manifest | None:
        """Raises ValidationError for one that this release cannot read."""
        try:
            return Manifest.model_validate_json(await self._store.get(f"{folder}/{layout.MANIFEST}"))
        except ObjectMissing:
            return None

    async def contents(self, folder: str) -> dict[str, Stored]:
        return {each.key.removeprefix(f"{folder}/"): each async for each in self._store.list(f"{folder}/")}

    async def whole(self, prefix: str) -> set[str]:
        """The folders of whole backups, at or below a path that ends with a slash."""
        keys = {each.key async for each in self._store.list(prefix)}
        folders = {key.removesuffix(f"/{layout.MANIFEST}") for key in keys if key.endswith(f"/{layout.MANIFEST}")}
        return {folder for folder in folders if f"{folder}/{DATA}" in keys}

    async def remove(self, folder: str) -> None:
        """Only these three, whatever folder a resource names."""
        for name in (layout.MANIFEST, DATA, layout.CONFIG):
            await self._store.delete(f"{folder}/{name}")
        await self._store.abort_uploads(f"{folder}/{DATA}")

    async def trim_log(self, log: str, anchor: str) -> bool:
        """Removes what is older than the backup in `anchor`, by the server's own clock. False if more is left."""
        if (config := (await self.contents(anchor)).get(layout.CONFIG)) is None:
            return True
        lasting, cutoff = f"{log}/{layout.LASTING}", config.written - LOG_MARGIN
        entries = self._store.list(f"{log}/")
        return await self._delete(e async for e in entries if e.written < cutoff and not e.key.startswith(lasting))

    async def remove_log(self, log: str) -> bool:
        """False if more is left."""
        return await self._delete(self._store.list(f"{log}/"))

    async def _delete(self, entries: AsyncIterator[Stored]) -> bool:
        count = 0
        async for entry in entries:
            if (count := count + 1) > DELETIONS:
                return False
            await self._store.delete(entry.key)
        return True


class Shelves:
    """Each project's, made anew when its Secret changes."""

    def __init__(self, secrets: Informer) -> None:
        self._secrets = secrets
        self._known: dict[str, tuple[str, Shelf | str]] = {}

    def of(self, project: str) -> Shelf:
        """Raises StoreUnavailable, with the cause, where there is none."""
        if isinstance(found := self._find(project), str):
            raise StoreUnavailable(found)
        return found

    def problem(self, project: str) -> str | None:
        return found if isinstance(found := self._find(project), str) else None

    def _find(self, project: str) -> Shelf | str:
        if (secret := self._secrets.get(project, names.BACKUP_LOCATION)) is None:
            self._known.pop(project, None)
            return "the project has no backup location; an admin gives it one"
        version = secret["metadata"]["resourceVersion"]
        if project not in self._known or self._known[project][0] != version:
            found: Shelf | str
            try:
                found = Shelf(BackupLocation.from_secret(secret))
            except ValidationError as error:
                causes = "; ".join(f"{cause['loc'][0]}: {cause['msg']}" for cause in error.errors())
                found = f"the Secret {names.BACKUP_LOCATION} cannot be used: {causes}"
            except StoreUnavailable as error:
                found = f"the Secret {names.BACKUP_LOCATION} cannot be used: {error}"
            self._known[project] = version, found
        return self._known[project][1]
