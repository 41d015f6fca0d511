"""What an engine supplies. The runtime decides when to call it; docs/adding-an-engine.md walks through it.

Every verb may be called again at any point, by another process: read the engine's state, do what is missing, return.
None of them sleeps or waits. One that is not finished says so, and is called again in a later pass.
"""

import hmac
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from operators.images.recipes import Recipe
from platform_core.config.checks import MASK
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import POD, Json, Kind
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.companion import CompanionSpec
from platform_core.resources.devices import Device
from platform_core.resources.engine import EngineDefinition, EngineSpec
from platform_core.resources.job import JobSpec
from platform_core.resources.spec import ClusterSpec
from platform_core.resources.status import EngineJob, Floor, Health, Membership, MemberStatus, Verdict

ASK_SECONDS = 2.0
"""How long to wait for one member's answer in `observe`."""

METRICS_SIDECAR = "metrics"
"""A sidecar of this name has no say in its member's health."""

_REFRESH_SECONDS = 3


class EngineError(Exception):
    """A verb failed. The message reaches the cluster's status and Events, so it holds no secret."""


@dataclass(frozen=True)
class Credentials:
    username: str
    password: str = field(repr=False)
    """The clients'. The engine may not have it yet, so nothing of ours logs in with it."""
    internal_password: str = field(repr=False)
    """For an account that the engine keeps for replication, probes and the operator: @@{secret.internalPassword}."""

    @property
    def lineage(self) -> str:
        """Names the cluster's state in a dependency or a bucket: @@{cluster.lineage}.

        It is kept and adopted with the volumes, which the UID is not, and differs for a new cluster of the same name.
        """
        return hmac.new(self.internal_password.encode(), b"lineage", "sha256").hexdigest()[:12]

    def device_id(self, device: Device) -> str:
        """A UUID. The engine writes it onto the device, and knows by it that the device is this cluster's."""
        mark = hmac.new(self.internal_password.encode(), f"device {device.node} {device.path}".encode(), "sha256")
        return str(uuid.UUID(bytes=mark.digest()[:16], version=4))

    def masked(self, text: str) -> str:
        return text.replace(self.password, MASK).replace(self.internal_password, MASK)


