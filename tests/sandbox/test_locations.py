"""Every project gets a backup location, whose keys open its own folder and nothing else."""

import json

import boto3
import pytest
from botocore.exceptions import ClientError

from platform_core.resources import names
from platform_core.resources.backup import BackupLocation
from platform_sandbox.state import BUCKET
from tests.support.waiting import eventually

_NAMESPACES = "/api/v1/namespaces"


def secret_path(project):
    return f"{_NAMESPACES}/{project}/secrets/{names.BACKUP_LOCATION}"


def label(kube, namespace, value="true"):
    patch = json.dumps({"metadata": {"labels": {names.PROJECT: value}}})
    headers = {"Content-Type": "application/merge-patch+json"}
    kube.patch(f"{_NAMESPACES}/{namespace}", content=patch, headers=headers).raise_for_status()


def location_of(kube, project):
    eventually(lambda: kube.get(secret_path(project)).is_success)
    return BackupLocation.from_secret(kube.get(secret_path(project)).json())


def client(location):
    return boto3.client(
        "s3",
        location.region,
        endpoint_url=location.endpoint,
        aws_access_key_id=location.access_key,
        aws_secret_access_key=location.secret_key.get_secret_value(),
    )


@pytest.fixture
def projects(kube, namespace):
    """`projects(ending)` makes a project whose name is that of `namespace` with this after it."""
    made = set()

    def make(ending):
        metadata = {"name": namespace + ending, "labels": {names.PROJECT: "true"}}
        kube.post(_NAMESPACES, json={"metadata": metadata}).raise_for_status()
        made.add(metadata["name"])
        return metadata["name"]

    yield make
    for name in made:
        kube.delete(f"{_NAMESPACES}/{name}")


def test_a_projects_keys_open_its_own_folder_and_nothing_else(kube, projects):
    # One name begins with the other, and the longer is as long as a name can be.
    ours, theirs = (location_of(kube, name) for name in (projects("-a"), projects("-a".ljust(50, "a"))))
    s3, bucket, key = client(ours), ours.bucket, ours.key("orders/dump")
    client(theirs).put_object(Bucket=bucket, Key=theirs.key("dump"), Body=b"theirs")

    upload = {"Bucket": bucket, "Key": key}
    s3.abort_multipart_upload(**upload, UploadId=s3.create_multipart_upload(**upload)["UploadId"])
    upload["UploadId"] = s3.create_multipart_upload(**upload)["UploadId"]
    s3.upload_part(**upload, PartNumber=1, Body=b"ours")
    parts = [{"PartNumber": part["PartNumber"], "ETag": part["ETag"]} for part in s3.list_parts(**upload)["Parts"]]
    s3.complete_multipart_upload(**upload, MultipartUpload={"Parts": parts})
    assert s3.get_object(Bucket=bucket, Key=key)["Body"].read() == b"ours"
    assert [each["Key"] for each in s3.list_objects_v2(Bucket=bucket, Prefix=ours.key(""))["Contents"]] == [key]
    s3.delete_object(Bucket=bucket, Key=key)
    assert s3.list_objects_v2(Bucket=bucket, Prefix=ours.key(""))["KeyCount"] == 0

    objects = [(bucket, theirs.key("dump")), (bucket, "dump"), (BUCKET, ours.key("dump"))]
    folders = [(bucket, theirs.key("")), (bucket, ours.prefix), (bucket, ""), (BUCKET, ""), (BUCKET, ours.key(""))]
    calls = [
        *(
            (call, {"Bucket": b, "Key": k})
            for call in (s3.get_object, s3.put_object, s3.delete_object)
            for b, k in objects
        ),
        *((s3.list_objects_v2, {"Bucket": b, "Prefix": prefix}) for b, prefix in folders),
    ]
    for call, arguments in calls:
        with pytest.raises(ClientError, match="AccessDenied"):
            call(**arguments)


def test_what_an_admin_sets_or_removes_stays_so(sandbox, kube, namespace, projects):
    own = BackupLocation(bucket="elsewhere", access_key="a", secret_key="b")
    secret = {"metadata": {"name": names.BACKUP_LOCATION}, "stringData": own.secret_data()}
    kube.post(f"{_NAMESPACES}/{namespace}/secrets", json=secret).raise_for_status()
    emptied = projects("-emptied")
    location_of(kube, emptied)
    kube.delete(secret_path(emptied)).raise_for_status()

    label(kube, namespace)
    label(kube, emptied, "again")
    location_of(kube, projects("-later"))  # Its turn came after theirs.

    assert location_of(kube, namespace) == own
    assert kube.get(secret_path(emptied)).status_code == 404


@pytest.mark.slow
def test_a_new_project_of_an_old_name_gets_the_old_folder_and_new_keys(kube, projects):
    project = projects("-again")
    old = location_of(kube, project)
    client(old).put_object(Bucket=old.bucket, Key=old.key("dump"), Body=b"kept")
    kube.delete(f"{_NAMESPACES}/{project}").raise_for_status()
    eventually(lambda: kube.get(f"{_NAMESPACES}/{project}").status_code == 404)

    new = location_of(kube, projects("-again"))

    assert client(new).get_object(Bucket=new.bucket, Key=new.key("dump"))["Body"].read() == b"kept"
    with pytest.raises(ClientError, match="SignatureDoesNotMatch"):
        client(old).get_object(Bucket=old.bucket, Key=old.key("dump"))
