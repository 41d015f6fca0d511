"""Workloads are Kubernetes' own objects. These labels say which of them are Moorage's, and what belongs to which."""

from enum import StrEnum

from platform_core.kube import kinds
from platform_core.kube.kinds import Json, Kind
from platform_core.resources import names

NAME = f"{names.GROUP}/workload"
ID = f"{names.GROUP}/workload-id"
"""On a workload and all its parts. It stands in for the UID, which is not known when the selector is fixed."""
MAIN = f"{names.GROUP}/workload-kind"
"""Only on the object that is the workload."""
TRACK = f"{names.GROUP}/track"
"""On a pod: `stable`, or `next` for one of a release."""

AUTHOR = f"{names.GROUP}/author"
NOTE = f"{names.GROUP}/note"
"""Of the last change to the pods. Kubernetes copies both to the revision that it makes."""
STRATEGY = f"{names.GROUP}/release-strategy"
STEP = f"{names.GROUP}/release-step"
"""On a release's Deployment: how far people have taken it. Every other object follows from these two."""
BY_HAND = f"{names.GROUP}/run-by"
"""On a CronJob's Job that no schedule started: who did."""
REVISION = "deployment.kubernetes.io/revision"

MAINS = f"{NAME},{ID},{MAIN}"
PARTS = f"{NAME},{ID},!{MAIN},!{names.CLUSTER_UID}"
"""Label selectors. No object matches both, or one of them and a cluster's."""


class WorkloadKind(StrEnum):
    DEPLOYMENT = "Deployment"
    STATEFUL_SET = "StatefulSet"
    DAEMON_SET = "DaemonSet"
    JOB = "Job"
    CRON_JOB = "CronJob"


DEPLOYMENT = Kind("apps", "v1", "Deployment", "deployments")
STATEFUL_SET = Kind("apps", "v1", "StatefulSet", "statefulsets")
DAEMON_SET = Kind("apps", "v1", "DaemonSet", "daemonsets")
REPLICA_SET = Kind("apps", "v1", "ReplicaSet", "replicasets")
JOB = Kind("batch", "v1", "Job", "jobs")
CRON_JOB = Kind("batch", "v1", "CronJob", "cronjobs")

MAIN_KINDS = (DEPLOYMENT, STATEFUL_SET, DAEMON_SET, JOB, CRON_JOB)
PART_KINDS = (DEPLOYMENT, REPLICA_SET, kinds.CONTROLLER_REVISION, JOB, kinds.POD, kinds.SERVICE, kinds.PVC)
"""Besides the Secrets that hold files, which are never mirrored."""
BY_NAME = {kind.kind: kind for kind in (*MAIN_KINDS, *PART_KINDS)}


def label(obj: Json, key: str) -> str:
    value: str = obj["metadata"].get("labels", {}).get(key, "")
    return value


def annotation(obj: Json, key: str) -> str:
    value: str = obj["metadata"].get("annotations", {}).get(key, "")
    return value


def is_main(obj: Json) -> bool:
    return all(label(obj, key) for key in (NAME, ID, MAIN))


def job_spec(obj: Json) -> Json:
    """The spec that has the pod template: a CronJob's lies two levels down."""
    spec: Json = obj["spec"]["jobTemplate"]["spec"] if obj["kind"] == CRON_JOB.kind else obj["spec"]
    return spec


def template_of(obj: Json) -> Json:
    """Of anything that makes pods, or records how they were made."""
    spec = obj["data"]["spec"] if obj["kind"] == kinds.CONTROLLER_REVISION.kind else job_spec(obj)
    template: Json = spec["template"]
    return template
