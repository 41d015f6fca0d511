from datetime import datetime
from typing import Any, Literal, Self

from platform_api.clusters.schemas import BodyMetadata, Metadata
from platform_core.kube.kinds import Json
from platform_core.resources.base import Input, Model
from platform_core.resources.foreign import ForeignKindSpec, ForeignKindStatus
from platform_core.resources.foreign_objects import ForeignHealth


class ForeignKindMetadata(Model):
    name: str
    uid: str
    generation: int
    labels: dict[str, str] = {}
    creation_timestamp: datetime


class ForeignKindView(Model):
    api_version: str
    kind: str
    metadata: ForeignKindMetadata
    spec: ForeignKindSpec
    status: ForeignKindStatus = ForeignKindStatus()
    site: str
    stale: bool
    """The site's mirror is behind, so the status may no longer be true."""

    @classmethod
    def of(cls, site: str, resource: Json, *, stale: bool) -> Self:
        return cls.model_validate(resource | {"site": site, "stale": stale})


class ForeignKindBodyMetadata(Model):
    name: str | None = None
    """If given, it must be the one in the address."""
    labels: dict[str, str] | None = None
    """Unset: as they were."""


class ForeignKindBody(Input):
    api_version: Literal["moorage.io/v1"] | None = None
    kind: Literal["ForeignKind"] | None = None
    metadata: ForeignKindBodyMetadata = ForeignKindBodyMetadata()
    spec: ForeignKindSpec


class ForeignCell(Model):
    title: str
    value: str | None


class ForeignObjectView(Model):
    api_version: str
    kind: str
    """As its own operator calls it. Only `foreignKind` tells Rook's CephCluster from Moorage's."""
    foreign_kind: str
    """The name of its registration, as in its address."""
    metadata: Metadata
    spec: dict[str, Any]
    status: dict[str, Any]
    """For a viewer, all text in spec, status and annotations is `(hidden)`."""
    health: ForeignHealth
    columns: list[ForeignCell]
    """In the order of its registration's."""
    site: str
    stale: bool
    """The site's mirror is behind, or this kind is not Mirrored just now, so the status may no longer be true."""

    @classmethod
    def of(cls, site: str, body: Json, *, stale: bool) -> Self:
        return cls.model_validate(body | {"site": site, "stale": stale})


class ForeignBodyMetadata(BodyMetadata):
    annotations: dict[str, str] | None = None
    """Unset: as they were."""


class ForeignObjectBody(Input):
    api_version: str | None = None
    kind: str | None = None
    """If given, these two must be the registration's."""
    metadata: ForeignBodyMetadata = ForeignBodyMetadata()
    spec: dict[str, Any]
    """All of it. The kind's own CRD and webhooks judge it."""


class ForeignObjectPatch(Input):
    """A merge patch: a value replaces, an object merges, and null removes."""

    metadata: dict[str, Any] = {}
    spec: dict[str, Any] = {}


class ForeignPodView(Model):
    name: str
    phase: str
    ready: bool
    restarts: int
    reason: str | None
    """Why a container is waiting, such as CrashLoopBackOff."""
    node: str | None
    containers: list[str]
    """The first is the one whose log comes by default. Init containers come last."""
    created_at: datetime
