"""Passwords and backups on every engine, under write load. `make test-engines` runs them.

Each engine gets one cluster, which goes through these in turn, and is deleted by the last.
"""

import contextlib
import json

import pytest

from operators.runtime.catalog import engines
from platform_core.resources import names
from platform_core.resources.engine import Capability
from tests.support.trials import on_trial
from tests.support.waiting import eventually
from tests.support.witnesses import Load, PodWatch, load_on, trial_of

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

WITH_BACKUPS = [name for name, engine in engines().items() if Capability.BACKUP in engine.definition.capabilities]


@pytest.fixture(scope="module", params=engines())
def cluster(request, clusters):
    cluster = clusters(request.param, request.param)
    trial = trial_of(cluster)
    cluster.config = cluster.with_line(trial.file, trial.harmless_line)
    with on_trial(cluster, config=cluster.config):
        yield cluster


def asking(cluster):
    """The members that ask for a login."""
    pools = trial_of(cluster).login_pools
    return {member.name for member in cluster.status.members if pools is None or member.pool in pools}


def admitting(cluster, connection):
    """The members that let this login in."""
    hosts = {member: cluster.host(member) for member in asking(cluster)}

    def ask():
        return [{name for name, host in hosts.items() if trial_of(cluster).logs_in(host, connection)}]

    return eventually(ask, ignoring=(Exception,))[0]


def only_admits(cluster, new, old):
    eventually(lambda: admitting(cluster, new) == asking(cluster), what="every member to take the password")
    assert admitting(cluster, old) == set()


def test_a_rotation_survives_the_operator_and_no_rollback_revives_the_old_password(cluster, sandbox):
    old, secrets = cluster.connection(), cluster.secrets()
    live = Capability.LIVE_PASSWORD in cluster.definition.capabilities
    assert admitting(cluster, old) == asking(cluster)
    with load_on(cluster) as load:
        with PodWatch(cluster) as pods:
            request = cluster.request("RotatePassword")
            eventually(lambda: cluster.connection() != old)
            sandbox.crash("operator")
            load.connection = new = cluster.connection()
            assert cluster.answer(request).outcome == "Done"
            status = cluster.ready()
        assert (len(pods.restarted), len(pods.most_down)) == ((0, 0) if live else (len(status.members), 1))
        assert (cluster.connection(), status.revision) == (new, 1)
        assert old["password"] not in json.dumps(new)
        only_admits(cluster, new, old)

        # A canary takes one member away from the revision that is older than the password, and back to it.
        canary = cluster.with_line(cluster.trial.file, "# a canary")
        cluster.change(config=canary, rollout={"maxUpdated": 1})
        cluster.until(lambda status: status.updated_replicas == 1 and "canary" in status.message)
        cluster.change(config=cluster.config, rollout=None)
        cluster.ready()
        only_admits(cluster, new, old)
        assert load.lost() == set()

    written = [
        cluster.kube.get(cluster.path).text,
        sandbox.kubectl("get", "events,pods,configmaps,controllerrevisions,members", "-ojson", "-n", cluster.project),
        *(sandbox.kubectl("logs", "--all-containers", "-n", cluster.project, pod) for pod in cluster.pod_uids()),
        *map(sandbox.log, ("operator-1", "operator-2")),
    ]
    assert not [secret for secret in secrets | cluster.secrets() for text in written if secret in text]


def test_a_password_that_a_person_writes_into_the_secret_is_taken_as_text(cluster):
    old, chosen = cluster.connection(), """a "b' \\c; $(d) %s [e],=@@{f} #"""
    stamp = cluster.status.password.wanted
    cluster.patch(
        f"{cluster.core}/secrets/{names.credentials_secret(cluster.name)}", {"stringData": {"password": chosen}}
    )
    cluster.until(lambda status: status.password.applied not in (None, stamp))
    cluster.ready()
    assert cluster.connection()["password"] == chosen
    only_admits(cluster, cluster.connection(), old)


@pytest.mark.parametrize("cluster", WITH_BACKUPS, indirect=True)
def test_a_backup_outlives_a_rotation_and_its_cluster_and_is_restored_from_the_bucket_alone(cluster, clusters):
    name = f"{cluster.name}-safe"
    with Load(cluster) as load:
        before = set(load.acknowledged)
        load.flowing()  # Replicas that a backup reads may be a moment behind.
        taken = cluster.backed_up(name)
        at_its_end = len(load.acknowledged)
        load.flowing()
        after = set(load.acknowledged[at_its_end + 1 :])
    old = cluster.connection()
    assert cluster.answer(cluster.request("RotatePassword")).outcome == "Done"
    cluster.delete()
    uid = cluster.backups()[name].uid
    cluster.kube.delete(f"{cluster.backups_path}/{name}").raise_for_status()
    assert cluster.backup_ended(name).size_bytes == taken.size_bytes > 0
    assert cluster.backups()[name].uid != uid

    copy = clusters(cluster.definition.name, f"{cluster.name}-copy")
    copy.create(restore={"backup": name}, deletionPolicy="Delete").ready()
    connection = copy.connection()
    only_admits(copy, connection, connection | {"password": old["password"], "uri": stale_uri(copy, old)})
    assert all(cluster.trial.took_effect(copy.host(member), connection) for member in copy.pod_uids())

    # On a member that was not the first, so that this shows replication at work.
    assert copy.answer(copy.request("Switchover", copy.leader())).outcome == "Done"
    copy.ready()
    with Load(copy) as load:
        assert load.lost() == set()
        with contextlib.closing(cluster.trial.client(connection)) as client:
            restored = client.read_all()
    assert (before - restored, after & restored) == (set(), set())
    copy.delete()


def stale_uri(cluster, old):
    return old["uri"].replace(old["host"], cluster.connection()["host"])
