import struct

import pytest

from operators.engines.flink import course, judgement
from operators.engines.flink.course import Call, Goal, Record, Step, next_move
from operators.engines.flink.image.hooks.flink_member import declaration, history
from operators.engines.flink.image.hooks.flink_member.declaration import Faulty, Start
from operators.engines.flink.image.hooks.flink_member.history import History
from operators.engines.flink.image.hooks.flink_member.submission import cause, client_arguments, masked
from operators.engines.flink.readings import Dashboard, Job, Savepoint
from operators.runtime.contract import Peer
from platform_core.resources.revision import Pin
from platform_core.resources.spec import RunState
from platform_core.resources.status import ClusterStatus, Health, MemberStatus, Wait

NOW = 2_000_000_000
FIRST, SECOND, THIRD = (f"{n:032x}" for n in (1, 2, 3))
RUN, STOP, CHANGE = Goal(True, "jm", "old"), Goal(False, "jm", "old"), Goal(True, "jm", "new")
RUNNING = Record(step=Step.RUNNING, run=FIRST, content="old", saved=FIRST, name="counter")
STOPPING = RUNNING.but(step=Step.STOPPING, trigger=SECOND)
STARTING = RUNNING.but(step=Step.STARTING, saved="")


def job(state="RUNNING", **fields):
    return Job(FIRST, "counter", state, **fields)


@pytest.mark.parametrize(
    ("record", "seen", "goal", "move"),
    [
        (RUNNING, job(), RUN, None),
        (RUNNING, job("SUSPENDED"), RUN, None),
        (RUNNING, job(), Goal(True, "jm", "new", exactly=False), None),
        (RUNNING, job(), STOP, Step.STOPPING),
        (RUNNING, job(), CHANGE, Step.STOPPING),
        (RUNNING, job("RESTARTING"), STOP, Call.WAIT),
        (RUNNING, job("RESTARTING"), Goal(False, savepoint=False), Call.CANCEL),
        (RUNNING, None, RUN, Step.STOPPED),
        (RUNNING, job("CANCELED"), RUN, Step.STOPPED),
        (RUNNING, job("FINISHED"), RUN, Step.FINISHED),
        (RUNNING, job("FAILED"), RUN, Step.FAILED),
        (STARTING, job("CREATED"), RUN, Call.WAIT),
        (STARTING, job(), RUN, Call.CHECKPOINT),
        (STARTING, job(checkpointed=True), RUN, Step.RUNNING),
        (STARTING, job(batch=True), RUN, Step.RUNNING),
        (STARTING, job("RESTARTING"), STOP, Call.CANCEL),
        (STARTING, job("RESTARTING", checkpointed=True), STOP, Call.WAIT),
        (STOPPING, job(), STOP, Call.STOP),
        (STOPPING, job(savepoint=Savepoint()), RUN, Call.WAIT),
        (STOPPING, job("FINISHED", savepoint=Savepoint()), STOP, Call.WAIT),
        (STOPPING, job("FINISHED", savepoint=Savepoint("s3://b/p")), STOP, Step.STOPPED),
        (STOPPING, job("FINISHED"), STOP, Step.STOPPED),
        (STOPPING, job("FINISHED", savepoint=Savepoint(failure="it had ended")), STOP, Step.FINISHED),
        (STOPPING, job("FINISHED", batch=True), STOP, Step.FINISHED),
        (RUNNING.but(saved=""), None, RUN, Step.FAILED),
        (STOPPING, None, STOP, Step.STOPPED),
        (RUNNING.but(step=Step.SUBMITTING), None, STOP, Call.SUBMIT),
        (RUNNING.but(step=Step.FAILED), None, RUN, None),
        (RUNNING.but(step=Step.FAILED), None, CHANGE, Step.SUBMITTING),
        (RUNNING.but(step=Step.FAILED), None, STOP, Step.STOPPED),
        (RUNNING.but(step=Step.FINISHED), None, RUN, None),
        (RUNNING.but(step=Step.STOPPED), None, STOP, None),
    ],
)
def test_the_next_move(record, seen, goal, move):
    made = next_move(record, seen, goal, NOW)
    assert (made.step if isinstance(made, Record) else made) == move


def test_a_failed_savepoint_never_costs_the_job_and_is_tried_again_under_a_new_id():
    failed = next_move(STOPPING, job(savepoint=Savepoint(failure="it expired")), STOP, NOW)
    assert (failed.step, "it expired" in failed.problem) == (Step.RUNNING, True)
    assert {next_move(failed, job(state), STOP, NOW + 1) for state in ("RUNNING", "RESTARTING")} == {Call.WAIT}
    assert next_move(failed, job(), STOP, NOW + course.RETRY_SECONDS).trigger > STOPPING.trigger
    assert next_move(failed, job(), RUN, NOW + 1).problem == ""


def test_each_run_has_a_later_id_whatever_the_clock_says_and_the_record_survives_its_storage():
    first = next_move(Record(), None, RUN, NOW)
    refused = course.submitted(first, {"outcome": "Refused", "problem": "no jar"}, NOW)
    assert Record.model_validate({k: v for k, v in refused.remembered().items() if v}) == refused
    assert next_move(refused, None, RUN, NOW + 1) is Call.WAIT
    second = next_move(refused, None, CHANGE, NOW - 3600)
    assert (len(second.run), second.run > first.run, second.content) == (32, True, "new")


