"""Redis's pure decisions, in the operator and inside the pod."""

import os
from dataclasses import replace

import pytest

from operators.engines.redis import judgement
from operators.engines.redis.image.hooks.redis_member.dissent import overruled
from operators.engines.redis.image.hooks.redis_member.group import Belief, Group
from operators.engines.redis.image.hooks.redis_member.persistence import prepare_files
from operators.engines.redis.image.hooks.redis_member.start import reason_to_wait
from operators.engines.redis.readings import Sentinel, Server
from operators.runtime.contract import Peer

NAMES = ["a", "b", "c"]
GROUP = Group(name="r", project="p", me="a", hosts=NAMES, bootstrapped=True, password="")
ALONE = Belief(primary="a", epoch=0, flags=["master"], replicas=["b", "c"], successors=[], promoted=None)
WITH_SUCCESSOR = replace(ALONE, successors=["b"])


@pytest.mark.parametrize(
    ("group", "beliefs", "holds_data", "waited", "reason"),
    [
        (replace(GROUP, bootstrapped=False), [ALONE], False, 0, None),
        (replace(GROUP, bootstrapped=False), [WITH_SUCCESSOR], False, 0, "empty"),
        (GROUP, [ALONE] * 3, False, 9999, "empty"),
        (GROUP, [ALONE] * 3, True, 0, None),
        (GROUP, [ALONE] * 2, True, 0, "only 2 of 3"),
        (GROUP, [ALONE] * 2, True, 11, None),
        (GROUP, [ALONE], True, 9999, "only 1 of 3"),
        (GROUP, [WITH_SUCCESSOR] * 3, True, 0, "about to take over"),
        (GROUP, [WITH_SUCCESSOR] * 3, True, 31, None),
        (GROUP, [replace(WITH_SUCCESSOR, flags=["master", "failover_in_progress"])] * 3, True, 31, "under way"),
        (replace(GROUP, hosts=["a", "b"]), [WITH_SUCCESSOR], True, 11, None),
    ],
)
def test_when_a_member_that_the_sentinels_name_may_serve(group, beliefs, holds_data, waited, reason):
    found = reason_to_wait(group, beliefs, holds_data, waited)
    assert found is None if reason is None else reason in found


@pytest.mark.parametrize(
    ("own", "others", "members", "agreed"),
    [
        (replace(ALONE, primary="b"), [ALONE] * 2, 3, "a"),
        (replace(ALONE, flags=["master", "failover_in_progress"]), [ALONE] * 2, 3, "a"),
        (replace(ALONE, flags=["master", "s_down"]), [ALONE] * 2, 3, None),
        (replace(ALONE, primary="b", epoch=1), [ALONE] * 2, 3, None),
        (replace(ALONE, primary="b"), [ALONE] * 2, 4, None),
        (replace(ALONE, primary="b"), [ALONE, replace(ALONE, flags=["master", "s_down"])], 3, None),
        (replace(ALONE, primary="b"), [ALONE, replace(ALONE, primary="c")], 3, None),
    ],
)
def test_a_sentinel_is_overruled_only_by_a_content_majority_that_knows_no_less(own, others, members, agreed):
    assert overruled(own, others, members) == agreed


def test_a_log_that_is_newer_than_the_snapshot_is_not_dropped(tmp_path):
    (tmp_path / "extra.conf").write_text("APPENDONLY no\n")
    (config := tmp_path / "redis.conf").write_text(f"appendonly yes\ninclude {tmp_path}/extra*\n")
    (tmp_path / "appendonlydir").mkdir()
    (tmp_path / "appendonlydir/appendonly.aof.1.incr.aof").touch()
    (snapshot := tmp_path / "dump.rdb").touch()
    os.utime(snapshot, (0, 0))
    assert prepare_files(config, tmp_path) == ["--appendonly", "yes"]

    snapshot.touch()
    assert prepare_files(config, tmp_path) == []
    assert not (tmp_path / "appendonlydir").exists()


def healthy():
    peers = [Peer(n, "redis", 0, n, "address", "primary" if n == "a" else "replica") for n in NAMES]
    servers = {n: Server(n == "a", False, None if n == "a" else "a", n != "a", 0, {}) for n in NAMES}
    everyone = dict.fromkeys(NAMES, True)
    sentinels = {n: Sentinel("a", 1, 100, False, {o: True for o in NAMES if o != n}, everyone) for n in NAMES}
    return peers, servers, sentinels


def healths(survey):
    return [survey.reports[name].health for name in NAMES]


def test_a_restarted_member_serves_only_once_its_peers_see_it_at_its_new_address():
    peers, servers, sentinels = healthy()
    assert healths(judgement.survey(peers, servers, sentinels)) == ["Serving"] * 3

    sentinels["c"] = replace(sentinels["c"], uptime=1)
    sentinels["b"] = replace(sentinels["b"], sentinels={"a": True, "c": False})
    assert healths(judgement.survey(peers, servers, sentinels)) == ["Serving", "Serving", "Recovering"]


def test_of_two_that_claim_to_be_primary_the_one_with_the_higher_epoch_is_believed():
    peers, servers, sentinels = healthy()
    servers["b"] = replace(servers["b"], is_primary=True, follows=None)
    sentinels["c"] = replace(sentinels["c"], primary="b", epoch=2)
    survey = judgement.survey(peers, servers, sentinels)
    assert [name for name in NAMES if survey.reports[name].leader] == ["b"]
    assert "Serving" not in healths(survey)


def test_a_removed_member_that_a_sentinel_remembers_is_a_stranger():
    peers, servers, sentinels = healthy()
    sentinels["b"] = replace(sentinels["b"], sentinels={"a": True, "c": True, "d": False})
    assert judgement.survey(peers, servers, sentinels).strangers == ["d"]


def test_upkeep_is_asked_for_wherever_a_server_or_a_sentinel_has_another_password():
    peers, servers, sentinels = healthy()
    assert judgement.survey(peers, servers, sentinels).upkeep is None

    servers["b"] = replace(servers["b"], password_current=False)
    sentinels["c"] = replace(sentinels["c"], password_current=False)
    survey = judgement.survey(peers, servers, sentinels)
    assert survey.other_password == [("b", 6379), ("c", 26379)]
    assert survey.upkeep == "b, c must take the password in the Secret"


@pytest.mark.parametrize(
    ("name", "state", "cluttered"), [("a", {}, ["b"]), ("a", {"dumping": True}, []), ("c", {"in_sync": False}, [])]
)
def test_a_sentinel_that_took_a_backup_for_a_replica_is_reset_when_all_is_calm(name, state, cluttered):
    peers, servers, sentinels = healthy()
    sentinels["b"] = replace(sentinels["b"], remembers_dump=True)
    servers[name] = replace(servers[name], **state)
    survey = judgement.survey(peers, servers, sentinels)
    assert (survey.cluttered, bool(survey.upkeep)) == (cluttered, bool(cluttered))
