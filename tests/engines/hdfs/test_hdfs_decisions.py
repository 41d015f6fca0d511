import json

import pytest

from operators.engines.hdfs import judgement
from operators.engines.hdfs.image.hooks.hdfs_member import namespace
from operators.engines.hdfs.image.hooks.hdfs_member.controller import standing
from operators.engines.hdfs.image.hooks.hdfs_member.namespace import Source
from operators.engines.hdfs.readings import AdminState, DataNode, JournalNode, NameNode, parse_namenode
from operators.runtime.contract import Peer
from platform_agent.role_label import Standing
from platform_core.resources.status import MemberStatus

SIZES = {"journalnode": 3, "namenode": 2, "datanode": 3}
D0, D1, D2 = (f"h-datanode-{n}" for n in range(3))
N0, N1 = "h-namenode-0", "h-namenode-1"
J0, J1 = "h-journalnode-0", "h-journalnode-1"


def node(name, **fields):
    return DataNode(**{"member": name, "address": f"at-{name}"} | fields)


def look(*nodes, down=(), leaving=(), cordoned=(), unwritten=(), standby=None, **active):
    """`nodes` stand in for the healthy ones of their names."""
    peers = [
        Peer(name := f"h-{pool}-{n}", pool, n, "host", None if name in down else f"at-{name}", leaving=name in leaving)
        for pool, size in SIZES.items()
        for n in range(size)
    ]
    known = [*nodes, *(node(name) for name in (D0, D1, D2) if all(each.member != name for each in nodes))]
    namenodes = {N0: NameNode("active", datanodes=known, **active), N1: standby or NameNode("standby", datanodes=known)}
    journals = {p.name: JournalNode(p.name not in unwritten) for p in peers if p.pool == "journalnode" and p.address}
    survey = judgement.survey(peers, {k: v for k, v in namenodes.items() if k not in down}, journals, cordoned)
    members = [
        MemberStatus.model_construct(name=p.name, pool=p.pool, health=report.health, leader=report.leader)
        for p in peers
        for report in [survey.reports[p.name]]
    ]
    return survey, {m.name: judgement.can_stop(survey, m, [o for o in members if o is not m]) for m in members}


def test_a_datanode_stops_only_from_maintenance():
    assert look()[1][D0].duty
    assert look(node(D0, state=AdminState.ENTERING_MAINTENANCE))[1][D0].duty
    verdict = look(node(D0, state=AdminState.IN_MAINTENANCE))[1][D0]
    assert (verdict.duty, verdict.blockers) == (None, [])


@pytest.mark.parametrize(
    ("other", "blocked"),
    [
        (node(D1), True),
        (node(D1, live=False, state=AdminState.IN_MAINTENANCE), True),
        (node(D1, live=False), False),
        (node(D1, state=AdminState.DECOMMISSIONED), False),
    ],
)
def test_no_datanode_stops_while_the_namenode_counts_on_one_that_is_down(other, blocked):
    assert look(other, down=[D1])[1][D0].blockers == [f"with {D1} down, blocks could go missing"] * blocked


def test_a_dead_datanode_holds_the_others_up_until_its_copies_are_replaced():
    assert D1 in look(node(D1, live=False), down=[D1], short_blocks=1)[1][D0].blockers[0]


def test_a_datanode_that_is_being_decommissioned_is_neither_stopped_nor_rebuilt():
    verdict = look(node(D2, state=AdminState.DECOMMISSIONING), leaving=[D2])[1][D2]
    assert (verdict.blockers, verdict.drain_blockers) == ([f"{D2} is still passing its blocks on"], [])


def test_a_stopped_datanode_keeps_its_volume_while_another_is_dead():
    stopped = node(D2, live=False, state=AdminState.IN_MAINTENANCE)
    assert look(stopped, down=[D2])[1][D2].blockers == []
    assert "last copy" in look(stopped, node(D1, live=False), down=[D1, D2])[1][D2].blockers[0]


def test_no_datanode_stops_while_the_namenode_counts_a_replaced_volume():
    assert "volume that was replaced" in look(hidden_datanodes=1)[1][D0].blockers[0]


def test_a_datanode_that_is_down_keeps_its_volume_until_it_is_known_to_hold_no_only_copy():
    assert "yet to find out" in look(down=[D2])[1][D2].blockers[0]
    assert look(node(D2, live=False), down=[D2])[1][D2].blockers == []
    gone = node(D2, live=False, state=AdminState.DECOMMISSIONED)
    survey, verdicts = look(gone, down=[D2], leaving=[D2], missing_blocks=1)
    assert (survey.reports[D2].membership, "may have them" in verdicts[D2].blockers[0]) == ("Joined", True)
    assert look(gone, down=[D2], leaving=[D2])[0].reports[D2].membership == "Outside"