@pytest.mark.parametrize(
    ("record", "state", "shown", "trouble"),
    [
        (RUNNING, "RUNNING", "Running", None),
        (RUNNING, "CREATED", "Restarting", "the job counter: it is returning from its last checkpoint"),
        (RUNNING, "RESTARTING", "Restarting", "the job counter: it is restarting"),
        (STARTING, "CREATED", "Starting", None),
    ],
)
def test_a_cluster_is_not_well_while_its_job_is_on_its_way_back(record, state, shown, trouble):
    leader = Peer("jm", "jobmanager", 0, "host", "address")
    survey = judgement.survey([leader], ["jm"], (leader, Dashboard({}, job(state))), record=record, goal=RUN, now=NOW)
    assert (survey.jobs[0].state, survey.trouble, survey.unprepared) == (shown, trouble, True)


def past(*paths, saved=""):
    return History.of(paths, before=THIRD, saved=saved)


def test_a_run_starts_from_the_latest_state_of_the_latest_run_that_had_any():
    ids = {f"{FIRST}/chk-9": 9, f"{FIRST}/savepoint-ab-cd": 10, f"{FIRST}/chk-8": 8, f"{THIRD}/chk-11": 11}
    assert past(*(f"{folder}/_metadata" for folder in ids)).latest(ids.get) == f"{FIRST}/savepoint-ab-cd"
    assert past().latest(ids.get) is None


def test_a_run_whose_state_is_gone_or_damaged_fails_loudly_instead_of_starting_over():
    with pytest.raises(Faulty, match=f"no checkpoint or savepoint of the last run, {SECOND}"):
        past(f"{FIRST}/chk-1/_metadata", saved=SECOND).latest(lambda _: 1)
    assert history.snapshot_id("p", struct.pack(">IiQ", 0x4960672D, 5, 42)) == 42
    with pytest.raises(Faulty, match="p is damaged"):
        history.snapshot_id("p", b"<html>not found</html>"[:16])


def test_an_order_to_start_afresh_is_spent_only_by_a_run_that_came_to_something():
    order, state = Start("nothing", "aa"), f"{FIRST}/chk-1/_metadata"
    assert not past(state, f"{FIRST}/start-aa").is_new(order)
    failed = past(state, f"{SECOND}/start-aa")
    assert (failed.is_new(order), failed.void_marks) == (True, [f"{SECOND}/start-aa"])


def test_an_order_to_run_again_is_spent_by_a_run_that_finishes_without_state():
    assert not History.of([f"{FIRST}/start-aa"], before=SECOND, saved="", finished=FIRST).is_new(Start("nothing", "aa"))


def test_a_script_cannot_choose_the_state_that_it_starts_from(tmp_path):
    (tmp_path / "job.properties").write_text("sql=job.sql")
    (tmp_path / "job.sql").write_text("-- SET 'state.savepoints.dir' = 'a';\nset\n'execution.savepoint.path' = 'b';")
    with pytest.raises(Faulty, match=r"job.sql sets execution.savepoint.path"):
        declaration.read(tmp_path)


@pytest.mark.parametrize(
    ("health", "waits", "still"),
    [("Serving", [], False), ("Serving", ["Replace"], True), ("Recovering", ["Replace"], False), ("Failed", [], True)],
)
def test_the_job_comes_back_while_a_rollout_waits_for_a_person(health, waits, still):
    member = MemberStatus.model_construct(pin=Pin.model_construct(state=RunState.RUNNING), health=Health(health))
    status = ClusterStatus(waiting=[Wait(action=action, reasons=[]) for action in waits])
    assert judgement.stands_still(status.model_copy(update={"members": [member]})) is still


def test_old_runs_expire_but_never_the_one_that_is_started_from():
    runs = [f"{n:032x}" for n in range(1, history.KEPT + 3)]
    many = History.of([f"{run}/chk-1/_metadata" for run in runs], before="f" * 32, saved="")
    assert many.expired(f"s3://b/runs/{runs[0]}/chk-1") == [runs[1]]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name=a", "give either sql or jar"),
        ("sql=missing.sql", "no file missing.sql"),
        ("sql=../job.properties", "line 1: sql must be"),
        ("jar=a.jar\nparalelism=2", "line 2: paralelism is none of"),
        ("jar=https://me:token@example.com/a.jar", "without a login"),
        ("jar=a.jar\nstart.id=2", "start.id needs start.from"),
        ("jar=a.jar\narguments='a", "arguments cannot be read"),
    ],
)
def test_a_faulty_declaration_names_its_fault(tmp_path, text, problem):
    (tmp_path / "job.properties").write_text(text)
    with pytest.raises(Faulty, match=problem):
        declaration.read(tmp_path)


def test_a_jobs_arguments_reach_it_as_text_after_its_savepoint(tmp_path):
    text = "\ufeffjar=a.jar\r\nclass=x.Y\r\narguments=--to '$(id) b'\r\n"
    (tmp_path / "job.properties").write_bytes(text.encode())
    words = client_arguments(declaration.read(tmp_path), FIRST, tmp_path / "j.jar", "s3://b/runs", "s3://b/p")
    assert words[words.index("--fromSavepoint") + 1] == "s3://b/p"
    assert words[-5:] == ["--class", "x.Y", str(tmp_path / "j.jar"), "--to", "$(id) b"]


def test_the_clients_innermost_cause_is_reported_without_secrets():
    trace = "a.b.ProgramException: It failed.\n\tat x\nCaused by: a.SqlException: hunter2 is wrong"
    trace += "\nCaused by: a.EOFException"
    assert masked(cause(trace), ["hunter2"]) == "SqlException: ******** is wrong"
