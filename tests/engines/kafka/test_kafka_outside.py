"""Clients that know only the addresses which `spec.expose` gives."""

import pytest

from operators.engines.kafka.trial import PARTITIONS, TOPIC
from platform_core.resources import names
from platform_sandbox.network import node_address
from tests.api.harness import ok, problem
from tests.engines.kafka.clients import Kafka, Reader
from tests.support.waiting import eventually
from tests.support.witnesses import CopyWatch, Load, PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]


def from_outside(cluster):
    given = ok(cluster.api("GET", "/connection"))
    return {"uri": ",".join(given["external"]), "username": given["username"], "password": given["password"]}


def advertised(kafka):
    return [(broker["host"], broker["port"]) for _, broker in sorted(kafka.brokers().items())]


def table(cluster, name):
    return {row["name"]: row["values"] for row in ok(cluster.api("GET", "/metrics"))["tables"].get(name, [])}


def test_an_outside_client_works_throughout_an_upgrade_which_only_an_explicit_step_makes_final(cluster):
    cluster.build_image("4.2.1")
    status = cluster.create(version="4.1.2", expose={"type": "NodePort"}).ready()
    cluster.api.settled()
    kafka, services = Kafka(outside := from_outside(cluster)), cluster.list("services")
    assert advertised(kafka) == [
        (
            node_address(int(member.pod.node.removeprefix("node-"))),
            services[names.external_service(member.name)]["spec"]["ports"][0]["nodePort"],
        )
        for member in status.members
    ]

    with Load(cluster, outside) as load:
        with Reader(kafka, "readers") as reader, PodWatch(cluster) as pods, CopyWatch(cluster):
            reader.catches_up_with(load)
            ok(cluster.api.patch(version="4.2.1"))
            for count in (1, 2, 3):
                eventually(lambda count=count: len(pods.restarted) >= count, timeout=240)
                reader.catches_up_with(load)
            assert cluster.ready().version == "4.2.1"
            reader.catches_up_with(load)
        print(f"longest write gap: {load.longest_gap:.1f} s")
        assert (len(pods.restarted), len(pods.most_down), load.lost()) == (3, 1, set())
        eventually(lambda: all(each["leader_id"] == each["replica_nodes"][0] for each in kafka.partitions(TOPIC)))
        eventually(lambda: table(cluster, "group").get("readers", {}).get("group_lag"), timeout=120)
    assert table(cluster, "topic")[TOPIC]["topic_partitions"] == PARTITIONS

    assert kafka.metadata_level() == 27
    ok(cluster.api("PATCH", json={"spec": {"version": "4.1.2"}}, params={"dryRun": True}))
    assert cluster.answer(ok(cluster.api("POST", "/commands/RaiseMetadataVersion"))["id"]).outcome == "Done"
    eventually(lambda: kafka.metadata_level() == 29)
    problem(cluster.api.patch(version="4.1.2"), 422, "spec.version", "its metadata version is 4.2-IV1")


def test_a_broker_waits_for_its_load_balancer_and_advertises_that(cluster):
    """The test is the cloud's controller. kube-proxy then leads each address to its Service."""
    cluster.create(replicas=1, expose={"type": "LoadBalancer"})
    member, logs = cluster.member(0), f"{cluster.core}/pods/{cluster.member(0)}/log"
    eventually(lambda: "waiting for the operator" in cluster.kube.get(logs).text, timeout=120)
    for target, address in {cluster.name: "172.30.0.200", member: "172.30.0.201"}.items():
        path = f"{cluster.core}/services/{names.external_service(target)}/status"
        cluster.patch(path, {"status": {"loadBalancer": {"ingress": [{"ip": address}]}}})
    assert cluster.ready().external == ["172.30.0.200:9094"]
    cluster.api.settled()

    kafka = Kafka(from_outside(cluster))
    assert advertised(kafka) == [("172.30.0.201", 9094)]
    kafka.create_topic("balanced")
    assert kafka.count("balanced", kafka.fill("balanced", 1)) == 2

    cluster.change(expose=None)
    assert cluster.ready().external == []
    assert not [name for name in cluster.list("services") if name.endswith(names.external_service(""))]
