"""One engine's view of Kubernetes: an informer for each kind that it reads."""

from collections.abc import Hashable, Iterable

from operators.runtime.catalog import AnyEngine, cluster_kind
from platform_core.kube import kinds
from platform_core.kube.client import KubeClient
from platform_core.kube.informer import Index, Informer
from platform_core.kube.kinds import Json, Kind
from platform_core.resources import names
from platform_core.resources.cluster import Cluster

NETWORK_POLICY = Kind("networking.k8s.io", "v1", "NetworkPolicy", "networkpolicies")

_OWNED = (
    kinds.MEMBER,
    kinds.POD,
    kinds.PVC,
    kinds.SECRET,
    kinds.CONFIG_MAP,
    kinds.SERVICE_ACCOUNT,
    kinds.ROLE,
    kinds.ROLE_BINDING,
    kinds.PDB,
    NETWORK_POLICY,
    kinds.CONTROLLER_REVISION,
)


_BACKUP_INDEXES: dict[str, Index] = {
    "cluster": lambda backup: [(backup["metadata"]["namespace"], backup["spec"]["cluster"])],
    "project": lambda backup: [backup["metadata"]["namespace"]],
    "uid": lambda backup: [backup["metadata"]["uid"]],
}


def label(obj: Json, name: str) -> str | None:
    value: str | None = (obj["metadata"].get("labels") or {}).get(name)
    return value


def annotation(obj: Json, name: str) -> str | None:
    value: str | None = (obj["metadata"].get("annotations") or {}).get(name)
    return value


def deleting(obj: Json) -> bool:
    return "deletionTimestamp" in obj["metadata"]


def dependencies(service: Json) -> list[tuple[str, str]]:
    """The clusters that a headless Service's own cluster depends on."""
    listed = annotation(service, names.DEPENDS_ON) or ""
    return [(service["metadata"]["namespace"], name) for name in listed.split(",") if name]


class Caches:
    def __init__(self, kube: KubeClient, engine: AnyEngine) -> None:
        name = engine.definition.name
        indexes: dict[str, Index] = {"cluster": _cluster_key, "node": _node_name}
        self.clusters = Informer(kube, cluster_kind(engine), indexes={"restoring": _restoring})
        # Of every engine, since one that kubectl made has no label yet.
        self.backups = Informer(kube, kinds.BACKUP, indexes=_BACKUP_INDEXES)
        self.locations = Informer(kube, kinds.SECRET, fields=f"metadata.name={names.BACKUP_LOCATION}")
        self.engines = Informer(kube, kinds.ENGINE, fields=f"metadata.name={name}")
        self.nodes = Informer(kube, kinds.NODE, trim=_trim_node)
        self.providers = {
            each.engine: Informer(kube, kinds.cluster_kind(each.kind), trim=_trim_provider)
            for each in engine.definition.dependencies
        }
        self.owned = {
            kind: Informer(kube, kind, labels=f"{names.ENGINE}={name}", indexes=indexes, trim=_trim_owned)
            for kind in _OWNED
        }
        # Those of every engine, since a cluster of any may depend on one of ours.
        self.owned[kinds.SERVICE] = Informer(
            kube, kinds.SERVICE, labels=names.CLUSTER, indexes=indexes | {"dependency": dependencies}
        )

    @property
    def informers(self) -> list[Informer]:
        several = [*self.providers.values(), *self.owned.values()]
        return [self.clusters, self.backups, self.locations, self.engines, self.nodes, *several]

    def named_after(self, cluster: Cluster, kind: Kind) -> list[Json]:
        """Objects of this cluster, and of deleted ones that had its name."""
        return self.owned[kind].by_index("cluster", (cluster.project, cluster.name))

    def of(self, cluster: Cluster, kind: Kind) -> list[Json]:
        return [obj for obj in self.named_after(cluster, kind) if label(obj, names.CLUSTER_UID) == cluster.uid]

    def dependents(self, cluster: Cluster) -> list[str]:
        services = self.owned[kinds.SERVICE].by_index("dependency", (cluster.project, cluster.name))
        return sorted(label(service, names.CLUSTER) or "" for service in services)


def _cluster_key(obj: Json) -> Iterable[Hashable]:
    return [(obj["metadata"]["namespace"], label(obj, names.CLUSTER))]


def _restoring(cluster: Json) -> Iterable[Hashable]:
    restores = "restore" in cluster["spec"] and not cluster.get("status", {}).get("bootstrapped")
    return [cluster["metadata"]["namespace"]] if restores else []


def _node_name(obj: Json) -> Iterable[Hashable]:
    return filter(None, [obj.get("spec", {}).get("nodeName")])


def _trim_node(node: Json) -> Json:
    conditions = node.get("status", {}).get("conditions", [])
    addresses = {
        address["type"]: address["address"] for address in reversed(node.get("status", {}).get("addresses", []))
    }
    return {
        "zone": label(node, "topology.kubernetes.io/zone"),
        "address": addresses.get("ExternalIP") or addresses.get("InternalIP"),
        "metadata": {key: node["metadata"][key] for key in ("name", "resourceVersion")},
        "cordoned": node["spec"].get("unschedulable", False),
        "ready": any(condition["type"] == "Ready" and condition["status"] == "True" for condition in conditions),
    }


def _trim_provider(cluster: Json) -> Json:
    status = cluster.get("status", {})
    return {
        "metadata": cluster["metadata"],
        "deletionPolicy": cluster["spec"].get("deletionPolicy", "Retain"),
        "ready": any((each["type"], each["status"]) == ("Ready", "True") for each in status.get("conditions", [])),
        "serves": status.get("readyReplicas", 0) > 0,
        "message": status.get("message", ""),
        "dependents": status.get("dependents", []),
    }


def _trim_owned(obj: Json) -> Json:
    if obj["kind"] == kinds.POD.kind:  # What it should be is in its Member, and only stamps are compared.
        return obj | {"spec": {key: obj["spec"][key] for key in obj["spec"].keys() & {"nodeName"}}}
    # Bundles are the only immutable objects here. Each may be a megabyte, and only its name matters.
    return {key: value for key, value in obj.items() if key != "data"} if obj.get("immutable") else obj
