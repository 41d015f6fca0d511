"""Real applications on a real Spark, submitted through the API."""

import json

import pytest

from tests.support.trials import on_trial
from tests.support.waiting import eventually
from tests.support.witnesses import PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

ROWS, KEYS, PARTS = 120_000, 97, 6

# It shuffles, waits for the test, and then reads the shuffled blocks slowly.
SHUFFLE = f"""
import json, os, time
from pyspark import SparkContext

spark = SparkContext()
mapped = spark.accumulator(0)

def pairs(numbers):
    mapped.add(1)
    time.sleep(1)
    return ((n % {KEYS}, n * n) for n in numbers)

def slowly(sums):
    time.sleep(2)
    return sums

sums = spark.range({ROWS}, numSlices={PARTS}).mapPartitions(pairs).reduceByKey(int.__add__, {PARTS})
print("SHUFFLED", sums.count(), flush=True)
while not os.path.exists("/tmp/go"):
    time.sleep(0.2)
print("RESULT", json.dumps([sorted(sums.mapPartitions(slowly).collect()), mapped.value]), flush=True)
"""
ON_BOTH_WORKERS = {
    "spark.cores.max": "2",
    "spark.scheduler.minRegisteredResourcesRatio": "1",
    "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
}
SUMS = [[key, sum(n * n for n in range(key, ROWS, KEYS))] for key in range(KEYS)]
WAITS = "import time; print('STARTED', flush=True); time.sleep(900)"


@pytest.fixture(scope="module")
def cluster(clusters):
    with on_trial(clusters("spark", "spark")) as cluster:
        yield cluster


class Job:
    def __init__(self, admin, cluster, name, program, **spec):
        self._admin, self._cluster, self.name = admin, cluster, name
        self.path = f"/projects/{cluster.project}/jobs/{name}"
        spec = {"cluster": cluster.name, "application": "main.py", "files": {"main.py": program}} | spec
        self.body = {"kind": "SparkJob", "spec": spec}
        answer = admin.put(self.path, json=self.body)
        assert answer.status_code == 201, answer.text

    def until(self, holds):
        def check():
            status = self._admin.get(self.path).json()["status"]
            assert holds(status), status
            return status

        return eventually(check, timeout=300)

    def ended(self):
        """And without a pod."""
        status = self.until(lambda status: status["endedAt"] and not status["pod"])
        assert not [
            name
            for name in self._cluster.kube.get(f"{self._cluster.core}/pods").json()["items"]
            if self.name in name["metadata"]["name"]
        ]
        return status

    def log(self):
        return self._admin.get(f"{self.path}/logs", params={"tail": 10000}).text

    def says(self, words):
        def check():
            phase, log = self._admin.get(self.path).json()["status"]["phase"], self.log()
            if words not in log and phase not in ("Pending", "Running"):
                raise RuntimeError(f"it is {phase}: {log[-3000:]}")
            assert words in log, log[-3000:]
            return True

        eventually(check, timeout=300)

    def go_on(self):
        self._cluster.exec(self.until(lambda status: status["pod"])["pod"], "touch", "/tmp/go")

    def result(self):
        assert self.ended()["phase"] == "Succeeded", self.log()[-3000:]
        (line,) = (line for line in self.log().splitlines() if line.startswith("RESULT "))
        return json.loads(line.removeprefix("RESULT "))


def test_a_shuffle_gives_the_right_answer_although_a_worker_is_killed_midway(cluster, admin):
    job = Job(admin, cluster, "killed", SHUFFLE, conf=ON_BOTH_WORKERS)
    job.says("SHUFFLED")
    cluster.until(lambda status: [(each.name, each.state) for each in status.jobs] == [("killed", "Running")])
    job.go_on()
    job.says("Finished task 0.0 in stage 3.0")
    cluster.crash(cluster.member(0))
    sums, mapped = job.result()
    assert sums == SUMS
    assert mapped > PARTS, "no block was lost with the worker, so the kill proves nothing"
    cluster.ready()


