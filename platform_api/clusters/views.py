"""Clusters as GET and the stream give them."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.clusters.schemas import ClusterView
from platform_api.clusters.stored import read_spec, read_status
from platform_api.engines.catalog import engines_by_kind
from platform_api.files.versions import Heads, heads_of, present
from platform_core.db.mirror import Mirrored, list_sites
from platform_core.kube.kinds import Json
from platform_core.resources.database import owner_uid
from platform_core.resources.engine import EngineSpec
from platform_core.resources.revision import content_digest
from platform_core.resources.status import Phase


def etag(resource: Json) -> str:
    return '"{uid}.{generation}"'.format_map(resource["metadata"])


async def cluster_views(connection: AsyncConnection, rows: Sequence[Mirrored]) -> list[ClusterView]:
    """The number of queries does not grow with the number of clusters."""
    fresh = {site.name for site in await list_sites(connection) if not site.stale}
    heads = await heads_of(connection, {row.uid for row in rows})
    engines = {site: await engines_by_kind(connection, site) for site in {r.site for r in rows if r.uid in heads}}
    views = []
    for row in rows:
        view = cluster_view(row.site, row.body, stale=row.site not in fresh)
        engine = engines.get(row.site, {}).get(row.kind)
        if engine and row.uid in heads and _files_pending(engine, view, heads[row.uid]):
            view = view.model_copy(update={"files_pending": True})
        views.append(view)
    return views


def cluster_view(site: str, resource: Json, *, stale: bool) -> ClusterView:
    spec, status = read_spec(resource), read_status(resource)
    if spec.problem:
        status = status.model_copy(update={"phase": Phase.FAILED, "message": spec.problem})
    view = ClusterView(
        api_version=resource["apiVersion"],
        kind=resource["kind"],
        metadata=resource["metadata"],
        spec=spec.readable,
        status=status,
        site=site,
        stale=stale,
        files_pending=False,
        database=resource["metadata"]["name"] if owner_uid(resource) else None,
    )
    return view.deleting() if view.metadata.deletion_timestamp else view


def _files_pending(engine: EngineSpec, view: ClusterView, heads: Heads) -> bool:
    wanted, config = view.status.summary(view.status.revision), view.spec.config
    if config.files:
        return False
    saved = {path: file.digest for path, file in present(engine, heads).items() if file.digest}
    return wanted is None or wanted.content != content_digest(wanted.version, saved, config.secrets)
