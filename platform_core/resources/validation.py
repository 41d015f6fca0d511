"""What is wrong with a spec, given its engine and what runs now. The API refuses it, and the operator reports it."""

from collections.abc import Iterator
from dataclasses import dataclass

from platform_core.resources import names
from platform_core.resources.cluster import Cluster, resolve_pools, resolve_version
from platform_core.resources.confinement import may_annotate
from platform_core.resources.devices import DeviceList
from platform_core.resources.engine import Capability, Dependency, EngineSpec, PoolDefinition
from platform_core.resources.quantity import Resources, byte_count
from platform_core.resources.schedule import cron_problem, zone_problem

DEPENDENCIES_STAY = "a cluster that has members stays on the one that holds its state"
_NODES = "spec.storage.nodes"


@dataclass(frozen=True)
class Problem:
    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


def problems(engine: EngineSpec, cluster: Cluster) -> list[Problem]:
    found = [*revision_problems(engine, cluster), *_pool_problems(engine, cluster), *_member_problems(engine, cluster)]
    found += [*_backup_problems(engine, cluster), *expose_problems(engine, cluster)]
    found += [*_dependency_problems(engine, cluster), *_storage_problems(engine, cluster)]
    if message := names.cluster_name_problem(cluster.name):
        found.insert(0, Problem("metadata.name", message))
    if cluster.name in cluster.spec.depends_on:
        found.append(Problem("spec.dependsOn", "a cluster cannot depend on itself"))
    return found


def revision_problems(engine: EngineSpec, cluster: Cluster) -> Iterator[Problem]:
    """Why the spec's version and resources cannot become a revision."""
    version, status = resolve_version(engine, cluster), cluster.status
    # A leader's version counts too: in mid-upgrade it may already have written what the older version cannot read.
    in_charge = [status.stable_revision, *(member.pin.revision for member in status.members if member.leader)]
    running = {summary.version for summary in map(status.summary, in_charge) if summary}
    if version not in engine.known_versions and version not in running:
        yield Problem(
            "spec.version", f"{engine.title} has no version {version}; choose {', '.join(engine.known_versions)}"
        )
    if reason := status.barred_versions.get(version):
        yield Problem("spec.version", f"this cluster cannot move to {version}: {reason}")
    for origin in sorted(running):
        if not engine.can_move(origin, version):
            onward = [other for other in engine.known_versions if other != origin and engine.can_move(origin, other)]
            advice = f"it can move to {', '.join(onward)}" if onward else "create a new cluster and copy the data there"
            yield Problem("spec.version", f"{engine.title} {origin} cannot move to {version} in place; {advice}")
    for pool in resolve_pools(engine, cluster.spec).values():
        if message := resources_problem(pool.definition, pool.resources):
            yield Problem(f"{_path(engine, pool.name)}.resources", message)


def resources_problem(pool: PoolDefinition, resources: Resources) -> str | None:
    if resources.memory < byte_count(pool.min_memory):
        return f"a member of the {pool.name} pool needs at least {pool.min_memory} of memory"
    return resources.excess()


def shrink_problems(engine: EngineSpec, before: Cluster, after: Cluster) -> Iterator[Problem]:
    """Where a change lowers a size to less than a volume already has. Withdrawing a size never reached is fine."""
    for member in after.status.members:
        old, new = (wanted_storage(engine, cluster, member.pool, member.name) for cluster in (before, after))
        if member.capacity and byte_count(new) < min(byte_count(old), byte_count(member.capacity)):
            own = before.spec.member(member.name).storage != after.spec.member(member.name).storage
            path = f"spec.members.{member.name}" if own else _path(engine, member.pool)
            yield Problem(
                f"{path}.storage", f"the volume of {member.name} has {member.capacity}, and volumes never shrink"
            )


def wanted_storage(engine: EngineSpec, cluster: Cluster, pool: str, member: str) -> str:
    shared = resolve_pools(engine, cluster.spec)[pool].storage
    return max(shared, cluster.spec.member(member).storage or shared, key=byte_count)


def _backup_problems(engine: EngineSpec, cluster: Cluster) -> Iterator[Problem]:
    spec = cluster.spec
    if Capability.BACKUP not in engine.capabilities:
        asked = {"backup": spec.backup and spec.backup.enabled, "restore": spec.restore}
        yield from (Problem(f"spec.{field}", f"{engine.title} has no backups") for field in asked if asked[field])
    elif spec.backup:
        if message := cron_problem(spec.backup.schedule):
            yield Problem("spec.backup.schedule", message)
        if message := zone_problem(spec.backup.time_zone):
            yield Problem("spec.backup.timeZone", message)
    if spec.restore and spec.adopt_volumes:
        yield Problem("spec.restore", "a cluster starts from a backup or from adopted volumes, not both")


