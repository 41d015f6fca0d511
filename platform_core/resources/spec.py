"""What a user wants of a cluster: the base spec that every engine's kind is built on."""

import ipaddress
import re
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Self

from pydantic import (
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StringConstraints,
    TypeAdapter,
    field_validator,
    model_validator,
)

from platform_core.resources import names
from platform_core.resources.base import Input, rule
from platform_core.resources.devices import Device, DeviceList
from platform_core.resources.quantity import Bytes, Resources
from platform_core.resources.schedule import FIVE_FIELDS, Schedule

MAX_REPLICAS = 200
MAX_INLINE_FILES = 500
ONLY_WHEN_NEW = "a restore makes a new cluster, and cannot be added or changed later"

Replicas = Annotated[StrictInt, Field(ge=0, le=MAX_REPLICAS)]
ObjectName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$", max_length=253)]
SecretName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$", max_length=56)]
ClusterName = Annotated[str, StringConstraints(pattern=names.NAME_PATTERN, max_length=names.MAX_CLUSTER_NAME)]
ProjectName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$", max_length=63)]
BackupName = Annotated[
    str, StringConstraints(pattern=r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$", max_length=names.MAX_BACKUP_NAME)
]
Digest = Annotated[str, StringConstraints(pattern=r"^sha256:[0-9a-f]{64}$")]

_ONE_SOURCE = "give the files as a bundle or inline, not both"
_NOT_ENABLED = "projects and cidrs limit nothing unless enabled is true"
_A_NETWORK = "give a network by its first address and its length, such as 10.2.0.0/16 or fd00::/8"
_A_TIME = "give latest, or a time with its offset, such as 2026-03-01T14:30:00+08:00"
_RFC_3339 = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]{1,9})?(Z|[-+][0-9]{2}:[0-9]{2})$"
_IS_A_TIME = f"self == 'latest' || self.matches('{_RFC_3339}')"


class RunState(StrEnum):
    RUNNING = "Running"
    STOPPED = "Stopped"
    DEBUG = "Debug"


class PausableStep(StrEnum):
    ROLLOUT = "Rollout"
    SCALING = "Scaling"
    MEMBERSHIP = "Membership"
    HANDOVER = "Handover"
    POD_RECOVERY = "PodRecovery"
    SERVICES = "Services"
    UPKEEP = "Upkeep"


class DeletionPolicy(StrEnum):
    RETAIN = "Retain"
    DELETE = "Delete"


class _PoolFields(Input):
    replicas: Replicas | None = None
    """How many members."""
    storage_class: ObjectName | None = None
    """For volumes that are made from now on. Unset: the site's default."""
    resources: Resources = Resources()


class PoolSpec(_PoolFields):
    storage: Bytes | None = None
    """The size of each member's volume. It can grow, and never shrinks."""


class ConfigSpec(Input):
    """The cluster's files. The engine's defaults stand in for any that are not given."""

    model_config = ConfigDict(
        json_schema_extra={
            "x-kubernetes-validations": [
                dict(rule("!has(self.bundle) || !has(self.files) || size(self.files) == 0", _ONE_SOURCE)),
                dict(
                    rule(
                        r"!has(self.files) || self.files.all(path, !('/' + path + '/').matches('/[.]{0,2}/'))",
                        "a path is relative, and has no empty, . or .. part",
                        ".files",
                    )
                ),
            ]
        }
    )

    bundle: Digest | None = None
    """A bundle in the object store. A rollout from the API sets it."""
    files: Annotated[dict[str, str], Field(max_length=MAX_INLINE_FILES)] = {}
    """Contents by relative path, for Helm and GitOps."""
    secrets: Annotated[list[SecretName], Field(max_length=16)] = []
    """Secrets in the project whose keys the files may use, as @@{secret.NAME.KEY}."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.bundle and self.files:
            raise ValueError(_ONE_SOURCE)
        return self


class MemberSpec(Input):
    """What differs for one member."""

    state: RunState = RunState.RUNNING
    """Stopped keeps the volume and has no pod. Debug has a pod with the files laid out, and no engine running."""
    storage: Bytes | None = None
    """A larger volume than the pool's."""
    resources: Resources = Resources()
    """Laid over the pool's, value by value."""


class ExposeType(StrEnum):
    NODE_PORT = "NodePort"
    LOAD_BALANCER = "LoadBalancer"


class ExposeSpec(Input):
    type: ExposeType
    annotations: Annotated[dict[str, str], Field(max_length=32)] = {}
    """For the Services, where a cloud's load balancer takes its settings. An admin says which keys may be used."""


class NetworkPolicySpec(Input):
    """Limits who can connect to the members, where the site's network enforces NetworkPolicies."""

    model_config = ConfigDict(
        json_schema_extra={
            "x-kubernetes-validations": [
                dict(
                    rule(
                        "self.?enabled.orValue(false)"
                        " || size(self.?projects.orValue([])) + size(self.?cidrs.orValue([])) == 0",
                        _NOT_ENABLED,
                    )
                ),
                dict(
                    rule(
                        "!has(self.cidrs) || self.cidrs.all(each, isCIDR(each) && cidr(each) == cidr(each).masked())",
                        _A_NETWORK,
                        ".cidrs",
                    )
                ),
            ]
        }
    )

    enabled: StrictBool = False
    """Clients in this project then reach the client ports, and only Moorage reaches the rest."""
    projects: Annotated[list[ProjectName], Field(max_length=32)] = []
    """Further projects, or other namespaces, whose pods are clients."""
    cidrs: Annotated[list[Annotated[str, StringConstraints(max_length=43)]], Field(max_length=32)] = []
    """With expose: the networks that clients come from, as the members see them."""

    @field_validator("cidrs")
    @classmethod
    def _are_networks(cls, cidrs: list[str]) -> list[str]:
        for cidr in cidrs:
            try:
                canonical = ipaddress.ip_network(cidr).with_prefixlen == cidr
            except ValueError:
                canonical = False
            if not canonical:
                raise ValueError(f"{cidr!r}: {_A_NETWORK}")
        return cidrs

    @model_validator(mode="after")
    def _takes_effect(self) -> Self:
        if (self.projects or self.cidrs) and not self.enabled:
            raise ValueError(_NOT_ENABLED)
        return self


