"""Members that have something to hand over although they do not lead, and members that need no preparation."""

from dataclasses import replace

from platform_core.planner import steps
from platform_core.planner.plan import plan
from platform_core.resources.status import Verdict
from tests.planner.world import running

DUTY, FREE = Verdict(duty="its blocks"), Verdict()
LAST = "c-node-2"


def planned(world, *verdicts, **status):
    world._settle_revision()
    members = [
        world._see(member).model_copy(update={"can_stop": verdict, "leader": False})
        for member, verdict in zip(world.members.values(), verdicts, strict=True)
    ]
    seen = world.status.model_copy(update={"members": members, **status})
    return plan(world.engine, replace(world.cluster(), status=seen), world.now)


def test_a_member_hands_its_duty_over_before_it_restarts_unless_a_person_forces_that():
    world = running()
    world.request("Restart", LAST)
    assert isinstance(planned(world, DUTY, DUTY, DUTY).exclusive, steps.HandOver)
    assert isinstance(planned(world, DUTY, DUTY, FREE).exclusive, steps.Replace)
    world.request("Force", LAST)
    forced = planned(world, DUTY, DUTY, DUTY).exclusive
    assert (type(forced), forced.forced) == (steps.Replace, True)


def test_a_drain_needs_no_handover_first():
    world = running()
    world.change(replicas=2)
    assert isinstance(planned(world, DUTY, DUTY, DUTY).exclusive, steps.Drain)


def test_an_eviction_passes_only_once_a_cordoned_member_is_relieved_and_one_is_relieved_at_a_time():
    world = running()
    assert planned(world, DUTY, DUTY, DUTY).status.budgets["node"].min_available == 3
    for name in ("c-node-1", LAST):
        world.members[name].pod.cordoned = True
    first = planned(world, DUTY, DUTY, DUTY)
    assert (first.exclusive.member, first.status.budgets["node"].min_available) == ("c-node-1", 3)
    second = planned(world, DUTY, FREE, DUTY)
    assert (second.exclusive, second.status.budgets["node"].min_available) == (None, 2)


def test_an_idle_member_moves_before_the_engine_is_prepared_and_upkeep_yields_to_the_preparation():
    world = running()
    world.configure("new")
    idle = planned(world, FREE, FREE, Verdict(idle=True))
    assert (type(idle.exclusive), idle.exclusive.member) == (steps.Replace, LAST)
    busy = planned(world, FREE, FREE, FREE, upkeep="the job runs")
    assert (busy.exclusive, {type(step) for step in busy.steps}) == (None, {steps.PrepareRollout})


def test_idle_members_that_cannot_serve_on_the_old_revision_hold_nobody_up():
    world = running()
    world.configure("new")
    world.members["c-node-0"].pod.phase = "starting"
    assert planned(world, FREE, FREE, FREE, prepared_revision=2).exclusive is None
    assert planned(world, Verdict(idle=True), FREE, FREE, prepared_revision=2).exclusive.member == LAST


def test_an_engine_without_a_leader_takes_a_new_password():
    world = running()
    world.rotate()
    assert planned(world, FREE, FREE, FREE).status.waiting[0].reasons == ["no member leads"]
    assert [type(step) for step in planned(world, FREE, FREE, FREE, lead=None).steps] == [steps.NewPassword]
