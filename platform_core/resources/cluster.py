"""A cluster as a whole, and its spec with the engine's defaults filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from platform_core.resources.devices import Device
from platform_core.resources.engine import EngineDefinition, PoolDefinition
from platform_core.resources.quantity import Resources
from platform_core.resources.requests import Request, read_requests
from platform_core.resources.spec import ClusterSpec, PoolSpec
from platform_core.resources.status import ClusterStatus


@dataclass(frozen=True)
class Cluster:
    name: str
    project: str
    spec: ClusterSpec
    status: ClusterStatus = field(default_factory=ClusterStatus)
    uid: str = ""
    generation: int = 1
    requests: Mapping[str, Request | str] = field(default_factory=dict)

    @classmethod
    def parse(cls, resource: Mapping[str, Any], spec_model: type[ClusterSpec] = ClusterSpec) -> Self:
        """Reads what the kube-apiserver has accepted, so fields that `spec_model` lacks are an engine's own."""
        metadata = resource["metadata"]
        return cls(
            name=metadata["name"],
            project=metadata["namespace"],
            spec=spec_model.model_validate(resource.get("spec") or {}, extra="ignore"),
            status=ClusterStatus.model_validate(resource.get("status") or {}),
            uid=metadata["uid"],
            generation=metadata["generation"],
            requests=read_requests(metadata.get("annotations") or {}),
        )


@dataclass(frozen=True)
class Pool:
    definition: PoolDefinition
    replicas: int
    storage: str
    storage_class: str | None
    resources: Resources

    @property
    def name(self) -> str:
        return self.definition.name


def resolve_pools(engine: EngineDefinition, spec: ClusterSpec) -> dict[str, Pool]:
    """Every pool of the engine, in its order."""
    pools = {}
    for definition in sorted(engine.pools, key=lambda pool: pool.order):
        given = spec if definition is engine.main_pool else spec.pools.get(definition.name, PoolSpec())
        replicas = len(spec.devices) if definition.name == engine.device_pool else given.replicas
        pools[definition.name] = Pool(
            definition=definition,
            replicas=definition.replicas if replicas is None else replicas,
            storage=given.storage if isinstance(given.storage, str) else definition.storage,
            storage_class=given.storage_class,
            resources=given.resources.with_defaults(definition.resources),
        )
    return pools


def wanted_sizes(engine: EngineDefinition, cluster: Cluster) -> dict[str, int]:
    """How many members each pool is to have. Until bootstrap is done, that is how many it was founded with."""
    status, pools = cluster.status, cluster.spec.pools
    demanded = {name: size for name, size in status.demands.items() if pools.get(name, PoolSpec()).replicas is None}
    fixed = demanded if status.bootstrapped else {k: v for k, v in status.founders.items() if k != engine.device_pool}
    return {name: fixed.get(name, pool.replicas) for name, pool in resolve_pools(engine, cluster.spec).items()}


def leaves(cluster: Cluster, size: int, ordinal: int, device: Device | None) -> bool:
    """Whether scale-in is to remove a member of a pool that is to have this size."""
    return device not in cluster.spec.devices if device else ordinal >= size


def resolve_version(engine: EngineDefinition, cluster: Cluster) -> str:
    return cluster.spec.version or cluster.status.version or engine.default_version
