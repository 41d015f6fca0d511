"""The scenarios that every engine passes, under write load. `make test-engines` runs them.

Each engine gets one cluster, which goes through all of them in turn. After each, every write that was ever
acknowledged must still be there, and the watch must never have seen more members down than the engine allows.
"""

import contextlib

import httpx
import pytest

from operators.runtime import web
from operators.runtime.catalog import engines
from platform_core.resources.engine import Capability, Strategy
from platform_core.resources.quantity import byte_count
from tests.support.trials import on_trial, sizes_for, trial_for, where
from tests.support.waiting import eventually, routed
from tests.support.witnesses import CopyWatch, PodWatch, load_on

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1800)]


def engines_where(*traits):
    return where("created", lambda engine: all(trait(engine) for trait in traits))


def can(capability):
    return lambda engine: capability in engine.definition.capabilities


def upgrades(engine):
    return len(set(upgrade_path(engine.definition))) == 2


def elects(engine):
    """Whether it has a leader, and another member to take its place."""
    return not trial_for(engine).leaderless and sizes_for(engine)[engine.definition.front_pool.name] > 1


@pytest.fixture(scope="module", params=engines())
def created(request, clusters):
    cluster = clusters(request.param, request.param)
    with on_trial(cluster, version=upgrade_path(cluster.definition)[0]), load_on(cluster) as cluster.load:
        cluster.size, cluster.total = cluster.sizes[cluster.definition.main_pool.name], sum(cluster.sizes.values())
        yield cluster


@pytest.fixture
def cluster(created):
    """At rest with the members that it began with, whatever the scenario before left."""
    created.resize(created.size, members=None, paused=None, pausedSteps=None, rollout=None)
    created.ready()
    eventually(lambda: len(created.list("pods")) == created.total, timeout=180, what="removed members' pods to end")
    return created


def upgrade_path(definition):
    newest = definition.default_version
    entry = next(entry for entry in definition.versions if entry.version == newest)
    return next(iter(entry.upgrades_from), newest), newest


def together(cluster):
    return [pool.name for pool in cluster.definition.pools if pool.strategy is Strategy.TOGETHER]


def foremost(cluster):
    return cluster.member(0) if cluster.trial.leaderless else cluster.leader()


def ordinary(cluster):
    """A member of the main pool that does not lead."""
    return next(each.name for each in cluster.status.pool(cluster.definition.main_pool.name) if not each.leader)


@contextlib.contextmanager
def planned(cluster, held=None):
    """A member that is `held` down counts in its own pool. Other pools have their own redundancy."""
    cluster.load.longest_gap = 0
    with PodWatch(cluster) as pods, CopyWatch(cluster):
        yield pods
        cluster.ready()
        assert cluster.load.lost() == set()
    allowed = max([cluster.trial.may_be_down(3), *map(cluster.sizes.get, together(cluster))])
    for down in pods.downs:
        alone = held and sum(name.startswith(held.rpartition("-")[0]) for name in down) == 1
        assert len(down - {held} if alone else down) <= allowed, down
    print(f"longest write gap: {cluster.load.longest_gap:.1f} s")


@contextlib.contextmanager
def unplanned(cluster):
    cluster.load.longest_gap = 0
    with cluster.load.through_a_crash() as lost:
        yield
        cluster.ready()
    print(f"lost {len(lost)} acknowledged writes; longest write gap: {cluster.load.longest_gap:.1f} s")
    assert not lost or Capability.SYNCHRONOUS not in cluster.definition.capabilities


def config(cluster, *lines):
    return cluster.with_line(cluster.trial.file, "\n".join([cluster.trial.harmless_line, *lines]))


def waiting_for(cluster, member):
    status = cluster.until(lambda status: any(wait.member == member and wait.forcible for wait in status.waiting))
    return next(wait for wait in status.waiting if wait.member == member)


