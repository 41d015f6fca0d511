"""The `Engine` resource: the catalog entry through which the API and the console know an engine."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import StringConstraints

from platform_core.resources import names
from platform_core.resources.base import Model
from platform_core.resources.chart import Chart, Unit
from platform_core.resources.confinement import EXPOSE_ANNOTATIONS
from platform_core.resources.quantity import Resources
from platform_core.resources.spec import MAX_REPLICAS


class Capability(StrEnum):
    SWITCHOVER = "Switchover"
    """A leader can hand over before it stops."""
    MEMBERSHIP = "Membership"
    """Members must be joined after scale-out, and drained before scale-in."""
    REBUILD = "Rebuild"
    """A member with an empty volume gets its data from its peers."""
    SYNCHRONOUS = "Synchronous"
    """An acknowledged write survives the crash of the member that took it."""
    LIVE_PASSWORD = "LivePassword"
    """Running members take a new password. Without this they restart for it, one at a time."""
    BACKUP = "Backup"
    POINT_IN_TIME = "PointInTime"
    """While backups are enabled it archives its log, and a restore can name a time."""


class Strategy(StrEnum):
    ROLLING = "Rolling"
    TOGETHER = "Together"


class PoolDefinition(Model):
    name: Annotated[str, StringConstraints(pattern=names.POOL_PATTERN)]
    description: str = ""
    order: int = 0
    """Lower pools are created and updated first."""
    strategy: Strategy = Strategy.ROLLING
    replicas: int = 3
    min_replicas: int = 1
    max_replicas: int = MAX_REPLICAS
    chosen_at_creation: bool = False
    """Whether a cluster has this pool or not for all its life. Its size can change, but not from or to zero."""
    volumes: dict[str, str] = {"data": "/data"}
    """Mount paths by volume name."""
    storage: str = "1Gi"
    resources: Resources
    min_memory: str
    advertises: bool = False
    """Whether clients connect to each member at an address that it tells them, as to a Kafka broker.

    Such a member learns its placement before it starts, gets an external Service of its own, and restarts when
    `spec.expose.type` changes.
    """
    steady_address: bool = False
    """Whether each member has a Service of its own name, for an engine that resolves its peers' names only once.

    That name, without a domain, leads other pods to an address that never changes, and the member itself to its pod.
    """
    heap_share: float = 0.5
    """How much of its memory a member gets as @@{member.heapBytes}."""


class Version(Model):
    version: str
    upgrades_from: list[str] = []
    """The versions that can move here in one rollout, older or newer."""


class OwnedKey(Model):
    """A setting that the platform decides, whatever the user's file says."""

    key: str
    """`*` stands for any text; such a key can only be removed."""
    aliases: list[str] = []
    matching: str | None = None
    """A regular expression: only lines whose value it matches from the start are owned."""
    value: str | None = None
    """It may hold placeholders. Unset: the key is removed."""
    reason: str

    @classmethod
    def each(cls, reason: str, values: Mapping[str, str | None]) -> list[Self]:
        return [cls(key=key, value=value, reason=reason) for key, value in values.items()]


class Caution(Model):
    """A setting that is allowed, and worth a warning."""

    key: str
    matching: str
    """A regular expression for the whole value."""
    message: str


class FileRules(Model):
    path: str
    format: Literal["redis", "properties", "postgres", "mysql", "hadoop", "clickhouse", "yaml", "ceph"]
    owned: list[OwnedKey] = []
    defaults: dict[str, str] = {}
    """Set only where the file does not set them. Values may hold placeholders."""
    cautions: list[Caution] = []


class Preset(Model):
    name: str
    description: str
    spec: dict[str, Any]

    @classmethod
    def sized(cls, name: str, description: str, *, replicas: int, cpu: str, memory: str, **more: Any) -> Self:
        spec = {"replicas": replicas, "resources": Resources.of_memory(memory, cpu).wire(), **more}
        return cls(name=name, description=description, spec=spec)


class Column(Model):
    """A number that members report as a metric."""

    metric: str
    title: str
    description: str
    unit: Unit = "count"


class Table(Model):
    """Things inside a cluster, such as topics. Each is a row, with a metric for each column."""

    name: str
    """The metrics' label that names the row."""
    title: str
    columns: list[Column]


class Command(Model):
    """Something that a `Run` request can ask of a whole cluster."""

    name: str
    title: str
    description: str
    irreversible: bool = False


