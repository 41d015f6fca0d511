"""Registrations. Each site has its own."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import ValidationError

from platform_api.audit.trail import Deed, record
from platform_api.auth.access import PlatformAdmin, SignedIn
from platform_api.clusters.views import etag
from platform_api.foreign.lookup import KindName, OnlyNew, taken
from platform_api.foreign.schemas import ForeignKindBody, ForeignKindView
from platform_api.foreign.views import registrations
from platform_api.plans.diffs import field_changes
from platform_api.plans.schemas import Plan
from platform_api.services import Backends, Services
from platform_api.sites.proof import ACCESS_REVIEW
from platform_api.web.bodies import document, takes, validated
from platform_api.web.pages import Page
from platform_api.web.params import DryRun, IfMatch, check_address, check_match
from platform_api.web.problems import Problem
from platform_core.db.engine import DATABASE_DOWN
from platform_core.db.mirror import Category, Mirrored, latest_cursor
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import NotFound
from platform_core.kube.kinds import Json
from platform_core.resources.base import fingerprint
from platform_core.resources.foreign import FOREIGN_KIND, ForeignKindSpec, ForeignResource

router = APIRouter(tags=["foreign"])

_ONE = "/foreign-kinds/{name}"
_READ_ONLY = ("status", "site", "stale")
_TELLING = ("generation", "labels")
_VERBS = ("get", "list", "create", "update", "delete")

Site = Annotated[str | None, Query(max_length=253, description="Needed for a write where there are several.")]


@router.get("/foreign-kinds")
async def list_foreign_kinds(caller: SignedIn, services: Services, site: Site = None) -> Page[ForeignKindView]:
    async with services.reads.connect() as connection:
        cursor = await latest_cursor(connection)
        return Page(items=await registrations(connection, site), cursor=cursor)


@router.get(_ONE)
async def get_foreign_kind(
    caller: SignedIn, name: KindName, services: Services, response: Response, site: Site = None
) -> ForeignKindView:
    async with services.reads.connect() as connection:
        found = await registrations(connection, site, name)
    if not found:
        raise _missing(name)
    view = min(found, key=lambda each: (each.site != services.sites.own, each.site))
    response.headers["ETag"] = etag({"metadata": view.metadata.wire()})
    return view


@router.put(_ONE, openapi_extra=takes(ForeignKindBody), responses={201: {"model": ForeignKindView}})
async def put_foreign_kind(
    caller: PlatformAdmin,
    name: KindName,
    sent: Annotated[Json, Depends(document)],
    services: Services,
    response: Response,
    site: Site = None,
    if_match: IfMatch = None,
    only_new: OnlyNew = None,
    dry_run: DryRun = False,
) -> ForeignKindView | Plan:
    """Its CRD may come later. The API cannot give itself rights, so the ClusterRoles are applied with kubectl."""
    body = validated(ForeignKindBody, {key: value for key, value in sent.items() if key not in _READ_ONLY})
    check_address(None, body.metadata.name, "", name)
    site = await _site(services, site)
    kube = services.kube(site)
    warnings = await _check(kube, name, body.spec.resource)
    live = await kube.find(FOREIGN_KIND, None, name)
    check_match(if_match, etag(live) if live else None, name)
    if live and only_new:
        raise taken(name)
    metadata = live["metadata"] if live else {"name": name}
    labels = metadata.get("labels", {}) if body.metadata.labels is None else body.metadata.labels
    wanted = {"metadata": metadata | {"labels": labels}, "spec": body.spec.given()}
    send = kube.replace if live else kube.create
    await send(FOREIGN_KIND, wanted, dry_run=True)
    before = live["spec"] if live else None
    changes = [] if _means(before, body.spec) else list(field_changes("spec", before, wanted["spec"]))
    changes += field_changes("metadata.labels", metadata.get("labels"), labels)
    if dry_run:
        return Plan(
            token=fingerprint(before, wanted["spec"]), changed=bool(changes), changes=changes, warnings=warnings
        )
    written = live
    if written is None or changes:
        await record(services, caller, Deed.SET_FOREIGN_KIND, None, None, changes, foreignKind=name, site=site)
        written = await send(FOREIGN_KIND, wanted)
    response.status_code = 200 if live else 201
    response.headers["ETag"] = etag(written)
    return await _as_mirrored(services, site, written)


@router.delete(_ONE)
async def delete_foreign_kind(
    caller: PlatformAdmin,
    name: KindName,
    services: Services,
    site: Site = None,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> ForeignKindView | Plan:
    """Its objects leave the mirror, and stay in Kubernetes."""
    site = await _site(services, site)
    kube = services.kube(site)
    live = await kube.find(FOREIGN_KIND, None, name)
    if live is None:
        raise _missing(name)
    check_match(if_match, etag(live), name)
    if dry_run:
        return Plan.of_field(
            "foreignKind", name, None, "its objects stay in Kubernetes, and Moorage no longer shows them"
        )
    view = await _as_mirrored(services, site, live)
    uid = live["metadata"]["uid"]
    await record(services, caller, Deed.DELETE_FOREIGN_KIND, None, foreignKind=name, site=site, uid=uid)
    await kube.delete(FOREIGN_KIND, None, name, uid=uid)
    await services.until_row(Category.FOREIGN_KIND, live, lambda row: row is None)
    return view


async def _site(services: Backends, given: str | None) -> str:
    await services.sites.refresh()
    known = services.sites.names
    if given in known or (given is None and len(known) == 1):
        return given or known[0]
    cause = "there are several sites" if given is None else "no such site is registered"
    raise Problem.of_field("site", f"{cause}; choose {', '.join(known)}")


async def _check(kube: KubeClient, name: str, resource: ForeignResource) -> list[str]:
    """Raises what the watchdog would refuse, and gives warnings of what is still missing."""
    if fault := resource.refusal():
        raise Problem.of_field(f"spec.resource.{fault[0]}", fault[1])
    for other in await kube.list(FOREIGN_KIND):
        theirs, holder = other["spec"]["resource"], other["metadata"]["name"]
        if holder != name and (theirs["group"], theirs["kind"]) == (resource.group, resource.kind):
            raise Problem.of_field("spec.resource", f"{resource.qualified} is already registered as {holder}", 409)
    try:
        offered = resource.among(await kube.kinds_beside(resource.served))
    except NotFound:
        offered = None
    if offered and (fault := resource.mismatch(offered)):
        raise Problem.of_field(f"spec.resource.{fault[0]}", fault[1])
    warnings = [] if offered else [f"the site does not serve {resource.crd} in version {resource.version} yet"]
    allowed = await asyncio.gather(*(_may(kube, verb, resource) for verb in _VERBS))
    if lacking := [verb for verb, may in zip(_VERBS, allowed, strict=True) if not may]:
        warnings.append(
            f"Moorage's API may not {', '.join(lacking)} {resource.crd}; apply its ClusterRoles with kubectl"
        )
    return warnings


async def _may(kube: KubeClient, verb: str, resource: ForeignResource) -> bool:
    asked = {"verb": verb, "group": resource.group, "resource": resource.plural}
    answer = await kube.create(ACCESS_REVIEW, {"metadata": {}, "spec": {"resourceAttributes": asked}})
    return bool(answer["status"]["allowed"])


def _means(stored: Json | None, spec: ForeignKindSpec) -> bool:
    """So that a default which kubectl spelled out is no change."""
    try:
        return ForeignKindSpec.model_validate(stored) == spec
    except ValidationError:
        return False


async def _as_mirrored(services: Backends, site: str, resource: Json) -> ForeignKindView:
    """With the watchdog's verdict, if that comes in time."""
    metadata = resource["metadata"]

    def shown(row: Mirrored | None) -> bool:
        return row is not None and all(row.body["metadata"].get(key) == metadata.get(key) for key in _TELLING)

    await services.until_row(Category.FOREIGN_KIND, resource, shown)
    with suppress(*DATABASE_DOWN):
        async with services.reads.connect() as connection:
            for view in await registrations(connection, site, metadata["name"]):
                if etag({"metadata": view.metadata.wire()}) == etag(resource):
                    return view
    return ForeignKindView.of(site, resource, stale=True)


def _missing(name: str) -> Problem:
    return Problem(404, f"there is no foreign kind {name}")
