from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from platform_api.audit.refusals import concerning
from platform_api.audit.trail import Deed, record
from platform_api.auth.access import Caller, Operator, SignedIn, Viewer
from platform_api.auth.viewers import shown_to
from platform_api.clusters.views import etag
from platform_api.jobs.lookup import JOB, FoundJob, JobName, as_it_is_now, newest_first
from platform_api.jobs.schemas import JobBody, JobView, read_job_status
from platform_api.jobs.submission import Submission, cluster_of
from platform_api.plans.schemas import Plan
from platform_api.services import Backends, Services, going
from platform_api.web.bodies import document, takes, validated
from platform_api.web.pages import BY_NAME, Page, Paging
from platform_api.web.params import DryRun, IfMatch, ProjectName, check_address, check_match
from platform_api.web.problems import Problem
from platform_core.db.engine import DATABASE_DOWN
from platform_core.db.mirror import Category, is_stale, latest_cursor, list_sites
from platform_core.kube.kinds import Json, job_kind
from platform_core.resources import names
from platform_core.resources.job import JobPhase

router = APIRouter(tags=["jobs"])

_READ_ONLY = ("status", "site", "stale")


@dataclass
class Search:
    paging: Paging
    cluster: Annotated[str | None, Query(max_length=253, pattern=names.NAME_PATTERN)] = None
    phase: Annotated[list[JobPhase] | None, Query(description="Any of these.")] = None


@router.get("/jobs")
async def list_jobs(
    caller: SignedIn, services: Services, search: Annotated[Search, Depends()], project: str | None = None
) -> Page[JobView]:
    """Newest first."""
    return await _page(services, caller, caller.visible(project), search)


@router.get("/projects/{project}/jobs")
async def list_project_jobs(
    caller: Viewer, project: ProjectName, services: Services, search: Annotated[Search, Depends()]
) -> Page[JobView]:
    """Newest first."""
    return await _page(services, caller, [project], search)


@router.get(JOB)
async def get_job(caller: Viewer, row: FoundJob, services: Services, response: Response) -> JobView:
    response.headers["ETag"] = etag(row.body)
    return shown_to(caller, row.project, await _view(services, row.site, row.body))


@router.put(JOB, openapi_extra=takes(JobBody), responses={201: {"model": JobView}})
async def put_job(
    caller: Operator,
    project: ProjectName,
    name: JobName,
    sent: Annotated[Json, Depends(document)],
    services: Services,
    response: Response,
    dry_run: DryRun = False,
) -> JobView | Plan:
    """201 if this request submitted it, 200 if it exists with that spec, and 409 with another. It never runs twice."""
    body = validated(JobBody, {key: value for key, value in sent.items() if key not in _READ_ONLY})
    concerning(project, body.spec.cluster)
    check_address(body.metadata.namespace, body.metadata.name, project, name)
    submission = await Submission.of(services, caller, project, name, body)
    outcome = await submission.submit(dry_run=dry_run)
    if isinstance(outcome, Plan):
        return outcome
    resource = outcome.resource
    plan = _cancellation(resource, wanted=body.spec.cancel)
    if dry_run:
        return plan
    if plan.changed:
        resource = await _cancel(services, caller, submission.site, resource, plan)
    response.status_code = 201 if outcome.created else 200
    return await _written(services, submission.site, resource, response)


@router.post(f"{JOB}/cancel")
async def cancel_job(
    caller: Operator,
    row: FoundJob,
    services: Services,
    response: Response,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> JobView | Plan:
    """Stops it for good, and keeps its state and log. One that has ended stays as it is."""
    live = await as_it_is_now(services, row)
    check_match(if_match, etag(live), row.name)
    plan = _cancellation(live, wanted=True)
    if dry_run:
        return plan
    if plan.changed:
        live = await _cancel(services, caller, row.site, live, plan)
    return await _written(services, row.site, live, response)


@router.delete(JOB)
async def delete_job(
    caller: Operator, row: FoundJob, services: Services, if_match: IfMatch = None, dry_run: DryRun = False
) -> JobView | Plan:
    """With its driver and its log."""
    live = await as_it_is_now(services, row)
    check_match(if_match, etag(live), row.name)
    if dry_run:
        stops = [] if read_job_status(live).phase.final else [f"{row.name} has not ended, and is stopped"]
        again = "its state and log go with it, and submitting it again would run it again"
        return Plan.of_field("job", row.name, None, *stops, again)
    await record(services, caller, Deed.DELETE_JOB, row.project, cluster_of(live), job=row.name)
    await services.kube(row.site).delete(job_kind(row.kind), row.project, row.name, uid=live["metadata"]["uid"])
    await services.until_row(Category.JOB, live, going)
    live["metadata"].setdefault("deletionTimestamp", datetime.now(UTC).isoformat(timespec="seconds"))
    return await _view(services, row.site, live)


def _cancellation(live: Json, *, wanted: bool) -> Plan:
    before = live["spec"].get("cancel", False)
    return Plan.of_field("spec.cancel", before, before or (wanted and not read_job_status(live).phase.final))


async def _cancel(services: Backends, caller: Caller, site: str, live: Json, plan: Plan) -> Json:
    metadata = live["metadata"]
    project, name = metadata["namespace"], metadata["name"]
    if "deletionTimestamp" in metadata:
        raise Problem(409, f"{name} is being deleted")
    await record(services, caller, Deed.CANCEL_JOB, project, cluster_of(live), plan.changes, job=name)
    # Kubernetes refuses another UID, so a namesake that has come since is left alone.
    patch = {"metadata": {"uid": metadata["uid"]}, "spec": {"cancel": True}}
    return await services.kube(site).patch(job_kind(live["kind"]), project, name, patch)


async def _written(services: Backends, site: str, resource: Json, response: Response) -> JobView:
    generation = resource["metadata"]["generation"]
    await services.until_row(
        Category.JOB, resource, lambda row: row is not None and row.body["metadata"]["generation"] >= generation
    )
    response.headers["ETag"] = etag(resource)
    return await _view(services, site, resource)


async def _page(services: Backends, caller: Caller, projects: Collection[str] | None, search: Search) -> Page[JobView]:
    paging = search.paging
    async with services.reads.connect() as connection:
        # Read first, so that a change may come twice, and never not at all.
        cursor = await latest_cursor(connection)
        found, last = await newest_first(
            connection,
            projects,
            cluster=search.cluster,
            phases=search.phase or (),
            after=paging.after(BY_NAME),
            limit=paging.limit,
        )
        fresh = {site.name for site in await list_sites(connection) if not site.stale}
    views = [JobView.of(site, resource, stale=site not in fresh) for site, resource in found]
    items = [shown_to(caller, view.metadata.namespace, view) for view in views]
    return Page(items=items, next=paging.link(BY_NAME, last), cursor=cursor)


async def _view(services: Backends, site: str, resource: Json) -> JobView:
    """A write stands even if Postgres has gone since."""
    stale = True
    with suppress(*DATABASE_DOWN):
        async with services.reads.connect() as connection:
            stale = await is_stale(connection, site)
    return JobView.of(site, resource, stale=stale)