def test_a_worker_that_is_restarted_hands_its_blocks_over_and_the_master_restarts_under_a_job(cluster, admin):
    job = Job(admin, cluster, "spared", SHUFFLE, conf=ON_BOTH_WORKERS)
    job.says("SHUFFLED")
    with PodWatch(cluster) as pods:
        for member in (cluster.member(1), cluster.member(0, "master")):
            assert cluster.answer(cluster.request("Restart", member)).outcome == "Done"
            cluster.ready()
    assert len(pods.restarted) == 2
    job.go_on()
    assert job.result() == [SUMS, PARTS]


def test_a_job_runs_once_whatever_is_repeated_and_its_arguments_stay_text(cluster, admin, sandbox):
    words = ["a b", "$(id); `id`", "--conf", "", 'it\'s "so"\n', "\u4e2d"]
    program = "import json, sys; from helper import N; print('RESULT', json.dumps([N, sys.argv[1:]]))"
    cluster.change(paused=True)
    cluster.until(lambda status: status.phase == "Paused")
    job = Job(admin, cluster, "once", "", files={"main.py": program, "helper.py": "N = 7"}, arguments=words)
    assert job.until(lambda status: "paused" in status["message"])["phase"] == "Pending"
    cluster.change(paused=None)
    uid = job.until(lambda status: status["podUid"])["podUid"]
    sandbox.crash("operator")
    assert job.result() == [7, words]

    ended = job.ended()
    assert (ended["podUid"], ended["exitCode"]) == (uid, 0)
    assert admin.put(job.path, json=job.body).status_code == 200
    assert admin.put(job.path, json=job.body | {"spec": job.body["spec"] | {"arguments": []}}).status_code == 409
    assert job.ended() == ended


def test_a_jars_main_class_runs(cluster, admin):
    jar = cluster.exec(cluster.member(0), "sh", "-c", "ls /opt/engine/jars/hadoop-client-api-*").strip()
    job = Job(admin, cluster, "jar", "", files={}, application=jar, mainClass="org.apache.hadoop.util.VersionInfo")
    assert job.ended()["phase"] == "Succeeded"
    assert "Hadoop 3." in job.log()


def test_a_failed_job_keeps_its_cause_and_no_password(cluster, admin):
    program = "print(open('/config/spark-defaults.conf').read()); raise SystemExit('the input is missing')"
    job = Job(admin, cluster, "failing", program)
    assert (job.ended()["phase"], job.ended()["exitCode"]) == ("Failed", 1)
    assert "the input is missing" in job.log()
    assert "spark.authenticate.secret=********" in job.log()


def test_a_cancelled_job_keeps_its_log_and_goes_with_all_that_it_had(cluster, admin):
    job = Job(admin, cluster, "cancelled", WAITS)
    job.says("STARTED")
    admin.post(f"{job.path}/cancel").raise_for_status()
    assert job.ended()["phase"] == "Cancelled"
    assert "STARTED" in job.log()
    admin.delete(job.path).raise_for_status()
    eventually(lambda: job.name not in cluster.kube.get(f"{cluster.core}/secrets").text)


def test_a_job_whose_driver_is_deleted_fails_and_is_not_submitted_again(cluster, admin):
    job = Job(admin, cluster, "evicted", WAITS)
    job.says("STARTED")
    running = job.until(lambda status: status["phase"] == "Running")
    cluster.delete_pod(running["pod"])
    ended = job.ended()
    assert (ended["phase"], ended["podUid"]) == ("Failed", running["podUid"])
    assert "not submitted again" in ended["message"]
    assert "STARTED" in job.log()


def test_a_job_ends_with_its_cluster_and_outlives_it(cluster, admin):
    job = Job(admin, cluster, "orphan", WAITS)
    job.says("STARTED")
    cluster.delete()
    assert (job.ended()["phase"], job.ended()["message"]) == ("Failed", "its cluster was deleted")
    assert "STARTED" in job.log()
