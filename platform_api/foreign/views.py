"""Registrations and their objects, as the mirror has them."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from pydantic import ValidationError
from sqlalchemy import select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.foreign.schemas import ForeignKindView, ForeignObjectView
from platform_core.db.mirror import AT_HOME, Category, Mirrored, PageKey, is_stale, list_objects, list_sites
from platform_core.db.tables import objects
from platform_core.kube.kinds import Json
from platform_core.resources.foreign import ForeignKindState


async def registrations(
    connection: AsyncConnection, site: str | None = None, name: str | None = None
) -> list[ForeignKindView]:
    """One that this release cannot read must not hide the others."""
    found = await list_objects(connection, Category.FOREIGN_KIND, site=site, name=name)
    fresh = {each.name for each in await list_sites(connection) if not each.stale}
    views = []
    for row in found.items:
        with suppress(ValidationError):
            views.append(ForeignKindView.of(row.site, row.body, stale=row.site not in fresh))
    return views


async def object_views(connection: AsyncConnection, found: Sequence[tuple[str, Json]]) -> list[ForeignObjectView]:
    """Of sites and bodies."""
    current = {
        (each.site, each.metadata.name)
        for each in await registrations(connection)
        if each.status.state is ForeignKindState.MIRRORED and not each.stale
    }
    return [ForeignObjectView.of(site, body, stale=(site, body["foreignKind"]) not in current) for site, body in found]


async def view_of(connection: AsyncConnection, row: Mirrored) -> ForeignKindView | ForeignObjectView:
    if row.category is Category.FOREIGN_KIND:
        return ForeignKindView.of(row.site, row.body, stale=await is_stale(connection, row.site))
    return (await object_views(connection, [(row.site, row.body)]))[0]


async def find_objects(
    connection: AsyncConnection,
    projects: Collection[str] | None,
    *,
    foreign_kind: str | None,
    name: str | None = None,
    after: PageKey | None = None,
    limit: int = 1,
) -> tuple[list[ForeignObjectView], PageKey | None]:
    """By project, then name, with the key of the last if more follow."""
    order = (objects.c.project, objects.c.name, objects.c.uid)
    query = select(objects.c.site, objects.c.body, *order).where(objects.c.category == Category.FOREIGN.value, AT_HOME)
    if projects is not None:
        query = query.where(objects.c.project.in_(projects))
    if foreign_kind is not None:
        query = query.where(objects.c.body["foreignKind"].astext == foreign_kind)
    if name is not None:
        query = query.where(objects.c.name == name)
    if after:
        query = query.where(tuple_(*order) > after)
    rows = (await connection.execute(query.order_by(*order).limit(limit + 1))).all()
    last = rows[limit - 1] if len(rows) > limit else None
    views = await object_views(connection, [(row[0], row[1]) for row in rows[:limit]])
    return views, (last[2], last[3], last[4]) if last else None
