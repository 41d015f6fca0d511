"""Requests: the steps that they ask for, and the answers that they get."""

from collections.abc import Iterator

from platform_core.planner import gate, passwords
from platform_core.planner.situation import Situation
from platform_core.planner.steps import (
    Disruption,
    HandOver,
    NewPassword,
    PrepareRollout,
    Proposal,
    Rebuild,
    Replace,
    Run,
)
from platform_core.resources.base import fingerprint
from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import Capability
from platform_core.resources.requests import Acknowledgement, Action, Outcome, Request
from platform_core.resources.status import MemberStatus, Wait


def steps(situation: Situation) -> Iterator[Proposal]:
    for id_, request in situation.open_requests.items():
        member = situation.status.member(request.member)
        if member is None or _settled(situation, id_, request):
            continue
        name, pod_uid = member.name, request.pod_uid
        step: Disruption
        match request.action:
            case Action.RESTART if member.live_pod:
                step = Replace(
                    member=name, pod_uid=pod_uid, pin=member.pin, request=id_, reason="a restart was requested"
                )
                blockers = gate.objections(member)
            case Action.SWITCHOVER:
                step = HandOver(member=name, pod_uid=pod_uid, request=id_, reason="a switchover was requested")
                blockers = member.can_stop.blockers
            case Action.REBUILD if not _rebuilding(member):
                # Even a failed member asks: its volume may hold what no other does.
                step = Rebuild(member=name, pod_uid=pod_uid, request=id_, reason="a rebuild was requested")
                blockers = member.can_stop.blockers
            case _:
                continue
        if reason := _alone(situation, request.action, member):
            yield Wait(action=step.action, member=name, reasons=[reason])
        else:
            yield gate.admit(situation, member, step, blockers, force=request.force)


def _rebuilding(member: MemberStatus) -> bool:
    return member.volume_going and member.pod is not None and member.pod.terminating and not member.pod.node_lost


def still_asked(cluster: Cluster) -> list[Acknowledgement]:
    """The answers whose annotation is still the one that was answered."""
    digests = {id_: _digest(request) for id_, request in cluster.requests.items()}
    return [ack for ack in cluster.status.requests if digests.get(ack.id) == ack.digest]


def acknowledgements(
    situation: Situation, proposals: list[Proposal], taken: Disruption | None
) -> list[Acknowledgement]:
    """An answer for each annotation. A final answer stays for as long as its annotation does."""
    earlier = {ack.id: ack for ack in situation.status.requests}
    answers = []
    for id_, request in situation.cluster.requests.items():
        ack = earlier.get(id_) or Acknowledgement(id=id_, outcome=Outcome.WAITING, digest=_digest(request))
        change: dict[str, object] = {}
        if isinstance(request, str):
            change = {"outcome": Outcome.REFUSED, "message": f"cannot be read: {request}"}
        elif ack.outcome is Outcome.WAITING:
            outcome, message = _settled(situation, id_, request) or _pending(situation, id_, request, proposals)
            change = {"action": request.action, "member": request.member, "command": request.command}
            change |= {"outcome": outcome, "message": message}
            if taken and taken.force_request == id_:
                change |= {"begun": True, "step": taken.action}
            elif _fulfils(taken, id_, request) or _runs(proposals, id_):
                change |= {"begun": True}
        answers.append(ack.model_copy(update=change))
    return answers


def _fulfils(step: Disruption | None, id_: str, request: Request) -> bool:
    """A handover on the way to a restart is not yet the restart."""
    switches = request.action is Action.SWITCHOVER
    return step is not None and step.request == id_ and isinstance(step, HandOver) == switches


def _runs(proposals: list[Proposal], id_: str) -> bool:
    return any(isinstance(step, Run | NewPassword) and step.request == id_ for step in proposals)


def _digest(request: Request | str) -> str:
    return fingerprint(request if isinstance(request, str) else request.given())


def _begun(situation: Situation, id_: str) -> bool:
    return any(ack.id == id_ and ack.begun for ack in situation.status.requests)


