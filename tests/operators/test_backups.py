"""Backups as the runtime handles them for every engine, on a Redis of one member and the sandbox's real S3."""

import base64
import contextlib
import json
from datetime import UTC, datetime, timedelta

import boto3
import pytest

from platform_core.resources import names
from platform_core.resources.backup import BackupLocation
from tests.support.waiting import eventually
from tests.support.witnesses import trial_of

pytestmark = pytest.mark.slow

NEVER_SOON = {"schedule": "0 0 29 2 *", "keep": 2}


class Bucket:
    def __init__(self, cluster):
        self.secret_path = f"{cluster.core}/secrets/{names.BACKUP_LOCATION}"
        eventually(lambda: cluster.kube.get(self.secret_path).is_success)
        self.location = location = BackupLocation.from_secret(cluster.kube.get(self.secret_path).json())
        keys = {
            "aws_access_key_id": location.access_key,
            "aws_secret_access_key": location.secret_key.get_secret_value(),
        }
        self._s3 = boto3.client("s3", location.region, endpoint_url=location.endpoint, **keys)

    def keys(self, folder):
        listed = self._s3.list_objects_v2(Bucket=self.location.bucket, Prefix=self.location.key(f"{folder}/"))
        return {each["Key"].rpartition("/")[2] for each in listed.get("Contents", [])}

    def read(self, path):
        return self._s3.get_object(Bucket=self.location.bucket, Key=self.location.key(path))["Body"].read()

    def write(self, path, content):
        self._s3.put_object(Bucket=self.location.bucket, Key=self.location.key(path), Body=content)

    def delete(self, path):
        self._s3.delete_object(Bucket=self.location.bucket, Key=self.location.key(path))


@pytest.fixture(scope="module")
def cluster(clusters):
    cluster = clusters("redis", "kept").create(replicas=1, deletionPolicy="Delete")
    cluster.ready()
    with contextlib.closing(trial_of(cluster).client(cluster.connection())) as client:
        client.write(42)
    return cluster


@pytest.fixture(scope="module")
def bucket(cluster):
    return Bucket(cluster)


def redis(cluster, *words):
    login = f"REDISCLI_AUTH={cluster.connection()['password']}"
    return cluster.exec(cluster.member(0), "env", login, "redis-cli", *words)


@contextlib.contextmanager
def stuck_backup(cluster, name):
    """Redis's child sleeps over the first key, until it is killed."""
    redis(cluster, "CONFIG", "SET", "rdb-key-save-delay", "600000000")
    cluster.back_up(name)
    eventually(lambda: "rdb_bgsave_in_progress:1" in redis(cluster, "INFO", "persistence"))
    redis(cluster, "CONFIG", "SET", "rdb-key-save-delay", "0")
    child = cluster.exec(cluster.member(0), "pgrep", "--parent", "1").strip()
    try:
        yield cluster.backups()[name]
    finally:
        cluster.exec(cluster.member(0), "kill", "-KILL", child, check=False)


def for_slot(cluster, name, days_ago):
    slot = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat(timespec="seconds")
    body = {"apiVersion": names.API_VERSION, "kind": "Backup", "metadata": {"name": name}}
    cluster.kube.post(
        cluster.backups_path, json=body | {"spec": {"cluster": cluster.name, "slot": slot}}
    ).raise_for_status()
    return name


def discard(cluster, name):
    cluster.patch(f"{cluster.backups_path}/{name}", {"spec": {"discard": True}})
    eventually(lambda: name not in cluster.backups())


def test_the_bucket_has_all_that_a_restore_needs_and_no_secret(cluster, bucket):
    status = cluster.backed_up("first")
    assert bucket.keys(status.folder) == {"backup.json", "config.tar.gz", "data.zst"}
    manifest = bucket.read(f"{status.folder}/backup.json").decode()
    assert json.loads(manifest)["status"]["clusterSpec"]["version"] == cluster.status.version
    assert not [secret for secret in cluster.secrets() if secret in manifest]
    cluster.until(lambda status: status.backups and status.backups.last == "first")

    discard(cluster, "first")
    assert bucket.keys(status.folder) == set()


def test_a_member_never_overwrites_what_it_archived_nor_takes_a_refusal_for_a_gap(cluster, bucket):
    script = """
from pathlib import Path
from platform_agent.backups.bucket import Bucket, BucketError
def put(text):
    Path("/tmp/out").write_text(text)
    Bucket().put(Path("/tmp/out"), "redis/logs/trial/1")
put("first"), put("first")
try:
    put("other")
except BucketError as error:
    print("immutable" in str(error))
print(Bucket().get("redis/logs/trial/1", Path("/tmp/in")), Path("/tmp/in").read_text())
print(Bucket().get("redis/logs/trial/2", Path("/tmp/in")))
refused = Bucket()
refused._environment["RCLONE_S3_SECRET_ACCESS_KEY"] = "wrong"
try:
    refused.get("redis/logs/trial/1", Path("/tmp/in"))
except BucketError:
    print("refused")
"""
    assert cluster.exec(cluster.member(0), "python3", "-c", script).split() == [
        "True",
        "True",
        "first",
        "False",
        "refused",
    ]


