"""What the readings mean: who is the primary, who serves, and who may stop. Pure functions."""

from collections.abc import Iterable, Mapping, Sequence

from operators.engines.mysql.definition import DEFINITION
from operators.engines.mysql.image.hooks.mysql_member import cold_start
from operators.engines.mysql.image.hooks.mysql_member.state import State, series, short
from operators.runtime.contract import Peer, Report
from platform_core.resources.status import Health, Membership, MemberStatus, Verdict


def reports(peers: Sequence[Peer], states: Mapping[str, State], *, bootstrapped: bool) -> dict[str, Report]:
    """`states` is by host."""
    # A primary that is cut off goes on saying so for seconds, but it commits nothing, so its successor has more.
    claimants = [state for state in states.values() if state.role == "primary"]
    primary = max(claimants, key=lambda state: len(state.applied), default=None)
    if primary is None:
        waiting = _without_primary([peer.host for peer in peers], states, bootstrapped)
        return {peer.name: Report(Health.RECOVERING, waiting) for peer in peers if peer.host in states}
    return {peer.name: _report(peer, states[peer.host], primary) for peer in peers if peer.host in states}


def _without_primary(hosts: Sequence[str], states: Mapping[str, State], bootstrapped: bool) -> str:
    if any(state.online for state in states.values()):
        return "the group is electing a primary"
    if not bootstrapped:
        return "the group forms once all its members answer"
    if reason := cold_start.obstacle(hosts, states):
        return f"the group is down: {reason}"
    return f"the group is down, and {short(cold_start.starter(states) or '')} is to start it; its log says more"


def _report(peer: Peer, state: State, primary: State) -> Report:
    seat = primary.view.get(peer.host)
    counted = state.online and seat is not None and seat.state == "ONLINE"
    role = "primary" if state is primary else "replica" if counted else None
    if state.status == "OFFLINE" and (reason := state.barred_from(primary)):
        return Report(Health.FAILED, reason, membership=Membership.OUTSIDE)
    if state.status == "RECOVERING":
        trouble = "it is cloning the data, or catching up"
    elif not counted:
        trouble = "it is joining the group"
    elif not state.applied:
        trouble = "it waits for the group's first transaction"
    else:
        trouble = "" if peer.labelled_role == role else "its Service does not follow it yet"
    return Report(
        health=Health.RECOVERING if trouble else Health.SERVING,
        message=trouble,
        role=role,
        leader=state is primary,
        membership=Membership.JOINED if seat else Membership.OUTSIDE,
        metrics={"lag_transactions": primary.applied.beyond(state.applied), "connections": state.connections},
    )


def barred_versions(reached: Iterable[str]) -> dict[str, str] | None:
    """A server upgrades its data folder as it starts. So a series is barred before any member runs a later one."""
    newest = max(map(series, reached), default=())
    reason = (
        f"MySQL cannot take a data folder back from {'.'.join(map(str, newest))}; restore a backup from before the"
        " upgrade, or load a mysqldump of your databases into a new cluster"
    )
    return {entry.version: reason for entry in DEFINITION.versions if series(entry.version) < newest} or None


def can_stop(member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if not others:
        return Verdict(warnings=["it is the only member, so MySQL is down until it is back"])
    serving = [other for other in others if other.serving]
    if member.leader and not serving:
        return Verdict(blockers=[f"no replica is online to take over from {member.name}"])
    if not member.leader and not any(other.leader for other in serving):
        return Verdict(blockers=[f"no primary is serving, and {member.name} may have the newest data"])
    if len(others) == 1:
        return Verdict(warnings=[f"{others[0].name} holds the only live copy meanwhile"])

    # The group would shrink and go on, but then a commit could be acknowledged with a single copy.
    size = len(others) + 1
    if member.membership is Membership.JOINED and len(serving) <= size // 2:
        down = ", ".join(other.name for other in others if not other.serving)
        return Verdict(
            blockers=[
                f"with {down} down, {len(serving)} of {size} members would be left; a majority is {size // 2 + 1}"
            ]
        )
    return Verdict()
