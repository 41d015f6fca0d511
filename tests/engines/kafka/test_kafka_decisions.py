"""Kafka's pure decisions: who serves, and who may stop."""

from dataclasses import replace
from uuid import UUID

import pytest

from operators.engines.kafka import judgement, safety
from operators.engines.kafka.judgement import Seen
from operators.engines.kafka.layout import Broker, Follower, Layout, Partition, Quorum
from operators.engines.kafka.readings import Node
from operators.runtime.contract import Peer
from platform_core.resources.revision import Pin
from platform_core.resources.status import Health, MemberStatus, PodFacts


def partition(topic="orders", replicas=(0, 1, 2), in_sync=None, minimum=2, **more):
    in_sync = frozenset(replicas if in_sync is None else in_sync)
    leader = next((id_ for id_ in replicas if id_ in in_sync), None)
    return replace(Partition(topic, 0, replicas, in_sync, leader, minimum), **more)


def seen(*partitions, size=3, voters=(0, 1, 2), behind=(), new_volume=(), leaving=(), level=29):
    ids = range(size)
    followers = {id_: Follower(UUID(int=id_ + 100 * (id_ in new_volume)), id_ not in behind) for id_ in ids}
    return Seen(
        peers={id_: Peer(f"k-broker-{id_}", "broker", id_, "host", "ip", leaving=id_ in leaving) for id_ in ids},
        voting=frozenset(voters),
        answers=dict.fromkeys(ids, Node(level, 29)),
        quorum=Quorum(0, 1, {id_: UUID(int=id_) for id_ in voters}, followers),
        layout=Layout(dict.fromkeys(ids, Broker()), partitions),
    )


def verdict(look, id_, down=(), lost=()):
    members = [
        MemberStatus.model_construct(
            name=peer.name,
            pool=peer.pool,
            ordinal=peer.ordinal,
            pin=Pin.model_construct(),
            pod=PodFacts(uid="uid", stamp="", node_lost=peer.ordinal in lost),
            health=Health.UNKNOWN if peer.ordinal in down else Health.SERVING,
        )
        for peer in look.peers.values()
    ]
    return safety.can_stop(look, members.pop(id_), members)


def report(look, id_):
    return judgement.survey("k", look).reports[f"k-broker-{id_}"]


@pytest.mark.parametrize(
    ("held", "down", "blocker"),
    [
        (partition(replicas=(3, 4, 5)), (), None),
        (partition(replicas=(3, 4, 5), in_sync=(3, 4)), (), "would fall under min.insync.replicas: orders-0"),
        (partition(replicas=(3, 4, 5), in_sync=(4, 5)), (), None),
        (partition(replicas=(3, 4, 5), in_sync=(4,)), (), "are under min.insync.replicas: orders-0"),
        (partition(replicas=(3, 4, 5), in_sync=(3,)), (), "are under min.insync.replicas: orders-0"),
        (partition(replicas=(3, 4, 5), in_sync=(3, 4), minimum=1), (), None),
        (partition("__consumer_offsets", (3, 4, 5), in_sync=(3, 5)), (), "__consumer_offsets-0"),
        (partition(replicas=(0, 4, 5), in_sync=(4,)), (), None),
        (partition(replicas=(3, 4, 5)), (5,), "with k-broker-5 not serving, these partitions would fall under"),
        (partition(replicas=(3, 4), in_sync=(3,)), (), "would have no replica in sync: orders-0"),
    ],
)
def test_a_broker_answers_for_each_partition_that_it_holds(held, down, blocker):
    blockers = verdict(seen(held, size=6), 3, down).blockers
    assert [blocker in each for each in blockers] == [True] if blocker else blockers == []


@pytest.mark.parametrize(("replicas", "minimum"), [((1,), 1), ((1,), 2), ((1, 2), 2), ((0, 1, 2), 3)])
def test_a_topic_that_can_never_pass_is_named_and_holds_nothing_up(replicas, minimum):
    answer = verdict(seen(partition("frail", replicas, minimum=minimum)), 1)
    assert (answer.blockers, [each.partition(":")[0] for each in answer.warnings]) == ([], ["frail"])
    assert bool(answer.no_rebuild) == (len(replicas) == 1)


def test_a_replica_that_is_being_added_does_not_count_towards_the_replication_factor():
    moving = partition("frail", (1, 2), in_sync=(1,), minimum=1, adding=frozenset({2}), moving=True)
    assert verdict(seen(moving), 1).blockers == []
    assert verdict(seen(moving), 2).no_rebuild is None


