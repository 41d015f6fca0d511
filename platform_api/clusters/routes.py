from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Response

from platform_api.audit.trail import Deed, record
from platform_api.auth.access import Caller, Operator, SignedIn, Viewer
from platform_api.auth.viewers import refuse_hidden, shown_to
from platform_api.backups import restore
from platform_api.clusters import guards, privileges
from platform_api.clusters.lookup import FoundCluster
from platform_api.clusters.schemas import ClusterBody, ClusterPatch, ClusterView
from platform_api.clusters.views import cluster_view, cluster_views, etag
from platform_api.clusters.writer import Draft, Terms, Writer, Written
from platform_api.engines.catalog import engine_of
from platform_api.files.inline import InlineFiles
from platform_api.plans.schemas import Plan
from platform_api.services import Backends, Services, going
from platform_api.web.bodies import document, merge_patch, takes, validated
from platform_api.web.pages import BY_NAME, Page, Paging
from platform_api.web.params import (
    CLUSTER,
    ClusterName,
    DryRun,
    IfMatch,
    Note,
    PlanToken,
    ProjectName,
    check_address,
    check_match,
)
from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, get_object, list_objects
from platform_core.kube.kinds import Json, cluster_kind
from platform_core.resources import names

router = APIRouter(tags=["clusters"])

_KEPT_BY_PUT = ("config", "members", "paused", "rollout", "restore")
_READ_ONLY = ("status", "site", "stale", "filesPending", "database")

Document = Annotated[Json, Depends(document)]


async def _terms(dry_run: DryRun = False, if_match: IfMatch = None, token: PlanToken = None, note: Note = "") -> Terms:
    return Terms(dry_run, if_match, token, note)


WriteTerms = Annotated[Terms, Depends(_terms)]


@router.get("/clusters")
async def list_clusters(
    caller: SignedIn, services: Services, paging: Paging, project: str | None = None, site: str | None = None
) -> Page[ClusterView]:
    """The fleet, by project and name."""
    return await _page(caller, services, paging, project, site)


@router.get("/projects/{project}/clusters")
async def list_project_clusters(
    caller: Viewer, project: ProjectName, services: Services, paging: Paging
) -> Page[ClusterView]:
    return await _page(caller, services, paging, project, None)


@router.get(CLUSTER)
async def get_cluster(caller: Viewer, found: FoundCluster, services: Services, response: Response) -> ClusterView:
    response.headers["ETag"] = etag(found.row.body)
    async with services.reads.connect() as connection:
        return shown_to(caller, found.row.project, (await cluster_views(connection, [found.row]))[0])


@router.put(CLUSTER, openapi_extra=takes(ClusterBody), responses={201: {"model": ClusterView}})
async def put_cluster(
    caller: Operator,
    project: ProjectName,
    name: ClusterName,
    sent: Document,
    terms: WriteTerms,
    services: Services,
    response: Response,
    only_new: Annotated[Literal["*"] | None, Header(alias="If-None-Match", description="Only create.")] = None,
) -> ClusterView | Plan:
    """Creates or replaces, from JSON or YAML. It keeps `config`, `members`, `paused`, `rollout` and `restore`."""
    body = _envelope(sent, project, name)
    writer = await _writer_for_put(services, caller, project, name, body.kind)
    spec = _spec_of(sent)
    refuse_hidden(spec)
    inline = InlineFiles()

    async def edit(draft: Draft) -> None:
        if only_new and "uid" in draft.resource["metadata"]:
            raise Problem.of_field("metadata.name", f"project {project} already has a cluster {name}", 412)
        before = draft.spec
        draft.resource["spec"] = _replaced(before, spec)
        draft.canary_given = "rollout" in spec
        await restore.complete(writer, draft, before, spec)
        await inline.freeze(draft, before, spec)
        if body.metadata.labels is not None:
            _set_labels(draft, body.metadata.labels)

    return await _answer(writer, await writer.write(edit, terms, may_create=True), inline, response)


@router.patch(CLUSTER, openapi_extra=takes(ClusterPatch))
async def patch_cluster(
    caller: Operator, found: FoundCluster, sent: Document, terms: WriteTerms, services: Services, response: Response
) -> ClusterView | Plan:
    """A merge patch of the spec and the labels, as JSON or YAML."""
    row, inline = found.row, InlineFiles()
    refuse_hidden(_spec_of(sent))

    async def edit(draft: Draft) -> None:
        labels = draft.resource["metadata"].get("labels", {})
        merged = merge_patch({"metadata": {"labels": labels}, "spec": draft.spec}, sent)
        body = _envelope(merged, row.project, row.name)
        _check_kind(body.kind, row.kind, row.name)
        before = draft.spec
        draft.resource["spec"] = _spec_of(merged)
        await inline.freeze(draft, before, _spec_of(sent))
        rollout = _spec_of(sent).get("rollout")
        draft.canary_given = isinstance(rollout, dict) and "maxUpdated" in rollout
        _set_labels(draft, body.metadata.labels or {})

    writer = await Writer.of(services, caller, row)
    return await _answer(writer, await writer.write(edit, terms), inline, response)


