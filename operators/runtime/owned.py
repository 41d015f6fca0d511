"""The objects around a cluster's members: Services, topology, permissions, disruption budgets and a NetworkPolicy."""

from collections.abc import Iterator, Mapping

from operators.runtime import dependencies, network
from operators.runtime.backups import layout
from operators.runtime.caches import NETWORK_POLICY, label
from operators.runtime.contract import Context
from operators.runtime.hosting import Blocked, Hosting
from platform_core.kube import kinds
from platform_core.kube.errors import Conflict
from platform_core.kube.kinds import Json, Kind
from platform_core.planner.situation import pause_reason
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.confinement import may_annotate
from platform_core.resources.placeholders import LINEAGE, topology_values
from platform_core.resources.spec import PausableStep


async def claim_name(hosting: Hosting, cluster: Cluster) -> None:
    """Of two clusters that want one name, the one that creates the headless Service has it."""
    name = names.headless_service(cluster.name)
    pods = [hosting.engine.pod(pool.name) for pool in hosting.published.pools]
    listeners = [ports for pod in pods for ports in (pod.ports, *(sidecar.ports for sidecar in pod.sidecars))]
    ports = {port: number for each in listeners for port, number in each.items()}
    service = _service(hosting, cluster, name, {}, ports)
    service["metadata"]["annotations"] = {names.DEPENDS_ON: ",".join(dependencies.needed(hosting, cluster))}
    service["spec"] |= {"clusterIP": "None", "publishNotReadyAddresses": True}
    await _ensure(hosting, cluster, kinds.SERVICE, service)


async def ensure_surroundings(hosting: Hosting, context: Context, sizes: Mapping[str, int]) -> None:
    """`sizes` counts members that are about to be created, since a pod must find itself in the topology."""
    cluster = context.cluster
    held = pause_reason(context.catalog, cluster.spec, PausableStep.SERVICES)
    topology = {**topology_values(context.catalog, cluster, sizes), **hosting.engine.topology(context, sizes)}
    topology |= layout.topology(context.catalog, cluster)
    if context.catalog.dependencies:
        topology[LINEAGE] = context.credentials.lineage
    metadata = hosting.metadata(cluster, names.topology_config_map(cluster.name))
    wanted = [(kinds.CONFIG_MAP, {"metadata": metadata, "data": topology}), *_permissions(hosting, context, sizes)]
    wanted += _budgets(hosting, cluster)
    wanted += await _network_policy(hosting, cluster)
    if not held:
        wanted += _client_services(hosting, cluster)
        wanted += await _member_services(hosting, cluster, sizes)
        wanted += await _external_services(hosting, cluster, sizes)
        for kind, body in hosting.engine.objects(context):
            metadata = body["metadata"] | hosting.metadata(cluster, body["metadata"]["name"])
            wanted.append((kind, body | {"metadata": metadata}))
    for kind, body in wanted:
        await _ensure(hosting, cluster, kind, body)


def client_port(hosting: Hosting) -> tuple[str, int]:
    return next(iter(hosting.engine.pod(hosting.published.front_pool.name).ports.items()))


def _front(hosting: Hosting) -> dict[str, str]:
    """Selects the members that clients connect to."""
    pool = {names.POOL: hosting.published.front_pool.name}
    return pool | {names.ROLE: "primary"} if hosting.engine.follows_primary else pool


def _client_services(hosting: Hosting, cluster: Cluster) -> Iterator[tuple[Kind, Json]]:
    ports = dict([client_port(hosting)]) | dict(hosting.engine.pod(hosting.published.front_pool.name).service_ports)
    yield kinds.SERVICE, _service(hosting, cluster, cluster.name, _front(hosting), ports)
    if hosting.engine.follows_primary:
        replicas = _front(hosting) | {names.ROLE: "replica"}
        yield kinds.SERVICE, _service(hosting, cluster, names.read_only_service(cluster.name), replicas, ports)


def _members(cluster: Cluster, sizes: Mapping[str, int]) -> list[tuple[str, str]]:
    """The pool and the name of each."""
    return [(pool, names.member_name(cluster.name, pool, n)) for pool, size in sizes.items() for n in range(size)]


async def _member_services(hosting: Hosting, cluster: Cluster, sizes: Mapping[str, int]) -> list[tuple[Kind, Json]]:
    """Returns those of the members that have a steady address, and deletes those of removed members."""
    wanted: dict[str, Json] = {}
    for pool, member in _members(cluster, sizes):
        if hosting.published.pool(pool).steady_address:
            wanted[member] = _service(hosting, cluster, member, {names.MEMBER: member}, hosting.engine.pod(pool).ports)
            wanted[member]["spec"]["publishNotReadyAddresses"] = True
    for service in hosting.caches.of(cluster, kinds.SERVICE):
        if names.split_member_name(cluster.name, name := service["metadata"]["name"]) and name not in wanted:
            await hosting.delete(kinds.SERVICE, service)
    return [(kinds.SERVICE, body) for body in wanted.values()]


