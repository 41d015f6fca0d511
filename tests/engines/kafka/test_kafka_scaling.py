"""Brokers and controllers come and go under write load."""

import re
from collections import Counter

import pytest

from operators.engines.kafka.trial import TOPIC
from platform_core.resources import names
from platform_core.resources.quantity import byte_count
from tests.api.harness import ok, problem
from tests.engines.kafka.clients import Kafka
from tests.support.waiting import eventually
from tests.support.witnesses import CopyWatch, Load, PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1800)]


def copying(cluster, partition):
    return cluster.until(lambda status: re.search(f"{partition}.*% copied", status.progress or ""))


def test_a_fourth_broker_is_filled_by_a_rebalance_and_emptied_before_it_goes(cluster, sandbox):
    cluster.create().ready()
    kafka = Kafka(cluster.connection())
    with Load(cluster) as load, CopyWatch(cluster):
        _a_rebalance_spreads_the_partitions(cluster, kafka)
        kafka.create_topic("frail", assignments={0: [3]})
        records = kafka.fill("frail", 40)
        _a_throttled_scale_in_lets_other_work_go_on_and_can_be_cancelled(cluster, kafka)
        _a_scale_in_outlives_the_operator_and_unregisters_the_broker(cluster, kafka, sandbox)
        assert kafka.count("frail", records) == records
        _there_stay_as_many_brokers_as_a_partition_has_replicas(cluster)
        assert load.lost() == set()


def _a_rebalance_spreads_the_partitions(cluster, kafka):
    kafka.create_topic("pairs", num_partitions=8, replication_factor=2)
    cluster.change(replicas=4)
    status = cluster.ready()
    zones = {node["metadata"]["name"]: node["metadata"]["labels"] for node in cluster.sandbox.get("nodes")["items"]}
    racks = {id_: broker["rack"] for id_, broker in kafka.brokers().items()}
    assert racks == {m.ordinal: zones[m.pod.node]["topology.kubernetes.io/zone"] for m in status.members}

    assert cluster.answer(ok(cluster.api("POST", "/commands/Rebalance"))["id"]).outcome == "Done"
    pairs = [each["replica_nodes"] for each in kafka.partitions("pairs")]
    assert Counter(id_ for replicas in pairs for id_ in replicas) == dict.fromkeys(range(4), 4)
    for replicas in [*pairs, *(each["replica_nodes"] for each in kafka.partitions(TOPIC))]:
        assert len({racks[id_] for id_ in replicas}) == len(replicas)
    assert kafka.throttles("pairs", 3) == set()


def _a_throttled_scale_in_lets_other_work_go_on_and_can_be_cancelled(cluster, kafka):
    pods = cluster.pod_uids()
    ok(cluster.api.patch(replicas=3, moveRate="50Ki"))
    copying(cluster, "frail-0")
    assert len(kafka.throttles("frail", 3)) == 4
    cluster.change_member(cluster.member(0), storage="2Gi")
    cluster.until(lambda status: byte_count(status.member(cluster.member(0)).capacity) == 2 * 2**30)
    kafka.fill("frail", 1)
    assert kafka.moves()

    ok(cluster.api.patch(replicas=4))
    cluster.until(lambda status: status.phase == "Ready" and "moves" not in status.engine_state)
    eventually(lambda: (kafka.moves(), kafka.throttles("frail", 3)) == ({}, set()))
    assert (kafka.partitions("frail")[0]["replica_nodes"], cluster.pod_uids()) == ([3], pods)
    assert kafka.configs("topic", "frail")["min.insync.replicas"] == "2"


def _a_scale_in_outlives_the_operator_and_unregisters_the_broker(cluster, kafka, sandbox):
    cluster.change(replicas=3)
    copying(cluster, "frail-0")
    sandbox.crash("operator")
    cluster.change(moveRate="20Mi")
    cluster.ready()
    eventually(lambda: list(kafka.brokers()) == list(kafka.voters()) == [0, 1, 2])
    (holder,) = kafka.partitions("frail")[0]["replica_nodes"]
    assert kafka.throttles("frail", holder) == set()
    assert any(
        each.startswith("frail") or ", frail" in each for each in cluster.status.members[holder].can_stop.warnings
    )


