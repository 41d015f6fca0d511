"""MySQL through disasters, on one cluster whose data every test must keep."""

import contextlib
import time

import pytest

from operators.engines.mysql.trial import Client
from tests.support.waiting import eventually
from tests.support.witnesses import Load

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(900)]

# One session, which no cut of the network can close. It notes each acknowledged write, and ends at its first error.
INSIDER = """
import itertools, pathlib, time, pymysql
password = pathlib.Path("/run/moorage/credentials/password").read_text()
server = pymysql.connect(unix_socket="/tmp/mysql.sock", user="root", password=password, autocommit=True)
try:
    for number in itertools.count(1):
        server.cursor().execute("INSERT INTO trial.written VALUES (%s)", number)
        print(number, time.time(), flush=True)
        time.sleep(0.02)
finally:
    pathlib.Path("/tmp/insider.ended").touch()
"""


@pytest.fixture(scope="module")
def created(clusters):
    cluster = clusters("mysql").create(deletionPolicy="Delete")
    cluster.ready()
    cluster.secret = cluster.connection()
    with Load(cluster) as cluster.load:
        yield cluster
    cluster.delete()


@pytest.fixture
def cluster(created):
    created.ready()
    created.load.flowing()
    created.load.longest_gap = 0
    yield created
    created.ready()
    assert created.load.lost() == set()
    print(f"longest write gap: {created.load.longest_gap:.1f} s")


def ask(cluster, member, query):
    with contextlib.closing(Client(cluster.secret | {"host": cluster.host(member)})) as client:
        return client.run(query)


def numbers_on(cluster, member):
    return {number for (number,) in ask(cluster, member, "SELECT number FROM trial.written")}


def roles(cluster):
    return {name: pod["metadata"]["labels"].get("moorage.io/role") for name, pod in cluster.list("pods").items()}


def take_down_in_turn(cluster, *members, empty=None):
    """Each misses writes that those after it have."""
    cluster.change(pausedSteps=["PodRecovery"])
    cluster.until(lambda status: True)
    for member in members:
        cluster.load.flowing()
        cluster.delete_pod(member, and_volume=member == empty)
        cluster.until(lambda status, member=member: status.member(member).pod is None)


def test_the_first_member_returns_as_a_replica_after_its_pod_is_deleted(cluster):
    first = cluster.member(0)
    assert cluster.leader() == first
    take_down_in_turn(cluster, first)
    cluster.load.flowing()
    newer = set(cluster.load.acknowledged)
    cluster.change(pausedSteps=None)
    assert cluster.ready().member(first).role == "replica"
    eventually(lambda: newer <= numbers_on(cluster, first))


def test_outage_of_the_primarys_network_ends_its_acknowledgements_before_another_begins(cluster, sandbox):
    primary, others = cluster.leader(), cluster.followers()
    cluster.exec(primary, "sh", "-c", 'setsid python3 -c "$0" >/tmp/insider.log 2>/tmp/insider.error &', INSIDER)
    eventually(lambda: 20 in numbers_on(cluster, primary))
    unopposed = []

    def replaced():
        now = time.time()
        if any(ask(cluster, other, "SELECT @@super_read_only") == [(0,)] for other in others):
            return True
        unopposed.append(now)
        return False

    with sandbox.disconnected(cluster.status.member(primary).pod.node):
        eventually(replaced, ignoring=(Exception,))
        cluster.load.flowing()
    eventually(lambda: cluster.exec(primary, "test", "-e", "/tmp/insider.ended", check=False).returncode == 0)
    noted = dict(map(str.split, cluster.exec(primary, "cat", "/tmp/insider.log").splitlines()))
    assert max(map(float, noted.values())) < unopposed[-1]
    assert cluster.ready().member(primary).role == "replica"
    assert set(map(int, noted)) <= numbers_on(cluster, cluster.leader())


def test_outage_of_the_kube_apiserver_does_not_stop_the_writes(cluster, sandbox):
    primary = cluster.leader()
    with sandbox.stopped("kube-apiserver"):
        # At most a hundred are written in a second, so this outlasts every timeout of the group's.
        goal = len(cluster.load.acknowledged) + 1500
        eventually(lambda: len(cluster.load.acknowledged) > goal, timeout=120)
    assert cluster.load.longest_gap < 5
    assert cluster.leader() == primary


def test_outage_of_the_operator_does_not_keep_a_primary_that_lost_its_disk_from_being_replaced(cluster, sandbox):
    primary = cluster.leader()
    with sandbox.stopped("operator"):
        older = set(cluster.load.acknowledged)
        cluster.exec(primary, "sh", "-c", "mv /data/mysql /data/lost && rm /data/last-view")
        cluster.crash(primary)
        eventually(
            lambda: roles(cluster)[primary] == "replica" and "primary" in roles(cluster).values(),
            timeout=180,
        )
        assert older <= numbers_on(cluster, primary)
        assert ask(cluster, primary, "SELECT state FROM performance_schema.clone_status") == [("Completed",)]


def test_a_group_that_was_down_restarts_from_the_member_with_the_most_transactions(cluster):
    take_down_in_turn(cluster, *map(cluster.member, range(3)))
    cluster.change(pausedSteps=None)
    cluster.ready()
    assert cluster.leader() == cluster.member(2)


def test_a_group_that_was_down_waits_for_a_person_when_a_volume_is_lost(cluster):
    emptied, behind, newest = map(cluster.member, range(3))
    take_down_in_turn(cluster, emptied, behind, newest, empty=emptied)
    cluster.change(pausedSteps=None)
    cluster.until(lambda status: all(f"{emptied} may have lost" in member.message for member in status.members))

    def force(member, *consent):
        return cluster.exec(member, "/script/engine/force-group", *consent, check=False)

    assert "volume is empty" in force(emptied, "--accept-loss").stderr
    assert f"{newest} has all that this member has, and more" in force(behind, "--accept-loss").stderr
    assert "run this again with --accept-loss" in force(newest).stderr
    assert "primary" not in roles(cluster).values()
    assert force(newest, "--accept-loss").returncode == 0


def test_the_passwords_are_in_no_log_status_or_event(cluster, sandbox):
    logs = [sandbox.kubectl("logs", f"--namespace={cluster.project}", member) for member in cluster.pod_uids()]
    assert all("moorage: online as" in log for log in logs)
    written = repr([logs, cluster.status, cluster.events(), *map(sandbox.log, ("operator-1", "operator-2"))])
    assert not [secret for secret in cluster.secrets() if secret in written]
