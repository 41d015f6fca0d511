"""When a cron schedule is due, in its own time zone."""

import itertools
from datetime import UTC, datetime, timedelta

import pytest

from platform_core.resources.schedule import Schedule


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("cron", "zone", "after", "slots"),
    [
        ("0 2 * * *", "UTC", "2026-01-01 02:00", ["2026-01-02 02:00", "2026-01-03 02:00", "2026-01-04 02:00"]),
        (
            "0 2 * * *",
            "Asia/Shanghai",
            "2026-01-01 00:00",
            ["2026-01-01 18:00", "2026-01-02 18:00", "2026-01-03 18:00"],
        ),
        (
            "0 2 * * MON",
            "Asia/Shanghai",
            "2026-01-01 00:00",
            ["2026-01-04 18:00", "2026-01-11 18:00", "2026-01-18 18:00"],
        ),
        ("0 0 29 2 *", "UTC", "2026-01-01 00:00", ["2028-02-29 00:00", "2032-02-29 00:00", "2036-02-29 00:00"]),
        # 02:30 is skipped on 29 March, and comes twice on 25 October.
        (
            "30 2 * * *",
            "Europe/Berlin",
            "2026-03-28 00:00",
            ["2026-03-28 01:30", "2026-03-29 01:00", "2026-03-30 00:30"],
        ),
        (
            "30 2 * * *",
            "Europe/Berlin",
            "2026-10-24 00:00",
            ["2026-10-24 00:30", "2026-10-25 00:30", "2026-10-26 01:30"],
        ),
        (
            "30 2 * * *",
            "Europe/Berlin",
            "2026-10-25 01:10",
            ["2026-10-26 01:30", "2026-10-27 01:30", "2026-10-28 01:30"],
        ),
        (
            "30 * * * *",
            "Europe/Berlin",
            "2026-10-25 00:00",
            ["2026-10-25 00:30", "2026-10-25 01:30", "2026-10-25 02:30"],
        ),
    ],
)
def test_the_next_three_runs(cron, zone, after, slots):
    assert Schedule(cron, zone).upcoming(utc(after)) == [utc(slot) for slot in slots]


@pytest.mark.parametrize(
    ("after", "now", "slot"),
    [
        ("2026-01-01 02:00", "2026-01-02 01:59:59.999999", None),
        ("2026-01-01 02:00", "2026-01-02 02:00", "2026-01-02 02:00"),
        ("2026-01-01 02:00", "2026-01-02 02:00:00.000001", "2026-01-02 02:00"),
        ("2026-01-02 02:00", "2026-01-02 09:00", None),
        ("2019-01-01 02:00", "2026-01-02 09:00", "2026-01-02 02:00"),
        ("2026-02-01 02:00", "2026-01-02 09:00", None),
    ],
)
def test_only_the_last_slot_that_has_come_is_due(after, now, slot):
    assert Schedule("0 2 * * *", "UTC").due(utc(after), utc(now)) == (slot and utc(slot))


@pytest.mark.parametrize(
    ("zone", "change"),
    [
        ("Europe/Berlin", "2026-03-29 01:00"),
        ("Europe/Berlin", "2026-10-25 01:00"),
        ("America/Santiago", "2026-04-05 03:00"),  # At midnight.
        ("America/Santiago", "2026-09-06 04:00"),
        ("Australia/Lord_Howe", "2026-04-04 15:00"),  # By half an hour.
        ("Australia/Lord_Howe", "2026-10-03 15:30"),
    ],
)
def test_all_through_a_daylight_saving_night_what_is_due_is_the_last_run_that_was_shown(zone, change):
    long_ago = utc(change) - timedelta(days=2)
    crons = ["0 2 * * *", "30 2 * * *", "0,30 2,3 * * *", "45 1 * * *", "0 0 * * *", "30 23 * * *", "*/30 * * * *"]
    for cron in crons:
        schedule = Schedule(cron, zone)
        shown = schedule.upcoming(long_ago, 120)
        assert all(earlier < later for earlier, later in itertools.pairwise(shown))
        for minutes in range(-120, 125, 5):
            now = utc(change) + timedelta(minutes=minutes)
            assert schedule.due(long_ago, now) == max(slot for slot in shown if slot <= now), (cron, now)
            assert schedule.upcoming(now, 1) == [min(slot for slot in shown if slot > now)], (cron, now)


@pytest.mark.parametrize(
    ("cron", "zone", "says"),
    [
        ("0 2 * *", "UTC", "schedule: give five fields"),
        ("0 0 2 * * *", "UTC", "schedule: give five fields"),
        ("@daily", "UTC", "schedule: give five fields"),
        ("0 24 * * *", "UTC", "schedule: bad hour"),
        ("*/0 * * * *", "UTC", "schedule: bad minute"),
        ("² * * * *", "UTC", "schedule: bad minute"),
        ("0 0 30 2 *", "UTC", "schedule: bad day-of-month"),
        ("0 2 * * *", "Beijing", "timeZone: it is no IANA time zone"),
        ("0 2 * * *", "", "timeZone: it is no IANA time zone"),
    ],
)
def test_a_bad_schedule_is_refused_with_its_cause(cron, zone, says):
    assert says in Schedule(cron, zone).problem
