"""A job that counts, on a real Flink. One cluster goes through these in turn, and the count never starts over."""

import contextlib
import re
import threading

import pytest
from kazoo.client import KazooClient
from kazoo.exceptions import NoNodeError

from operators.engines.flink.trial import COUNTER
from tests.support.trials import on_trial
from tests.support.waiting import eventually
from tests.support.witnesses import PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

# With these, an outage of the bucket fails a savepoint soon, and the job's own checkpoints do not fail the job.
SETTINGS = """
execution.checkpointing.timeout: 20s
execution.checkpointing.tolerable-failed-checkpoints: 100
presto.s3.max-client-retries: 0
presto.s3.max-error-retries: 0
"""


class Counts:
    """All that the job prints, from the logs of every TaskManager's pod that there ever is."""

    def __init__(self, cluster):
        self._cluster, self._followed, self._printed = cluster, set(), []

    def _follow(self, member):
        with contextlib.suppress(Exception):
            path = f"{self._cluster.core}/pods/{member}/log"
            with self._cluster.kube.stream("GET", path, params={"follow": "true"}, timeout=None) as log:
                for line in log.iter_lines():
                    if found := re.match(r"(\w+)(?::\d+)?> \+[IU]\[(\d+)\]", line):
                        self._printed.append((found[1], int(found[2])))

    def of(self, label):
        for member in self._cluster.status.pool("taskmanager"):
            if member.serving and member.pod_uid not in self._followed:
                self._followed.add(member.pod_uid)
                threading.Thread(target=self._follow, args=(member.name,), daemon=True).start()
        return [count for its_label, count in self._printed if its_label == label]

    def rising(self, label):
        """Waits for new counts, and gives all."""
        before = len(self.of(label))
        eventually(lambda: len(self.of(label)) > before + 10, timeout=180, what=f"the job to print as {label}")
        return self.of(label)


@pytest.fixture(scope="module")
def cluster(clusters):
    cluster = clusters("flink", "flink")
    files = {"job.properties": "sql=job.sql\nname=counter\n", "job.sql": COUNTER}
    with on_trial(cluster, config={"files": files | cluster.with_line("config.yaml", SETTINGS)["files"]}):
        cluster.counts = Counts(cluster)
        yield cluster


def relabel(cluster, label, **files):
    cluster.change(config={"files": {"job.sql": COUNTER.replace("first", label), **files}})


def job(cluster):
    (only,) = cluster.ready().jobs
    assert (only.name, only.state) == ("counter", "Running")
    return only


def test_the_count_goes_on_by_exactly_one_across_a_rollout_in_which_the_operator_dies(cluster, sandbox):
    assert cluster.counts.rising("first")[0] == 1
    assert job(cluster).facts["Started from"] == "nothing"
    with PodWatch(cluster) as pods:
        relabel(cluster, "second")
        for step in ("Stopping", "Submitting"):
            cluster.until(lambda status, step=step: status.engine_state["step"] == step)
            sandbox.crash("operator")
        facts = job(cluster).facts
    assert len(pods.restarted) == 4
    assert "/savepoint-" in facts["Started from"] == facts["Last savepoint"]
    both = cluster.counts.of("first") + cluster.counts.rising("second")
    assert both == list(range(1, len(both) + 1))


def test_the_job_returns_from_its_checkpoint_when_its_jobmanager_is_killed(cluster, sandbox):
    before, leader = job(cluster), cluster.leader()
    counted = cluster.counts.rising("second")
    cluster.crash(leader)
    cluster.until(lambda status: any(member.leader and member.name != leader for member in status.members))
    assert job(cluster) == before
    eventually(lambda: cluster.counts.rising("second")[-1] > counted[-1] + 50)
    assert min(cluster.counts.of("second")) == counted[0] > 1


def test_a_job_that_zookeeper_has_lost_resumes_from_the_bucket(cluster):
    before, counted = job(cluster), cluster.counts.rising("second")
    zookeeper = cluster.providers["zookeeper"]
    managers = [cluster.member(n, "jobmanager") for n in (0, 1)]
    cluster.change(pausedSteps=["PodRecovery"])
    cluster.until(lambda status: True)
    for member in managers:
        cluster.delete_pod(member)
    cluster.until(lambda status: all(status.member(member).pod is None for member in managers))
    (root,) = re.findall(r"moorage-flink-\w+", zookeeper.exec(zookeeper.member(0), "zkCli.sh", "ls", "/"))
    zookeeper.exec(zookeeper.member(0), "zkCli.sh", "deleteall", f"/{root}")
    cluster.change(pausedSteps=None)
    cluster.until(lambda status: status.engine_state["run"] != before.facts["Job ID"])
    assert f"{before.facts['Job ID']}/chk-" in job(cluster).facts["Started from"]
    assert min(cluster.counts.rising("second")) == counted[0]


