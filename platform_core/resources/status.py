"""What is true of a cluster. `Observation`, the larger part of it, is all that the planner reads."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from platform_core.resources.base import Model
from platform_core.resources.devices import Device, DeviceStatus
from platform_core.resources.requests import Acknowledgement
from platform_core.resources.revision import Pin, RevisionSummary
from platform_core.resources.spec import RolloutSpec, RunState


class Health(StrEnum):
    SERVING = "Serving"
    RECOVERING = "Recovering"
    FAILED = "Failed"
    UNKNOWN = "Unknown"


class Membership(StrEnum):
    """Whether the engine relies on a member: as a voter, say, or as a holder of data."""

    JOINED = "Joined"
    OUTSIDE = "Outside"
    UNKNOWN = "Unknown"


class Verdict(Model):
    """An engine's answer to "may this member stop now?". It may, unless there is a blocker."""

    blockers: list[str] = []
    warnings: list[str] = []
    drain_blockers: list[str] | None = None
    """In place of `blockers` while scale-in takes its duties away, where that is safer than a stop."""
    no_rebuild: str | None = None
    """Why the cluster would not get over the loss of this member's volume. No force overrides it."""
    duty: str | None = None
    """What it has to hand over before it stops, although it does not lead."""
    idle: bool = False
    """Its restart disturbs nothing, so a rollout neither prepares the engine for it nor waits for it to serve first."""


class PodFacts(Model):
    uid: str
    stamp: str
    debug: bool = False
    terminating: bool = False
    ended: bool = False
    """The kubelet has given it up for good, as after an eviction for lack of memory."""
    storage: str | None = None
    """The size that its volume was meant to have when the pod was made."""
    node: str | None = None
    cordoned: bool = False
    node_lost: bool = False


class MemberStatus(Model):
    name: str
    pool: str
    ordinal: int
    device: Device | None = None
    pin: Pin
    pod: PodFacts | None = None
    health: Health = Health.UNKNOWN
    """Stopped and debug members are Unknown: nothing runs there to ask."""
    message: str = ""
    """Why it is not Serving."""
    last_log: str | None = None
    """The last lines before it failed, with the cluster's secrets masked."""
    role: str | None = None
    leader: bool = False
    membership: Membership = Membership.UNKNOWN
    can_stop: Verdict = Verdict()
    storage: str | None = None
    """The size asked for."""
    capacity: str | None = None
    """The size that its volume has."""
    volume_problem: str | None = None
    volume_going: bool = False
    """Its claim was deleted, and lasts only as long as this pod."""

    @property
    def serving(self) -> bool:
        return self.health is Health.SERVING

    @property
    def running(self) -> bool:
        """Whether it is meant to be running."""
        return self.pin.state is RunState.RUNNING

    @property
    def in_debug(self) -> bool:
        return self.live_pod is not None and self.live_pod.debug

    @property
    def pod_uid(self) -> str | None:
        return self.pod.uid if self.pod else None

    @property
    def live_pod(self) -> PodFacts | None:
        return self.pod if self.pod and not self.pod.terminating else None


class Operation(Model):
    """The disruptive step in hand. It is recorded before it is taken."""

    action: str
    member: str
    pod_uid: str | None = None
    reason: str
    request: str | None = None
    forced: bool = False
    error: str | None = None
    """Why the last attempt failed."""


class Canary(Model):
    of: RolloutSpec
    revision: int | None = None
    """The one revision that it holds; unset until a rollout begins."""


class Halt(Model):
    revision: int
    member: str
    reason: str


class Budget(Model):
    """A pool's PodDisruptionBudget."""

    min_available: int
    evict_unready: bool = False
    closed_because: list[str] = []
    """What keeps a drain from evicting any of the pool's serving members."""


class Floor(Model):
    """The fewest members that can hold a pool's data."""

    replicas: int
    reason: str


class Password(Model):
    """How far the clients' password has come. A stamp tells two passwords apart, and says nothing about either."""

    wanted: str
    """The stamp of the one in the Secret."""
    applied: str | None = None
    """The same, once the engine has that one and no other."""
    request: str | None = None
    """Stands for the request that made it."""
    rotated_at: datetime | None = None


class DependencyStatus(Model):
    engine: str
    cluster: str
    made: bool = False
    """Whether it was made for this cluster, and goes with it."""
    problem: str | None = None
    """Why it cannot be relied on now. Meanwhile no member is created, and none that serves may stop."""


class JobState(StrEnum):
    STARTING = "Starting"
    RUNNING = "Running"
    RESTARTING = "Restarting"
    STOPPED = "Stopped"
    FINISHED = "Finished"
    FAILED = "Failed"
    UNKNOWN = "Unknown"


class EngineJob(Model):
    """A job as the engine reports it, whatever its pods do."""

    name: str
    state: JobState
    message: str = ""
    facts: dict[str, str] = {}
    """For people, by title, such as the savepoint that it resumed from."""


