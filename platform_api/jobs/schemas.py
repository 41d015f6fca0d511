from typing import Literal, Self

from pydantic import ConfigDict, ValidationError

from platform_api.clusters.schemas import BodyMetadata, Metadata
from platform_core.kube.kinds import Json
from platform_core.resources.base import Input, Model
from platform_core.resources.job import JobSpec, JobStatus


class AnyJobSpec(JobSpec):
    """What every job has. An engine adds fields, which its catalog entry's `jobSchema` describes."""

    model_config = ConfigDict(extra="allow")


class JobBody(Input):
    api_version: Literal["moorage.io/v1"] | None = None
    kind: str
    """An engine's `jobKind`."""
    metadata: BodyMetadata = BodyMetadata()
    spec: AnyJobSpec


class JobView(Model):
    api_version: str
    kind: str
    metadata: Metadata
    spec: AnyJobSpec
    """For a viewer, the text of files and of the engine's own fields is `(hidden)`."""
    status: JobStatus
    site: str
    stale: bool
    """The site's mirror is behind, so the status may no longer be true."""

    @classmethod
    def of(cls, site: str, resource: Json, *, stale: bool) -> Self:
        return cls(
            api_version=resource["apiVersion"],
            kind=resource["kind"],
            metadata=resource["metadata"],
            spec=read_job_spec(resource),
            status=read_job_status(resource),
            site=site,
            stale=stale,
        )


def read_job_spec(resource: Json) -> AnyJobSpec:
    """As with clusters, kubectl can store a little that the model refuses. Such fields are left out."""
    try:
        return AnyJobSpec.model_validate(resource["spec"])
    except ValidationError as error:
        faulty = {cause["loc"][0] for cause in error.errors()}
        return AnyJobSpec.model_validate({key: value for key, value in resource["spec"].items() if key not in faulty})


def read_job_status(resource: Json) -> JobStatus:
    try:
        return JobStatus.model_validate(resource.get("status") or {})
    except ValidationError as error:
        return JobStatus(message=f"this release cannot read status.{error.errors()[0]['loc'][0]}")
