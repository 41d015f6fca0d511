"""Clusters that run on others, against the real kube-apiserver. No pod runs, for want of their storage class."""

import pytest

from tests.api.harness import Cluster, ok, problem
from tests.support.clusters import Subject
from tests.support.waiting import eventually

ENGINE = "clickhouse"
NOWHERE = {"storageClass": "nowhere"}


@pytest.fixture
def subject(sandbox, kube, project):
    return lambda name, engine=ENGINE: Subject(sandbox, kube, project, engine, name)


def post(cluster, **spec):
    """Without building its image."""
    return cluster.kube.post(cluster.collection, json=cluster.manifest(**NOWHERE, **spec))


def spec_of(cluster):
    return eventually(lambda: cluster.kube.get(cluster.path).json().get("spec"), what=cluster.name)


def gone(cluster):
    eventually(lambda: cluster.kube.get(cluster.path).status_code == 404, timeout=90, what=f"{cluster.name} to go")


def test_a_cluster_waits_for_the_one_that_it_names_and_holds_on_to_that(subject):
    cluster, provider = subject("events"), subject("shared", "zookeeper")
    post(cluster, dependencies={"zookeeper": "shard"}).raise_for_status()
    cluster.until(lambda status: status.message == "the ZooKeeperCluster shard does not exist")

    cluster.change(dependencies={"zookeeper": "shared"})
    post(provider, replicas=1).raise_for_status()
    status = cluster.until(lambda status: "the ZooKeeperCluster shared is not ready" in status.message)
    assert (status.phase, status.members, status.dependencies[0].made) == ("Creating", [], False)
    provider.until(lambda status: status.dependents == ["events"])
    assert "these clusters depend on it: events" in provider.kube.delete(provider.path).text

    cluster.delete()
    assert provider.until(lambda status: not status.dependents).phase != "Deleting"


def test_one_that_is_made_follows_its_clusters_deletion_policy_and_goes_with_it(subject):
    cluster, made = subject("events"), subject("events-zk", "zookeeper")
    post(cluster, deletionPolicy="Delete").raise_for_status()
    assert spec_of(made) == NOWHERE | {"deletionPolicy": "Delete"}
    cluster.change(deletionPolicy="Retain")
    eventually(lambda: spec_of(made)["deletionPolicy"] == "Retain")
    claims = eventually(lambda: len(claims := made.claim_uids()) == 3 and claims)

    cluster.delete()
    gone(made)
    assert made.claim_uids() == claims


def test_one_that_was_made_stays_once_another_cluster_uses_it(subject):
    first, second, made = subject("first"), subject("second"), subject("first-zk", "zookeeper")
    post(first, deletionPolicy="Delete").raise_for_status()
    post(second, dependencies={"zookeeper": made.name}).raise_for_status()
    eventually(lambda: spec_of(made)["deletionPolicy"] == "Retain")

    first.delete()
    made.until(lambda status: status.dependents == ["second"])
    assert "ownerReferences" not in made.kube.get(made.path).json()["metadata"]


def test_one_that_another_cluster_has_ever_used_keeps_its_volumes(subject):
    first, second, made = subject("first"), subject("second"), subject("first-zk", "zookeeper")
    post(first, deletionPolicy="Delete").raise_for_status()
    post(second, dependencies={"zookeeper": made.name}).raise_for_status()
    eventually(lambda: spec_of(made)["deletionPolicy"] == "Retain")
    claims = eventually(lambda: len(claims := made.claim_uids()) == 3 and claims)
    second.delete()
    made.until(lambda status: status.dependents == ["first"])
    first.delete()
    gone(made)
    assert made.claim_uids() == claims


def test_a_stranger_with_the_name_of_the_one_to_be_made_is_neither_used_nor_held(subject):
    cluster, stranger = subject("events"), subject("events-zk", "zookeeper")
    post(stranger, paused=True).raise_for_status()
    post(cluster).raise_for_status()
    cluster.until(lambda status: "events-zk was not made for this cluster" in status.message)
    stranger.delete()
    cluster.until(lambda status: "events-zk is not ready" in status.message)


@pytest.mark.parametrize(
    ("name", "engine", "named", "cause"),
    [
        ("x" * 30, ENGINE, {}, "at most 29 characters"),
        ("events", ENGINE, {"zookeeper": "events"}, "cannot depend on itself"),
        ("events", ENGINE, {"kafka": "orders"}, "dependencies.kafka"),
        ("events", "redis", {"zookeeper": "shared"}, "dependencies.zookeeper"),
    ],
)
def test_kubectl_and_the_api_refuse_alike(subject, admin, project, name, engine, named, cause):
    cluster = subject(name, engine)
    assert cause in post(cluster, dependencies=named).text
    body = {"kind": cluster.definition.kind, "spec": {"dependencies": named}}
    assert cause in admin.put(f"/projects/{project}/clusters/{name}", json=body).text


def test_the_preview_names_the_one_to_be_made_and_the_quota_counts_it(subject, admin, project):
    eventually(lambda: admin.get(f"/engines/{ENGINE}").is_success)
    ok(admin.put(f"/projects/{project}/quota", json={"clusters": 1}))
    cluster, body = Cluster(admin, project), {"kind": subject("any").definition.kind, "spec": NOWHERE}
    plan = ok(cluster("PUT", json=body, params={"dryRun": "true"}))
    assert f"the ZooKeeperCluster {cluster.name}-zk is made for it, and goes with it" in plan["warnings"]
    problem(cluster("PUT", json=body), 409, says="clusters would go from 0 to 2")
    ok(cluster("PUT", json=body | {"spec": NOWHERE | {"dependencies": {"zookeeper": "shared"}}}))
