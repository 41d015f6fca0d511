import asyncio

from fastapi import APIRouter

from platform_api.auth.access import Viewer
from platform_api.clusters.lookup import FoundCluster
from platform_api.services import Services
from platform_api.web.params import CLUSTER
from platform_api.workloads.family import owners_of
from platform_api.workloads.lookup import WORKLOAD, FoundWorkload
from platform_api.workloads.schemas import OwnedObject, OwnershipTree
from platform_api.workloads.secrets import named_secrets
from platform_api.workloads.trees import tree_of
from platform_core.db.mirror import Category, list_objects
from platform_core.kube import kinds
from platform_core.kube.kinds import Kind
from platform_core.resources import names, workload

router = APIRouter(tags=["workloads"])

_UNMIRRORED = (
    kinds.MEMBER,
    kinds.CONTROLLER_REVISION,
    kinds.SERVICE,
    kinds.SECRET,
    kinds.CONFIG_MAP,
    kinds.SERVICE_ACCOUNT,
    kinds.ROLE,
    kinds.ROLE_BINDING,
    kinds.PDB,
    kinds.POD,
    kinds.PVC,
    workload.JOB,
    Kind("networking.k8s.io", "v1", "NetworkPolicy", "networkpolicies"),
)
"""What a cluster can own. Of the few of these that the mirror has, it has no owners."""


@router.get(f"{WORKLOAD}/tree")
async def get_workload_tree(caller: Viewer, found: FoundWorkload) -> OwnershipTree:
    """From the mirror, which has no Secrets: those of its files are known from the templates that name them."""
    tree = tree_of(found.family.main, found.family.parts, found.cursor)
    files = [
        OwnedObject(kind=kinds.SECRET.kind, name=name, uid=None, state="", deleting=False)
        for name in sorted(named_secrets(found.family))
    ]
    return tree.model_copy(update={"root": tree.root.model_copy(update={"children": [*tree.root.children, *files]})})


@router.get(f"{CLUSTER}/tree")
async def get_cluster_tree(caller: Viewer, found: FoundCluster, services: Services) -> OwnershipTree:
    """Asked of Kubernetes, by metadata only. It includes the clusters that were made for this one."""
    row, kube = found.row, services.kube(found.row.site)
    async with services.reads.connect() as connection:
        clusters, pods, volumes = [
            [each.body for each in (await list_objects(connection, category, projects=[row.project])).items]
            for category in (Category.CLUSTER, Category.POD, Category.VOLUME)
        ]
    made = [each for each in clusters if row.uid in owners_of(each)]
    labels = f"{names.CLUSTER_UID} in ({','.join(each['metadata']['uid'] for each in (row.body, *made))})"
    lists = await asyncio.gather(*(kube.list_metadata(kind, row.project, labels=labels) for kind in _UNMIRRORED))
    mirrored = {each["metadata"]["uid"]: each for each in (*pods, *volumes)}
    parts = [mirrored.get(each["metadata"]["uid"], {}) | each for items in lists for each in items]
    return tree_of(row.body, [*made, *parts], found.cursor)
