from typing import Literal, Self

from pydantic import ValidationError

from platform_api.clusters.schemas import BodyMetadata, Metadata
from platform_api.web.problems import Problem
from platform_core.kube.kinds import Json
from platform_core.resources.base import Input, Model
from platform_core.resources.database import DatabaseSpec, DatabaseStatus
from platform_core.resources.status import Phase


class DatabaseBody(Input):
    api_version: Literal["v1", "moorage.io/v1"] | None = None
    kind: Literal["Database"] | None = None
    metadata: BodyMetadata = BodyMetadata()
    """POST needs `name` and `namespace`, which is the project."""
    spec: DatabaseSpec


class DatabaseView(Model):
    api_version: str
    kind: str
    metadata: Metadata
    spec: DatabaseSpec
    status: DatabaseStatus
    site: str
    stale: bool
    """The site's mirror is behind, so the status may no longer be true."""

    @classmethod
    def of(cls, site: str, resource: Json, *, stale: bool) -> Self:
        spec, problem = readable_spec(resource)
        status = DatabaseStatus.model_validate(resource.get("status") or {})
        if "deletionTimestamp" in resource["metadata"]:
            status = status.model_copy(update={"phase": Phase.DELETING})
        elif problem:
            status = status.model_copy(update={"phase": Phase.FAILED, "message": problem})
        return cls(
            api_version=resource["apiVersion"],
            kind=resource["kind"],
            metadata=resource["metadata"],
            spec=spec,
            status=status,
            site=site,
            stale=stale,
        )


def readable_spec(resource: Json) -> tuple[DatabaseSpec, str | None]:
    """As with clusters, kubectl can store a little that the model refuses. Such fields are left out, and named."""
    try:
        return DatabaseSpec.model_validate(resource["spec"], extra="ignore"), None
    except ValidationError as error:
        faulty = {cause["loc"][0] for cause in error.errors()}
        rest = {key: value for key, value in resource["spec"].items() if key not in faulty}
        problem = Problem.of_validation(error.errors(), "spec").document.detail
        return DatabaseSpec.model_validate(rest, extra="ignore"), problem
