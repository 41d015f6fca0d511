"""Objects in a real Ceph, through what happens to a cluster. One cluster goes through these in turn."""

import contextlib
import hashlib
import json
import random
import subprocess

import httpx
import pytest

from operators.engines.ceph.trial import BUCKET, Client
from platform_sandbox.images import REGISTRY
from tests.support.ceph import ceph, crush, disk, head, zero
from tests.support.trials import on_trial
from tests.support.waiting import eventually
from tests.support.witnesses import PodWatch, load_on

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1800)]

FOUNDING = {node: ["/dev/sdb"] for node in ("node-1", "node-2", "node-3")}
PRELUDE = """
import hashlib, json, random, cephfs, rados, rbd
ceph = rados.Rados(conffile="/login/ceph.conf", rados_id=open("/login/userID").read(),
                   conf={"keyring": "/login/keyring", "client_mount_timeout": "20", "client_permissions": "false"})
ceph.connect()
"""


def storage(**more):
    nodes = FOUNDING | {name.replace("_", "-"): devices for name, devices in more.items()}
    return {"nodes": [{"name": name, "devices": devices} for name, devices in nodes.items() if devices]}


class Application:
    """A pod that has nothing but a CephClient's Secret, and Ceph's own libraries."""

    def __init__(self, cluster):
        self.cluster, self.objects, self.files = cluster, {}, {}
        image = cluster.engine.recipe(cluster.definition.default_version).reference(REGISTRY)
        container = {"name": "engine", "image": image, "command": ["sleep", "infinity"]}
        container["volumeMounts"] = [{"name": "login", "mountPath": "/login"}]
        login = {"name": "login", "secret": {"secretName": cluster.companion("CephClient", "app")["secret"]}}
        spec = {"containers": [container], "volumes": [login], "terminationGracePeriodSeconds": 0}
        cluster.kube.post(f"{cluster.core}/pods", json={"metadata": {"name": "app"}, "spec": spec}).raise_for_status()
        self.connects()

    def connects(self):
        """The kubelet takes a minute or two to show a Secret's new contents."""
        eventually(lambda: self.run("print(ceph.get_fsid())"), timeout=240)

    def run(self, script):
        return self.cluster.exec("app", "python3", "-c", PRELUDE + script).strip()

    def add(self, count=8):
        """To the pool, and through the gateway."""
        names = [f"object-{len(self.objects) + number}" for number in range(count)]
        self.run(f"for n in {names}: ceph.open_ioctx('things').write_full(n, random.Random(n).randbytes(2**20))")
        with contextlib.closing(Client(self.cluster.connection())) as client:
            for name in names:
                content = random.Random(name).randbytes(2**20)
                client.s3.put_object(Bucket=BUCKET, Key=name, Body=content)
                self.objects[name] = hashlib.sha256(content).hexdigest()

    def check(self):
        sums = "{n: hashlib.sha256(ceph.open_ioctx('things').read(n, 2**21)).hexdigest() for n in names}"
        assert json.loads(self.run(f"names = {list(self.objects)}; print(json.dumps({sums}))")) == self.objects
        with contextlib.closing(Client(self.cluster.connection())) as client:
            bodies = {name: client.s3.get_object(Bucket=BUCKET, Key=name)["Body"].read() for name in self.objects}
        assert {name: hashlib.sha256(body).hexdigest() for name, body in bodies.items()} == self.objects


@pytest.fixture(scope="module")
def cluster(clusters):
    with on_trial(clusters("ceph", "ceph"), pools={}) as cluster:
        cluster.declare("CephBlockPool", "things")
        cluster.declare("CephClient", "app", caps={"mon": "profile rbd", "osd": "allow rwx pool=things"})
        cluster.companion("CephBlockPool", "things")
        cluster.app = Application(cluster)
        cluster.app.add()
        yield cluster


@contextlib.contextmanager
def nothing_lost(cluster):
    with load_on(cluster) as load, PodWatch(cluster) as pods:
        yield pods
        cluster.ready()
        assert load.lost() == set()
    print(f"{len(load.acknowledged)} writes; longest gap: {load.longest_gap:.1f} s")
    cluster.app.add(2)
    cluster.app.check()


