"""What a backup of Redis holds, and what becomes of one that is not whole."""

import contextlib
import io

import pytest
from redis import Redis

from operators.engines.redis.image.hooks.redis_member.backup import copy_snapshot
from operators.engines.redis.image.hooks.redis_member.persistence import install_snapshot, prepare_files
from tests.support.waiting import eventually

SNAPSHOT = b"REDIS0012" + bytes(range(255)) * 4112 + b"\xff" + b"\n2345678"
MARK = b"0123456789abcdef" * 2 + b"01234567"
LIBRARY = "#!lua name=kept\nredis.register_function('answer', function() return 42 end)"


@pytest.mark.parametrize("mark", [b"", MARK], ids=["from a disk", "diskless"])
def test_a_snapshot_is_passed_on_without_the_mark_of_its_transfer(mark):
    target = io.BytesIO()
    assert copy_snapshot(io.BytesIO(SNAPSHOT + mark), target)
    assert target.getvalue() == SNAPSHOT


@pytest.mark.parametrize("sent", [b"", SNAPSHOT[:-1], SNAPSHOT[:999], SNAPSHOT[1:], SNAPSHOT + MARK[:-1]], ids=len)
def test_a_snapshot_that_is_cut_short_is_not_whole(sent):
    assert not copy_snapshot(io.BytesIO(sent), io.BytesIO())


def test_a_restore_that_broke_off_leaves_no_snapshot_and_can_be_repeated(tmp_path):
    @contextlib.contextmanager
    def damaged():
        yield io.BytesIO(SNAPSHOT[:99])
        raise SystemExit

    with pytest.raises(SystemExit):
        install_snapshot(damaged(), tmp_path)
    assert not (tmp_path / "dump.rdb").exists()

    (config := tmp_path / "redis.conf").write_text("appendonly yes\n")
    for content in (b"of a start that crashed", SNAPSHOT):
        install_snapshot(io.BytesIO(content), tmp_path)
        prepare_files(config, tmp_path)
    assert (tmp_path / "appendonly.aof").read_bytes() == SNAPSHOT


def client(cluster, **options):
    connection = cluster.connection()
    redis = Redis(connection["host"], password=connection["password"], decode_responses=True, **options)
    eventually(redis.ping, ignoring=(Exception,))
    return redis


@pytest.mark.conformance
@pytest.mark.parametrize(("version", "appendonly"), [("7.4.7", "no"), ("8.8.0", "yes")])
def test_a_restored_redis_has_the_databases_expiries_and_functions_also_after_a_restart(clusters, version, appendonly):
    # The delay makes the backup last long enough for the Sentinel to take it for a replica.
    config = {"files": {"redis.conf": f"appendonly {appendonly}\nrepl-diskless-sync-delay 3\n"}}
    source = clusters("redis", f"log-{appendonly}")
    source.create(replicas=1, version=version, config=config, deletionPolicy="Delete").ready()
    client(source).set("fleeting", "a", exat=4_000_000_000)
    client(source, db=9).rpush("list", "b", "c")
    client(source).function_load(LIBRARY)
    source.backed_up(source.name)

    sentinel = Redis(source.host(source.member(0)), 26379, password=source.connection()["password"])
    eventually(lambda: sentinel.execute_command("SENTINEL", "REPLICAS", source.name) == [])
    assert "+reset-master" in source.sandbox.kubectl("logs", "-n", source.project, source.member(0), "-c", "sentinel")
    source.delete()

    copy = clusters("redis", f"{source.name}-copy")
    copy.create(restore={"backup": source.name}, deletionPolicy="Delete").ready()
    client(copy).set("later", "d")
    assert copy.answer(copy.request("Restart", copy.member(0))).outcome == "Done"
    copy.ready()
    redis = client(copy)
    assert redis.config_get("appendonly") == {"appendonly": appendonly}
    assert (redis.mget("fleeting", "later"), redis.expiretime("fleeting")) == (["a", "d"], 4_000_000_000)
    assert client(copy, db=9).lrange("list", 0, -1) == ["b", "c"]
    assert redis.fcall("answer", 0) == 42
    copy.delete()
