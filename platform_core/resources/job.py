"""Jobs: applications that run once on a cluster. An engine that takes them has a kind of its own for them."""

import re
from datetime import datetime
from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field, StrictBool, field_validator

from platform_core.resources.base import Input, Model
from platform_core.resources.quantity import Resources
from platform_core.resources.spec import ClusterName

MAX_JOB_NAME = 48
LOG_KEY = "log.gz"
FILE_NAME = "^[A-Za-z0-9_][-A-Za-z0-9_.]{0,99}$"
A_FILE_NAME = "a file's name has up to 100 letters, digits and . _ -, and begins with neither . nor -"


class JobSpec(Input):
    """What every engine's kind of job has. Only `cancel` can change."""

    least_memory: ClassVar[str] = "64Mi"
    """Of the driver."""

    cluster: ClusterName
    """The cluster in this project that runs it."""
    files: Annotated[dict[str, str], Field(max_length=32)] = {}
    """Contents by name, laid out in the driver's working folder."""
    resources: Resources = Resources()
    """Of the driver."""
    cancel: StrictBool = False
    """Stops it for good."""

    @field_validator("files")
    @classmethod
    def _are_plain_names(cls, files: dict[str, str]) -> dict[str, str]:
        for name in files:
            if not re.fullmatch(FILE_NAME, name):
                raise ValueError(f"{name!r}: {A_FILE_NAME}")
        return files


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
