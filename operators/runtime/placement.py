"""Where a cluster and its members can be reached from outside, and what each pod is told of that."""

import json

from operators.runtime.caches import annotation
from operators.runtime.hosting import Hosting
from operators.runtime.observe import Look
from platform_core.kube.kinds import POD, SERVICE, Json
from platform_core.resources import names
from platform_core.resources.cluster import Cluster


def external_addresses(hosting: Hosting, look: Look) -> list[str]:
    """A node port is open on every node. Those of the members are named, since they are the ones known to be up."""
    cluster = look.context.cluster
    service = _external_service(hosting, cluster, cluster.name)
    nodes = [footprint.node for footprint in look.footprints.values() if footprint.node and footprint.node["ready"]]
    return sorted({address for node in nodes if service and (address := _address(service, node))})


async def tell_members(hosting: Hosting, look: Look) -> None:
    """A member that advertises its address waits for this annotation. A restart in place finds it there."""
    cluster = look.context.cluster
    for name, footprint in look.footprints.items():
        pod, node, record = footprint.pod, footprint.node, footprint.record
        if pod is None or node is None or not look.context.catalog.pool(record.pool).advertises:
            continue
        service = _external_service(hosting, cluster, name) if record.pin.expose else None
        address = _address(service, node) if service else None
        if service and not address:
            continue  # Its load balancer is still being made.
        placement = json.dumps({"zone": node["zone"], "external": address})
        if annotation(pod, names.PLACEMENT) != placement:
            await hosting.patch(POD, pod, {"metadata": {"annotations": {names.PLACEMENT: placement}}})


def _external_service(hosting: Hosting, cluster: Cluster, target: str) -> Json | None:
    name = names.external_service(target)
    return next((each for each in hosting.caches.of(cluster, SERVICE) if each["metadata"]["name"] == name), None)


def _address(service: Json, node: Json) -> str | None:
    port = service["spec"]["ports"][0]
    if service["spec"]["type"] == "NodePort":
        host, number = node["address"], port["nodePort"]
    else:
        ingress: Json = next(iter(service.get("status", {}).get("loadBalancer", {}).get("ingress", [])), {})
        host, number = ingress.get("hostname") or ingress.get("ip"), port["port"]
    return (f"[{host}]:{number}" if ":" in host else f"{host}:{number}") if host else None
