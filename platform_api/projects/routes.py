import re
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Field, StrictBool
from sqlalchemy import delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.audit.trail import Deed, record, record_with
from platform_api.auth.access import PlatformAdmin, SignedIn, Viewer
from platform_api.engines.catalog import engines_by_kind
from platform_api.foreign.contents import foreign_objects
from platform_api.plans.diffs import field_changes
from platform_api.plans.schemas import Plan
from platform_api.projects.contents import list_kinds, users_kinds
from platform_api.projects.views import ProjectView, is_privileged, project_views
from platform_api.services import Backends, Services, going
from platform_api.sites import mirroring
from platform_api.web.bodies import body_of, takes
from platform_api.web.pages import Page
from platform_api.web.params import DryRun, ProjectName
from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, get_object, list_objects
from platform_core.db.records import grants, projects
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import NAMESPACE, POD, PVC, Json, cluster_kind
from platform_core.resources import names
from platform_core.resources.base import Input

router = APIRouter(tags=["projects"])

MAX_NAME = 63
_PRIVILEGED = "Kubernetes then admits any pod there, so whoever can create one with kubectl is root on the nodes"


class ProjectBody(Input):
    site: str | None = None
    """Needed to create a project where there are several sites."""
    description: Annotated[str, Field(max_length=500)] | None = None
    """Unset: as it was."""
    privileged: StrictBool | None = None
    """Lifts Pod Security, for an engine that needs raw devices. Unset: as it was."""


@router.get("/projects")
async def list_projects(caller: SignedIn, services: Services) -> Page[ProjectView]:
    async with services.reads.connect() as connection:
        found = await list_objects(connection, Category.PROJECT, projects=caller.visible(None))
        return Page(items=await project_views(connection, found.items), cursor=found.cursor)


@router.get("/projects/{project}")
async def get_project(caller: Viewer, project: ProjectName, services: Services) -> ProjectView:
    return await _find(services, project)


@router.put("/projects/{project}", openapi_extra=takes(ProjectBody), responses={201: {"model": ProjectView}})
async def put_project(
    caller: PlatformAdmin,
    project: ProjectName,
    body: Annotated[ProjectBody, Depends(body_of(ProjectBody))],
    services: Services,
    response: Response,
    dry_run: DryRun = False,
) -> ProjectView | Plan:
    """Creates a namespace in which Pod Security `restricted` is enforced, unless it is `privileged`.

    It never takes over a namespace that is not marked as a project.
    """
    _check_name(services, project)
    site = await _site_for(services, project, body.site)
    kube = services.kube(site)
    async with services.sites[site].turns.connect() as connection:
        # Requests for one name take turns, whichever site they name.
        await connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(f"project/{project}", 0))))
        held = (await connection.execute(select(projects).filter_by(name=project))).first()
        moves = held is not None and held.site != site
        if held and moves:
            await _refuse_if_still_at(services, connection, project, held.site)
        described = held.description if held and not moves else ""
        description = described if body.description is None else body.description
        existing = await kube.find(NAMESPACE, None, project)
        changes = list(field_changes("description", described, description))
        was_privileged = existing is not None and is_privileged(existing)
        privileged = was_privileged if body.privileged is None else body.privileged
        changes += field_changes("privileged", was_privileged, privileged)
        warnings = [_PRIVILEGED] if privileged and not was_privileged else []
        if was_privileged and not privileged:
            await _refuse_if_privileges_are_needed(services, connection, site, project)
        if held and moves:
            changes += field_changes("site", held.site, site)
            warnings.append(f"site {held.site} had this name; whatever still runs there under it will be hidden")
        if changes or existing is None or names.POD_SECURITY not in existing["metadata"].get("labels", {}):
            await record_with(connection, caller, Deed.SET_PROJECT, project, None, changes, created=existing is None)
        namespace = await _ensure_namespace(kube, project, existing, privileged=privileged, dry_run=dry_run)
        if dry_run:
            plan = Plan.of_field("project", project if existing and not moves else None, project, *warnings)
            changes = [*plan.changes, *changes]
            return plan.model_copy(update={"changed": bool(changes), "changes": changes})
        # Only now, since a watchdog that claims the name would wait for this row while we wait for Kubernetes.
        values: Json = {"site": site, "description": description, **({"created_at": func.now()} if moves else {})}
        unchanged = projects.c.site == (held.site if held else site)
        claim = insert(projects).values(name=project, **values)
        claim = claim.on_conflict_do_update(index_elements=[projects.c.name], set_=values, where=unchanged)
        if await connection.scalar(claim.returning(projects.c.name)) is None:
            raise Problem.of_field("site", f"another site has just taken the name {project}", 409)
        cursor = await mirroring.reveal(connection, site, project) if moves else None
        await connection.commit()
    if cursor:
        services.announcer.announce(cursor)
    await services.until_row(Category.PROJECT, namespace, lambda row: row is not None)
    response.status_code = 200 if existing else 201
    return ProjectView.of(site, namespace, description)


