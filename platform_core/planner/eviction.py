"""Gets along with `kubectl drain`: leaders leave a cordoned node, and budgets admit only evictions that are safe."""

from collections.abc import Iterator

from platform_core.planner import gate
from platform_core.planner.situation import Situation
from platform_core.planner.steps import Exclusive, HandOver, Proposal
from platform_core.resources.spec import PausableStep
from platform_core.resources.status import Budget, Health, MemberStatus, Wait


def hand_overs(situation: Situation) -> Iterator[Proposal]:
    for member in situation.status.members:
        if member.pod and _should_hand_over(situation, member):
            step = HandOver(member=member.name, pod_uid=member.pod_uid, reason=f"{member.pod.node} is cordoned")
            if paused := situation.paused(PausableStep.HANDOVER):
                yield Wait(action=step.action, member=member.name, reasons=[paused])
            else:
                yield gate.admit(situation, member, step, member.can_stop.blockers)


def _should_hand_over(situation: Situation, member: MemberStatus) -> bool:
    if member.serving and member.can_stop.duty:
        return _cordoned(member) and not any(map(_relieved, situation.peers(member)))
    # The engine picks the successor. Were a peer cordoned too, the lead could bounce between the two for ever.
    return (
        _cordoned(member)
        and gate.can_hand_over(situation, member)
        and not any(peer.serving and _cordoned(peer) for peer in situation.peers(member))
    )


def _cordoned(member: MemberStatus) -> bool:
    return member.pod is not None and member.pod.cordoned


def _relieved(member: MemberStatus) -> bool:
    """Whether it is the one that a drain may take next."""
    return _cordoned(member) and member.serving and not member.can_stop.duty


def budgets(situation: Situation, in_hand: Exclusive | None) -> dict[str, Budget]:
    """A budget cannot name the pod that may go, so it is open only while any serving member of its pool may."""
    result = {}
    for pool in situation.pools:
        if not (members := situation.status.pool(pool)):
            continue
        serving = [member for member in members if member.serving]
        recovering = [member for member in members if member.health is Health.RECOVERING]
        reasons = [f"{member.name} is recovering" for member in recovering]
        if in_hand:
            reasons.append(f"a step on {in_hand.member} is in hand")
        for member in serving:
            reasons += member.can_stop.blockers
            if _should_hand_over(situation, member):
                reasons.append(f"{member.name} hands over first")
        # A drain evicts sooner after its cordon than we could close the budget.
        if any(member.can_stop.duty for member in serving) and not any(map(_relieved, serving)):
            reasons.append("a member hands its duties over before it stops, and begins when its node is cordoned")
        result[pool] = Budget(
            # Closed asks for every member, so that no pod turning ready can open it behind our back.
            min_available=len(members) if reasons or not serving else len(serving) - 1,
            evict_unready=not recovering,
            closed_because=list(dict.fromkeys(reasons)),
        )
    return result
