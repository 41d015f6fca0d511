"""Who may stop, who may be emptied, and what counts as trouble."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from operators.engines.ceph import judgement
from operators.engines.ceph.maps import Check, Daemon, Filesystem, Maps, Osd, Pool
from operators.engines.ceph.readings import Readings
from operators.runtime.contract import Peer

OSDS = {f"osd-{n}": Osd(n, True, True, f"10.0.0.{n}", host, 1.0) for n, host in enumerate("abcc")}
MONITORS = ["mon-0", "mon-1", "mon-2"]
MAPS = Maps(
    monitors=dict.fromkeys(MONITORS, "10.96.0.1"),
    quorum=MONITORS,
    managers={"mgr-0": Daemon("active", "10.0.0.0"), "mgr-1": Daemon("standby")},
    modules=[],
    osds=OSDS,
    pools={"images": Pool("images", 3, "rule", "host", frozenset(), 0)},
    metadata_servers={},
    filesystems={},
    health="HEALTH_OK",
    checks=[],
    versions=["18.2.7"],
    total_bytes=4 * 2**40,
    used_bytes=2**40,
    notes={},
)
NAMES = [*OSDS, *MONITORS, "mgr-0", "mgr-1"]
WILLING = Readings(maps=MAPS, osds=OSDS, may_stop=dict.fromkeys([*OSDS, *MONITORS], True))


def survey(readings=WILLING, leaving=(), **maps):
    peers = [Peer(name, name[:3], int(name[-1]), name, f"10.0.0.{name[-1]}", leaving=name in leaving) for name in NAMES]
    readings = replace(readings, maps=readings.maps and replace(readings.maps, **maps))
    return judgement.survey(peers, readings, dashboard=False, login=None)


def verdict(name, found, down=()):
    members = {each: SimpleNamespace(name=each, pool=each[:3], serving=each not in down) for each in NAMES}
    return judgement.can_stop(found, members.pop(name), list(members.values()))


@pytest.mark.parametrize("name", ["osd-0", "mon-0"])
def test_a_member_stops_only_on_cephs_own_yes(name):
    assert verdict(name, survey()).blockers == []
    assert verdict(name, survey(replace(WILLING, may_stop={name: False}))).blockers[0].startswith("Ceph refuses")
    assert verdict(name, survey(replace(WILLING, may_stop={}))).blockers == ["Ceph does not answer ok-to-stop now"]
    assert "no quorum" in verdict(name, survey(Readings(silence="no quorum"))).blockers[0]


@pytest.mark.parametrize(("name", "other"), [("osd-0", "osd-1"), ("mon-0", "mon-1")])
def test_a_yes_that_counts_on_a_member_whose_pod_is_going_is_void(name, other):
    assert verdict(name, survey(), down=[other]).blockers == [f"{other} is not serving, and Ceph still counts on it"]


def test_a_yes_that_allowed_for_the_osd_that_is_down_holds():
    assert verdict("osd-2", survey(replace(WILLING, assumed_down=frozenset({"osd-3"}))), down=["osd-3"]).blockers == []


def test_the_last_manager_that_serves_stays():
    assert verdict("mgr-0", survey()).blockers == []
    assert verdict("mgr-0", survey(), down=["mgr-1"]).blockers == ["mgr-1 is not serving"]


@pytest.mark.parametrize(
    ("leaving", "used", "cause"),
    [
        (["osd-3"], 1, None),
        (["osd-0"], 1, "on 3 nodes, and 2 would be left"),
        (["osd-2", "osd-3"], 1, "on 3 nodes, and 2 would be left"),
        (["osd-3"], 2.6, "more than 85% full"),
    ],
)
def test_a_drain_begins_only_if_all_that_leave_can_be_emptied(leaving, used, cause):
    blockers = verdict(leaving[-1], survey(leaving=leaving, used_bytes=used * 2**40)).drain_blockers
    assert cause in blockers[0] if cause else blockers == []


@pytest.mark.parametrize(("used", "fits"), [(2.5, True), (3.6, False)])
def test_a_node_keeps_room_for_its_whole_copy_however_much_the_others_have(used, fits):
    pairs = {f"osd-{n}": Osd(n, True, True, f"10.0.0.{n}", host, 1.0) for n, host in enumerate("aabbcc")}
    found = survey(replace(WILLING, osds=pairs), leaving=["osd-3"], osds=pairs, used_bytes=used * 2**40)
    assert (verdict("osd-3", found).drain_blockers == []) is fits


def test_a_monitor_is_rebuilt_only_if_the_others_are_a_quorum():
    assert verdict("mon-0", survey()).no_rebuild is None
    assert "quorum" in verdict("mon-0", survey(), down=["mon-1"]).no_rebuild
    assert "quorum" in verdict("mon-0", survey(monitors=MONITORS[:2]), down=["mon-2"]).no_rebuild
    assert "quorum" in verdict("mon-0", survey(Readings(silence="no quorum"))).no_rebuild


def test_a_monitor_without_a_member_is_forgotten_unless_it_runs_and_such_an_osd_is_trouble():
    assert survey(monitors=[*MONITORS, "mon-3", "own"], quorum=["mon-0", "mon-1", "own"]).strangers == ["mon-3"]
    assert "osd.3 on c is on no listed device" in survey(replace(WILLING, unlisted=[OSDS["osd-3"]])).trouble


def test_an_osd_is_outside_only_once_it_is_safe_to_destroy_and_joins_again_if_it_is_to_stay():
    weightless = replace(WILLING, osds=OSDS | {"osd-3": replace(OSDS["osd-3"], weight=0)})
    emptied = replace(weightless, emptied=frozenset({"osd-3"}))
    assert survey(weightless, leaving=["osd-3"]).reports["osd-3"].membership == "Joined"
    assert survey(emptied, leaving=["osd-3"]).reports["osd-3"].membership == "Outside"
    assert survey(weightless).reports["osd-3"].membership == "Outside"
    assert survey(Readings(silence="no quorum"), leaving=["osd-3"]).reports["osd-3"].membership == "Unknown"


def test_an_error_or_a_lack_of_copies_is_trouble_and_other_warnings_are_only_shown():
    harmless = survey(health="HEALTH_WARN", checks=[Check("MON_CLOCK_SKEW", False)])
    assert (harmless.trouble, harmless.facts["Health"]) == (None, "HEALTH_WARN (MON_CLOCK_SKEW)")
    assert "fewer copies" in survey(checks=[Check("PG_DEGRADED", False)]).trouble
    assert "PG_DAMAGED" in survey(checks=[Check("PG_DEGRADED", False), Check("PG_DAMAGED", True)]).trouble


def test_file_systems_demand_their_active_servers_and_one_in_reserve():
    assert survey().demands["mds"] == 0
    assert survey(filesystems={"a": Filesystem(2, 0), "b": Filesystem(1, 1)}).demands["mds"] == 4