def test_status_has_cephs_health_version_and_capacity_and_the_store_brings_its_gateways(cluster):
    status = cluster.until(lambda status: status.facts["Health"] == "HEALTH_OK")
    assert (status.facts["Version"], status.facts["Capacity"].partition(",")[0]) == (status.version, "30 GiB")
    assert [len(status.pool(pool)) for pool in ("mon", "mgr", "osd", "mds", "rgw")] == [3, 2, 3, 0, 2]
    assert {(each.pod.node, each.device.node) for each in status.pool("osd")} == {(node, node) for node in FOUNDING}
    assert crush(cluster) == {node: [0.01] for node in FOUNDING}


def test_an_osd_runs_without_the_privileges_of_its_container(cluster):
    status = cluster.exec(cluster.member(0), "sh", "-c", "cat /proc/$(pgrep -x ceph-osd)/status")
    fields = dict(line.split(":\t", 1) for line in status.splitlines())
    assert (set(fields["Uid"].split()), int(fields["CapPrm"], 16), fields["NoNewPrivs"]) == ({"1000"}, 0, "1")


def test_a_device_that_is_not_blank_is_never_overwritten_and_is_taken_once_it_is(cluster):
    """The nodes have read these disks as blank before, and nothing tells them of what is written here."""
    formatted, partitioned = disk(cluster, "node-1", "sdc"), disk(cluster, "node-2", "sdd")
    subprocess.run(["mkfs.xfs", "-q", formatted], check=True)
    with partitioned.open("r+b") as file:
        file.write(bytes(446) + bytes([0, 0, 0, 0, 0x83, 0, 0, 0, 0, 8, 0, 0, 0, 8]).ljust(64, b"\0") + b"\x55\xaa")
    before = head(formatted), head(partitioned)
    try:
        listed = {"node_1": ["/dev/sdb", "/dev/sdc"], "node_2": ["/dev/sdb", "/dev/sdd", "/dev/sdz", "/dev/null"]}
        cluster.change(storage=storage(**listed, node_9=["/dev/sdb"]))
        status = cluster.until(lambda status: sum(each.failures >= 2 for each in status.devices) == 5)
        assert {(each.node, each.path): each.message for each in status.devices if each.state == "Refused"} == {
            ("node-1", "/dev/sdc"): "it has a file system (xfs)",
            ("node-2", "/dev/sdd"): "it has a partition table (dos)",
            ("node-2", "/dev/sdz"): "there is no such device",
            ("node-2", "/dev/null"): "it is not a block device",
            ("node-9", "/dev/sdb"): "there is no such node",
        }
        assert (status.phase, len(status.pool("osd"))) == ("Degraded", 3)
        assert (
            cluster.events().count(("DeviceRefused", "/dev/sdc on node-1 is refused: it has a file system (xfs)")) == 1
        )
        cluster.change(storage=storage(node_1=["/dev/sdb", "/dev/sdc"]))
        cluster.until(lambda status: len(status.devices) == 4)
        assert (head(formatted), head(partitioned)) == before
    finally:
        zero(formatted)
        zero(partitioned)
    with nothing_lost(cluster) as pods:
        cluster.until(lambda status: len(status.pool("osd")) == 4)
    assert (pods.restarted, crush(cluster)["node-1"]) == ([], [0.01, 0.01])


def test_a_removed_device_is_emptied_purged_and_wiped_though_the_operator_dies(cluster, sandbox):
    gone = next(each.name for each in cluster.status.members if str(each.device) == "/dev/sdb on node-1")
    with nothing_lost(cluster) as pods:
        cluster.change(storage=storage(node_1=["/dev/sdc"]))
        cluster.until(lambda status: status.operation and status.operation.action == "Drain")
        sandbox.crash("operator")
        cluster.until(lambda status: len(status.devices) == 3)
    assert (pods.restarted, crush(cluster)) == ([gone], {node: [0.01] for node in FOUNDING})
    assert len(ceph(cluster, "osd", "ls")) == 3
    assert not any(head(disk(cluster, "node-1", "sdb")))
    assert ("DeviceCleaned", "/dev/sdb on node-1 is no longer used: it was wiped") in cluster.events()