def test_a_password_that_is_withdrawn_before_the_engine_confirmed_it_is_set_again(cluster):
    path, first = f"{cluster.core}/secrets/{names.credentials_secret(cluster.name)}", cluster.connection()
    cluster.change_member(cluster.member(0), state="Stopped")
    cluster.until(lambda status: status.members[0].pod is None)
    stamp = cluster.status.password.wanted
    cluster.patch(path, {"stringData": {"password": "a-mistake"}})
    cluster.until(lambda status: status.password.wanted != stamp)
    cluster.patch(path, {"stringData": {"password": first["password"]}})
    assert cluster.until(lambda status: status.password.wanted == stamp).password.applied is None
    cluster.change(members=None)
    assert (cluster.ready().password.applied, cluster.connection()) == (stamp, first)


def test_a_backup_killed_midway_fails_leaves_nothing_and_lets_the_next_one_run(cluster, bucket):
    with stuck_backup(cluster, "killed") as running:
        cluster.back_up("next")
        eventually(lambda: cluster.backups()["next"].status.message == "killed goes first")
        selector = {"labelSelector": f"{names.BACKUP_UID}={running.uid}"}
        cluster.kube.delete(f"{cluster.core}/pods", params=selector).raise_for_status()
        assert cluster.backup_ended("killed").phase == "Failed"
    assert cluster.backup_ended("next").phase == "Completed"
    eventually(lambda: bucket.keys(running.status.folder) == set())
    assert "BackupFailed" in dict(cluster.events())


def test_a_backup_waits_out_a_location_that_refuses_its_keys_and_says_so(cluster, bucket):
    def set_key(key):
        cluster.patch(bucket.secret_path, {"data": {"secretKey": base64.b64encode(key.encode()).decode()}})

    set_key("not-the-right-key")
    try:
        cluster.back_up("patient")
        eventually(lambda: "SignatureDoesNotMatch" in cluster.backups()["patient"].status.message)
    finally:
        set_key(bucket.location.secret_key.get_secret_value())
    assert cluster.backup_ended("patient").phase == "Completed"


def test_retention_keeps_the_newest_and_trusts_no_backup_that_has_left_the_bucket(cluster, bucket):
    cluster.change(backup=NEVER_SOON | {"keep": 3})
    folders = [cluster.backup_ended(for_slot(cluster, f"slot-{n}", 9 - n)).folder for n in range(4)]
    eventually(lambda: "slot-0" not in cluster.backups())
    assert bucket.keys(folders[0]) == set()

    bucket.delete(f"{folders[3]}/data.zst")
    cluster.change(backup={"keep": 1})
    cluster.ready()
    cluster.patch(bucket.secret_path, {"metadata": {"annotations": {"look": "again"}}})
    eventually(lambda: [name for name in cluster.backups() if name.startswith("slot-")] == ["slot-2"])
    assert len(bucket.keys(folders[2])) == 3
    assert "BackupMissing" in dict(cluster.events())


def test_a_damaged_backup_fails_its_restore_instead_of_giving_an_empty_cluster(cluster, bucket, clusters):
    path = f"{cluster.backed_up('damaged').folder}/data.zst"
    whole = bucket.read(path)
    bucket.write(path, whole[:-3])
    copy = clusters("redis", "copy").create(restore={"backup": "damaged"}, deletionPolicy="Delete")
    status = copy.until(lambda status: status.phase == "Failed" and status.members and status.members[0].last_log)
    assert "is missing, damaged or out of reach" in status.members[0].last_log

    cluster.patch(f"{cluster.backups_path}/damaged", {"spec": {"discard": True}})
    eventually(lambda: "once copy has been restored" in cluster.backups()["damaged"].status.message)
    bucket.write(path, whole)
    copy.delete_pod(copy.member(0))
    assert copy.ready().restored_from.backup == "damaged"
    with contextlib.closing(trial_of(copy).client(copy.connection())) as client:
        assert client.read_all() == {42}
    eventually(lambda: "damaged" not in cluster.backups())
    copy.delete()


def test_a_restore_from_nothing_makes_no_member_and_none_can_be_added_later(cluster, clusters):
    copy = clusters("redis", "nothing").create(restore={"backup": "unheard-of"})
    status = copy.until(lambda status: status.phase == "Failed")
    assert (status.message, copy.list("pods")) == ("the project has no backup unheard-of", {})
    for target, name in ((cluster, "next"), (copy, "next")):
        with pytest.raises(RuntimeError, match="a restore makes a new cluster"):
            target.change(restore={"backup": name})
    copy.delete()


@pytest.mark.parametrize(
    ("engine", "spec", "cause"),
    [
        ("redis", {"backup": {"schedule": "daily"}}, "give five fields"),
        ("redis", {"backup": {"timeZone": "Asia/Atlantis"}}, "Asia/Atlantis"),
        ("redis", {"restore": {"backup": "b", "time": "2030-01-01 10:00"}}, "a time with its offset"),
        ("redis", {"restore": {"backup": "b"}, "adoptVolumes": True}, "not both"),
        ("kafka", {"backup": {}}, "Kafka has no backups"),
    ],
)
def test_kubectl_is_refused_a_plan_that_cannot_work(clusters, engine, spec, cause):
    refused = clusters(engine, "refused")
    answer = refused.kube.post(refused.collection, json=refused.manifest(**spec))
    assert (answer.status_code, cause in answer.text) == (422, True), answer.text