@router.delete("/projects/{project}")
async def delete_project(
    caller: PlatformAdmin, project: ProjectName, services: Services, dry_run: DryRun = False
) -> ProjectView | Plan:
    """Only an empty one: deleting a namespace takes everything in it along, retained volumes too."""
    found = await _find(services, project)
    kube = services.kube(found.site)
    namespace = await kube.find(NAMESPACE, None, project)
    if namespace is None or not _marked(namespace):
        raise Problem(404, f"there is no project {project}")
    async with services.reads.connect() as connection:
        kinds = [*users_kinds((await engines_by_kind(connection, found.site)).values()), PVC, POD]
    held = [f"{item['kind']} {item['metadata']['name']}" for item in await list_kinds(kube, kinds, project)]
    held += await foreign_objects(services, found.site, project)
    if held:
        raise Problem(409, f"project {project} is not empty; first delete {', '.join(held[:10])}", blockers=held)
    if dry_run:
        return Plan.of_field("project", project, None)
    await record(services, caller, Deed.DELETE_PROJECT, project)
    async with services.sites[found.site].turns.begin() as connection:
        await connection.execute(update(projects).filter_by(name=project).values(description=""))
        await connection.execute(delete(grants).where(grants.c.project == project))
        await kube.delete(NAMESPACE, None, project, uid=namespace["metadata"]["uid"])
    await services.until_row(Category.PROJECT, namespace, going)
    return found.model_copy(update={"deleting": True})


async def _find(services: Backends, project: str) -> ProjectView:
    async with services.reads.connect() as connection:
        row = await get_object(connection, Category.PROJECT, project, project)
        if row is None:
            raise Problem(404, f"there is no project {project}")
        return (await project_views(connection, [row]))[0]


async def _site_for(services: Backends, project: str, given: str | None) -> str:
    await services.sites.refresh()
    known = services.sites.names
    if given:
        if given not in known:
            raise Problem.of_field("site", f"no such site is registered; choose {', '.join(known)}")
        return given
    async with services.reads.connect() as connection:
        if row := await get_object(connection, Category.PROJECT, project, project):
            return row.site
    if len(known) > 1:
        raise Problem.of_field("site", f"there are several sites; choose {', '.join(known)}")
    return known[0]


async def _refuse_if_still_at(services: Backends, connection: AsyncConnection, project: str, site: str) -> None:
    """A name passes to another site only once it has left its own, which the mirror may be too slow to show."""
    taken = project in await mirroring.namespaces_of(connection, site, at_home=True)
    if not taken and site in services.sites.names:
        namespace = await services.kube(site).find(NAMESPACE, None, project)
        taken = namespace is not None and _marked(namespace)
    if taken:
        raise Problem.of_field("site", f"project {project} is on site {site}, and a name is unique across sites", 409)


def _check_name(services: Backends, project: str) -> None:
    if not re.fullmatch(names.NAME_PATTERN, project) or len(project) > MAX_NAME:
        advice = f"use at most {MAX_NAME} lower-case letters, digits and hyphens, from a letter to a letter or digit"
        raise Problem.of_field("project", advice)
    if project.startswith("kube-") or project == services.settings.namespace:
        raise Problem.of_field("project", "this name is kept for Kubernetes or for Moorage itself")


def _marked(namespace: Json) -> bool:
    return names.PROJECT in namespace["metadata"].get("labels", {})


async def _refuse_if_privileges_are_needed(
    services: Backends, connection: AsyncConnection, site: str, project: str
) -> None:
    engines = (await engines_by_kind(connection, site)).values()
    kinds = [cluster_kind(engine.kind) for engine in engines if engine.privileged]
    if held := await list_kinds(services.kube(site), kinds, project):
        name = held[0]["metadata"]["name"]
        raise Problem.of_field("privileged", f"the pods of {name} could not start again; delete that first", 409)


async def _ensure_namespace(
    kube: KubeClient, project: str, existing: Json | None, *, privileged: bool, dry_run: bool
) -> Json:
    level = {names.POD_SECURITY: names.PRIVILEGED if privileged else "restricted"}
    if existing is None:
        metadata = {"name": project, "labels": {names.PROJECT: "true", **level}}
        return await kube.create(NAMESPACE, {"metadata": metadata}, dry_run=dry_run)
    if not _marked(existing):
        advice = f"to hand it over, run `kubectl label namespace {project} {names.PROJECT}=true`"
        raise Problem.of_field("project", f"a namespace of this name exists, and is not Moorage's; {advice}", 409)
    if "deletionTimestamp" in existing["metadata"]:
        raise Problem.of_field("project", "it is still being deleted; try again when it has gone", 409)
    if names.POD_SECURITY in existing["metadata"]["labels"] and is_privileged(existing) == privileged:
        return existing
    return await kube.patch(NAMESPACE, None, project, {"metadata": {"labels": level}}, dry_run=dry_run)
