"""The `Member` resource: an identity in a pool, and all it takes to make its pod again. Operators alone write it."""

from typing import Any

from platform_core.resources.base import Model
from platform_core.resources.revision import Pin


class MemberRecord(Model):
    """The spec of a `Member`."""

    cluster: str
    pool: str
    ordinal: int
    pin: Pin
    bundle: str
    template: dict[str, Any]
    """The whole pod, frozen."""
    volumes: list[str] = []
    storage: str | None = None
    storage_class: str | None = None


class MemberReport(Model):
    """The status of a `Member`."""

    pod_problem: str | None = None
    """Why Kubernetes refuses to create its pod or volumes."""
    volume_problem: str | None = None
    """Why Kubernetes refuses to resize its volumes."""