@router.delete(CLUSTER)
async def delete_cluster(
    caller: Operator, found: FoundCluster, services: Services, if_match: IfMatch = None, dry_run: DryRun = False
) -> ClusterView | Plan:
    """Its volumes and credentials stay, unless `deletionPolicy` is `Delete`. Refused while others depend on it."""
    row = found.row
    kube, kind = services.kube(row.site), cluster_kind(row.kind)
    live = await kube.find(kind, row.project, row.name)
    if live is None:
        raise Problem(404, f"project {row.project} has no cluster {row.name}")
    check_match(if_match, etag(live), row.name)
    view = cluster_view(row.site, live, stale=False)
    await privileges.require_admin_if_privileged(services, caller, row, "delete it")
    await guards.refuse_if_owned(kube, live)
    await guards.refuse_if_depended_on(services, live)
    policy = view.spec.deletion_policy
    if dry_run:
        return Plan.of_field(
            "cluster", row.name, None, guards.deletion_warning(policy, devices=bool(view.status.devices))
        )
    await record(services, caller, Deed.DELETE_CLUSTER, row.project, live, deletionPolicy=policy)
    await kube.delete(kind, row.project, row.name, uid=live["metadata"]["uid"])
    await services.until_row(Category.CLUSTER, live, going)
    return view.deleting()


async def _page(
    caller: Caller, services: Backends, paging: Paging, project: str | None, site: str | None
) -> Page[ClusterView]:
    async with services.reads.connect() as connection:
        found = await list_objects(
            connection,
            Category.CLUSTER,
            site=site,
            projects=caller.visible(project),
            after=paging.after(BY_NAME),
            limit=paging.limit,
        )
        views = await cluster_views(connection, found.items)
    items = [shown_to(caller, view.metadata.namespace, view) for view in views]
    return Page(items=items, next=paging.link(BY_NAME, found.next), cursor=found.cursor)


def _envelope(sent: Json, project: str, name: str) -> ClusterBody:
    """All but the spec. What GET adds is ignored, so that its answer can be edited and sent back."""
    body = validated(ClusterBody, {key: value for key, value in sent.items() if key not in (*_READ_ONLY, "spec")})
    check_address(body.metadata.namespace, body.metadata.name, project, name)
    return body


def _spec_of(sent: Json) -> Json:
    spec = {} if sent.get("spec") is None else sent["spec"]
    if not isinstance(spec, dict):
        raise Problem.of_field("spec", "it should be an object")
    return spec


def _replaced(before: Json, sent: Json) -> Json:
    """A PUT leaves alone what day-two operations have set, unless it speaks of it."""
    spec = {key: before[key] for key in _KEPT_BY_PUT if key in before} | sent
    config = sent.get("config")
    if isinstance(config, dict) and not (config.get("bundle") or config.get("files")):
        spec["config"] = {key: value for key, value in before.get("config", {}).items() if key != "secrets"} | config
    return spec


def _set_labels(draft: Draft, labels: dict[str, str]) -> None:
    draft.resource["metadata"].pop("labels", None)
    if labels:
        draft.resource["metadata"]["labels"] = labels


def _check_kind(given: str | None, kind: str, name: str) -> None:
    if given not in (None, kind):
        raise Problem.of_field("kind", f"{name} is a {kind}, and a name is unique in its project", 409)


async def _writer_for_put(services: Backends, caller: Caller, project: str, name: str, kind: str | None) -> Writer:
    async with services.reads.connect() as connection:
        if existing := await get_object(connection, Category.CLUSTER, project, name):
            _check_kind(kind, existing.kind, name)
            site, kind = existing.site, existing.kind
        elif home := await get_object(connection, Category.PROJECT, project, project):
            site = home.site
        else:
            raise Problem(404, f"there is no project {project}; create it with PUT /api/v1/projects/{project}")
        if not existing and (problem := names.cluster_name_problem(name)):
            raise Problem.of_field("metadata.name", problem)
        if kind is None:
            raise Problem.of_field("kind", "a new cluster needs one; GET /api/v1/engines lists them")
        return Writer(services, caller, site, await engine_of(connection, site, kind), project, name)


async def _answer(
    writer: Writer, outcome: Written | Plan, inline: InlineFiles, response: Response
) -> ClusterView | Plan:
    if isinstance(outcome, Plan):
        return outcome
    await inline.save_versions(writer, outcome)
    response.status_code = 201 if outcome.created else 200
    response.headers["ETag"] = etag(outcome.resource)
    return await writer.view(outcome)
