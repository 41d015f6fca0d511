"""The files of a cluster or a workload as they are saved, and the only way to change them."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from sqlalchemy.ext.asyncio import AsyncConnection

from platform_agent.configini.render import Finding
from platform_api.audit.trail import Deed, record_with
from platform_api.auth.access import Caller
from platform_api.files import versions
from platform_api.files.contents import encoded
from platform_api.files.schemas import FileVersion, FileView
from platform_api.plans.preview import FileSet
from platform_api.plans.schemas import FieldChange
from platform_api.services import Backends
from platform_api.web.params import check_match
from platform_api.web.problems import Problem
from platform_core.config.bundle import check_layout, digest
from platform_core.db.mirror import Mirrored
from platform_core.kube.kinds import Json
from platform_core.resources.base import fingerprint

INHERITED = ("Moorage", "from the bundle that the cluster was given")
"""The author and the note."""

Edits = Mapping[str, bytes | None]
"""New contents by path; None deletes the file."""


@dataclass(frozen=True)
class SavedFiles(ABC):
    services: Backends
    row: Mirrored
    engine: versions.Defaults
    heads: versions.Heads
    inherited: Mapping[str, bytes]
    """The files of a bundle that the cluster was given before any was saved, as by kubectl.

    Each counts as its version 1, and is recorded as that by the first save. Otherwise a rollout would drop them.
    """

    @abstractmethod
    def running_digests(self) -> Mapping[str, str]:
        """Of the files that run, or are being rolled out."""

    @abstractmethod
    async def running(self) -> FileSet: ...

    @abstractmethod
    async def of_revision(self, number: int) -> FileSet: ...

    @abstractmethod
    def require_writable(self) -> None: ...

    @abstractmethod
    def _check(self, files: Mapping[str, bytes], written: Collection[str]) -> list[Finding]:
        """Raises ConfigError for what must not be saved. It runs in a thread."""

    @abstractmethod
    def _for_the_trail(self, note: str) -> tuple[Json | None, Json]:
        """The cluster that a save concerns, and its details."""

    async def authorize(self, caller: Caller) -> None:
        """Refuses a save by this caller, who has the operator grant."""
        self.require_writable()

    @property
    def inline(self) -> Mapping[str, str]:
        return {}

    @property
    def etag(self) -> str:
        """Of all files together: any save changes it."""
        return f'"{fingerprint(self.row.uid, sorted((path, head.version) for path, head in self.heads.items()))}"'

    def views(self) -> dict[str, FileView]:
        return versions.file_views(self.engine, self.heads, self.inline, self.running_digests())

    async def history(self, path: str) -> list[FileVersion]:
        """Newest first."""
        if path in self.inherited:
            return [self.heads[path]]
        async with self.services.reads.connect() as connection:
            return await versions.history(connection, self.row.uid, path)

    async def ever_saved(self, path: str, content: bytes) -> bool:
        versions_saved = {version.digest for version in await self.history(path)}
        return content == self._built_in().get(path) or digest(content) in versions_saved

    async def read(self, path: str, version: FileVersion) -> bytes:
        built_in = self.inherited.get(path) if version.version and self.inherited else self._built_in().get(path)
        if version.digest is None:
            raise Problem(404, f"version {version.version} deleted {path}; an earlier version has its contents")
        if built_in is not None and digest(built_in) == version.digest:
            return built_in
        return await self.services.contents.file(self.row.site, self.row.project, version.digest)

    async def saved(self, without: Collection[str] = ()) -> dict[str, bytes]:
        """What a rollout would freeze; or that, had some files never been saved."""
        if self.inherited:
            return self._built_in() | {path: content for path, content in self.inherited.items() if path not in without}
        heads = {} if self.inline else self.heads
        digests = {path: head.digest for path, head in heads.items() if head.digest and path not in without}
        return self._built_in() | await self.services.contents.files(self.row.site, self.row.project, digests)

    def unsaved(self, edits: Edits) -> Edits:
        """Those that would change something."""
        present = {path: file.digest for path, file in versions.present(self.engine, self.heads).items()}
        own = {path for path, head in self.heads.items() if head.digest}
        return {
            path: content
            for path, content in edits.items()
            if (path in own if content is None else present.get(path) != digest(content))
        }

    def check_match(self, path: str, if_match: str | None) -> None:
        """A path with no version yet is at 0, so that two people cannot both create it either."""
        check_match(if_match, f'"{self.heads[path].version if path in self.heads else 0}"', path)

    async def check(self, edits: Edits) -> tuple[dict[str, bytes], list[Finding]]:
        """All files as they would be after these edits, and their warnings."""
        written = _written(edits)
        files = await self.saved(without=edits) | written
        return files, await asyncio.to_thread(self._check, files, written)

    async def commit(self, edits: Edits, caller: Caller, note: str, guard: Callable[[Self], None]) -> Self:
        """All or none, unless `guard` refuses the files as they are under the lock.

        Bytes first: a row never names what S3 lacks, and bytes that no row names harm nobody. They are stored even
        if S3 has them already, which is all that the collector asks of a writer.
        """
        await self._store([*self.inherited.values(), *_written(edits).values()])
        async with self.services.database.begin() as connection:
            locked = await self._lock(connection)
            if not locked.heads:
                locked = await locked._append_all(connection, self.inherited, *INHERITED)
            if not (edits := locked.unsaved(edits)):
                return locked
            guard(locked)
            saved = await locked._append_all(connection, edits, caller.username, note)
            old, new = (versions.present(self.engine, each.heads) for each in (locked, saved))
            if _written(edits):
                # Another save may have come between our check and the lock.
                check_layout({path: file.size for path, file in new.items()})
            changes = [
                FieldChange(
                    field=path,
                    before=old[path].version if path in old else None,
                    after=None if edits[path] is None else new[path].version,
                )
                for path in sorted(edits)
            ]
            about, detail = self._for_the_trail(note)
            await record_with(connection, caller, Deed.SAVE_FILES, self.row.project, about, changes, **detail)
            views = saved.views()
            cursor = await versions.log_change(connection, self.row, *(views[path] for path in edits))
        self.services.announcer.announce(cursor)
        return saved

    async def adopt(self, files: Mapping[str, bytes], author: str, note: str) -> None:
        """Saves files that the cluster already runs, all or none."""
        await self._store(files.values())
        async with self.services.database.begin() as connection:
            saved = await (await self._lock(connection))._append_all(connection, files, author, note)
            views = saved.views()
            cursor = await versions.log_change(connection, self.row, *(views[path] for path in files))
        self.services.announcer.announce(cursor)

    async def _store(self, contents: Iterable[bytes]) -> None:
        for content in contents:
            await self.services.contents.put_file(self.row.site, self.row.project, content)

    async def _lock(self, connection: AsyncConnection) -> Self:
        await versions.lock(connection, self.row.uid)
        return replace(self, heads=(await versions.heads_of(connection, [self.row.uid]))[self.row.uid], inherited={})

    async def _append_all(self, connection: AsyncConnection, edits: Edits, author: str, note: str) -> Self:
        heads = dict(self.heads)
        for path, content in self.unsaved(edits).items():
            version = successor(heads, path, content, author, note)
            heads[path] = await versions.append(connection, self.row, path, version)
        return replace(self, heads=heads)

    def _built_in(self) -> dict[str, bytes]:
        return encoded({**self.engine.files, **self.inline})


def _written(edits: Edits) -> dict[str, bytes]:
    return {path: content for path, content in edits.items() if content is not None}


def successor(heads: versions.Heads, path: str, content: bytes | None, author: str, note: str) -> FileVersion:
    return FileVersion(
        version=heads[path].version + 1 if path in heads else 1,
        digest=None if content is None else digest(content),
        size=len(content or b""),
        author=author,
        note=note,
    )
