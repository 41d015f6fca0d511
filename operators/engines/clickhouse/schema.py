"""Gives a server the cluster's databases and tables, and takes them away again. Replication brings the rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from operators.engines.clickhouse import sql
from operators.runtime import znodes
from operators.runtime.contract import Context, EngineError, Peer

STATEMENT_SECONDS = 20

_DATABASES = f"SELECT name FROM system.databases WHERE name NOT IN {sql.OWN_DATABASES}"
# A materialized view makes and drops its inner table itself. What stores rows comes before what refers to it.
_TABLES = f"""
SELECT database, name, create_table_query FROM system.tables
WHERE database NOT IN {sql.OWN_DATABASES} AND database != '' AND name NOT LIKE '.inner%'
ORDER BY engine LIKE '%View', engine IN ('Distributed', 'Merge', 'Buffer'), database, name
"""


@dataclass(frozen=True)
class Schema:
    context: Context
    peer: Peer

    async def run(self, statement: str) -> list[list[str]]:
        return await sql.run(self.peer, self.context.credentials, statement, seconds=STATEMENT_SECONDS)

    async def databases(self) -> set[str]:
        return {name for (name,) in await self.run(_DATABASES)}

    async def tables(self) -> dict[tuple[str, str], str]:
        return {(database, name): statement for database, name, statement in await self.run(_TABLES)}

    async def complete_from(self, donor: "Schema", *, twin: bool) -> bool:
        """Whether it lacked nothing. A view that fails for lack of another one is made in a later call."""
        for database in await donor.databases() - await self.databases():
            ((statement,),) = await donor.run(f"SHOW CREATE DATABASE {sql.name(database)}")
            await self.run(statement)
        own, wanted = await self.tables(), await donor.tables()
        if not twin and (doubled := counted_twice(wanted)):
            raise EngineError(
                f"{doubled} has no {{shard}} in its path in ZooKeeper, so a new shard would hold the same rows, and its"
                " Distributed table would count them twice; make it anew with {shard}, or set replicas back"
            )
        missing = {table: statement for table, statement in wanted.items() if table not in own}
        refusals = []
        for table, statement in missing.items():
            try:
                await self._create(statement)
            except sql.Refused as refusal:
                refusals.append(f"cannot create {'.'.join(table)}: {refusal}")
        if refusals and len(refusals) == len(missing):
            raise EngineError(refusals[0])
        return not missing

    async def _create(self, statement: str) -> None:
        try:
            await self.run(statement)
        except sql.Refused as refusal:
            if (path := former_self(str(refusal), self.peer.name)) is None:
                raise
            await znodes.remove(self.context, path)
            await self.run(statement)

    async def clear(self) -> None:
        """The last replica of a table takes its state in ZooKeeper with it."""
        for table in reversed(await self.tables()):
            await self.run(f"DROP TABLE {sql.name(*table)}")
        for database in [*(await self.databases() - {"default"}), sql.MARK]:
            await self.run(f"DROP DATABASE IF EXISTS {sql.name(database)}")


def counted_twice(tables: Mapping[tuple[str, str], str]) -> str | None:
    """A table below a Distributed one over all shards, which would be the same table on each."""
    for statement in tables.values():
        if found := re.search(r"ENGINE = Distributed\('?(?:main|\{cluster\})'?, '?([^',]+)'?, '?([^',)]+)", statement):
            path = re.search(r"ENGINE = Replicated\w+\('([^']*)'", tables.get((found[1], found[2]), ""))
            if path and "{shard}" not in path[1]:
                return f"{found[1]}.{found[2]}"
    return None


def former_self(refusal: str, member: str) -> str | None:
    """Where ZooKeeper still has the replica that this member was, before it lost its volume. Never another's."""
    found = re.search(rf"Replica (/\S+/replicas/{re.escape(member)}) already exists", refusal)
    return found[1] if found else None
