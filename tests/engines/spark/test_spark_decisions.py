import pytest

from operators.engines.spark import judgement
from operators.engines.spark.image.hooks.spark_member.driver import arguments
from operators.engines.spark.readings import Application, Master, Worker
from operators.runtime.contract import Peer
from platform_core.resources.status import MemberStatus

PEERS = [Peer("s-master-0", "master", 0, "h", "m"), *(Peer(f"s-worker-{n}", "worker", n, "h", f"w{n}") for n in (0, 1))]


def look(*workers, state="ALIVE", applications=()):
    survey = judgement.survey(PEERS, Master(state, workers, applications))
    members = [
        MemberStatus.model_construct(name=p.name, pool=p.pool, health=survey.reports[p.name].health) for p in PEERS
    ]
    return survey, judgement.can_stop(survey, members[1], [members[0], members[2]])


@pytest.mark.parametrize(
    ("other", "state", "blocker"),
    [
        ([Worker("w1", "DEAD"), Worker("w1", "ALIVE")], "ALIVE", None),
        ([Worker("w1", "DEAD")], "ALIVE", "with s-worker-1 down"),
        ([Worker("w1", "DECOMMISSIONED")], "ALIVE", "with s-worker-1 down"),
        ([Worker("w1", "ALIVE")], "RECOVERING", "the master is not serving"),
    ],
)
def test_a_worker_stops_only_if_another_can_take_its_blocks(other, state, blocker):
    blockers = look(Worker("w0", "ALIVE"), *other, state=state)[1].blockers
    assert [each[: len(blocker)] for each in blockers] == ([blocker] if blocker else [])


def test_an_application_that_no_worker_can_hold_says_so():
    survey, _ = look(Worker("w0", "ALIVE", memory_mib=900), applications=[Application("a", "big", "WAITING", 4096)])
    assert survey.jobs[0].message == "its executors need 4096 MiB, and no worker offers over 900 MiB"


def test_a_jobs_files_reach_the_executors_and_its_arguments_come_after_the_application():
    files = dict.fromkeys(["main.py", "lib.py", "words.txt"], "")
    spec = {"application": "main.py", "files": files, "conf": {"spark.files": "a"}, "arguments": ["--master", "local"]}
    words = arguments("count", spec, "spark://m:7077", "10.0.0.1")
    assert {"spark.submit.pyFiles=/tmp/job/lib.py", "spark.files=a,/tmp/job/words.txt"} <= set(words)
    assert (words[:2], words[-3:]) == (["--master", "spark://m:7077"], ["/tmp/job/main.py", "--master", "local"])
