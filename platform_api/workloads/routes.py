from collections.abc import Collection
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Response

from platform_api.auth.access import Caller, Operator, SignedIn, Viewer
from platform_api.auth.viewers import shown_to
from platform_api.clusters.schemas import BodyMetadata
from platform_api.clusters.writer import Terms
from platform_api.engines.catalog import engines_by_kind
from platform_api.events.schemas import EventView
from platform_api.files.contents import encoded
from platform_api.plans.schemas import Plan
from platform_api.services import Backends, Services
from platform_api.web.bodies import body_of, document, merge_patch, takes, validated
from platform_api.web.pages import BY_NAME, Page, PageRequest, Paging
from platform_api.web.params import DryRun, IfMatch, Note, PlanToken, ProjectName, check_address
from platform_api.web.problems import Problem
from platform_api.workloads import manifests, naming
from platform_api.workloads.family import Family, name_of, namesakes
from platform_api.workloads.files import WorkloadFiles
from platform_api.workloads.leftovers import leftovers_of
from platform_api.workloads.lookup import WORKLOAD, FoundWorkload, WorkloadName
from platform_api.workloads.schemas import WorkloadBody, WorkloadPatch, WorkloadView
from platform_api.workloads.spec import WorkloadSpec
from platform_api.workloads.templates import Pods
from platform_api.workloads.views import view_of, views_of
from platform_api.workloads.writer import Draft, Writer, new_id
from platform_core.db.mirror import Category, get_object, list_objects
from platform_core.kube import kinds
from platform_core.kube.kinds import Json
from platform_core.resources import workload
from platform_core.resources.workload import WorkloadKind, label

router = APIRouter(tags=["workloads"])

_READ_ONLY = WorkloadView.model_json_schema()["properties"].keys() - {"kind", "metadata", "spec"}
_KEPT = ("replicas", "suspend")
"""People change these for a reason of the day, which applying the same file again must not undo."""


@router.get("/workloads")
async def list_workloads(
    caller: SignedIn, services: Services, paging: Paging, project: str | None = None
) -> Page[WorkloadView]:
    return await _page(services, caller, caller.visible(project), paging)


@router.get("/projects/{project}/workloads")
async def list_project_workloads(
    caller: Viewer, project: ProjectName, services: Services, paging: Paging
) -> Page[WorkloadView]:
    return await _page(services, caller, [project], paging)


@router.get(WORKLOAD)
async def get_workload(caller: Viewer, found: FoundWorkload, services: Services, response: Response) -> WorkloadView:
    async with services.reads.connect() as connection:
        view = await view_of(connection, found.row.site, found.family)
    response.headers["ETag"] = view.etag
    return shown_to(caller, found.row.project, view)


@router.put(WORKLOAD, openapi_extra=takes(WorkloadBody), responses={201: {"model": WorkloadView}})
async def put_workload(
    caller: Operator,
    project: ProjectName,
    name: WorkloadName,
    sent: Annotated[Json, Depends(document)],
    services: Services,
    response: Response,
    note: Note = "",
    token: PlanToken = None,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
    only_new: Annotated[Literal["*"] | None, Header(alias="If-None-Match", description="Only create.")] = None,
) -> WorkloadView | Plan:
    """It keeps `replicas`, `suspend`, the labels and the files where it omits them. GET's answer can be sent back."""
    body = _read_body(sent)
    check_address(body.metadata.namespace, body.metadata.name, project, name)
    async with services.reads.connect() as connection:
        home = await get_object(connection, Category.PROJECT, project, project)
    if home is None:
        raise Problem(404, f"there is no project {project}")
    naming.check_name(name)
    writer = Writer(services, caller, home.site, project, name, Terms(dry_run, if_match, token, note))
    contents = None if body.files is None else encoded(body.files)

    async def attempt(family: Family | None) -> Family | Plan:
        if family and only_new:
            raise Problem.of_field("If-None-Match", f"project {project} has a workload {name} already", 412)
        draft = _changed(family, body) if family else await _new(writer, body)
        draft.contents, response.status_code = contents, 200 if family or dry_run else 201
        if contents and not dry_run:
            draft.wanted()  # Which refuses files that are too large.
            # So that an outage of S3 refuses the write, and does not come between it and the save.
            for content in contents.values():
                await services.contents.put_file(home.site, project, content)
        return await writer.write(draft)

    async def attempt_or_join() -> Family | Plan:
        """What stands in the way of a new workload may be what a twin of this request has just made."""
        family = await writer.find()
        try:
            return await attempt(family)
        except Problem as refusal:
            if family is None and refusal.document.status == 409 and (twin := await writer.find()):
                return await attempt(twin)
            raise

    outcome = await writer.persist(attempt_or_join)
    if isinstance(outcome, Family) and contents is not None:
        files = await WorkloadFiles.open(services, home.site, outcome)
        if edits := files.unsaved({**dict.fromkeys(files.heads), **contents}):
            await files.commit(edits, caller, note, lambda _: None)
    return await answer(writer, outcome, response)