class Observation(Model):
    members: list[MemberStatus] = []
    dependencies: list[DependencyStatus] = []
    devices: list[DeviceStatus] = []
    """Those in the spec, and those that were taken off it and are not yet wiped."""
    trouble: str | None = None
    """What is wrong with the cluster as a whole, even if every member serves."""
    jobs: list[EngineJob] = []
    password: Password | None = None
    strangers: list[str] = []
    """Members that are gone, and that the engine still remembers."""
    upkeep: str | None = None
    """What the engine wants to put in order, once nothing else is in hand."""
    barred_versions: dict[str, str] = {}
    """Versions that cannot read this cluster's data any more, each with the reason."""
    floors: dict[str, Floor] = {}
    """By pool. Scale-in to fewer members waits."""
    demands: dict[str, int] = {}
    """By pool, how many members the engine needs for what it serves. A number in the spec goes before this."""
    founders: dict[str, int] = {}
    """The size of each pool at creation. It holds until bootstrap is done, so that all start with one list."""
    bootstrapped: bool = False
    revision: int | None = None
    """The wanted revision."""
    prepared_revision: int | None = None
    """The last one for which the engine was prepared."""
    stable_revision: int | None = None
    """The last one on which every running member served."""
    previous_stable_revision: int | None = None
    """The stable one before that, which is where an undo leads."""
    revisions: list[RevisionSummary] = []
    """The wanted and the stable one, and each that a member is pinned to."""
    revision_problem: str | None = None
    """Why the spec has not become a revision. Meanwhile the one before stays wanted."""
    update_waiting: bool = False
    """Moorage has a newer image or pod template. An Update request brings it, as does new config or a new version."""
    canary: Canary | None = None
    halt: Halt | None = None
    operation: Operation | None = None
    requests: list[Acknowledgement] = []

    def member(self, name: str | None) -> MemberStatus | None:
        return next((member for member in self.members if member.name == name), None)

    @property
    def dependency_problems(self) -> list[str]:
        return [each.problem for each in self.dependencies if each.problem]

    def pool(self, name: str) -> list[MemberStatus]:
        return [member for member in self.members if member.pool == name]

    def summary(self, number: int | None) -> RevisionSummary | None:
        return next((revision for revision in self.revisions if revision.number == number), None)


class Phase(StrEnum):
    CREATING = "Creating"
    READY = "Ready"
    UPDATING = "Updating"
    DEGRADED = "Degraded"
    HALTED = "Halted"
    PAUSED = "Paused"
    FAILED = "Failed"
    DELETING = "Deleting"


class Condition(Model):
    type: str
    status: Literal["True", "False"]
    reason: str
    message: str = ""
    observed_generation: int
    last_transition_time: datetime


class Wait(Model):
    """A step that is due, and what holds it."""

    action: str
    member: str | None = None
    reasons: list[str]
    forcible: bool = False
    """Whether a Force request for the member would let it through."""


class BackupSummary(Model):
    last: str | None = None
    """The newest complete backup."""
    last_at: datetime | None = None
    """When that began."""
    problem: str | None = None
    """Why backups cannot be taken, or why the latest one failed."""
    overdue: bool = False
    """A slot is over an hour past, and no backup since is complete or running."""
    schedule: str | None = None
    """The schedule and time zone that the following fields are for. Unset: none is enabled."""
    since: datetime | None = None
    """When that schedule was set."""
    due_after: datetime | None = None
    """The last slot that got its backup, or else `since`. Only later slots are fired."""
    next_runs: list[datetime] = []


class Origin(Model):
    """Where in the project's backup location the cluster's data came from."""

    backup: str
    cluster_uid: str
    """Of the cluster that was backed up."""
    folder: str
    time: str | None = None


class Lead(Model):
    member: str
    """The one that leads, or that did so last."""
    yielding: bool = False
    """Whether the operator was about to take the lead from it. A change of leader without this is a failover."""


class ClusterStatus(Observation):
    phase: Phase = Phase.CREATING
    message: str = ""
    """The phase, in a sentence."""
    observed_generation: int = 0
    version: str | None = None
    replicas: int = 0
    ready_replicas: int = 0
    updated_replicas: int = 0
    conditions: list[Condition] = []
    lead: Lead | None = None
    progress: str | None = None
    """How far the engine has come with a step that takes more than one pass."""
    waiting: list[Wait] = []
    warnings: list[str] = []
    budgets: dict[str, Budget] = {}
    external: list[str] = []
    """Where clients outside Kubernetes connect first, as HOST:PORT. Any of them will do."""
    facts: dict[str, str] = {}
    """What the engine says of the whole cluster, by title."""
    dependents: list[str] = []
    """Clusters that run on this one, or name it in `dependsOn`."""
    backups: BackupSummary | None = None
    restored_from: Origin | None = None
    rollout_id: str | None = None
    engine_state: dict[str, str] = {}
    """What the engine's cluster steps need to remember."""
