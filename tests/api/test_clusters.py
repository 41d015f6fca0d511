import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.harness import Cluster, ok, problem
from tests.support.waiting import eventually

PAUSED = {"kind": "RedisCluster", "spec": {"paused": True}}


def test_a_project_is_a_marked_restricted_namespace_and_goes_only_when_empty(sandbox, admin, home):
    name = f"test-{secrets.token_hex(4)}"
    assert ok(admin.put(f"/projects/{name}?dryRun=true"))["changed"]
    ok(admin.put(f"/projects/{name}", json={"description": "<b>ours</b>"}), 201)
    assert ok(admin.put(f"/projects/{name}", json={}), 200)["description"] == "<b>ours</b>"
    assert name in [project["name"] for project in ok(admin.get("/projects"))["items"]]
    assert sandbox.get("namespace", name)["metadata"]["labels"]["pod-security.kubernetes.io/enforce"] == "restricted"

    cluster = Cluster(admin, name).create(paused=True)
    problem(admin.delete(f"/projects/{name}"), 409, says=f"RedisCluster {cluster.name}")
    ok(cluster("DELETE"))
    eventually(lambda: cluster("GET").status_code == 404)
    assert ok(admin.delete(f"/projects/{name}"))["deleting"]
    assert sandbox.get("namespace", name)["status"]["phase"] == "Terminating"


def test_a_namespace_becomes_a_project_only_by_being_marked(sandbox, admin, home, namespace):
    problem(admin.put(f"/projects/{namespace}", json={}), 409, "project", "is not Moorage's")
    problem(admin.delete(f"/projects/{namespace}"), 404)
    problem(Cluster(admin, namespace)("PUT", json=PAUSED), 404, says=f"no project {namespace}")
    sandbox.kubectl("label", "namespace", namespace, "moorage.io/project=true")
    eventually(lambda: admin.get(f"/projects/{namespace}").is_success)


@pytest.mark.parametrize("name", ["Team", "a_b", "a" * 64, "kube-things", "moorage-system"])
def test_a_project_name_that_cannot_work_is_refused(admin, name):
    problem(admin.put(f"/projects/{name}", json={}), 422, "project")


