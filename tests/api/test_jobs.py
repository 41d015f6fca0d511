"""Jobs through the API and kubectl. Their cluster does not exist, so they wait, and no pod runs."""

import json
import secrets

import pytest

from platform_core.resources import names
from tests.api.harness import frames_until, ok, problem, socket
from tests.support.waiting import eventually

SPEC = {
    "cluster": "later",
    "application": "main.py",
    "files": {"main.py": "print('hunter2')"},
    "arguments": ["hunter2"],
}


def body(**spec):
    return {"kind": "SparkJob", "spec": SPEC | spec}


@pytest.fixture
def path(admin, home):
    eventually(lambda: admin.get("/engines/spark").is_success)
    return f"/projects/{home}/jobs/j{secrets.token_hex(3)}"


def in_kubernetes(path):
    _, _, project, _, name = path.split("/")
    return f"/apis/{names.API_VERSION}/namespaces/{project}/sparkjobs", name


def test_a_job_is_submitted_once_waits_for_its_cluster_and_is_cancelled_and_deleted(sandbox, admin, home, path):
    assert "has no cluster later" in ok(admin.put(path, json=body(), params={"dryRun": "true"}))["warnings"][0]
    problem(admin.get(path), 404)
    cursor = ok(admin.get(f"/projects/{home}/jobs"))["cursor"]
    uid = ok(admin.put(path, json=body()), 201)["metadata"]["uid"]
    assert ok(admin.put(path, json=body(conf={})), 200)["metadata"]["uid"] == uid
    problem(admin.put(path, json=body(arguments=[])), 409, says="differs in spec.arguments")
    with socket(sandbox, f"/stream?project={home}&cursor={cursor}") as stream:
        frames_until(
            stream, lambda frame: frame.get("uid") == uid and "does not exist" in frame["object"]["status"]["message"]
        )
    problem(admin.get(f"{path}/logs"), 409, says="no log yet")

    ok(admin.post(f"{path}/cancel"))
    eventually(lambda: ok(admin.get(path))["status"]["phase"] == "Cancelled")
    ok(admin.put(path, json=body()), 200)

    def listed(phase):
        return uid in [each["metadata"]["uid"] for each in ok(admin.get("/jobs", params={"phase": phase}))["items"]]

    assert (listed("Cancelled"), listed("Pending")) == (True, False)
    ok(admin.delete(path))
    eventually(lambda: admin.get(path).status_code == 404)
    trail = [
        each
        for each in ok(admin.get("/audit", params={"project": home}))["items"]
        if path.endswith(each["detail"].get("job", "?"))
    ]
    assert [each["action"] for each in trail if each["outcome"] == "Succeeded"] == [
        "DeleteJob",
        "CancelJob",
        "SubmitJob",
    ]
    assert "hunter2" not in json.dumps(trail)


def test_a_viewer_sees_a_jobs_state_and_none_of_its_text(admin, home, path, person):
    ok(admin.put(path, json=body()), 201)
    viewer = person("viewer", home)
    assert ok(viewer.get(path))["status"]["phase"] == "Pending"
    assert "hunter2" not in viewer.get(path).text + viewer.get("/jobs").text
    refused = [
        viewer.get(f"{path}/logs"),
        viewer.post(f"{path}/cancel"),
        viewer.put(path, json=body()),
        viewer.delete(path),
    ]
    assert [each.status_code for each in refused] == [403] * 4
    assert ok(person().get("/jobs"))["items"] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"application": "other.py"}, "one of the files"),
        ({"files": {"main.py": "", "../x": ""}}, "a file's name"),
        ({"conf": {"spark.master": "local"}}, "the cluster decides"),
        ({"conf": {"--class": "x"}}, "a key begins with spark."),
        ({"resources": {"limits": {"memory": "256Mi"}}}, "at least 1Gi"),
        ({"argument": []}, "argument"),
    ],
)
def test_kubectl_and_the_api_refuse_a_faulty_job_alike(admin, kube, path, change, cause):
    collection, name = in_kubernetes(path)
    assert (
        cause
        in kube.post(
            collection, json=body(**change) | {"apiVersion": names.API_VERSION, "metadata": {"name": name}}
        ).text
    )
    problem(admin.put(path, json=body(**change)), 422, says=cause)


def test_kubectl_can_only_cancel_a_job_and_not_take_that_back(admin, kube, path):
    ok(admin.put(path, json=body()), 201)

    def patch(**spec):
        headers = {"Content-Type": "application/merge-patch+json"}
        return kube.patch("/".join(in_kubernetes(path)), json={"spec": spec}, headers=headers)

    for change in ({"arguments": None}, {"mainClass": "X"}, {"files": {"main.py": ""}}):
        assert "a job cannot be changed" in patch(**change).text
    assert patch(cancel=True).is_success
    assert "stays cancelled" in patch(cancel=None).text


def test_drivers_count_against_the_quota_until_they_end(admin, project):
    ok(admin.put(f"/projects/{project}/quota", json={"memory": "1536Mi"}))
    first, second = (f"/projects/{project}/jobs/{name}" for name in ("first", "second"))
    ok(admin.put(first, json=body()), 201)
    problem(admin.put(second, json=body()), 409, says="memory")
    problem(admin.delete(f"/projects/{project}"), 409, says="SparkJob first")
    ok(admin.post(f"{first}/cancel"))
    eventually(lambda: admin.put(second, json=body()).status_code == 201)
