"""Ceph in the conformance suite. Its client writes through the S3 gateway."""

import contextlib
import json
import subprocess
import time
from collections.abc import Mapping

import boto3
import httpx
from botocore.config import Config

from operators.engines.ceph.definition import DASHBOARD_PORT, MGR, RGW
from operators.runtime.trial import Trial

BUCKET = "trial"


class Client:
    def __init__(self, connection: Mapping[str, str]) -> None:
        self.s3 = boto3.Session().client(
            "s3",
            endpoint_url=connection["AWS_ENDPOINT_URL"],
            aws_access_key_id=connection["AWS_ACCESS_KEY_ID"],
            aws_secret_access_key=connection["AWS_SECRET_ACCESS_KEY"],
            region_name="us-east-1",
            config=Config(
                s3={"addressing_style": "path"},
                request_checksum_calculation="when_required",
                connect_timeout=3,
                read_timeout=30,
                retries={"total_max_attempts": 1},
            ),
        )
        with contextlib.suppress(self.s3.exceptions.BucketAlreadyOwnedByYou):
            self.s3.create_bucket(Bucket=BUCKET)

    def write(self, number: int) -> None:
        self.s3.put_object(Bucket=BUCKET, Key=f"numbers/{number}", Body=str(number).encode())
        time.sleep(0.2)

    def read_all(self) -> set[int]:
        pages = self.s3.get_paginator("list_objects_v2").paginate(Bucket=BUCKET, Prefix="numbers/")
        keys = [each["Key"] for page in pages for each in page.get("Contents", ())]
        return {int(self.s3.get_object(Bucket=BUCKET, Key=key)["Body"].read()) for key in keys}

    def close(self) -> None:
        self.s3.close()


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    active = httpx.get(f"http://{host}:{DASHBOARD_PORT}", follow_redirects=True).raise_for_status().url
    login = {"username": connection["username"], "password": connection["password"]}
    accept = {"Accept": "application/vnd.ceph.api.v1.0+json"}
    answer = httpx.post(active.join("/api/auth"), json=login, headers=accept, timeout=30)
    return answer.status_code != httpx.codes.BAD_REQUEST and "token" in answer.raise_for_status().json()


def _took_effect(host: str, connection: Mapping[str, str]) -> bool:
    """Only its admin socket says what a daemon runs with."""
    member, _, project = host.split(".")[:3]
    ask = ["ceph", "daemon", "/tmp/ceph/daemon.asok", "config", "get", "log_max_new"]
    command = ["kubectl", "exec", f"--namespace={project}", member, "--container=engine", "--", *ask]
    return bool(json.loads(subprocess.run(command, check=True, capture_output=True).stdout) == {"log_max_new": "777"})


TRIAL = Trial(
    client=Client,
    file="ceph.conf",
    harmless_line="[global]\nlog max new = 777",
    took_effect=_took_effect,
    fatal_line="ms_type = none",
    logs_in=_logs_in,
    spec={
        "storage": {"nodes": [{"name": f"node-{number}", "devices": ["/dev/sdb"]} for number in (1, 2, 3)]},
        "pools": {RGW: {"replicas": 2}},
    },
    companions={"CephObjectStore": {}},
    leader_resumes=True,
    login_pools=(MGR,),
    metrics_pools=(MGR,),
    patience=600,
)
