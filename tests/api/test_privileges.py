"""An engine whose pods are root on their nodes is for platform admins, in projects that are marked for it."""

import pytest
from websockets.exceptions import InvalidStatus

from platform_core.resources import names
from tests.api.harness import Cluster, ok, problem, socket
from tests.support.clusters import Subject
from tests.support.waiting import eventually
from tests.support.workloads import NOWHERE, Workload

NEW = {"kind": "CephCluster", "spec": {"paused": True}}


def on(*devices, node="node-1"):
    return {"nodes": [{"name": node, "devices": list(devices)}]}


@pytest.fixture
def privileged(admin, project):
    eventually(lambda: admin.get("/engines/ceph").is_success)
    assert ok(admin.put(f"/projects/{project}", json={"privileged": True}))["privileged"]
    return project


def test_neither_the_api_nor_kubectl_creates_one_in_an_ordinary_project(admin, project, sandbox, kube):
    eventually(lambda: admin.get("/engines/ceph").is_success)
    problem(Cluster(admin, project)("PUT", json=NEW), 409, "project", "privileged project")
    direct = Subject(sandbox, kube, project, "ceph")
    assert (
        "needs pod-security.kubernetes.io/enforce=privileged"
        in kube.post(direct.collection, json=direct.manifest()).text
    )


def test_a_projects_own_admin_can_be_on_call_for_one_but_decides_nothing_that_it_runs(admin, privileged, person):
    theirs = Cluster(person("admin", privileged), privileged, "store")
    problem(theirs("PUT", json=NEW), 403, says="only an admin of the platform may create")
    problem(theirs("PUT", json=NEW, params={"dryRun": True}), 403)
    ours = Cluster(admin, privileged, "store").create(NEW["kind"], **NEW["spec"])

    problem(theirs.patch(storage=on("/dev/sdb")), 403, says="spec.storage")
    problem(theirs.patch(config={"files": {"ceph.conf": "[global]\n"}}), 403, says="spec.config")
    problem(theirs.save("ceph.conf", b"[osd]\nosd_class_dir = /config\n"), 403, says="change its files")
    ok(ours.save("ceph.conf", b"[osd]\nosd_max_backfills = 2\n"))
    problem(theirs("DELETE", "/files/ceph.conf"), 403, says="change its files")
    problem(theirs("POST", "/archive", content=theirs("GET", "/archive").content), 403, says="change its files")
    problem(theirs("POST", "/rollouts", json={}), 403)
    problem(theirs("DELETE"), 403)
    ok(theirs.patch(pausedSteps=["Rollout"], members={"store-mon-0": {"state": "Stopped"}}))


def test_a_terminal_on_one_is_for_platform_admins_only(sandbox, admin, privileged, person):
    """These clusters have no pods, so whoever gets past the guard is told that."""
    theirs = person("admin", privileged)
    store, cache = Cluster(admin, privileged).create(NEW["kind"], **NEW["spec"]), Cluster(admin, privileged)

    def refusal(cluster, **options):
        path = f"{cluster.path}/members/{cluster.name}-mon-0/terminal"
        with pytest.raises(InvalidStatus) as refused, socket(sandbox, path, **options):
            pass
        return refused.value.response

    refused = refusal(store, additional_headers=theirs.bearer)
    assert (refused.status_code, b"only an admin of the platform may open a terminal" in refused.body) == (403, True)
    assert refusal(store).status_code in (404, 409)
    assert refusal(cache.create(paused=True), additional_headers=theirs.bearer).status_code == 404


def test_neither_its_login_nor_its_keys_reach_a_projects_operators(sandbox, admin, privileged, person):
    theirs, store = person("admin", privileged), Cluster(admin, privileged, "store")
    early = {"config": {"secrets": ["store-credentials"]}}

    def as_a_cluster(secret):
        body = {"kind": "RedisCluster", "spec": {"config": {"secrets": [secret]}}}
        return Cluster(theirs, privileged)("PUT", json=body, params={"dryRun": True})

    def refused_to_mount(secret, says):
        problem(as_a_cluster(secret), 422, "spec.config.secrets", says)
        problem(Workload(theirs, privileged).put(secrets=[secret]), 422, "spec.secrets", secret)

    refused_to_mount("store-internal", "clusters' own passwords")
    for waiting in (
        lambda: Workload(theirs, privileged).create("Job", suspend=True, **early["config"]),
        lambda: Cluster(theirs, privileged).create(paused=True, **early),
    ):
        holder = waiting()
        problem(store("PUT", json=NEW), 409, "metadata.name", f"{holder.name} names the Secret store-credentials")
        ok(holder("DELETE"))
        eventually(lambda: store("PUT", json=NEW, params={"dryRun": True}).is_success)

    store.create(NEW["kind"], **NEW["spec"])
    eventually(lambda: store("GET", "/connection").is_success)
    problem(theirs.get(f"{store.path}/connection"), 403, says="see its login")
    refused_to_mount("store-credentials", "the login of a CephCluster")
    ok(as_a_cluster("cache-credentials"))


