"""What a person has said about one member: its state and its volume. No pause holds these."""

from collections.abc import Iterator

from platform_core.planner import gate
from platform_core.planner.situation import Situation
from platform_core.planner.steps import Proposal, Repin, Replace, ResizeVolume, Start, Step, Stop
from platform_core.resources.quantity import byte_count
from platform_core.resources.spec import RunState
from platform_core.resources.status import MemberStatus, Wait
from platform_core.resources.validation import resources_problem, wanted_storage


def volumes(situation: Situation) -> Iterator[Step]:
    """These disrupt nothing, so they pass no gate: a full disk must be curable on a cluster in any state."""
    for member in situation.status.members:
        if member.storage is None:
            continue
        wanted = wanted_storage(situation.engine, situation.cluster, member.pool, member.name)
        if byte_count(wanted) > byte_count(member.storage):
            yield ResizeVolume(member=member.name, size=wanted, reason=f"its volume grows to {wanted}")
            continue
        size = max(wanted, member.capacity or wanted, key=byte_count)
        if byte_count(size) < byte_count(member.storage):
            yield ResizeVolume(member=member.name, size=size, reason=f"the request for {member.storage} was withdrawn")


def states(situation: Situation) -> Iterator[Proposal]:
    for member in situation.status.members:
        state = situation.spec.member(member.name).state
        if state is RunState.STOPPED:
            if member.pin.state is not state or member.live_pod:
                stop = Stop(member=member.name, pod_uid=member.pod_uid, reason="it was asked to stop")
                yield gate.admit(situation, member, stop, gate.objections(member))
        elif not situation.runs(member):
            yield from _change_mode(situation, member, state)


def _change_mode(situation: Situation, member: MemberStatus, state: RunState) -> Iterator[Proposal]:
    """Starts a member, or takes it into or out of debug mode."""
    pod, debug = member.live_pod, state is RunState.DEBUG
    # Debug mode shows the member as it was; and a pod that never went is the rollout's to move, not ours.
    keeps_revision = debug or member.running or (pod is not None and not pod.debug)
    revision = situation.revision(member.pin.revision) if keeps_revision else situation.launch_revision(member)
    pin = situation.pin(member.name, member.pool, revision)
    reason = "it was asked to enter debug mode" if debug else "it was asked to run"

    if problem := resources_problem(situation.pools[member.pool].definition, pin.resources):
        yield Wait(action="Replace", member=member.name, reasons=[problem])
    elif pod is None:
        if member.pin != pin:
            yield Start(member=member.name, pin=pin, reason=reason)
    elif pod.stamp == pin.stamp or not (debug or pod.debug):
        if member.pin != pin:
            yield Repin(member=member.name, pin=pin, reason=reason)
    else:
        step = Replace(member=member.name, pod_uid=pod.uid, pin=pin, reason=reason)
        yield gate.admit(situation, member, step, gate.objections(member))
