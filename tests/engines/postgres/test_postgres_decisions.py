"""What the operator and a starting member conclude, from readings that are made up."""

from dataclasses import replace

import pytest

from operators.engines.postgres import judgement
from operators.engines.postgres.image.hooks.postgres_member.first_leader import reason_to_wait
from operators.engines.postgres.image.hooks.postgres_member.volume import History
from operators.engines.postgres.readings import Server
from operators.runtime.contract import Peer
from platform_core.resources.status import Health, MemberStatus

PRIMARY = Server(is_primary=True, timeline=2, position=100, confirmers=frozenset("bc"))
REPLICA = Server(timeline=2, position=70, streaming=True, voter=True)


def survey(**servers):
    """A member that is None is down."""
    peers = [
        Peer(name, "postgres", 0, name, server and name, server and ("primary" if server.is_primary else "replica"))
        for name, server in servers.items()
    ]
    return judgement.survey(peers, {name: server for name, server in servers.items() if server})


def verdict(member, **servers):
    seen = survey(**servers)
    members = {name: MemberStatus.model_construct(name=name) for name in servers}
    for name, report in seen.reports.items():
        members[name] = MemberStatus.model_construct(name=name, health=report.health, leader=report.leader)
    return judgement.can_stop(seen, members.pop(member), list(members.values()))


def test_members_in_sync_serve_and_show_their_role_and_lag():
    reports = survey(a=PRIMARY, b=REPLICA, c=REPLICA).reports.values()
    assert [(report.health, report.role, report.metrics["lag_bytes"]) for report in reports] == [
        (Health.SERVING, "primary", 0),
        (Health.SERVING, "replica", 30),
        (Health.SERVING, "replica", 30),
    ]


@pytest.mark.parametrize(
    ("primary", "replica"),
    [
        (replace(PRIMARY, confirmers=frozenset("c")), REPLICA),
        (PRIMARY, replace(REPLICA, voter=False)),
        (PRIMARY, replace(REPLICA, streaming=False)),
        (PRIMARY, replace(REPLICA, timeline=1)),
        (replace(PRIMARY, sees_leader=False), REPLICA),
        (None, REPLICA),
    ],
)
def test_a_replica_serves_only_once_it_confirms_commits_and_could_take_over(primary, replica):
    assert survey(a=primary, b=replica, c=REPLICA).reports["b"].health is Health.RECOVERING


def test_a_primary_that_has_been_replaced_does_not_lead():
    seen = survey(a=PRIMARY, b=replace(PRIMARY, timeline=3))
    assert (seen.primary, seen.reports["a"].role, seen.reports["a"].health) == ("b", None, Health.RECOVERING)


def test_no_member_may_stop_if_commits_would_then_wait():
    assert not any(verdict(member, a=PRIMARY, b=REPLICA, c=REPLICA).blockers for member in "abc")
    for member in "ab":
        assert "with c down" in verdict(member, a=PRIMARY, b=REPLICA, c=None).blockers[0]


def test_a_replica_that_is_down_may_be_rebuilt_only_while_a_primary_serves():
    assert not verdict("b", a=replace(PRIMARY, confirmers=frozenset()), b=None, c=None).blockers
    assert "newest data" in verdict("b", a=None, b=None, c=REPLICA).blockers[0]


def test_without_redundancy_to_protect_a_stop_is_only_warned_of():
    for answer in (verdict("a", a=PRIMARY), verdict("b", a=PRIMARY, b=REPLICA)):
        assert (answer.blockers, len(answer.warnings)) == ([], 1)


def test_a_limit_is_lowered_on_the_primary_first_and_on_no_replica_that_would_keep_it():
    def next_(primary, limit, other=REPLICA):
        seen = survey(b=replace(REPLICA, lowered={"max_connections": 50}), a=primary, c=other)
        return judgement.next_to_lower(seen, {"max_connections": limit})

    assert next_(replace(PRIMARY, lowered={"max_connections": 50}), 100) == "a"
    assert next_(PRIMARY, 50) == "b"
    assert next_(PRIMARY, 100) is None
    assert next_(PRIMARY, 50, other=replace(REPLICA, streaming=False)) is None


def test_another_major_version_is_barred_with_the_way_there():
    barred = judgement.other_majors("17.10", ["17.10", "17.11+ours", "18.6"])
    assert list(barred) == ["18.6"]
    assert "pg_dump" in barred["18.6"]


@pytest.mark.parametrize(
    ("histories", "first"),
    [
        ({"a": (3, 2), "b": (3, 3), "c": (3, 0)}, ["b"]),
        ({"a": (2, 2), "b": (3, 3), "c": (0, 0)}, ["b"]),
        ({"a": (2, 2), "b": (3, 0), "c": (3, 1)}, []),
        ({"a": (3, 3), "b": (3, 0)}, []),
        ({"a": (0, 0), "b": (0, 0), "c": (0, 0)}, []),
    ],
    ids=["the last primary", "not an earlier one", "none if its volume is gone", "none before all are seen", "empty"],
)
def test_of_adopted_volumes_only_the_last_primarys_leads(histories, first):
    known = {name: History(*history) for name, history in histories.items()}
    assert [name for name in known if reason_to_wait(name, known, 3) is None] == first
