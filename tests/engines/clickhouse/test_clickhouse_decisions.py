from xml.etree import ElementTree

import pytest

from operators.engines.clickhouse import judgement, sql
from operators.engines.clickhouse.image.hooks.clickhouse_member import layout, start
from operators.engines.clickhouse.image.hooks.clickhouse_member.layout import Place
from operators.engines.clickhouse.readings import Server
from operators.engines.clickhouse.schema import counted_twice, former_self
from operators.runtime.contract import Peer
from platform_core.resources.status import Health, MemberStatus

WELL, FILLED, EMPTY = Server(listed=4), Server(listed=4, filled=["d.t"]), Server(joined=False, listed=4)


def look(*servers, listed=4, wanted=4, per_shard=2):
    peers = [Peer(f"c-server-{n}", "server", n, "host", "address") for n in range(len(servers))]
    answers = {peer.name: server for peer, server in zip(peers, servers, strict=True) if server}
    survey = judgement.survey(peers, answers, per_shard=per_shard, listed=listed, wanted=wanted)
    healths = {name: report.health for name, report in survey.reports.items()}
    members = [
        MemberStatus.model_construct(name=p.name, ordinal=p.ordinal, health=healths.get(p.name, Health.UNKNOWN))
        for p in peers
    ]
    return survey, [judgement.can_stop(survey, m, [o for o in members if o is not m]) for m in members]


@pytest.mark.parametrize(
    ("twin", "state"),
    [
        (Server(lag_seconds=10), None),
        (Server(lag_seconds=11), "behind"),
        (Server(read_only=["d.t"]), "down"),
        (EMPTY, "down"),
        (None, "down"),
    ],
)
def test_a_replica_stops_only_if_another_of_its_own_shard_is_current(twin, state):
    verdicts = look(WELL, WELL, WELL, twin)[1]
    assert verdicts[0].blockers == []
    assert verdicts[2].blockers == ([f"no other replica of shard 2 is current: c-server-3 is {state}"] if state else [])


def test_what_no_other_server_has_is_never_rebuilt():
    assert look(WELL, WELL, per_shard=1, listed=2)[1][1].no_rebuild == "it is the only replica of shard 2"
    replicated = Server(filled=["d.t"], paths={"d.t": "/1/t"})
    assert look(replicated, replicated, listed=2)[1][0].no_rebuild is None
    for server, twin in ((FILLED, FILLED), (replicated, WELL), (replicated, Server(paths={"d.t": "/other"}))):
        assert "d.t" in look(server, twin, listed=2)[1][0].no_rebuild


def test_what_may_be_on_no_other_server_takes_force_to_give_up():
    assert "may have rows that no other server has" in look(None, WELL, listed=2)[1][0].blockers[0]
    assert look(WELL, WELL, None, None)[1][0].blockers == ["shard 2 is down, and c-server-0 may hold rows for it"]


def test_a_replica_that_waits_for_a_lost_twins_part_still_serves_so_that_the_twin_can_be_rebuilt():
    assert look(None, Server(lag_seconds=9000), listed=2)[0].reports["c-server-1"].health == "Serving"


def test_a_table_that_is_on_every_shard_holds_no_shard_back_once_the_others_have_its_rows():
    everywhere = Server(filled=["d.t"], paths={"d.t": "/t"})
    assert look(*[everywhere] * 4)[0].floors["server"].replicas == 2
    assert judgement.is_spare([everywhere] * 4, 2)
    assert not judgement.is_spare([Server(lag_seconds=1, paths=everywhere.paths), everywhere], 1)
    assert not judgement.is_spare([everywhere, FILLED], 1)


@pytest.mark.parametrize(("path", "found"), [("/t/{shard}", None), ("/t", "d.local")])
def test_no_new_shard_gets_a_table_whose_rows_would_count_twice(path, found):
    tables = {
        ("d", "all"): "CREATE TABLE d.all (n UInt8) ENGINE = Distributed(main, 'd', 'local', n)",
        ("d", "local"): f"CREATE TABLE d.local (n UInt8) ENGINE = ReplicatedMergeTree('{path}', '{{replica}}')",
        ("d", "names"): "CREATE TABLE d.names (n UInt8) ENGINE = ReplicatedMergeTree('/names', '{replica}')",
    }
    assert counted_twice(tables) == found