def test_what_a_deleted_one_has_left_is_still_for_platform_admins(sandbox, admin, privileged, person):
    theirs, volume = person("admin", privileged), f"/projects/{privileged}/volumes/data-old-mon-0"
    labels = {names.ENGINE: "ceph", names.CLUSTER: "old", names.CLUSTER_UID: "0", names.MEMBER: "old-mon-0"}
    size = {"accessModes": ["ReadWriteOnce"], "storageClassName": "absent", "resources": {"requests": {"storage": "1"}}}
    claim = {"kind": "PersistentVolumeClaim", "metadata": {"name": "data-old-mon-0", "labels": labels}, "spec": size}
    login = {"kind": "Secret", "metadata": {"name": "old-credentials", "labels": labels}}
    sandbox.apply(*({"apiVersion": "v1"} | each for each in (claim, login)), namespace=privileged)
    eventually(lambda: admin.delete(volume, params={"dryRun": True}).is_success)
    problem(theirs.delete(volume), 403, says="delete its volumes")
    problem(Workload(theirs, privileged).put(secrets=["old-credentials"]), 422, "spec.secrets", "login of a Ceph")


def test_the_operator_mounts_no_clusters_own_password_whoever_names_it(sandbox, admin, home):
    spec = {"paused": True, "config": {"secrets": ["later-internal"]}}
    direct = {"apiVersion": names.API_VERSION, "kind": "RedisCluster", "metadata": {"name": "direct"}, "spec": spec}
    sandbox.apply(direct, namespace=home)
    eventually(lambda: "clusters' own passwords" in admin.get(f"/projects/{home}/clusters/direct").text)


def test_a_workloads_pod_passes_the_restricted_level_in_a_privileged_project_too(sandbox, admin, privileged, home):
    volumes = {"d": {"path": "/d", "storage": "1Gi", "storageClass": "absent"}}
    workload = Workload(admin, privileged).create("StatefulSet", volumes=volumes, body={"files": {"a": ""}}, **NOWHERE)
    (listed,) = eventually(lambda: workload.items("/pods"))
    pod = sandbox.get("pod", listed["name"], f"--namespace={privileged}") | {"metadata": {"name": "copy"}}
    sandbox.kubectl("create", "--dry-run=server", f"--namespace={home}", "--filename=-", stdin=pod)
    assert pod["spec"]["automountServiceAccountToken"] is False


def test_a_project_stays_privileged_until_it_is_told_otherwise_and_holds_no_such_cluster(admin, privileged):
    path, cluster = f"/projects/{privileged}", Cluster(admin, privileged).create(NEW["kind"], **NEW["spec"])
    assert ok(admin.put(path, json={"description": "storage"}))["privileged"]
    assert not ok(admin.put(path, json={"privileged": True}, params={"dryRun": True}))["changed"]
    problem(admin.put(path, json={"privileged": False}), 409, "privileged", cluster.name)
    ok(cluster("DELETE"))
    view = eventually(lambda: ok(admin.put(path, json={"privileged": False})))
    assert view["labels"]["pod-security.kubernetes.io/enforce"] == "restricted"
    plan = ok(admin.put(path, json={"privileged": True}, params={"dryRun": True}))
    assert (plan["changed"], plan["changes"]) == (True, [{"field": "privileged", "before": False, "after": True}])


def test_a_list_of_devices_is_checked_and_previewed(admin, privileged):
    cluster = Cluster(admin, privileged)

    def put(**spec):
        return cluster("PUT", json={"kind": NEW["kind"], "spec": spec}, params={"dryRun": True})

    problem(put(storage=on("/dev/sdb", "/dev/sdb")), 422, says="/dev/sdb is listed twice")
    for path in ("sdb", "/dev/../etc/shadow", "/dev/sdb; reboot", "/dev/"):
        problem(put(storage=on(path)), 422, says=f"{path!r} is not a device's path")
    problem(put(storage="10Gi"), 422, "spec.storage", "one member for each device")
    problem(put(replicas=3), 422, "spec.replicas")
    problem(cluster("PUT", json={"kind": "RedisCluster", "spec": {"storage": on("/dev/sdb")}}), 422, "spec.storage")
    steps = ok(put(storage=on("/dev/sdb")))["steps"]
    assert (steps[-1]["member"], steps[-1]["reason"]) == (f"{cluster.name}-osd-0", "/dev/sdb on node-1 is added")
