"""Moves running members to the wanted revision and to their own resources: failed ones first, leaders last."""

from collections.abc import Iterator

from platform_core.planner import gate
from platform_core.planner.situation import Situation
from platform_core.planner.steps import FinishRollout, PrepareRollout, Proposal, Repin, Replace
from platform_core.resources.engine import Strategy
from platform_core.resources.quantity import byte_count
from platform_core.resources.revision import Pin
from platform_core.resources.spec import PausableStep
from platform_core.resources.status import Canary, Halt, Health, MemberStatus, Wait
from platform_core.resources.validation import resources_problem


def canary(situation: Situation) -> Canary | None:
    """Binds `spec.rollout` to the first revision that it meets. From then on it is spent."""
    asked, earlier = situation.spec.rollout, situation.status.canary
    if asked.max_updated is None:
        return None
    if earlier and earlier.of == asked and earlier.revision is not None:
        return earlier
    meets = situation.trying and not situation.status.revision_problem
    return Canary(of=asked, revision=situation.wanted.number if meets else None)


def halt(situation: Situation) -> Halt | None:
    """A halt lasts until its member serves, so neither a crash loop's restarts, debug mode nor scale-in lift it."""
    if not situation.trying:
        return None
    earlier = situation.status.halt
    culprit = situation.status.member(earlier.member) if earlier else None
    if earlier and not (culprit and culprit.serving) and earlier.revision == situation.wanted.number:
        return earlier
    for member in situation.status.members:
        on_its_pin = member.pod is None or member.pod.stamp == member.pin.stamp
        if member.health is Health.FAILED and on_its_pin and _moved(situation, member):
            return Halt(revision=situation.wanted.number, member=member.name, reason=member.message)
    return None


def repairs(situation: Situation) -> Iterator[Proposal]:
    """Failed members do not queue: they may be unable to serve until all of them are replaced."""
    for member in _in_order(situation):
        if member.health is Health.FAILED:
            yield from _move(situation, member)


def ended_pods(situation: Situation) -> Iterator[Proposal]:
    """A pod that the kubelet has given up is as good as lost, and comes back as it was."""
    for member in situation.status.members:
        if member.live_pod and member.live_pod.ended:
            if paused := situation.paused(PausableStep.POD_RECOVERY):
                yield Wait(action="Replace", member=member.name, reasons=[paused])
            else:
                yield Replace(member=member.name, pod_uid=member.pod_uid, pin=member.pin, reason=member.message)


def outgrown_pods(situation: Situation) -> Iterator[Proposal]:
    """A member that failed on a full disk tries again as soon as that has grown, without the kubelet's backoff."""
    for member in situation.status.members:
        pod = member.live_pod
        if pod and pod.storage and member.storage and member.capacity and member.health is Health.FAILED:
            grown = byte_count(pod.storage) < byte_count(member.storage) <= byte_count(member.capacity)
            if grown and member.running:
                yield Replace(member=member.name, pod_uid=pod.uid, pin=member.pin, reason="its volume has grown")


def steps(situation: Situation) -> Iterator[Proposal]:
    members = [member for member in _in_order(situation) if not situation.leaves(member)]
    for member in members:
        pin = situation.pin(member.name, member.pool, situation.wanted)
        if member.live_pod and member.live_pod.stamp == pin.stamp and member.pin != pin:
            yield Repin(member=member.name, pin=pin, reason=f"its pod already matches revision {pin.revision}")

    # The order is strict, as the preview promised it: behind a member that waits at the gate, only force moves another.
    queued = False
    for member in members:
        if member.health is not Health.FAILED:
            for proposal in _move(situation, member, queued):
                if not (queued and isinstance(proposal, Wait)):
                    yield proposal
                queued = queued or not isinstance(proposal, Wait) or proposal.forcible

    running = [member for member in situation.status.members if situation.runs(member)]
    finished = running and situation.status.bootstrapped and all(map(situation.up_to_date, running))
    if finished and situation.status.stable_revision != situation.wanted.number and not situation.status.halt:
        if paused := situation.paused(PausableStep.ROLLOUT):
            yield Wait(action="FinishRollout", reasons=[paused])
        else:
            yield FinishRollout(revision=situation.wanted.number, reason="every running member serves on it")


