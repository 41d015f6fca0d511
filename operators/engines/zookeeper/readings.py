"""Asks one server how it is, through ZooKeeper's four-letter commands."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass

from operators.engines.zookeeper.definition import CLIENT_PORT
from operators.runtime.contract import ASK_SECONDS


@dataclass(frozen=True)
class Ensemble:
    """What a leader knows."""

    version: int
    voters: Mapping[int, int]
    """The quorum port of each, by server id."""
    synced_voters: int
    """Itself included."""


@dataclass(frozen=True)
class Server:
    mode: str | None = None
    """None while it is in no quorum."""
    zxid: int = 0
    znodes: int = 0
    connections: int = 0
    ensemble: Ensemble | None = None


async def ask(address: str, command: str) -> str:
    reader, writer = await asyncio.open_connection(address, CLIENT_PORT)
    try:
        writer.write(command.encode())
        return (await reader.read()).decode(errors="replace")
    finally:
        writer.close()


async def read_server(address: str) -> Server | None:
    try:
        async with asyncio.timeout(ASK_SECONDS):
            stats = _pairs(await ask(address, "srvr"), ": ")
            if "Mode" not in stats:
                return Server()
            leads = stats["Mode"] == "leader"
            ensemble = parse_ensemble(await ask(address, "conf"), await ask(address, "mntr")) if leads else None
    except OSError:
        return None
    if leads and ensemble is None:
        return Server()  # It lost the lead between two questions.
    return Server(stats["Mode"], int(stats["Zxid"], 16), int(stats["Node count"]), int(stats["Connections"]), ensemble)


def parse_ensemble(conf: str, mntr: str) -> Ensemble | None:
    version, numbers = _pairs(conf, "=").get("version"), _pairs(mntr, "\t")
    if version is None or "zk_synced_followers" not in numbers:
        return None
    voters = re.findall(r"^server\.(\d+)=[^:]+:(\d+):\d+:participant", conf, re.MULTILINE)
    return Ensemble(
        version=int(version, 16),
        voters={int(id_): int(port) for id_, port in voters},
        synced_voters=1 + int(numbers["zk_synced_followers"]) - int(numbers.get("zk_synced_non_voting_followers", 0)),
    )


def _pairs(text: str, separator: str) -> dict[str, str]:
    return dict(line.split(separator, 1) for line in text.splitlines() if separator in line)
