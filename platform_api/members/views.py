"""A member is what its operator last reported, together with its pod as Kubernetes has it now."""

from collections.abc import Iterable

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.members.schemas import Container, MemberView
from platform_api.nodes.views import ZONE
from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, list_objects
from platform_core.db.tables import objects
from platform_core.kube.kinds import Json
from platform_core.resources.cluster import Cluster
from platform_core.resources.status import MemberStatus

_NO_POD: Json = {"metadata": {}, "spec": {}, "status": {}}
_ZONES = select(objects.c.name, objects.c.body["metadata"]["labels"][ZONE].astext).where(
    objects.c.category == Category.NODE.value,
    objects.c.project == "",
    objects.c.name.in_(bindparam("nodes", expanding=True)),
    objects.c.site == bindparam("site"),
)


def member_of(cluster: Cluster, name: str) -> MemberStatus:
    member = cluster.status.member(name)
    if member is None:
        raise Problem(404, f"{cluster.name} has no member {name}")
    return member


async def pods_of(connection: AsyncConnection, project: str, cluster_uid: str) -> dict[str, Json]:
    found = await list_objects(connection, Category.POD, projects=[project], cluster_uid=cluster_uid)
    return {row.name: row.body for row in found.items}


async def zones_of(connection: AsyncConnection, site: str, pods: Iterable[Json]) -> dict[str, str | None]:
    """By node."""
    nodes = [pod["spec"]["nodeName"] for pod in pods if "nodeName" in pod["spec"]]
    return dict((await connection.execute(_ZONES, {"site": site, "nodes": nodes})).all())


def member_view(
    cluster: Cluster, member: MemberStatus, pod: Json | None, zones: dict[str, str | None], *, stale: bool
) -> MemberView:
    metadata, spec, status = ((pod or _NO_POD)[part] for part in ("metadata", "spec", "status"))
    containers = [container_view(each) for each in status.get("containerStatuses", ())]
    pod_ready = any(each["type"] == "Ready" and each["status"] == "True" for each in status.get("conditions", ()))
    # With no operator running, the report may be about a pod that has since gone.
    reported = metadata.get("uid") == member.pod_uid and "deletionTimestamp" not in metadata
    return MemberView(
        name=member.name,
        pool=member.pool,
        ordinal=member.ordinal,
        role=member.role,
        leader=member.leader,
        state=member.pin.state,
        ready=member.serving and reported and pod_ready,
        health=member.health,
        message=member.message,
        last_log=member.last_log,
        membership=member.membership,
        revision=member.pin.revision,
        node=spec.get("nodeName"),
        zone=zones.get(spec.get("nodeName")),
        node_lost=member.pod is not None and member.pod.node_lost,
        cordoned=member.pod is not None and member.pod.cordoned,
        pod_uid=metadata.get("uid"),
        ip=status.get("podIP"),
        started_at=status.get("startTime"),
        restarts=sum(container.restarts for container in containers),
        containers=containers,
        labels=metadata.get("labels", {}),
        resources=member.pin.resources,
        storage=member.storage,
        capacity=member.capacity,
        volume_problem=member.volume_problem,
        can_stop=member.can_stop,
        waiting=[wait for wait in cluster.status.waiting if wait.member == member.name],
        requests=[ack for ack in cluster.status.requests if ack.member == member.name],
        spec=cluster.spec.member(member.name),
        stale=stale,
    )


def container_view(status: Json) -> Container:
    state = status.get("state", {})
    ended = state.get("terminated") or status.get("lastState", {}).get("terminated") or {}
    return Container(
        name=status["name"],
        ready=status.get("ready", False),
        restarts=status.get("restartCount", 0),
        reason=(state.get("waiting") or state.get("terminated") or {}).get("reason"),
        last_exit_code=ended.get("exitCode"),
        last_exit_reason=ended.get("reason"),
    )
