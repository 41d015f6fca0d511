"""Shards on a real ClickHouse, with the ZooKeeper that is made for it. One cluster goes through these in turn."""

import contextlib

import httpx
import pytest
from kazoo.client import KazooClient

from operators.engines.clickhouse.judgement import CURRENT_SECONDS
from operators.engines.clickhouse.snippets import SNIPPETS
from operators.engines.clickhouse.trial import Client
from tests.support.waiting import eventually
from tests.support.witnesses import PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

ODD_NAME = "`it's \\` odd`"


@pytest.fixture(scope="module")
def cluster(clusters):
    cluster = clusters("clickhouse", "clickhouse")
    cluster.zookeeper = clusters("zookeeper", "clickhouse-zk")
    cluster.zookeeper.build_image()
    cluster.create().ready()
    (snippet,) = (each for each in SNIPPETS if each.title == "A sharded table")
    for statement in filter(str.strip, snippet.text.split(";")):
        ask(cluster, 0, statement)
    return cluster


def ask(cluster, ordinal, query, **settings):
    uri = f"http://{cluster.host(cluster.member(ordinal))}:8123"
    with contextlib.closing(Client(cluster.connection() | {"uri": uri})) as client:
        return client.ask(query, **settings).strip()


def insert(cluster, first, count):
    rows = f"SELECT now(), number + {first} FROM system.numbers LIMIT {count}"
    ask(cluster, 0, f"INSERT INTO events {rows}")


def counts(cluster, table, expected):
    def check():
        assert [int(ask(cluster, n, f"SELECT count() FROM {table}")) for n in range(len(expected))] == expected
        return True

    eventually(check, ignoring=httpx.HTTPError)


def test_a_new_shard_gets_the_tables_and_its_share_of_new_rows_and_nothing_restarts(cluster):
    assert [(each.cluster, each.made) for each in cluster.status.dependencies] == [("clickhouse-zk", True)]
    insert(cluster, 0, 1000)
    ask(cluster, 0, f"CREATE DATABASE {ODD_NAME}")
    ask(cluster, 0, f"CREATE TABLE {ODD_NAME}.notes (line String) ENGINE = TinyLog")
    everywhere = "ReplicatedMergeTree('/names', '{replica}') ORDER BY n"
    ask(cluster, 0, f"CREATE TABLE default.names ON CLUSTER main (n UInt8) ENGINE = {everywhere}")
    ask(cluster, 0, "INSERT INTO names VALUES (1)")
    ask(cluster, 0, "CREATE VIEW b_users AS SELECT user FROM default.events_local")
    ask(cluster, 0, "CREATE VIEW a_users AS SELECT user FROM default.b_users")
    with PodWatch(cluster) as pods:
        cluster.change(replicas=4)
        cluster.ready()
    assert pods.restarted == []
    layout = "SELECT groupArray(shard_num) FROM system.clusters WHERE cluster = 'main'"
    assert {ask(cluster, n, layout) for n in range(4)} == {"[1,1,2,2]"}
    assert ask(cluster, 3, "SELECT substitution FROM system.macros ORDER BY macro").split() == [
        "main",
        cluster.member(3),
        "2",
    ]
    insert(cluster, 1000, 1000)
    counts(cluster, "events_local", [1500, 1500, 500, 500])
    counts(cluster, "events", [2000] * 4)
    assert (ask(cluster, 3, "SELECT count() FROM a_users"), ask(cluster, 3, f"SELECT * FROM {ODD_NAME}.notes")) == (
        "500",
        "",
    )


def test_a_replica_stops_only_while_another_is_current_and_gets_what_it_missed(cluster):
    first, second = cluster.member(2), cluster.member(3)
    ask(cluster, 3, "SYSTEM STOP FETCHES default.events_local")
    ask(cluster, 2, "INSERT INTO events_local VALUES (now(), 1)")
    delay = "SELECT absolute_delay FROM system.replicas WHERE table = 'events_local'"
    eventually(lambda: CURRENT_SECONDS < int(ask(cluster, 3, delay)) < 3600)
    cluster.change_member(first, state="Stopped")
    status = cluster.until(lambda status: status.waiting)
    assert status.waiting[0].reasons == [f"no other replica of shard 2 is current: {second} is behind"]
    ask(cluster, 3, "SYSTEM START FETCHES default.events_local")
    cluster.until(lambda status: status.member(first).pod is None)

    # A server that starts meanwhile must know the stopped one, or it would leave it out of what it changes.
    assert cluster.answer(cluster.request("Restart", cluster.member(0))).outcome == "Done"
    counts(cluster, "events", [2001])
    ask(cluster, 0, "CREATE TABLE default.later ON CLUSTER main (n UInt8) ENGINE = Log", distributed_ddl_task_timeout=0)
    cluster.change(members=None)
    cluster.ready()
    counts(cluster, "later", [0] * 4)


