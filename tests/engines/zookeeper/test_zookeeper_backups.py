"""Which of a running member's files make a backup, and how a founder takes them in."""

import contextlib
import gzip
import io
import struct
import tarfile
import zlib

import pytest
from kazoo.client import KazooClient
from kazoo.exceptions import NoAuthError
from kazoo.security import make_digest_acl

from operators.engines.zookeeper.image.hooks import zookeeper_backup
from operators.engines.zookeeper.image.hooks.zookeeper_backup import Failed, NotYet, choose, write
from operators.engines.zookeeper.image.hooks.zookeeper_member import install_backup, prepare
from operators.engines.zookeeper.session import CONFIG_NODE
from tests.support.waiting import eventually

FIRST, SECOND = 1 << 32, 2 << 32
SNAPSHOT = b"ZKSN tree" + struct.pack(">qi", zlib.adler32(b"ZKSN tree"), 1) + b"/"
PADDING = bytes(4096)


def log(*zxids):
    bodies = [struct.pack(">qiq", 7, 7, zxid) + b"change" for zxid in zxids]
    records = (struct.pack(">qi", zlib.adler32(body), len(body)) + body + b"B" for body in bodies)
    return b"ZKLG" + bytes(12) + b"".join(records)


@pytest.fixture
def volume(tmp_path, monkeypatch):
    monkeypatch.setattr(zookeeper_backup, "CATCH_UP_SECONDS", 0)
    files = {
        "currentEpoch": b"2",
        "snapshot.0": SNAPSHOT,
        "log.100000001": log(FIRST + 1, FIRST + 2) + PADDING,
        "log.100000003": log(FIRST + 3, FIRST + 4, FIRST + 5, FIRST + 6)[:-4] + PADDING,  # Torn by a crash.
        "snapshot.100000004": SNAPSHOT,
        "log.200000001": log(SECOND + 1, SECOND + 2, SECOND + 3) + PADDING,
        "snapshot.200000002": SNAPSHOT[:-1],  # Being written.
    }
    (folder := tmp_path / "source").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def backup(volume, goal, meanwhile=lambda: None):
    with contextlib.ExitStack() as files:
        parts, written = choose(volume, lambda: goal, files)
        meanwhile()
        write(parts, written, archive := io.BytesIO())
    return io.BytesIO(archive.getvalue())


def contents(archive):
    with tarfile.open(fileobj=archive) as tar:
        return {entry.name: tar.extractfile(entry).read() for entry in tar}


def test_a_backup_is_the_newest_whole_snapshot_and_the_logs_up_to_the_last_commit_whatever_is_purged(volume):
    assert contents(backup(volume, SECOND + 2, lambda: [path.unlink() for path in volume.iterdir()])) == {
        "snapshot.100000004": SNAPSHOT,
        "log.100000003": log(FIRST + 3, FIRST + 4, FIRST + 5),
        "log.200000001": log(SECOND + 1, SECOND + 2),
    }


def test_an_epoch_without_a_transaction_is_not_waited_for(volume):
    assert list(contents(backup(volume, SECOND))) == ["snapshot.100000004", "log.100000003"]


@pytest.mark.parametrize(("cut", "chosen"), [(None, "snapshot.200000003.gz"), (-3, "snapshot.100000004")])
def test_a_compressed_snapshot_is_taken_only_if_it_is_whole(volume, cut, chosen):
    (volume / "snapshot.200000003.gz").write_bytes(gzip.compress(SNAPSHOT)[:cut])
    assert next(iter(contents(backup(volume, SECOND + 3)))) == chosen