def _in_order(situation: Situation) -> list[MemberStatus]:
    members = filter(situation.runs, situation.status.members)
    return sorted(members, key=lambda m: (situation.pools[m.pool].definition.order, m.leader, -m.ordinal))


def _move(situation: Situation, member: MemberStatus, queued: bool = False) -> Iterator[Proposal]:
    target = situation.pin(member.name, member.pool, situation.wanted)
    present = situation.pin(member.name, member.pool, situation.revision(member.pin.revision))
    if member.live_pod:
        stamp = member.live_pod.stamp
    elif member.pod is None and member.health is Health.FAILED:
        stamp = member.pin.stamp  # Kubernetes refuses to create its pod.
    else:
        return  # A lost pod comes back as it was, and moves in its turn.
    if stamp == target.stamp:
        return

    rolls = target.stamp != present.stamp
    held = situation.paused(PausableStep.ROLLOUT)
    if rolls and not held and (hold := _hold(situation)):
        # The rollout stands still, but the member's own resources can still change, on the revision that it has.
        held, rolls, target = (hold if stamp == present.stamp else None), False, present
    if held := held or resources_problem(situation.pools[member.pool].definition, target.resources):
        yield Wait(action="Replace", member=member.name, reasons=[held])
        return

    step = Replace(member=member.name, pod_uid=member.pod_uid, pin=target, reason=_reason(member, target))
    blockers = [] if _follows_its_pool(situation, member) else _blockers(situation, member, queued)
    unprepared = rolls and situation.status.prepared_revision != target.revision and not member.can_stop.idle
    admitted = not blockers or gate.force_request(situation, member, step.action)
    if unprepared and admitted and member.health is not Health.FAILED:
        yield PrepareRollout(revision=target.revision, reason=f"revision {target.revision} is about to roll out")
    else:
        yield gate.admit(situation, member, step, blockers)


def _hold(situation: Situation) -> str | None:
    """Why no further member moves to the wanted revision."""
    status = situation.status
    if status.halt:
        return f"the rollout halted when {status.halt.member} failed; roll back, or roll out a correction"
    if status.canary and status.canary.revision == situation.wanted.number and situation.trying:
        moved = sum(_moved(situation, member) for member in status.members)
        if moved >= (status.canary.of.max_updated or 0):
            return f"the canary waits with {moved} updated; raise or remove rollout.maxUpdated to go on"
    return None


def _moved(situation: Situation, member: MemberStatus) -> bool:
    """Whether it is pinned to the wanted revision, and that differs for it from the stable one."""
    wanted = situation.pin(member.name, member.pool, situation.wanted)
    stable = situation.pin(member.name, member.pool, situation.stable or situation.wanted)
    present = situation.pin(member.name, member.pool, situation.revision(member.pin.revision))
    return present.stamp == wanted.stamp != stable.stamp


def _follows_its_pool(situation: Situation, member: MemberStatus) -> bool:
    """In a pool that restarts together, the first member through the gate opens it for the rest."""
    return situation.pools[member.pool].definition.strategy is Strategy.TOGETHER and any(
        peer.pin.revision == situation.wanted.number != member.pin.revision for peer in situation.peers(member)
    )


def _blockers(situation: Situation, member: MemberStatus, queued: bool) -> list[str]:
    """Stricter than a person's order: one member at a time, even where the engine could spare two."""
    if member.health is Health.FAILED:
        return []
    down = [other for other in situation.status.members if other.running and not other.serving]
    # An idle one that has yet to move may be unable to serve until it has.
    down = [other for other in down if not (other.can_stop.idle and other.pin.revision != situation.wanted.number)]
    waits = [f"{other.name} is not serving: {other.message}" for other in down]
    return waits or (["another member goes first"] if queued else gate.serving_objections(member))


def _reason(member: MemberStatus, pin: Pin) -> str:
    if member.pin.revision != pin.revision:
        return f"it moves from revision {member.pin.revision} to {pin.revision}"
    if member.pin.expose != pin.expose:
        return "the address that it gives to outside clients changes"
    if member.pin.password != pin.password:
        return "it takes the new password"
    if member.pin.stamp != pin.stamp:
        return "its CPU or memory changes"
    return f"its pod is older than its pin to revision {pin.revision}"
