"""Reading the mirror. Each function is one statement, so it sees one snapshot at any isolation level.

The statements are built once, since building one takes SQLAlchemy longer than Postgres takes to answer it.
"""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Integer, Select, Table, Text, bindparam, exists, func, select, true, tuple_, union
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_core.db.records import projects as homes
from platform_core.db.records import registered_sites
from platform_core.db.tables import change_counter, changes, objects, sites

STALE_AFTER = timedelta(seconds=10)
ALERTING_UID = "alerting"
REMOVED = "(removed)"
"""The leader of a site that an admin has removed, and that no watchdog may claim."""


class Category(StrEnum):
    ENGINE = "engine"
    PROJECT = "project"
    NODE = "node"
    CLUSTER = "cluster"
    POD = "pod"
    VOLUME = "volume"
    REVISION = "revision"
    EVENT = "event"
    BACKUP = "backup"
    DATABASE = "database"
    JOB = "job"
    WORKLOAD = "workload"
    WORKLOAD_PART = "workloadpart"
    """A workload's pod, ReplicaSet, Service or the like. Both have the workload's id for their `cluster_uid`."""
    FOREIGN_KIND = "foreignkind"
    FOREIGN = "foreign"
    """An object of a registered kind. Its row's `kind` has the group in it, as in `CephCluster.ceph.rook.io`."""
    ALERT = "alert"
    SILENCE = "silence"
    ALERTING = "alerting"
    """One row for each site that has an Alertmanager, which says whether its alerts can be believed."""
    FILE = "file"
    """Only in the change log, where the API notes that a file was saved."""
    DEED = "deed"
    """Only in the change log, where the API notes how something that a person did to a cluster ended."""


CLAIMING = (Category.PROJECT.value, Category.CLUSTER.value, Category.DATABASE.value)
"""The first site to mirror one of these in a namespace gets that name, unless a site has it."""


class Alerting(StrEnum):
    WORKING = "Working"
    NOT_CONFIGURED = "NotConfigured"
    UNREACHABLE = "Unreachable"
    NO_HEARTBEAT = "NoHeartbeat"
    UNKNOWN = "Unknown"


PageKey = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Mirrored:
    site: str
    uid: str
    category: Category
    api_group: str
    kind: str
    project: str
    """Its namespace; a project's own name; empty for engines, nodes, and the platform's alerts and silences."""
    name: str
    cluster_uid: str | None
    """Of the cluster that it is, or belongs to."""
    version: int
    """The resourceVersion at which `body` last changed."""
    body: dict[str, Any]
    """The mirrored fields, in the shape that they have in Kubernetes, or in Alertmanager."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    items: list[Mirrored]
    cursor: int
    """The items reflect every change up to this one, and none after it."""
    next: PageKey | None
    """Where the next page begins. When reading several pages, join the stream at the first one's cursor."""


@dataclass(frozen=True, slots=True)
class Change:
    cursor: int
    deleted: bool
    object: Mirrored
    """As this change left it; for a deletion, as it last was."""
    shadowed: bool = False
    """Its project's name is another site's, so nobody may be shown it."""


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    heartbeat_at: datetime | None
    """When its mirror was last known to be current."""
    stale: bool
    alerting: Alerting = Alerting.UNKNOWN


class CursorTooOld(Exception):
    """The change log cannot continue from this cursor. List again, or continue from `latest`."""

    def __init__(self, latest: int) -> None:
        super().__init__(f"the change log no longer holds that position; it is now at {latest}")
        self.latest = latest


def _at_home(table: Table) -> ColumnElement[bool]:
    return ~exists().where(homes.c.name == table.c.project, homes.c.site != table.c.site).correlate(table)


AT_HOME = _at_home(objects)
"""Of a row of `objects`. Grants and addresses know a project by name alone, so a namesake on another site is hidden."""

_LATEST_CURSOR = select(func.coalesce(func.max(change_counter.c.latest), 0).label("latest"))
_LATEST = _LATEST_CURSOR.subquery()
_ORDER = (objects.c.project, objects.c.name, objects.c.uid)
_AFTER = tuple(f"after_{column.name}" for column in _ORDER)


async def latest_cursor(connection: AsyncConnection) -> int:
    latest: int = (await connection.execute(_LATEST_CURSOR)).scalar_one()
    return latest


async def list_objects(
    connection: AsyncConnection,
    category: Category,
    *,
    site: str | None = None,
    projects: Collection[str] | None = None,
    name: str | None = None,
    cluster_uid: str | None = None,
    after: PageKey | None = None,
    limit: int | None = None,
) -> Snapshot:
    """By project, then name. Anyone can put any UID in a label, so give `projects` together with `cluster_uid`."""
    optional = {
        "site": site,
        "name": name,
        "cluster_uid": cluster_uid,
        "projects": None if projects is None else list(projects),
        "limit": None if limit is None else limit + 1,
        **dict(zip(_AFTER, after or (), strict=False)),
    }
    given = {key: value for key, value in optional.items() if value is not None}
    rows = (await connection.execute(_listing(category, frozenset(given)), given)).all()

    items = [_mirrored(*row[1:]) for row in rows[:limit] if row.uid is not None]
    last = items[-1] if limit and len(rows) > limit else None
    return Snapshot(items, rows[0].latest, (last.project, last.name, last.uid) if last else None)


