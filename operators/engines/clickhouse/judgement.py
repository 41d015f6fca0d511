"""What the readings mean. There is no leader: every replica of a shard takes writes, and the others fetch them."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from operators.engines.clickhouse.readings import Server
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import Floor, Health, Membership, MemberStatus, Verdict

CURRENT_SECONDS = 10
"""A replica that is no further behind is current. What it still lacks, it fetches while its twin is leaving."""

_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class ClickHouseSurvey(Survey):
    servers: Mapping[str, Server] = field(default_factory=dict)
    per_shard: int
    listed: int
    """How many servers, from the first on, are in `remote_servers`."""
    to_list: int

    def shard(self, ordinal: int) -> int:
        return ordinal // self.per_shard + 1

    @property
    def lagging(self) -> list[str]:
        """Those that have yet to read the present list."""
        return [name for name, server in self.servers.items() if server.listed != self.listed]


def survey(
    peers: Sequence[Peer], servers: Mapping[str, Server], *, per_shard: int, listed: int, wanted: int
) -> ClickHouseSurvey:
    reports = {
        peer.name: _report(servers[peer.name], peer.ordinal // per_shard + 1, peer.ordinal < listed)
        for peer in peers
        if peer.name in servers
    }
    shards, floors = 0, {}
    for peer in peers:
        first = peer.ordinal - peer.ordinal % per_shard
        earlier = [servers[each.name] for each in peers if each.ordinal < first and each.name in servers]
        if peer.name in servers and (tables := only_on(servers[peer.name], earlier)):
            shards = first // per_shard + 1
            advice = "copy that to the other shards, and empty it there first"
            floors[peer.pool] = Floor(
                replicas=first + per_shard, reason=f"shard {shards} holds data, in {_some(tables)}; {advice}"
            )

    # A server is listed once it has the tables. One that scale-in unlisted comes back if it turns out to hold data.
    joined = {peer.ordinal for peer in peers if peer.name in servers and servers[peer.name].joined}
    to_list = min(listed, max(len(peers), wanted))
    while to_list in joined and to_list < max(wanted, shards * per_shard):
        to_list += 1
    outdated = to_list != listed or any(server.listed != listed for server in servers.values())
    return ClickHouseSurvey(
        reports=reports,
        servers=servers,
        per_shard=per_shard,
        listed=listed,
        to_list=to_list,
        floors=floors,
        upkeep="remote_servers follows the members" if outdated else None,
        facts={"Shards": str(wanted // per_shard), "Replicas of each": str(per_shard)},
    )


def only_on(server: Server, others: Iterable[Server]) -> list[str]:
    """The tables whose rows none of the others has. A path without {shard} is one table on every shard."""
    elsewhere = {path for other in others for path in other.paths.values()}
    return [table for table in server.filled if server.paths.get(table) not in elsewhere]


def is_spare(servers: Sequence[Server], staying: int) -> bool:
    """Whether the first servers have every row of the rest."""
    stay, go = servers[:staying], servers[staying:]
    fetched = not any(server.filled for server in go) or any(server.lag_seconds == 0 for server in stay)
    return fetched and not any(only_on(server, stay) for server in go)


def _report(server: Server, shard: int, is_listed: bool) -> Report:
    waits = ""
    if not server.joined:
        waits = "it is getting the cluster's tables, and its shard's data"
    elif server.read_only:
        waits = f"it has no session with ZooKeeper, or no state there, for {_some(server.read_only)}"
    elif not is_listed:
        waits = "it is not in remote_servers"
    metrics = {
        "shard": shard,
        "rows": server.rows,
        "data_bytes": server.data_bytes,
        "read_only_tables": len(server.read_only),
    }
    return Report(
        health=Health.RECOVERING if waits else Health.SERVING,
        message=waits,
        role="server",
        membership=Membership.JOINED if server.joined else Membership.OUTSIDE,
        metrics=metrics | {"lag_seconds": server.lag_seconds},
    )


def can_stop(seen: ClickHouseSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    shard = seen.shard(member.ordinal)
    twins = [other for other in others if seen.shard(other.ordinal) == shard]
    silent = [each.name for each in (member, *twins) if each.name not in seen.servers]
    drain_blockers = [f"shard {shard} may hold data on {', '.join(silent)}, which does not answer"] if silent else []
    if not twins:
        only = f"it is the only replica of shard {shard}"
        warning = f"{only}, so queries that need that shard fail until it is back"
        return Verdict(warnings=[warning], drain_blockers=drain_blockers, no_rebuild=only)

    blockers = []
    if not any(twin.serving and seen.servers[twin.name].lag_seconds <= CURRENT_SECONDS for twin in twins):
        states = ", ".join(f"{twin.name} is {'behind' if twin.serving else 'down'}" for twin in twins)
        blockers.append(f"no other replica of shard {shard} is current: {states}")
    elif member.name not in seen.servers:  # Of one that is down, this is asked only before a rebuild.
        blockers.append(f"{member.name} does not answer, and may have rows that no other server has")
    by_shard = itertools.groupby(others, lambda other: seen.shard(other.ordinal))
    for number, replicas in by_shard:
        if (
            number != shard
            and number <= seen.shard(seen.listed - 1)
            and not any(each.name in seen.servers for each in replicas)
        ):
            blockers.append(f"shard {number} is down, and {member.name} may hold rows for it")
    copies = [seen.servers[twin.name] for twin in twins if twin.name in seen.servers]
    own = only_on(seen.servers.get(member.name, Server()), copies) if copies else []
    alone = f"no other server has its rows of {_some(own)}" if own else None
    return Verdict(
        blockers=blockers,
        warnings=[f"{alone}, so those are away until it is back"] if alone else [],
        drain_blockers=drain_blockers,
        no_rebuild=alone,
    )


def _some(tables: Sequence[str]) -> str:
    return ", ".join(table[:100] for table in tables[:_NAMED]) + (" and more" if len(tables) > _NAMED else "")
