"""This member, its peers, and what their Sentinels believe."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from platform_agent.configini import values

from .wire import Connection

PORT = 6379
SENTINEL_PORT = 26379
LOCAL = "127.0.0.1"
DATA = Path("/data")

HOLDS_DATA = DATA / "in-sync"
"""Exists once the volume has held the cluster's data; its time is when it last did. An empty replica has files too."""


def say(message: str) -> None:
    print(f"moorage: {message}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Belief:
    """What one Sentinel believes. All names are DNS names."""

    primary: str
    epoch: int
    flags: list[str]
    replicas: list[str]
    successors: list[str]
    """The replicas that it could promote."""
    promoted: str | None
    """The one that it has promoted, while it still points the others there."""
    outvoted: bool = False
    """It is out of touch with a majority, which may have chosen another primary without it."""


@dataclass(frozen=True)
class Group:
    name: str
    project: str
    me: str
    hosts: list[str]
    bootstrapped: bool
    password: str = field(repr=False)
    """The members' own."""

    @classmethod
    def load(cls) -> Self:
        given = values.load()
        return cls(
            name=given["cluster.name"],
            project=given["cluster.project"],
            me=given["member.host"],
            hosts=given["pool.redis.hosts"].split(","),
            bootstrapped=given["cluster.bootstrapped"] == "true",
            password=given["secret.internalPassword"],
        )

    @property
    def witnesses(self) -> int:
        """So many Sentinels include one of any majority, so one of them knows of the last failover."""
        return (len(self.hosts) + 1) // 2

    def connect(self, host: str, port: int = PORT) -> Connection:
        return Connection(LOCAL if host == self.me else host, port, self.password)

    def is_primary(self, host: str) -> bool:
        try:
            with self.connect(host) as server:
                return server.replication()["role"] == "master"
        except OSError:
            return False

    def belief(self, sentinel: Connection) -> Belief:
        primary = _fields(sentinel.call("SENTINEL", "MASTER", self.name))
        replicas = [_fields(each) for each in sentinel.call("SENTINEL", "REPLICAS", self.name)]
        replicas = [each for each in replicas if each["ip"].partition(".")[2] == self.me.partition(".")[2]]
        others = [_fields(each)["flags"] for each in sentinel.call("SENTINEL", "SENTINELS", self.name)]
        return Belief(
            outvoted=len(others) >= 2 and 2 * sum("s_down" in flags for flags in others) > len(others),
            primary=primary["ip"],
            epoch=int(primary["config-epoch"]),
            flags=primary["flags"].split(","),
            replicas=[each["ip"] for each in replicas],
            successors=[each["ip"] for each in replicas if _promotable(each)],
            promoted=next((each["ip"] for each in replicas if "promoted" in each["flags"].split(",")), None),
        )

    def beliefs(self, hosts: list[str]) -> dict[str, Belief]:
        """Of the Sentinels that answer, the newest first."""

        def ask(host: str) -> Belief | None:
            try:
                with self.connect(host, SENTINEL_PORT) as sentinel:
                    return self.belief(sentinel)
            except OSError:
                return None

        with ThreadPoolExecutor(max(len(hosts), 1)) as threads:
            answers = [(host, belief) for host, belief in zip(hosts, threads.map(ask, hosts), strict=True) if belief]
        return dict(sorted(answers, key=lambda answer: -answer[1].epoch))


def _fields(reply: list[str]) -> dict[str, str]:
    return dict(zip(reply[::2], reply[1::2], strict=True))


def _promotable(replica: dict[str, str]) -> bool:
    # Until a Sentinel has heard from a replica, it shows no master and the default priority.
    return replica["flags"] == "slave" and replica["master-host"] != "?" and replica["slave-priority"] != "0"