def test_a_node_whose_copies_have_nowhere_to_go_is_not_removed(cluster):
    cluster.change(storage=storage(node_1=[]))
    status = cluster.until(lambda status: status.waiting)
    assert "keeps copies on 3 nodes, and 2 would be left" in status.waiting[0].reasons[0]
    assert crush(cluster)["node-1"] == [0.01]
    cluster.change(storage=storage(node_1=["/dev/sdc"]))
    cluster.ready()


def test_ceph_itself_refuses_the_stop_of_a_second_osd_or_monitor(cluster):
    for pool in ("osd", "mon"):
        first, second = (each.name for each in cluster.status.pool(pool)[1:])
        with nothing_lost(cluster) as pods:
            cluster.change_member(first, state="Stopped")
            cluster.until(lambda status, first=first: status.member(first).pod is None)
            cluster.change_member(second, state="Stopped")
            cluster.until(lambda status: any(wait.reasons[0].startswith("Ceph refuses") for wait in status.waiting))
            cluster.change(members=None)
        assert pods.restarted == [first]


def test_killing_the_leading_monitor_loses_nothing(cluster):
    leader = next(each.name for each in cluster.status.members if each.role == "leader")
    with nothing_lost(cluster) as pods:
        cluster.crash(leader)
        eventually(lambda: leader in pods.crashes)
        cluster.until(lambda status: not status.member(leader).serving)


def test_a_roll_takes_one_member_at_a_time_from_the_monitors_to_the_gateways(cluster):
    with nothing_lost(cluster) as pods:
        cluster.change(config=cluster.with_line("ceph.conf", cluster.trial.harmless_line))
    assert [name.split("-")[1] for name in pods.restarted] == ["mon"] * 3 + ["mgr"] * 2 + ["osd"] * 3 + ["rgw"] * 2
    assert len(pods.most_down) == 1


def test_a_monitor_is_rebuilt_and_others_come_and_go_twice(cluster):
    with nothing_lost(cluster):
        for step, size in enumerate((4, 3, 4, 3)):
            cluster.change(pools={"mon": {"replicas": size}})
            cluster.ready()
            if step == 0:  # Its new pod, in which Ceph is asked below, knows of a monitor that will go.
                assert cluster.answer(cluster.request("Rebuild", cluster.member(0, "mon"))).outcome == "Done"
                cluster.ready()
            assert sorted(ceph(cluster, "quorum_status")["quorum_names"]) == [
                cluster.member(n, "mon") for n in range(size)
            ]
            assert len(ceph(cluster, "mon", "dump")["mons"]) == size


def test_a_client_uses_an_image_and_a_file_system_within_its_rights_until_it_is_deleted(cluster):
    app = cluster.app
    image = "rbd.Image(ceph.open_ioctx('things'), 'disk')"
    app.run(f"rbd.RBD().create(ceph.open_ioctx('things'), 'disk', 2**24)\nwith {image} as i: i.write(b'block', 9)")
    assert app.run(f"with {image} as i: print(i.read(9, 5))") == "b'block'"
    with pytest.raises(AssertionError, match="PermissionError"):
        app.run("ceph.open_ioctx('default.rgw.buckets.data').write_full('x', b'x')")

    cluster.declare("CephFilesystem", "shared", deletionPolicy="Delete")
    caps = {"mon": "allow r", "mds": "allow rw", "osd": "allow rwx pool=things, allow rw tag cephfs data=shared"}
    cluster.patch(cluster.companion_path("CephClient", "app"), {"spec": {"caps": caps}})
    cluster.companion("CephFilesystem", "shared")
    cluster.companion("CephClient", "app")
    mount = "fs = cephfs.LibCephFS(rados_inst=ceph); fs.mount(filesystem_name='shared')\n"
    app.run(f"{mount}file = fs.open('/a', 'w', 0o644); fs.write(file, b'file', 0); fs.close(file); fs.unmount()")
    active = next(each.name for each in cluster.ready().pool("mds") if each.role == "active")
    assert cluster.answer(cluster.request("Restart", active)).outcome == "Done"
    assert len(cluster.ready().pool("mds")) == 2
    assert app.run(f"{mount}print(fs.read(fs.open('/a', 'r'), 0, 9)); fs.unmount()") == "b'file'"
    cluster.withdraw("CephFilesystem", "shared")
    cluster.until(lambda status: not status.pool("mds"))
    assert not [name for name in ceph(cluster, "osd", "pool", "ls") if "shared" in name]

    cluster.declare("CephClient", "admin")
    secret = cluster.companion("CephClient", "admin")["secret"]
    cluster.withdraw("CephClient", "admin")
    entities = {each["entity"] for each in ceph(cluster, "auth", "ls")["auth_dump"]}
    assert ("client.admin" in entities, "client.moorage.admin" in entities) == (True, False)
    eventually(lambda: cluster.kube.get(f"{cluster.core}/secrets/{secret}").status_code == 404)


