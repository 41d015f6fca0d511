import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.harness import Cluster, database, frames_until, ok, problem, socket
from tests.support.waiting import eventually

# No volume comes of a class that does not exist, so no engine starts.
IDLE = {"engine": "redis", "replicas": 1, "storageClass": "absent"}

YAML = """
apiVersion: moorage.io/v1
kind: Database
metadata: {{name: my-mysql, namespace: {project}}}
spec: {{engine: mysql, version: {version}}}
"""


@pytest.fixture
def name():
    return f"d{secrets.token_hex(3)}"


def test_the_documented_request_is_taken_as_it_is(admin, home):
    backup = {"enabled": True, "schedule": "0 2 * * *"}
    sent = database(home, "my-mysql", engine="mysql", version="8.0", storage="100Gi", replicas=3, backup=backup)
    plan = ok(admin.post("/databases?dryRun=true", json=sent))
    assert [step["member"] for step in plan["steps"]] == [f"my-mysql-mysql-{ordinal}" for ordinal in range(3)]
    assert {"field": "spec.version", "before": None, "after": "8.0"} in plan["changes"]
    problem(admin.get(f"/projects/{home}/databases/my-mysql"), 404)

    ok(admin.post("/databases?dryRun=true", content=YAML.format(project=home, version='"8.4"')))
    for version in ("8.0", "8.4"):
        unquoted = admin.post("/databases", content=YAML.format(project=home, version=version))
        problem(unquoted, 422, "spec.version", "put it in quotes")


@pytest.mark.parametrize(
    ("spec", "field", "says"),
    [
        ({"engine": "oracle"}, "spec.engine", "choose mysql, postgresql, redis"),
        ({"engine": "mysql", "version": "5.7"}, "spec.version", "choose 8.0."),
        ({"engine": "mysql", "replicas": 10}, "spec.replicas", "1 to 9"),
        ({"replicas": 0}, "spec.replicas", "greater than or equal to 1"),
        ({"backup": {"schedule": "at two"}}, "spec.backup.schedule", "five fields"),
        ({"size": "1Gi"}, "spec.size", "no such field"),
    ],
)
def test_a_bad_spec_names_its_field(admin, home, name, spec, field, says):
    problem(admin.post("/databases", json=database(home, name, **IDLE | spec)), 422, field, says)


def test_a_database_needs_a_project_and_a_free_name(admin, cluster):
    problem(admin.post("/databases", json=database(None, "a", **IDLE)), 422, "metadata.namespace")
    problem(admin.post("/databases", json=database("absent", "a", **IDLE)), 404, "metadata.namespace")
    problem(admin.post("/databases", json=database(cluster.project, "A", **IDLE)), 422, "metadata.name")
    taken = admin.post("/databases", json=database(cluster.project, cluster.name, **IDLE))
    problem(taken, 409, "metadata.name", "RedisCluster")


def test_twenty_at_once_make_one_database_which_alone_decides_what_it_states(sandbox, admin, home, name):
    path, sent, cluster = f"/projects/{home}/databases/{name}", database(home, name, **IDLE), Cluster(admin, home, name)
    with socket(sandbox, f"/stream?project={home}") as stream, ThreadPoolExecutor(20) as threads:
        answers = list(threads.map(lambda _: admin.post("/databases", json=sent), range(20)))
        frame = frames_until(stream, lambda frame: frame["kind"] == "Database")[-1]
    assert sorted(answer.status_code for answer in answers) == [200] * 19 + [201]
    listed = ok(admin.get("/databases", params={"project": home}))["items"]
    assert len({each["metadata"]["uid"] for each in (*map(ok, answers), *listed, frame["object"])}) == 1
    problem(admin.post("/databases", json=database(home, name, **IDLE | {"replicas": 3})), 409, says="spec.replicas")

    assert eventually(cluster.read)["database"] == name
    problem(cluster.patch(replicas=3), 409, "spec.replicas", path)
    problem(cluster("DELETE"), 409, says=path)
    ok(cluster.patch(paused=True))

    read = admin.get(path)
    old = {"If-Match": read.headers["etag"]}
    assert admin.put(path, json=ok(read), headers=old).headers["etag"] == old["If-Match"]
    problem(admin.patch(path, json={"spec": {"engine": "mysql"}}), 422, "spec.engine", "keeps its engine")
    ok(admin.patch(path, json={"spec": {"replicas": 2, "deletionPolicy": "Delete"}}, headers=old))
    assert ok(admin.get(path))["spec"]["replicas"] == 2
    problem(admin.put(path, json=sent, headers=old), 412, "If-Match")
    problem(admin.delete(path, headers=old), 412, "If-Match")
    eventually(lambda: cluster.read()["spec"]["replicas"] == 2)

    assert ok(admin.delete(f"{path}?dryRun=true"))["warnings"] == ["its volumes and credentials are deleted with it"]
    assert ok(admin.delete(path))["status"]["phase"] == "Deleting"
    eventually(lambda: admin.get(path).status_code == cluster("GET").status_code == 404)
