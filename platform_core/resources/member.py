"""The `Member` resource: an identity in a pool, and all it takes to make its pod again. Operators alone write it."""

from typing import Any

from platform_core.resources.base import Model
from platform_core.resources.devices import Device
from platform_core.resources.revision import Pin


class MemberRecord(Model):
    """The spec of a `Member`."""

    cluster: str
    pool: str
    ordinal: int
    device: Device | None = None
    pin: Pin
    launch: int = 1
    """Counts the pods that the cluster's reconciler has asked for. A pause holds only pods that nobody asked for."""
    bundle: str
    template: dict[str, Any]
    """The whole pod, frozen."""
    volumes: list[str] = []
    storage: str | None = None


class MemberReport(Model):
    """The status of a `Member`."""

    launched: int = 0
    """The last `launch` that got its pod."""
    pod_problem: str | None = None
    """Why Kubernetes refuses to create its pod or volumes."""
    volume_problem: str | None = None
    """Why Kubernetes refuses to resize its volumes."""
