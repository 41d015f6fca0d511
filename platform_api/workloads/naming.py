"""Workloads and clusters share their project's names for Services and pods. Neither may take one of the other's."""

import re
from collections.abc import Collection, Iterable, Mapping

from platform_api.projects.contents import list_kinds
from platform_api.web.problems import Problem
from platform_api.workloads.manifests import next_name
from platform_api.workloads.templates import claim_template
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import DATABASE, PVC, Json, cluster_kind
from platform_core.resources import database, names, workload
from platform_core.resources.engine import EngineSpec
from platform_core.resources.workload import label


def check_name(name: str) -> None:
    if name.endswith(next_name("")):
        raise Problem.of_field("metadata.name", f"the ending {next_name('')} is kept for the releases of others")
    if problem := names.cluster_name_problem(name):
        raise Problem.of_field("metadata.name", problem.replace("other clusters", "clusters"))


async def refuse_if_a_cluster_has(
    kube: KubeClient, engines: Mapping[str, EngineSpec], project: str, kind: str, name: str
) -> None:
    for held in await list_kinds(kube, [*map(cluster_kind, engines), DATABASE], project):
        cluster = held["metadata"]["name"]
        engine = engines.get(held["kind"]) or database.engine_for(engines.values(), held["spec"].get("engine", ""))
        if _collide(kind, name, cluster, [pool.name for pool in engine.pools] if engine else []):
            message = f"the pods or Services of {name} would have names of the {held['kind']} {cluster}"
            raise Problem.of_field("metadata.name", message, 409)


async def refuse_if_a_workload_has(kube: KubeClient, engine: EngineSpec | None, project: str, cluster: str) -> None:
    """Also for the clusters that its operator would make for it."""
    pools = [pool.name for pool in engine.pools] if engine else []
    made = [f"{cluster}-{each.suffix}" for each in engine.dependencies] if engine else []
    for held in await list_kinds(kube, workload.MAIN_KINDS, project, workload.MAINS):
        name = held["metadata"]["name"]
        if _collide(held["kind"], name, cluster, pools) or name in made:
            message = f"the pods or Services of {cluster} would have names of the workload {name}"
            raise Problem.of_field("metadata.name", message, 409)


async def refuse_if_claims_are_anothers(kube: KubeClient, main: Json, volumes: Collection[str]) -> None:
    """A StatefulSet mounts whatever claim has the name, whoever made it."""
    if not volumes:
        return
    own = "|".join(re.escape(f"{claim_template(volume)}-{main['metadata']['name']}") for volume in volumes)
    for claim in await kube.list(PVC, main["metadata"]["namespace"]):
        name = claim["metadata"]["name"]
        if re.fullmatch(rf"({own})-[0-9]+", name) and label(claim, workload.ID) != label(main, workload.ID):
            raise Problem.of_field("spec.volumes", f"there is a volume {name} that is not this workload's", 409)


def _collide(kind: str, name: str, cluster: str, pools: Iterable[str]) -> bool:
    """A member may have a Service of its name, and a StatefulSet numbers its pods as a pool does."""
    ordinal = r"(-[0-9]+)?" if kind == workload.STATEFUL_SET.kind else r"-[0-9]+"
    return cluster in (name, next_name(name)) or any(
        re.fullmatch(re.escape(f"{cluster}-{pool}") + ordinal, name) for pool in pools
    )