def test_a_new_cluster_is_spread_over_the_nodes_labelled_by_role_and_idle(cluster):
    status = cluster.status
    for pool, size in cluster.sizes.items():
        assert len({member.pod.node for member in status.pool(pool)}) == min(size, 3)
    leading = [member.pool for member in status.members if member.leader]
    assert leading == ([] if cluster.trial.leaderless else [cluster.definition.front_pool.name])

    def labels():
        return {name: pod["metadata"]["labels"].get("moorage.io/role") for name, pod in cluster.list("pods").items()}

    eventually(lambda: labels() == {member.name: member.role for member in status.members})
    assert cluster.load.lost() == set()
    assert cluster.status == status


def test_a_config_rollout_restarts_each_member_once_and_the_leader_last(cluster):
    last, front = foremost(cluster), {member.name for member in cluster.status.pool(cluster.definition.front_pool.name)}
    with planned(cluster) as pods:
        cluster.change(config=config(cluster))
    assert sorted(pods.restarted) == sorted(cluster.pod_uids())
    assert [member for member in pods.restarted if member in front][-1] == last
    assert all(cluster.trial.took_effect(cluster.host(member), cluster.connection()) for member in pods.restarted)


def test_a_fatal_config_halts_at_one_member_and_is_rolled_back_while_that_crash_loops(cluster):
    cluster.change(config=config(cluster))
    cluster.ready()
    with planned(cluster) as pods:
        cluster.change(config=config(cluster, cluster.trial.fatal_line))
        status = cluster.until(lambda status: status.halt and status.member(status.halt.member).last_log)
        assert status.phase == "Halted"
        assert "exit code" in status.halt.reason
        pool = status.member(status.halt.member).pool
        if cluster.sizes[pool] > 1 and pool not in together(cluster):
            cluster.load.flowing()
        cluster.change(config=config(cluster))
    if pool in together(cluster):
        assert set(pods.restarted) <= {member.name for member in status.pool(pool)}
    else:
        assert pods.restarted == [status.halt.member] * 2


@engines_where(upgrades)
def test_an_upgrade_waits_at_its_canary_can_be_rolled_back_there_and_then_goes_through(cluster):
    old, new = upgrade_path(cluster.definition)
    cluster.build_image(new)
    with planned(cluster) as pods:
        cluster.change(version=new, rollout={"maxUpdated": 1})
        status = cluster.until(lambda status: status.updated_replicas == 1 and "canary" in status.message)
        versions = [status.summary(member.pin.revision).version for member in status.members]
        assert (versions.count(old), versions.count(new)) == (cluster.total - 1, 1)
        cluster.change(version=old)
        assert cluster.ready().version == old
        cluster.change(version=new, rollout=None)
    assert len(pods.restarted) == 2 + cluster.total
    assert all(f":{new}-" in pod["spec"]["containers"][0]["image"] for pod in cluster.list("pods").values())


def test_scaling_out_and_in_twice_reuses_the_retained_volumes_and_all_agree_on_the_members(cluster):
    founders, claims = cluster.pod_uids(), None
    with PodWatch(cluster) as pods, CopyWatch(cluster):
        for more in (2, 0, 2, 0):
            cluster.resize(cluster.size + more)
            status = cluster.ready()
            assert (status.ready_replicas, status.strangers) == (cluster.total + more, [])
            scaled = status.pool(cluster.definition.main_pool.name)
            assert not any(member.can_stop.blockers for member in scaled)
            if Capability.MEMBERSHIP in cluster.definition.capabilities:
                assert all(member.membership == "Joined" for member in scaled)
            claims = claims or cluster.claim_uids()
    assert (cluster.pod_uids(), cluster.claim_uids()) == (founders, claims)
    assert pods.restarted == [cluster.member(cluster.size + 1), cluster.member(cluster.size)] * 2
    assert pods.fewest_up == cluster.total
    assert cluster.load.lost() == set()


@engines_where(elects)
def test_a_stopped_leader_keeps_its_volume_and_a_second_stop_is_refused(cluster):
    leader, other, claims = cluster.leader(), cluster.followers()[0], cluster.claim_uids()
    with planned(cluster) as pods:
        cluster.change_member(leader, state="Stopped")
        cluster.until(lambda status: status.member(leader).pod is None and status.ready_replicas == cluster.total - 1)
        cluster.change_member(other, state="Stopped")
        assert leader in waiting_for(cluster, other).reasons[0]
        cluster.load.flowing()
        cluster.change(members=None)
    assert (pods.restarted, cluster.claim_uids()) == ([leader], claims)