@pytest.mark.parametrize(
    ("goal", "files", "cause"),
    [
        (SECOND + 4, {}, "behind the ensemble"),
        (3 << 32, {}, "not in step with the leader"),
        (SECOND + 3, {"log.200000001": log(SECOND + 1, SECOND + 3)}, "between 0x200000001 and 0x200000003"),
        (SECOND + 3, {"snapshot.0": b"", "snapshot.100000004": b"x" + SNAPSHOT}, "no whole snapshot"),
    ],
)
def test_files_that_lack_an_acknowledged_transaction_make_no_backup(volume, goal, files, cause):
    for name, content in files.items():
        (volume / name).write_bytes(content)
    with pytest.raises(NotYet, match=cause):
        backup(volume, goal)


def test_a_snapshot_that_cannot_be_checked_fails_the_backup_with_the_remedy(volume):
    (volume / "snapshot.200000003.snappy").touch()
    with pytest.raises(Failed, match="to gz"):
        backup(volume, SECOND + 3)


def test_a_founder_gets_the_whole_backup_or_nothing_and_never_leave_to_start_empty(volume, tmp_path):
    @contextlib.contextmanager
    def damaged():
        yield backup(volume, SECOND + 3)
        raise SystemExit

    with pytest.raises(SystemExit):
        install_backup(damaged(), tmp_path)
    assert not (tmp_path / "state/version-2").exists()

    install_backup(backup(volume, SECOND), tmp_path)
    (tmp_path / "zoo.cfg").write_text("tickTime=2000\n")
    given = {"member.ordinal": "0", "pool.server.hosts": "a", "cluster.bootstrapped": "false", "restore.folder": "f"}
    prepare(given, tmp_path, tmp_path)
    assert {path.name for path in (tmp_path / "state").rglob("*")} == {
        *("myid", "version-2", "snapshot.100000004", "log.100000003")
    }
    assert (tmp_path / "conf/zoo.cfg.dynamic").read_text() == "server.1=a:2888:3888:participant;2181\n"


@contextlib.contextmanager
def session(cluster, login=None):
    connection = cluster.connection()
    client = KazooClient(connection["uri"], auth_data=[("digest", login or f"super:{connection['password']}")])
    eventually(lambda: [client.start(timeout=3)], ignoring=(Exception,))
    try:
        yield client
    finally:
        client.stop()
        client.close()


@pytest.mark.conformance
def test_a_restored_zookeeper_has_the_znodes_and_acls_and_neither_the_old_sessions_nor_the_old_members(clusters):
    source = clusters("zookeeper", "source").create(replicas=1, version="3.8.6", deletionPolicy="Delete")
    source.ready()
    with session(source) as client:
        client.create("/guarded", b"kept", acl=[make_digest_acl("app", "secret", all=True)])
        (old_operator,) = (acl for acl in client.get_acls(CONFIG_NODE)[0] if acl.id.scheme == "digest")
    # A start writes a snapshot, so what is above comes from that, and what is below from the log.
    assert source.answer(source.request("Restart", source.member(0))).outcome == "Done"
    source.ready()
    with session(source) as client:
        assert old_operator in client.get_acls(CONFIG_NODE)[0]
        client.create("/ephemeral", ephemeral=True)
        client.create("/last", b"logged")
        source.backed_up("znodes")
    source.delete()

    copy = clusters("zookeeper", "copy").create(restore={"backup": "znodes"}, deletionPolicy="Delete")
    assert copy.ready().version == "3.8.6"
    with session(copy) as client:
        assert (client.get("/guarded")[0], client.get("/last")[0]) == (b"kept", b"logged")
        servers = [line for line in client.get(CONFIG_NODE)[0].decode().splitlines() if line.startswith("server.")]
        assert [line.partition(":")[0] for line in servers] == [f"server.1={copy.host(copy.member(0))}"]
        (operator,) = (acl for acl in client.get_acls(CONFIG_NODE)[0] if acl.id.scheme == "digest")
        assert operator != old_operator
        eventually(lambda: client.exists("/ephemeral") is None)
    with session(copy, "app:wrong") as client, pytest.raises(NoAuthError):
        client.get("/guarded")
    copy.delete()
