from datetime import datetime

from fastapi import APIRouter

from platform_api.audit.trail import Deed, record
from platform_api.auth.access import ProjectAdmin, Viewer
from platform_api.clusters import privileges
from platform_api.plans.schemas import Plan
from platform_api.services import Services, going
from platform_api.web.pages import Page
from platform_api.web.params import DryRun, ProjectName
from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, get_object, list_objects
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import MEMBER, POD, PVC, Json
from platform_core.resources import names
from platform_core.resources.base import Model

router = APIRouter(prefix="/projects/{project}/volumes", tags=["volumes"])


class RetainedVolume(Model):
    name: str
    cluster: str
    cluster_exists: bool
    """If so, its member was scaled away, and scaling out takes the volume up again."""
    engine: str | None
    member: str | None
    capacity: str | None
    storage_class: str | None
    created_at: datetime
    deleting: bool

    @classmethod
    def of(cls, claim: Json, *, cluster_exists: bool) -> "RetainedVolume":
        metadata, labels = claim["metadata"], claim["metadata"]["labels"]
        return cls(
            name=metadata["name"],
            cluster=labels[names.CLUSTER],
            cluster_exists=cluster_exists,
            engine=labels.get(names.ENGINE),
            member=labels.get(names.MEMBER),
            capacity=claim["status"].get("capacity", {}).get("storage"),
            storage_class=claim["spec"].get("storageClassName"),
            created_at=metadata["creationTimestamp"],
            deleting="deletionTimestamp" in metadata,
        )


@router.get("")
async def list_volumes(caller: Viewer, project: ProjectName, services: Services) -> Page[RetainedVolume]:
    """The volumes that deleted clusters and removed members have left."""
    async with services.reads.connect() as connection:
        volumes = await list_objects(connection, Category.VOLUME, projects=[project])
        clusters = await list_objects(connection, Category.CLUSTER, projects=[project])
    members = {row.uid: {m["name"] for m in row.body.get("status", {}).get("members", ())} for row in clusters.items}
    retained = [
        RetainedVolume.of(row.body, cluster_exists=row.cluster_uid in members)
        for row in volumes.items
        if row.body["metadata"]["labels"].get(names.MEMBER) not in members.get(row.cluster_uid or "", ())
    ]
    return Page(items=retained, cursor=volumes.cursor)


@router.delete("/{volume}")
async def delete_volume(
    caller: ProjectAdmin, project: ProjectName, volume: str, services: Services, dry_run: DryRun = False
) -> RetainedVolume | Plan:
    """Destroys a retained volume and its data. One that a member or a pod uses is refused."""
    missing = Problem(404, f"project {project} has no volume {volume}")
    async with services.reads.connect() as connection:
        row = await get_object(connection, Category.VOLUME, project, volume)
        if row is None:
            raise missing
        owners = await list_objects(connection, Category.CLUSTER, projects=[project], cluster_uid=row.cluster_uid)
    kube = services.kube(row.site)
    claim = await kube.find(PVC, project, volume)
    if claim is None or claim["metadata"]["uid"] != row.uid:
        raise missing
    await privileges.require_admin_for_volume(services, caller, row.site, claim)
    if user := await _user_of(kube, claim):
        raise Problem(409, f"{user} uses {volume}; to empty a member's volume, rebuild the member")
    view = RetainedVolume.of(row.body, cluster_exists=bool(owners.items))
    if dry_run:
        return Plan.of_field("volume", volume, None, f"the data that {view.member} left is destroyed")
    await record(services, caller, Deed.DELETE_VOLUME, project, volume=volume, member=view.member)
    await kube.delete(PVC, project, volume, uid=row.uid)
    await services.until_row(Category.VOLUME, claim, going)
    return view.model_copy(update={"deleting": True})


async def _user_of(kube: KubeClient, claim: Json) -> str | None:
    """Asked of Kubernetes and not of the mirror, since data depends on it. A stopped member has no pod."""
    project, name = claim["metadata"]["namespace"], claim["metadata"]["name"]
    member = claim["metadata"].get("labels", {}).get(names.MEMBER)
    if member and await kube.find(MEMBER, project, member):
        return f"member {member}"
    for pod in await kube.list(POD, project):
        if any(
            each.get("persistentVolumeClaim", {}).get("claimName") == name for each in pod["spec"].get("volumes", ())
        ):
            return f"pod {pod['metadata']['name']}"
    return None
