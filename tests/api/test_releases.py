"""The steps of a release, and what a crash between two of its writes leaves. With no replicas, all is ready at once."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.harness import ok, problem
from tests.support.waiting import eventually
from tests.support.workloads import NOWHERE, Workload

NEW = {"spec": {"env": {"V": "2"}}}
BLUE_GREEN = {"strategy": "BlueGreen"} | NEW
CANARY = {"strategy": "Canary"} | NEW


@pytest.fixture
def web(admin, home):
    return Workload(admin, home).create(replicas=0, ports={"http": 80}, env={"V": "1"}, **NOWHERE)


@pytest.fixture
def kubectl(kube, web):
    """`kubectl("services", "-next", patch)` changes one of the workload's objects, and without a patch reads it."""

    def call(plural, ending="", patch=None, method="GET"):
        group = "/api/v1" if plural == "services" else "/apis/apps/v1"
        path = f"{group}/namespaces/{web.project}/{plural}/{web.name}{ending}"
        headers = {"Content-Type": "application/merge-patch+json"}
        answer = kube.patch(path, content=json.dumps(patch), headers=headers) if patch else kube.request(method, path)
        return None if answer.status_code == 404 else answer.raise_for_status().json()

    return call


def serving(kubectl):
    return kubectl("services")["spec"]["selector"].get("moorage.io/track", "both")


def step(name):
    return {"metadata": {"annotations": {"moorage.io/release-step": name}}}


def test_a_canary_shares_the_service_and_is_promoted_only_when_ready_or_forced(web, kubectl):
    problem(web("PUT", "/release", json={"strategy": "Canary"}), 409, "spec", "as the old ones")
    ok(web("PUT", "/files/a", content=b"1"))
    assert ok(web("PUT", "/release", json=CANARY, params={"dryRun": True}))["files"][0]["state"] == "Added"
    started = ok(web("PUT", "/release", json=CANARY))
    assert ok(web("PUT", "/release", json=CANARY))["etag"] == started["etag"]
    assert ok(web("PUT", "/release", json=CANARY | {"replicas": 2}))["release"]["replicas"] == 2
    assert serving(kubectl) == "both"
    problem(web.patch(args=["a"]), 409, says="a release is under way")
    problem(web("PUT", "/release", json=BLUE_GREEN), 409, "strategy")
    assert problem(web("POST", "/release/promote"), 409, says="not ready")["forcible"]

    for _ in range(2):
        view = ok(web("POST", "/release/promote", params={"force": True}))
        assert (view["release"], view["spec"]["env"], view["filesPending"]) == (None, {"V": "2"}, False)
    assert (serving(kubectl), kubectl("deployments", "-next")) == ("stable", None)
    eventually(lambda: kubectl("services", "-next") is None)


def test_blue_green_moves_all_traffic_at_once_and_back_while_the_old_pods_are_held(web, kubectl):
    ok(web("PUT", "/release", json=BLUE_GREEN))
    assert (web.reaches("Ready", "release")["release"]["service"], serving(kubectl)) == (f"{web.name}-next", "stable")
    problem(web.patch(replicas=1), 409, says="a release is under way")
    held = ok(web("POST", "/release/promote", json={"hold": True}))
    assert (held["release"]["phase"], held["spec"]["env"], serving(kubectl)) == ("Switched", {"V": "1"}, "next")
    for _ in range(2):
        assert (ok(web("POST", "/release/abort"))["release"], serving(kubectl)) == (None, "stable")

    ok(web("PUT", "/release", json=BLUE_GREEN))
    web.reaches("Ready", "release")
    assert (ok(web("POST", "/release/promote"))["spec"]["env"], serving(kubectl)) == ({"V": "2"}, "next")
    problem(web("POST", "/release/abort"), 409, says="promote the release to its end")
    web.reaches("Promoted", "release")
    assert (ok(web("POST", "/release/promote"))["release"], serving(kubectl)) == (None, "stable")


def test_a_request_that_was_cut_short_after_its_first_write_is_finished_by_its_repeat(web, kubectl):
    kubectl("services", method="DELETE")
    assert "Service is missing" in web.reaches("Degraded")["status"]["message"]
    assert ok(web.put(ports={"http": 80}, env={"V": "1"}, **NOWHERE))["service"] == web.name

    ok(web("PUT", "/release", json=CANARY))
    kubectl("services", patch={"spec": {"selector": {"moorage.io/track": "stable"}}})
    kubectl("services", "-next", method="DELETE")
    assert (ok(web("PUT", "/release", json=CANARY))["release"]["service"], serving(kubectl)) == (
        f"{web.name}-next",
        "both",
    )

    kubectl("deployments", "-next", step("Ending"))
    web.reaches("Aborting", "release")
    problem(web("POST", "/release/promote"), 409, says="being aborted")
    assert (ok(web("POST", "/release/abort"))["release"], serving(kubectl)) == (None, "stable")

    ok(web("PUT", "/release", json=BLUE_GREEN))
    kubectl("deployments", "-next", step("Switched"))
    assert (ok(web("POST", "/release/promote"))["spec"]["env"], serving(kubectl)) == ({"V": "2"}, "next")
    kubectl("deployments", "-next", step("Ending"))
    assert (ok(web("POST", "/release/promote"))["release"], serving(kubectl)) == (None, "stable")


@pytest.mark.slow
def test_a_promotion_and_an_abort_that_race_never_leave_the_service_without_its_pods(web, kubectl):
    for version in "234":
        ok(web("PUT", "/release", json=BLUE_GREEN | {"spec": {"env": {"V": version}}}))
        web.reaches("Ready", "release")
        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(lambda verb: web("POST", f"/release/{verb}"), ("promote", "abort")))
        assert {answer.status_code for answer in answers} <= {200, 409}
        assert serving(kubectl) == ("next" if kubectl("deployments", "-next") else "stable")
        eventually(lambda: ok(web("POST", "/release/promote"))["release"] is None)