@pytest.mark.parametrize(
    ("excused", "circumstances", "stays"),
    [
        (node(D0, state=AdminState.IN_MAINTENANCE), {}, False),
        (node(D0, state=AdminState.IN_MAINTENANCE), {"down": [D0]}, True),
        (node(D0, state=AdminState.IN_MAINTENANCE), {"cordoned": [D0]}, True),
        (node(D0, state=AdminState.IN_MAINTENANCE, live=False, address="old"), {}, False),
        (node(D2, state=AdminState.DECOMMISSIONING), {"leaving": [D2]}, True),
        (node(D2, state=AdminState.DECOMMISSIONING), {}, False),
        (node("h-datanode-3", state=AdminState.DECOMMISSIONED), {}, True),
        (node("h-datanode-3", state=AdminState.DECOMMISSIONED, address=f"at-{D1}"), {}, False),
    ],
)
def test_a_datanode_returns_to_service_once_nothing_speaks_against_it(excused, circumstances, stays):
    survey, _ = look(excused, **circumstances)
    assert (survey.excused, survey.upkeep) == (([excused], None) if stays else ([], judgement.RECALL))


@pytest.mark.parametrize("how", [{"unwritten": [J1]}, {"journals_behind": frozenset([1])}])
def test_a_journalnode_counts_only_once_it_is_written_to(how):
    survey, verdicts = look(**how)
    assert verdicts[J0].blockers == [f"with {J1} down, the journal would lose its quorum"]
    assert survey.upkeep == judgement.ROLL


@pytest.mark.parametrize(
    ("standby", "cause"),
    [
        (NameNode("standby", safe_mode=True), f"with {N1} down"),
        (NameNode("standby", has_controller=False), f"with {N1} down"),
        (NameNode("standby", datanodes=[node(D0), node(D1)]), f"has not heard from {D2}"),
    ],
)
def test_the_active_namenode_stops_only_for_a_standby_that_can_take_over(standby, cause):
    assert look()[1][N0].blockers == []
    assert cause in look(standby=standby)[1][N0].blockers[0]


def test_of_two_active_namenodes_the_one_that_still_writes_leads():
    survey, _ = look(transaction=5, standby=NameNode("active", transaction=9))
    assert (survey.active.name, survey.reports[N0].health) == (N1, "Recovering")


def test_a_namenodes_answer_names_the_journalnode_that_it_has_given_up_on():
    stream = "Writing segment beginning at txid 1. \n10.0.0.9:8485 (Written txid 14), "
    stream += "10.0.0.2:8485 (Written txid 9 (5 txns/80ms behind) (will try to re-sync on next segment)), "
    stream += "10.0.0.5:8485 (Written txid 14)"
    live = {
        "xferaddr": "10.1.0.4:9866",
        "adminState": "In Maintenance",
        "lastContact": 1,
        "capacity": 9,
        "numBlocks": 2,
    }
    info = {
        "LiveNodes": json.dumps({f"{D0}.h-members.p.svc:9866": live}),
        "DeadNodes": "{}",
        "NameJournalStatus": json.dumps([{"stream": stream}, {"stream": "EditLogFileOutputStream(/data)"}]),
        "JournalTransactionInfo": '{"LastAppliedOrWrittenTxId": "14"}',
        "Safemode": "",
        "NumberOfMissingBlocks": 0,
    }
    totals = {"NumLiveDataNodes": 2, "FilesTotal": 1, "BlocksTotal": 2, "LowRedundancyBlocks": 0}
    beans = {"NameNodeInfo": info, "FSNamesystemState": totals, "NameNodeStatus": {"State": "active"}}
    parsed = parse_namenode(beans, 3, has_controller=True)
    assert (parsed.journals_behind, parsed.hidden_datanodes) == ({1}, 1)
    assert parsed.datanodes == [DataNode(D0, "10.1.0.4", AdminState.IN_MAINTENANCE, True, 1, True, {"blocks": 2})]


@pytest.mark.parametrize(
    ("founder", "unfinished", "journals", "peer_runs", "source"),
    [
        (True, None, [False] * 3, False, Source.FORMAT),
        (True, "FORMAT", [True, True, False], False, Source.FORMAT),
        (True, None, [False, False, None], False, None),
        (True, None, [False, True, False], False, None),
        (True, "PEER", [True] * 3, False, None),
        (True, "FORMAT", [True] * 3, True, Source.PEER),
        (False, None, [], False, None),
        (False, None, [], True, Source.PEER),
    ],
)
def test_only_a_founder_on_empty_journals_formats(founder, unfinished, journals, peer_runs, source):
    chosen = namespace.choose(founder=founder, unfinished=unfinished, journals=journals, peer_runs=peer_runs)
    assert (None if isinstance(chosen, str) else chosen) == source


def test_a_half_made_namespace_is_made_again_and_a_whole_one_never(tmp_path):
    seen = []

    def run(code):
        def make(source):
            (tmp_path / "name").mkdir()
            (tmp_path / "name/VERSION").touch()
            return code

        return make

    def choice(unfinished):
        seen.append(unfinished)
        return Source.FORMAT

    with pytest.raises(SystemExit, match="exit code 1"):
        namespace.fill(choice, run(1), tmp_path)
    for _ in range(2):
        namespace.fill(choice, run(0), tmp_path)
    assert seen == [None, "FORMAT"]


def test_a_slow_active_namenode_keeps_its_label_and_does_not_take_it_back():
    active = standing("active", N1, Standing(None))
    assert (active.role, active.rivals) == ("primary", (N1,))
    assert standing(None, N1, active).doubtful
    assert standing(None, N1, standing("standby", N1, active)) == Standing(None)
