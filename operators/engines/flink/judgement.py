"""What the readings mean, for the members and for the job."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from operators.engines.flink.course import Goal, Record, Step, next_move
from operators.engines.flink.definition import JOBMANAGER, TASKMANAGER
from operators.engines.flink.readings import Dashboard, Job
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import ClusterStatus, EngineJob, Health, JobState, MemberStatus, Verdict

MOST_JOBS = 50

_LONGEST_NAME = 100
_ESCAPE = "to go on from its last checkpoint instead, set upgradeMode to LastCheckpoint"
_STATES = {
    "INITIALIZING": JobState.STARTING,
    "CREATED": JobState.STARTING,
    "RUNNING": JobState.RUNNING,
    "CANCELLING": JobState.STOPPED,
}


@dataclass(frozen=True, kw_only=True)
class FlinkSurvey(Survey):
    record: Record
    leader: Peer | None = None
    job: Job | None = None
    idle: bool = False
    """No job is there that a restart could disturb."""


def is_rolling(status: ClusterStatus) -> bool:
    return status.stable_revision != status.revision


def stands_still(status: ClusterStatus) -> bool:
    """Whether a rollout waits for a person. It does not for a member that is on its way back."""
    down = [member for member in status.members if member.running and not member.serving]
    gone = [member for member in down if member.health is Health.FAILED or (member.pod and member.pod.node_lost)]
    waits = any(wait.action in ("Replace", "FinishRollout") for wait in status.waiting)
    return bool(waits or gone or status.halt) and down == gone and status.operation is None


def goal_for(status: ClusterStatus, *, runs: bool, savepoint: bool) -> Goal | None:
    """While a rollout is held, the old job stays or comes back. None if no JobManager could submit it."""
    held = is_rolling(status) and stands_still(status)
    revision = status.stable_revision if held else status.revision
    serving = [member for member in status.pool(JOBMANAGER) if member.serving]
    submitter = min(serving, key=lambda member: member.pin.revision != revision, default=None)
    if submitter is None or (summary := status.summary(submitter.pin.revision)) is None:
        return None
    return Goal(
        runs, submitter.name, summary.content, exactly=not held and summary.number == revision, savepoint=savepoint
    )


def survey(
    peers: Sequence[Peer],
    answering: Sequence[str],
    led: tuple[Peer, Dashboard] | None,
    *,
    record: Record,
    goal: Goal | None,
    savepoint: bool = True,
    now: float,
) -> FlinkSurvey:
    """`goal` is None while the rollout has the say."""
    if led is None:
        waits = Report(Health.RECOVERING, "no JobManager leads")
        reports = {peer.name: waits for peer in peers if peer.name in answering or peer.pool == TASKMANAGER}
        unknown = EngineJob(name=record.name, state=JobState.UNKNOWN, message=waits.message, facts=_facts(record))
        shown = unknown if record.active else _declared(record, None)
        return FlinkSurvey(
            reports=reports,
            record=record,
            jobs=[shown] if shown and shown.name else [],
            unprepared=record.active,
            idle=not (record.active and savepoint),
        )

    leader, dashboard = led
    job, shown = dashboard.declared, _declared(record, dashboard.declared)
    reports = {peer.name: _taskmanager(peer, dashboard) for peer in peers if peer.pool == TASKMANAGER}
    reports |= {name: Report(Health.SERVING, role="standby") for name in answering}
    reports[leader.name] = Report(Health.SERVING, role="leader", leader=True, metrics=_metrics(shown, job, goal, now))
    others = [
        EngineJob(name=each.name[:_LONGEST_NAME], state=_state(each), facts={"Job ID": each.id})
        for each in dashboard.others
        if each.alive
    ]
    at_work = record.active or bool(job and job.alive)
    move = goal and next_move(record, job, goal, now)
    return FlinkSurvey(
        reports=reports,
        record=record,
        leader=leader,
        job=job,
        jobs=[*filter(None, [shown]), *sorted(others, key=lambda each: each.facts["Job ID"])[:MOST_JOBS]],
        trouble=_trouble(record, shown),
        upkeep=None if not (goal and move) else "the job runs from its latest state" if goal.runs else "the job stops",
        unprepared=at_work,
        idle=not (at_work or others),
    )


def _taskmanager(peer: Peer, dashboard: Dashboard) -> Report:
    known = dashboard.taskmanagers.get(peer.name)
    if known is None or not any(f"@{host}:" in known.path for host in (peer.address, f"[{peer.address}]")):
        return Report(Health.RECOVERING, "it has not registered with the leader")
    return Report(Health.SERVING, role=TASKMANAGER, metrics={"slots": known.slots, "free_slots": known.free_slots})


def _state(job: Job) -> JobState:
    state = _STATES.get(job.state, JobState.RESTARTING)
    return JobState.RESTARTING if state is JobState.STARTING and job.failure else state


def _declared(record: Record, job: Job | None) -> EngineJob | None:
    if record.step is Step.UNDECLARED or not record.name:
        return None
    message = record.problem
    if job and job.alive:
        state = _state(job)
        if state is JobState.STARTING and record.step is Step.RUNNING:
            state, message = JobState.RESTARTING, "it is returning from its last checkpoint"
        elif state is JobState.RESTARTING:
            message = f"it is restarting{job.failure and ', after '}{job.failure}"
    elif record.step is Step.FINISHED:
        state, message = JobState.FINISHED, "to run it again, give start.from, or a new start.id, in job.properties"
    elif record.problem:
        state = JobState.FAILED
    else:
        state = JobState.STARTING if record.step is Step.SUBMITTING else JobState.STOPPED
    return EngineJob(name=record.name, state=state, message=message, facts=_facts(record))


def _facts(record: Record) -> dict[str, str]:
    facts = {"Job ID": record.run, "Started from": record.origin, "Last savepoint": record.savepoint}
    return {title: value for title, value in facts.items() if value}


def _trouble(record: Record, shown: EngineJob | None) -> str | None:
    if shown is None or shown.state is JobState.FINISHED or not shown.message:
        return None
    stuck = shown.state is JobState.RUNNING and record.step is not Step.FAILED
    return f"the job {shown.name}: {shown.message}{f'; {_ESCAPE}' if stuck else ''}"


def _metrics(shown: EngineJob | None, job: Job | None, goal: Goal | None, now: float) -> Mapping[str, float]:
    at_rest = shown is None or shown.state in (JobState.RUNNING, JobState.FINISHED) or (goal and not goal.runs)
    taken = job.checkpointed_at if job and job.alive else None
    return {"job_down": 0.0 if at_rest else 1.0} | ({"checkpoint_age_seconds": max(now - taken, 0)} if taken else {})


def can_stop(seen: FlinkSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    peers = [other for other in others if other.pool == member.pool]
    what = "JobManager" if member.pool == JOBMANAGER else "TaskManager"
    if not peers:
        return Verdict(warnings=[f"it is the only {what}, so jobs stand still until it is back"], idle=seen.idle)
    if member.serving and not any(peer.serving for peer in peers):
        return Verdict(blockers=[f"with {', '.join(peer.name for peer in peers)} down, no {what} would be left"])
    if member.pool == JOBMANAGER and not member.leader:
        return Verdict(idle=seen.idle or (member.serving and seen.leader is not None))
    warning = "jobs go back to their last checkpoints, unless a rollout has stopped them with a savepoint"
    return Verdict(
        warnings=[warning] if any(job.state is JobState.RUNNING for job in seen.jobs) else [], idle=seen.idle
    )
