"""PostgreSQL when a node or the kube-apiserver goes. These disturb the whole sandbox."""

import time

import pytest

from operators.engines.postgres.trial import connect
from tests.support.waiting import eventually
from tests.support.witnesses import Load

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(900)]

LOCK_SECONDS = 20

# One session, for as long as the server keeps it. psql prints a number only once its commit is acknowledged.
INSIDE = """
    seq 1000000 | sed 's/.*/INSERT INTO written VALUES (&) RETURNING number;/' >/tmp/inserts
    (psql --quiet --tuples-only --no-align --file /tmp/inserts; echo ended) >/tmp/acknowledged 2>/tmp/errors &
"""


@pytest.fixture(scope="module")
def created(clusters):
    cluster = clusters("postgres").create(deletionPolicy="Delete")
    yield cluster
    cluster.delete()


@pytest.fixture
def cluster(created):
    created.ready()
    return created


def value(cluster, query):
    with connect(cluster.connection()) as session:
        return session.execute(query).fetchone()[0]


def test_a_healthy_primary_takes_writes_while_the_kube_apiserver_is_down(cluster, sandbox):
    reign = "SELECT pg_postmaster_start_time()"
    before = value(cluster, reign)
    with Load(cluster) as load:
        with sandbox.stopped("kube-apiserver"):
            long_after_the_lock = time.monotonic() + 2 * LOCK_SECONDS
            while time.monotonic() < long_after_the_lock:
                load.flowing()
        renewals = {renewed(cluster)}
        eventually(lambda: renewals.add(renewed(cluster)) or len(renewals) > 3)
        cluster.ready()
        assert load.lost() == set()
    print(f"longest write gap: {load.longest_gap:.1f} s")
    assert (value(cluster, reign), load.last_error) == (before, None)


def renewed(cluster):
    lock = cluster.kube.get(f"{cluster.core}/configmaps/{cluster.uid}-leader").json()
    return lock["metadata"]["annotations"]["renewTime"]


def test_a_primary_that_is_cut_off_acknowledges_nothing_that_its_successor_lacks(cluster, sandbox):
    primary = cluster.leader()
    with Load(cluster) as load:
        cluster.exec(primary, "sh", "-c", INSIDE)
        eventually(lambda: value(cluster, "SELECT count(*) > 20 FROM written WHERE number <= 1000000"))
        with sandbox.disconnected(cluster.status.member(primary).pod.node):
            cluster.until(lambda status: any(member.leader and member.name != primary for member in status.members))
            load.flowing()
        assert cluster.ready().member(primary).role == "replica"
        assert load.lost() == set()
    print(f"longest write gap: {load.longest_gap:.1f} s")

    *inside, last = cluster.exec(primary, "cat", "/tmp/acknowledged").split()
    assert (last, len(inside) >= 20) == ("ended", True)
    assert "canceling the wait for synchronous replication" in cluster.exec(primary, "cat", "/tmp/errors")
    with connect(cluster.connection()) as session:
        kept = {number for (number,) in session.execute("SELECT number FROM written")}
    assert set(map(int, inside)) <= kept
