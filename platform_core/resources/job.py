"""Jobs: applications that run once on a cluster. An engine that takes them has a kind of its own for them."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import Field, StrictBool

from platform_core.resources.base import Input, Model
from platform_core.resources.quantity import Resources
from platform_core.resources.spec import ClusterName

MAX_JOB_NAME = 48
LOG_KEY = "log.gz"


class JobSpec(Input):
    """What every engine's kind of job has. Only `cancel` can change."""

    cluster: ClusterName
    """The cluster in this project that runs it."""
    files: Annotated[dict[str, str], Field(max_length=32)] = {}
    """Contents by name, laid out in the driver's working folder."""
    resources: Resources = Resources()
    """Of the driver."""
    cancel: StrictBool = False
    """Stops it for good."""


class JobPhase(StrEnum):
    PENDING = "Pending"
    RUNNING = "Running"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    CANCELLED = "Cancelled"

    @property
    def final(self) -> bool:
        return self not in (JobPhase.PENDING, JobPhase.RUNNING)


class JobStatus(Model):
    phase: JobPhase = JobPhase.PENDING
    message: str = ""
    pod: str | None = None
    """The driver's pod, while there is one. Its container is `engine`."""
    pod_uid: str | None = None
    """Of the one pod that may ever run it."""
    started_at: datetime | None = None
    ended_at: datetime | None = None
    exit_code: int | None = None
    log_secret: str | None = None
    """The Secret whose key `log.gz` has the driver's log, once it has ended."""
