"""Previews. The planner is run ahead in a world where every step succeeds, so the order shown is the operator's own."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from platform_core.planner import gate, summary
from platform_core.planner.effects import finished
from platform_core.planner.plan import plan
from platform_core.planner.situation import Situation
from platform_core.planner.steps import (
    Create,
    Disruption,
    Drain,
    Forget,
    HandOver,
    Join,
    MemberStep,
    NewPassword,
    Rebuild,
    Remove,
    Repin,
    Replace,
    ResizeVolume,
    Start,
    Step,
    Stop,
)
from platform_core.resources.base import Model, fingerprint
from platform_core.resources.cluster import Cluster, resolve_pools, resolve_version
from platform_core.resources.devices import DeviceState, DeviceStatus
from platform_core.resources.engine import EngineSpec
from platform_core.resources.requests import Acknowledgement, Action, Outcome
from platform_core.resources.revision import Pin, PoolRevision, RevisionSummary, content_digest
from platform_core.resources.spec import MAX_REPLICAS, RunState
from platform_core.resources.status import ClusterStatus, Health, Membership, MemberStatus, PodFacts, Verdict, Wait

_MAX_PASSES = 8 * MAX_REPLICAS


class ForecastStep(Model):
    action: str
    member: str
    reason: str
    disruptive: bool
    request: str | None = None
    blockers: list[str] = []
    """What would hold this step if it were due now."""
    forcible: bool = False
    warnings: list[str] = []


class Forecast(Model):
    steps: list[ForecastStep]
    waiting: list[Wait]
    """What is still held after those steps: by a canary, a halt or a pause."""
    refusals: list[Acknowledgement]
    warnings: list[str]


def forecast(engine: EngineSpec, cluster: Cluster, now: datetime, files: Mapping[str, str] | None = None) -> Forecast:
    """What a proposed spec and its requests would lead to, from the last status. It is advice: the operator asks again.

    `files` has the digest of every file that the spec means, by path; None if the spec's version and config are
    those of the wanted revision.
    """
    cluster = replace(cluster, status=_with_proposed_revision(Situation(engine, cluster, now), files))
    present = plan(engine, cluster, now).status
    answered = {ack.id for ack in cluster.status.requests if ack.outcome is not Outcome.WAITING}
    refusals = [ack for ack in present.requests if ack.outcome is Outcome.REFUSED and ack.id not in answered]

    status = _probed(cluster, _recovered(present, Health.RECOVERING, Health.UNKNOWN))
    steps: list[Step] = []
    for _ in range(_MAX_PASSES):
        planned = plan(engine, replace(cluster, status=status), now)
        taken = [*planned.steps, *filter(None, [planned.exclusive])]
        status = planned.status
        for step in taken:
            status = _after(status, step)
        steps += taken
        if not taken:
            # What is left may wait for a member that has failed. Show what follows once it is mended.
            mended = _recovered(status, Health.FAILED)
            if status.halt or mended == status:
                break
            status = mended

    as_it_is = Situation(engine, replace(cluster, status=present), now)
    return Forecast(
        steps=[_describe(as_it_is, s) for s in steps if isinstance(s, MemberStep) and not isinstance(s, Repin)],
        waiting=status.waiting,
        refusals=[ack for ack in refusals if ack.action is not Action.FORCE],
        warnings=summary.warnings(Situation(engine, replace(cluster, status=status), now)),
    )


def _with_proposed_revision(situation: Situation, files: Mapping[str, str] | None) -> ClusterStatus:
    """The status as the operator would have it after making the spec's revision."""
    engine, spec, status = situation.engine, situation.spec, situation.status
    wanted = status.summary(status.revision)
    version = resolve_version(engine, situation.cluster)
    content = wanted.content if wanted and files is None else content_digest(version, files or {}, spec.config.secrets)
    updates = status.update_waiting and any(r.action is Action.UPDATE for r in situation.open_requests.values())
    restored = spec.rollout.restores if spec.rollout.id != status.rollout_id else None
    alike = [known for known in status.revisions if known.content == content and not updates]
    like = max(alike, key=lambda known: (known.number == restored, known.number), default=None)
    proposed = RevisionSummary(
        number=(status.revision or 0) + 1,
        version=version,
        content=content,
        pools={
            name: PoolRevision(
                digest=like.pools[name].digest if like else fingerprint(content, name), resources=pool.resources
            )
            for name, pool in resolve_pools(engine, spec).items()
        },
    )
    if wanted and proposed.runs_like(wanted):
        return status
    change = {"revision": proposed.number, "revisions": [*status.revisions, proposed], "revision_problem": None}
    return status.model_copy(update=change | {"update_waiting": status.update_waiting and like is not None})


