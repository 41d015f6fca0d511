"""What Kubernetes' statuses mean, in the API's words. Nothing here does I/O."""

from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum

from platform_api.workloads import manifests
from platform_api.workloads.family import Family, condition, has_ended, is_deleting, name_of, newest_first
from platform_api.workloads.schemas import ReleasePhase, ReleaseStrategy, ReleaseView, WorkloadStatus
from platform_api.workloads.schemas import WorkloadPhase as Phase
from platform_core.kube import kinds
from platform_core.kube.kinds import Json
from platform_core.resources import workload
from platform_core.resources.schedule import Schedule
from platform_core.resources.workload import WorkloadKind, annotation, label

_STARTING = (None, "ContainerCreating", "PodInitializing")
_OF_A_JOB = "batch.kubernetes.io/job-name"
_OF_AN_OPEN_RELEASE = {Phase.READY: ReleasePhase.READY, Phase.FAILED: ReleasePhase.FAILED}


class Step(StrEnum):
    """How far people have taken a release. That it is being promoted shows in the main Deployment's template."""

    OPEN = "Open"
    SWITCHED = "Switched"
    ENDING = "Ending"


def status_of(family: Family) -> WorkloadStatus:
    if family.kind is WorkloadKind.JOB:
        status = of_job(family, family.main)
    elif family.kind is WorkloadKind.CRON_JOB:
        status = _of_schedule(family)
    else:
        status = _of_pods(family.main, family.living_pods(manifests.STABLE))
        status = status.model_copy(update={"revision": max(family.revisions, default=None)})
        if manifests.has_service(family.kind, family.spec.ports) and not family.service(family.name):
            message = "its Service is missing; any write to the workload makes it again"
            status = status.model_copy(update={"phase": Phase.DEGRADED, "message": message})
    return status.model_copy(update={"phase": Phase.DELETING}) if is_deleting(family.main) else status


def of_job(family: Family, job: Json) -> WorkloadStatus:
    spec, status = job["spec"], job.get("status", {})
    pods = newest_first(family.owned(kinds.POD, job))
    wanted, succeeded, failure = spec.get("completions", 1), status.get("succeeded", 0), condition(job, "Failed")
    phase, message = Phase.RUNNING, f"{succeeded} of {wanted} succeeded"
    if failure:
        phase, message = Phase.FAILED, "; ".join(filter(None, [failure.get("message"), _first_trouble(pods)]))
    elif condition(job, "Complete"):
        phase = Phase.SUCCEEDED
    elif spec.get("suspend"):
        phase = Phase.SUSPENDED
    elif trouble := _first_trouble(pod for pod in pods if not has_ended(pod)):
        message = trouble
    return WorkloadStatus(
        phase=phase,
        message=message,
        wanted=wanted,
        **{key: status.get(key, 0) for key in ("ready", "active", "succeeded", "failed")},
        completed_indexes=status.get("completedIndexes"),
        started_at=status.get("startTime"),
        finished_at=status.get("completionTime") or (failure or {}).get("lastTransitionTime"),
    )


def release_of(family: Family) -> ReleaseView | None:
    if (candidate := family.candidate) is None:
        return None
    new, pods = _of_pods(candidate, family.living_pods(manifests.NEXT)), manifests.pods_of(candidate)
    step, message = step_of(candidate), new.message
    if pods.meaning == family.pods.meaning:
        main = _of_pods(family.main, family.living_pods(manifests.STABLE))
        done = main.phase is Phase.READY or step is Step.ENDING or strategy_of(candidate) is ReleaseStrategy.CANARY
        phase, message = ReleasePhase.PROMOTED if done else ReleasePhase.PROMOTING, main.message
    elif step is Step.ENDING:
        phase = ReleasePhase.ABORTING
    elif step is Step.SWITCHED:
        phase = ReleasePhase.SWITCHED
    else:
        phase = _OF_AN_OPEN_RELEASE.get(new.phase, ReleasePhase.STARTING)
    return ReleaseView(
        strategy=strategy_of(candidate),
        phase=phase,
        message=message,
        replicas=new.wanted,
        ready=new.ready,
        spec=pods.fields,
        files=dict(pods.files),
        service=name_of(candidate) if family.service(name_of(candidate)) else None,
        author=annotation(candidate, workload.AUTHOR) or None,
        note=annotation(candidate, workload.NOTE),
        created_at=candidate["metadata"]["creationTimestamp"],
    )


