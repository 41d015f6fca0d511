"""A cluster as a whole, and its spec with the engine's defaults filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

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
        pools[definition.name] = Pool(
            definition=definition,
            replicas=definition.replicas if given.replicas is None else given.replicas,
            storage=given.storage or definition.storage,
            storage_class=given.storage_class,
            resources=given.resources.with_defaults(definition.resources),
        )
    return pools


def wanted_sizes(engine: EngineDefinition, cluster: Cluster) -> dict[str, int]:
    """How many members each pool is to have. Until bootstrap is done, that is how many it was founded with."""
    founders = {} if cluster.status.bootstrapped else cluster.status.founders
    return {name: founders.get(name, pool.replicas) for name, pool in resolve_pools(engine, cluster.spec).items()}


def resolve_version(engine: EngineDefinition, cluster: Cluster) -> str:
    return cluster.spec.version or cluster.status.version or engine.default_version