def _settled(situation: Situation, id_: str, request: Request) -> tuple[Outcome, str] | None:
    """The final answer, if what is observed already gives one."""
    if request.action is Action.UPDATE:
        return None if situation.status.update_waiting else (Outcome.DONE, "no update is waiting any more")
    if request.action is Action.ROTATE_PASSWORD:
        return (Outcome.DONE, "") if passwords.rotated(situation, id_, request) else None
    if request.action is Action.RUN:
        known = [command.name for command in situation.engine.commands]
        choice = f"it has {', '.join(known)}" if known else "it has none"
        unknown = f"{situation.engine.title} has no command {request.command}; {choice}"
        return None if request.command in known else (Outcome.REFUSED, unknown)
    member, begun = situation.status.member(request.member), _begun(situation, id_)
    if member is None:
        return (Outcome.DONE, "") if begun else (Outcome.REFUSED, f"there is no member {request.member}")
    if member.pod_uid != request.pod_uid:
        return (Outcome.DONE, "") if begun else (Outcome.REFUSED, f"{member.name} no longer has the pod that was meant")
    if request.action is Action.SWITCHOVER and not member.leader and begun:
        return Outcome.DONE, ""
    past_refusing = begun and (request.action is Action.SWITCHOVER or _rebuilding(member))
    refusal = None if past_refusing else _refusal(situation, request.action, member)
    # Once a request is taken on, it waits for a peer. Its own handover leaves a moment in which none serves.
    if not any(ack.id == id_ for ack in situation.status.requests):
        refusal = refusal or _alone(situation, request.action, member)
    return (Outcome.REFUSED, refusal) if refusal else None


def _refusal(situation: Situation, action: Action, member: MemberStatus) -> str | None:
    """What no force overrides."""
    title = situation.engine.title
    match action:
        case Action.SWITCHOVER if not situation.can(Capability.SWITCHOVER):
            return f"{title} cannot hand over; restart the leader instead"
        case Action.SWITCHOVER if not member.leader:
            return f"{member.name} does not lead"
        case Action.REBUILD if not situation.can(Capability.REBUILD):
            return f"{title} cannot rebuild a member from its peers"
        case Action.REBUILD:
            return member.can_stop.no_rebuild
    return None


def _alone(situation: Situation, action: Action, member: MemberStatus) -> str | None:
    """No force overrides this either."""
    if action is Action.RESTART or action is Action.FORCE or any(peer.serving for peer in situation.peers(member)):
        return None
    pool = situation.pools[member.pool].definition
    if action is Action.REBUILD and (not pool.volumes or pool.max_replicas == 1):
        return None  # No peer would fill it. Its engine makes do without, or says `no_rebuild`.
    if action is Action.SWITCHOVER:
        return f"no other member is serving, so none can take over from {member.name}"
    return f"no other member is serving, so {member.name} may hold the last copy of the data"


def _pending(situation: Situation, id_: str, request: Request, proposals: list[Proposal]) -> tuple[Outcome, str]:
    if id_ not in situation.open_requests:
        last = next((ack.message for ack in situation.status.requests if ack.id == id_), "")
        return Outcome.EXPIRED, last or "it expired before it could be carried out"
    if request.action is Action.UPDATE:
        return Outcome.WAITING, situation.status.revision_problem or ""
    held = [wait.reasons[0] for wait in proposals if isinstance(wait, Wait) and wait.action == request.action]
    if request.action is Action.ROTATE_PASSWORD:
        return Outcome.WAITING, next(iter(held), "")
    if request.action is Action.RUN:
        return Outcome.WAITING, "" if _runs(proposals, id_) else next(iter(held), "other work goes first")
    if any(isinstance(step, Disruption) and id_ in (step.request, step.force_request) for step in proposals):
        return Outcome.WAITING, ""
    if request.action is Action.FORCE and not any(isinstance(step, PrepareRollout) for step in proposals):
        # Left open, it would let through some later step that nobody has looked at.
        unused = Outcome.REFUSED, f"no step waits at the gate for {request.member}"
        return (Outcome.DONE, "") if _begun(situation, id_) else unused
    waits = [wait for wait in proposals if isinstance(wait, Wait) and wait.member == request.member]
    return Outcome.WAITING, "; ".join(waits[0].reasons) if waits else ""