def test_what_cannot_be_provided_says_why_and_deleting_a_pools_resource_keeps_its_data(cluster):
    cluster.declare("CephClient", "odd", caps={"osd": "allow everything"})
    cluster.declare("CephObjectStore", "second", deletionPolicy="Delete")
    cluster.declare("CephBlockPool", "wide", replicas=4)
    assert "spec.caps" in cluster.companion("CephClient", "odd", "Refused")["message"]
    assert "has the object store ceph" in cluster.companion("CephObjectStore", "second", "Refused")["message"]
    assert "4 copies need 4 nodes" in cluster.companion("CephBlockPool", "wide", "Pending")["message"]
    for kind, name in (("CephClient", "odd"), ("CephObjectStore", "second"), ("CephBlockPool", "wide")):
        cluster.withdraw(kind, name)
    cluster.withdraw("CephBlockPool", "things")
    cluster.declare("CephBlockPool", "things", quota="1Gi")
    cluster.companion("CephBlockPool", "things")
    assert ceph(cluster, "osd", "pool", "get-quota", "things")["quota_max_bytes"] == 2**30
    cluster.app.check()


def test_a_deleted_object_store_keeps_its_buckets_for_its_own_name_alone(cluster):
    cluster.withdraw("CephObjectStore", "ceph")
    cluster.until(lambda status: not status.pool("rgw"))
    cluster.declare("CephObjectStore", "scratch", deletionPolicy="Delete")
    assert "has the object store ceph" in cluster.companion("CephObjectStore", "scratch", "Refused")["message"]
    cluster.withdraw("CephObjectStore", "scratch")
    cluster.declare("CephObjectStore", "ceph")
    cluster.companion("CephObjectStore", "ceph")
    cluster.ready()
    cluster.app.check()


def test_the_exposed_dashboard_takes_the_clusters_login_and_can_be_turned_off(cluster):
    cluster.change(expose={"type": "NodePort"})
    url, login = f"http://{cluster.until(lambda status: status.external).external[0]}", cluster.connection()
    assert "<html" in eventually(lambda: httpx.get(url).raise_for_status(), ignoring=(httpx.HTTPError,)).text
    accept = {"Accept": "application/vnd.ceph.api.v1.0+json"}
    for password, code in ((login["password"], 201), ("wrong", 400)):
        sent = {"username": login["username"], "password": password}
        assert httpx.post(f"{url}/api/auth", json=sent, headers=accept, timeout=30).status_code == code
    cluster.change(dashboard={"enabled": False})
    eventually(lambda: "dashboard" not in ceph(cluster, "mgr", "dump")["modules"])
    cluster.change(dashboard=None, expose=None)
    cluster.ready()


def test_a_deleted_cluster_is_adopted_with_its_data_under_new_addresses_and_with_fewer_monitors(cluster):
    cluster.change(deletionPolicy="Retain", pools={"mon": {"replicas": 4}})
    cluster.ready()
    cluster.delete()
    eventually(lambda: not cluster.list("pods"), timeout=180)
    cluster.create(storage=storage(node_1=["/dev/sdc"]), adoptVolumes=True, deletionPolicy="Delete")
    assert len(cluster.until(lambda status: status.phase == "Ready" and status.pool("rgw")).pool("osd")) == 3
    eventually(lambda: len(ceph(cluster, "mon", "dump")["mons"]) == 3)
    cluster.app.connects()
    cluster.app.check()


def test_deleting_a_cluster_with_its_data_wipes_its_devices(cluster):
    used = [disk(cluster, each.node, each.path.removeprefix("/dev/")) for each in cluster.status.devices]
    assert [any(head(path)) for path in used] == [True] * 3
    cluster.delete()
    eventually(lambda: not any(any(head(path)) for path in used), timeout=240)
    cluster.withdraw("CephClient", "app")