def step_of(candidate: Json) -> Step:
    return next((each for each in Step if each == annotation(candidate, workload.STEP)), Step.OPEN)


def strategy_of(candidate: Json) -> ReleaseStrategy:
    """Whatever else kubectl has written there gets no traffic unasked."""
    canary = annotation(candidate, workload.STRATEGY) == ReleaseStrategy.CANARY
    return ReleaseStrategy.CANARY if canary else ReleaseStrategy.BLUE_GREEN


def trouble_of(pod: Json) -> str:
    """Why it does not run, if that is more than the time that it takes."""
    if unplaced := condition(pod, "PodScheduled", "False"):
        return str(unplaced.get("message") or unplaced.get("reason", ""))
    for container in pod["status"].get("containerStatuses", ()):
        state = container.get("state", {})
        if (reason := state.get("waiting", {}).get("reason")) not in _STARTING:
            return str(reason)
        # A Job's pod is Running for a moment after its work is done. Any other pod is not meant to end.
        if (ended := state.get("terminated")) and (ended.get("exitCode") or not label(pod, _OF_A_JOB)):
            return f"{ended.get('reason', 'ended')}, with exit code {ended.get('exitCode')}"
    return str(pod["status"].get("reason", ""))


def _first_trouble(pods: Iterable[Json]) -> str:
    return next((f"{name_of(pod)}: {trouble}" for pod in pods if (trouble := trouble_of(pod))), "")


def _of_pods(obj: Json, pods: list[Json]) -> WorkloadStatus:
    """Of a Deployment, a StatefulSet or a DaemonSet."""
    status = obj.get("status", {})
    if obj["kind"] == WorkloadKind.DAEMON_SET:
        wanted = status.get("desiredNumberScheduled", 0)
        keys = ("currentNumberScheduled", "updatedNumberScheduled", "numberAvailable")
    else:
        wanted, keys = obj["spec"]["replicas"], ("replicas", "updatedReplicas", "availableReplicas")
    present, updated, ready = (status.get(key, 0) for key in keys)
    observed = status.get("observedGeneration", 0) >= obj["metadata"]["generation"]
    phase, message = (
        Phase.PROGRESSING,
        f"{ready} of {wanted} ready" + (f", {updated} updated" if updated < wanted else ""),
    )
    trouble = _first_trouble(pods) or (condition(obj, "ReplicaFailure") or {}).get("message", "")
    if not observed:
        message = "Kubernetes has not seen the change yet"
    elif present == updated == ready == wanted:
        phase = Phase.READY
    elif condition(obj, "Progressing", "False"):
        phase, message = Phase.FAILED, f"it has passed its progress deadline; {trouble or message}"
    elif trouble:
        phase, message = Phase.DEGRADED, trouble
    return WorkloadStatus(phase=phase, message=message, observed=observed, wanted=wanted, ready=ready, updated=updated)


def _of_schedule(family: Family) -> WorkloadStatus:
    spec, status = family.spec, family.main.get("status", {})
    jobs = sorted(family.owned(workload.JOB), key=lambda job: job["metadata"]["creationTimestamp"])
    runs = [(name_of(job), of_job(family, job)) for job in jobs]
    phases = [run.phase for _, run in runs]
    active = phases.count(Phase.RUNNING)
    schedule = Schedule(spec.schedule, spec.time_zone or "UTC") if spec.schedule and not spec.suspend else None
    return WorkloadStatus(
        phase=Phase.SUSPENDED if spec.suspend else Phase.RUNNING if active else Phase.SCHEDULED,
        message="".join(f"{name}: {run.phase}, {run.message}" for name, run in runs[-1:]),
        active=active,
        succeeded=phases.count(Phase.SUCCEEDED),
        failed=phases.count(Phase.FAILED),
        last_scheduled_at=status.get("lastScheduleTime"),
        last_succeeded_at=status.get("lastSuccessfulTime"),
        next_runs=schedule.upcoming(datetime.now(UTC)) if schedule else [],
    )
