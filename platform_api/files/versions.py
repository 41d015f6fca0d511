"""The rows that record each version of a file. They belong to a cluster's UID, so a namesake starts afresh."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Protocol

from sqlalchemy import bindparam, func, insert, select
from sqlalchemy.dialects.postgresql import distinct_on
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api import changelog
from platform_api.files.contents import encoded
from platform_api.files.schemas import FileSource, FileVersion, FileView
from platform_api.plans.schemas import FileState
from platform_core.config.bundle import digest
from platform_core.db.mirror import Category, Mirrored, list_objects
from platform_core.db.records import file_versions

Heads = dict[str, FileVersion]
"""The newest version of each path that was ever saved."""

_FILE = (file_versions.c.cluster_uid, file_versions.c.path)
_HEADS = (
    select(file_versions)
    .where(file_versions.c.cluster_uid.in_(bindparam("uids", expanding=True)))
    .ext(distinct_on(*_FILE))
    .order_by(*_FILE, file_versions.c.version.desc())
)


class Defaults(Protocol):
    """An engine; or nothing, for a workload."""

    @property
    def files(self) -> Mapping[str, str]: ...


async def heads_of(connection: AsyncConnection, cluster_uids: Collection[str]) -> dict[str, Heads]:
    heads: dict[str, Heads] = defaultdict(dict)
    for row in (await connection.execute(_HEADS, {"uids": list(cluster_uids)})).mappings():
        heads[row["cluster_uid"]][row["path"]] = FileVersion.model_validate(row)
    return heads


async def history(connection: AsyncConnection, cluster_uid: str, path: str) -> list[FileVersion]:
    """Newest first."""
    query = select(file_versions).filter_by(cluster_uid=cluster_uid, path=path).order_by(file_versions.c.version.desc())
    return [FileVersion.model_validate(row) for row in (await connection.execute(query)).mappings()]


def default_version(content: bytes) -> FileVersion:
    return FileVersion(version=0, digest=digest(content), size=len(content))


def present(engine: Defaults, heads: Heads) -> Heads:
    """The files that a rollout would freeze: the saved ones, over the engine's defaults."""
    files = {path: default_version(content) for path, content in encoded(engine.files).items()}
    for path, head in heads.items():
        if head.digest:
            files[path] = head
        elif default := files.get(path):
            files[path] = head.model_copy(update={"digest": default.digest, "size": default.size})
    return files


def file_views(
    engine: Defaults, heads: Heads, inline: Mapping[str, str], running: Mapping[str, str]
) -> dict[str, FileView]:
    """Each file that is saved, runs or was deleted, by path. `running` has digests."""
    if inline:
        heads = {path: default_version(content) for path, content in encoded(inline).items()}
    files = present(engine, heads)
    views = {}
    for path in sorted({*files, *heads, *running}):
        version = files.get(path) or heads.get(path) or FileVersion(version=0, digest=None, size=0)
        own = path not in engine.files or (path in heads and heads[path].digest is not None)
        views[path] = FileView(
            **dict(version),
            path=path,
            source=FileSource.DEFAULT if not own else FileSource.INLINE if inline else FileSource.SAVED,
            read_only=bool(inline),
            state=FileState.between(running.get(path), version.digest),
        )
    return views


async def lock(connection: AsyncConnection, cluster_uid: str) -> None:
    """Until the transaction ends, no other saves a file of this cluster."""
    await connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(cluster_uid, 0))))


async def append(connection: AsyncConnection, cluster: Mirrored, path: str, version: FileVersion) -> FileVersion:
    values = version.model_dump(by_alias=False, exclude={"created_at"})
    statement = insert(file_versions).values(site=cluster.site, cluster_uid=cluster.uid, path=path, **values)
    return FileVersion.model_validate((await connection.execute(statement.returning(file_versions))).mappings().one())


async def log_change(connection: AsyncConnection, cluster: Mirrored, *files: FileView) -> int:
    """Tells the stream of the files, and of their cluster, whose `filesPending` may have changed. Returns the cursor.

    The cluster is read under the counter's lock. So a newer state of it, which the watchdog may be about to commit,
    gets a later number than this copy.
    """
    latest = await changelog.take_numbers(connection, len(files) + 1)
    rows = await list_objects(connection, cluster.category, projects=[cluster.project], cluster_uid=cluster.cluster_uid)
    entries = [(_row_of(cluster, file), file.digest is None) for file in files]
    await changelog.append(connection, latest, [*entries, (rows.items[0] if rows.items else cluster, not rows.items)])
    return latest


def _row_of(cluster: Mirrored, file: FileView) -> Mirrored:
    return replace(
        cluster,
        uid=f"{cluster.uid}/{file.path}",
        category=Category.FILE,
        kind="File",
        name=file.path,
        version=file.version,
        body=file.model_dump(mode="json"),
    )
