"""Asks the JobManagers who leads, and the leader's REST API all else."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus

import aiohttp

from operators.engines.flink.definition import METRICS_PORT
from operators.runtime import web
from operators.runtime.contract import ASK_SECONDS, Peer
from platform_core.kube.kinds import Json

UNANSWERED = (aiohttp.ClientError, TimeoutError, ValueError)

_ONLY_A_LEADERS = "flink_jobmanager_numRegisteredTaskManagers"


@dataclass(frozen=True)
class Savepoint:
    """With neither a location nor a failure, it is being taken."""

    location: str = ""
    failure: str = ""


@dataclass(frozen=True)
class Job:
    id: str
    name: str
    state: str
    """Flink's own word."""
    batch: bool = False
    checkpointed_at: float | None = None
    """Under this leader, or else when it was restored."""
    checkpointed: bool = False
    checkpointing: bool = False
    failure: str = ""
    """The class of its last exception. The message may hold the user's data."""
    savepoint: Savepoint | None = None

    @property
    def alive(self) -> bool:
        """A SUSPENDED one is between two leaders."""
        return self.state not in ("FINISHED", "FAILED", "CANCELED")


@dataclass(frozen=True)
class TaskManager:
    path: str
    slots: int = 0
    free_slots: int = 0


@dataclass(frozen=True)
class Dashboard:
    taskmanagers: Mapping[str, TaskManager]
    declared: Job | None = None
    others: Sequence[Job] = ()


async def leads(peer: Peer) -> bool | None:
    """Every JobManager's REST API answers for the leader, but each has metrics of its own. None: no answer."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=ASK_SECONDS), raise_for_status=True) as session,
            session.get(f"{peer.url(METRICS_PORT)}/metrics", params={"name[]": _ONLY_A_LEADERS}) as answer,
        ):
            return bool(re.search(f"^{_ONLY_A_LEADERS}", await answer.text(), re.MULTILINE))
    except UNANSWERED:
        return None


@dataclass(frozen=True)
class Api:
    session: aiohttp.ClientSession
    leader: Peer

    async def call(self, method: str, path: str, body: Json | None = None) -> Json:
        """Empty for something that Flink does not know."""
        async with self.session.request(method, self.leader.url(web.PORT) + path, json=body) as answer:
            if answer.status == HTTPStatus.NOT_FOUND:
                return {}
            answer.raise_for_status()
            found: Json = await answer.json(content_type=None)
            return found

    async def dashboard(self, run: str, trigger: str, *, expected: bool) -> Dashboard:
        """`run` is the id of the declared job, and `trigger` that of the savepoint that it is being stopped with."""
        listed = (await self.call("GET", "/jobs/overview"))["jobs"]
        jobs = {
            each["jid"]: Job(each["jid"], each["name"], each["state"], each.get("jobType") == "BATCH")
            for each in listed
        }
        declared = jobs.pop(run, None)
        # The list leaves out a job that is slow to answer. Only this says that Flink does not know one.
        if expected and not declared and (known := await self.call("GET", f"/jobs/{run}")):
            declared = Job(run, known["name"], known["state"], known.get("job-type") == "BATCH")
        taskmanagers = {
            each["id"]: TaskManager(each["path"], each["slotsNumber"], each["freeSlots"])
            for each in (await self.call("GET", "/taskmanagers"))["taskmanagers"]
        }
        return Dashboard(taskmanagers, declared and await self._in_detail(declared, trigger), list(jobs.values()))

    async def _in_detail(self, job: Job, trigger: str) -> Job:
        if job.state == "INITIALIZING":
            return job
        path = f"/jobs/{job.id}"
        checkpoints = await self.call("GET", f"{path}/checkpoints")
        exceptions = await self.call("GET", f"{path}/exceptions?maxExceptions=1")
        operation = await self.call("GET", f"{path}/savepoints/{trigger}") if trigger else {}
        return parse_details(job, checkpoints, exceptions, operation)


def parse_details(job: Job, checkpoints: Json, exceptions: Json, operation: Json) -> Job:
    latest, counts = checkpoints.get("latest", {}), checkpoints.get("counts", {})
    moment = (latest.get("completed") or {}).get("trigger_timestamp") or (latest.get("restored") or {}).get(
        "restore_timestamp"
    )
    entry: Json = next(iter(exceptions.get("exceptionHistory", {}).get("entries", [])), {})
    causes = re.findall(r"^Caused by: ([\w.$]+)", entry.get("stacktrace", ""), re.MULTILINE)
    outcome = operation.get("operation") or {}
    failure = _savepoint_failure(outcome["failure-cause"]["stack-trace"]) if "failure-cause" in outcome else ""
    return Job(
        job.id,
        job.name,
        job.state,
        job.batch,
        checkpointed_at=moment and moment / 1000,
        checkpointed=bool(latest.get("completed")),
        checkpointing=counts.get("in_progress", 0) > 0,
        failure=causes[-1] if causes else entry.get("exceptionName", ""),
        savepoint=Savepoint(outcome.get("location", ""), failure) if operation else None,
    )


def _savepoint_failure(trace: str) -> str:
    """Flink's own reason, and the class of the innermost cause."""
    reason = re.search(r"CheckpointException: ([^\n]{1,200})", trace)
    classes = re.findall(r"^(?:Caused by: )?(?:\w+\.)+([\w$]+)(?::|$)", trace, re.MULTILINE) or ["no cause given"]
    return f"{reason[1].rstrip('.')} ({classes[-1]})" if reason else classes[-1]
