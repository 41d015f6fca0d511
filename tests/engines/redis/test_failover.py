"""Redis through disasters, on one cluster whose data every test must keep."""

import pytest
from redis import Redis

from operators.engines.redis.trial import TRIAL
from platform_core.resources import names
from tests.support.waiting import eventually
from tests.support.witnesses import Load

pytestmark = pytest.mark.conformance


@pytest.fixture(scope="module")
def created(clusters):
    return clusters("redis").create()


@pytest.fixture
def cluster(created):
    created.ready()
    return created


def server(cluster, member=None):
    connection = cluster.connection()
    host = cluster.host(member) if member else connection["host"]
    return Redis(host=host, password=connection["password"], socket_timeout=2, decode_responses=True)


def answer(ask):
    return eventually(lambda: [ask()], ignoring=(Exception,))[0]


def make_primary(cluster, member):
    """The Sentinels choose the successor, so the other replica stands aside by being stopped."""
    if (primary := cluster.leader()) != member:
        (other,) = set(cluster.followers()) - {member}
        cluster.change_member(other, state="Stopped")
        cluster.until(lambda status: status.member(other).pod is None)
        assert cluster.answer(cluster.request("Switchover", primary, force=True)).outcome == "Done"
        cluster.change_member(other)
        cluster.ready()
    assert cluster.leader() == member


@pytest.mark.parametrize("empty_disk", [False, True], ids=["with its disk", "with an empty disk"])
def test_the_first_member_returns_as_a_replica_after_a_failover(cluster, empty_disk):
    first = cluster.member(0)
    make_primary(cluster, first)
    cluster.change(pausedSteps=["PodRecovery"])
    cluster.until(lambda status: True)
    with Load(cluster) as load:
        cluster.delete_pod(first, and_volume=empty_disk)
        cluster.until(lambda status: status.member(first).pod is None)
        assert cluster.leader() != first
        load.flowing()

        cluster.change(pausedSteps=None)
        assert cluster.ready().member(first).role == "replica"
        assert load.lost() == set()
    assert answer(lambda: server(cluster, first).sismember("written", load.acknowledged[-1] - 1))


def test_a_sentinel_that_names_another_primary_in_the_same_epoch_comes_round(cluster):
    primary, (odd, other) = cluster.leader(), cluster.followers()
    cluster.change_member(odd, state="Debug")
    cluster.until(lambda status: "debug mode" in status.member(odd).message)
    swap = f"/^sentinel monitor/s/{primary}/{other}/; /^sentinel known-replica/s/{other}/{primary}/"
    eventually(lambda: [cluster.exec(odd, "sed", "-i", swap, "/data/sentinel.conf")])
    with Load(cluster) as load:
        cluster.change_member(odd)
        cluster.until(lambda status: status.member(odd).message == "a failover is under way")
        assert cluster.ready().member(primary).leader
        assert load.lost() == set()


def test_a_primary_that_crashes_and_loses_its_disk_is_replaced_with_the_operator_stopped(cluster, sandbox):
    primary = cluster.leader()
    with Load(cluster) as load, sandbox.stopped("operator"):
        # The replicas have all of these before the crash; only later ones may be lost in it.
        safe = set(load.acknowledged)
        assert (
            answer(lambda: server(cluster).pipeline(transaction=False).set("mark", 1).wait(2, 5000).execute())[1] == 2
        )
        cluster.exec(primary, "sh", "-c", "rm -rf /data/*")
        cluster.crash(primary)

        def roles():
            return {
                name: pod["metadata"]["labels"].get("moorage.io/role") for name, pod in cluster.list("pods").items()
            }

        eventually(
            lambda: roles()[primary] == "replica" and sorted(roles().values()) == ["primary", "replica", "replica"]
        )
        assert not load.lost() & safe
        eventually(lambda: server(cluster, primary).get("mark") == "1", ignoring=(Exception,))


@pytest.mark.conformance
def test_redis_pods_take_a_new_password_without_the_operator_which_later_removes_a_stray_one(cluster, sandbox):
    def admitted(connection):
        return [answer(lambda host=host: TRIAL.logs_in(host, connection)) for host in hosts]

    old, hosts = cluster.connection(), list(map(cluster.host, cluster.pod_uids()))
    new, stray = old | {"password": "taken by the pods"}, old | {"password": "stray"}
    with sandbox.stopped("operator"):
        secret = f"{cluster.core}/secrets/{names.credentials_secret(cluster.name)}"
        cluster.patch(secret, {"stringData": {"password": new["password"]}})
        for member in cluster.pod_uids():  # Any change to a pod has the kubelet refresh its mounts.
            cluster.patch(f"{cluster.core}/pods/{member}", {"metadata": {"annotations": {"refresh": "now"}}})
        eventually(lambda: all(admitted(new)), timeout=120)
        assert not any(admitted(old))
        for port in (6379, 26379):
            Redis(hosts[0], port, password=new["password"]).execute_command("ACL", "SETUSER", "default", ">stray")
        assert admitted(stray)[0]
    eventually(lambda: not any(admitted(stray)))
    assert all(admitted(new))


def test_a_lone_member_keeps_its_data_when_the_log_is_switched_off_and_on(clusters):
    cluster = clusters("redis", "lone").create(replicas=1)
    assert any("cannot fail over" in warning for warning in cluster.ready().warnings)
    for round_, setting in enumerate(["no", "yes"]):
        answer(lambda: server(cluster).sadd("rounds", round_))  # noqa: B023
        cluster.change(config={"files": {"redis.conf": f'appendonly {setting}\nsave ""\n'}})
        status = cluster.ready()
        assert any("appendonly no" in warning for warning in status.warnings) == (setting == "no")
        assert answer(lambda: server(cluster).config_get("appendonly")) == {"appendonly": setting}
    assert server(cluster).smembers("rounds") == {"0", "1"}
    cluster.delete()
