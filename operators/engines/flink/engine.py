"""Flink's side of the engine contract. All of its verbs move the declared job one step towards a goal."""

import asyncio
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from operators.engines.flink import course, judgement, readings
from operators.engines.flink.course import Call, Goal, Record, Step
from operators.engines.flink.definition import DEFINITION, JOBMANAGER, JOBMANAGER_PORTS, METRICS_PORT, TASKMANAGER_PORTS
from operators.engines.flink.judgement import FlinkSurvey
from operators.engines.flink.readings import Api, Dashboard
from operators.engines.flink.spec import FlinkSpec, UpgradeMode
from operators.images.recipes import CONDA, MAVEN, WEB, Recipe
from operators.runtime import web, znodes
from operators.runtime.contract import DONE, Context, Credentials, Engine, EngineError, Peer, PodShape, Progress
from platform_core.resources.status import MemberStatus, Verdict

ANSWER_SECONDS = 3
CALL_SECONDS = 20

_DOING = {
    Step.SUBMITTING: "the job is being submitted",
    Step.STARTING: "the job has yet to run, and to take a checkpoint",
    Step.STOPPING: "the job is taking its savepoint",
    Step.RUNNING: "the job has to run before it can take a savepoint; upgradeMode LastCheckpoint does without one",
}


class FlinkEngine(Engine[FlinkSurvey]):
    definition = DEFINITION
    spec_model = FlinkSpec
    username = "flink"
    mounts_backup_location = True
    quickest_poll_seconds = 1
    alerts = Path(__file__).parent / "alerts.yaml"

    def recipe(self, version: str) -> Recipe:
        return Recipe("flink", version, Path(__file__).parent / "image", base=WEB, tools=(CONDA, MAVEN))

    def pod(self, pool: str) -> PodShape:
        metrics = {"metrics": METRICS_PORT}
        if pool == JOBMANAGER:  # Clients come through the gate, so its port is the first.
            return PodShape(
                ports={**web.GATE.ports, **JOBMANAGER_PORTS, **metrics},
                sidecars=[replace(web.GATE, ports={})],
                grace_seconds=30,
            )
        return PodShape(ports=TASKMANAGER_PORTS | metrics, grace_seconds=30)

    def uri(self, host: str, credentials: Credentials) -> str:
        return f"http://{host}:{web.PORT}"

    def topology(self, context: Context, sizes: Mapping[str, int]) -> Mapping[str, str]:
        return {"flink.folder": f"flink/{context.cluster.name}-{context.credentials.lineage}"}

    async def observe(self, context: Context) -> FlinkSurvey:
        status = context.cluster.status
        record = Record.model_validate(status.engine_state)
        peers = [peer for peer in context.reachable if peer.pool == JOBMANAGER]
        answers = dict(
            zip((peer.name for peer in peers), await asyncio.gather(*map(readings.leads, peers)), strict=True)
        )
        claimants = [peer for peer in peers if answers[peer.name]]
        # Of two that both claim it, one has yet to notice. What it says of the job would be out of date.
        led = await _dashboard(context, claimants[0], record) if len(claimants) == 1 else None
        its_own = not judgement.is_rolling(status) or judgement.stands_still(status)
        answering = [name for name, answer in answers.items() if answer is not None]
        goal = _goal(context) if its_own else None
        return judgement.survey(
            context.peers,
            answering,
            led,
            record=record,
            goal=goal,
            savepoint=_takes_savepoints(context),
            now=time.time(),
        )

    def can_stop(self, survey: FlinkSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
        return judgement.can_stop(survey, member, others)

    async def before_rollout(self, context: Context, survey: FlinkSurvey) -> Progress:
        return (
            await _advance(context, survey, _goal(context, stop=True)) if survey.unprepared or survey.leader else DONE
        )

    async def after_rollout(self, context: Context, survey: FlinkSurvey) -> Progress:
        """A revision is proven by a job that runs and has taken a checkpoint."""
        progress = await _advance(context, survey, _goal(context))
        return Progress(done=False) if progress.done and survey.record.step is Step.FAILED else progress

    async def upkeep(self, context: Context, survey: FlinkSurvey) -> Progress:
        return await _advance(context, survey, _goal(context))

    async def set_password(self, context: Context, survey: FlinkSurvey) -> Progress:
        return await web.take_password(context, JOBMANAGER)

    async def finalize(self, context: Context) -> Progress:
        return await znodes.finalize(context)


def _spec(context: Context) -> FlinkSpec:
    return context.cluster.spec if isinstance(context.cluster.spec, FlinkSpec) else FlinkSpec()


def _takes_savepoints(context: Context) -> bool:
    return _spec(context).upgrade_mode is UpgradeMode.SAVEPOINT


def _goal(context: Context, *, stop: bool = False) -> Goal | None:
    runs = not (stop or _spec(context).suspended)
    return judgement.goal_for(context.cluster.status, runs=runs, savepoint=_takes_savepoints(context))


async def _dashboard(context: Context, leader: Peer, record: Record) -> tuple[Peer, Dashboard] | None:
    try:
        async with asyncio.timeout(3 * ANSWER_SECONDS), web.session(context.credentials, ANSWER_SECONDS) as session:
            trigger = record.trigger if record.step is Step.STOPPING else ""
            return leader, await Api(session, leader).dashboard(
                record.run, trigger, expected=record.active and record.step is not Step.SUBMITTING
            )
    except (*readings.UNANSWERED, KeyError):
        return None


async def _advance(context: Context, survey: FlinkSurvey, goal: Goal | None) -> Progress:
    if survey.leader is None or goal is None:
        return Progress(done=False, message="no JobManager leads")
    record = survey.record
    match course.next_move(record, survey.job, goal, time.time()):
        case None:
            return DONE
        case Record() as record:
            pass
        case Call.SUBMIT:
            record = await _submit(context, record, goal)
        case Call() as call if call is not Call.WAIT:
            await _ask(context, survey.leader, record, call)
    return Progress(done=False, message=record.problem or _DOING.get(record.step), remember=record.remembered())


async def _submit(context: Context, record: Record, goal: Goal) -> Record:
    if all(peer.name != record.submitter for peer in context.reachable):  # Its client has ended with its container.
        return record.but(submitter=goal.submitter, content=goal.content)
    arguments = [record.run, record.saved, record.finished]
    answer = await context.run(record.submitter, "/script/engine/submit", *arguments, timeout=CALL_SECONDS)
    return course.submitted(record, json.loads(answer), time.time())


async def _ask(context: Context, leader: Peer, record: Record, call: Call) -> None:
    stop = {"triggerId": record.trigger, "drain": False, "targetDirectory": record.folder}
    method, path, body = {
        Call.CHECKPOINT: ("POST", "/checkpoints", {}),
        Call.STOP: ("POST", "/stop", stop),
        Call.CANCEL: ("PATCH", "?mode=cancel", None),
    }[call]
    try:
        async with web.session(context.credentials, CALL_SECONDS) as session:
            await Api(session, leader).call(method, f"/jobs/{record.run}{path}", body)
    except readings.UNANSWERED as error:
        cause = getattr(error, "message", type(error).__name__)
        raise EngineError(f"Flink did not take the request to {call.name.lower()} the job: {cause}") from error
