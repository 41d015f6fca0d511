"""The values of placeholders that are no secret. Operators hand them to pods; the API renders previews with them."""

from collections.abc import Mapping

from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.dependencies import provider_name
from platform_core.resources.engine import EngineSpec
from platform_core.resources.quantity import Resources

CREDENTIALS = ("secret.username", "secret.password", "secret.internalPassword")
LINEAGE = "cluster.lineage"
"""Only where an engine has dependencies. See `Credentials.lineage`."""


def member_values(
    engine: EngineSpec, cluster: Cluster, pool: str, ordinal: int, resources: Resources
) -> dict[str, str]:
    """What stays the same for as long as a pod lives."""
    name = names.member_name(cluster.name, pool, ordinal)
    heap = int(resources.memory * engine.pool(pool).heap_share)
    return {
        "cluster.name": cluster.name,
        "cluster.project": cluster.project,
        "cluster.host": names.service_host(cluster.name, cluster.project, engine.cluster_domain),
        "member.name": name,
        "member.pool": pool,
        "member.ordinal": str(ordinal),
        "member.host": names.member_host(name, cluster.name, cluster.project, engine.cluster_domain),
        "member.memoryBytes": str(resources.memory),
        "member.heapBytes": str(heap),
        "member.heapMiB": str(heap // 2**20),
    }


def topology_values(engine: EngineSpec, cluster: Cluster, sizes: Mapping[str, int]) -> dict[str, str]:
    """What follows the cluster as it is when a container starts. `sizes` has the number of members in each pool."""
    values = {"cluster.bootstrapped": str(cluster.status.bootstrapped).lower()}
    for pool in engine.pools:
        members = [names.member_name(cluster.name, pool.name, ordinal) for ordinal in range(sizes.get(pool.name, 0))]
        hosts = [names.member_host(member, cluster.name, cluster.project, engine.cluster_domain) for member in members]
        values[f"pool.{pool.name}.replicas"] = str(len(members))
        values[f"pool.{pool.name}.hosts"] = ",".join(hosts)
    for dependency in engine.dependencies:
        host = names.service_host(provider_name(dependency, cluster), cluster.project, engine.cluster_domain)
        values[f"dependency.{dependency.engine}.host"] = host
        values[f"dependency.{dependency.engine}.port"] = str(dependency.port)
    return values
