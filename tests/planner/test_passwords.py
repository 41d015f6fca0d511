"""Rotation, for an engine that takes a password while it runs and for one that restarts for it."""

from datetime import timedelta

import pytest

from tests.planner.world import ENGINE, RESTARTS_FOR_A_PASSWORD, running


def test_a_rotation_is_done_only_once_the_engine_has_the_password_and_crashes_make_no_second_one():
    world = running()
    request = world.rotate()
    actions = [step.action for _ in range(3) for step in world.reconcile(crash_before_deleting=True)]
    assert actions == ["NewPassword", "SetPassword", "SetPassword"]
    assert (world.answer(request).outcome, world.status.phase) == ("Waiting", "Updating")
    assert world.settle() == []
    assert (world.answer(request).outcome, world.status.phase, world.rotations) == ("Done", "Ready", [request])


def test_two_requests_at_once_are_served_in_turn():
    world = running()
    requests = [world.rotate(), world.rotate()]
    world.settle()
    assert world.rotations == requests
    assert [world.answer(request).outcome for request in requests] == ["Done", "Done"]


def test_a_leaked_password_can_be_changed_on_a_paused_cluster_with_a_member_down():
    world = running()
    world.change(paused=True)
    world.lose_pod("c-node-2")
    request = world.rotate()
    world.settle()
    assert world.answer(request).outcome == "Done"


@pytest.mark.parametrize(
    ("engine", "lost", "reason"),
    [(ENGINE, 2, "no member leads"), (RESTARTS_FOR_A_PASSWORD, 1, "c-node-0 is not serving")],
)
def test_the_secret_stays_while_the_engine_could_not_follow_it(engine, lost, reason):
    world = running(engine=engine)
    for ordinal in range(lost):
        world.lose_pod(f"c-node-{ordinal}")
    request = world.rotate()
    world.reconcile()
    assert reason in world.answer(request).message
    assert world.rotations == []
    world.settle()
    assert world.answer(request).outcome == "Done"


def test_members_that_restart_for_it_go_as_previewed_on_the_same_revision_and_past_the_requests_expiry():
    world = running(engine=RESTARTS_FOR_A_PASSWORD)
    request = world.rotate()
    previewed = [(step.action, step.member) for step in world.preview().steps]
    world.reconcile()
    world.now += timedelta(hours=1)
    order = [("Replace", "c-node-2"), ("Replace", "c-node-1"), ("HandOver", "c-node-0"), ("Replace", "c-node-0")]
    assert world.settle() == previewed == order
    assert (world.answer(request).outcome, world.status.revision) == ("Done", 1)


def test_neither_a_rollback_nor_a_stopped_member_brings_an_old_password_back():
    world = running(engine=RESTARTS_FOR_A_PASSWORD)
    world.configure("second")
    world.change_member("c-node-2", state="Stopped")
    world.settle()
    world.secret = world.secret.model_copy(update={"wanted": "written by a person"})
    world.change(config=None, members=None)
    world.settle()
    assert {member.pod.pin.password for member in world.members.values()} == {"written by a person"}
