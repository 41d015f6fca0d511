"""What a project uses, and what its quota leaves. Nothing here does I/O."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from platform_api.clusters.stored import read_cluster
from platform_api.databases.schemas import readable_spec
from platform_api.jobs.schemas import read_job_spec, read_job_status
from platform_api.quotas import workloads
from platform_api.quotas.schemas import DIMENSIONS, Dimension
from platform_core.kube.kinds import Json
from platform_core.resources import database, names
from platform_core.resources.cluster import Cluster, resolve_pools, wanted_sizes
from platform_core.resources.dependencies import is_made, provider_name
from platform_core.resources.engine import EngineSpec
from platform_core.resources.quantity import Resources, amount, byte_count
from platform_core.resources.spec import ClusterSpec
from platform_core.resources.validation import wanted_storage

Usage = Mapping[Dimension, Decimal]
"""Counts, cores and bytes."""


@dataclass(frozen=True)
class Holdings:
    engines: Mapping[str, EngineSpec]
    """By kind."""
    resources: Sequence[Json]
    """Clusters, Databases and jobs; and workloads, with their parts."""
    claims: Sequence[Json]
    nodes: Sequence[Json] = ()
    """On each of which a DaemonSet may run."""

    def having(self, resource: Json) -> Self:
        """As it would be after a write of this cluster, Database, job or workload."""
        others = [each for each in self.resources if _identity(each) != _identity(resource)]
        return replace(self, resources=[*others, resource])

    def usage(self) -> Usage:
        used = dict.fromkeys(DIMENSIONS, Decimal(0))
        volumes = {
            claim["metadata"]["name"]: byte_count(claim["spec"]["resources"]["requests"]["storage"])
            for claim in self.claims
        }
        for engine, cluster in self._clusters():
            used["clusters"] += 1
            for pool, member, sizes in _members(engine, cluster):
                used["members"] += 1
                used["cpu"] += max(map(_cores, sizes))
                used["memory"] += max(size.memory for size in sizes)
                wanted = byte_count(wanted_storage(engine, cluster, pool, member))
                for volume in engine.pool(pool).volumes:
                    claim = names.claim_name(volume, member)
                    volumes[claim] = max(volumes.get(claim, 0), wanted)
        for size in self._drivers():
            used["cpu"] += _cores(size)
            used["memory"] += size.memory
        for cores, memory in workloads.sizes(self.resources, self.nodes):
            used["cpu"] += cores
            used["memory"] += memory
        for claim, wanted in workloads.claims(self.resources):
            volumes[claim] = max(volumes.get(claim, 0), wanted)
        used["storage"] = Decimal(sum(volumes.values()))
        return used

    def _drivers(self) -> Iterator[Resources]:
        """One that waits counts too, since nothing asks again when it starts."""
        defaults = {engine.job_kind: engine.job_resources for engine in self.engines.values()}
        for job in self.resources:
            if job["kind"] in defaults and not read_job_status(job).phase.final:
                yield read_job_spec(job).resources.with_defaults(defaults[job["kind"]])

    def _clusters(self) -> Iterator[tuple[EngineSpec, Cluster]]:
        """What an operator will make, of a Database or for a dependency, counts from when it is asked for."""
        clusters = [(self.engines[each["kind"]], each) for each in self.resources if each["kind"] in self.engines]
        for owner in self.resources:
            if owner["kind"] != database.KIND:
                continue
            spec, name = readable_spec(owner)[0], owner["metadata"]["name"]
            if engine := database.engine_for(self.engines.values(), spec.engine):
                # A namesake that it does not own counts apart, or that could grow unseen.
                uid = owner["metadata"].get("uid", "")
                owned = (each for _, each in clusters if database.owner_uid(each) == uid)
                cluster: Json = next(owned, {"metadata": {"name": name}})
                clusters = [pair for pair in clusters if pair[1] is not cluster]
                stated = cluster["metadata"].get("annotations", {}).get(names.STATED, "").split(",")
                withdrawn = set(stated) - database.STAYING
                kept = {key: value for key, value in cluster.get("spec", {}).items() if key not in withdrawn}
                clusters.append((engine, cluster | {"spec": kept | database.cluster_spec(engine, spec)}))
        present = {(its_engine.kind, resource["metadata"]["name"]) for its_engine, resource in clusters}
        for its_engine, resource in clusters:
            metadata = {"namespace": "", "uid": "", "generation": 1} | resource["metadata"]
            yield its_engine, (parsed := read_cluster(resource | {"metadata": metadata}))
            for each in its_engine.dependencies:
                name = provider_name(each, parsed)
                if is_made(each, parsed) and each.kind in self.engines and (each.kind, name) not in present:
                    yield self.engines[each.kind], Cluster(name, parsed.project, ClusterSpec())


def excesses(project: str, limits: Usage, before: Usage, after: Usage) -> list[str]:
    """Only of what grows, so that a project over its quota can still shrink, or change anything else."""
    return [
        f"quota: {dimension} would go from {spelled(dimension, before[dimension])} to"
        f" {spelled(dimension, after[dimension])}, and project {project} may have {spelled(dimension, limit)}"
        for dimension, limit in limits.items()
        if after[dimension] > max(limit, before[dimension])
    ]


def spelled(dimension: Dimension, value: Decimal) -> str:
    """As an exact quantity: rounded, an amount just over its limit would look equal to it."""
    if dimension in ("memory", "storage") and value:
        for unit in ("Ti", "T", "Gi", "G", "Mi", "M", "Ki", "k"):
            if value % (size := amount(f"1{unit}")) == 0:
                return f"{int(value / size)}{unit}"
    return f"{value.normalize():f}"


def _members(engine: EngineSpec, cluster: Cluster) -> Iterator[tuple[str, str, list[Resources]]]:
    """Pool, name, and the sizes that it has or is to get. What a paused cluster has not given back yet is not free."""
    founded = wanted_sizes(engine, cluster)
    for pool in resolve_pools(engine, cluster.spec).values():
        sizes = {member.name: [member.pin.resources] for member in cluster.status.pool(pool.name)}
        for ordinal in range(max(pool.replicas, founded[pool.name])):
            name = names.member_name(cluster.name, pool.name, ordinal)
            sizes.setdefault(name, []).append(cluster.spec.member(name).resources.over(pool.resources))
        yield from ((pool.name, name, own) for name, own in sizes.items())


def _cores(size: Resources) -> Decimal:
    return amount(size.requests.cpu or size.limits.cpu or "0")


def _identity(resource: Json) -> tuple[str, str]:
    return resource["kind"], resource["metadata"]["name"]
