"""All that a person can say about a workload.

It is a list of what is allowed, and no pod template: a project may be privileged, and then nothing but this keeps a
pod from the node, from a ServiceAccount's token and from the clusters' volumes and labels.
"""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StringConstraints, model_validator

from platform_api.web.problems import Cause, Problem
from platform_core.resources.base import Input, in_words
from platform_core.resources.quantity import Bytes, Resources
from platform_core.resources.schedule import cron_problem, zone_problem
from platform_core.resources.workload import WorkloadKind

FILES_PATH = "/config"
SECRETS_PATH = "/secrets"
NODE_VARIABLE = "MOORAGE_NODE"
MAX_PODS = 500
MAX_SECONDS = 2**31 - 1

_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_A_PATH = in_words("a plain path that begins with /")

Text = Annotated[str, StringConstraints(max_length=32_768)]
Words = Annotated[list[Text], Field(max_length=100)]
Variable = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_.-]*$", max_length=200)]
SecretName = Annotated[str, StringConstraints(pattern=rf"^{_LABEL}$", max_length=56), in_words("a Secret's name")]
PortName = Annotated[str, StringConstraints(pattern=r"^[a-z](-?[a-z0-9])*$", max_length=15)]
Image = Annotated[
    str,
    StringConstraints(pattern=r"^[A-Za-z0-9][-A-Za-z0-9._:/@]*$", max_length=500),
    in_words("an image's name, such as example.com/consumer:1.2"),
]
Port = Annotated[StrictInt, Field(ge=1, le=65535)]
Pods = Annotated[StrictInt, Field(ge=0, le=MAX_PODS)]
PodsOrShare = Pods | Annotated[str, StringConstraints(pattern=r"^(100|[1-9]?[0-9])%$")]
Seconds = Annotated[StrictInt, Field(ge=0, le=MAX_SECONDS)]
SomeSeconds = Annotated[StrictInt, Field(ge=1, le=MAX_SECONDS)]
Kept = Annotated[StrictInt, Field(ge=0, le=20)]


def _cron(text: str) -> str:
    if problem := cron_problem(text):
        raise ValueError(problem)
    return text


def _zone(text: str) -> str:
    if problem := zone_problem(text):
        raise ValueError(problem)
    return text


class SecretKey(Input):
    secret: SecretName
    key: Annotated[str, StringConstraints(pattern=r"^[-._A-Za-z0-9]+$", max_length=253)]


class Probe(Input):
    """A command; or a port, which is asked for `path` over HTTP, or else only connected to."""

    command: Words = []
    port: Port | None = None
    path: Annotated[str, StringConstraints(pattern=r"^/[!-~]*$", max_length=1000), _A_PATH] | None = None
    period_seconds: SomeSeconds = 10
    timeout_seconds: SomeSeconds = 1
    failure_threshold: SomeSeconds = 3

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.command) == bool(self.port) or (self.path and not self.port):
            raise ValueError("give either a command, or a port with or without a path")
        return self


class WorkloadVolume(Input):
    path: Annotated[str, StringConstraints(pattern=r"^(/[A-Za-z0-9_][-._A-Za-z0-9]*)+$", max_length=200), _A_PATH]
    storage: Bytes
    storage_class: Annotated[str, StringConstraints(pattern=rf"^{_LABEL}(\.{_LABEL})*$", max_length=253)] | None = None


class PodFields(Input):
    """What a revision holds, besides the files. A change to any of it replaces the pods."""

    image: Image
    command: Words = []
    args: Words = []
    working_dir: Annotated[str, StringConstraints(pattern=r"^/", max_length=1000), _A_PATH] | None = None
    env: Annotated[dict[Variable, Text], Field(max_length=200)] = {}
    """For a viewer these values are `(hidden)`, as are commands and arguments."""
    secret_env: Annotated[dict[Variable, SecretKey], Field(max_length=50)] = {}
    secrets: Annotated[list[SecretName], Field(max_length=16)] = []
    """Each is mounted at /secrets/NAME."""
    ports: Annotated[dict[PortName, Port], Field(max_length=16)] = {}
    """TCP. With any, a Deployment or a DaemonSet gets a Service of its name."""
    resources: Resources = Resources()
    """Unless told, 50m of CPU is requested, and 256Mi is the memory's request and limit."""
    readiness_probe: Probe | None = None
    liveness_probe: Probe | None = None
    startup_probe: Probe | None = None
    run_as_user: Annotated[StrictInt, Field(ge=1, le=2**31 - 1)] = 1000
    """Also its group."""
    node_selector: Annotated[dict[Text, Text], Field(max_length=16)] = {}
    termination_grace_period_seconds: Annotated[StrictInt, Field(ge=0, le=3600)] = 30


