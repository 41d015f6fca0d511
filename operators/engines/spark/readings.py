"""Asks the master, through the gate in front of its pages. It is the only one who knows which workers count."""

from collections.abc import Sequence
from dataclasses import dataclass

import aiohttp

from operators.runtime import web
from operators.runtime.contract import Credentials, Peer
from platform_core.kube.kinds import Json


@dataclass(frozen=True)
class Worker:
    address: str
    state: str
    """ALIVE, DECOMMISSIONED, DEAD, or UNKNOWN while the master recovers."""
    cores: int = 0
    cores_used: int = 0
    memory_mib: int = 0
    memory_used_mib: int = 0


@dataclass(frozen=True)
class Application:
    id: str
    name: str
    state: str
    """WAITING until its first executor, RUNNING, or UNKNOWN while the master recovers."""
    executor_mib: int = 0


@dataclass(frozen=True)
class Master:
    state: str
    workers: Sequence[Worker] = ()
    applications: Sequence[Application] = ()


async def read_master(master: Peer, credentials: Credentials) -> Master | None:
    url = f"{master.url(web.PORT)}/json/"
    try:
        async with web.session(credentials) as session, session.get(url, raise_for_status=True) as answer:
            return parse_master(await answer.json(content_type=None))
    except (aiohttp.ClientError, TimeoutError, ValueError):
        return None


def parse_master(state: Json) -> Master:
    workers = [
        Worker(w["host"].strip("[]"), w["state"], w["cores"], w["coresused"], w["memory"], w["memoryused"])
        for w in state["workers"]
    ]
    applications = [Application(a["id"], a["name"], a["state"], a["memoryperexecutor"]) for a in state["activeapps"]]
    return Master(state["status"], workers, applications)
