"""The one place that decides whether a member may be disrupted now.

The safety argument: a pass takes at most one step through here, the runtime plans it again from a fresh observation
before taking it, and a member whose pod is going or gone is never Serving. So each verdict that lets a serving member
go down has counted every member that went down before it.
"""

from collections.abc import Sequence
from dataclasses import replace

from platform_core.planner.situation import Situation
from platform_core.planner.steps import Disruption, Drain, HandOver
from platform_core.resources.engine import Capability
from platform_core.resources.requests import Action
from platform_core.resources.status import Health, MemberStatus, Wait


def already_down(member: MemberStatus) -> bool:
    """Whether no engine is there to disturb. This is how a rollback or a repair gets through."""
    return member.live_pod is None or member.in_debug or member.health is Health.FAILED


def objections(member: MemberStatus) -> list[str]:
    """Why the member's pod may not go now."""
    if already_down(member):
        return []
    if member.health is Health.RECOVERING:
        return [f"{member.name} is recovering, and would have to start over: {member.message}"]
    return serving_objections(member)


def serving_objections(member: MemberStatus) -> list[str]:
    if member.volume_going:
        return [f"the volume of {member.name} is being deleted, and goes with its pod; rebuild the member"]
    return member.can_stop.blockers


def admit(
    situation: Situation, member: MemberStatus, step: Disruption, blockers: Sequence[str], *, force: bool = False
) -> Disruption | Wait:
    """The step itself, the handover that must come before it, or the wait for `blockers`."""
    forced_by = force_request(situation, member, step.action)
    # A drain takes every duty away by itself.
    duty = member.serving and member.can_stop.duty and not isinstance(step, Drain)
    if (force or forced_by) and (blockers or duty or _hand_over_failed(situation, member)):
        return replace(step, forced=True, force_request=forced_by)
    if blockers:
        return Wait(action=step.action, member=member.name, reasons=list(blockers), forcible=True)
    if (duty or can_hand_over(situation, member)) and not isinstance(step, HandOver):
        reason = f"it hands over first, since {step.reason}"
        return HandOver(member=member.name, pod_uid=step.pod_uid, reason=reason, request=step.request)
    return step


def can_hand_over(situation: Situation, member: MemberStatus) -> bool:
    return (
        member.leader
        and member.serving
        and situation.can(Capability.SWITCHOVER)
        and any(peer.serving for peer in situation.peers(member))
    )


def force_request(situation: Situation, member: MemberStatus, action: str) -> str | None:
    """An open Force request for this pod, unless it has been spent on another step."""
    spent = {ack.id for ack in situation.status.requests if ack.step not in (None, action)}
    for id_, request in situation.open_requests.items():
        meant = (request.action, request.member, request.pod_uid) == (Action.FORCE, member.name, member.pod_uid)
        if meant and id_ not in spent:
            return id_
    return None


def _hand_over_failed(situation: Situation, member: MemberStatus) -> bool:
    last = situation.status.operation
    return last is not None and last.pod_uid == member.pod_uid and last.error is not None
