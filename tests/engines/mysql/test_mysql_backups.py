"""What a backup of MySQL keeps besides rows. The scenario that all engines share is in test_safekeeping.py."""

import contextlib
import hashlib
import random

import pymysql
import pytest

from operators.engines.mysql.trial import Client
from tests.support.waiting import eventually

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

APP = {"username": "o'app", "password": "the application's own"}
OBJECTS = [
    "CREATE DATABASE shop",
    "CREATE USER 'o''app' IDENTIFIED BY 'the application''s own'",
    "CREATE ROLE clerk",
    "GRANT SELECT, INSERT, EXECUTE, TRIGGER, EVENT ON shop.* TO clerk, 'o''app'",
    "GRANT clerk TO 'o''app'",
    "CREATE TABLESPACE `a ``space`",
    "CREATE TABLE shop.item (id INT PRIMARY KEY, name TEXT, content LONGBLOB) TABLESPACE `a ``space`",
    "CREATE TABLE shop.tick (id SERIAL PRIMARY KEY, source TEXT)",
    "SET SESSION sql_require_primary_key = OFF",
    "CREATE TABLE shop.keyless (id INT NOT NULL UNIQUE)",
    "CREATE DEFINER = 'o''app' VIEW shop.named AS SELECT id, name FROM shop.item",
    "CREATE DEFINER = 'o''app' FUNCTION shop.twice(n INT) RETURNS INT DETERMINISTIC BEGIN SET n = 2 * n; RETURN n; END",
    "CREATE DEFINER = 'o''app' TRIGGER shop.noted AFTER INSERT ON shop.item FOR EACH ROW"
    " INSERT INTO shop.tick (source) VALUES ('trigger')",
    "CREATE DEFINER = 'o''app' EVENT shop.`on` ON SCHEDULE EVERY 1 SECOND"
    " DO INSERT INTO shop.tick (source) VALUES (@@report_host)",
    "CREATE EVENT shop.`off` ON SCHEDULE EVERY 1 SECOND DISABLE DO DELETE FROM shop.item",
]
NAME = "茶 🍵 '\\! echo\r\n;\0"
CONTENT = random.Random(1).randbytes(24 * 2**20)
# The hook, with a reader that takes the first megabyte and then holds it up until it is told to go on.
SLOW_BACKUP = """
{ /script/engine/backup 2>/tmp/said; echo $? >/tmp/code; } | {
    head --bytes=1M; touch /tmp/begun; until [ -e /tmp/go ]; do sleep 0.2; done; cat
}
"""


def client(cluster, **instead):
    return contextlib.closing(Client(cluster.connection() | instead, seconds=120))


def fill(root):
    for statement in OBJECTS:
        root.run(statement)
    root.run("INSERT INTO shop.item VALUES (1, %s, UNHEX(%s))", NAME, CONTENT.hex())


def check(root, app, host):
    assert app.run("SELECT name, shop.twice(21) FROM shop.named") == [(NAME, 42)]
    assert app.run("SELECT MD5(content) FROM shop.item") == [(hashlib.md5(CONTENT).hexdigest(),)]
    assert root.run("SELECT from_user, to_user FROM mysql.role_edges") == [("clerk", "o'app")]
    with pytest.raises(pymysql.MySQLError, match="denied"):
        app.run("DELETE FROM shop.item")
    app.run("INSERT INTO shop.item (id) VALUES (2)")
    assert app.run("SELECT COUNT(*) FROM shop.tick WHERE source = 'trigger'") == [(2,)]
    assert set(root.run("SELECT event_name, status, definer FROM information_schema.events")) == {
        ("on", "ENABLED", "o'app@%"),
        ("off", "DISABLED", "root@%"),
    }
    eventually(lambda: app.run("SELECT id FROM shop.tick WHERE source = %s", host), what="the event to run")


@pytest.fixture(scope="module", params=[("8.4.2", 2), ("8.0.33", 1)], ids=["8.4", "8.0"])
def source(request, clusters):
    version, replicas = request.param
    cluster = clusters("mysql", f"source-{replicas}")
    cluster.create(version=version, replicas=replicas, deletionPolicy="Delete").ready()
    with client(cluster) as root:
        fill(root)
    yield cluster
    with contextlib.suppress(RuntimeError):
        cluster.delete()


@contextlib.contextmanager
def change_of_schema_during_a_backup(cluster, replica):
    """The table that is rebuilt is yet to be dumped. Without the lock, mysqldump would fail on it."""
    cluster.exec(replica, "rm", "-f", "/tmp/begun", "/tmp/go", "/tmp/code")
    cluster.exec(replica, "sh", "-c", 'setsid sh -c "$0" >/dev/null 2>&1 &', SLOW_BACKUP)
    eventually(lambda: cluster.exec(replica, "ls", "/tmp/begun"))
    with client(cluster) as root, client(cluster, host=cluster.host(replica)) as other:
        root.run("ALTER TABLE shop.tick FORCE, ALGORITHM = COPY")
        eventually(lambda: "Waiting for backup lock" in repr(other.run("SHOW PROCESSLIST")))
        root.run("INSERT INTO shop.tick (source) VALUES ('meanwhile')")
    yield
    cluster.exec(replica, "touch", "/tmp/go")


def outcome(cluster, replica):
    return eventually(lambda: cluster.exec(replica, "cat", "/tmp/code")), cluster.exec(replica, "cat", "/tmp/said")


def test_no_binary_log_has_a_password_after_a_rotation(source, sandbox):
    def lines_with(*texts):
        search = "cat /data/mysql/binlog.0* >/tmp/logs; grep -acFf - /tmp/logs; rm /tmp/logs"
        primary = ["--stdin", f"--namespace={source.project}", source.leader()]
        return int(sandbox.kubectl("exec", *primary, "--", "sh", "-c", search, stdin="\n".join(texts)))

    old = source.secrets()
    assert source.answer(source.request("RotatePassword")).outcome == "Done"
    assert lines_with("ALTER USER") > 0
    assert lines_with(*old, *source.secrets()) == 0


def test_a_restore_has_the_routines_events_views_blobs_and_users(source, clusters):
    source.backed_up(source.name)
    original = source.status
    copy = clusters("mysql", f"copy-{original.replicas}")
    status = copy.create(restore={"backup": source.name}, deletionPolicy="Delete").ready()
    assert (status.version, status.replicas) == (original.version, original.replicas)
    with client(copy) as root, client(copy, **APP) as app:
        check(root, app, copy.host(copy.leader()))
    for follower in copy.followers():
        with client(copy, host=copy.host(follower), **APP) as app:
            assert app.run("SELECT LENGTH(content) FROM shop.item WHERE id = 1") == [(len(CONTENT),)]
    copy.delete()


@pytest.mark.parametrize("source", [("8.4.2", 2)], ids=["8.4"], indirect=True)
def test_a_backup_outlasts_a_change_of_schema_but_gives_way_to_a_switchover(source):
    (replica,) = source.followers()
    with change_of_schema_during_a_backup(source, replica):
        pass
    assert outcome(source, replica)[0] == "0\n"

    with change_of_schema_during_a_backup(source, replica):
        assert source.answer(source.request("Switchover", source.leader())).outcome == "Done"
        assert source.leader() == replica
    code, said = outcome(source, replica)
    assert code == "1\n"
    assert "the backup gave way" in said
