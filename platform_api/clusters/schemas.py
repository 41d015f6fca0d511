from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict

from platform_core.resources.base import Input, Model
from platform_core.resources.spec import ClusterSpec
from platform_core.resources.status import ClusterStatus, Phase


class Spec(ClusterSpec):
    """The base spec. An engine may add fields, which its catalog entry's `specSchema` describes."""

    model_config = ConfigDict(extra="allow")


class Metadata(Model):
    name: str
    namespace: str
    uid: str
    generation: int
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    creation_timestamp: datetime
    deletion_timestamp: datetime | None = None


class ClusterView(Model):
    """The resource, and what only the platform knows."""

    api_version: str
    kind: str
    metadata: Metadata
    spec: Spec
    status: ClusterStatus
    site: str
    stale: bool
    """The site's mirror is behind, so the status may no longer be true."""
    files_pending: bool
    """The saved files differ from those that the cluster runs or is rolling out."""
    database: str | None
    """The Database that owns it. What that states is changed there, and that is what is deleted."""

    def deleting(self) -> "ClusterView":
        """A deletion shows at once, and also while no operator runs to report it."""
        return self.model_copy(update={"status": self.status.model_copy(update={"phase": Phase.DELETING})})


class BodyMetadata(Model):
    name: str | None = None
    namespace: str | None = None
    """If given, these two must be the ones in the address."""
    labels: dict[str, str] | None = None
    """Unset: as they were."""


class ClusterBody(Input):
    api_version: Literal["moorage.io/v1"] | None = None
    kind: str | None = None
    """Needed to create a cluster."""
    metadata: BodyMetadata = BodyMetadata()
    spec: Spec | None = None


class ClusterPatch(Input):
    """A merge patch: a value replaces, an object merges, and null removes."""

    metadata: dict[str, Any] | None = None
    spec: dict[str, Any] | None = None