@cache
def _listing(category: Category, given: frozenset[str]) -> Select[*tuple[Any, ...]]:
    query = _select_mirrored(objects).where(objects.c.category == category.value, AT_HOME).order_by(*_ORDER)
    for column in (objects.c.site, objects.c.name, objects.c.cluster_uid):
        if column.name in given:
            query = query.where(column == bindparam(column.name))
    if "projects" in given:
        query = query.where(objects.c.project.in_(bindparam("projects", expanding=True)))
    if given.issuperset(_AFTER):
        query = query.where(tuple_(*_ORDER) > tuple_(*(bindparam(key, type_=Text) for key in _AFTER)))
    page = query.limit(bindparam("limit", type_=Integer) if "limit" in given else None).subquery()
    joined = select(_LATEST, page).outerjoin_from(_LATEST, page, true())
    return joined.order_by(page.c.project, page.c.name, page.c.uid)


async def get_object(
    connection: AsyncConnection, category: Category, project: str, name: str, *, site: str | None = None
) -> Mirrored | None:
    """Where clusters of two kinds have one name, this is the one that holds it, or failing that the older."""
    found = await list_objects(connection, category, site=site, projects=[project], name=name)
    return min(found.items, key=_claim_to_name, default=None)


async def changes_after(connection: AsyncConnection, cursor: int, *, limit: int = 500) -> list[Change]:
    """The next changes of all sites, in order. Raises `CursorTooOld` rather than skip one."""
    rows = (await connection.execute(_next_changes(), {"cursor": cursor, "limit": limit})).all()
    if cursor == rows[0].latest:
        return []
    if rows[0].number != cursor + 1:
        raise CursorTooOld(rows[0].latest)
    return [Change(row.number, row.deleted, _mirrored(*row[1:-3]), not row.at_home) for row in rows]


@cache
def _next_changes() -> Select[*tuple[Any, ...]]:
    page = (
        _select_mirrored(changes)
        .add_columns(changes.c.number, changes.c.deleted, _at_home(changes).label("at_home"))
        .where(changes.c.number > bindparam("cursor"))
        .order_by(changes.c.number)
        .limit(bindparam("limit", type_=Integer))
        .subquery()
    )
    return select(_LATEST, page).outerjoin_from(_LATEST, page, true()).order_by(page.c.number)


async def list_sites(connection: AsyncConnection) -> list[Site]:
    return [
        Site(name, heartbeat_at, stale, Alerting.UNKNOWN if stale else Alerting(state))
        for name, heartbeat_at, stale, state in await connection.execute(_all_sites())
    ]


@cache
def _all_sites() -> Select[*tuple[Any, ...]]:
    """Staleness is judged by Postgres' clock, which also timed the heartbeat."""
    overdue = func.coalesce(sites.c.heartbeat_at < func.statement_timestamp() - STALE_AFTER, True)
    alerting = func.coalesce(objects.c.body["state"].astext, Alerting.NOT_CONFIGURED.value)
    known = union(select(sites.c.name).where(sites.c.leader != REMOVED), select(registered_sites.c.name)).subquery()
    return (
        select(known.c.name, sites.c.heartbeat_at, overdue, alerting)
        .outerjoin_from(known, sites, sites.c.name == known.c.name)
        .outerjoin(objects, (objects.c.site == known.c.name) & (objects.c.uid == ALERTING_UID))
        .order_by(known.c.name)
    )


async def alerting_sites(connection: AsyncConnection) -> set[str]:
    """Those whose mirrored alerts are the ones that fire now."""
    return {site.name for site in await list_sites(connection) if site.alerting is Alerting.WORKING}


async def is_stale(connection: AsyncConnection, site: str) -> bool:
    return all(each.stale for each in await list_sites(connection) if each.name == site)


def _select_mirrored(table: Table) -> Select[*tuple[Any, ...]]:
    return select(*(table.c[field.name] for field in fields(Mirrored)))


def _mirrored(site: str, uid: str, category: str, *rest: Any) -> Mirrored:
    return Mirrored(site, uid, Category(category), *rest)


def _claim_to_name(item: Mirrored) -> tuple[bool, str]:
    conditions = item.body.get("status", {}).get("conditions", ())
    lost = any(each.get("type") == "NameConflict" and each.get("status") == "True" for each in conditions)
    return lost, item.body["metadata"]["creationTimestamp"]
