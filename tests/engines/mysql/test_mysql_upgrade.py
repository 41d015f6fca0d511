"""From 8.0 to 8.4, which has no way back. The conformance suite's upgrade stays within 8.4."""

import pytest

from tests.support.witnesses import Load, PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

OLD, NEW = "8.0.33", "8.4.2"


def test_an_upgrade_to_the_next_series_bars_the_way_back_at_its_canary_and_goes_through(clusters):
    cluster = clusters("mysql").create(version=OLD, deletionPolicy="Delete")
    cluster.build_image(NEW)
    assert cluster.ready().barred_versions == {}
    leader = cluster.leader()
    with Load(cluster) as load, PodWatch(cluster) as pods:
        cluster.change(version=NEW, rollout={"maxUpdated": 1})
        status = cluster.until(lambda status: status.updated_replicas == 1 and "canary" in status.message)
        assert list(status.barred_versions) == [OLD]

        cluster.change(version=OLD)
        cluster.until(lambda status: "cannot take a data folder back" in (status.revision_problem or ""))
        cluster.change(version=NEW, rollout=None)
        assert cluster.ready().version == NEW
        assert load.lost() == set()
    print(f"longest write gap: {load.longest_gap:.1f} s")
    assert (len(pods.restarted), pods.restarted[-1], len(pods.most_down)) == (3, leader, 1)
    cluster.delete()
