"""What is PostgreSQL's own: limits, versions, and Patroni's store. One cluster, whose data every test must keep."""

import pytest

from operators.engines.postgres.trial import connect
from tests.support.waiting import eventually
from tests.support.witnesses import Load, PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(900)]


@pytest.fixture(scope="module")
def created(clusters):
    cluster = clusters("postgres").create(version="17.10")
    yield cluster
    cluster.change(deletionPolicy="Delete")
    cluster.delete()


@pytest.fixture
def cluster(created):
    created.ready()
    return created


def ask(cluster, member, query):
    with connect(cluster.connection(), cluster.host(member)) as session:
        return session.execute(query).fetchone()[0]


def ask_all(cluster, query):
    members = cluster.pod_uids()
    return eventually(lambda: [ask(cluster, member, query) for member in members], ignoring=(Exception,))


def test_max_connections_is_raised_and_lowered_on_every_member(cluster):
    with Load(cluster) as load:
        for limit in (150, 40):
            with PodWatch(cluster) as pods:
                cluster.change(config=cluster.with_line("postgresql.conf", f"max_connections = {limit}"))
                cluster.ready()
            assert ask_all(cluster, "SHOW max_connections") == [str(limit)] * 3
            assert (len(pods.restarted), len(pods.most_down), pods.crashes) == (3, 1, set())
        assert load.lost() == set()
    print(f"longest write gap: {load.longest_gap:.1f} s")


def test_a_setting_that_fails_only_as_postgresql_starts_halts_the_rollout(cluster):
    before = cluster.kube.get(cluster.path).json()["spec"].get("config")
    cluster.change(config=cluster.with_line("postgresql.conf", "shared_preload_libraries = 'missing'"))
    status = cluster.until(lambda status: status.halt and status.member(status.halt.member).last_log)
    assert "missing" in status.member(status.halt.member).last_log
    cluster.change(config=before)
    cluster.ready()


def test_a_major_upgrade_is_refused_with_the_way_to_do_it(cluster):
    pods = cluster.pod_uids()
    cluster.change(version="18.6")
    assert "pg_dump" in cluster.until(lambda status: status.revision_problem).revision_problem
    cluster.change(version="17.10")
    cluster.ready()
    assert cluster.pod_uids() == pods


def test_the_first_member_returns_with_an_empty_disk_as_a_replica(cluster):
    first = cluster.member(0)
    with Load(cluster) as load:
        cluster.delete_pod(first, and_volume=True)
        assert cluster.ready().member(first).role == "replica"
        assert load.lost() == set()
    copied = f"SELECT count(*) FROM written WHERE number = {load.acknowledged[0]}"
    assert ask_all(cluster, copied) == [1, 1, 1]


def test_a_primary_that_crashes_and_loses_its_disk_is_replaced_with_the_operator_stopped(cluster, sandbox):
    primary = cluster.leader()

    def roles():
        return {name: pod["metadata"]["labels"].get("moorage.io/role") for name, pod in cluster.list("pods").items()}

    with Load(cluster) as load, sandbox.stopped("operator"):
        cluster.exec(primary, "mv", "/data/pgdata", "/data/lost")
        cluster.crash(primary)
        eventually(lambda: roles()[primary] == "replica" and list(roles().values()).count("primary") == 1, timeout=120)
        assert load.lost() == set()


def test_the_password_is_in_no_log_status_or_event(cluster):
    logs = [cluster.kube.get(f"{cluster.core}/pods/{member}/log").text for member in cluster.pod_uids()]
    assert all("database system is ready" in log for log in logs)
    shown = [*logs, cluster.status, cluster.events(), cluster.list("pods"), cluster.list("configmaps")]
    assert cluster.connection()["password"] not in repr(shown)


def test_patronis_store_goes_with_its_cluster_and_adopted_volumes_are_led_by_the_last_primary(cluster):
    stale = cluster.followers()[0]
    cluster.change_member(stale, state="Stopped")
    cluster.until(lambda status: status.member(stale).pod is None)
    with Load(cluster) as load:
        load.flowing()
    primary, scope = cluster.leader(), cluster.uid
    cluster.delete()
    eventually(lambda: not cluster.list("pods"), timeout=180)
    eventually(lambda: scope not in cluster.kube.get(f"{cluster.core}/configmaps").text)

    # The member with old data is up first, and alone.
    others = {cluster.member(n): {"state": "Stopped"} for n in range(3) if cluster.member(n) != stale}
    cluster.create(version="17.10", adoptVolumes=True, members=others)
    eventually(lambda: "another may be newer" in cluster.kube.get(f"{cluster.core}/pods/{stale}/log").text, timeout=120)
    cluster.change(members=None)
    cluster.ready()
    assert cluster.leader() == primary
    with Load(cluster) as later:
        later.acknowledged += load.acknowledged
        assert later.lost() == set()


def test_a_cluster_shrinks_to_one_member_that_takes_writes_and_restarts(cluster):
    with Load(cluster) as load:
        cluster.change(replicas=1)
        assert cluster.ready().facts["Commits"] == "on the primary alone"
        assert cluster.answer(cluster.request("Restart", cluster.member(0))).outcome == "Done"
        cluster.ready()
        assert load.lost() == set()
