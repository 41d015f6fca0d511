"""Faults of the operator, the nodes and time itself. They take minutes, so they run with `make test-engines`."""

import contextlib
import os
import secrets
import subprocess
import sys

import pytest
from redis import Redis

from tests.support.waiting import eventually
from tests.support.witnesses import Load, PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

ANOTHER_PROBE = """
from operators.runtime import templates
probe = templates._probe
templates._probe = lambda *args, **options: probe(*args, **options) | {"timeoutSeconds": 7}
"""
LATE_POD_EVENTS = """
import asyncio
from platform_core.kube import informer
def late(method):
    def call(cache, obj):
        delay = 15 if obj["kind"] == "Pod" else 0
        asyncio.get_running_loop().call_later(delay, method, cache, obj) if delay else method(cache, obj)
    return call
informer._Cache.changed, informer._Cache.deleted = late(informer._Cache.changed), late(informer._Cache.deleted)
informer._Cache.reached = lambda cache, version: None
"""


@pytest.fixture
def cluster(clusters):
    cluster = clusters("redis", f"redis-{secrets.token_hex(2)}").create(deletionPolicy="Delete")
    cluster.ready()
    yield cluster
    cluster.delete()


@contextlib.contextmanager
def another_operator(sandbox, alteration):
    """The real operator, altered, in place of the sandbox's."""
    script = f"{alteration}\nfrom operators.runtime.main import serve\nserve([])"
    with sandbox.stopped("operator"):
        process = subprocess.Popen([sys.executable, "-c", script], env=os.environ | sandbox.environment("operator"))
        try:
            yield
        finally:
            process.terminate()
            process.wait()


@contextlib.contextmanager
def cut_off_from_kubernetes(sandbox, node):
    """Its kubelet hears of no deletion, while its pods go on serving. The rule is in the sandbox's own network."""
    address = sandbox.get("node", node)["status"]["addresses"][0]["address"]
    both_ways = {"input": f"saddr {address} tcp dport", "output": f"daddr {address} tcp sport"}
    chains = [
        f"chain {way} {{ type filter hook {way} priority 0; ip {to} 6443 drop; }};" for way, to in both_ways.items()
    ]
    rules = f"table ip cut {{ {' '.join(chains)} }}"
    subprocess.run(["nft", rules], check=True)
    try:
        yield
    finally:
        subprocess.run(["nft", "delete table ip cut"], check=True)


def probe_timeouts(cluster):
    return {pod["spec"]["containers"][0]["livenessProbe"]["timeoutSeconds"] for pod in cluster.list("pods").values()}


def test_a_newer_operator_restarts_nothing_until_its_update_is_requested_and_that_can_be_undone(cluster, sandbox):
    before, member = cluster.pod_uids(), cluster.followers()[0]
    with another_operator(sandbox, ANOTHER_PROBE):
        status = cluster.until(lambda status: status.update_waiting)
        assert (status.phase, status.revision, cluster.pod_uids()) == ("Ready", 1, before)
        cluster.delete_pod(member)
        cluster.ready()
        assert probe_timeouts(cluster) == {5}

        assert cluster.answer(cluster.request("Update")).outcome == "Done"
        assert not cluster.ready().update_waiting
        assert probe_timeouts(cluster) == {7}

        cluster.change(rollout={"id": "undo", "restores": 1})
        assert cluster.ready().update_waiting
        assert probe_timeouts(cluster) == {5}


def test_a_stale_cache_never_lets_a_second_member_go_down(cluster, sandbox):
    """The first member's pod is told to go, but still answers. Only the kube-apiserver knows, and the cache is late."""
    first, second = cluster.followers()
    with another_operator(sandbox, LATE_POD_EVENTS), PodWatch(cluster) as pods:
        cluster.change(pausedSteps=["Services"])
        cluster.until(lambda status: True)
        with cut_off_from_kubernetes(sandbox, cluster.status.member(first).pod.node):
            cluster.delete_pod(first)
            cluster.change_member(second, state="Stopped")
            cluster.until(lambda status: status.operation and status.member(first).serving)
            cluster.until(lambda status: status.waiting)
            assert pods.restarted == [first]
        cluster.change_member(second)
        cluster.ready()
    assert len(pods.most_down) == 1


def test_a_recovery_that_outlasts_every_probe_is_reported_and_waited_for(cluster):
    connection = cluster.connection()
    with Redis(host=connection["host"], password=connection["password"]) as redis:
        for number in range(140):
            redis.set("key", number)
    with PodWatch(cluster) as pods:
        # It takes a second for each command in its log, and the liveness probe's patience is 120.
        cluster.change(config=cluster.with_line("redis.conf", "key-load-delay 1000000"), rollout={"maxUpdated": 1})
        slow = cluster.until(lambda status: status.operation).operation.member
        cluster.until(
            lambda status: status.member(slow).health == "Recovering" and status.member(slow).pin.revision == 2
        )
        cluster.change(config=None)
        cluster.until(lambda status: any(slow in reason for wait in status.waiting for reason in wait.reasons))
        cluster.until(lambda status: status.phase == "Ready", timeout=600)
    assert (pods.restarted, pods.crashes) == ([slow, slow], set())
    assert pods.came_up.count(slow) == 2


def test_a_member_on_a_dead_node_is_reported_and_rebuilt_elsewhere(cluster, sandbox):
    member = cluster.leader()
    node = cluster.status.member(member).pod.node
    with Load(cluster) as load, contextlib.ExitStack() as outage:
        with load.through_a_crash():
            outage.enter_context(sandbox.killed(node))
            status = cluster.until(lambda status: status.member(member).pod.node_lost and status.ready_replicas == 2)
        assert f"its node {node} is lost" in status.message
        assert cluster.answer(cluster.request("Rebuild", member)).outcome == "Done"
        assert cluster.ready().member(member).pod.node != node
        assert load.lost() == set()


def test_the_replica_of_a_pair_whose_primary_lost_its_disk_can_be_promoted_by_hand(cluster):
    cluster.change(replicas=2, pausedSteps=["PodRecovery"])
    cluster.ready()
    primary, (replica,) = cluster.leader(), cluster.followers()
    with Load(cluster) as load, load.through_a_crash():
        assert "request a switchover" in cluster.exec(replica, "/script/engine/promote", check=False).stderr
        cluster.crash(primary)
        cluster.delete_pod(primary, and_volume=True)
        cluster.until(
            lambda status: "/script/engine/promote" in status.member(replica).message and not status.member(primary).pod
        )
        cluster.exec(replica, "/script/engine/promote")
        assert cluster.leader() == replica
        cluster.change(pausedSteps=None)
        cluster.ready()


def test_a_replica_from_outside_holds_up_no_rollout_and_is_not_promoted(cluster, tmp_path):
    connection = cluster.connection()
    options = ["--port", "16379", "--replicaof", connection["host"], "6379", "--dir", tmp_path, "--logfile", "log"]
    secret = ["--masterauth", connection["password"], "--requirepass", connection["password"]]
    with subprocess.Popen(["redis-server", *options, *secret]) as outsider:
        try:
            sentinel = Redis(host=cluster.host(cluster.leader()), port=26379, password=connection["password"])
            eventually(lambda: len(sentinel.execute_command("SENTINEL", "REPLICAS", cluster.name)) == 3)
            cluster.change(config=cluster.with_line("redis.conf", "timeout 9"))
            assert cluster.ready().strangers == []
        finally:
            outsider.terminate()
