"""What the runtime does for every engine, tried on Redis because that starts fastest."""

import pytest

from platform_core.resources.quantity import byte_count
from tests.support.waiting import eventually
from tests.support.witnesses import Load, PodWatch

pytestmark = pytest.mark.slow

ENGINE = "/apis/moorage.io/v1/engines/redis"


@pytest.fixture(scope="module")
def created(clusters):
    return clusters("redis").create(storage="300Mi")


@pytest.fixture
def cluster(created):
    created.ready()
    return created


def condition(status, type_):
    return next((each for each in status.conditions if each.type == type_ and each.status == "True"), None)


def test_a_halt_shows_the_exit_reason_and_the_log_without_the_password(cluster):
    with PodWatch(cluster) as pods:
        cluster.change(config=cluster.with_line("redis.conf", "no-such-directive @@{secret.password}"))
        status = cluster.until(lambda status: status.halt and status.member(status.halt.member).last_log)
        assert "exit code 1" in status.halt.reason
        assert "no-such-directive ********" in status.member(status.halt.member).last_log
        assert cluster.connection()["password"] not in cluster.kube.get(cluster.path).text + str(cluster.events())
        cluster.change(config=None)
        cluster.ready()
    assert pods.restarted == [status.halt.member] * 2


def test_an_unschedulable_size_halts_after_one_member_and_its_correction_gets_through(cluster):
    with PodWatch(cluster) as pods:
        cluster.change(resources={"requests": {"cpu": 4000}})
        halt = cluster.until(lambda status: status.halt).halt
        assert "Insufficient cpu" in halt.reason
        cluster.change(resources=None)
        cluster.ready()
    assert pods.restarted == [halt.member] * 2


def test_a_missing_image_halts_after_one_member_and_its_correction_gets_through(cluster):
    version = f"{cluster.definition.default_version}+missing"
    registry = cluster.list("pods")[cluster.member(0)]["spec"]["containers"][0]["image"].partition("/")[0]
    with PodWatch(cluster) as pods:
        cluster.change(version=version)
        assert "has no version" in cluster.until(lambda status: status.revision_problem).message
        try:
            cluster.patch(ENGINE, {"spec": {"images": {version: f"{registry}/missing:1"}}})
            halt = cluster.until(lambda status: status.halt).halt
            assert "cannot be pulled" in halt.reason
            cluster.change(version=cluster.definition.default_version)
            cluster.ready()
        finally:
            cluster.patch(ENGINE, {"spec": {"images": {version: None}}})
    assert pods.restarted == [halt.member] * 2


def test_a_spec_that_cannot_become_a_revision_or_changes_nothing_restarts_nothing(cluster):
    before = cluster.pod_uids()
    for change, problem in [
        ({"version": "7.4.7"}, "cannot move to 7.4.7 in place"),
        ({"version": "8.8.0", "config": {"files": {"a.conf": "\n@@{nothing}"}}}, "a.conf, line 2"),
        ({"config": {"files": None, "bundle": "sha256:" + "0" * 64}}, "has no bundle"),
    ]:
        cluster.change(**change)
        status = cluster.until(lambda status: status.phase == "Degraded")
        assert problem in status.message
    cluster.change(config={"bundle": None, "files": cluster.definition.files}, resources={"requests": {"cpu": "0.05"}})
    cluster.ready()
    cluster.change(config=None, resources=None)
    cluster.ready()
    assert cluster.pod_uids() == before


def test_a_full_volume_grows_and_an_impossible_size_can_be_withdrawn(cluster):
    member = cluster.followers()[0]
    assert "No space left" in cluster.exec(member, "dd", "if=/dev/zero", "of=/data/filler", "bs=1M", check=False).stderr
    cluster.change_member(member, storage="900Ti")
    assert "cannot grow to 900Ti" in cluster.until(lambda status: status.warnings).warnings[0]

    cluster.change_member(member, storage=None)
    cluster.until(lambda status: not status.warnings and status.member(member).storage == "300Mi")
    cluster.change_member(member, storage="500Mi")
    cluster.until(lambda status: byte_count(status.member(member).capacity) == 500 * 2**20)
    cluster.exec(member, "dd", "if=/dev/zero", "of=/data/more", "bs=1M", "count=50")
    cluster.exec(member, "rm", "/data/filler", "/data/more")