def _describe(situation: Situation, step: MemberStep) -> ForecastStep:
    present = situation.status
    member = present.member(step.member)
    blockers: list[str] = []
    warnings: list[str] = []
    forcible = True
    if member and isinstance(step, Disruption):
        waits = [wait for wait in present.waiting if wait.member == member.name]
        asks_even_if_down = isinstance(step, Rebuild | Drain | Remove)
        blockers = member.can_stop.blockers if asks_even_if_down else gate.objections(member)
        if isinstance(step, Drain | Remove) and member.can_stop.drain_blockers is not None and member.device:
            blockers = member.can_stop.drain_blockers
        if waits:
            blockers, forcible = waits[0].reasons, waits[0].forcible
        if member.serving and not isinstance(step, HandOver):
            warnings = member.can_stop.warnings
        forced = present.operation and present.operation.forced and present.operation.member == member.name
        if forced or (forcible and gate.force_request(situation, member, step.action)):
            blockers, warnings = [], [*warnings, *(f"forced, although {blocker}" for blocker in blockers)]
    return ForecastStep(
        action=step.action,
        member=step.member,
        reason=step.reason,
        disruptive=isinstance(step, Disruption),
        request=step.request if isinstance(step, Disruption) else None,
        blockers=blockers,
        forcible=forcible and bool(blockers),
        warnings=warnings,
    )


def _recovered(status: ClusterStatus, *healths: Health) -> ClusterStatus:
    """With every verdict in favour, and the running members of these healths serving."""
    members = []
    for member in status.members:
        change: dict[str, object] = {"can_stop": Verdict()}
        if member.membership is Membership.UNKNOWN:
            change["membership"] = Membership.JOINED
        if member.health in healths and member.running and not member.in_debug:
            pod = member.pod or PodFacts(uid=f"{member.name}/back", stamp=member.pin.stamp)
            change |= {"health": Health.SERVING, "pod": pod}
        members.append(member.model_copy(update=change))
    return status.model_copy(update={"members": members})


def _probed(cluster: Cluster, status: ClusterStatus) -> ClusterStatus:
    """With every device of the spec accepted, but for those that a probe has refused."""
    refused = {each.device: each for each in status.devices if each.state is DeviceState.REFUSED}
    devices = [
        refused.get(each) or DeviceStatus(node=each.node, path=each.path, state=DeviceState.ACCEPTED)
        for each in cluster.spec.devices
    ]
    return status.model_copy(update={"devices": devices})


def _after(status: ClusterStatus, step: Step) -> ClusterStatus:
    change: dict[str, object] = {}
    match step:
        case NewPassword() if status.password:
            change = {"password": status.password.model_copy(update={"wanted": step.mark, "request": step.mark})}
        case Forget():
            change = {"strangers": [name for name in status.strangers if name != step.member]}
        case Remove():
            change = {"members": [member for member in status.members if member.name != step.member]}
        case Create():
            new = MemberStatus(name=step.member, pool=step.pool, ordinal=step.ordinal, pin=step.pin)
            joined = {"membership": Membership.JOINED, "storage": step.storage, "device": step.device}
            change = {"members": [*status.members, new.model_copy(update=_new_pod(new, step.pin) | joined)]}
        case MemberStep():
            change = {
                "members": [
                    member.model_copy(update=_effect(member, step)) if member.name == step.member else member
                    for member in status.members
                ]
            }
    return finished(status.model_copy(update=change), step)


def _effect(member: MemberStatus, step: MemberStep) -> dict[str, object]:
    match step:
        case Replace() | Start():
            return _new_pod(member, step.pin)
        case Rebuild():
            return _new_pod(member, member.pin)
        case Stop():
            return _new_pod(member, member.pin.model_copy(update={"state": RunState.STOPPED}))
        case Repin():
            return {"pin": step.pin}
        case ResizeVolume():
            return {"storage": step.size, "volume_problem": None}
        case Join() | Drain():
            return {"membership": Membership.JOINED if isinstance(step, Join) else Membership.OUTSIDE}
        case _:
            return {"leader": False}


def _new_pod(member: MemberStatus, pin: Pin) -> dict[str, object]:
    pod = PodFacts(uid=f"{member.pod_uid}+", stamp=pin.stamp, debug=pin.state is RunState.DEBUG)
    return {
        "pin": pin,
        "pod": None if pin.state is RunState.STOPPED else pod,
        "volume_going": False,
        "health": Health.SERVING if pin.state is RunState.RUNNING else Health.UNKNOWN,
        "leader": False,
    }
