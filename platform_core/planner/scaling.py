"""Creates and removes members. After bootstrap, membership changes by one member at a time."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from platform_core.planner import gate
from platform_core.planner.situation import Situation
from platform_core.planner.steps import Bootstrap, Create, Drain, Forget, Join, Proposal, Remove
from platform_core.resources import names
from platform_core.resources.cluster import Pool
from platform_core.resources.devices import DeviceState, DeviceStatus
from platform_core.resources.engine import Capability
from platform_core.resources.spec import PausableStep
from platform_core.resources.status import Health, Membership, MemberStatus, Wait
from platform_core.resources.validation import resources_problem, wanted_storage


def grow(situation: Situation) -> Iterator[Proposal]:
    status = situation.status
    complete = True
    for pool in situation.pools.values():
        if pool.name == situation.engine.device_pool:
            yield from _occupy_devices(situation, pool)
            continue
        present = {member.ordinal for member in status.pool(pool.name)}
        for ordinal in sorted(set(range(situation.sizes[pool.name])) - present):
            complete = False
            proposal = _create(situation, pool, ordinal)
            yield proposal
            if isinstance(proposal, Wait) or (status.bootstrapped and ordinal > max(present, default=-1)):
                break
    if complete and not status.bootstrapped and not situation.paused():
        yield Bootstrap(reason="the cluster is new")


def _occupy_devices(situation: Situation, pool: Pool) -> Iterator[Proposal]:
    """Each device that has passed its probe gets a member, under the lowest free ordinal. None waits for another."""
    members, known = situation.status.pool(pool.name), {each.device: each for each in situation.status.devices}
    occupied, taken = {member.device for member in members}, {member.ordinal for member in members}
    free = (ordinal for ordinal in itertools.count() if ordinal not in taken)
    for device in (each for each in situation.spec.devices if each not in occupied):
        status = known.get(device) or DeviceStatus(node=device.node, path=device.path)
        if status.state is not DeviceState.ACCEPTED:
            yield Wait(action="Create", reasons=[str(status)])
        elif isinstance(proposal := _create(situation, pool, next(free)), Create):
            yield replace(proposal, device=device, reason=f"{device} is added")
        else:
            yield proposal


def _create(situation: Situation, pool: Pool, ordinal: int) -> Create | Wait:
    name = names.member_name(situation.cluster.name, pool.name, ordinal)
    pin = situation.pin(name, pool.name, situation.launch_revision())
    if held := (
        situation.paused(PausableStep.SCALING)
        or resources_problem(pool.definition, pin.resources)
        or next(iter(situation.status.dependency_problems), None)
        or _too_early(situation, pool, ordinal)
    ):
        return Wait(action="Create", member=name, reasons=[held])
    storage = wanted_storage(situation.engine, situation.cluster, pool.name, name) if pool.definition.volumes else None
    reason = f"the {pool.name} pool grows to {situation.sizes[pool.name]}"
    return Create(member=name, pool=pool.name, ordinal=ordinal, pin=pin, storage=storage, reason=reason)


def _too_early(situation: Situation, pool: Pool, ordinal: int) -> str | None:
    status = situation.status
    if not status.bootstrapped:
        for earlier in situation.pools.values():
            serving = any(member.serving for member in status.pool(earlier.name))
            if earlier.definition.order < pool.definition.order and situation.sizes[earlier.name] and not serving:
                return f"the {earlier.name} pool starts first"
        return None
    if pool.name == situation.engine.device_pool:
        return None
    last = max(status.pool(pool.name), key=lambda member: member.ordinal, default=None)
    # With nobody serving, the missing member may be the very one that the others wait for.
    if last and last.ordinal < ordinal and last.running and any(member.serving for member in status.members):
        outside = situation.can(Capability.MEMBERSHIP) and last.membership is Membership.OUTSIDE
        if outside or last.health is Health.RECOVERING:
            return f"{last.name} joins first"
    return None


def membership(situation: Situation) -> Iterator[Proposal]:
    """Makes the engine's own list of members agree with ours."""
    due: list[Join | Forget] = []
    if situation.status.bootstrapped and situation.can(Capability.MEMBERSHIP):
        due += [
            Join(member=member.name, reason="the engine does not count it as a member yet")
            for member in situation.staying
            if member.membership is Membership.OUTSIDE
            and member.role is not None  # One that cannot even follow would hold up the steps that could mend it.
            and situation.runs(member)
        ]
    cluster = situation.cluster.name
    wanted = {names.member_name(cluster, pool, n) for pool, size in situation.sizes.items() for n in range(size)}
    due += [Forget(member=name, reason="it was removed") for name in situation.status.strangers if name not in wanted]
    for step in due:
        paused = situation.paused(PausableStep.MEMBERSHIP)
        yield Wait(action=step.action, member=step.member, reasons=[paused]) if paused else step


def shrink(situation: Situation) -> Iterator[Proposal]:
    """The highest ordinal goes first, and only when the engine confirms that it no longer relies on it."""
    for pool in reversed(situation.pools):
        if leaving := [member for member in situation.status.pool(pool) if situation.leaves(member)]:
            yield _remove(situation, max(leaving, key=lambda member: member.ordinal))


def _remove(situation: Situation, member: MemberStatus) -> Proposal:
    reason = f"the {member.pool} pool shrinks to {situation.sizes[member.pool]}"
    if member.device:
        reason = f"{member.device} is removed, and wiped once its data has moved"
    remove = Remove(member=member.name, pod_uid=member.pod_uid, reason=reason)
    if paused := situation.paused(PausableStep.SCALING):
        return Wait(action="Remove", member=member.name, reasons=[paused])
    floor = situation.status.floors.get(member.pool)
    if floor and situation.sizes[member.pool] < floor.replicas:
        return Wait(action="Drain", member=member.name, reasons=[floor.reason])

    recovering = [other for other in situation.staying if other.health is Health.RECOVERING]
    # Even a member that is down asks: it may be the one that holds the newest data.
    own = member.can_stop.blockers if member.can_stop.drain_blockers is None else member.can_stop.drain_blockers
    blockers = [f"{other.name} is not serving: {other.message}" for other in recovering] or own
    if not situation.can(Capability.MEMBERSHIP):
        return gate.admit(situation, member, remove, blockers)
    if member.membership is Membership.OUTSIDE:
        return remove
    unknown = f"{situation.engine.title} cannot say now whether it relies on {member.name}"
    held = unknown if member.membership is Membership.UNKNOWN else situation.paused(PausableStep.MEMBERSHIP)
    if held:
        return Wait(action="Drain", member=member.name, reasons=[held, *member.can_stop.blockers])
    return gate.admit(situation, member, Drain(member=member.name, pod_uid=member.pod_uid, reason=reason), blockers)