def test_a_member_whose_claim_was_deleted_is_not_restarted_but_can_be_rebuilt(cluster):
    member = cluster.followers()[0]
    cluster.kube.delete(f"{cluster.core}/persistentvolumeclaims/data-{member}").raise_for_status()
    restart = cluster.request("Restart", member)
    status = cluster.until(lambda status: status.waiting and status.warnings)
    assert "is being deleted, and goes with its pod" in status.waiting[0].reasons[0]
    assert cluster.answer(cluster.request("Rebuild", member)).outcome == "Done"
    assert (cluster.answer(restart).outcome, cluster.ready().warnings) == ("Refused", [])
    assert [reason for reason, _ in cluster.events()].count("Rebuild") == 1


@pytest.mark.alone
def test_a_paused_engine_recreates_no_lost_pod_but_obeys_an_order(cluster):
    member = cluster.followers()[0]
    try:
        cluster.patch(ENGINE, {"spec": {"paused": True}})
        cluster.until(lambda status: status.phase == "Paused")
        cluster.delete_pod(member)
        cluster.until(lambda status: status.member(member).pod is None and status.ready_replicas == 2)
        cluster.change_member(member, storage="600Mi")  # The member's reconciler has run since, and made no pod.
        cluster.until(lambda status: status.member(member).capacity == "600Mi")
        assert member not in cluster.pod_uids()

        cluster.change_member(member, state="Debug")
        cluster.until(lambda status: "debug mode" in status.member(member).message)
    finally:
        cluster.patch(ENGINE, {"spec": {"paused": False}})
    cluster.change_member(member, state=None)
    cluster.ready()


def test_deletion_keeps_the_data_until_it_is_adopted_or_deleted_on_purpose(clusters):
    cluster, dependent = clusters("redis", "kept"), clusters("redis", "dependent")
    cluster.create(replicas=1, storageClass="mistyped").until(lambda status: "storage class mistyped" in status.message)
    cluster.change(storageClass=None)
    cluster.ready()
    password, claims = cluster.connection()["password"], cluster.claim_uids()
    with Load(cluster) as load:
        dependent.create(dependsOn=["kept"], paused=True)
        cluster.until(lambda status: status.dependents == ["dependent"])
        assert "these clusters depend on it: dependent" in cluster.kube.delete(cluster.path).text
        dependent.change(dependsOn=None)
        cluster.until(lambda status: not status.dependents)

        # The only member may be evicted, with a warning.
        assert "Redis is down until it is back" in cluster.status.members[0].can_stop.warnings[0]
        eventually(lambda: cluster.evict(cluster.member(0)) == 201)
        cluster.delete()
        cluster.create(replicas=1)
        assert (
            "data-kept-redis-0"
            in condition(cluster.until(lambda s: condition(s, "VolumesFound")), "VolumesFound").message
        )
        cluster.change(adoptVolumes=True)
        cluster.ready()
        assert (cluster.connection()["password"], cluster.claim_uids()) == (password, claims)
        assert load.lost() == set()

    cluster.change(deletionPolicy="Delete", paused=True)
    cluster.delete()
    eventually(lambda: not (cluster.list("persistentvolumeclaims") or cluster.list("secrets") or cluster.list("pods")))


def test_a_size_that_only_the_crd_accepts_is_named_and_holds_no_deletion_up(clusters):
    cluster = clusters("redis", "vast").create(paused=True)
    cluster.until(lambda status: status.phase == "Paused")
    cluster.change(storage="10000Pi")
    assert cluster.until(lambda status: condition(status, "InvalidSpec")).message.startswith("spec.storage: ")
    cluster.delete()


def test_a_cluster_never_takes_a_service_that_is_not_its_own(clusters):
    cluster = clusters("redis", "taken")
    service = {"metadata": {"name": "taken-members"}, "spec": {"ports": [{"port": 80}]}}
    foreign = cluster.kube.post(f"{cluster.core}/services", json=service).json()
    status = cluster.create().until(lambda status: condition(status, "NameConflict"))
    assert (status.phase, cluster.pod_uids()) == ("Failed", {})
    cluster.delete()
    assert cluster.kube.get(f"{cluster.core}/services/taken-members").json() == foreign
