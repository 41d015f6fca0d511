"""What becomes of a job's driver, and of its log."""

import gzip
import random
from datetime import UTC, datetime

import pytest

from operators.runtime.jobs import driver, log
from platform_core.resources.job import JobPhase, JobStatus

NOW = datetime(2030, 1, 1, tzinfo=UTC)
BEGAN = {"startedAt": "2029-12-31T23:00:00Z"}
CANCEL = JobStatus(phase=JobPhase.CANCELLED, message="it was cancelled")


def pod(state=None, *, node="n", deleted=False, **status):
    sidecar = {"name": "injected", "state": {"terminated": {"exitCode": 0}}}
    containers = [sidecar, *([{"name": "engine", "state": state}] if state else [])]
    return {
        "metadata": {"deletionTimestamp": "now"} if deleted else {},
        "spec": {"nodeName": node} if node else {},
        "status": {"containerStatuses": containers, **status},
    }


def ended(code, reason="Error"):
    return {"terminated": {"exitCode": code, "reason": reason, **BEGAN}}


FULL = [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "too little memory"}]


@pytest.mark.parametrize(
    ("seen", "node_ready", "stop", "phase", "says"),
    [
        (pod(node=None, conditions=FULL), True, None, "Pending", "too little memory"),
        (pod({"waiting": {"reason": "ImagePullBackOff"}}), True, None, "Pending", "ImagePullBackOff"),
        (pod({"running": BEGAN}), True, None, "Running", ""),
        (pod(ended(0)), True, None, "Succeeded", ""),
        (pod(ended(137, "OOMKilled")), True, None, "Failed", "out of memory"),
        (pod(ended(143), deleted=True), True, None, "Failed", "not submitted again"),
        (pod(phase="Failed", message="the node was short of disk"), True, None, "Failed", "short of disk"),
        (None, True, None, "Failed", "not submitted again"),
        (pod({"running": BEGAN}), False, None, "Pending", "may yet come back"),
        (pod({"running": BEGAN}, deleted=True), False, None, "Failed", "n was lost"),
        (pod(node=None), True, CANCEL, "Cancelled", "cancelled"),
        (pod({"running": BEGAN}), True, CANCEL, "Running", "being stopped"),
        (pod(ended(143)), True, CANCEL, "Cancelled", "cancelled"),
        (pod(ended(0)), True, CANCEL, "Succeeded", ""),
    ],
)
def test_a_job_is_what_its_own_container_is(seen, node_ready, stop, phase, says):
    status = driver.after(JobStatus(pod_uid="u"), seen, {"ready": node_ready}, stop=stop, now=NOW)
    assert (status.phase, status.pod_uid, status.ended_at) == (phase, "u", NOW if JobPhase(phase).final else None)
    assert says in status.message


async def test_a_long_log_keeps_its_end_in_whole_lines_and_says_that_it_was_cut():
    lines = [random.Random(n).randbytes(30).hex().encode() + b"\n" for n in range(2000)]

    async def chunks():
        for line in lines:
            yield line

    assert gzip.decompress(log.packed(await log.last_of(chunks()))) == b"".join(lines)
    kept = log.packed(await log.last_of(chunks(), longest=50_000), largest=5_000)
    note, *rest = gzip.decompress(kept).splitlines(keepends=True)
    assert (len(kept) <= 5_000, b"too long to keep" in note) == (True, True)
    assert len(rest) > 100
    assert rest == lines[-len(rest) :]
