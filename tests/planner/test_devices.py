"""A pool on devices has one member for each that has passed its probe, whatever their order."""

from dataclasses import replace

from platform_core.planner.forecast import forecast
from platform_core.planner.plan import plan
from platform_core.planner.summary import summarize
from platform_core.resources.cluster import wanted_sizes
from platform_core.resources.devices import Device, DeviceStatus
from platform_core.resources.spec import ClusterSpec
from platform_core.resources.validation import problems
from tests.planner.world import ENGINE, NOW, POOL, World

ON_DEVICES = ENGINE.model_copy(update={"device_pool": POOL.name})


def cluster_with(*paths, **states):
    """Its three members are on /dev/a, /dev/b and /dev/c."""
    world = World()
    world.settle()
    world.preview()
    members = [
        member.model_copy(update={"device": Device(node="n", path=f"/dev/{path}"), "storage": None})
        for member, path in zip(world.status.members, "abc", strict=True)
    ]
    known = [DeviceStatus(node="n", path=f"/dev/{path}", state=state) for path, state in states.items()]
    spec = ClusterSpec(storage={"nodes": [{"name": "n", "devices": [f"/dev/{path}" for path in paths]}]})
    status = world.status.model_copy(update={"members": members, "devices": known})
    return replace(world.cluster(), spec=spec, status=status)


def foreseen(cluster):
    return [(step.action, step.member, step.reason) for step in forecast(ON_DEVICES, cluster, NOW).steps]


def test_reordering_the_list_changes_nothing():
    assert foreseen(cluster_with("c", "a", "b")) == []


def test_only_the_member_on_the_device_that_left_the_list_goes_and_after_the_new_one_has_come():
    going = "/dev/a on n is removed, and wiped once its data has moved"
    assert [step for step in foreseen(cluster_with("b", "c", "d")) if step[0] != "HandOver"] == [
        ("Create", "c-node-3", "/dev/d on n is added"),
        ("Drain", "c-node-0", going),
        ("Remove", "c-node-0", going),
    ]


def test_a_device_gets_a_member_only_once_it_is_accepted_and_a_refused_one_holds_up_no_other():
    cluster = cluster_with("a", "b", "c", "d", "e", "f", "g", d="Refused", e="Probing", g="Accepted")
    planned = plan(ON_DEVICES, cluster, NOW)
    assert [(step.member, step.device.path) for step in planned.steps] == [("c-node-3", "/dev/g")]
    status = summarize(ON_DEVICES, cluster, planned, NOW)
    assert (status.phase, status.message) == ("Degraded", "/dev/d on n is refused")
    assert [reason.split()[0] for _, _, reason in foreseen(cluster)] == ["/dev/e", "/dev/f", "/dev/g"]


def test_devices_and_sizes_are_each_refused_where_the_other_is_due():
    listed = cluster_with("a", "b", "c")
    sized = replace(listed, spec=ClusterSpec(replicas=3, storage="1Gi"))
    assert problems(ON_DEVICES, listed) == []
    assert [each.field for each in problems(ENGINE, listed)] == ["spec.storage"]
    assert {each.field for each in problems(ON_DEVICES, sized)} >= {"spec.replicas", "spec.storage"}


def test_a_pool_has_the_size_that_the_engine_demands_unless_the_spec_gives_one():
    engine = ENGINE.model_copy(update={"pools": [POOL, POOL.model_copy(update={"name": "gate", "replicas": 0})]})
    cluster = cluster_with("a")
    cluster = replace(cluster, status=cluster.status.model_copy(update={"demands": {"gate": 2}}))
    assert wanted_sizes(engine, cluster)["gate"] == 2
    assert wanted_sizes(engine, replace(cluster, spec=ClusterSpec(pools={"gate": {"replicas": 5}})))["gate"] == 5