def _dependency_problems(engine: EngineSpec, cluster: Cluster) -> Iterator[Problem]:
    named, known = cluster.spec.dependencies, {each.engine: each for each in engine.dependencies}
    for key in named:
        if key not in known:
            choice = f"it runs on {', '.join(known)}" if known else "it runs on no other cluster"
            yield Problem(f"spec.dependencies.{key}", f"{engine.title} does not need this; {choice}")
        elif named[key] == cluster.name:
            yield Problem(f"spec.dependencies.{key}", "a cluster cannot depend on itself")
    for key, dependency in known.items():
        if key not in named and len(cluster.name) > dependency.longest_name:
            yield Problem("metadata.name", too_long_to_make(dependency))
    for present in cluster.status.dependencies if cluster.status.members else []:
        if named.get(present.engine) != (None if present.made else present.cluster):
            yield Problem(f"spec.dependencies.{present.engine}", f"{DEPENDENCIES_STAY}: {present.cluster}")


def too_long_to_make(dependency: Dependency) -> str:
    return (
        f"use at most {dependency.longest_name} characters, so that the name of its {dependency.kind} fits,"
        f" or name an existing one in spec.dependencies.{dependency.engine}"
    )


def expose_problems(engine: EngineSpec, cluster: Cluster) -> Iterator[Problem]:
    expose, policy = cluster.spec.expose, cluster.spec.network_policy
    if expose is None:
        return
    for key in expose.annotations:
        if not may_annotate(key, engine.expose_annotations):
            advice = "an admin lists those that are in the operator's MOORAGE_EXPOSE_ANNOTATIONS"
            yield Problem("spec.expose.annotations", f"{key} is not allowed on this site; {advice}")
    if policy.enabled and not policy.cidrs:
        yield Problem("spec.networkPolicy.cidrs", "name the networks that expose is for, or nobody outside gets in")


def _pool_problems(engine: EngineSpec, cluster: Cluster) -> Iterator[Problem]:
    others = [pool.name for pool in engine.pools[1:]]
    for name in cluster.spec.pools:
        if name == engine.main_pool.name:
            yield Problem(f"spec.pools.{name}", "this is the main pool: set its fields directly under spec")
        elif name not in others:
            choice = f"choose {', '.join(others)}" if others else "it has only its main pool"
            yield Problem(f"spec.pools.{name}", f"{engine.title} has no such pool; {choice}")
    for pool in resolve_pools(engine, cluster.spec).values():
        low, high = pool.definition.min_replicas, pool.definition.max_replicas
        if not low <= pool.replicas <= high:
            field = "storage.nodes" if pool.name == engine.device_pool else "replicas"
            yield Problem(f"{_path(engine, pool.name)}.{field}", f"the {pool.name} pool takes {low} to {high} members")


def _storage_problems(engine: EngineSpec, cluster: Cluster) -> Iterator[Problem]:
    spec = cluster.spec
    if engine.device_pool:
        given = {"replicas": spec.replicas is not None, "storage": isinstance(spec.storage, str)}
        for field in (field for field, wrong in (given | {"storageClass": spec.storage_class}).items() if wrong):
            yield Problem(f"spec.{field}", f"the {engine.device_pool} pool has one member for each device in {_NODES}")
    elif isinstance(spec.storage, DeviceList):
        yield Problem("spec.storage", f"{engine.title} takes no devices; give a size, such as 10Gi")


def _member_problems(engine: EngineSpec, cluster: Cluster) -> Iterator[Problem]:
    pools = resolve_pools(engine, cluster.spec)
    for name, member in cluster.spec.members.items():
        parts = names.split_member_name(cluster.name, name)
        if parts is None or parts[0] not in pools:
            example = names.member_name(cluster.name, engine.main_pool.name, 0)
            yield Problem(f"spec.members.{name}", f"this cluster's members have names like {example}")
        elif message := resources_problem(pools[parts[0]].definition, member.resources.over(pools[parts[0]].resources)):
            yield Problem(f"spec.members.{name}.resources", f"together with the pool's resources, {message}")


def _path(engine: EngineSpec, pool: str) -> str:
    return "spec" if pool == engine.main_pool.name else f"spec.pools.{pool}"
