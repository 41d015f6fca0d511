"""What the master's answer means. A worker serves while the master would give it executors."""

from collections.abc import Sequence
from dataclasses import dataclass

from operators.engines.spark.definition import MASTER, WORKER
from operators.engines.spark.readings import Application, Master, Worker
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import EngineJob, Health, JobState, MemberStatus, Verdict

MOST_JOBS = 50
_LONGEST_NAME = 100


@dataclass(frozen=True, kw_only=True)
class SparkSurvey(Survey):
    master: Master | None = None


def survey(peers: Sequence[Peer], master: Master | None) -> SparkSurvey:
    workers = [peer for peer in peers if peer.pool == WORKER and peer.address]
    if master is None:
        waits = Report(Health.RECOVERING, "it waits for the master")
        return SparkSurvey(reports={peer.name: waits for peer in workers})

    # The master lists the dead for a quarter of an hour, and a new pod may have the address of one.
    living = {worker.address: worker for worker in master.workers if worker.state != "DEAD"}
    reports = {peer.name: _worker(living.get(peer.address or "")) for peer in workers}
    reports |= {peer.name: _master(master) for peer in peers if peer.pool == MASTER}
    offered = max((worker.memory_mib for worker in living.values()), default=0)
    oldest = sorted(master.applications, key=lambda application: application.id)[:MOST_JOBS]
    return SparkSurvey(reports=reports, jobs=[_job(each, offered) for each in oldest], master=master)


def _master(master: Master) -> Report:
    if master.state != "ALIVE":
        return Report(Health.RECOVERING, "it is calling the workers and applications that it had", role=MASTER)
    states = [application.state for application in master.applications]
    metrics = {"running_applications": states.count("RUNNING"), "waiting_applications": states.count("WAITING")}
    return Report(Health.SERVING, role=MASTER, leader=True, metrics=metrics)


def _worker(worker: Worker | None) -> Report:
    if worker is None or worker.state == "UNKNOWN":
        return Report(Health.RECOVERING, "it has not registered with the master")
    if worker.state == "DECOMMISSIONED":
        return Report(Health.FAILED, "it was decommissioned, and takes no executors; restart it", role=WORKER)
    used = {"cores_used": worker.cores_used, "memory_used_bytes": worker.memory_used_mib * 2**20}
    return Report(Health.SERVING, role=WORKER, metrics={"cores": worker.cores} | used)


def _job(application: Application, offered_mib: int) -> EngineJob:
    state, message = JobState.RUNNING, ""
    if application.state == "WAITING":
        state, message = JobState.STARTING, "it waits for free cores and memory"
        if 0 < offered_mib < application.executor_mib:
            message = f"its executors need {application.executor_mib} MiB, and no worker offers over {offered_mib} MiB"
    elif application.state != "RUNNING":
        state, message = JobState.UNKNOWN, "the master has not heard from it since it restarted"
    facts = {"Application ID": application.id}
    return EngineJob(name=application.name[:_LONGEST_NAME], state=state, message=message, facts=facts)


def can_stop(seen: SparkSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if member.pool == MASTER:
        return Verdict(warnings=["no application can start until the master is back; those that run go on"])
    if seen.master is None or seen.master.state != "ALIVE":
        return Verdict(blockers=["the master is not serving, and no worker can be decommissioned without it"])
    workers = [other for other in others if other.pool == WORKER]
    if not workers:
        return Verdict(warnings=["it is the only worker, so applications stand still until it is back"])
    if member.serving and not any(other.serving for other in workers):
        down = ", ".join(other.name for other in workers)
        return Verdict(blockers=[f"with {down} down, no worker would be left to take its tasks and blocks"])
    return Verdict()
