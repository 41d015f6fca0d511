"""What running pods of their own does not give a project's operators, and what it takes of their quota."""

import pytest

from tests.api.harness import Cluster, database, ok, problem
from tests.support.waiting import eventually
from tests.support.workloads import NOWHERE, Workload

DRY = {"dryRun": "true"}
ONE_CORE = {"resources": {"requests": {"cpu": 1}}} | NOWHERE


def test_pods_pass_the_restricted_level_and_have_no_token(sandbox, admin, home):
    """Admission would refuse them here; and the template does not depend on what a project enforces."""
    workload = Workload(admin, home).create(body={"metadata": {"labels": {"app": "a"}}, "files": {"a": ""}}, **NOWHERE)
    (listed,) = eventually(lambda: workload.items("/pods"))
    assert sandbox.get("namespace", home)["metadata"]["labels"]["pod-security.kubernetes.io/enforce"] == "restricted"
    pod = sandbox.get("pod", listed["name"], f"--namespace={home}")
    assert ([each["name"] for each in pod["spec"]["volumes"]], pod["spec"]["serviceAccountName"]) == (
        ["files"],
        "default",
    )
    ours = {f"moorage.io/{key}" for key in ("workload", "workload-id", "track")}
    assert pod["metadata"]["labels"].keys() == ours | {"pod-template-hash"}


@pytest.mark.parametrize(
    ("spec", "field"),
    [
        ({"template": {"spec": {"hostNetwork": True}}}, "spec.template"),
        ({"serviceAccountName": "cache-members"}, "spec.serviceAccountName"),
        ({"securityContext": {"privileged": True}}, "spec.securityContext"),
        ({"runAsUser": 0}, "spec.runAsUser"),
        (
            {"volumes": {"a": {"path": "/a", "storage": 1, "claimName": "data-cache-redis-0"}}},
            "spec.volumes.a.claimName",
        ),
        ({"readinessProbe": {"port": 1, "host": "example.invalid"}}, "spec.readinessProbe.host"),
        ({"body": {"metadata": {"labels": {"moorage.io/cluster-uid": "a"}}}}, "metadata.labels.moorage.io/cluster-uid"),
    ],
)
def test_no_field_leads_out_of_the_pod(admin, home, spec, field):
    problem(Workload(admin, home).put("StatefulSet", params=DRY, **spec), 422, field)


def test_only_secrets_that_an_operator_could_reveal_can_be_read(sandbox, admin, home, cluster):
    def secret(name, type_="Opaque", **data):
        return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "type": type_, "stringData": data}

    registry = secret("registry", "kubernetes.io/dockerconfigjson", **{".dockerconfigjson": "{}"})
    sandbox.apply(secret("plain", a="1"), registry, namespace=home)
    Workload(admin, home).create(replicas=0, body={"files": {"a": ""}})
    own = {f"{cluster.name}-credentials", f"{cluster.name}-internal", "moorage-backups"}

    def names():
        return {each["metadata"]["name"] for each in sandbox.get("secrets", f"--namespace={home}")["items"]}

    present, workload = eventually(lambda: own <= (found := names()) and found), Workload(admin, home)
    allowed = {name for name in present | {"absent"} if workload.put(params=DRY, secrets=[name]).is_success}
    assert allowed == {"plain", *(name for name in present if name.endswith("-credentials"))}
    internal = {"A": {"secret": f"{cluster.name}-internal", "key": "internalPassword"}}
    problem(workload.put(secretEnv=internal), 422, "spec.secretEnv.A", "Moorage's own")
    problem(workload.put(secretEnv={"A": {"secret": "plain", "key": "b"}}), 422, "spec.secretEnv.A", "no key b")
    workload.create(replicas=0)
    release = {"strategy": "Canary", "spec": {"secretEnv": internal}}
    problem(workload("PUT", "/release", json=release), 422, "spec.secretEnv.A", "Moorage's own")