def test_a_member_in_debug_mode_has_its_files_and_holds_a_rollout_up(cluster):
    member = ordinary(cluster)
    with planned(cluster, held=member):
        cluster.change_member(member, state="Debug")
        uid = cluster.until(lambda status: "debug mode" in status.member(member).message).member(member).pod_uid
        for folder in ["/config", *cluster.definition.main_pool.volumes.values()]:
            listing = f"test -s /config/{cluster.trial.file} && ls {folder}"
            eventually(lambda listing=listing: cluster.exec(member, "sh", "-c", listing))

        cluster.change(config=config(cluster, "# during a repair"))
        cluster.until(lambda status: any(wait.forcible and member in wait.reasons[0] for wait in status.waiting))
        assert cluster.pod_uids()[member] == uid
        cluster.change_member(member)


def test_a_member_gets_memory_and_a_volume_of_its_own_and_keeps_them_through_a_rollout(cluster):
    member, has_volume = ordinary(cluster), bool(cluster.definition.main_pool.volumes)
    with planned(cluster) as pods:
        cluster.change_member(member, storage="2Gi" if has_volume else None, resources={"limits": {"memory": "2Gi"}})
        if has_volume:
            cluster.until(lambda status: byte_count(status.member(member).capacity) == 2 * 2**30)
    assert pods.restarted == [member]
    with planned(cluster):
        cluster.change(config=config(cluster, "# after a resize"))
    heap = int(2 * 2**30 * cluster.definition.main_pool.heap_share)
    assert f'"member.heapBytes": "{heap}"' in cluster.exec(member, "printenv", "MOORAGE_VALUES")
    if has_volume:
        assert int(cluster.exec(member, "df", "--output=size", "-BM", "/data").split()[-1][:-1]) > 1900


@engines_where(can(Capability.SWITCHOVER))
def test_a_switchover_moves_the_lead_and_restarts_nothing(cluster):
    leader = cluster.leader()
    with planned(cluster) as pods:
        assert cluster.answer(cluster.request("Switchover", leader)).outcome == "Done"
    assert (cluster.leader() != leader, pods.restarted) == (True, [])


@engines_where(can(Capability.REBUILD))
def test_a_rebuilt_member_gets_the_data_from_its_peers(cluster):
    member, claims = foremost(cluster), cluster.claim_uids()
    with planned(cluster) as pods:
        assert cluster.answer(cluster.request("Rebuild", member)).outcome == "Done"
    replaced = [name for name, uid in cluster.claim_uids().items() if uid != claims[name]]
    assert replaced == [f"{volume}-{member}" for volume in cluster.definition.front_pool.volumes]
    assert pods.restarted == [member]


@engines_where(lambda engine: not elects(engine))
def test_a_killed_member_returns(cluster):
    member = foremost(cluster)
    with unplanned(cluster):
        cluster.crash(member)
        eventually(
            lambda: any(each["restartCount"] for each in cluster.list("pods")[member]["status"]["containerStatuses"])
        )


@engines_where(elects)
def test_a_killed_leader_is_replaced(cluster):
    leader = cluster.leader()
    with unplanned(cluster):
        if cluster.trial.leader_resumes:  # So it is kept away.
            cluster.change(pausedSteps=["PodRecovery"])
            cluster.until(lambda status: True)
        cluster.crash(leader)
        if cluster.trial.leader_resumes:
            cluster.delete_pod(leader)
        cluster.until(lambda status: any(member.leader and member.name != leader for member in status.members))
        cluster.change(pausedSteps=None)


def test_deleting_all_pods_at_once_loses_nothing(cluster):
    before = cluster.pod_uids()
    cluster.kube.delete(
        f"{cluster.core}/pods", params={"labelSelector": f"moorage.io/cluster={cluster.name}"}
    ).raise_for_status()
    cluster.ready()
    assert set(cluster.pod_uids().values()).isdisjoint(before.values())
    assert cluster.load.lost() == set()


