"""An engine whose pods are root on their nodes is for platform admins, in projects that are marked for it."""

import pytest
from websockets.exceptions import InvalidStatus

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
    Cluster(admin, privileged, "store").create(NEW["kind"], **NEW["spec"])

    problem(theirs.patch(storage=on("/dev/sdb")), 403, says="spec.storage")
    problem(theirs.patch(config={"files": {"ceph.conf": "[global]\n"}}), 403, says="spec.config")
    ok(theirs.save("ceph.conf", b"[osd]\nosd_class_dir = /config\n"))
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
    problem(admin.put(path, json={"privileged": False}), 409, "privileged", cluster.name)
    ok(cluster("DELETE"))
    view = eventually(lambda: ok(admin.put(path, json={"privileged": False})))
    assert view["labels"]["pod-security.kubernetes.io/enforce"] == "restricted"


def test_a_list_of_devices_is_checked_and_previewed(admin, privileged):
    cluster = Cluster(admin, privileged)

    def put(**spec):
        return cluster("PUT", json={"kind": NEW["kind"], "spec": spec}, params={"dryRun": True})

    problem(put(storage=on("/dev/sdb", "/dev/sdb")), 422, says="/dev/sdb is listed twice")
    for path in ("sdb", "/dev/../etc/shadow", "/dev/sdb; reboot", "/dev/"):
        problem(put(storage=on(path)), 422, says="spec.storage.nodes")
    problem(put(storage="10Gi"), 422, "spec.storage", "one member for each device")
    problem(put(replicas=3), 422, "spec.replicas")
    problem(cluster("PUT", json={"kind": "RedisCluster", "spec": {"storage": on("/dev/sdb")}}), 422, "spec.storage")
    steps = ok(put(storage=on("/dev/sdb")))["steps"]
    assert (steps[-1]["member"], steps[-1]["reason"]) == (f"{cluster.name}-osd-0", "/dev/sdb on node-1 is added")
