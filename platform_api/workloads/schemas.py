from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt

from platform_api.clusters.schemas import BodyMetadata, Metadata
from platform_api.members.schemas import Container
from platform_api.plans.schemas import Plan
from platform_api.web.params import MAX_NOTE, MAX_NUMBER
from platform_api.workloads.spec import MAX_PODS, PodFields, WorkloadSpec
from platform_core.resources.base import Input, Model
from platform_core.resources.workload import WorkloadKind


class WorkloadBody(Input):
    kind: WorkloadKind | None = None
    """Needed to create one."""
    metadata: BodyMetadata = BodyMetadata()
    spec: WorkloadSpec
    files: dict[str, str] | None = None
    """All of its files, as text: they are saved, and rolled out with this write. Unset: those that run stay."""
    adopt: StrictBool = False
    """Lets a new workload take up what an earlier one of its name has left: volumes, or orphans."""


class WorkloadPatch(Input):
    """A merge patch."""

    metadata: dict[str, Any] = {}
    """Only `labels`."""
    spec: dict[str, Any] = {}


class _Noted(Input):
    note: Annotated[str, Field(max_length=MAX_NOTE)] = ""
    """Why, for the history."""
    token: Annotated[str, Field(max_length=64)] | None = None
    """A plan's token: do exactly that, or nothing."""


class WorkloadRolloutBody(_Noted):
    revision: Annotated[StrictInt, Field(ge=1, le=MAX_NUMBER)] | None = None
    """Go back to this revision's pods and files. Unset: roll out the saved files."""


class ReleaseStrategy(StrEnum):
    CANARY = "Canary"
    BLUE_GREEN = "BlueGreen"


class ReleaseBody(_Noted):
    strategy: ReleaseStrategy
    replicas: Annotated[StrictInt, Field(ge=1, le=MAX_PODS)] | None = None
    """Of a canary, beside the present pods; 1 unless told. A blue-green release has as many as there are."""
    spec: dict[str, Any] = {}
    """A merge patch of the pods' fields, such as `image`. The new pods also get the saved files."""


class PromoteBody(Input):
    hold: StrictBool = False
    """Blue-green: only move the traffic, and keep the old pods, so that an abort moves it back at once."""


class RunBody(Input):
    id: Annotated[str, Field(pattern=r"^[a-z0-9]{1,16}$")] | None = None
    """It ends the run's name, so a request that is repeated with it starts no second run."""


class Propagation(StrEnum):
    BACKGROUND = "Background"
    FOREGROUND = "Foreground"
    ORPHAN = "Orphan"


class WorkloadPhase(StrEnum):
    PROGRESSING = "Progressing"
    READY = "Ready"
    DEGRADED = "Degraded"
    """It has been rolled out, and lacks a pod or its Service."""
    RUNNING = "Running"
    SCHEDULED = "Scheduled"
    SUSPENDED = "Suspended"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    """A Job that gave up, or a Deployment past its progress deadline."""
    DELETING = "Deleting"


class WorkloadStatus(Model):
    phase: WorkloadPhase
    message: str = ""
    observed: bool = True
    """Whether Kubernetes' controller has seen the present spec."""
    wanted: int = 0
    """Pods; for a Job, completions."""
    ready: int = 0
    updated: int = 0
    active: int = 0
    """A Job's pods, or a CronJob's runs."""
    succeeded: int = 0
    failed: int = 0
    completed_indexes: str | None = None
    revision: int | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None
    last_scheduled_at: datetime | None = None
    last_succeeded_at: datetime | None = None
    next_runs: list[datetime] = []


class ReleasePhase(StrEnum):
    STARTING = "Starting"
    FAILED = "Failed"
    """The new pods have passed the progress deadline. Put it again, or abort it."""
    READY = "Ready"
    """Promote it, or abort it."""
    SWITCHED = "Switched"
    """The new pods have all traffic, and the old ones are held. Promote it, or abort it."""
    PROMOTING = "Promoting"
    """The main Deployment is rolling to the new pods. It can no longer be aborted."""
    PROMOTED = "Promoted"
    """Promote once more, which removes the second Deployment."""
    ABORTING = "Aborting"
    """An abort was cut short; repeat it."""


class ReleaseView(Model):
    strategy: ReleaseStrategy
    phase: ReleasePhase
    message: str
    replicas: int
    ready: int
    spec: PodFields
    files: dict[str, str]
    """The digest of each file, by path."""
    service: str | None
    """It reaches only the new pods."""
    author: str | None
    note: str
    created_at: datetime


class WorkloadView(Model):
    kind: WorkloadKind
    metadata: Metadata
    spec: WorkloadSpec
    status: WorkloadStatus
    release: ReleaseView | None
    service: str | None
    id: str
    """The `clusterUid` of the stream's frames about it and its parts."""
    etag: str
    site: str
    stale: bool
    """The site's mirror is behind, so the status may no longer be true."""
    files_pending: bool
    """The saved files differ from those that it runs or is rolling out."""


class WorkloadRevision(Model):
    revision: int
    current: bool
    pods: int
    author: str | None
    note: str
    created_at: datetime
    spec: PodFields
    files: dict[str, str]
    """The digest of each file, by path."""


class WorkloadPod(Model):
    name: str
    uid: str
    phase: str
    """Kubernetes' own, or Terminating."""
    ready: bool
    restarts: int
    containers: list[Container]
    node: str | None
    revision: int | None
    release: bool
    """It is one of a release's new pods."""
    run: str | None
    """Its Job."""
    exit_code: int | None
    message: str
    created_at: datetime


class WorkloadRun(Model):
    name: str
    uid: str
    started_by: str | None
    """Unset if the schedule started it."""
    created_at: datetime
    status: WorkloadStatus


class OwnedObject(Model):
    kind: str
    name: str
    uid: str | None
    """Unset for a Secret that is known only from the templates that name it."""
    state: str
    """A few words, such as `2/3 ready`; may be empty."""
    deleting: bool
    children: list["OwnedObject"] = []


class OwnershipTree(Model):
    root: OwnedObject
    unowned: list[OwnedObject]
    """What is labelled as its own, and has no owner, such as volumes. Kubernetes does not delete these with it."""
    cursor: int


class DeletionPlan(Plan):
    goes: list[OwnedObject]
    stays: list[OwnedObject]


class Leftover(OwnedObject):
    workload: str
    created_at: datetime
