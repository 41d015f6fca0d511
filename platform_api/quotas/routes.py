"""A quota is an annotation on its project's namespace, so it lasts exactly as long as the project does."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends

from platform_api.audit.trail import Deed, record
from platform_api.auth.access import Caller, PlatformAdmin, Viewer
from platform_api.engines.catalog import engines_by_kind
from platform_api.plans.diffs import field_changes
from platform_api.plans.schemas import Plan
from platform_api.quotas.schemas import DIMENSIONS, Quota, QuotaView, Use, stored_quota
from platform_api.quotas.usage import Holdings, spelled
from platform_api.services import Backends, Services
from platform_api.web.bodies import body_of, takes
from platform_api.web.params import DryRun, ProjectName
from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, Mirrored, get_object, is_stale, list_objects
from platform_core.kube.kinds import NAMESPACE, PVC
from platform_core.resources import names
from platform_core.resources.base import fingerprint

router = APIRouter(prefix="/projects/{project}/quota", tags=["quotas"])

_WORKLOADS = (Category.WORKLOAD, Category.WORKLOAD_PART)


@router.get("")
async def get_quota(caller: Viewer, project: ProjectName, services: Services) -> QuotaView:
    """A project without a quota has no limits, and still shows what it uses."""
    home = await _home(services, project)
    return await _view(services, home, Quota.of(home.body))


@router.put("", openapi_extra=takes(Quota))
async def put_quota(
    caller: PlatformAdmin,
    project: ProjectName,
    quota: Annotated[Quota, Depends(body_of(Quota))],
    services: Services,
    dry_run: DryRun = False,
) -> QuotaView | Plan:
    """It may be below what is in use. Nothing is stopped for that."""
    return await _set(services, caller, project, quota, dry_run)


@router.delete("")
async def delete_quota(
    caller: PlatformAdmin, project: ProjectName, services: Services, dry_run: DryRun = False
) -> QuotaView | Plan:
    return await _set(services, caller, project, Quota(), dry_run)


async def _set(services: Backends, caller: Caller, project: str, quota: Quota, dry_run: bool) -> QuotaView | Plan:
    home = await _home(services, project)
    kube, view = services.kube(home.site), await _view(services, home, quota)
    namespace, before = await kube.get(NAMESPACE, None, project), Quota()
    with suppress(Problem):  # This write mends one that cannot be read.
        before = Quota.of(namespace)
    changes = list(field_changes("quota", before.wire(), quota.wire()))
    text = quota.model_dump_json(exclude_none=True) if quota.wire() else None
    changed = text != stored_quota(namespace)
    if dry_run:
        warnings = [
            f"{use.dimension} is at {use.used} already; nothing is stopped, and no more is granted"
            for use in view.use
            if use.exceeded
        ]
        return Plan(token=fingerprint(before.wire(), text), changed=changed, changes=changes, warnings=warnings)
    if changed:
        await record(services, caller, Deed.SET_QUOTA if text else Deed.DELETE_QUOTA, project, None, changes)
        await kube.patch(NAMESPACE, None, project, {"metadata": {"annotations": {names.QUOTA: text}}})
        await services.until_row(Category.PROJECT, namespace, lambda row: not row or stored_quota(row.body) == text)
    return view


async def _home(services: Backends, project: str) -> Mirrored:
    async with services.reads.connect() as connection:
        home = await get_object(connection, Category.PROJECT, project, project)
    if home is None:
        raise Problem(404, f"there is no project {project}")
    return home


async def _view(services: Backends, home: Mirrored, quota: Quota) -> QuotaView:
    async with services.reads.connect() as connection:
        clusters, databases, jobs, claims, workloads, parts = [
            [row.body for row in (await list_objects(connection, category, projects=[home.name])).items]
            for category in (Category.CLUSTER, Category.DATABASE, Category.JOB, Category.VOLUME, *_WORKLOADS)
        ]
        engines, stale = await engines_by_kind(connection, home.site), await is_stale(connection, home.site)
        nodes = [row.body for row in (await list_objects(connection, Category.NODE, site=home.site)).items]
    claims += [part for part in parts if part["kind"] == PVC.kind]
    used = Holdings(engines, [*clusters, *databases, *jobs, *workloads, *parts], claims, nodes).usage()
    limits = quota.limits()
    use = []
    for dimension in DIMENSIONS:
        value, limit = used[dimension], limits.get(dimension)
        share = None if limit is None else float(value / limit) if limit else 1.0
        exceeded = limit is not None and value > limit
        use.append(Use(dimension=dimension, used=spelled(dimension, value), share=share, exceeded=exceeded))
    return QuotaView(limits=quota, use=use, stale=stale)
