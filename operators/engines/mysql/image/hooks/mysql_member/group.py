"""This member, its peers, and the statements that put it in a group."""

import ssl
import sys
import uuid
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeAlias

import pymysql

from platform_agent.backups import restore
from platform_agent.configini import values

from .state import ACCOUNT, PORT, QUERY, State

CONFIG = "/config/my.cnf"
DATA = Path("/data/mysql")
SOCKET = "/tmp/mysql.sock"
ASK_SECONDS = 2
JOIN_SECONDS = 300
NEVER_CLONE = 2**63 - 1
"""MySQL's default threshold. It still clones when no donor has the binary logs that are needed."""

FAILURES = (pymysql.MySQLError, OSError)
Connection: TypeAlias = "pymysql.Connection[Any]"

_LAST_VIEW = Path("/data/last-view")

# Each server makes its own certificate, so there is nothing to verify it against.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_TLS.check_hostname = False
_TLS.verify_mode = ssl.CERT_NONE


def say(message: str) -> None:
    print(f"moorage: {message}", file=sys.stderr, flush=True)


def run(server: Connection, statement: str, *arguments: object) -> list[Any]:
    with server.cursor() as cursor:
        cursor.execute(statement, arguments or None)
        return list(cursor.fetchall())


def quoted(name: str) -> str:
    return f"`{name.replace('`', '``')}`"


def logins(given: Mapping[str, str]) -> dict[str, str]:
    """The passwords of the two accounts that every cluster has."""
    return {given["secret.username"]: given["secret.password"], ACCOUNT: given["secret.internalPassword"]}


def read(server: Connection) -> State:
    return State.from_row(run(server, QUERY)[0])


def last_view() -> set[str]:
    """Who was online when this member last was. The list of hosts reaches a running pod up to a minute late."""
    return set(_LAST_VIEW.read_text().split()) if _LAST_VIEW.exists() else set()


def keep_view(hosts: Collection[str]) -> None:
    draft = _LAST_VIEW.with_suffix(".new")
    draft.write_text("\n".join(sorted(hosts)))
    draft.replace(_LAST_VIEW)


@dataclass(frozen=True)
class Group:
    project: str
    me: str
    hosts: list[str]
    bootstrapped: bool
    restoring: bool
    account_password: str = field(repr=False)

    @classmethod
    def load(cls) -> Self:
        given = values.load()
        return cls(
            project=given["cluster.project"],
            me=given["member.host"],
            hosts=given["pool.mysql.hosts"].split(","),
            bootstrapped=given["cluster.bootstrapped"] == "true",
            restoring=restore.wanted(given),
            account_password=given["secret.internalPassword"],
        )

    @property
    def known_hosts(self) -> set[str]:
        return {self.me, *self.hosts, *last_view()}

    def connect(self, host: str, seconds: int = ASK_SECONDS) -> Connection:
        route: dict[str, Any] = {"unix_socket": SOCKET} if host == self.me else {"host": host, "ssl": _TLS}
        return pymysql.connect(
            user=ACCOUNT,
            password=self.account_password,
            port=PORT,
            autocommit=True,
            connect_timeout=ASK_SECONDS,
            read_timeout=seconds,
            write_timeout=seconds,
            **route,
        )

    def states(self, hosts: Collection[str]) -> dict[str, State]:
        """Of those that answer."""

        def ask(host: str) -> State | None:
            try:
                with self.connect(host) as server:
                    return read(server)
            except FAILURES:
                return None

        with ThreadPoolExecutor(len(hosts)) as threads:
            # A stale name can lead to another member, which has been given the address since.
            return {
                h: state for h, state in zip(hosts, threads.map(ask, hosts), strict=True) if state and state.host == h
            }

    def join(self, primary: State, *, clone: bool) -> None:
        seeds = [host for host, seat in primary.view.items() if seat.state == "ONLINE"]
        self._start(primary.group_name, seeds, first=False, clone=clone)

    def start_anew(self) -> None:
        """Under a new name, which is the source of its transactions' ids.

        So no id is ever given out twice, and a member with transactions that this one lacks is always found out.
        """
        self._start(str(uuid.uuid4()), [], first=True, clone=False)

    def leave(self) -> None:
        with self.connect(self.me, JOIN_SECONDS) as server:
            run(server, "STOP GROUP_REPLICATION")

    def _start(self, name: str | None, seeds: list[str], *, first: bool, clone: bool) -> None:
        with self.connect(self.me, JOIN_SECONDS) as server:
            run(server, "SET GLOBAL group_replication_group_name = %s", name)
            run(server, "SET GLOBAL group_replication_group_seeds = %s", ",".join(f"{h}:{PORT}" for h in seeds))
            run(server, "SET GLOBAL group_replication_clone_threshold = %s", 1 if clone else NEVER_CLONE)
            run(server, "SET GLOBAL group_replication_bootstrap_group = %s", int(first))
            try:
                run(server, "START GROUP_REPLICATION USER = %s, PASSWORD = %s", ACCOUNT, self.account_password)
            finally:
                if first:
                    run(server, "SET GLOBAL group_replication_bootstrap_group = OFF")
