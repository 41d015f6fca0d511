"""Files on a real HDFS, through what happens to a cluster. One cluster goes through these in turn."""

import contextlib
import hashlib
import itertools
import random
import threading

import httpx
import pytest

from operators.engines.hdfs.trial import Client
from tests.support.trials import on_trial
from tests.support.waiting import eventually
from tests.support.witnesses import CopyWatch, PodWatch

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1800)]


class Files:
    """Random files of up to three blocks, with the SHA-256 of each that was acknowledged."""

    def __init__(self, cluster):
        self._connection, self._numbers = cluster.connection(), itertools.count()
        self.sums, self.own_checksums = {}, {}

    def client(self):
        return contextlib.closing(Client(self._connection))

    def add(self, **options):
        path = f"/files/{next(self._numbers)}"
        content = random.Random(path).randbytes(random.Random(path).randrange(1, 5 * 2**19))
        with self.client() as client:
            client.put(path, content, **options)
            self.sums[path] = hashlib.sha256(content).hexdigest()
            self.own_checksums[path] = client.ask("GET", path, "GETFILECHECKSUM")

    @contextlib.contextmanager
    def arriving(self):
        ended, before = threading.Event(), len(self.sums)

        def write():
            while not ended.wait(3):
                with contextlib.suppress(httpx.HTTPError):
                    self.add()

        (writer := threading.Thread(target=write, daemon=True)).start()
        try:
            yield
            eventually(lambda: len(self.sums) > before + 1, what="files to be written meanwhile")
        finally:
            ended.set()
            writer.join()

    def check(self):
        with self.client() as client:
            assert {path: hashlib.sha256(client.get(path)).hexdigest() for path in self.sums} == self.sums
            assert {
                path: client.ask("GET", path, "GETFILECHECKSUM") for path in self.own_checksums
            } == self.own_checksums


@pytest.fixture(scope="module")
def cluster(clusters):
    with on_trial(clusters("hdfs", "hdfs"), replicas=4) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def files(cluster):
    files = Files(cluster)
    for _ in range(5):
        files.add()
    return files


def identity(cluster, member):
    version = cluster.exec(member, "cat", "/data/name/current/VERSION")
    return sorted(line for line in version.splitlines() if line.startswith(("clusterID", "namespaceID", "blockpoolID")))


def test_files_keep_their_checksums_through_a_namenode_kill_with_the_operator_down(cluster, files, sandbox):
    leader = cluster.leader()
    with files.arriving():
        with sandbox.stopped("operator"):
            cluster.crash(leader)
            (standby,) = {cluster.member(n, "namenode") for n in (0, 1)} - {leader}
            eventually(lambda: cluster.list("pods")[standby]["metadata"]["labels"].get("moorage.io/role") == "primary")
            written = len(files.sums)
            eventually(lambda: len(files.sums) > written, what="a file to be written through the Service")
        cluster.ready()
    files.check()


def test_a_roll_keeps_every_block_readable_even_those_with_one_copy(cluster, files):
    for _ in range(8):
        files.add(replication=1)
    lonely, unreadable, leader = list(files.sums)[-8:], [], cluster.leader()
    with files.arriving(), PodWatch(cluster) as pods, CopyWatch(cluster):
        cluster.change(config=cluster.with_line(cluster.trial.file, cluster.trial.harmless_line))
        for member in map(cluster.member, (3, 2, 1, 0)):
            eventually(lambda member=member: member in pods.restarted, timeout=600)
            with files.client() as client:
                for path in lonely:
                    blocks = client.ask("GET", path, "GETFILEBLOCKLOCATIONS")["BlockLocations"]["BlockLocation"]
                    unreadable += [
                        (member, path) for block in blocks if not set(block["hosts"]) - {cluster.host(member)}
                    ]
        cluster.ready()
    assert unreadable == []
    assert (len(pods.restarted), len(pods.most_down)) == (9, 1)
    assert dict(pods.order)[leader] == "replica", "the active NameNode did not hand over"
    files.check()


def test_scale_in_decommissions_first_and_stops_at_the_replication_factor(cluster, files):
    last = cluster.member(3)
    with files.arriving(), CopyWatch(cluster):
        cluster.change(replicas=2)
        status = cluster.until(lambda status: any(wait.action == "Drain" for wait in status.waiting))
        assert "files are to have 3 copies" in status.waiting[0].reasons[0]
        cluster.change(replicas=3)
        assert cluster.ready().member(last) is None
    files.check()
    report = cluster.exec(cluster.leader(), "hdfs", "fsck", "/files")
    assert "Under-replicated blocks:\t0 " in report, report
    assert "is HEALTHY" in report, report


def test_namenode_0_with_an_empty_volume_formats_nothing_and_copies_the_namespace(cluster, files):
    first, second = (cluster.member(n, "namenode") for n in (0, 1))
    before = identity(cluster, second)
    cluster.change_member(second, state="Stopped")
    cluster.until(lambda status: status.member(second).pod is None)
    cluster.delete_pod(first, and_volume=True)
    waits = lambda: cluster.sandbox.kubectl("logs", "-n", cluster.project, first, check=False).stdout  # noqa: E731
    eventually(lambda: "nothing is ever formatted twice" in waits(), timeout=180)
    cluster.change(members=None)
    cluster.ready()
    assert identity(cluster, first) == before
    files.check()


def test_a_rebuilt_journalnode_takes_its_place_in_the_quorum(cluster, files):
    assert cluster.answer(cluster.request("Rebuild", cluster.member(0, "journalnode"))).outcome == "Done"
    cluster.ready()
    other = cluster.member(1, "journalnode")
    cluster.change_member(other, state="Stopped")
    cluster.until(lambda status: status.member(other).pod is None)
    assert cluster.answer(cluster.request("Switchover", cluster.leader())).outcome == "Done"
    eventually(lambda: files.add() is None, ignoring=httpx.HTTPError)
    cluster.change(members=None)
    cluster.ready()
    files.check()


def test_a_drain_of_a_datanodes_node_waits_for_its_maintenance(cluster, files, sandbox):
    member = cluster.member(0)
    node = cluster.status.member(member).pod.node
    assert cluster.evict(member) == 429
    try:
        selector = f"--pod-selector=moorage.io/member={member}"
        sandbox.kubectl("drain", node, selector, "--delete-emptydir-data", "--timeout=170s")
        files.check()
    finally:
        sandbox.kubectl("uncordon", node)
    cluster.ready()


def test_hadoops_own_client_finds_the_files_with_the_config_that_is_published(cluster, files):
    published = cluster.list("configmaps")[f"{cluster.name}-client"]["data"]
    member = cluster.member(0)
    cluster.exec(member, "mkdir", "/tmp/client")
    for name, text in published.items():
        cluster.exec(member, "sh", "-c", 'printf %s "$1" >"/tmp/client/$0"', name, text)
    read = cluster.exec(member, "sh", "-c", "HADOOP_CONF_DIR=/tmp/client hdfs dfs -cat /files/0 | sha256sum")
    assert read.split()[0] == files.sums["/files/0"]
    variables = [f"{key.upper()}={value}" for key, value in cluster.connection().items()]
    assert "/files" in cluster.exec(member, "env", *variables, "sh", "-c", cluster.definition.connect)