def test_the_old_job_keeps_running_while_its_savepoint_fails(cluster, sandbox):
    before, leader = job(cluster), cluster.leader()
    spared = {name: uid for name, uid in cluster.pod_uids().items() if "task" in name or name == leader}
    with sandbox.stopped("s3"):
        relabel(cluster, "third")
        status = cluster.until(
            lambda status: "savepoint failed" in status.message and status.jobs[0].state == "Running"
        )
        assert (status.phase, status.jobs[0].facts["Job ID"]) == ("Degraded", before.facts["Job ID"])
        cluster.counts.rising("second")
        assert spared.items() <= cluster.pod_uids().items()
    job(cluster)
    assert cluster.counts.rising("third")[0] == cluster.counts.of("second")[-1] + 1


def test_a_job_that_cannot_start_says_why_and_the_correction_resumes_the_count(cluster):
    stable = cluster.status.stable_revision
    cluster.change(config={"files": {"job.sql": COUNTER.replace("FROM ticks", "FROM tocks")}})
    status = cluster.until(lambda status: "cannot start" in status.message)
    assert "tocks" in status.message
    assert (status.phase, status.jobs[0].state, status.stable_revision) == ("Degraded", "Failed", stable)
    relabel(cluster, "fourth")
    job(cluster)
    assert cluster.counts.rising("fourth")[0] == cluster.counts.of("third")[-1] + 1


def test_a_jar_from_the_bucket_takes_the_count_over_and_runs_while_a_canary_waits(cluster):
    """Flink's own runner of SQL scripts stands in for a user's jar."""
    jar, member = "/opt/engine/opt/flink-sql-gateway.jar", cluster.leader()
    upload = f"from platform_agent.backups.bucket import *; b = Bucket(); b.run('copyto', '{jar}', b.remote('a.jar'))"
    cluster.exec(member, "python3", "-c", upload)
    declaration = f"""
        name=counter
        jar=a.jar
        jar.sha256={cluster.exec(member, "sha256sum", jar).split()[0]}
        class=org.apache.flink.table.runtime.application.SqlDriver
        arguments=--scriptUri 'file:///config/job.sql'
    """
    files = {"job.properties": declaration, "job.sql": COUNTER.replace("first", "fifth")}
    cluster.change(config={"files": files}, rollout={"maxUpdated": 2})
    cluster.until(lambda status: "canary" in status.message and status.engine_state["step"] == "Running")
    cluster.counts.rising("fifth")
    cluster.change(rollout=None)
    job(cluster)
    counted = cluster.counts.of("fourth") + cluster.counts.rising("fifth")
    assert counted == list(range(counted[0], counted[-1] + 1))


def test_a_suspended_job_stays_stopped_and_resumes_where_it_was(cluster):
    with PodWatch(cluster) as pods:
        cluster.change(suspended=True)
        cluster.until(lambda status: status.phase == "Ready" and status.jobs[0].state == "Stopped")
        cluster.change(suspended=None)
        cluster.until(lambda status: status.jobs[0].state == "Running")
        job(cluster)
    counted = cluster.counts.rising("fifth")
    assert (pods.restarted, counted) == ([], list(range(counted[0], counted[-1] + 1)))


def test_a_deletion_takes_its_state_out_of_zookeeper_and_does_not_wait_for_those_who_still_write(cluster):
    zookeeper, gone = cluster.providers["zookeeper"].connection(), threading.Event()
    client = KazooClient(f"{zookeeper['host']}:{zookeeper['port']}")
    client.start()
    (root,) = (f"/{name}" for name in client.get_children("/") if name.startswith("moorage-flink-"))
    client.ensure_path(f"{root}/state/of/a/job")

    def contend():
        while not gone.wait(0.001):
            with contextlib.suppress(NoNodeError):
                client.ensure_path(f"{root}/election/contender")

    (contender := threading.Thread(target=contend)).start()
    try:
        cluster.delete()
        assert not client.exists(f"{root}/state")
    finally:
        gone.set()
        contender.join()
        client.stop()
        client.close()
