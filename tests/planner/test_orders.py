from datetime import timedelta

from tests.planner.world import running


def with_one_stopped():
    world = running()
    world.change_member("c-node-2", state="Stopped")
    assert world.settle() == [("Stop", "c-node-2")]
    return world


def test_a_stop_that_would_break_the_quorum_waits_and_says_why():
    world = with_one_stopped()
    world.change_member("c-node-1", state="Stopped")
    assert world.settle() == []
    (wait,) = world.status.waiting
    assert (wait.member, wait.reasons, wait.forcible) == ("c-node-1", ["the quorum would be lost"], True)


def test_force_covers_one_step():
    world = with_one_stopped()
    world.configure("new")
    force = world.request("Force", "c-node-1")
    assert world.preview().steps[0].warnings == ["forced, although the quorum would be lost"]
    assert world.settle() == [("Replace", "c-node-1")]
    assert world.answer(force).outcome == "Done"
    assert len(world.status.waiting) == 1


def test_force_does_not_skip_the_engines_preparation():
    world = with_one_stopped()
    world.configure("new")
    world.request("Force", "c-node-1")
    world.settle()
    assert [step.action for step in world.taken] == ["PrepareRollout", "Replace"]


def test_force_that_was_spent_on_a_handover_lets_no_stop_through():
    world = with_one_stopped()
    world.members["c-node-0"].pod.cordoned = True
    force = world.request("Force", "c-node-0")
    assert [step.action for step in world.reconcile()] == ["HandOver"]
    world.change_member("c-node-0", state="Stopped")
    assert world.settle() == []
    assert world.answer(force).outcome == "Done"


def test_force_releases_a_request_that_waits():
    world = with_one_stopped()
    restart = world.request("Restart", "c-node-1")
    world.settle()
    force = world.request("Force", "c-node-1")
    assert world.settle() == [("Replace", "c-node-1")]
    assert (world.answer(restart).outcome, world.answer(force).outcome) == ("Done", "Done")


def test_an_id_that_is_used_again_is_a_new_request():
    world = running()
    first = world.request("Restart", "c-node-1")
    world.settle()
    world.requests[first] = world.requests.pop(world.request("Restart", "c-node-2"))
    assert world.settle() == [("Replace", "c-node-2")]


def test_force_with_nothing_waiting_is_refused_rather_than_kept_for_later():
    world = with_one_stopped()
    force = world.request("Force", "c-node-1")
    world.settle()
    world.change_member("c-node-1", state="Stopped")
    assert world.settle() == []
    assert world.answer(force).outcome == "Refused"


def test_a_restart_happens_once_although_its_annotation_stays():
    world = running()
    restart = world.request("Restart", "c-node-0")
    assert world.settle() == [("HandOver", "c-node-0"), ("Replace", "c-node-0")]
    assert world.answer(restart).outcome == "Done"
    assert world.settle() == []


def test_a_blocked_request_expires_with_its_reason():
    world = with_one_stopped()
    restart = world.request("Restart", "c-node-1")
    world.settle()
    world.now += timedelta(hours=1)
    world.change_member("c-node-2")
    assert world.settle() == []
    assert (world.answer(restart).outcome, world.answer(restart).message) == ("Expired", "the quorum would be lost")


def test_a_request_for_a_pod_that_has_since_been_replaced_is_refused():
    world = running()
    rebuild = world.request("Rebuild", "c-node-1")
    world.lose_pod("c-node-1")
    assert world.settle() == []
    assert world.answer(rebuild).outcome == "Refused"


def test_not_even_force_rebuilds_the_last_copy():
    world = running(replicas=1)
    rebuild = world.request("Rebuild", "c-node-0", force=True)
    assert "last copy" in world.preview().refusals[0].message
    assert world.settle() == []
    assert world.answer(rebuild).outcome == "Refused"


def test_a_volume_grows_while_every_member_has_failed():
    world = running()
    for member in world.members.values():
        member.pod.phase = "crashing"
    world.change(storage="2Gi")
    assert [step.action for step in world.reconcile()] == ["ResizeVolume"] * 3


def test_scaling_changes_membership_by_one_member_at_a_time():
    world = running()
    world.change(replicas=5)
    assert world.settle() == [("Join", "c-node-3"), ("Join", "c-node-4")]
    world.change(replicas=3)
    assert world.settle() == [(action, f"c-node-{n}") for n in (4, 3) for action in ("Drain", "Remove")]


def test_nothing_is_removed_while_the_quorum_is_broken():
    world = running(replicas=5, pausedSteps=["PodRecovery"])
    for ordinal in (0, 1, 4):
        world.lose_pod(f"c-node-{ordinal}")
    world.change(replicas=3)
    world.request("Force", "c-node-4")
    assert world.settle() == []
    assert "cannot say now whether it relies on c-node-4" in world.status.waiting[0].reasons[0]


def test_a_scale_in_that_is_withdrawn_joins_the_drained_member_again():
    world = running(replicas=4)
    world.change(replicas=3)
    world.reconcile()
    world.change(replicas=4)
    assert world.settle() == [("Join", "c-node-3")]


def test_a_leader_on_a_cordoned_node_hands_over_before_the_budget_opens():
    world = running()
    assert world.status.budgets["node"].min_available == 2
    world.members["c-node-0"].pod.cordoned = True
    assert [step.action for step in world.reconcile()] == ["HandOver"]
    assert world.status.budgets["node"].min_available == 3
    assert world.settle() == []
    assert world.status.budgets["node"].min_available == 2


def test_the_budget_is_closed_while_no_member_may_stop_and_open_for_a_lone_member():
    budget = with_one_stopped().status.budgets["node"]
    assert (budget.min_available, budget.closed_because) == (3, ["the quorum would be lost"])
    assert running(replicas=1).status.budgets["node"].min_available == 0


def test_a_rebuild_that_was_taken_on_waits_out_a_moment_in_which_no_peer_serves_even_if_forced():
    world = running()
    request = world.request("Rebuild", "c-node-0", force=True)
    assert [step.action for step in world.reconcile()] == ["HandOver"]
    for peer in ("c-node-1", "c-node-2"):
        world.lose_pod(peer)
    assert world.reconcile() == []
    assert (world.answer(request).outcome, "last copy" in world.answer(request).message) == ("Waiting", True)
    assert ("Rebuild", "c-node-0") in world.settle()
