"""What the operator and the members conclude from what the servers say."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from operators.engines.mysql import judgement
from operators.engines.mysql.image.hooks.mysql_member import cold_start
from operators.engines.mysql.image.hooks.mysql_member.backup import reason_to_give_way
from operators.engines.mysql.image.hooks.mysql_member.force_group import refusal
from operators.engines.mysql.image.hooks.mysql_member.gtids import Gtids
from operators.engines.mysql.image.hooks.mysql_member.state import State
from operators.runtime.contract import Peer
from platform_core.resources.status import Health, Membership, MemberStatus

HOSTS = ["a", "b", "c"]
WHOLE = {"a": "ONLINE", "b": "ONLINE", "c": "ONLINE"}


def state(host, executed="g:1-9", *, received="", view=None, primary="a", version="8.4.2", writable=True):
    view = view or {host: "OFFLINE"}
    seats = [[h, h, s, "PRIMARY" if h == primary and s == "ONLINE" else "", version] for h, s in view.items()]
    read_only = not (writable and host == primary and view[host] == "ONLINE")
    return State.from_row([host, version, read_only, "g", received, executed, json.dumps(seats), "4"])


def by_host(*states):
    return {each.host: each for each in states}


def reports(*states, primary="a"):
    peers = [Peer(h, "mysql", n, h, "10.0.0.1", "primary" if h == primary else "replica") for n, h in enumerate(HOSTS)]
    return judgement.reports(peers, by_host(*states), bootstrapped=True)


spans = st.lists(st.tuples(st.sampled_from(["g", "h", "g:tag"]), st.integers(1, 20), st.integers(0, 5)), max_size=6)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(spans, spans)
def test_sets_of_transactions_count_as_plain_sets_do(ours, theirs):
    def parsed(spans):
        return Gtids.parse(",\n".join(f"{source}:{first}-{first + more}" for source, first, more in spans))

    def plain(spans):
        return {(source, first + step) for source, first, more in spans for step in range(more + 1)}

    assert len(parsed(ours)) == len(plain(ours))
    assert parsed(ours).beyond(parsed(theirs)) == len(plain(ours) - plain(theirs))


@pytest.mark.parametrize(
    ("states", "starter"),
    [
        ([state("a"), state("b"), state("c")], "a"),
        ([state("a", "g:1-5"), state("b", "g:1-7"), state("c", "g:1-7:8")], "c"),
        ([state("a"), state("b", "g:1-5", received="g:4-10"), state("c")], "b"),
    ],
)
def test_the_member_that_holds_everything_restarts_the_group(states, starter):
    assert cold_start.obstacle(HOSTS, by_host(*states)) is None
    assert cold_start.starter(by_host(*states)) == starter


@pytest.mark.parametrize(
    ("third", "cause"),
    [
        ([], "c may have the newest transactions"),
        ([state("c", "")], "c may have lost the newest transactions"),
        ([state("c", "g:1-8,h:1")], "each member lacks transactions of another"),
        ([state("c", view={"a": "UNREACHABLE", "b": "UNREACHABLE", "c": "ONLINE"})], "still has c in it"),
    ],
)
def test_no_group_is_started_from_a_member_that_might_lack_a_transaction(third, cause):
    assert cause in cold_start.obstacle(HOSTS, by_host(state("a"), state("b"), *third))


def test_empty_volumes_make_a_group_only_as_founders():
    empty = by_host(*(state(host, "") for host in HOSTS))
    assert cold_start.obstacle(HOSTS, empty)
    assert cold_start.obstacle(HOSTS, empty, may_be_empty=HOSTS) is None


def test_a_person_cannot_force_a_second_group_beside_a_live_one():
    assert refusal("a", by_host(state("a"), state("b", view={"b": "ONLINE"}, primary="b"))) == "b is still in a group"
    assert refusal("a", by_host(state("a"), state("b", "g:1-8,h:1"))) is None


def test_a_primary_that_is_back_in_touch_is_confirmed_only_if_it_was_not_expelled():
    returned = state("a", view=WHOLE | {"b": "UNREACHABLE"})
    assert returned.confirmed_by([returned, state("c", view=WHOLE)])
    assert not returned.confirmed_by([returned, state("c", view={"b": "ONLINE", "c": "ONLINE"}, primary="b")])


def test_a_replica_serves_only_when_the_primary_counts_it_too():
    primary = state("a", view=WHOLE | {"c": "UNREACHABLE"})
    seen = reports(primary, state("b", "g:1-6", view=WHOLE), state("c", view=WHOLE))
    assert [report.health for report in seen.values()] == [Health.SERVING, Health.SERVING, Health.RECOVERING]
    assert seen["b"].metrics == {"lag_transactions": 3, "connections": 4}


@pytest.mark.parametrize(
    "claimant",
    [state("a", view=WHOLE | {"b": "UNREACHABLE", "c": "UNREACHABLE"}), state("a", view=WHOLE, writable=False)],
    ids=["without a majority", "with a backlog"],
)
def test_a_primary_that_cannot_commit_does_not_lead(claimant):
    report = reports(claimant)["a"]
    assert (report.health, report.leader) == (Health.RECOVERING, False)


@pytest.mark.parametrize(
    ("outsider", "health"),
    [
        (state("c", "g:1-10"), Health.RECOVERING),
        (state("c", "g:1-9,old:1"), Health.FAILED),
        (state("c", version="8.4.0"), Health.RECOVERING),
        (state("c", version="8.0.33"), Health.FAILED),
    ],
)
def test_a_member_that_can_never_join_has_failed(outsider, health):
    assert reports(state("a", view={"a": "ONLINE", "b": "ONLINE"}), outsider)["c"].health is health


@pytest.mark.parametrize(
    ("now", "backlogged", "reason"),
    [
        (state("c", view=WHOLE), False, None),
        (state("c", view=WHOLE), True, "the group would soon slow its writes down"),
        (state("c", view=WHOLE | {"a": "UNREACHABLE"}), False, "the group is changing"),
        (state("c", view=WHOLE, primary="c", writable=False), False, "it has been elected primary"),
    ],
)
def test_a_backup_holds_a_replica_up_only_while_the_group_does_not_need_it(now, backlogged, reason):
    assert reason_to_give_way(state("c", view=WHOLE), now, backlogged=backlogged) == reason


@pytest.mark.parametrize(
    ("own", "other", "first"),
    [
        ("c", state("b", ""), "b"),
        ("b", state("c", ""), None),
        ("b", state("c", "", view={"c": "RECOVERING"}), "c"),
        ("c", state("b", view={"b": "RECOVERING"}), None),
        ("c", state("b", "", version="8.0.33"), None),
    ],
)
def test_empty_members_are_cloned_one_at_a_time(own, other, first):
    primary, empty = state("a", view={"a": "ONLINE"}), state(own, "")
    assert empty.clones_after(primary, [primary, empty, other]) == first


def test_only_an_earlier_series_is_barred():
    assert judgement.barred_versions(["8.0.33"]) is None
    assert list(judgement.barred_versions(["8.0.33", "8.4.2"])) == ["8.0.33"]


@pytest.mark.parametrize(
    ("stopping", "down", "blocked"),
    [("a", "", False), ("b", "", False), ("b", "c", True), ("c", "c", False), ("c", "ac", True), ("a", "bc", True)],
)
def test_a_member_may_stop_while_a_primary_and_a_majority_stay(stopping, down, blocked):
    members = {
        name: MemberStatus.model_construct(
            name=name,
            leader=name == "a" and name not in down,
            health=Health.UNKNOWN if name in down else Health.SERVING,
            membership=Membership.UNKNOWN if name in down else Membership.JOINED,
        )
        for name in HOSTS
    }
    assert bool(judgement.can_stop(members.pop(stopping), list(members.values())).blockers) == blocked
