"""What a socket is sent. One change is one frame, so resuming from a frame's cursor skips nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import orjson
import structlog
from pydantic import ValidationError
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.alerts.schemas import AlertView, SilenceView
from platform_api.auth.viewers import for_viewers
from platform_api.backups.schemas import BackupView
from platform_api.clusters.stored import read_cluster
from platform_api.clusters.views import cluster_views
from platform_api.databases.schemas import DatabaseView
from platform_api.engines.catalog import EngineView
from platform_api.events.schemas import EventView
from platform_api.foreign import views as foreign
from platform_api.jobs.schemas import JobView
from platform_api.nodes.views import node_views
from platform_api.projects.views import project_views
from platform_api.rollouts.history import rollouts_of
from platform_api.sites.schemas import SiteView
from platform_api.workloads.family import Family
from platform_api.workloads.trees import leaf
from platform_api.workloads.views import view_of
from platform_core.db.mirror import Category, Change, Mirrored, Site, alerting_sites, is_stale, list_objects, list_sites
from platform_core.resources import names
from platform_core.resources.base import Model

log = structlog.get_logger()

_KINDS = {
    Category.PROJECT: "Project",
    Category.REVISION: "Rollout",
    Category.WORKLOAD: "Workload",
    Category.WORKLOAD_PART: "WorkloadPart",
}
"""Those that the API knows by a name of its own."""
_FOR_ADMINS = (Category.NODE, Category.ALERT, Category.SILENCE)
"""Unless they belong to a project."""


class StreamFrame(Model):
    cursor: int
    """Reconnect with the last one that you saw."""
    type: Literal["changed", "deleted", "resync", "heartbeat"]
    """After `resync`, read your lists again: changes were missed. `heartbeat` comes only if it was asked for."""
    group: str | None = None
    kind: str | None = None
    """A cluster's or a job's kind, or Pod, PersistentVolumeClaim, Event, File, Rollout, Backup, Database, Project,
    Engine, Node, Site, Alert, Silence, Deed, Workload or WorkloadPart."""
    project: str | None = None
    name: str | None = None
    uid: str | None = None
    cluster_uid: str | None = None
    """Of the cluster that it is, or belongs to; or the `id` of such a workload."""
    foreign_kind: str | None = None
    """Set for an object of a registered kind. Look at it first: Rook's CephCluster is not Moorage's."""
    object: dict[str, Any] | None = None
    """As GET gives it. Pods and volumes have Kubernetes' own shape."""


@dataclass(frozen=True)
class Frame:
    """Encoded once, however many sockets get it."""

    cursor: int | None
    """None for what is not in the change log."""
    project: str | None
    text: str
    admins_only: bool = False
    resync: bool = False
    for_all: bool = False
    """Also for a socket that follows one project."""

    @cached_property
    def viewers_text(self) -> str:
        return orjson.dumps(for_viewers(orjson.loads(self.text))).decode()


def notice(kind: Literal["resync", "heartbeat"], cursor: int) -> str:
    return StreamFrame(cursor=cursor, type=kind).model_dump_json()


def site_frame(site: Site, cursor: int, kind: Literal["changed", "deleted"] = "changed") -> Frame:
    view = SiteView.of(site).model_dump(mode="json")
    frame = StreamFrame(cursor=cursor, type=kind, group=names.GROUP, kind="Site", name=site.name, object=view)
    return Frame(None, None, frame.model_dump_json(), for_all=True)


async def frames_of(connection: AsyncConnection, changes: Sequence[Change]) -> list[Frame]:
    changes = [change for change in changes if not change.shadowed]
    of_clusters = [change for change in changes if change.object.category is Category.CLUSTER]
    views = await cluster_views(connection, [change.object for change in of_clusters]) if of_clusters else []
    clusters = {change.cursor: view for change, view in zip(of_clusters, views, strict=True)}
    categories = {change.object.category for change in changes}
    working = await alerting_sites(connection) if Category.ALERT in categories else set()
    frames = []
    for change in changes:
        row = change.object
        if row.category is Category.ALERTING:
            frames.append(await _alerting_frame(connection, change))
            continue
        try:
            view = clusters.get(change.cursor) or await _view(connection, row, working)
        except (ValidationError, KeyError):
            # The log is read in order, so one object that cannot be shown would stop every socket for good.
            log.exception("cannot show an object", kind=row.kind, project=row.project, name=row.name)
            view = None
        frame = StreamFrame(
            cursor=change.cursor,
            type="deleted" if change.deleted else "changed",
            group=names.GROUP if row.category in _KINDS else row.api_group,
            kind=row.body["kind"] if row.category is Category.FOREIGN else _KINDS.get(row.category, row.kind),
            foreign_kind=row.body["foreignKind"] if row.category is Category.FOREIGN else None,
            project=row.project or None,
            name=row.name,
            uid=row.uid,
            cluster_uid=row.cluster_uid,
            object=view.model_dump(mode="json") if isinstance(view, Model) else view,
        )
        frames.append(Frame(change.cursor, frame.project, frame.model_dump_json(), row.category in _FOR_ADMINS))
    return frames


async def _alerting_frame(connection: AsyncConnection, change: Change) -> Frame:
    """Whether alerting works is a field of the site."""
    name = change.object.site
    site = next((each for each in await list_sites(connection) if each.name == name), None)
    frame = site_frame(site or Site(name, None, stale=True), change.cursor, "changed" if site else "deleted")
    return replace(frame, cursor=change.cursor)


async def _view(connection: AsyncConnection, row: Mirrored, working: set[str]) -> Model | dict[str, Any] | None:
    match row.category:
        case Category.ENGINE:
            return EngineView.of(row.site, row.body)
        case Category.PROJECT:
            return (await project_views(connection, [row]))[0]
        case Category.NODE:
            return (await node_views(connection, [row]))[0]
        case Category.BACKUP:
            return BackupView.of(row.site, row.body)
        case Category.DATABASE:
            return DatabaseView.of(row.site, row.body, stale=await is_stale(connection, row.site))
        case Category.JOB:
            return JobView.of(row.site, row.body, stale=await is_stale(connection, row.site))
        case Category.WORKLOAD:
            return await view_of(connection, row.site, await Family.mirrored(connection, row))
        case Category.WORKLOAD_PART:
            return leaf(row.body)
        case Category.FOREIGN | Category.FOREIGN_KIND:
            return await foreign.view_of(connection, row)
        case Category.ALERT:
            return AlertView.of(row, stale=row.site not in working)
        case Category.SILENCE:
            return SilenceView.of_row(row)
        case Category.EVENT:
            return EventView.of(row)
        case Category.REVISION:
            owner = await list_objects(
                connection, Category.CLUSTER, projects=[row.project], cluster_uid=row.cluster_uid
            )
            rollouts = await rollouts_of(connection, read_cluster(owner.items[0].body)) if owner.items else []
            return next((rollout for rollout in rollouts if rollout.revision == row.body["revision"]), None)
        case _:
            return row.body
