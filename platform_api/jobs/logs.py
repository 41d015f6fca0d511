"""A driver's log: its pod's while it runs, and afterwards what the operator kept in a Secret."""

import base64
import zlib
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse, StreamingResponse
from starlette.concurrency import run_in_threadpool

from platform_api.auth.access import Operator
from platform_api.connection.masking import masked, passwords_of
from platform_api.jobs.lookup import JOB, FoundJob, as_it_is_now
from platform_api.jobs.schemas import read_job_status
from platform_api.members.logs import LogResponse, Tail, pod_log, while_operator
from platform_api.services import Services
from platform_api.web.problems import Problem
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import NotFound
from platform_core.kube.kinds import POD, SECRET, Json
from platform_core.resources import names
from platform_core.resources.job import LOG_KEY

router = APIRouter(tags=["jobs"])

MAX_UNPACKED = 32 * 2**20
"""A Secret has at most 1 MiB, which gzip can turn into a thousand."""


@router.get(f"{JOB}/logs", response_class=PlainTextResponse)
async def get_job_logs(
    caller: Operator, row: FoundJob, services: Services, follow: bool = False, tail: Tail = 1000
) -> StreamingResponse:
    """409 until the driver has started. `follow` ends when the driver does."""
    kube, job = services.kube(row.site), await as_it_is_now(services, row)
    passwords = await passwords_of(kube, row.project, job["spec"]["cluster"])
    log = await _of_driver(kube, job, passwords, follow=follow, tail=tail)
    if log is None:
        # The operator keeps the log before it removes the pod, which may have happened just now.
        log = masked(_once(await _kept(kube, await as_it_is_now(services, row), tail)), passwords)
    return LogResponse(log, while_operator(services, caller, row.project))


async def _of_driver(
    kube: KubeClient, job: Json, passwords: set[bytes], *, follow: bool, tail: int
) -> AsyncIterator[bytes] | None:
    status, project = read_job_status(job), job["metadata"]["namespace"]
    if status.log_secret or not status.pod:
        return None
    named = await kube.list(POD, project, fields=f"metadata.name={status.pod}")
    if not any(_belongs(pod, job) and _has_started(pod) for pod in named):
        return None
    try:
        return await pod_log(kube, project, status.pod, names.ENGINE_CONTAINER, passwords, follow=follow, tail=tail)
    except NotFound:
        return None


async def _kept(kube: KubeClient, job: Json, tail: int) -> bytes:
    status, name = read_job_status(job), job["metadata"]["name"]
    if not status.log_secret:
        why = f": {status.message}" if status.message else ""
        if status.phase.final:
            raise Problem(404, f"{name} has ended, and left no log{why}")
        raise Problem(409, f"{name} has no log yet{why}")
    secret = await kube.find(SECRET, job["metadata"]["namespace"], status.log_secret)
    if secret is None or not _belongs(secret, job) or LOG_KEY not in secret.get("data", {}):
        raise Problem(404, f"the log of {name} is gone: no Secret {status.log_secret} of this job has it")
    return await run_in_threadpool(last_lines, base64.b64decode(secret["data"][LOG_KEY]), tail)


def last_lines(packed: bytes, count: int, limit: int = MAX_UNPACKED) -> bytes:
    unpacker = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    try:
        text = unpacker.decompress(packed, limit)
    except zlib.error as error:
        raise Problem(409, f"the log that was kept cannot be unpacked: {error}") from None
    start = len(text) - text.endswith(b"\n")
    for _ in range(count):
        if (start := text.rfind(b"\n", 0, start)) < 0:
            break
    cut = b"" if unpacker.eof else f"\n[Moorage: the log was cut off after {len(text):,} bytes]\n".encode()
    return text[start + 1 :] + cut


def _belongs(obj: Json, job: Json) -> bool:
    """A status can name any object in the project, and the API can read them all."""
    return any(owner["uid"] == job["metadata"]["uid"] for owner in obj["metadata"].get("ownerReferences", ()))


def _has_started(pod: Json) -> bool:
    containers = pod["status"].get("containerStatuses", ())
    return any(each["name"] == names.ENGINE_CONTAINER and "waiting" not in each["state"] for each in containers)


async def _once(text: bytes) -> AsyncIterator[bytes]:
    yield text