def _there_stay_as_many_brokers_as_a_partition_has_replicas(cluster):
    pods = cluster.pod_uids()
    cluster.change(replicas=2)
    (wait,) = cluster.until(lambda status: status.waiting).waiting
    assert (f"{TOPIC} have 3 replicas" in wait.reasons[0], wait.forcible, cluster.pod_uids()) == (True, False, pods)


def test_a_scale_in_gets_past_a_dead_broker_that_a_rebalance_was_copying_to(cluster):
    cluster.create(moveRate="10Ki").ready()
    kafka = Kafka(cluster.connection())
    kafka.create_topic("wide", num_partitions=5)
    with Load(cluster) as load, CopyWatch(cluster):
        for partition in range(5):
            kafka.fill("wide", 15, partition)
        cluster.change(replicas=5)
        cluster.ready()
        kafka.create_topic("late", assignments={0: [4, 3, 0]})
        cluster.request("Run", command="Rebalance")
        copying(cluster, "wide-")
        cluster.change(replicas=3, members={cluster.member(3): {"state": "Stopped"}})
        ok(cluster.api("DELETE", "/commands/Rebalance"))
        cluster.until(lambda status: len(status.members) == 3 and status.phase == "Ready", timeout=400)
        eventually(lambda: list(kafka.brokers()) == list(kafka.voters()) == [0, 1, 2])
        assert (sorted(kafka.partitions("late")[0]["isr_nodes"]), load.lost()) == ([0, 1, 2], set())


def test_a_controller_that_was_removed_before_an_upgrade_is_named_with_the_remedy(cluster):
    cluster.build_image("4.2.1")
    cluster.create(replicas=2, version="4.1.2").ready()
    for change in ({"replicas": 1}, {"version": "4.2.1"}):
        cluster.change(**change)
        cluster.ready()
    answer = cluster.answer(cluster.request("Run", command="RaiseMetadataVersion"))
    assert (answer.outcome, "Controller 1" in answer.message, "scale out" in answer.message) == ("Refused", True, True)
    cluster.change(replicas=2)
    cluster.ready()
    assert cluster.answer(cluster.request("Run", command="RaiseMetadataVersion")).outcome == "Done"


def test_controllers_of_their_own_are_added_given_a_new_disk_and_removed(cluster):
    def controller(ordinal):
        return names.member_name(cluster.name, "controller", ordinal)

    cluster.create(pools={"controller": {"replicas": 1}}).ready()
    kafka = Kafka(cluster.connection())
    with Load(cluster) as load, CopyWatch(cluster):
        with PodWatch(cluster) as pods:
            cluster.change(pools={"controller": {"replicas": 3}})
            cluster.ready()
        assert (pods.restarted, sorted(before := kafka.voters())) == ([], [1000, 1001, 1002])

        assert cluster.leader() == controller(0)
        cluster.delete_pod(controller(0), and_volume=True)
        cluster.ready()
        assert [id_ for id_, volume in kafka.voters().items() if volume != before[id_]] == [1000]
        assert len(kafka.voters()) == 3

        ok(cluster.api("PATCH", f"/members/{cluster.member(0)}", json={"state": "Stopped"}))
        eventually(lambda: cluster.api.members()[cluster.member(1)]["canStop"]["blockers"])
        refusal = problem(cluster.api("PATCH", f"/members/{cluster.member(1)}", json={"state": "Stopped"}), 409)
        assert f"would fall under min.insync.replicas: {TOPIC}-0" in refusal["blockers"][0]
        cluster.change(members=None)
        cluster.ready()

        assert cluster.leader() != controller(0)
        cluster.change(pools={"controller": {"replicas": 1}})
        assert cluster.ready().member(controller(0)).leader
        assert (list(kafka.voters()), load.lost()) == ([1000], set())
    problem(cluster.api.patch(pools={"controller": {"replicas": 0}}), 422, says="created")