@pytest.mark.parametrize(
    ("look", "down", "allowed"),
    [
        (seen(), (), True),
        (seen(), (2,), False),
        (seen(behind=[2]), (), False),
        (seen(new_volume=[2]), (), False),
        (seen(new_volume=[1]), (), True),
        (seen(size=5, voters=range(5)), (2,), True),
        (seen(size=5, voters=range(5), behind=[3]), (2,), False),
        (replace(seen(), quorum=None), (), False),
        (replace(seen(), layout=None), (), False),
    ],
)
def test_a_majority_of_the_voters_stays_caught_up_and_unknown_means_no(look, down, allowed):
    assert (not verdict(look, 1, down).blockers) == allowed


def test_the_gate_stays_shut_while_a_third_voter_is_being_replaced():
    midway = replace(seen(voters=(0, 1)), voting=frozenset({0, 1, 2}))
    assert "1 of 2 voters would be left" in verdict(midway, 0, down=[2]).blockers[0]


def test_no_force_rebuilds_a_voter_that_the_others_could_not_take_back():
    assert verdict(seen(new_volume=[2]), 1).no_rebuild
    assert not verdict(seen(), 1).no_rebuild


def test_what_only_a_broker_on_a_lost_node_held_can_be_given_up_by_force():
    answer = verdict(seen(partition("frail", (1,), minimum=1)), 1, down=[1], lost=[1])
    assert (answer.no_rebuild, "lost with its volume: frail-0" in answer.blockers[0]) == (None, True)
    assert verdict(seen(partition(in_sync=(1,))), 1, down=[1], lost=[1]).no_rebuild


def test_a_broker_that_may_not_stop_may_still_be_drained():
    answer = verdict(seen(partition(replicas=(4, 3, 0)), size=5, voters=range(5)), 4, down=[3])
    assert (len(answer.blockers), answer.drain_blockers) == (1, [])


def test_a_removed_broker_whose_partitions_cannot_move_is_reported_instead_of_being_forgotten():
    layout = Layout({4: Broker(fenced=True)}, [partition("frail", (4,), leader=None)])
    survey = judgement.survey("k", replace(seen(), layout=layout))
    assert survey.strangers == []
    assert survey.facts["Left on removed brokers"].startswith("frail-0; scale to 5")


def test_a_quorum_of_two_warns_of_the_downtime_and_bars_a_rebuild():
    answer = verdict(seen(size=2, voters=(0, 1)), 1)
    assert (answer.blockers, len(answer.warnings), bool(answer.no_rebuild)) == ([], 1, True)


@pytest.mark.parametrize(
    ("look", "message"),
    [
        (seen(partition(in_sync=(0, 2))), "its replicas are catching up"),
        (seen(behind=[1]), "it is catching up with the cluster's metadata"),
        (seen(new_volume=[1]), "it follows the controllers, but has no vote"),
        (replace(seen(), layout=Layout({1: Broker(fenced=True)}, [])), "the controllers have fenced it"),
    ],
)
def test_a_member_serves_only_once_its_peers_count_it(look, message):
    assert (report(look, 1).health, report(look, 1).message) == ("Recovering", message)


def test_a_partition_without_a_leader_does_not_keep_its_other_replicas_from_serving():
    assert report(seen(partition(in_sync=(), leader=None)), 1).health == "Serving"


def test_a_leaving_broker_is_relied_on_until_it_has_neither_a_replica_nor_a_vote():
    assert report(seen(partition(replicas=(3,)), size=4, leaving=[3]), 3).membership == "Joined"
    assert report(seen(size=4, voters=range(4), leaving=[3]), 3).membership == "Joined"
    assert report(seen(partition(), size=4, leaving=[3]), 3).membership == "Outside"
    assert report(replace(seen(size=4, leaving=[3]), layout=None), 3).membership == "Unknown"


def test_a_removed_broker_is_forgotten_only_once_it_has_shut_down():
    def strangers(fenced):
        return judgement.survey("k", replace(seen(), layout=Layout({3: Broker(fenced=fenced)}, []))).strangers

    assert (strangers(fenced=False), strangers(fenced=True)) == ([], ["k-broker-3"])


def test_leaders_go_back_only_to_a_preferred_replica_that_is_in_sync():
    assert judgement.survey("k", seen(partition(leader=1))).upkeep
    assert not judgement.survey("k", seen(partition(in_sync=(1, 2)))).upkeep
    assert not judgement.survey("k", seen(partition())).upkeep


def test_a_version_is_barred_once_it_cannot_read_the_metadata():
    assert judgement.survey("k", seen(level=27)).barred_versions == {}
    assert list(judgement.survey("k", seen(level=29)).barred_versions) == ["4.1.2"]
