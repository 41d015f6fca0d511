"""A job's driver: what its pod is made of, and what the state of that pod means."""

import json
from datetime import datetime

from operators.runtime.caches import deleting
from operators.runtime.templates import environment
from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.job import JobPhase, JobStatus
from platform_core.resources.quantity import Resources

GATE = f"{names.GROUP}/recorded"
"""Keeps the pod from being scheduled until the job's status names it."""
SPEC_KEY = "job.json"

_NOT_AGAIN = "it is not submitted again"


def name_for(job: Json, part: str) -> str:
    """No member is named so, since a member's name ends in a number."""
    return f"{job['metadata']['name']}-{job['metadata']['uid'][:5]}-{part}"


def metadata_for(job: Json, part: str) -> Json:
    """For an object that goes when its job does."""
    metadata = job["metadata"]
    owner = {"apiVersion": job["apiVersion"], "kind": job["kind"], "name": metadata["name"], "uid": metadata["uid"]}
    owners = [owner | {"controller": True}]
    return {"namespace": metadata["namespace"], "name": name_for(job, part), "ownerReferences": owners}


def pod_for(job: Json, resources: Resources, template: Json, values: dict[str, str]) -> Json:
    """`template` is a member's own, so that the driver has the version and the files that the cluster runs with."""
    spec, labels = template["spec"], template["metadata"]["labels"]
    engine = next(container for container in spec["containers"] if container["name"] == names.ENGINE_CONTAINER)
    volumes = [each for each in spec["volumes"] if "persistentVolumeClaim" not in each]
    mounts = [mount for mount in engine["volumeMounts"] if any(mount["name"] == each["name"] for each in volumes)]
    rules = [each for each in engine["env"] if each["name"] == "MOORAGE_RULES"]
    container = {
        "command": ["/script/engine/submit"],
        "env": [*rules, environment("MOORAGE_VALUES", json.dumps(values))],
        "resources": resources.wire(),
        "volumeMounts": [*mounts, {"name": "job", "mountPath": "/run/moorage/job"}],
        **{key: engine[key] for key in ("name", "image", "securityContext")},
    }
    own_labels = {names.ENGINE: labels[names.ENGINE], names.RUNS_ON: labels[names.CLUSTER_UID]}
    return {
        "metadata": metadata_for(job, "driver") | {"labels": own_labels},
        "spec": {
            "restartPolicy": "Never",
            "schedulingGates": [{"name": GATE}],
            "terminationGracePeriodSeconds": 30,
            "automountServiceAccountToken": False,
            "enableServiceLinks": False,
            **{key: spec[key] for key in ("serviceAccountName", "securityContext")},
            "containers": [container],
            "volumes": [*volumes, {"name": "job", "secret": {"secretName": name_for(job, "spec")}}],
        },
    }


def is_gated(pod: Json) -> bool:
    return _unscheduled(pod).get("reason") == "SchedulingGated"


def has_started(pod: Json) -> bool:
    state = _state(pod)
    return "running" in state or bool(state.get("terminated", {}).get("startedAt"))


def after(
    before: JobStatus, pod: Json | None, node: Json | None, *, stop: JobStatus | None, now: datetime
) -> JobStatus:
    """`pod` is the one on record, if that still exists. `stop` is the end that the job is to be brought to."""

    def ended(phase: JobPhase, message: str, **more: object) -> JobStatus:
        if stop and phase is not JobPhase.SUCCEEDED:
            phase, message = stop.phase, stop.message
        return before.model_copy(update={"phase": phase, "message": message, "ended_at": now} | more)

    if pod is None:
        return ended(JobPhase.FAILED, f"its driver's pod was deleted, so how far it came is unknown; {_NOT_AGAIN}")
    state, status = _state(pod), pod.get("status", {})
    if began := (state.get("running") or state.get("terminated") or {}).get("startedAt"):
        before = before.model_copy(update={"started_at": datetime.fromisoformat(began)})
    if end := state.get("terminated"):
        code = end["exitCode"]
        if code == 0:
            return ended(JobPhase.SUCCEEDED, "", exit_code=0)
        cause = status.get("message") or _CAUSES.get("Deleted" if deleting(pod) else end.get("reason"), "")
        return ended(JobPhase.FAILED, f"its driver ended with exit code {code}{cause and ': '}{cause}", exit_code=code)
    if status.get("phase") == "Failed":
        return ended(JobPhase.FAILED, f"its driver's pod was ended: {status.get('message', 'no reason given')}")
    if (home := pod["spec"].get("nodeName")) and not (node and node["ready"]):
        if deleting(pod) or stop:
            return ended(JobPhase.FAILED, f"its node {home} was lost, so how far it came is unknown; {_NOT_AGAIN}")
        return before.model_copy(update={"message": f"its node {home} is lost, and may yet come back"})
    if "running" in state:
        return before.model_copy(update={"phase": JobPhase.RUNNING, "message": "it is being stopped" if stop else ""})
    if stop and not home:
        return ended(stop.phase, stop.message)
    return before.model_copy(update={"message": _why_pending(pod)})


_CAUSES = {
    "OOMKilled": "it ran out of memory; give it more in spec.resources",
    "Deleted": f"its pod was deleted or evicted; {_NOT_AGAIN}",
}


def _why_pending(pod: Json) -> str:
    if (held := _unscheduled(pod)).get("reason") == "Unschedulable":
        return f"no node can take its driver yet: {held.get('message')}"
    waiting = _state(pod).get("waiting", {}).get("reason", "ContainerCreating")
    return "its driver is starting" if waiting == "ContainerCreating" else f"its driver cannot start yet: {waiting}"


def _unscheduled(pod: Json) -> Json:
    conditions = pod.get("status", {}).get("conditions", [])
    return next((each for each in conditions if (each["type"], each["status"]) == ("PodScheduled", "False")), {})


def _state(pod: Json) -> Json:
    containers = pod.get("status", {}).get("containerStatuses", [])
    return next((each["state"] for each in containers if each["name"] == names.ENGINE_CONTAINER), {})
