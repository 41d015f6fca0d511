"""Companions: resources that declare something inside a cluster, such as a pool or a login."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from platform_core.resources.base import Input, Model, rule
from platform_core.resources.spec import ClusterName
from platform_core.resources.status import Condition

MAX_COMPANION_NAME = 40


def fixed(why: str) -> Any:
    """For a field's annotation: the kube-apiserver refuses a change of it."""
    return Field(json_schema_extra={"x-kubernetes-validations": [dict(rule("self == oldSelf", why))]})


class CompanionSpec(Input):
    cluster: Annotated[ClusterName, fixed("it cannot move to another cluster")]
    """In the same project."""


class CompanionPhase(StrEnum):
    PENDING = "Pending"
    READY = "Ready"
    REFUSED = "Refused"
    DELETING = "Deleting"


class CompanionStatus(Model):
    phase: CompanionPhase = CompanionPhase.PENDING
    message: str = ""
    observed_generation: int = 0
    conditions: list[Condition] = []
    provided: bool = False
    """Whether anything in the cluster is this resource's. Otherwise deleting it touches nothing there."""
    facts: dict[str, str] = {}
    secret: str | None = None
    """The Secret that its clients need."""