def test_a_workload_and_a_cluster_never_share_a_name_whichever_comes_first(admin, home, cluster):
    for kind, name in (("Job", ""), ("StatefulSet", "-redis"), ("Deployment", "-redis-1")):
        problem(
            Workload(admin, home, cluster.name + name).put(kind), 409, "metadata.name", f"RedisCluster {cluster.name}"
        )
    for ending in ("-members", "-ro", "-next"):
        problem(Workload(admin, home, f"a{ending}").put(), 422, "metadata.name", "kept for")
    ok(Workload(admin, home, f"{cluster.name}-consumer").put("StatefulSet", params=DRY))

    Workload(admin, home, "later-redis").create("StatefulSet", replicas=0)
    for name in ("later", "later-redis"):
        refused = Cluster(admin, home, name)("PUT", json={"kind": "RedisCluster", "spec": {}})
        problem(refused, 409, "metadata.name", "the workload later-redis")
        problem(admin.post("/databases", json=database(home, name, engine="redis")), 409, "metadata.name")


def test_nothing_that_is_not_moorages_is_taken_over(sandbox, admin, home):
    at = f"--namespace={home}"
    sandbox.kubectl("create", "deployment", "theirs", "--image=a", "--replicas=0", at)
    sandbox.kubectl("create", "service", "clusterip", "front", "--tcp=80", at)
    size = {"accessModes": ["ReadWriteOnce"], "storageClassName": "absent", "resources": {"requests": {"storage": "1"}}}
    claim = {
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
        "metadata": {"name": "workload-d-disk-3"},
        "spec": size,
    }
    sandbox.apply(claim, namespace=home)

    problem(Workload(admin, home, "theirs").put(), 409, "metadata.name", "no workload of Moorage's")
    problem(Workload(admin, home, "theirs")("DELETE"), 404)
    problem(Workload(admin, home, "front").put(ports={"a": 1}), 409, "metadata.name", "Service front")
    volumes = {"d": {"path": "/d", "storage": "1Gi"}}
    refused = Workload(admin, home, "disk").put("StatefulSet", volumes=volumes, body={"adopt": True})
    problem(refused, 409, "spec.volumes", "workload-d-disk-3")
    problem(admin.delete(f"/projects/{home}/leftovers/Service/front"), 404)


def test_a_quota_counts_the_most_that_kubernetes_may_run(sandbox, admin, project):
    quota = f"/projects/{project}/quota"
    ok(admin.put(quota, json={"cpu": "1m", "storage": "1Gi"}))

    def asks(kind, **spec):
        return ok(Workload(admin, project).put(kind, params=DRY, **ONE_CORE | spec))["blockers"]

    every_minute = {"schedule": "* * * * *", "parallelism": 2}
    for cores, kind, spec in [
        (5, "Deployment", {"replicas": 4}),
        (4, "Deployment", {"replicas": 4, "maxSurge": 0}),
        (2 * len(sandbox.nodes), "DaemonSet", {"nodeSelector": {}, "maxSurge": "100%"}),
        (3, "Job", {"parallelism": 5, "completions": 3}),
        (2, "CronJob", every_minute),
        (6, "CronJob", every_minute | {"concurrencyPolicy": "Allow", "activeDeadlineSeconds": 150}),
    ]:
        assert f"cpu would go from 0 to {cores}," in str(asks(kind, **spec)), (kind, spec)
    assert asks("DaemonSet") == []
    assert "from 0 to 2Gi" in asks("StatefulSet", replicas=2, volumes={"d": {"path": "/d", "storage": "1Gi"}})[1]

    def used():
        return next(each["used"] for each in ok(admin.get(quota))["use"] if each["dimension"] == "cpu")

    ok(admin.put(quota, json={"cpu": 4}))
    web = Workload(admin, project).create(replicas=2, ports={"a": 1}, **ONE_CORE)
    problem(web.patch(replicas=4), 409, says="cpu would go from 3 to 5")
    release = {"strategy": "BlueGreen", "spec": {"args": ["a"]}}
    problem(web("PUT", "/release", json=release), 409, says="cpu would go from 3 to 5")
    ok(web("PUT", "/release", json=release | {"strategy": "Canary"}))
    assert used() == "4"
    refused = Cluster(admin, project)("PUT", json={"kind": "RedisCluster", "spec": {"paused": True}})
    problem(refused, 409, says="cpu would go from 4")

    ok(web("POST", "/release/abort"))
    eventually(lambda: len(web.items("/pods")) == 2)
    ok(web("DELETE", params={"propagation": "Orphan"}))
    eventually(lambda: used() == "2")
    nightly = Workload(admin, project).create("CronJob", **ONE_CORE | every_minute, suspend=True)
    problem(nightly("POST", "/runs"), 409, says="cpu would go from 4 to 6")
