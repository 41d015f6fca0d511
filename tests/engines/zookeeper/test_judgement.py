import pytest

from operators.engines.zookeeper import judgement
from operators.engines.zookeeper.image.hooks.zookeeper_member import prepare
from operators.engines.zookeeper.readings import Ensemble, Server
from operators.runtime.contract import Peer
from platform_core.resources.status import MemberStatus


def verdict_on_first(size, down=(), synced=None):
    """The last member leads."""
    peers = [Peer(f"z-server-{n}", "server", n, "host", None if n in down else "address") for n in range(size)]
    ensemble = Ensemble(1, dict.fromkeys(range(1, size + 1), 2888), synced or size - len(down))
    servers = {peer.name: Server("follower") for peer in peers if peer.address}
    servers[peers[-1].name] = Server("leader", ensemble=ensemble)
    survey = judgement.survey("z", peers, servers)
    members = [
        MemberStatus.model_construct(name=name, health=report.health, membership=report.membership)
        for name, report in survey.reports.items()
    ]
    return judgement.can_stop(survey, members[0], members[1:])


@pytest.mark.parametrize(
    ("size", "down", "synced", "blocker"),
    [
        (3, (), None, None),
        (3, (0,), None, None),
        (3, (1,), None, "with z-server-1 down, 1 of 3 voters would be left; a quorum needs 2"),
        (3, (), 2, "as the leader counts them, 1 of 3 voters would be left; a quorum needs 2"),
        (4, (1,), None, "with z-server-1 down, 2 of 4 voters would be left; a quorum needs 3"),
        (5, (1,), None, None),
    ],
)
def test_a_member_may_stop_only_if_both_sides_agree_that_a_quorum_is_left(size, down, synced, blocker):
    assert verdict_on_first(size, down, synced).blockers == ([blocker] if blocker else [])


def test_one_of_two_voters_may_restart_with_a_warning_but_never_be_rebuilt():
    verdict = verdict_on_first(2)
    assert verdict.blockers == []
    assert "down until it is back" in verdict.warnings[0]
    assert "scale to 3 first" in verdict.no_rebuild


@pytest.mark.parametrize(
    ("bootstrapped", "kind", "votes"), [("false", "participant", True), ("true", "observer", False)]
)
def test_an_empty_volume_votes_only_in_a_new_cluster(tmp_path, bootstrapped, kind, votes):
    (tmp_path / "zoo.cfg").write_text("tickTime=2000\n")
    given = {"member.ordinal": "1", "pool.server.hosts": "a,b,c", "cluster.bootstrapped": bootstrapped}
    prepare(given, tmp_path, tmp_path)
    assert f"server.2=b:2888:3888:{kind};2181" in (tmp_path / "conf/zoo.cfg.dynamic").read_text()
    assert (tmp_path / "state/initialize").exists() == votes