@dataclass(frozen=True)
class Peer:
    """A member, as an engine needs to know it."""

    name: str
    pool: str
    ordinal: int
    host: str
    """Its lasting DNS name, by which the others know it."""
    address: str | None
    """Its pod's IP, if an engine may be running there. Otherwise the member is down, whatever the others think."""
    labelled_role: str | None = None
    leaving: bool = False
    """Whether scale-in is to remove it."""
    device: Device | None = None

    def url(self, port: int) -> str:
        """Of an HTTP server in its pod."""
        host = self.address or self.host
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@dataclass(frozen=True)
class Context:
    catalog: EngineSpec
    cluster: Cluster
    peers: Sequence[Peer]
    credentials: Credentials
    kube: KubeClient

    @property
    def reachable(self) -> list[Peer]:
        return [peer for peer in self.peers if peer.address]

    def peer(self, name: str) -> Peer:
        return next(peer for peer in self.peers if peer.name == name)

    async def run(self, member: str, *command: str, stdin: bytes | None = None, timeout: float) -> str:
        """Runs one of the image's own tools in a member, and returns what it printed.

        Secrets go in `stdin`, since the kube-apiserver's audit log has the command.
        """
        project, container = self.cluster.project, names.ENGINE_CONTAINER
        result = await self.kube.exec(project, member, container, command, stdin=stdin, timeout=timeout)
        if result.code != 0:
            said = self.credentials.masked((result.stderr or result.stdout).decode(errors="replace"))
            raise EngineError(said.strip()[-500:] or f"{command[0]} failed")
        return result.stdout.decode(errors="replace")

    async def awaiting(self, news: str, members: Sequence[str]) -> "Progress":
        """For a verb that is done once no member lacks something of its mounted topology or Secrets.

        A kubelet brings those within a minute or two, or at once when the pod changes. So this touches the pods.
        """
        touch = {"metadata": {"annotations": {names.REFRESHED: str(int(time.time()) // _REFRESH_SECONDS)}}}
        for member in members:
            await self.kube.patch(POD, self.cluster.project, member, touch)
        return Progress(done=False, message=f"{news} has yet to reach {', '.join(members)}") if members else DONE


@dataclass(frozen=True)
class Report:
    """What the engine says of one member. The message goes into status, so it holds no number that keeps moving."""

    health: Health = Health.UNKNOWN
    message: str = ""
    role: str | None = None
    leader: bool = False
    membership: Membership = Membership.UNKNOWN
    metrics: Mapping[str, float] = field(default_factory=dict)
    """By the `metric` of the definition's columns."""


@dataclass(frozen=True, kw_only=True)
class Survey:
    """One look at a whole cluster. An engine's subclass adds what its `can_stop` and its verbs need."""

    reports: Mapping[str, Report]
    """By member name. One that is left out did not answer."""
    strangers: Sequence[str] = ()
    """Names that the engine still remembers, and that it could `forget` now."""
    upkeep: str | None = None
    """What the verb `upkeep` would put in order."""
    trouble: str | None = None
    """What is wrong though every member may serve, such as a job that has failed. The cluster is Degraded with it."""
    jobs: Sequence[EngineJob] = ()
    unprepared: bool = False
    """What `before_rollout` did no longer holds, so it is called again before the next member moves."""
    facts: Mapping[str, str] | None = None
    """For people, by title. They go into status, so they seldom change. None keeps the last ones."""
    barred_versions: Mapping[str, str] | None = None
    """Versions that cannot read the cluster's data any more, each with the reason. None keeps the last ones."""
    floors: Mapping[str, Floor] | None = None
    """By pool, the fewest members that can hold its data. None keeps the last ones."""
    demands: Mapping[str, int] | None = None
    """By pool, how many members it needs where the spec gives no number. None keeps the last ones."""


Measurements = Mapping[str, Mapping[str, Mapping[str, float]]]
"""Values by table, row and metric. The table `member` has the definition's own columns."""


@dataclass(frozen=True)
class Progress:
    done: bool
    message: str | None = None
    remember: Mapping[str, str] = field(default_factory=dict)
    """Merged into `status.engineState`. An empty value removes its key."""
    refused: bool = False
    """For a command that is done: it did nothing, and trying again would not help."""


DONE = Progress(done=True)


@dataclass(frozen=True)
class Sidecar:
    """A further container from the engine's image, which runs `/script/engine/<name>`. Debug mode leaves it out."""

    name: str
    memory: str
    ports: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class PodShape:
    """What an engine adds to the pod of every member of a pool."""

    ports: Mapping[str, int]
    """By name. In the front pool, the first is where clients connect. Prometheus scrapes each named `metrics...`."""
    external_port: int | None = None
    """Where `spec.expose` leads, if not to the first."""
    discovery_ports: Sequence[int] = ()
    """Further ports that a NetworkPolicy opens to clients, such as one where they ask who the primary is."""
    service_ports: Mapping[str, int] = field(default_factory=dict)
    """In the front pool: further ports of the cluster's Service, by name."""
    sidecars: Sequence[Sidecar] = ()
    pre_stop: Sequence[str] = ()
    grace_seconds: int = 120


@dataclass(frozen=True)
class BackupShape:
    """What the pod that runs `/script/engine/backup` needs. It has the image and the values of the member it reads."""

    reads_volume: bool = False
    """Whether it runs beside that member, with its volumes mounted read-only. Otherwise it comes over the network."""
    memory: str = "256Mi"
    """For the hook. What the upload needs comes on top."""


@dataclass(frozen=True)
class Provision:
    """What became of a companion."""

    pending: str | None = None
    """What it still waits for."""
    facts: Mapping[str, str] = field(default_factory=dict)
    secret: Mapping[str, str] = field(default_factory=dict, repr=False)
    """For its clients. It is kept in a Secret that goes with the companion."""


class Refusal(Exception):
    """A companion cannot be made as it is declared."""


C = TypeVar("C", bound=CompanionSpec)


class Companion(ABC, Generic[C]):
    """A kind of resource that declares something inside a cluster, such as a pool or a login."""

    kind: str
    title: str
    spec_model: type[C]
    """Its docstring describes the kind."""
    columns: Mapping[str, str]
    """By title, the paths of the fields that lists show."""

    @abstractmethod
    async def provide(self, context: Context, name: str, spec: C) -> Provision:
        """Makes it, or brings it in line with the spec. It is called again every minute."""

    @abstractmethod
    async def withdraw(self, context: Context, name: str, spec: C) -> None:
        """Before a resource goes that `provide` has not refused, if its cluster stays."""


S = TypeVar("S", bound=Survey)


class Engine(ABC, Generic[S]):
    definition: EngineDefinition
    spec_model: type[ClusterSpec] = ClusterSpec
    job_model: type[JobSpec] | None = None
    """With the definition's `job_kind`."""
    companions: Sequence["Companion[Any]"] = ()
    username: str
    mounts_backup_location = False
    """Whether members are given the project's backup location though the engine has no backups, to keep state there."""
    quickest_poll_seconds = 0.25
    backup = BackupShape()
    """With Capability.BACKUP."""
    alerts: Path | None = None
    """A Prometheus rule file, for what the rules that all engines share cannot know."""
    follows_primary = False
    """True: the Service follows the label `primary`, and the front pool's pods write their own role labels, as they
    must while Moorage is down. False: the Service reaches all of that pool, and the runtime writes the labels."""

    @abstractmethod
    def recipe(self, version: str) -> Recipe: ...

    @abstractmethod
    def pod(self, pool: str) -> PodShape: ...

    @abstractmethod
    def uri(self, host: str, credentials: Credentials) -> str: ...

    def topology(self, context: Context, sizes: Mapping[str, int]) -> Mapping[str, str]:
        """The values of the definition's own placeholders."""
        return {}

    def objects(self, context: Context) -> Sequence[tuple[Kind, Json]]:
        """Further Services and ConfigMaps that the cluster owns. Of their metadata, the name and annotations count."""
        return ()

    def permissions(self, context: Context) -> Sequence[Json]:
        """With `follows_primary`: further rules of the pods' Role. The operator must have those rights itself."""
        return ()

    @abstractmethod
    async def observe(self, context: Context) -> S:
        """Asks the reachable members through the engine's real client. One that does not answer is no error."""

    @abstractmethod
    def can_stop(self, survey: S, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
        """May `member` go down now, after handing over if it leads? Only those `others` that are `serving` count.

        It is asked of members that are down too, before they are rebuilt or removed. Unknown means no. Where there
        is no redundancy to protect, warn instead of blocking.
        """

    async def measure(self, context: Context, survey: S) -> Measurements:
        """Numbers that cost too much for every look. It is called a few times a minute, and may fail freely."""
        return {}

    async def run(self, context: Context, survey: S, command: str) -> Progress:
        """One of the definition's commands. It is called until it is done, or its request is removed."""
        raise self._lacks(f"run {command}")

    async def upkeep(self, context: Context, survey: S) -> Progress:
        """It is called while the survey asks for it, and no member is being changed."""
        return DONE

    async def set_password(self, context: Context, survey: S) -> Progress:
        """With Capability.LIVE_PASSWORD: makes the clients' account take `credentials.password`, and no other.

        It is called when the Secret has changed, and once after a restore or an adoption, until it is done.
        """
        return DONE

    def backup_source(self, members: Sequence[MemberStatus]) -> MemberStatus | None:
        """With Capability.BACKUP: which member to take it from, if any will do now. By default it spares the leader."""
        return min((member for member in members if member.serving), key=lambda member: member.leader, default=None)

    async def hand_over(self, context: Context, survey: S, member: Peer) -> Progress:
        """With Capability.SWITCHOVER. It is called until the member no longer leads, or has no `duty` left."""
        raise self._lacks("hand over")

    async def join(self, context: Context, survey: S, member: Peer) -> Progress:
        """With Capability.MEMBERSHIP. It is called from when the member has a role until it is Joined."""
        raise self._lacks("join a member")

    async def drain(self, context: Context, survey: S, member: Peer) -> Progress:
        """With Capability.MEMBERSHIP. It is called until `observe` reports the member as Outside."""
        raise self._lacks("drain a member")

    async def forget(self, context: Context, survey: S, name: str) -> Progress:
        """It is called until `observe` no longer lists the name among the strangers."""
        raise self._lacks("forget a member")

    async def release(self, context: Context, survey: S, device: Device) -> Progress:
        """With `device_pool`: forgets a device whose member is gone. Once this is done, the hook `clean` wipes it."""
        raise self._lacks("release a device")

    async def bootstrap(self, context: Context, survey: S) -> Progress:
        """Called from when all founders exist until it is done. Then @@{cluster.bootstrapped} turns true for good."""
        serving = {member.pool for member in context.cluster.status.members if member.serving}
        return Progress(done=serving >= {peer.pool for peer in context.peers})

    async def before_rollout(self, context: Context, survey: S) -> Progress:
        """No serving member moves to a new revision until this is done."""
        return DONE

    async def after_rollout(self, context: Context, survey: S) -> Progress:
        """A revision becomes the stable one when this is done."""
        return DONE

    async def finalize(self, context: Context) -> Progress:
        """Before the cluster goes. Deletion never hangs, so this is given up after a minute."""
        return DONE

    def labels_itself(self, pool: str) -> bool:
        return self.follows_primary and pool == self.definition.front_pool.name

    def _lacks(self, verb: str) -> EngineError:
        return EngineError(f"{self.definition.title} cannot {verb}")
