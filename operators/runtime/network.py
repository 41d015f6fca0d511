"""Who may connect to a cluster's members, as the spec of a NetworkPolicy. What members connect to is left open."""

from collections.abc import Iterable

from operators.runtime.catalog import AnyEngine
from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.cluster import Cluster


def policy(engine: AnyEngine, cluster: Cluster, *, operators: str, monitoring: str) -> Json:
    """`operators` and `monitoring` are namespaces. Clusters that depend on this one are clients in its project."""
    definition, wanted = engine.definition, cluster.spec.network_policy
    shapes = {pool.name: engine.pod(pool.name) for pool in definition.pools}
    front = shapes[definition.front_pool.name]
    discovery = [port for shape in shapes.values() for port in shape.discovery_ports]
    listeners = [ports for pod in shapes.values() for ports in (pod.ports, *(each.ports for each in pod.sidecars))]
    metrics = [number for ports in listeners for name, number in ports.items() if name.startswith("metrics")]
    exposed = [shapes[pool.name] for pool in definition.pools if pool.advertises or pool is definition.front_pool]
    external = [shape.external_port or next(iter(shape.ports.values())) for shape in exposed]

    members = {"matchLabels": {names.CLUSTER_UID: cluster.uid}}
    backups = {
        "matchLabels": {names.ENGINE: definition.name},
        "matchExpressions": [{"key": names.BACKUP_UID, "operator": "Exists"}],
    }
    drivers = [{"podSelector": {"matchLabels": {names.RUNS_ON: cluster.uid}}}] if definition.job_kind else []
    clients = [{"podSelector": {}}, *map(_namespace, wanted.projects)]
    outside = [{"ipBlock": {"cidr": cidr}} for cidr in wanted.cidrs if cluster.spec.expose]
    rules = [
        {"from": [{"podSelector": members}, {"podSelector": backups}, *drivers, _namespace(operators)]},
        *_rule(clients, [next(iter(front.ports.values())), *front.service_ports.values(), *discovery]),
        *_rule([_namespace(monitoring)], metrics),
        *_rule(outside, external),
    ]
    return {"podSelector": members, "policyTypes": ["Ingress"], "ingress": rules}


def _rule(peers: list[Json], ports: Iterable[int]) -> list[Json]:
    """None for an empty list, which Kubernetes would read as everyone, or as every port."""
    listed = [{"protocol": "TCP", "port": port} for port in sorted(set(ports))]
    return [{"from": peers, "ports": listed}] if peers and listed else []


def _namespace(name: str) -> Json:
    return {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}}
