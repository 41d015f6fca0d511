"""Commands, upkeep, floors, and the other things that an engine can add to a plan."""

from datetime import timedelta

from platform_core.planner import steps
from platform_core.resources.engine import Command
from platform_core.resources.requests import Request
from platform_core.resources.status import Floor
from tests.planner.world import ENGINE, POOL, running

COMMANDS = [Command(name=name, title=name, description="") for name in ("Tidy", "Polish")]


def with_commands():
    return running(engine=ENGINE.model_copy(update={"commands": COMMANDS}))


def ask(world, command):
    world.requests[command] = Request(action="Run", command=command, expires=world.now + timedelta(minutes=10))
    return command


def runs(world):
    return [step.command for step in world.reconcile() if isinstance(step, steps.Run)]


def test_a_command_begins_only_on_a_whole_cluster_and_says_what_it_waits_for():
    world = with_commands()
    world.lose_pod("c-node-2")
    ask(world, "Tidy")
    assert (runs(world), world.answer("Tidy").message) == ([], "Tidy: c-node-2 is not serving")
    world.advance("c-node-2")
    world.advance("c-node-2")
    assert runs(world) == ["Tidy"]


def test_a_command_that_has_begun_outlives_its_expiry_keeps_its_turn_and_ends_with_its_annotation():
    world = with_commands()
    ask(world, "Tidy")
    assert runs(world) == ["Tidy"]
    world.now += timedelta(hours=5)
    world.requests = {ask(world, "Polish"): world.requests["Polish"]} | world.requests
    assert (runs(world), world.answer("Polish").message) == (["Tidy"], "other work goes first")
    del world.requests["Tidy"]
    assert runs(world) == ["Polish"]


def test_a_scale_in_goes_before_a_command_that_has_begun():
    world = with_commands()
    ask(world, "Tidy")
    world.reconcile()
    world.change(replicas=2)
    assert [step.action for step in world.reconcile()] == ["Drain"]


def test_an_unknown_command_is_refused_with_the_choice():
    world = with_commands()
    ask(world, "Vacuum")
    assert (runs(world), world.answer("Vacuum").outcome) == ([], "Refused")
    assert "it has Tidy, Polish" in world.answer("Vacuum").message


def test_upkeep_yields_to_a_pause_and_to_a_restart():
    world = running(pausedSteps=["Upkeep"])
    world.status = world.status.model_copy(update={"upkeep": "leaders go back"})
    assert world.reconcile() == []
    world.change(pausedSteps=None)
    assert [step.action for step in world.reconcile()] == ["Upkeep"]
    world.request("Restart", "c-node-2")
    assert [step.action for step in world.reconcile()] == ["Replace"]


def test_a_scale_in_below_the_floor_drains_nobody_and_holds_no_rollout_up():
    world = running(replicas=5)
    world.status = world.status.model_copy(update={"floors": {"node": Floor(replicas=3, reason="three copies")}})
    world.configure("new", replicas=2)
    assert {action for action, _ in world.settle()} == {"HandOver", "Replace"}
    assert [(wait.reasons, wait.forcible) for wait in world.status.waiting] == [(["three copies"], False)]


def test_exposing_a_cluster_restarts_only_members_that_advertise_their_address():
    plain = running()
    plain.change(expose={"type": "NodePort"})
    assert plain.settle() == []

    world = running(engine=ENGINE.model_copy(update={"pools": [POOL.model_copy(update={"advertises": True})]}))
    world.change(expose={"type": "NodePort"})
    assert [member for action, member in world.settle() if action == "Replace"] == ["c-node-2", "c-node-1", "c-node-0"]
    world.change(expose={"type": "NodePort", "annotations": {"tier": "gold"}})
    assert world.settle() == []