@engines_where(elects, lambda engine: engine.definition.front is None)
def test_nothing_is_removed_while_a_majority_is_down(cluster):
    with unplanned(cluster):
        cluster.change(pausedSteps=["PodRecovery"])
        cluster.until(lambda status: True)
        last = cluster.member(2)
        if cluster.leader() == last:
            cluster.answer(cluster.request("Restart", last))
            cluster.ready()
        uid = cluster.pod_uids()[last]
        for member in [*(set(cluster.followers()) - {last}), cluster.leader()]:
            cluster.delete_pod(member)
            cluster.until(lambda status, member=member: status.member(member).pod is None)
        cluster.change(replicas=1)
        cluster.until(lambda status: any(wait.action in ("Drain", "Remove") for wait in status.waiting))
        assert (len(cluster.status.members), cluster.pod_uids()) == (3, {last: uid})
        cluster.change(replicas=3, pausedSteps=None)


def test_a_rollout_survives_the_operator_being_killed_after_each_step(cluster, sandbox):
    with planned(cluster) as pods:
        cluster.change(config=config(cluster, "# with the operator dying"))
        for count in range(1, min(cluster.total, 3) + 1):
            eventually(lambda count=count: len(pods.restarted) >= count, timeout=cluster.patience)
            sandbox.crash("operator")
    assert len(pods.restarted) == cluster.total


@engines_where(elects, lambda engine: engine.definition.front_pool.volumes)
def test_draining_the_leaders_node_completes_and_the_member_held_by_its_volume_is_named(cluster, sandbox):
    leader, pool = cluster.leader(), cluster.definition.front_pool.name
    node = cluster.status.member(leader).pod.node
    with planned(cluster):
        try:
            selector = f"--pod-selector=moorage.io/cluster-uid={cluster.uid},moorage.io/pool={pool}"
            sandbox.kubectl("drain", node, selector, "--delete-emptydir-data", "--timeout=150s")
            status = cluster.until(lambda status: f"its volume is local to {node}" in status.member(leader).message)
            assert cluster.leader() != leader
            assert status.budgets[pool].closed_because
            assert cluster.evict(cluster.leader()) == 429
        finally:
            sandbox.kubectl("uncordon", node)


@engines_where(lambda engine: web.GATE in engine.pod(engine.definition.front_pool.name).sidecars)
def test_an_exposed_cluster_shows_its_pages_only_to_its_login_and_to_no_other_sites_form(cluster):
    with planned(cluster) as pods:
        cluster.change(expose={"type": "NodePort"})
    login = cluster.connection()["username"], cluster.connection()["password"]
    for address in cluster.until(lambda status: status.external).external:
        url = f"http://{address}/"
        page = eventually(
            lambda url=url: httpx.get(url, auth=login, follow_redirects=True), ignoring=(httpx.HTTPError,)
        )
        assert (page.status_code, page.url.netloc.decode(), "<html" in page.text) == (200, address, True)
        assert httpx.get(url).status_code == httpx.get(url, auth=(login[0], "wrong")).status_code == 401
        assert httpx.post(url, auth=login, headers={"Origin": "http://shop.example.com"}).status_code == 403
        assert httpx.get(url, auth=login, headers={"Origin": f"http://{address}"}, follow_redirects=True).is_success
    assert pods.restarted == []


@engines_where(lambda engine: not engine.definition.web_ui)
def test_an_exposed_cluster_serves_its_data_at_each_outside_address(cluster):
    with planned(cluster):
        cluster.change(expose={"type": "NodePort"})
    inside, older = cluster.connection(), cluster.load.acknowledged[-1]
    status = cluster.until(lambda status: len(status.external) == min(cluster.total, 3))
    for number, address in enumerate(status.external):
        host, port = address.split(":")
        uri = inside["uri"].replace(f"{inside['host']}:{inside['port']}", address)
        assert address in uri
        outside = routed(inside | {"host": host, "port": port, "uri": uri})
        with contextlib.closing(cluster.trial.client(outside)) as client:
            client.write(number)
            assert {older, number} <= client.read_all()