@pytest.mark.parametrize(
    ("body", "field", "says"),
    [
        ({"spec": {"replicas": -1}}, "spec.replicas", "greater than or equal to 0"),
        ({"spec": {"replicas": 11}}, "spec.replicas", "1 to 10 members"),
        ({"spec": {"replicas": "3"}}, "spec.replicas", "integer"),
        ({"spec": {"version": "1.0"}}, "spec.version", "choose 7.4.7, 8.8.0"),
        ({"spec": {"version": 8.8}}, "spec.version", "put it in quotes"),
        ({"spec": {"replica": 3}}, "spec.replica", "no such field"),
        ({"spec": {"storage_class": "a"}}, "spec.storage_class", "no such field"),
        ({"spec": {"resources": {"limit": {}}}}, "spec.resources.limit", "no such field"),
        ({"spec": {"storage": "10GB"}}, "spec.storage", "such as 512Mi"),
        ({"spec": {"resources": {"limits": {"memory": "1Mi"}}}}, "spec.resources", "at least 64Mi"),
        ({"spec": {"pools": {"proxy": {}}}}, "spec.pools.proxy", "no such pool"),
        ({"spec": {"members": {"x": {"state": "Stopped"}}}}, "spec.members.x", "names like"),
        ({"spec": {"config": {"files": {"../a": ""}}}}, "files", "must be relative"),
        ({"spec": {"config": {"files": {"a": "\n@@{nope}"}}}}, "a", "a, line 2: there is no placeholder 'nope'"),
        ({"spec": {"config": {"bundle": "sha256:" + "0" * 64}}}, "spec.config.bundle", "has no bundle"),
        ({"spec": []}, "spec", "an object"),
        ({"specs": {}}, "specs", "no such field"),
        ({"kind": "OracleCluster"}, "kind", "RedisCluster"),
        ({"kind": None}, "kind", "needs one"),
        ({"metadata": {"name": "other"}}, "metadata.name", "the address says"),
        ({"metadata": {"labels": {"a b": "c"}}}, "metadata.labels", "name part must consist"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_cluster_is_refused_by_field_and_cause(admin, home, body, field, says):
    cluster = Cluster(admin, home, "refused")
    problem(cluster("PUT", json={"kind": "RedisCluster"} | body), 422, field, says)
    problem(cluster("GET"), 404)


@pytest.mark.parametrize("name", ["Cache", "1st", "a.b", "a" * 33, "cache-ro", "%E7%BC%93"])
def test_a_cluster_name_that_cannot_work_is_refused(admin, home, name):
    problem(Cluster(admin, home, name)("PUT", json=PAUSED), 422, "metadata.name")


def test_a_dry_run_shows_the_plan_and_creates_nothing(sandbox, admin, home):
    cluster = Cluster(admin, home)
    plan = ok(cluster("PUT", "?dryRun=true", json={"kind": "RedisCluster", "spec": {"replicas": 2}}))
    assert [(step["action"], step["member"][-1]) for step in plan["steps"]] == [("Create", "0"), ("Create", "1")]
    assert plan["changes"] == [{"field": "spec.replicas", "before": None, "after": 2}]
    assert "cannot fail over" in plan["warnings"][0]
    assert "asynchronously" in plan["notices"][0]
    assert cluster.name not in sandbox.kubectl("get", "redisclusters", "--namespace", home)


def test_yaml_creates_a_cluster_that_can_be_read_at_once_and_sent_back(admin, home):
    cluster = Cluster(admin, home)
    manifest = "apiVersion: moorage.io/v1\nkind: RedisCluster\nmetadata: {labels: {team: a}}\nspec:\n  paused: true\n"
    created = cluster("PUT", content=manifest + "  resources: {requests: {cpu: 0.5}}\n")
    read = cluster("GET")
    assert (created.status_code, created.headers["etag"]) == (201, read.headers["etag"])
    assert read.json()["metadata"]["labels"] == {"team": "a"}
    assert cluster("PUT", json=read.json()).headers["etag"] == read.headers["etag"]


def test_the_same_put_many_times_at_once_makes_one_cluster(admin, home):
    cluster = Cluster(admin, home)
    with ThreadPoolExecutor(8) as threads:
        responses = list(threads.map(lambda _: cluster("PUT", json=PAUSED), range(8)))
    assert sorted(response.status_code for response in responses) == [200] * 7 + [201]
    assert len({response.headers["etag"] for response in responses}) == 1


def test_put_keeps_config_members_and_paused_and_resets_the_rest(cluster):
    members = {f"{cluster.name}-redis-0": {"state": "Stopped"}}
    ok(cluster.patch(replicas=5, members=members, config={"files": {"a": "1"}}))
    spec = ok(cluster("PUT", json={"spec": {"storage": "2Gi"}}))["spec"]
    assert (spec["paused"], spec["config"]["files"], list(spec["members"])) == (True, {"a": "1"}, list(members))
    assert (spec["replicas"], spec["storage"]) == (None, "2Gi")


def test_repeating_a_put_keeps_the_bundle_and_the_canary_of_a_later_rollout(admin, home):
    spec = {"paused": True, "config": {"secrets": ["tls"]}}
    cluster = Cluster(admin, home).create(**spec)
    ok(cluster.save("a", b"1"))
    ok(cluster("POST", "/rollouts", json={"maxUpdated": 1}), 201)
    before = cluster.read()["spec"]
    assert (before["config"]["bundle"][:7], before["rollout"]["maxUpdated"]) == ("sha256:", 1)
    assert ok(cluster("PUT", json={"spec": spec}))["spec"] == before

    after = ok(cluster("PUT", json={"spec": {"config": {"bundle": None}, "rollout": {}}}))["spec"]
    assert (after["config"], after["rollout"]["maxUpdated"]) == ({"bundle": None, "files": {}, "secrets": []}, None)


def test_a_write_leaves_the_other_fields_to_whoever_applied_them(sandbox, admin, home):
    cluster = Cluster(admin, home)
    spec = {"paused": True, "deletionPolicy": "Retain", "dependsOn": [], "resources": {"requests": {"cpu": 1}}}
    manifest = {"apiVersion": "moorage.io/v1", **PAUSED, "metadata": {"name": cluster.name}, "spec": spec}
    apply = ("apply", "--server-side", "--field-manager=gitops", "--namespace", home, "--filename=-")
    sandbox.kubectl(*apply, stdin=manifest)
    eventually(lambda: cluster("GET").is_success)
    ok(cluster.patch(replicas=4))
    sandbox.kubectl(*apply, stdin=manifest)
    assert sandbox.get("rediscluster", cluster.name, "-n", home)["spec"] == spec | {"replicas": 4}


def test_a_spec_that_only_the_crd_accepts_is_shown_and_can_be_mended(sandbox, cluster):
    # An integer escapes the CRD's pattern.
    huge = json.dumps({"spec": {"replicas": 4, "resources": {"requests": {"cpu": 10**17}}}})
    sandbox.kubectl("patch", "rediscluster", cluster.name, "-n", cluster.project, "--type=merge", "-p", huge)
    field = "spec.resources.requests.cpu"
    eventually(lambda: cluster.read()["status"]["message"].startswith(f"{field}: "))
    assert (cluster.read()["status"]["phase"], cluster.read()["spec"]["replicas"]) == ("Failed", 4)
    for path in ("/members", "/files", "/diff", "/rollouts", "/events", "/metrics"):
        ok(cluster("GET", path))
    problem(cluster.patch(replicas=5), 422, field)
    problem(cluster("POST", "/rollouts"), 422, field)
    ok(cluster.patch(resources=None))
    assert "resources" not in sandbox.get("rediscluster", cluster.name, "-n", cluster.project)["spec"]
    eventually(lambda: cluster.read()["status"]["phase"] == "Paused")


def test_a_write_refuses_what_it_would_ignore(admin, cluster):
    etag, change = cluster("GET").headers["etag"], {"json": {"spec": {"replicas": 4}}}
    problem(cluster("PATCH", "?dryrun=true", **change), 422, "dryrun", "it takes dryRun, note, token")
    problem(cluster("PATCH", "?dryRun=true&dryRun=false", **change), 422, "dryRun", "twice")
    problem(cluster("DELETE", "?dry_run=true"), 422, "dry_run")
    problem(cluster.save("a", b"1", headers={"If-None-Match": "*"}), 422, "If-None-Match")
    problem(admin.delete(f"/projects/{cluster.project}", headers={"If-Match": '"1"'}), 422, "If-Match")
    assert cluster("GET", "?unknown=1").headers["etag"] == etag


def test_patch_merges_and_null_removes(cluster):
    ok(cluster("PATCH", json={"metadata": {"labels": {"a": "1"}}, "spec": {"replicas": 4, "storage": "2Gi"}}))
    ok(cluster("PATCH", content="metadata: {labels: {a: null, b: '2'}}\nspec: {storage: null}"))
    read = cluster.read()
    assert (read["metadata"]["labels"], read["spec"]["replicas"], read["spec"]["storage"]) == ({"b": "2"}, 4, None)


def test_a_refused_patch_changes_nothing(cluster):
    etag = cluster("GET").headers["etag"]
    problem(cluster.patch(replicas=5, version="0"), 422, "spec.version")
    problem(cluster("PATCH", json={"kind": "ZooKeeperCluster"}), 409, "kind")
    problem(cluster("PATCH", json={"replicas": 5}), 422, "replicas")
    problem(cluster("PATCH", content=b"#" * (2**20 + 1)), 413, "body", "1 MiB")
    assert cluster("GET").headers["etag"] == etag


def test_if_match_guards_against_a_lost_update(cluster):
    based_on = {"If-Match": cluster("GET").headers["etag"]}
    ok(cluster("PATCH", json={"spec": {"replicas": 4}}, headers=based_on))
    for method in ("PUT", "PATCH", "DELETE"):
        problem(cluster(method, json={"spec": {"replicas": 5}}, headers=based_on), 412, "If-Match")
    requests = (f"/members/{cluster.name}-redis-0/{verb}" for verb in ("restart", "switchover", "rebuild", "force"))
    for path in (*requests, "/update", "/rollouts", "/rollouts/continue"):
        problem(cluster("POST", path, headers=based_on), 412, "If-Match")
    assert cluster.read()["spec"]["replicas"] == 4


def test_concurrent_patches_all_arrive(cluster):
    with ThreadPoolExecutor(5) as threads:
        list(threads.map(lambda key: ok(cluster("PATCH", json={"metadata": {"labels": {key: "1"}}})), "abcde"))
    assert sorted(cluster.read()["metadata"]["labels"]) == list("abcde")


def test_the_fleet_comes_in_pages_that_kubectls_clusters_are_part_of(sandbox, admin, stranger, home, project):
    sandbox.apply(
        *({"apiVersion": "moorage.io/v1", "metadata": {"name": n}, **PAUSED} for n in "abc"), namespace=project
    )
    eventually(lambda: len(ok(admin.get(f"/projects/{project}/clusters"))["items"]) == 3)
    first = ok(admin.get("/clusters", params={"project": project, "limit": 2}))
    second = ok(stranger.get(first["next"], headers=admin.headers))
    assert [item["metadata"]["name"] for item in first["items"] + second["items"]] == ["a", "b", "c"]
    assert second["next"] is None
    problem(admin.get("/clusters?page=nonsense"), 422, "page")
    problem(admin.get("/clusters?project=%00"), 400)


def test_a_cluster_that_another_depends_on_cannot_be_deleted(admin, home, cluster):
    dependent = Cluster(admin, home).create(paused=True, dependsOn=[cluster.name])
    problem(cluster("DELETE"), 409, says=f"{dependent.name} depends on {cluster.name}")
    ok(dependent.patch(dependsOn=None))
    eventually(lambda: not cluster.read()["status"]["dependents"])
    assert "stay" in ok(cluster("DELETE", "?dryRun=true"))["warnings"][0]
    assert ok(cluster("DELETE"))["status"]["phase"] == "Deleting"
    eventually(lambda: cluster("GET").status_code == 404)
