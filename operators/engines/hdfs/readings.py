"""Asks NameNodes and JournalNodes, through Hadoop's JMX pages. Of the DataNodes, what the NameNodes think counts."""

import asyncio
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import aiohttp

from operators.engines.hdfs.addresses import JOURNAL_PORT, JOURNALNODE_HTTP_PORT, NAMENODE_HTTP_PORT, ZKFC_PORT
from operators.runtime.contract import ASK_SECONDS, Peer
from platform_core.kube.kinds import Json

_UNANSWERED = (aiohttp.ClientError, TimeoutError, ValueError, KeyError)


class AdminState(StrEnum):
    IN_SERVICE = "In Service"
    ENTERING_MAINTENANCE = "Entering Maintenance"
    IN_MAINTENANCE = "In Maintenance"
    DECOMMISSIONING = "Decommission In Progress"
    DECOMMISSIONED = "Decommissioned"


@dataclass(frozen=True)
class DataNode:
    """As a NameNode knows it."""

    member: str
    address: str
    state: AdminState = AdminState.IN_SERVICE
    live: bool = True
    """The NameNode goes on believing this for minutes after the last heartbeat."""
    silent_seconds: int = 0
    has_storage: bool = True
    """Its first heartbeat says so, and the list of its blocks follows at once."""
    metrics: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class NameNode:
    state: str
    safe_mode: bool = False
    has_controller: bool = True
    datanodes: Sequence[DataNode] = ()
    hidden_datanodes: int = 0
    """Live ones that share their name with a listed one: what a rebuilt member was before."""
    journals_behind: frozenset[int] = frozenset()
    """The ordinals of the JournalNodes that it has stopped writing to, until its next segment."""
    replication: int = 3
    transaction: int = 0
    files: int = 0
    blocks: int = 0
    short_blocks: int = 0
    missing_blocks: int = 0


@dataclass(frozen=True)
class JournalNode:
    written: bool = False
    """Since it started. A NameNode finds out about a restart only at its next write."""
    transaction: int = 0


def session() -> aiohttp.ClientSession:
    timeout = aiohttp.ClientTimeout(total=2 * ASK_SECONDS)
    return aiohttp.ClientSession(timeout=timeout, raise_for_status=True, headers={"Accept": "application/json"})


async def read_namenode(asking: aiohttp.ClientSession, peer: Peer) -> NameNode | None:
    url = peer.url(NAMENODE_HTTP_PORT)
    try:
        own, namesystem, setting, has_controller = await asyncio.gather(
            _beans(asking, url, "NameNode", "NameNode*"),
            _beans(asking, url, "NameNode", "FSNamesystemState"),
            _get(asking, f"{url}/conf?name=dfs.replication"),
            _listens(peer, ZKFC_PORT),
        )
        return parse_namenode(own | namesystem, int(setting["property"]["value"]), has_controller=has_controller)
    except _UNANSWERED:
        return None


async def read_journalnode(asking: aiohttp.ClientSession, peer: Peer) -> JournalNode | None:
    try:
        beans = await _beans(asking, peer.url(JOURNALNODE_HTTP_PORT), "JournalNode", "Journal-*")
    except _UNANSWERED:
        return None
    journal = next(iter(beans.values()), {})
    return JournalNode(journal.get("TxnsWritten", 0) > 0, journal.get("LastWrittenTxId", 0))


def parse_namenode(beans: Mapping[str, Json], replication: int, *, has_controller: bool) -> NameNode:
    info, totals = beans["NameNodeInfo"], beans["FSNamesystemState"]
    live, dead = json.loads(info["LiveNodes"]), json.loads(info["DeadNodes"])
    streams = "".join(journal["stream"] for journal in json.loads(info["NameJournalStatus"]))
    journals = re.split(rf"\S+:{JOURNAL_PORT} ", streams)[1:]  # They are in the order of the config.
    return NameNode(
        state=beans["NameNodeStatus"]["State"],
        safe_mode=bool(info["Safemode"]),
        has_controller=has_controller,
        datanodes=[_datanode(name, node, live=nodes is live) for nodes in (live, dead) for name, node in nodes.items()],
        hidden_datanodes=max(totals["NumLiveDataNodes"] - len(live), 0),
        journals_behind=frozenset(ordinal for ordinal, said in enumerate(journals) if "re-sync" in said),
        replication=replication,
        transaction=int(json.loads(info["JournalTransactionInfo"])["LastAppliedOrWrittenTxId"]),
        files=totals["FilesTotal"],
        blocks=totals["BlocksTotal"],
        short_blocks=totals["LowRedundancyBlocks"],
        missing_blocks=info["NumberOfMissingBlocks"],
    )


def _datanode(name: str, node: Json, *, live: bool) -> DataNode:
    numbers = {"blocks": "numBlocks", "used_bytes": "usedSpace", "remaining_bytes": "remaining"}
    return DataNode(
        member=name.partition(".")[0],
        address=node["xferaddr"].rpartition(":")[0].strip("[]"),
        state=AdminState(node["adminState"]),
        live=live,
        silent_seconds=node["lastContact"],
        has_storage=node.get("capacity", 0) > 0,
        metrics={metric: node[key] for metric, key in numbers.items() if key in node},
    )


async def _get(asking: aiohttp.ClientSession, url: str) -> Json:
    async with asking.get(url) as answer:
        found: Json = await answer.json(content_type=None)
        return found


async def _beans(asking: aiohttp.ClientSession, url: str, service: str, name: str) -> dict[str, Json]:
    answer = await _get(asking, f"{url}/jmx?qry=Hadoop:service={service},name={name}")
    return {bean["name"].rpartition("=")[2]: bean for bean in answer["beans"]}


async def _listens(peer: Peer, port: int) -> bool:
    try:
        async with asyncio.timeout(ASK_SECONDS):
            _, writer = await asyncio.open_connection(peer.address, port)
    except OSError:
        return False
    writer.close()
    return True