@router.patch(WORKLOAD, openapi_extra=takes(WorkloadPatch))
async def patch_workload(
    caller: Operator,
    found: FoundWorkload,
    patch: Annotated[WorkloadPatch, Depends(body_of(WorkloadPatch))],
    services: Services,
    response: Response,
    note: Note = "",
    token: PlanToken = None,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadView | Plan:
    """A merge patch of `spec` and `metadata.labels`. This is how it is scaled and suspended."""
    if others := sorted(patch.metadata.keys() - {"labels"}):
        raise Problem.of_field(f"metadata.{others[0]}", "only labels can be changed")

    async def change(family: Family, draft: Draft) -> None:
        draft.spec = validated(WorkloadSpec, merge_patch(draft.spec.wire(), patch.spec), "spec")
        metadata = merge_patch({"labels": dict(draft.labels)}, patch.metadata)
        draft.labels = validated(BodyMetadata, metadata, "metadata").labels or {}

    writer = writer_for(services, caller, found, Terms(dry_run, if_match, token, note))
    return await answer(writer, await writer.edit(change), response)


@router.get(f"{WORKLOAD}/events")
async def list_workload_events(caller: Viewer, found: FoundWorkload, services: Services) -> Page[EventView]:
    """Of the workload and all its parts; newest first."""
    project = found.row.project
    async with services.reads.connect() as connection:
        events = await list_objects(connection, Category.EVENT, projects=[project], cluster_uid=found.family.id)
    rows = sorted(events.items, key=lambda row: (row.body["lastTimestamp"][:19], row.version), reverse=True)
    return Page(items=[shown_to(caller, project, EventView.of(row)) for row in rows], cursor=events.cursor)


def writer_for(services: Backends, caller: Caller, found: FoundWorkload, terms: Terms) -> Writer:
    return Writer(services, caller, found.row.site, found.row.project, found.row.name, terms)


async def answer(writer: Writer, outcome: Family | Plan, response: Response) -> WorkloadView | Plan:
    if isinstance(outcome, Plan):
        return outcome
    response.headers["ETag"] = outcome.etag
    return await writer.view(outcome)


def _read_body(sent: Json) -> WorkloadBody:
    if "apiVersion" in sent:
        advice = "a workload has none, and no pod template: `image`, `command` and the like are fields of its spec"
        raise Problem.of_field("apiVersion", advice)
    return validated(WorkloadBody, {key: value for key, value in sent.items() if key not in _READ_ONLY})


def _changed(family: Family, body: WorkloadBody) -> Draft:
    if body.kind not in (None, family.kind):
        raise Problem.of_field("kind", f"{family.name} is a {family.kind}; delete it first, or use another name", 409)
    draft = Draft.of(family)
    kept = {key: getattr(family.spec, key) for key in _KEPT if getattr(body.spec, key) is None}
    if family.kind is WorkloadKind.JOB and body.spec.completions is None:
        kept["completions"] = family.spec.completions  # Kubernetes may have filled it in, and cannot take it away.
    draft.spec = body.spec.model_copy(update=kept)
    draft.labels = draft.labels if body.metadata.labels is None else body.metadata.labels
    return draft


async def _new(writer: Writer, body: WorkloadBody) -> Draft:
    kube, project, name = writer.kube, writer.project, writer.name
    if body.kind is None:
        raise Problem.of_field("kind", f"a new workload needs one; choose {', '.join(WorkloadKind)}")
    for other in await namesakes(kube, project, name):
        if not workload.is_main(other):
            message = f"there is a {other['kind']} {name} that is no workload of Moorage's; use another name"
            raise Problem.of_field("metadata.name", message, 409)
    async with writer.services.reads.connect() as connection:
        engines = await engines_by_kind(connection, writer.site)
    await naming.refuse_if_a_cluster_has(kube, engines, project, body.kind, name)

    # What else is left is in nobody's way, and a volume that sorts first is the one whose id matters.
    matters = {kinds.SECRET.kind: False, kinds.PVC.kind: bool(body.spec.volumes)}
    left = [each for each in await leftovers_of(kube, project, name) if matters.get(each["kind"], True)]
    left.sort(key=lambda each: each["kind"] != kinds.PVC.kind)
    told = ", ".join(f"{each['kind']} {name_of(each)}" for each in left[:5])
    if left and not body.adopt:
        advice = "take that up with `adopt: true`, have an admin of the project delete it, or use another name"
        raise Problem.of_field("adopt", f"an earlier {name} has left {told}; {advice}", 409)
    main = manifests.blank(body.kind, project, name, label(left[0], workload.ID) if left else new_id())
    await naming.refuse_if_claims_are_anothers(kube, main, body.spec.volumes or {})
    warnings = [f"it takes up what an earlier {name} has left: {told}"] if left else []
    if left and left[0]["kind"] == kinds.PVC.kind:
        warnings.append("volumes that exist keep their size and class; `volumes` shapes only new ones")
    return Draft(main, None, body.spec, body.metadata.labels or {}, Pods(body.spec.pod), warnings=warnings)


async def _page(
    services: Backends, caller: Caller, projects: Collection[str] | None, paging: PageRequest
) -> Page[WorkloadView]:
    async with services.reads.connect() as connection:
        found = await list_objects(
            connection, Category.WORKLOAD, projects=projects, after=paging.after(BY_NAME), limit=paging.limit
        )
        views = await views_of(connection, found.items)
    items = [shown_to(caller, view.metadata.namespace, view) for view in views]
    return Page(items=items, next=paging.link(BY_NAME, found.next), cursor=found.cursor)
