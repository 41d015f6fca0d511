"""HDFS's side of the engine contract. Its verbs are Hadoop's own admin commands, run in a NameNode's pod."""

import asyncio
import json
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from operators.engines.hdfs import addresses as at
from operators.engines.hdfs import judgement, readings
from operators.engines.hdfs.definition import DEFINITION
from operators.engines.hdfs.judgement import DECOMMISSION, MAINTENANCE, HdfsSurvey
from operators.engines.hdfs.readings import AdminState, DataNode
from operators.images.recipes import MAVEN, WEB, Recipe
from operators.runtime import web, znodes
from operators.runtime.contract import (
    DONE,
    Context,
    Credentials,
    Engine,
    EngineError,
    Peer,
    PodShape,
    Progress,
    Sidecar,
)
from platform_agent.jvm import METRICS_PORT
from platform_core.kube.kinds import CONFIG_MAP, Json, Kind
from platform_core.resources.status import MemberStatus, Verdict

MAINTENANCE_SECONDS = 30 * 60
"""If a DataNode stays away for longer, its blocks are copied elsewhere."""
COMMAND_SECONDS = 50
UPKEEP_EVERY_SECONDS = 5
"""Each command starts a JVM beside the NameNode."""

_UPKEEP_AT = "upkeepAt"


class HdfsEngine(Engine[HdfsSurvey]):
    definition = DEFINITION
    username = "moorage"
    follows_primary = True
    quickest_poll_seconds = 1
    alerts = Path(__file__).parent / "alerts.yaml"

    def recipe(self, version: str) -> Recipe:
        return Recipe("hdfs", version, Path(__file__).parent / "image", base=WEB, tools=(MAVEN,))

    def pod(self, pool: str) -> PodShape:
        metrics = {"metrics": METRICS_PORT}
        if pool == at.NAMENODE:
            http = {"namenode-http": at.NAMENODE_HTTP_PORT}
            return PodShape(
                ports={"rpc": at.RPC_PORT, "zkfc": at.ZKFC_PORT} | http | metrics,
                external_port=web.PORT,
                service_ports=http | dict(web.GATE.ports),
                sidecars=[Sidecar("zkfc", memory="256Mi"), web.GATE],
                grace_seconds=30,
            )
        if pool == at.JOURNALNODE:
            ports = {"journal": at.JOURNAL_PORT, "journal-http": at.JOURNALNODE_HTTP_PORT}
            return PodShape(ports=ports | metrics, grace_seconds=30)
        ports = {"transfer": at.TRANSFER_PORT, "datanode-http": at.DATANODE_HTTP_PORT, "ipc": at.DATANODE_IPC_PORT}
        return PodShape(ports=ports | metrics, discovery_ports=list(ports.values()), grace_seconds=30)

    def uri(self, host: str, credentials: Credentials) -> str:
        return f"hdfs://{host}:{at.RPC_PORT}"

    def objects(self, context: Context) -> Sequence[tuple[Kind, Json]]:
        cluster = context.cluster
        files = at.client_files(cluster.name, f".{cluster.project}.svc.{context.catalog.cluster_domain}")
        return [(CONFIG_MAP, {"metadata": {"name": f"{cluster.name}-client"}, "data": files})]

    async def observe(self, context: Context) -> HdfsSurvey:
        namenodes, journalnodes = (
            [p for p in context.reachable if p.pool == pool] for pool in (at.NAMENODE, at.JOURNALNODE)
        )
        async with readings.session() as asking:
            namespaces, journals = await asyncio.gather(
                asyncio.gather(*(readings.read_namenode(asking, peer) for peer in namenodes)),
                asyncio.gather(*(readings.read_journalnode(asking, peer) for peer in journalnodes)),
            )
        return judgement.survey(
            context.peers,
            {peer.name: said for peer, said in zip(namenodes, namespaces, strict=True) if said},
            {peer.name: said for peer, said in zip(journalnodes, journals, strict=True) if said},
            cordoned={member.name for member in context.cluster.status.members if member.pod and member.pod.cordoned},
        )

    def can_stop(self, survey: HdfsSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
        return judgement.can_stop(survey, member, others)

    async def hand_over(self, context: Context, survey: HdfsSurvey, member: Peer) -> Progress:
        if member.pool == at.DATANODE:
            await _move(context, survey, member, MAINTENANCE)
            return Progress(done=False, message=f"the blocks that only {member.name} has are being copied")
        ids = at.namenode_id(member.ordinal), at.namenode_id(1 - member.ordinal)
        await context.run(member.name, "hdfs", "haadmin", "-failover", *ids, timeout=COMMAND_SECONDS)
        return DONE

    async def drain(self, context: Context, survey: HdfsSurvey, member: Peer) -> Progress:
        await _move(context, survey, member, DECOMMISSION)
        return Progress(done=False, message=f"the blocks of {member.name} are being copied to the others")

    async def join(self, context: Context, survey: HdfsSurvey, member: Peer) -> Progress:
        await _excuse(context, survey, survey.excused)
        return DONE

    async def upkeep(self, context: Context, survey: HdfsSurvey) -> Progress:
        if time.time() < int(context.cluster.status.engine_state.get(_UPKEEP_AT, 0)) + UPKEEP_EVERY_SECONDS:
            return Progress(done=False)
        if survey.upkeep == judgement.ROLL:
            await _admin(context, _active(survey), "-rollEdits")
        else:
            await _excuse(context, survey, survey.excused)
        return Progress(done=True, remember={_UPKEEP_AT: str(int(time.time()))})

    async def set_password(self, context: Context, survey: HdfsSurvey) -> Progress:
        return await web.take_password(context, at.NAMENODE)

    async def finalize(self, context: Context) -> Progress:
        return await znodes.finalize(context)


def _active(survey: HdfsSurvey) -> Peer:
    if survey.active is None:
        raise EngineError("no NameNode is active")
    return survey.active


async def _move(context: Context, survey: HdfsSurvey, member: Peer, states: Sequence[AdminState]) -> None:
    node = survey.datanode(member.name)
    if node and node.state not in states:
        others = [each for each in survey.excused if each.address != node.address]
        # The copies on a dead one are replaced when its maintenance ends, and a decommission would skip that.
        recalled = node.state in MAINTENANCE and not node.live
        await _excuse(context, survey, others if recalled else [*others, replace(node, state=states[0])])


async def _excuse(context: Context, survey: HdfsSurvey, nodes: Sequence[DataNode]) -> None:
    """Every other DataNode returns to service. A NameNode that misses this is told when a later look shows it."""
    expires = int((time.time() + MAINTENANCE_SECONDS) * 1000)
    maintained = {"adminState": "IN_MAINTENANCE", "maintenanceExpireTimeInMS": expires}
    hosts = [
        {"hostName": node.address} | (maintained if node.state in MAINTENANCE else {"adminState": "DECOMMISSIONED"})
        for node in nodes
    ]
    active, content = _active(survey), json.dumps(hosts).encode()
    for name in survey.namenodes:
        await context.run(name, "/script/engine/excuse", stdin=content, timeout=COMMAND_SECONDS)
    await _admin(context, active, "-refreshNodes", both=len(survey.namenodes) == at.NAMENODES)


async def _admin(context: Context, namenode: Peer, command: str, *, both: bool = False) -> None:
    target = f"hdfs://{at.NAMESERVICE}" if both else f"hdfs://{namenode.name}:{at.RPC_PORT}"
    await context.run(namenode.name, "hdfs", "dfsadmin", "-fs", target, command, timeout=COMMAND_SECONDS)
