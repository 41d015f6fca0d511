"""Whole nodes come and go, in a cluster with two copies and one monitor."""

import pytest

from platform_core.resources import names
from tests.support.ceph import crush, disk, head, zero
from tests.support.trials import devices_wiped, enforce

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1800)]

OBJECTS = range(20)


def on(*numbers):
    return {"nodes": [{"name": f"node-{number}", "devices": ["/dev/sdd"]} for number in numbers]}


def for_each_object(cluster, command):
    script = f"set -e; for n in {' '.join(map(str, OBJECTS))}; do {command}; done"
    return cluster.exec(cluster.member(0, "mon"), "sh", "-c", script).split()


def settled_on(cluster, *numbers):
    cluster.change(storage=on(*numbers))
    nodes = {f"node-{number}" for number in numbers}
    cluster.until(lambda status: status.phase == "Ready" and {each.node for each in status.devices} == nodes)
    assert crush(cluster) == {node: [0.01] for node in nodes}
    assert for_each_object(cluster, "rados --pool things get $n -") == [f"value-{n}" for n in OBJECTS]


@pytest.fixture(scope="module")
def cluster(clusters):
    cluster = clusters("ceph", "pair")
    cluster.patience = 600
    enforce(cluster, names.PRIVILEGED)
    cluster.create(
        storage=on(1, 2),
        pools={"mon": {"replicas": 1}, "mgr": {"replicas": 1}},
        dashboard={"enabled": False},
        config=cluster.with_line("ceph.conf", "[global]\nosd_pool_default_size = 2"),
        deletionPolicy="Delete",
    )
    try:
        cluster.declare("CephBlockPool", "things", replicas=2)
        cluster.companion("CephBlockPool", "things")
        for_each_object(cluster, "echo value-$n | rados --pool things put $n -")
        yield cluster
    finally:
        cluster.delete()
        devices_wiped(cluster)


def test_a_node_joins_the_crush_map_and_another_leaves_it_with_its_device_wiped(cluster):
    settled_on(cluster, 1, 2, 3)
    settled_on(cluster, 2, 3)
    assert not any(head(disk(cluster, "node-1", "sdd")))


def test_a_device_that_lost_its_data_is_not_formatted_again_and_is_replaced_by_the_list(cluster):
    dead = next(each.name for each in cluster.status.pool("osd") if each.device.node == "node-2")
    cluster.change_member(dead, state="Debug")
    cluster.until(lambda status: "debug mode" in status.member(dead).message)
    zero(disk(cluster, "node-2", "sdd"))
    cluster.change(members=None)
    cluster.until(lambda status: "is no longer on its device" in (status.member(dead).last_log or ""))
    assert not any(head(disk(cluster, "node-2", "sdd")))
    settled_on(cluster, 1, 3)