def test_volumes_are_adopted_only_at_the_size_that_they_had(tmp_path):
    def begin(listed, settled):
        start.keep_size({"clickhouse.listed": listed, "clickhouse.settled": settled}, tmp_path / "listed")

    for listed, settled in (("2", "false"), ("2", "true"), ("4", "true"), ("4", "false")):
        begin(listed, settled)
    with pytest.raises(SystemExit, match="adopt it with replicas: 4"):
        begin("2", "false")


def test_a_shard_is_removed_only_if_each_of_its_replicas_says_that_it_is_empty():
    assert look(FILLED, FILLED, WELL, FILLED)[0].floors["server"].replicas == 4
    survey, verdicts = look(FILLED, FILLED, None, WELL)
    assert survey.floors["server"].replicas == 2
    assert "may hold data on c-server-2" in verdicts[3].drain_blockers[0]


@pytest.mark.parametrize(
    ("servers", "listed", "wanted", "to_list"),
    [
        ((WELL, WELL, EMPTY, WELL), 2, 4, 2),
        ((WELL, WELL, WELL, EMPTY), 2, 4, 3),
        ((WELL, WELL, EMPTY, None), 4, 4, 4),
        ((WELL, WELL), 4, 4, 4),
        ((WELL, WELL, WELL, WELL), 2, 2, 2),
        ((WELL, WELL, FILLED, WELL), 2, 2, 4),
        ((WELL, WELL), 4, 2, 2),
    ],
)
def test_the_list_gains_servers_that_have_the_tables_and_never_omits_data(servers, listed, wanted, to_list):
    assert look(*servers, listed=listed, wanted=wanted)[0].to_list == to_list


def test_only_a_members_own_former_replica_is_removed_from_zookeeper():
    refusal = "Code: 253, e.displayText() = DB::Exception: Replica /tables/1/t/replicas/{} already exists., e.what()"
    assert former_self(refusal.format("c-server-1"), "c-server-1") == "/tables/1/t/replicas/c-server-1"
    assert [former_self(refusal.format(name), "c-server-1") for name in ("c-server-10", "fixed")] == [None, None]


def test_a_name_stays_a_name():
    assert sql.name("a`; DROP", "b\\") == "`a\\`; DROP`.`b\\\\`"


def test_remote_servers_and_macros_follow_the_place_with_a_short_password_of_their_own():
    built = layout.servers("yandex", Place("c", 2, 2, 3), "<&>", ipv6=False)
    root = ElementTree.fromstring(ElementTree.tostring(built))
    shards = [[each.findtext("host") for each in shard.findall("replica")] for shard in root.iterfind("*/main/shard")]
    assert shards == [["c-server-0", "c-server-1"], ["c-server-2"]]
    assert [each.text for each in root.find("macros")] == ["main", "2", "c-server-2"]
    assert len(root.findtext(".//password")) == 16


def test_a_closed_server_lets_only_moorage_write():
    given = {"secret.password": "a", "secret.internalPassword": "b"}
    root = layout.users("yandex", given, ["analyst", "default", "mpeer"])
    readers = {profile.tag for profile in root.find("profiles") if profile.findtext("readonly", "0") != "0"}
    assert [user.tag for user in root.find("users") if user.findtext("profile") not in readers] == ["moorage"]


def test_a_volume_never_moves_to_another_shard(tmp_path):
    for _ in range(2):
        start.claim_shard(Place("c", 2, 2, 4), tmp_path / "shard")
    with pytest.raises(SystemExit, match="belongs to shard 2, and replicasPerShard=3"):
        start.claim_shard(Place("c", 2, 3, 3), tmp_path / "shard")
