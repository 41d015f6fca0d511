"""Retention, and what a cluster's status says of its backups."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platform_core.planner import backups
from platform_core.resources.backup import Backup, BackupPhase, BackupSpec, BackupStatus
from platform_core.resources.restore import inherited, restore_problems
from platform_core.resources.spec import BackupPlan, ClusterSpec
from tests.planner.world import ENGINE

PLAN = BackupPlan(schedule="0 2 * * *", time_zone="Asia/Shanghai")


def night(day, minutes=0):
    """02:00 in Shanghai, and so 18:00 in UTC on the day before."""
    return datetime(2030, 1, 1, 18, tzinfo=UTC) + timedelta(days=day, minutes=minutes)


def backup(day, phase="Completed", *, scheduled=True, status=None, **spec):
    ended = night(day, 5) if phase in ("Completed", "Failed") else None
    return Backup(
        name=f"day-{day}",
        project="p",
        uid=f"uid-{day}",
        created=night(day),
        spec=BackupSpec(cluster="c", slot=night(day) if scheduled else None, **spec),
        status=BackupStatus(phase=phase, completed_at=ended, message="the cause", **(status or {})),
    )


def expired(keep, *found):
    return sorted(int(each.name.removeprefix("day-")) for each in backups.expired(keep, found))


def test_only_newer_complete_backups_of_the_schedule_push_one_out():
    assert expired(2, backup(1), backup(2), backup(3)) == [1]
    assert expired(1, backup(1), backup(2, "Failed"), backup(3, "Running")) == []
    assert expired(1, backup(1), backup(2, discard=True)) == []
    assert expired(1, backup(1), backup(2, scheduled=False), backup(3, scheduled=False)) == []
    assert expired(1, backup(1, scheduled=False), backup(2), backup(3)) == [2]


def test_a_few_failures_stay_and_of_slots_that_piled_up_only_the_last_runs():
    assert expired(7, *(backup(day, "Failed") for day in range(5))) == [0, 1]
    assert expired(7, *(backup(day, "Pending") for day in range(3))) == [0, 1]


def test_a_backup_for_a_slot_that_lay_ahead_does_not_push_out_the_real_ones():
    ahead = replace(backup(900), created=night(0))
    assert expired(7, ahead, backup(1, "Pending")) == []
    assert expired(1, ahead, backup(1)) == [900]


def test_a_backup_that_is_being_read_back_from_the_bucket_is_not_taken_for_a_missed_slot():
    assert expired(7, backup(1, "Pending", folder="model/backups/c/1"), backup(2)) == []


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 4), st.lists(st.tuples(st.sampled_from(BackupPhase), st.booleans(), st.booleans()), max_size=12))
def test_retention_leaves_the_newest_good_backups_and_the_log_that_they_need(keep, kinds):
    found = [backup(day, phase, scheduled=on, discard=gone) for day, (phase, on, gone) in enumerate(kinds)]
    going, good = backups.expired(keep, found), [each for each in found if each.good]
    assert not [each for each in good[-keep:] if each in going]
    assert not [each for each in going if each.status.phase == "Running" or each.spec.slot is None]
    if anchor := backups.log_anchor(keep, found):
        assert anchor == next(each for each in good if each.spec.slot and each not in going)


def summary(now, *found, before=None, plan=PLAN, location_problem=None):
    before = before or backups.summarize(PLAN, None, [], None, night(0, -60))
    return backups.summarize(plan, before, found, location_problem, now)


def test_a_new_schedule_has_missed_nothing_and_shows_its_next_three_runs():
    new = backups.summarize(PLAN, None, [], None, night(5, 90))
    assert (new.overdue, new.due_after, new.next_runs) == (False, night(5, 90), [night(6), night(7), night(8)])
    assert backups.summarize(PLAN, new, [], None, night(5, 600)) == new

    changed = summary(night(5, 90), plan=PLAN.model_copy(update={"time_zone": "UTC"}))
    assert (changed.overdue, changed.due_after) == (False, night(5, 90))


def test_a_slot_stays_on_record_when_its_backup_is_gone_and_one_from_the_future_is_ignored():
    seen = summary(night(1, 1), backup(1, "Pending"), backup(9, "Pending"))
    assert seen.due_after == summary(night(1, 2), before=seen).due_after == night(1)


@pytest.mark.parametrize(
    ("minutes", "latest", "overdue"),
    [
        (59, "Failed", False),
        (61, "Failed", True),
        (61, "Pending", True),
        (61, "Running", False),
        (61, "Completed", False),
    ],
)
def test_a_backup_is_overdue_an_hour_after_its_slot(minutes, latest, overdue):
    assert summary(night(1, minutes), backup(0), backup(1, latest)).overdue is overdue


def test_the_status_says_why_there_is_no_backup():
    assert summary(night(1, 9), backup(0), backup(1, "Failed")).problem == "day-1 failed: the cause"
    assert summary(night(1, 9), backup(0, "Failed"), backup(1)).problem is None
    assert summary(night(0), location_problem="no location").problem == "no location"
    impossible = summary(night(0), plan=BackupPlan(schedule="0 2 30 2 *"))
    assert (impossible.problem.startswith("spec.backup.schedule: bad day-of-month"), impossible.schedule) == (
        True,
        None,
    )


@pytest.mark.parametrize(
    ("source", "spec", "cause"),
    [
        (backup(0, "Failed"), {}, "day-0 failed: the cause"),
        (backup(0, "Running"), {}, "not complete yet"),
        (backup(0, discard=True), {}, "is being deleted"),
        (backup(0, status={"engine": "other", "kind": "OtherCluster"}), {}, "a backup of a OtherCluster"),
        (backup(0, status={"version": "1"}), {"version": "2"}, "is of version 1"),
        (backup(0), {"time": "latest"}, "no archived log"),
        (backup(0, status={"point_in_time": True}), {"time": "2030-01-02T02:04:00+08:00"}, "take an older backup"),
        (backup(0, status={"point_in_time": True}), {"time": "2031-01-01T00:00:00Z"}, "has not come yet"),
    ],
)
def test_a_restore_that_cannot_work_is_refused_with_the_cause(source, spec, cause):
    asked = ClusterSpec(version=spec.get("version"), restore={"backup": source.name, "time": spec.get("time")})
    (problem,) = restore_problems(ENGINE, asked, source, night(1))
    assert cause in problem.message


def test_a_backup_fills_in_only_what_the_spec_omits_and_nothing_else_that_its_manifest_says():
    kept = {
        "version": "1",
        "replicas": 5,
        "config": {"bundle": "b"},
        "backup": {"keep": 1},
        "expose": {"type": "NodePort"},
    }
    source = backup(0, status={"cluster_spec": kept})
    assert inherited({"replicas": 1, "config": {}, "backup": {}}, source) == {"version": "1", "config": {"bundle": "b"}}