class WorkloadSpec(PodFields):
    """A field that is not of the workload's kind is null."""

    replicas: Pods | None = None
    """Deployment, StatefulSet. Where a PUT omits it, it stays."""
    max_surge: PodsOrShare | None = None
    """Deployment, DaemonSet."""
    max_unavailable: PodsOrShare | None = None
    """Deployment, DaemonSet."""
    min_ready_seconds: Seconds | None = None
    """Deployment, StatefulSet, DaemonSet."""
    progress_deadline_seconds: SomeSeconds | None = None
    """Deployment."""
    volumes: (
        Annotated[
            dict[Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]{0,15}$")], WorkloadVolume],
            Field(max_length=8),
        ]
        | None
    ) = None
    """StatefulSet: each pod's own, which outlive it. They cannot be changed."""
    pod_management_policy: Literal["OrderedReady", "Parallel"] | None = None
    """StatefulSet. It cannot be changed."""
    completions: Annotated[StrictInt, Field(ge=1, le=100_000)] | None = None
    """Job, CronJob; as are the fields down to `ttlSecondsAfterFinished`."""
    parallelism: Pods | None = None
    backoff_limit: Annotated[StrictInt, Field(ge=0, le=1000)] | None = None
    completion_mode: Literal["NonIndexed", "Indexed"] | None = None
    active_deadline_seconds: SomeSeconds | None = None
    suspend: StrictBool | None = None
    """Where a PUT omits it, it stays."""
    ttl_seconds_after_finished: Seconds | None = None
    schedule: Annotated[str, StringConstraints(max_length=200), AfterValidator(_cron)] | None = None
    """CronJob, which needs it; as are all that follow."""
    time_zone: Annotated[str, AfterValidator(_zone)] | None = None
    """UTC unless told."""
    concurrency_policy: Literal["Allow", "Forbid", "Replace"] | None = None
    """Forbid unless told. Allow needs `activeDeadlineSeconds`."""
    starting_deadline_seconds: Annotated[StrictInt, Field(ge=10, le=MAX_SECONDS)] | None = None
    """Kubernetes looks every 10 s, and would miss a shorter one."""
    successful_jobs_history_limit: Kept | None = None
    failed_jobs_history_limit: Kept | None = None

    @property
    def pod(self) -> PodFields:
        return PodFields.model_construct(**{name: getattr(self, name) for name in PodFields.model_fields})


ROLLING = ("maxSurge", "maxUnavailable")
OF_A_RUN = (
    *("completions", "parallelism", "backoffLimit", "completionMode"),
    *("activeDeadlineSeconds", "ttlSecondsAfterFinished"),
)
OF_A_SCHEDULE = (
    *("schedule", "timeZone", "concurrencyPolicy", "startingDeadlineSeconds", "suspend"),
    *("successfulJobsHistoryLimit", "failedJobsHistoryLimit"),
)
OWN_FIELDS: dict[WorkloadKind, tuple[str, ...]] = {
    WorkloadKind.DEPLOYMENT: ("replicas", *ROLLING, "minReadySeconds", "progressDeadlineSeconds"),
    WorkloadKind.STATEFUL_SET: ("replicas", "minReadySeconds", "volumes", "podManagementPolicy"),
    WorkloadKind.DAEMON_SET: (*ROLLING, "minReadySeconds"),
    WorkloadKind.JOB: (*OF_A_RUN, "suspend"),
    WorkloadKind.CRON_JOB: (*OF_A_RUN, *OF_A_SCHEDULE),
}
POD_FIELDS = tuple(field.alias or name for name, field in PodFields.model_fields.items())


def check(kind: WorkloadKind, spec: WorkloadSpec) -> None:
    """What no single field can tell."""
    causes = {
        field: f"a {kind} has no such field" for field in spec.wire() if field not in (*POD_FIELDS, *OWN_FIELDS[kind])
    }
    if kind is WorkloadKind.CRON_JOB and spec.schedule is None:
        causes["schedule"] = "a CronJob needs one, such as 0 2 * * *"
    if spec.concurrency_policy == "Allow" and spec.active_deadline_seconds is None:
        causes.setdefault("concurrencyPolicy", "Allow needs activeDeadlineSeconds, or runs could pile up without end")
    if spec.completion_mode == "Indexed" and spec.completions is None:
        causes["completions"] = "an Indexed job needs to know how many"
    for variable in spec.env.keys() & spec.secret_env.keys():
        causes[f"env.{variable}"] = "it is in secretEnv too"
    for field, variables in (("env", spec.env), ("secretEnv", spec.secret_env)):
        if NODE_VARIABLE in variables:
            causes[f"{field}.{NODE_VARIABLE}"] = "Moorage sets this, to the name of the pod's node"
    if len(set(spec.ports.values())) < len(spec.ports):
        causes["ports"] = "a port is given twice"
    if len(set(spec.secrets)) < len(spec.secrets):
        causes["secrets"] = "a Secret is given twice"
    taken = [FILES_PATH, SECRETS_PATH]
    for name, volume in (spec.volumes or {}).items():
        for other in taken:
            if f"{volume.path}/".startswith(f"{other}/") or other.startswith(f"{volume.path}/"):
                causes[f"volumes.{name}.path"] = f"it overlaps {other}"
        taken.append(volume.path)
    if causes:
        raise Problem.of_causes([Cause(field=f"spec.{field}", message=why) for field, why in causes.items()])