async def _external_services(hosting: Hosting, cluster: Cluster, sizes: Mapping[str, int]) -> list[tuple[Kind, Json]]:
    """Returns those that `spec.expose` asks for, and deletes the rest."""
    wanted: dict[str, Json] = {}
    if expose := cluster.spec.expose:
        allowed = hosting.published.expose_annotations
        annotations = {key: value for key, value in expose.annotations.items() if may_annotate(key, allowed)}
        pages = hosting.published.web_ui
        front = _front(hosting) | ({names.ROLE: pages.role} if pages and pages.role else {})
        targets = [(cluster.name, hosting.published.front_pool.name, front)]
        for pool, member in _members(cluster, sizes):
            if hosting.published.pool(pool).advertises:
                targets.append((member, pool, {names.MEMBER: member}))
        for target, pool_name, selector in targets:
            shape, name = hosting.engine.pod(pool_name), names.external_service(target)
            port = shape.external_port or next(iter(shape.ports.values()))
            wanted[name] = _service(hosting, cluster, name, selector, {"external": port})
            wanted[name]["spec"] |= {"type": expose.type.value, "publishNotReadyAddresses": target != cluster.name}
            if annotations:
                wanted[name]["metadata"]["annotations"] = annotations
    for service in hosting.caches.of(cluster, kinds.SERVICE):
        if (name := service["metadata"]["name"]).endswith(names.external_service("")) and name not in wanted:
            await hosting.delete(kinds.SERVICE, service)
    return [(kinds.SERVICE, body) for body in wanted.values()]


async def _network_policy(hosting: Hosting, cluster: Cluster) -> list[tuple[Kind, Json]]:
    """Returns it if the spec asks for it, or deletes it. No pause holds this, so access is withdrawn at once."""
    if not cluster.spec.network_policy.enabled:
        for live in hosting.caches.of(cluster, NETWORK_POLICY):
            await hosting.delete(NETWORK_POLICY, live)
        return []
    operators, monitoring = hosting.settings.namespace, hosting.settings.monitoring_namespace
    spec = network.policy(hosting.engine, cluster, operators=operators, monitoring=monitoring)
    return [
        (NETWORK_POLICY, {"metadata": hosting.metadata(cluster, names.headless_service(cluster.name)), "spec": spec})
    ]


def _service(hosting: Hosting, cluster: Cluster, name: str, selector: Json, ports: Mapping[str, int]) -> Json:
    return {
        "metadata": hosting.metadata(cluster, name),
        "spec": {
            "selector": {names.CLUSTER_UID: cluster.uid} | selector,
            "ports": [{"name": port, "port": number, "targetPort": number} for port, number in ports.items()],
        },
    }


def _permissions(hosting: Hosting, context: Context, sizes: Mapping[str, int]) -> Iterator[tuple[Kind, Json]]:
    cluster = context.cluster
    name = names.service_account(cluster.name)
    metadata = hosting.metadata(cluster, name)
    # Kubernetes copies these into each new pod. In the template, another login would be a revision and a restart.
    logins = [{"name": secret} for secret in hosting.settings.image_pull_secrets]
    yield kinds.SERVICE_ACCOUNT, {"metadata": metadata} | ({"imagePullSecrets": logins} if logins else {})
    pods = [name for pool, name in _members(cluster, sizes) if hosting.engine.labels_itself(pool)]
    if pods:  # A rule without names would cover every pod in the project.
        rule = {"apiGroups": [""], "resources": ["pods"], "resourceNames": pods, "verbs": ["patch"]}
        role = {"apiGroup": kinds.ROLE.group, "kind": "Role", "name": name}
        subject = {"kind": "ServiceAccount", "namespace": cluster.project, "name": name}
        yield kinds.ROLE, {"metadata": metadata, "rules": [rule, *hosting.engine.permissions(context)]}
        yield kinds.ROLE_BINDING, {"metadata": metadata, "roleRef": role, "subjects": [subject]}


def _budgets(hosting: Hosting, cluster: Cluster) -> Iterator[tuple[Kind, Json]]:
    for pool, budget in cluster.status.budgets.items():
        spec = {
            "selector": {"matchLabels": {names.CLUSTER_UID: cluster.uid, names.POOL: pool}},
            "minAvailable": budget.min_available,
            "unhealthyPodEvictionPolicy": "AlwaysAllow" if budget.evict_unready else "IfHealthyBudget",
        }
        yield kinds.PDB, {"metadata": hosting.metadata(cluster, f"{cluster.name}-{pool}"), "spec": spec}


async def _ensure(hosting: Hosting, cluster: Cluster, kind: Kind, body: Json) -> None:
    """Writes only if a field of ours differs, and never takes over an object that is someone else's."""
    name = body["metadata"]["name"]
    live = hosting.caches.owned[kind].get(cluster.project, name)
    if live is None:
        try:
            await hosting.create(kind, body)
            return
        except Conflict:
            live = await hosting.kube.get(kind, cluster.project, name)
    owners = live["metadata"].get("ownerReferences", [])
    if label(live, names.CLUSTER_UID) != cluster.uid and all(owner["uid"] != cluster.uid for owner in owners):
        holder = f"{owners[0]['kind']} {owners[0]['name']}" if owners else "something else"
        raise Blocked("NameConflict", f"the {kind.kind} {name} belongs to {holder}; delete that, or use another name")
    if not _contains(live, body):
        await hosting.patch(kind, live, body)


def _contains(live: object, wanted: object) -> bool:
    if isinstance(wanted, dict):
        return isinstance(live, dict) and all(_contains(live.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return isinstance(live, list) and len(live) == len(wanted) and all(map(_contains, live, wanted))
    return live == wanted or (live is None and wanted is False)  # Kubernetes leaves a false out.
