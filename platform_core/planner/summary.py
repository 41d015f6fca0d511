"""Sums a plan up for people: the phase, a sentence, the counts and the warnings."""

from dataclasses import replace
from datetime import datetime

from platform_core.planner import gate
from platform_core.planner.plan import Plan
from platform_core.planner.situation import Situation
from platform_core.planner.steps import MemberStep
from platform_core.resources.cluster import Cluster
from platform_core.resources.dependencies import is_made, provider_name
from platform_core.resources.devices import DeviceState
from platform_core.resources.engine import EngineSpec
from platform_core.resources.quantity import byte_count
from platform_core.resources.status import ClusterStatus, Health, Lead, Phase
from platform_core.resources.validation import wanted_storage


def summarize(engine: EngineSpec, cluster: Cluster, plan: Plan, now: datetime) -> ClusterStatus:
    situation = Situation(engine, replace(cluster, status=plan.status), now)
    members = plan.status.members
    phase, message = _phase(situation, plan)
    return plan.status.model_copy(
        update={
            "phase": phase,
            "message": message,
            "version": situation.wanted.version,
            "replicas": sum(situation.sizes.values()),
            "ready_replicas": sum(member.serving for member in members),
            "updated_replicas": sum(map(situation.up_to_date, members)),
            "lead": _lead(plan.status),
            "warnings": warnings(situation),
        }
    )


def _lead(status: ClusterStatus) -> Lead | None:
    leaders = [member.name for member in status.members if member.leader]
    if len(leaders) != 1:
        return status.lead
    return Lead(member=leaders[0], yielding=status.operation is not None and status.operation.member == leaders[0])


def warnings(situation: Situation) -> list[str]:
    size = situation.sizes[situation.engine.main_pool.name]
    found = [notice.message for notice in situation.engine.notices if size < (notice.below_replicas or 0)]
    if not situation.status.dependencies:  # In the preview of a new cluster.
        for each in situation.engine.dependencies:
            if is_made(each, situation.cluster):
                found.append(
                    f"the {each.kind} {provider_name(each, situation.cluster)} is made for it, and goes with it"
                )
    found += [str(each) for each in situation.status.devices if each.failures]
    for member in situation.status.members:
        wanted = wanted_storage(situation.engine, situation.cluster, member.pool, member.name)
        if member.volume_going and member.live_pod:
            found += gate.serving_objections(member)
        if member.volume_problem:
            found.append(f"the volume of {member.name} cannot grow to {member.storage}: {member.volume_problem}")
        elif member.storage and byte_count(wanted) < byte_count(member.storage):
            found.append(f"the volume of {member.name} stays at {member.storage}, since volumes never shrink")
    return found


def _phase(situation: Situation, plan: Plan) -> tuple[Phase, str]:
    status = situation.status
    down = sorted((m for m in status.members if not m.serving), key=lambda m: m.health is not Health.FAILED)
    trouble = f"{down[0].name}: {down[0].message}" if down else None
    failed = bool(down) and down[0].health is Health.FAILED

    if paused := situation.paused():
        return Phase.PAUSED, "; ".join(filter(None, [paused, trouble]))
    if status.halt:
        return Phase.HALTED, f"{status.halt.member} failed on revision {status.halt.revision}: {status.halt.reason}"
    if trouble and failed and len(down) == len(status.members):
        return Phase.FAILED, trouble
    if status.revision_problem:
        return Phase.DEGRADED, f"the spec is not applied: {status.revision_problem}"
    if problems := status.dependency_problems:
        return Phase.CREATING if situation.stable is None else Phase.DEGRADED, problems[0]
    if refused := [each for each in status.devices if each.state is DeviceState.REFUSED]:
        return Phase.DEGRADED, str(refused[0])
    if status.trouble and not down:
        return Phase.DEGRADED, status.trouble
    if situation.stable is None:
        return Phase.DEGRADED if failed else Phase.CREATING, trouble or "the members are starting"
    if work := _work(situation, plan):
        return Phase.UPDATING, work
    if trouble:
        return Phase.DEGRADED, trouble
    return Phase.READY, "every member is serving"


def _work(situation: Situation, plan: Plan) -> str | None:
    if step := plan.exclusive or next(iter(plan.steps), None):
        return f"{step.member}: {step.reason}" if isinstance(step, MemberStep) else step.reason
    if situation.status.waiting:
        wait = situation.status.waiting[0]
        return f"{wait.member} waits: {wait.reasons[0]}" if wait.member else wait.reasons[0]
    unfinished = situation.status.stable_revision != situation.wanted.number
    if unfinished and any(map(situation.runs, situation.status.members)):
        return f"revision {situation.wanted.number} is rolling out"
    return None
