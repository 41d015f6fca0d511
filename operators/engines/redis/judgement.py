"""What the readings mean: who is the primary, who serves, and who may stop. Pure functions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from operators.engines.redis.definition import PORT, SENTINEL_PORT
from operators.engines.redis.readings import Sentinel, Server
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import Health, Membership, MemberStatus, Verdict


@dataclass(frozen=True, kw_only=True)
class RedisSurvey(Survey):
    sentinels: Mapping[str, Sentinel]
    other_password: Sequence[tuple[str, int]] = ()
    """The member and port of each server and Sentinel whose password for clients is not the Secret's."""
    cluttered: Sequence[str] = ()
    """The members whose Sentinels remember a finished backup as a replica, and could be reset now."""


def survey(peers: Sequence[Peer], servers: Mapping[str, Server], sentinels: Mapping[str, Sentinel]) -> RedisSurvey:
    # Like the Sentinels themselves, believe the highest epoch.
    newest = max(sentinels.values(), key=lambda sentinel: sentinel.epoch, default=None)
    named = servers.get(newest.primary) if newest else None
    primary = newest.primary if newest and named and named.is_primary else None

    reports = {}
    for peer in peers:
        if server := servers.get(peer.name):
            role = "primary" if peer.name == primary else None if server.is_primary else "replica"
            trouble = _trouble(peer.name, primary, servers, sentinels)
            if not trouble and peer.labelled_role != role:
                trouble = "its Service does not follow it yet"
            lag = {"lag_bytes": max(servers[primary].offset - server.offset, 0)} if primary else {}
            reports[peer.name] = Report(
                health=Health.RECOVERING if trouble else Health.SERVING,
                message=trouble or "",
                role=role,
                leader=peer.name == primary,
                membership=Membership.JOINED,
                metrics={**server.metrics, **lag},
            )
        elif peer.address and peer.name not in sentinels:
            reports[peer.name] = Report(message="neither its Redis nor its Sentinel answers")

    # A reset makes a Sentinel find the others again through the primary, so that must be there.
    known = {name for sentinel in sentinels.values() for name in (*sentinel.sentinels, *sentinel.servers)}
    calm = primary and all(
        peer.name in reports and reports[peer.name].health is Health.SERVING for peer in peers if peer.address
    )
    strangers = sorted(known - {peer.name for peer in peers}) if calm else []
    resettable = calm and not any(server.dumping for server in servers.values())
    cluttered = [name for name, sentinel in sentinels.items() if resettable and sentinel.remembers_dump]

    # Users are not replicated: each process has its own.
    other_password = [(name, PORT) for name, server in servers.items() if not server.password_current]
    other_password += [(name, SENTINEL_PORT) for name, sentinel in sentinels.items() if not sentinel.password_current]
    upkeep = None
    if other_password:
        upkeep = f"{', '.join(sorted({name for name, _ in other_password}))} must take the password in the Secret"
    elif cluttered:
        upkeep = "the Sentinels took a backup for a replica, and must forget it"
    return RedisSurvey(
        reports=reports,
        strangers=strangers,
        upkeep=upkeep,
        sentinels=sentinels,
        other_password=other_password,
        cluttered=cluttered,
    )


def _trouble(
    name: str, primary: str | None, servers: Mapping[str, Server], sentinels: Mapping[str, Sentinel]
) -> str | None:
    server, own = servers[name], sentinels.get(name)
    if server.loading:
        return "it is loading its data"
    if own is None:
        return "its Sentinel does not answer"
    if primary is None:
        return "it waits for a primary; if none can come back, run /script/engine/promote in the best replica"
    if own.primary != primary or own.failing_over:
        return "a failover is under way"
    if name == primary:
        return None
    if server.follows != primary or not server.in_sync:
        return f"it is synchronizing with {primary}"
    # A restarted member has a new address. It adds no safety until the others have found it there, and it them.
    for other, theirs in sentinels.items():
        senior = other == primary or (other in servers and servers[other].in_sync and theirs.uptime >= own.uptime)
        if other != name and senior and not (theirs.sees(name) and own.sees(other)):
            return f"it and the Sentinel on {other} do not see each other yet"
    return None


def can_stop(seen: RedisSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if not others:
        return Verdict(warnings=["it is the only member, so Redis is down until it is back"])
    serving = [other for other in others if other.serving]
    if member.leader and not serving:
        return Verdict(blockers=[f"no replica is in sync to take over from {member.name}"])
    if not member.leader and not any(other.leader for other in serving):
        return Verdict(blockers=[f"no primary is serving, and {member.name} may have the newest data"])
    if len(others) == 1:
        return Verdict(warnings=[f"{others[0].name} holds the only live copy meanwhile"])

    # Sentinels never forget on their own, so one that was removed still counts towards the majority that they need.
    voters = 1 + max([len(others), *(len(sentinel.sentinels) for sentinel in seen.sentinels.values())])
    needed = voters // 2 + 1
    if member.name in seen.sentinels and len(serving) < needed:
        down = ", ".join(other.name for other in others if not other.serving) or "a removed member"
        return Verdict(
            blockers=[
                f"with {down} down, {len(serving)} of {voters} Sentinels would be left; a failover needs {needed}"
            ]
        )
    return Verdict()