class Notice(Model):
    """Something that users must be told."""

    message: str
    below_replicas: int | None = None
    """It applies only while the main pool is smaller than this."""


class Snippet(Model):
    """A further way to connect, with the same variables as `connect`."""

    title: str
    text: str


class Dependency(Model):
    """A cluster of another engine, without which this one does not run.

    Files reach it at @@{dependency.ENGINE.host} and @@{dependency.ENGINE.port}.
    """

    engine: str
    """Also the key under `spec.dependencies` that names an existing one."""
    kind: str
    port: int
    suffix: str
    """One that is made for a cluster is named <cluster>-<suffix>."""
    purpose: str
    """What is kept there, for people."""

    @classmethod
    def on_zookeeper(cls, purpose: str) -> Self:
        return cls(engine="zookeeper", kind="ZooKeeperCluster", port=2181, suffix="zk", purpose=purpose)

    @property
    def longest_name(self) -> int:
        """Of a cluster for which one is made."""
        return names.MAX_CLUSTER_NAME - len(self.suffix) - 1


class WebUi(Model):
    """`spec.expose` leads to the engine's own pages, over HTTP."""

    title: str
    role: str | None = None
    """Only a member in this role is asked for them."""


class EngineDefinition(Model):
    """What an engine declares about itself."""

    name: str
    title: str
    description: str
    kind: str
    versions: list[Version]
    default_version: str
    pools: list[PoolDefinition]
    """The first is the main pool."""
    front: str | None = None
    """The pool that clients connect to, if that is not the main one."""
    device_pool: str | None = None
    """The main pool, if it has one member for each of the raw devices in `spec.storage.nodes`."""
    privileged: bool = False
    """Its pods can take over their nodes. So it is for platform admins, in projects that are marked privileged."""
    dependencies: list[Dependency] = []
    web_ui: WebUi | None = None
    job_kind: str | None = None
    """The kind of the jobs that its clusters run."""
    job_resources: Resources = Resources()
    """Of a job's driver, where its spec leaves them unset."""
    experimental: str | None = None
    """Why it is not for production yet, and what was tested."""
    files: dict[str, str]
    """The default files, by path."""
    rules: list[FileRules] = []
    placeholders: dict[str, str] = {}
    """Further placeholders, with what each means. Their values come with the topology."""
    presets: list[Preset] = []
    columns: list[Column] = []
    tables: list[Table] = []
    charts: list[Chart] = []
    """The catalog has those for CPU, memory and volumes in front of them."""
    commands: list[Command] = []
    capabilities: list[Capability] = []
    notices: list[Notice] = []
    database: str | None = None
    """The name under which a `Database` can ask for this engine."""
    connect: str
    """A shell command that connects, with $HOST, $PORT, $USERNAME, $PASSWORD and $URI in it."""
    snippets: list[Snippet] = []

    @property
    def plural(self) -> str:
        return f"{self.kind.lower()}s"

    @property
    def main_pool(self) -> PoolDefinition:
        return self.pools[0]

    @property
    def front_pool(self) -> PoolDefinition:
        return self.pool(self.front) if self.front else self.main_pool

    def pool(self, name: str) -> PoolDefinition:
        return next(pool for pool in self.pools if pool.name == name)


class EngineSpec(EngineDefinition):
    """The spec of an `Engine`. The operator publishes all of it but `paused` and `images`, which are an admin's."""

    spec_schema: dict[str, Any] = {}
    """The schema of this kind's spec, as in its CRD."""
    job_schema: dict[str, Any] = {}
    """The same for its kind of job."""
    cluster_domain: str = "cluster.local"
    expose_annotations: list[str] = list(EXPOSE_ANNOTATIONS)
    """The keys with a prefix that `spec.expose.annotations` may have. `*` stands for any text."""
    paused: bool = False
    """Pauses every cluster of this engine."""
    images: dict[str, str] = {}
    """Images by version: in place of a listed version's own, or for a further version, written VERSION+LABEL."""

    @property
    def known_versions(self) -> list[str]:
        listed = [entry.version for entry in self.versions]
        return listed + [version for version in self.images if "+" in version and version not in listed]

    def can_move(self, running: str, wanted: str) -> bool:
        """Whether one rollout may go from one version to the other. An admin vouches for versions of their own."""
        entry = next((entry for entry in self.versions if entry.version == wanted.partition("+")[0]), None)
        return entry is None or running.partition("+")[0] in (entry.version, *entry.upgrades_from)
