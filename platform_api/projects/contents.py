"""What a project holds now, asked of Kubernetes for the sake of a write."""

import asyncio
from collections.abc import Collection, Iterable

from platform_core.kube.client import KubeClient
from platform_core.kube.errors import NotFound
from platform_core.kube.kinds import DATABASE, Json, Kind, cluster_kind, job_kind
from platform_core.resources.engine import EngineSpec
from platform_core.resources.workload import MAIN_KINDS


def users_kinds(engines: Collection[EngineSpec]) -> list[Kind]:
    """What people ask for in a project: clusters, Databases, jobs and workloads."""
    jobs = [job_kind(engine.job_kind) for engine in engines if engine.job_kind]
    return [*(cluster_kind(engine.kind) for engine in engines), DATABASE, *jobs, *MAIN_KINDS]


async def list_kinds(kube: KubeClient, kinds: Iterable[Kind], project: str, labels: str | None = None) -> list[Json]:
    """Each with its `kind`. An Engine can outlast its CRD, and must not then block writes about other kinds."""

    async def one(kind: Kind) -> list[Json]:
        try:
            return [item | {"kind": kind.kind} for item in await kube.list(kind, project, labels=labels)]
        except NotFound:
            return []

    return [item for items in await asyncio.gather(*map(one, kinds)) for item in items]
