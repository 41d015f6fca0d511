"""What the readings mean: who is the primary, who serves, who may stop, and who must restart. Pure functions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from operators.engines.postgres.definition import STRICT_FROM
from operators.engines.postgres.readings import Server
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import Health, Membership, MemberStatus, Verdict

_FAILING = "failing, or over a minute behind; WAL piles up on the volumes, and the primary's log says why"


@dataclass(frozen=True, kw_only=True)
class PostgresSurvey(Survey):
    servers: Mapping[str, Server]
    primary: str | None
    to_restart: str | None = None
    """The member that `upkeep` restarts."""


def survey(peers: Sequence[Peer], servers: Mapping[str, Server]) -> PostgresSurvey:
    # One that was cut off may not have stepped down yet. Its successor is on a later timeline.
    newest = max((server.timeline or 0 for server in servers.values()), default=0)
    leading = [name for name, s in servers.items() if s.is_primary and s.sees_leader and s.timeline == newest]
    primary = leading[0] if len(leading) == 1 else None

    reports = {}
    for peer in peers:
        if server := servers.get(peer.name):
            follows = server.state == "running" and not server.is_primary
            role = "primary" if peer.name == primary else "replica" if follows else None
            trouble = _trouble(peer.name, primary, servers)
            if not trouble and peer.labelled_role != role:
                trouble = "its Service does not follow it yet"
            metrics = {"timeline": server.timeline} if server.timeline else {}
            if primary and role:
                metrics["lag_bytes"] = max(servers[primary].position - server.position, 0)
            reports[peer.name] = Report(
                health=Health.RECOVERING if trouble else Health.SERVING,
                message=trouble or "",
                role=role,
                leader=peer.name == primary,
                membership=Membership.JOINED,
                metrics=metrics,
            )
        elif peer.address:
            reports[peer.name] = Report(message="its Patroni does not answer; its log says what it waits for")
    facts = {"Commits": _commits(len(peers), servers[primary])} if primary else {}
    if primary and (archive := servers[primary].archive):
        facts["WAL archive"] = "current" if archive == "current" else _FAILING
    return PostgresSurvey(reports=reports, facts=facts, servers=servers, primary=primary)


def _trouble(name: str, primary: str | None, servers: Mapping[str, Server]) -> str | None:
    server = servers[name]
    if name == primary:
        return None
    if server.state == "creating replica":
        return "it is copying the data from a peer"
    if server.is_primary:
        return "it has lost the lead, and is stepping down"
    if primary is None:
        return "it waits for a primary; only a member that is sure to have every commit can become one"
    if server.state != "running":
        return "Patroni is starting its PostgreSQL"
    if not server.streaming or server.timeline != servers[primary].timeline:
        return f"it does not stream from {primary} yet; if its log says that WAL has been removed, rebuild it"
    # The first makes it a copy of each commit, and the second lets it take over.
    if name not in servers[primary].confirmers or not server.voter:
        return f"it is catching up, and does not confirm the commits of {primary} yet"
    return None


def _commits(size: int, primary: Server) -> str:
    if primary.confirmers:
        return "confirmed by a replica"
    return "waiting, as no replica is in sync" if size >= STRICT_FROM else "on the primary alone"


def can_stop(seen: PostgresSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if not others:
        return Verdict(warnings=["it is the only member, so PostgreSQL is down until it is back"])
    serving = [other for other in others if other.serving]
    if member.leader and not serving:
        return Verdict(blockers=[f"no replica is in sync to take over from {member.name}"])
    if not member.leader and not any(other.leader for other in serving):
        return Verdict(blockers=[f"no primary is serving, and {member.name} may have the newest data"])
    if len(serving) > 1:
        return Verdict()
    if len(others) + 1 < STRICT_FROM:
        return Verdict(warnings=[f"{serving[0].name} holds the only live copy meanwhile"])
    # One that the primary does not count on takes nothing away, and stopping it may be the way to mend it.
    if seen.primary and not member.leader and member.name not in seen.servers[seen.primary].confirmers:
        return Verdict()
    down = ", ".join(other.name for other in others if not other.serving)
    return Verdict(blockers=[f"with {down} down, no replica would be left to confirm commits, and all would wait"])


def next_to_lower(seen: PostgresSurvey, primary_limits: Mapping[str, int]) -> str | None:
    """A replica keeps its primary's higher limits, whatever its own file says. So the primary restarts first."""
    if seen.primary is None or any(report.health is not Health.SERVING for report in seen.reports.values()):
        return None
    if seen.servers[seen.primary].lowered:
        return seen.primary
    for name, server in seen.servers.items():
        # A restart that could lower nothing would be repeated for ever.
        if any(key in primary_limits and primary_limits[key] <= value for key, value in server.lowered.items()):
            return name
    return None


def other_majors(running: str, versions: Iterable[str]) -> dict[str, str]:
    major = running.partition(".")[0]
    reason = (
        f"only PostgreSQL {major} can read its data. Create a new cluster of that version, stop the writers, copy the"
        " data with `pg_dumpall --globals-only` and `pg_dump --create`, and point the clients there; the manual's page"
        " on PostgreSQL has the commands"
    )
    return {version: reason for version in versions if version.partition(".")[0] != major}