class RolloutSpec(Input):
    max_updated: Annotated[StrictInt, Field(ge=0)] | None = None
    """A canary: update this many members, then wait. It holds for one revision, and never for a rollback."""
    id: Annotated[str, StringConstraints(max_length=64)] | None = None
    """Names this change in the history. A new id also makes an unchanged maxUpdated hold again."""
    restores: Annotated[StrictInt, Field(ge=1)] | None = None
    """With a new id and the spec of an earlier revision: go back to that revision's image and pod template too."""


class BackupPlan(Input):
    """Backups on a schedule, to the project's backup location."""

    model_config = ConfigDict(
        json_schema_extra={
            "x-kubernetes-validations": [
                dict(
                    rule("!has(self.schedule) || size(self.schedule.findAll('[^ ]+')) == 5", FIVE_FIELDS, ".schedule")
                ),
                # The kube-apiserver answers a zone that it does not know with an error of its own, which names it.
                dict(rule("timestamp(0).getHours(self.?timeZone.orValue('UTC')) >= 0", "no time zone", ".timeZone")),
            ]
        }
    )

    enabled: StrictBool = True
    schedule: Annotated[str, StringConstraints(max_length=128)] = "0 2 * * *"
    """In cron's five fields."""
    time_zone: Annotated[str, StringConstraints(max_length=64)] = "UTC"
    """Of the schedule, by its IANA name."""
    keep: Annotated[StrictInt, Field(ge=1, le=1000)] = 7
    """How many complete backups of the schedule stay. Those that were asked for stay until they are deleted."""

    @property
    def timetable(self) -> Schedule:
        return Schedule(self.schedule, self.time_zone)


class RestoreSpec(Input):
    """The backup that a new cluster starts from. It also gives the version, size and config that the spec omits."""

    model_config = ConfigDict(
        json_schema_extra={"x-kubernetes-validations": [dict(rule("self == oldSelf", ONLY_WHEN_NEW))]}
    )

    backup: BackupName
    time: (
        Annotated[
            str,
            StringConstraints(max_length=40),
            Field(json_schema_extra={"x-kubernetes-validations": [dict(rule(_IS_A_TIME, _A_TIME))]}),
        ]
        | None
    ) = None
    """Replays the archived log up to this time, or with `latest` to its end. Unset: the data as the backup has it."""

    @field_validator("time")
    @classmethod
    def _is_a_time(cls, time: str | None) -> str | None:
        if time not in (None, "latest"):
            if not re.fullmatch(_RFC_3339, time or ""):
                raise ValueError(_A_TIME)
            datetime.fromisoformat(time or "")
        return time

    @property
    def moment(self) -> datetime | None:
        return datetime.fromisoformat(self.time) if self.time and self.time != "latest" else None


class ClusterSpec(_PoolFields):
    """`replicas`, `storage`, `storageClass` and `resources` describe the engine's main pool."""

    storage: Bytes | DeviceList | None = None
    """The size of each member's volume. It can grow, and never shrinks."""
    version: Annotated[str, StringConstraints(max_length=64)] | None = None
    """Unset: the engine's default when the cluster is created, and unchanged from then on."""
    pools: Annotated[dict[str, PoolSpec], Field(max_length=8)] = {}
    """The engine's other pools."""
    config: ConfigSpec = ConfigSpec()
    members: Annotated[dict[str, MemberSpec], Field(max_length=MAX_REPLICAS)] = {}
    """By member name."""
    expose: ExposeSpec | None = None
    """Lets clients outside Kubernetes connect, at the addresses in `status.external`."""
    network_policy: NetworkPolicySpec = NetworkPolicySpec()
    rollout: RolloutSpec = RolloutSpec()
    paused: StrictBool = False
    """Holds everything automatic, recreating a lost pod included. The engine's own failover goes on."""
    paused_steps: Annotated[list[PausableStep], Field(max_length=len(PausableStep))] = []
    """Holds only these steps."""
    depends_on: Annotated[list[ClusterName], Field(max_length=16)] = []
    """Clusters in this project that cannot be deleted while this one exists."""
    dependencies: Annotated[dict[str, ClusterName], Field(max_length=4)] = {}
    """By engine, the existing cluster in this project to run on. Where none is named, one is made."""
    backup: BackupPlan | None = None
    restore: RestoreSpec | None = None
    """Only for a new cluster."""
    deletion_policy: DeletionPolicy = DeletionPolicy.RETAIN
    """Whether volumes and credentials outlive the cluster."""
    adopt_volumes: StrictBool = False
    """Take over the volumes and credentials that a deleted cluster of this name left."""

    @field_validator("storage", mode="wrap")
    @classmethod
    def _size_or_devices(cls, value: object, _: object) -> str | DeviceList | None:
        """Left to itself, a union would complain of a value twice, under field names of its own making."""
        if isinstance(value, dict | DeviceList):
            return DeviceList.model_validate(value)
        return _SIZE.validate_python(value)

    @property
    def devices(self) -> list[Device]:
        return self.storage.all if isinstance(self.storage, DeviceList) else []

    def member(self, name: str) -> MemberSpec:
        return self.members.get(name) or _NO_OVERRIDE


_SIZE = TypeAdapter[str | None](Bytes | None)
_NO_OVERRIDE = MemberSpec()
