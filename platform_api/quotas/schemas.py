from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, ValidationError

from platform_api.web.problems import Problem
from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.base import Input, Model
from platform_core.resources.quantity import Bytes, Cores, amount

Dimension = Literal["clusters", "members", "cpu", "memory", "storage"]
DIMENSIONS: tuple[Dimension, ...] = ("clusters", "members", "cpu", "memory", "storage")

Count = Annotated[StrictInt, Field(ge=0, le=1_000_000)]


class Quota(Input):
    """What is unset has no limit."""

    clusters: Count | None = None
    members: Count | None = None
    """Stopped ones too."""
    cpu: Cores | None = None
    """The requests of members, without sidecars; of the drivers of jobs that have not ended; and of workloads."""
    memory: Bytes | None = None
    """The limits of the same."""
    storage: Bytes | None = None
    """Retained volumes too."""

    @classmethod
    def of(cls, namespace: Json) -> Self:
        try:
            return cls.model_validate_json(stored_quota(namespace) or "{}")
        except ValidationError:
            project = namespace["metadata"]["name"]
            advice = f"an admin sets it again with PUT /api/v1/projects/{project}/quota"
            raise Problem(409, f"the annotation {names.QUOTA} of namespace {project} is no quota; {advice}") from None

    def limits(self) -> dict[Dimension, Decimal]:
        given = self.wire()
        return {dimension: amount(str(given[dimension])) for dimension in DIMENSIONS if dimension in given}


def stored_quota(namespace: Json) -> str | None:
    text: str | None = namespace["metadata"].get("annotations", {}).get(names.QUOTA)
    return text


class Use(Model):
    dimension: Dimension
    used: str
    """As a quantity."""
    share: float | None
    """Of the limit; above 1 if the quota was lowered, or kubectl went round it. Unset without a limit."""
    exceeded: bool


class QuotaView(Model):
    limits: Quota
    use: list[Use]
    stale: bool
    """The site's mirror is behind, so these may no longer be true."""
