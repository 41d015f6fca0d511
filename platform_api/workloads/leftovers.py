"""What deleted workloads have left: volumes, and orphans."""

import re

from fastapi import APIRouter

from platform_api.audit.trail import Deed, record
from platform_api.auth.access import ProjectAdmin, Viewer
from platform_api.plans.schemas import Plan
from platform_api.projects.contents import list_kinds
from platform_api.services import Backends, Services, going
from platform_api.web.pages import Page
from platform_api.web.params import DryRun, ProjectName
from platform_api.web.problems import Problem
from platform_api.workloads.family import is_deleting, name_of, owners_of
from platform_api.workloads.schemas import Leftover
from platform_api.workloads.trees import forest, ordered
from platform_core.db.mirror import Category, get_object, latest_cursor
from platform_core.kube import kinds
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import Json
from platform_core.resources import workload
from platform_core.resources.workload import label

router = APIRouter(prefix="/projects/{project}/leftovers", tags=["workloads"])


@router.get("")
async def list_leftovers(caller: Viewer, project: ProjectName, services: Services) -> Page[Leftover]:
    """Asked of Kubernetes, since Secrets are among them. A StatefulSet that is scaled in leaves volumes too."""
    site, cursor = await _home(services, project)
    parts, mains = await _labelled(services.kube(site), project, None)
    return Page(items=[_view(each, parts) for each in ordered(_left(parts, mains))], cursor=cursor)


@router.delete("/{kind}/{name}")
async def delete_leftover(
    caller: ProjectAdmin, project: ProjectName, kind: str, name: str, services: Services, dry_run: DryRun = False
) -> Leftover | Plan:
    """With what it owns. A volume's data is destroyed; one that a pod uses is refused."""
    kube = services.kube((await _home(services, project))[0])
    parts, mains = await _labelled(kube, project, None)
    left = next((each for each in _left(parts, mains) if (each["kind"], name_of(each)) == (kind, name)), None)
    if left is None:
        raise Problem(404, f"project {project} has no leftover {kind} {name}")
    if kind in (kinds.PVC.kind, kinds.SECRET.kind):
        for pod in await kube.list(kinds.POD, project):
            if (kind, name) in map(_source, pod["spec"].get("volumes", ())):
                raise Problem(409, f"the pod {name_of(pod)} uses {name}")
    view = _view(left, parts)
    if dry_run:
        return Plan.of_field(kind, name, None, *(["its data is destroyed"] if kind == kinds.PVC.kind else []))
    await record(services, caller, Deed.DELETE_LEFTOVER, project, workload=view.workload, kind=kind, name=name)
    await kube.delete(workload.BY_NAME.get(kind, kinds.SECRET), project, name, uid=view.uid, propagation="Background")
    await services.until_row(Category.WORKLOAD_PART, left, going)
    return view.model_copy(update={"deleting": True})


async def leftovers_of(kube: KubeClient, project: str, name: str) -> list[Json]:
    return [each for each in _left(*await _labelled(kube, project, name)) if not is_deleting(each)]


async def _labelled(kube: KubeClient, project: str, name: str | None) -> tuple[list[Json], list[Json]]:
    """The parts, and then the workloads: in this order, no part is seen without a workload that came before it."""
    only = f",{workload.NAME}={name}" if name else ""
    parts = await list_kinds(kube, workload.PART_KINDS, project, workload.PARTS + only)
    parts += await kube.list_metadata(kinds.SECRET, project, labels=workload.PARTS + only)
    return parts, await list_kinds(kube, workload.MAIN_KINDS, project, workload.MAINS + only)


def _left(parts: list[Json], mains: list[Json]) -> list[Json]:
    living = {label(main, workload.ID): main for main in mains}

    def is_wanted(part: Json) -> bool:
        if (main := living.get(label(part, workload.ID))) is None:
            return False
        if part["kind"] != kinds.PVC.kind:
            return bool(part["kind"] == kinds.SECRET.kind)  # An adopted template may name it.
        claims = [
            f"{each['metadata']['name']}-{name_of(main)}" for each in main["spec"].get("volumeClaimTemplates", ())
        ]
        numbered = re.fullmatch(r"(.+)-([0-9]+)", name_of(part))
        return numbered is not None and numbered[1] in claims and int(numbered[2]) < main["spec"]["replicas"]

    return [each for each in parts if not owners_of(each) and not is_wanted(each)]


def _view(left: Json, parts: list[Json]) -> Leftover:
    (tree,) = forest([left], parts)
    return Leftover(**dict(tree), workload=label(left, workload.NAME), created_at=left["metadata"]["creationTimestamp"])


def _source(volume: Json) -> tuple[str, str | None]:
    if claim := volume.get("persistentVolumeClaim"):
        return kinds.PVC.kind, claim.get("claimName")
    return kinds.SECRET.kind, volume.get("secret", {}).get("secretName")


async def _home(services: Backends, project: str) -> tuple[str, int]:
    async with services.reads.connect() as connection:
        cursor, home = await latest_cursor(connection), await get_object(connection, Category.PROJECT, project, project)
    if home is None:
        raise Problem(404, f"there is no project {project}")
    return home.site, cursor
