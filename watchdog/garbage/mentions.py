"""Which digests, UIDs and rollout ids are still in use.

A name counts wherever it is a value, in any field and any project. That keeps a little too much, and needs no change
when a later release or another engine refers to a bundle in a new place.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

import orjson
from sqlalchemy import Text, cast, select, tuple_
from sqlalchemy.ext.asyncio import AsyncEngine

from platform_core.db.mirror import Category
from platform_core.db.records import file_versions
from platform_core.db.tables import objects
from platform_core.kube import kinds
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import NotFound
from platform_core.kube.kinds import Json
from watchdog.rows import REVISIONS, WORKLOADS

PAGE_ROWS = 500

_NAME = re.compile(r"[0-9a-f-]{16,64}")
_MENTION = re.compile(rf'"(?:sha256:)?({_NAME.pattern})"')
_MIRRORED = (Category.CLUSTER.value, Category.REVISION.value, Category.BACKUP.value, Category.WORKLOAD.value)


async def unmentioned(names: Iterable[str], kube: KubeClient, database: AsyncEngine, site: str) -> set[str]:
    """Raises unless every source has answered in full. Digests are given without `sha256:`."""
    left = set(filter(_NAME.fullmatch, names))  # The search would find no other, even if it were in use.
    for source in (_in_kubernetes(kube), _in_mirror(database, site), _in_file_versions(database)):
        async for found in source:
            left -= found
    return left


async def _in_kubernetes(kube: KubeClient) -> AsyncIterator[set[str]]:
    """Asked afresh, since the mirror has no Members, and may be empty, stale or without a kind whose Engine is gone."""
    selectors: dict[kinds.Kind, str | None] = dict.fromkeys(await kube.kinds_beside(kinds.MEMBER))
    for kind, labels in (selectors | {each.kind: each.labels for each in (REVISIONS, *WORKLOADS)}).items():
        with suppress(NotFound):  # Its CRD has just gone, and its objects with it.
            async for items, _ in kube.pages(kind, labels=labels):
                yield await asyncio.to_thread(_mentions, map(_as_text, items))


async def _in_mirror(database: AsyncEngine, site: str) -> AsyncIterator[set[str]]:
    """It alone has the revisions that Kubernetes has dropped, and a rollback can still go to those."""
    query = select(objects.c.uid, cast(objects.c.body, Text)).filter_by(site=site)
    query = page = query.where(objects.c.category.in_(_MIRRORED)).order_by(objects.c.uid).limit(PAGE_ROWS)
    async with database.connect() as connection:
        while rows := (await connection.execute(page)).all():
            yield await asyncio.to_thread(_mentions, [body for _, body in rows])
            page = query.where(objects.c.uid > rows[-1].uid)


async def _in_file_versions(database: AsyncEngine) -> AsyncIterator[set[str]]:
    order = file_versions.c["cluster_uid", "path", "version"]
    query = page = select(*order, file_versions.c.digest).order_by(*order).limit(PAGE_ROWS)
    async with database.connect() as connection:
        while rows := (await connection.execute(page)).all():
            yield {row.digest.removeprefix("sha256:") for row in rows if row.digest}
            page = query.where(tuple_(*order) > tuple(rows[-1][:-1]))


def _as_text(obj: Json) -> str:
    return orjson.dumps(obj).decode()


def _mentions(documents: Iterable[str]) -> set[str]:
    return {name for document in documents for name in _MENTION.findall(document)}
