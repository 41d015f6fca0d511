"""The objects of registered kinds."""

from collections.abc import Collection
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from platform_api.auth.access import Caller, Operator, SignedIn, Viewer
from platform_api.auth.viewers import shown_to
from platform_api.clusters.views import etag
from platform_api.foreign.lookup import KIND, OBJECT, FoundObject, FoundPlace, ObjectName, OnlyNew, taken
from platform_api.foreign.schemas import ForeignObjectBody, ForeignObjectPatch, ForeignObjectView
from platform_api.foreign.views import find_objects
from platform_api.foreign.writer import Writer, Written
from platform_api.plans.schemas import Plan
from platform_api.services import Backends, Services
from platform_api.web.bodies import body_of, document, merge_patch, takes, validated
from platform_api.web.pages import BY_NAME, Page, PageRequest, Paging
from platform_api.web.params import DryRun, IfMatch, ProjectName
from platform_core.db.mirror import latest_cursor
from platform_core.kube.kinds import Json

router = APIRouter(tags=["foreign"])

_READ_ONLY = ("foreignKind", "status", "health", "columns", "site", "stale")

OfKind = Annotated[str | None, Query(alias="foreignKind", max_length=253, description="The name of a registration.")]


@router.get("/foreign")
async def list_foreign_objects(
    caller: SignedIn, services: Services, paging: Paging, project: str | None = None, foreign_kind: OfKind = None
) -> Page[ForeignObjectView]:
    return await _page(services, caller, caller.visible(project), foreign_kind, paging)


@router.get("/projects/{project}/foreign")
async def list_project_foreign_objects(
    caller: Viewer, project: ProjectName, services: Services, paging: Paging
) -> Page[ForeignObjectView]:
    return await _page(services, caller, [project], None, paging)


@router.get(KIND)
async def list_foreign_objects_of_kind(
    caller: Viewer, place: FoundPlace, services: Services, paging: Paging
) -> Page[ForeignObjectView]:
    return await _page(services, caller, [place.project], place.registration.metadata.name, paging)


@router.get(OBJECT)
async def get_foreign_object(caller: Viewer, view: FoundObject, response: Response) -> ForeignObjectView:
    response.headers["ETag"] = etag({"metadata": view.metadata.wire()})
    return shown_to(caller, view.metadata.namespace, view)


@router.put(OBJECT, openapi_extra=takes(ForeignObjectBody), responses={201: {"model": ForeignObjectView}})
async def put_foreign_object(
    caller: Operator,
    place: FoundPlace,
    name: ObjectName,
    sent: Annotated[Json, Depends(document)],
    services: Services,
    response: Response,
    if_match: IfMatch = None,
    only_new: OnlyNew = None,
    dry_run: DryRun = False,
) -> ForeignObjectView | Plan:
    """Creates it, or replaces its spec. What GET gave may be sent back."""

    def whole(chosen: Json | None) -> ForeignObjectBody:
        if only_new and chosen is not None:
            raise taken(name)
        return body

    writer = await Writer.of(services, caller, place, name)
    body = validated(ForeignObjectBody, {key: value for key, value in sent.items() if key not in _READ_ONLY})
    return _answer(await writer.write(whole, if_match, dry_run=dry_run), response)


@router.patch(OBJECT, openapi_extra=takes(ForeignObjectPatch))
async def patch_foreign_object(
    caller: Operator,
    place: FoundPlace,
    name: ObjectName,
    patch: Annotated[ForeignObjectPatch, Depends(body_of(ForeignObjectPatch))],
    services: Services,
    response: Response,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> ForeignObjectView | Plan:
    def patched(chosen: Json | None) -> ForeignObjectBody:
        if chosen is None:
            raise place.missing(name)
        merged = merge_patch(chosen, {"metadata": patch.metadata, "spec": patch.spec})
        merged["metadata"] = {"labels": {}, "annotations": {}} | merged["metadata"]
        return validated(ForeignObjectBody, merged)

    writer = await Writer.of(services, caller, place, name)
    return _answer(await writer.write(patched, if_match, dry_run=dry_run), response)


@router.delete(OBJECT)
async def delete_foreign_object(
    caller: Operator,
    place: FoundPlace,
    name: ObjectName,
    services: Services,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> ForeignObjectView | Plan:
    """Its own operator decides what becomes of its pods and its data."""
    writer = await Writer.of(services, caller, place, name)
    return await writer.delete(if_match, dry_run=dry_run)


def _answer(outcome: Written | Plan, response: Response) -> ForeignObjectView | Plan:
    if isinstance(outcome, Plan):
        return outcome
    response.status_code = 201 if outcome.created else 200
    response.headers["ETag"] = etag({"metadata": outcome.view.metadata.wire()})
    return outcome.view


async def _page(
    services: Backends, caller: Caller, projects: Collection[str] | None, foreign_kind: str | None, paging: PageRequest
) -> Page[ForeignObjectView]:
    async with services.reads.connect() as connection:
        # Read first, so that a change may come twice, and never not at all.
        cursor = await latest_cursor(connection)
        views, last = await find_objects(
            connection, projects, foreign_kind=foreign_kind, after=paging.after(BY_NAME), limit=paging.limit
        )
    items = [shown_to(caller, view.metadata.namespace, view) for view in views]
    return Page(items=items, next=paging.link(BY_NAME, last), cursor=cursor)
