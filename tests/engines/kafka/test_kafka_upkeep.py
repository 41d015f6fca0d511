"""What people do to Kafka's files and disks."""

import pytest

from operators.engines.kafka.trial import TOPIC
from tests.api.harness import ok
from tests.engines.kafka.clients import Kafka, Reader
from tests.support.waiting import eventually
from tests.support.witnesses import CopyWatch, Load, PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

FOR_ONE_LAPTOP = """\
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@localhost:9093
listeners=PLAINTEXT://:9092,CONTROLLER://:9093
advertised.listeners=PLAINTEXT://localhost:9092
inter.broker.listener.name=PLAINTEXT
log.dirs=/tmp/kafka
offsets.topic.replication.factor=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
"""


def test_a_broker_with_a_full_disk_crash_loops_and_recovers_once_its_volume_is_grown_through_the_api(cluster):
    small, roomy = cluster.member(1), {"storage": "1Gi"}
    cluster.create(storage="300Mi", members={cluster.member(0): roomy, cluster.member(2): roomy}).ready()
    kafka = Kafka(cluster.connection())
    kafka.create_topic("bulky", assignments={0: [0, 1, 2]})
    with Load(cluster) as load:
        records = kafka.fill("bulky", 240)

        def crash_loops():
            member = cluster.api.members()[small]
            assert (member["health"], member["restarts"] >= 2) == ("Failed", True), member
            return member

        assert "its volume was full" in eventually(crash_loops, timeout=240)["lastLog"]
        with PodWatch(cluster) as pods:
            ok(cluster.api("PATCH", f"/members/{small}", json={"storage": "1Gi"}))
            cluster.ready()
        assert set(pods.restarted) <= {small}
        assert sorted(kafka.partitions("bulky")[0]["isr_nodes"]) == [0, 1, 2]
        assert (kafka.count("bulky", records), load.lost()) == (records, set())


def test_a_file_that_was_written_for_one_laptop_gives_a_working_cluster_and_warnings(cluster):
    cluster.create().ready()
    cluster.api.settled()
    ok(cluster.api.save("server.properties", FOR_ONE_LAPTOP))
    ok(cluster.api("POST", "/rollouts", json={}))
    warnings = "\n".join(cluster.until(lambda status: status.revision == 2).warnings)
    assert [key for line in FOR_ONE_LAPTOP.splitlines() if (key := line.partition("=")[0]) not in warnings] == []
    cluster.ready()
    kafka = Kafka(cluster.connection())
    assert sorted(kafka.voters()) == [0, 1, 2]
    assert not kafka.configs("broker", "1")["controller.quorum.voters"]
    with Load(cluster) as load, Reader(kafka, "readers") as reader:
        reader.catches_up_with(load)
    assert kafka.ask(lambda admin: admin.list_group_offsets({"readers": None}))["readers"]
    assert len(kafka.partitions("__consumer_offsets")[0]["replica_nodes"]) == 1
    cluster.until(lambda status: all("__consumer_offsets" in "".join(m.can_stop.warnings) for m in status.members))


def test_a_rollout_gets_through_although_the_jvm_is_told_to_keep_addresses_for_ever(cluster):
    """It also changes min.insync.replicas, for which Kafka would by itself ignore the file."""
    files = cluster.with_line("jvm.options", "-Dsun.net.inetaddr.ttl=-1")["files"]
    cluster.create(config={"files": files}).ready()
    kafka = Kafka(cluster.connection())
    kafka.create_topic("plain")
    assert kafka.configs("topic", "plain")["min.insync.replicas"] == "2"
    with Load(cluster) as load, PodWatch(cluster) as pods, CopyWatch(cluster):
        cluster.change(config=cluster.with_line("server.properties", "min.insync.replicas=1"))
        cluster.ready()
        assert load.lost() == set()
    assert (len(pods.restarted), len(pods.most_down)) == (3, 1)
    eventually(lambda: kafka.configs("topic", "plain")["min.insync.replicas"] == "1")
    assert kafka.configs("topic", TOPIC)["min.insync.replicas"] == "2"
