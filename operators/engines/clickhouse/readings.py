"""Asks one server how it is. Every column here is in ClickHouse 18 and in today's manual, and none reads ZooKeeper."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from operators.engines.clickhouse import sql
from operators.runtime.contract import ASK_SECONDS, Credentials, EngineError, Peer

_QUERY = f"""
SELECT 'mark' AS kind, '' AS db, '' AS name, toUInt64(count()) AS one, toUInt64(0) AS two
    FROM (SELECT name AS found FROM system.databases) WHERE found = '{sql.MARK}'
UNION ALL SELECT 'listed', '', '', toUInt64(count()), toUInt64(0) FROM system.clusters WHERE cluster = 'main'
UNION ALL SELECT 'replica', database, table, toUInt64(is_readonly OR is_session_expired), toUInt64(absolute_delay)
    FROM system.replicas
UNION ALL SELECT concat('path', zookeeper_path), database, table, toUInt64(0), toUInt64(0) FROM system.replicas
UNION ALL SELECT 'parts', database, table, toUInt64(sum(rows)), toUInt64(sum(bytes_on_disk))
    FROM system.parts WHERE active AND database NOT IN {sql.OWN_DATABASES} GROUP BY database, table
UNION ALL SELECT 'plain', database, name, toUInt64(0), toUInt64(0)
    FROM system.tables WHERE engine IN ('Log', 'TinyLog', 'StripeLog', 'Memory')
    AND database NOT IN {sql.OWN_DATABASES} AND database != ''
"""


@dataclass(frozen=True)
class Server:
    joined: bool = True
    listed: int = 0
    """The servers in its `remote_servers`."""
    read_only: Sequence[str] = ()
    lag_seconds: int = 0
    filled: Sequence[str] = ()
    """The tables that have rows here."""
    paths: Mapping[str, str] = field(default_factory=dict)
    """Of the replicated tables, in ZooKeeper. Servers have the same rows only where they have the same path."""
    rows: int = 0
    data_bytes: int = 0


async def read_server(peer: Peer, credentials: Credentials) -> Server | None:
    try:
        rows = await sql.run(peer, credentials, _QUERY, seconds=2 * ASK_SECONDS)
    except EngineError:
        return None
    plain = [(database, table) for kind, database, table, *_ in rows if kind == "plain"]
    return parse(rows, [".".join(table) for table in await _having_rows(peer, credentials, plain)])


async def _having_rows(peer: Peer, credentials: Credentials, tables: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """No system table says it of these. One that is being written to cannot be read, and then all count."""
    probes = (f"SELECT toUInt32({n}) AS n FROM {sql.name(*table)} LIMIT 1" for n, table in enumerate(tables))
    try:
        found = await sql.run(peer, credentials, " UNION ALL ".join(probes), seconds=ASK_SECONDS) if tables else []
    except EngineError:
        return tables
    return [tables[n] for (n,) in found]


def parse(rows: Sequence[Sequence[Any]], plain_filled: Sequence[str]) -> Server:
    by_kind: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    for kind, database, table, one, two in rows:
        by_kind[kind][f"{database}.{table}"] = int(one), int(two)
    replicas, parts = by_kind["replica"], by_kind["parts"]
    filled = sorted([*(table for table, (count, _) in parts.items() if count), *plain_filled])
    return Server(
        joined=any(count for count, _ in by_kind["mark"].values()),
        listed=sum(count for count, _ in by_kind["listed"].values()),
        read_only=sorted(table for table, (read_only, _) in replicas.items() if read_only),
        lag_seconds=max((delay for _, delay in replicas.values()), default=0),
        filled=filled,
        paths={
            table: kind.removeprefix("path") for kind in by_kind if kind.startswith("path") for table in by_kind[kind]
        },
        rows=sum(count for count, _ in parts.values()),
        data_bytes=sum(size for _, size in parts.values()),
    )
