"""The WAL archive, and restores to a time. One story is written first, and each test restores a part of it."""

import contextlib
import hashlib
import re
from datetime import datetime
from types import SimpleNamespace

import pytest

from operators.engines.postgres.trial import connect
from platform_core.resources import names
from tests.support.waiting import eventually
from tests.support.witnesses import PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

UNARCHIVED = "SELECT count(*) FROM pg_ls_archive_statusdir() WHERE name LIKE '%.ready'"
RCLONE = """
import sys
from platform_agent.backups.bucket import Bucket
from platform_agent.configini import values
bucket = Bucket()
print(bucket.run(sys.argv[1], bucket.remote(values.load()["backup.log"] + "/" + sys.argv[2])).decode())
"""


def run(cluster, *statements, member=None):
    """The rows of the last."""
    with connect(cluster.connection(), member and cluster.host(member)) as session:
        cursors = [session.execute(statement) for statement in statements]
        return cursors[-1].fetchall() if cursors[-1].description else None


def write(cluster, first, last):
    run(cluster, f"INSERT INTO orders SELECT n, md5(random()::text) FROM generate_series({first}, {last}) n")
    return run(cluster, "TABLE orders ORDER BY 1"), now(cluster)


def now(cluster):
    return run(cluster, "SELECT clock_timestamp()")[0][0]


def end_segment(cluster):
    return run(cluster, "SELECT pg_current_xact_id()", "SELECT pg_walfile_name(pg_switch_wal() - 1)")[0][0]


def in_archive(cluster, verb, path=""):
    return cluster.exec(cluster.leader(), "python3", "-c", RCLONE, verb, path).split()


def mounted_key(cluster, member):
    return cluster.exec(member, "cat", "/run/moorage/backups/secretKey").strip()


def give_key(cluster, key):
    cluster.patch(f"{cluster.core}/secrets/{names.BACKUP_LOCATION}", {"stringData": {"secretKey": key}})
    for member in cluster.pod_uids():  # A change to a pod has the kubelet refresh its volumes at once.
        cluster.patch(f"{cluster.core}/pods/{member}", {"metadata": {"annotations": {"key-length": str(len(key))}}})
    eventually(lambda: {mounted_key(cluster, member) for member in cluster.pod_uids()} == {key}, timeout=120)


@pytest.fixture(scope="module")
def story(clusters):
    source = clusters("postgres", "source")
    config = source.with_line("postgresql.conf", "max_connections = 120\nmax_prepared_transactions = 5")
    source.create(config=config, deletionPolicy="Delete").ready()
    story = SimpleNamespace(source=source)
    run(source, "CREATE TABLE orders (number int PRIMARY KEY, item text)")
    write(source, 1, 1000)
    with PodWatch(source) as pods:
        source.change(backup={"enabled": True, "schedule": "0 0 29 2 *"})
        source.until(lambda status: status.phase)
        assert source.backed_up("base").point_in_time
    assert (pods.restarted, pods.crashes) == ([], set())

    write(source, 1001, 2000)
    assert source.answer(source.request("Switchover", source.leader())).outcome == "Done"
    source.ready()
    run(source, "BEGIN", "DELETE FROM orders", "PREPARE TRANSACTION 'never'", "ROLLBACK PREPARED 'never'")
    story.before_the_drop, story.time = write(source, 2001, 3000)
    run(source, "DROP TABLE orders", "CREATE TABLE orders (number int PRIMARY KEY, item text)")
    story.last, _ = write(source, 1, 10)
    yield story
    with contextlib.suppress(RuntimeError):
        source.delete()


@pytest.fixture
def restore(clusters):
    copies = []

    def create(name, time=None, **spec):
        asked = {"backup": "base"} | ({"time": time if isinstance(time, str) else time.isoformat()} if time else {})
        copies.append(clusters("postgres", name).create(restore=asked, replicas=1, deletionPolicy="Delete", **spec))
        return copies[-1]

    yield create
    for copy in copies:
        copy.delete()


def orders(copy):
    copy.ready()
    return run(copy, "TABLE orders ORDER BY 1")


def failure(copy):
    def said(status):
        return re.findall("cannot restore: .*", "\n".join(member.last_log or "" for member in status.members))

    status = copy.until(said)
    assert not status.bootstrapped
    return said(status)[-1]


def test_a_time_on_an_idle_database_is_reached(story, restore):
    assert orders(restore("idle", now(story.source))) == story.last


def test_a_dropped_table_comes_back_as_it_was_across_a_switchover(story, restore):
    copy = restore("undropped", story.time, config=story.source.with_line("postgresql.conf", "max_connections = 50"))
    assert orders(copy) == story.before_the_drop
    assert run(copy, "SHOW max_connections") == [("50",)]
    assert any(name.endswith(".history.zst") for name in in_archive(story.source, "lsf", "lasting"))


def test_what_a_lost_primary_could_not_archive_is_reported_and_comes_from_the_replicas(story, restore):
    source = story.source
    key = mounted_key(source, primary := source.leader())
    assert source.status.facts["WAL archive"] == "current"

    give_key(source, "refused")
    story.last, _ = write(source, 11, 20)
    end_segment(source)
    source.until(lambda status: "failing" in status.facts["WAL archive"])
    source.change_member(primary, state="Stopped")
    source.until(lambda status: status.member(primary).pod is None)

    give_key(source, key)
    story.last, _ = write(source, 21, 30)
    end_segment(source)
    eventually(lambda: run(source, UNARCHIVED) == [(0,)], timeout=240)
    source.until(lambda status: status.facts["WAL archive"] == "current")
    assert orders(restore("latest", "latest")) == story.last


def test_a_segment_is_never_overwritten_and_another_of_its_name_does_not_jam_the_archive(story):
    source, name = story.source, "000000010000000000000000"
    for content in ("first", "first", "second"):
        script = f"printf {content} >/tmp/{name} && /script/engine/archive /tmp/{name}"
        source.exec(source.leader(), "sh", "-c", script)
    kept = sorted(file for file in in_archive(source, "lsf") if file.startswith(name))
    assert kept == [f"{name}.other-{hashlib.sha256(b'second').hexdigest()[:16]}.zst", f"{name}.zst"]


def test_latest_does_not_stop_silently_at_a_hole_in_the_archive(story, restore):
    source = story.source
    end_segment(source)
    lost, later = end_segment(source), end_segment(source)
    for member in source.pod_uids():
        eventually(lambda member=member: run(source, UNARCHIVED, member=member) == [(0,)], timeout=180)
    assert f"{later}.zst" in in_archive(source, "lsf")
    in_archive(source, "deletefile", f"{lost}.zst")
    story.beyond_the_hole = now(source)
    source.delete()

    assert f"the archive breaks off at {lost}" in failure(restore("holed", "latest"))


def test_a_time_that_the_archive_does_not_reach_fails_and_names_one_that_it_does(story, restore):
    said = failure(restore("late", story.beyond_the_hole))
    assert "does not reach" in said
    reached = re.search(r"it reaches (\S+);", said)[1]
    assert story.time < datetime.fromisoformat(reached) < story.beyond_the_hole
    assert orders(restore("in-time", reached)) == story.last
