"""The life of the declared job: from what is on record and what Flink says, the next move towards a goal.

Each run has an id of its own, which is on record before it is submitted, and Flink takes an id only once. A new run
begins only when Flink says that the last has ended, or does not know it. What a run starts from is decided in the pod,
from the bucket; `saved` keeps it from starting empty if that has lost something.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Self

from operators.engines.flink.readings import Job
from platform_core.kube.kinds import Json
from platform_core.resources.base import Model

RETRY_SECONDS = 60


class Step(StrEnum):
    SUBMITTING = "Submitting"
    STARTING = "Starting"
    """Flink has it, and it has yet to take a checkpoint."""
    RUNNING = "Running"
    STOPPING = "Stopping"
    STOPPED = "Stopped"
    FINISHED = "Finished"
    FAILED = "Failed"
    UNDECLARED = "Undeclared"


class Record(Model):
    """It is kept as `status.engineState`."""

    step: Step = Step.STOPPED
    run: str = ""
    content: str = ""
    """Of the revision whose files declare this run."""
    submitter: str = ""
    name: str = ""
    folder: str = ""
    origin: str = ""
    saved: str = ""
    """The last run that was seen with a checkpoint or savepoint."""
    finished: str = ""
    """The last run, if it came to its own end. Then no other follows unasked."""
    trigger: str = ""
    savepoint: str = ""
    problem: str = ""
    retry_at: int = 0

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    @property
    def active(self) -> bool:
        return self.step in (Step.SUBMITTING, Step.STARTING, Step.RUNNING, Step.STOPPING)

    def remembered(self) -> dict[str, str]:
        return {key: str(value or "") for key, value in self.wire().items()}


@dataclass(frozen=True)
class Goal:
    runs: bool
    submitter: str = ""
    content: str = ""
    """Of the submitter's revision."""
    exactly: bool = True
    """Whether a run from other files has to make way."""
    savepoint: bool = True


class Call(Enum):
    SUBMIT = auto()
    CHECKPOINT = auto()
    STOP = auto()
    CANCEL = auto()
    WAIT = auto()


def next_move(record: Record, job: Job | None, goal: Goal, now: float) -> Record | Call | None:
    """A new record, or something to ask of Flink. None: nothing is left to do."""
    if record.step is Step.SUBMITTING:
        return Call.SUBMIT
    outdated = goal.runs and goal.exactly and goal.content != record.content
    if job and job.alive:
        if outdated or not goal.runs or record.step is Step.STOPPING:
            return _stop(record, job, goal, now)
        return _keep(record, job)
    if record.active:
        return _ended(record, job)
    if not goal.runs:
        calm = record.but(step=Step.STOPPED if record.step is Step.FAILED else record.step, problem="", retry_at=0)
        return None if calm == record else calm
    if not outdated and (record.step is not Step.STOPPED or now < record.retry_at):
        return Call.WAIT if record.step is Step.STOPPED else None
    run = _later_id(record.run, now)
    return record.but(step=Step.SUBMITTING, run=run, content=goal.content, submitter=goal.submitter, retry_at=0)


def submitted(record: Record, answer: Json, now: float) -> Record:
    """`answer` is what the hook `submit` printed."""
    record = record.but(name=answer.get("name", record.name), folder=answer.get("folder", ""))
    match answer["outcome"]:
        case "Submitted":
            return record.but(step=Step.STARTING, origin=answer["origin"], finished="", problem="")
        case "Refused":
            return record.but(
                step=Step.STOPPED, problem=f"it cannot start: {answer['problem']}", retry_at=int(now) + RETRY_SECONDS
            )
        case "Faulty":
            return record.but(step=Step.FAILED, problem=f"it cannot start: {answer['problem']}")
        case "Pending":
            return record
    return record.but(step=Step(answer["outcome"]), problem="")


def _keep(record: Record, job: Job) -> Record | Call | None:
    if record.step is Step.FAILED:
        return None
    if record.step is Step.RUNNING:  # A problem here is a failed savepoint, for a change that has been withdrawn.
        return record.but(problem="", retry_at=0) if record.problem else None
    if job.checkpointed or (job.batch and job.state == "RUNNING"):
        return record.but(step=Step.RUNNING, saved=record.saved if job.batch else record.run, problem="", retry_at=0)
    return Call.CHECKPOINT if job.state == "RUNNING" and not job.checkpointing else Call.WAIT


def _stop(record: Record, job: Job, goal: Goal, now: float) -> Record | Call:
    # One that does not run, and has never had a checkpoint, has nothing but what it started from.
    stateless = job.state != "RUNNING" and record.saved != record.run and not job.checkpointed
    if not goal.savepoint or (stateless and record.step is not Step.STOPPING):
        return Call.WAIT if job.state == "CANCELLING" else Call.CANCEL
    if record.step is not Step.STOPPING:
        if job.state != "RUNNING" or now < record.retry_at:
            return Call.WAIT
        return record.but(step=Step.STOPPING, trigger=_later_id(record.trigger or record.run, now))
    if job.savepoint is None:  # It has not been asked for, or the leader has changed.
        return Call.STOP
    if job.savepoint.failure:
        step = Step.RUNNING if record.saved == record.run else Step.STARTING
        problem = f"it keeps running, since its savepoint failed: {job.savepoint.failure}"
        return record.but(step=step, problem=problem, retry_at=int(now) + RETRY_SECONDS)
    return Call.WAIT


def _ended(record: Record, job: Job | None) -> Record | Call:
    stopped = record.but(step=Step.STOPPED, problem="", retry_at=0)
    savepoint = job.savepoint if job and record.step is Step.STOPPING else None
    if savepoint and savepoint.location:
        return stopped.but(saved=record.run, savepoint=savepoint.location)
    if savepoint and not savepoint.failure:
        return Call.WAIT
    if job is None and record.step is Step.RUNNING and record.saved != record.run:
        return stopped.but(
            step=Step.FAILED, problem="Flink has forgotten this batch job, which may or may not have ended"
        )
    if job is None or job.state == "CANCELED":
        return stopped
    if job.state == "FINISHED":
        # Flink forgets a savepoint's result after some minutes. If there is none in the bucket, the next run says so.
        ours = record.step is Step.STOPPING and savepoint is None and not job.batch
        return (
            stopped.but(saved=record.run, savepoint="")
            if ours
            else stopped.but(step=Step.FINISHED, finished=record.run)
        )
    return stopped if savepoint else stopped.but(step=Step.FAILED, problem=f"it has failed, with {job.failure}")


def _later_id(earlier: str, now: float) -> str:
    """Ids sort by age, even where a clock has gone back."""
    return f"{max(int(now * 1000) << 64, int(earlier or '0', 16) + 1):032x}"