def test_a_server_with_rows_of_its_own_is_not_rebuilt_and_another_gets_its_shards(cluster):
    ask(cluster, 3, f"INSERT INTO {ODD_NAME}.notes VALUES ('only here')")
    cluster.until(lambda status: status.member(cluster.member(3)).can_stop.no_rebuild)
    refusal = cluster.answer(cluster.request("Rebuild", cluster.member(3), force=True))
    assert (refusal.outcome, "odd.notes" in refusal.message) == ("Refused", True)
    assert cluster.answer(cluster.request("Rebuild", cluster.member(2))).outcome == "Done"
    cluster.ready()
    assert ask(cluster, 2, "SELECT count() FROM events_local") == "501"


def test_a_shard_that_holds_data_is_not_removed_until_it_is_empty(cluster, admin):
    path = f"/projects/{cluster.project}/clusters/{cluster.name}"
    odd = admin.patch(path, json={"spec": {"replicas": 3}})
    assert (odd.status_code, "multiple of replicasPerShard" in odd.text) == (422, True)
    assert "chosen when the cluster is created" in admin.patch(path, json={"spec": {"replicasPerShard": 1}}).text
    assert "shard 2 holds data" in admin.patch(path, json={"spec": {"replicas": 2}}, params={"dryRun": True}).text

    def refused_for(table):
        status = cluster.until(
            lambda status: status.waiting and f"holds data, in {table}" in status.waiting[0].reasons[0]
        )
        assert (len(status.members), status.ready_replicas) == (4, 4)

    cluster.change(replicas=2)
    refused_for("default.events_local")
    counts(cluster, "events", [2001] * 4)
    leads = "SELECT is_leader FROM system.replicas WHERE table = 'events_local'"
    leader = next(n for n in (2, 3) if ask(cluster, n, leads) == "1")
    ask(cluster, leader, "TRUNCATE TABLE events_local")
    refused_for("it's ` odd.notes")
    ask(cluster, 3, f"TRUNCATE TABLE {ODD_NAME}.notes")
    assert len(cluster.ready().members) == 2
    insert(cluster, 2000, 100)
    counts(cluster, "events", [1600, 1600])
    counts(cluster, "names", [1, 1])
    eventually(lambda: cluster.member(2) not in cluster.list("services"))


def test_the_volumes_and_the_zookeeper_of_a_deleted_cluster_are_adopted_together(cluster):
    cluster.delete()
    eventually(lambda: cluster.kube.get(cluster.zookeeper.path).status_code == 404)
    cluster.create(adoptVolumes=True, deletionPolicy="Delete", replicas=4)
    cluster.until(lambda status: any("adopt it with replicas: 2" in (each.last_log or "") for each in status.members))
    cluster.change(replicas=2)
    cluster.ready()
    insert(cluster, 3000, 100)
    counts(cluster, "events_local", [1700, 1700])
    variables = [f"{key.upper()}={value}" for key, value in cluster.connection().items()]
    command = f"{cluster.definition.connect} --query 'SELECT count() FROM events'"
    assert cluster.exec(cluster.member(0), "env", *variables, "sh", "-c", command) == "1700\n"


def test_deletion_takes_its_state_from_a_zookeeper_that_others_use(cluster, clusters):
    tenant = clusters("clickhouse", "tenant")
    tenant.create(replicas=1, replicasPerShard=1, dependencies={"zookeeper": "clickhouse-zk"}, deletionPolicy="Delete")
    tenant.ready()
    zookeeper = KazooClient(cluster.zookeeper.connection()["uri"])
    zookeeper.start()
    try:
        owners = lambda: sorted(name.split("-")[1] for name in zookeeper.get_children("/") if "-" in name)  # noqa: E731
        assert owners() == ["clickhouse", "tenant"]
        cluster.delete()
        assert owners() == ["tenant"]
    finally:
        zookeeper.stop()
        zookeeper.close()
    assert tenant.ready().dependencies[0].problem is None
    tenant.delete()
