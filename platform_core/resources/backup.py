"""The `Backup` resource, and the place where a project's backups are kept.

The bucket is the record. A `Backup` has no owner, and deleting one deletes no data: its operator finds it again.
"""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AwareDatetime, ConfigDict, Field, SecretStr, StrictBool, StringConstraints

from platform_core.resources import names
from platform_core.resources.base import Input, Model, rule
from platform_core.resources.spec import ClusterName


class BackupSpec(Input):
    model_config = ConfigDict(
        json_schema_extra={
            "x-kubernetes-validations": [
                dict(rule("self.cluster == oldSelf.cluster", "a backup stays with its cluster", ".cluster")),
                dict(rule("self.?discard.orValue(false) || !oldSelf.?discard.orValue(false)", "it is being deleted")),
            ]
        }
    )

    cluster: ClusterName
    slot: AwareDatetime | None = None
    """The time of the schedule that it is for. Unset: it was asked for, and retention leaves it alone."""
    folder: Annotated[str, StringConstraints(max_length=512)] | None = None
    """Set by the operator on a backup that it found in the bucket."""
    discard: StrictBool = False
    """Deletes its data from the bucket, and then this resource. It cancels a backup that is running."""


class BackupPhase(StrEnum):
    PENDING = "Pending"
    RUNNING = "Running"
    COMPLETED = "Completed"
    FAILED = "Failed"


class BackupStatus(Model):
    phase: BackupPhase = BackupPhase.PENDING
    message: str = ""
    """What it waits for, or why it failed."""
    engine: str | None = None
    kind: str | None = None
    cluster_uid: str | None = None
    version: str | None = None
    member: str | None = None
    """The member that it is taken from."""
    pod_uid: str | None = None
    """Of the pod that takes it."""
    location: str | None = None
    """The project's backup location when it was taken or last found, as an address."""
    folder: str | None = None
    """Below the location."""
    started_at: datetime | None = None
    completed_at: datetime | None = None
    """For one that failed, too."""
    size_bytes: int | None = None
    point_in_time: bool = False
    """Whether the archived log goes on from it, so that a restore can name a time after `completedAt`."""
    cluster_spec: dict[str, Any] = {}
    """What a cluster that is restored from it gets, where its own spec says nothing."""


@dataclass(frozen=True)
class Backup:
    name: str
    project: str
    uid: str
    created: datetime
    spec: BackupSpec
    status: BackupStatus

    @classmethod
    def parse(cls, resource: Mapping[str, Any]) -> Self:
        metadata = resource["metadata"]
        return cls(
            name=metadata["name"],
            project=metadata["namespace"],
            uid=metadata["uid"],
            created=datetime.fromisoformat(metadata["creationTimestamp"]),
            spec=BackupSpec.model_validate(resource["spec"], extra="ignore"),
            status=BackupStatus.model_validate(resource.get("status") or {}),
        )

    @property
    def good(self) -> bool:
        return self.status.phase is BackupPhase.COMPLETED and not self.spec.discard


def new_backup(name: str, project: str, spec: BackupSpec, engine: str, cluster_uid: str) -> dict[str, Any]:
    """The labels tie it to that very cluster. The operator adds them to a backup that was made without."""
    labels = {names.ENGINE: engine, names.CLUSTER: spec.cluster, names.CLUSTER_UID: cluster_uid}
    return {"metadata": {"name": name, "namespace": project, "labels": labels}, "spec": spec.given()}


class BackupLocation(Input):
    """An S3 bucket, or a folder in one. Members hold these keys, so they should open nothing else."""

    endpoint: Annotated[str, StringConstraints(pattern=r"^https?://[^\s/@?#]+/?$", max_length=253)] | None = None
    """Unset: Amazon S3."""
    region: Annotated[str, StringConstraints(pattern=r"^[-_A-Za-z0-9]{1,63}$")] = "us-east-1"
    bucket: Annotated[str, StringConstraints(pattern=r"^[a-z0-9][-.a-z0-9]{1,61}[a-z0-9]$")]
    prefix: Annotated[str, StringConstraints(pattern=r"^([A-Za-z0-9_][-.A-Za-z0-9_]*(/|$))*$", max_length=200)] = ""
    """A folder in the bucket."""
    access_key: Annotated[str, StringConstraints(pattern=r"^[!-~]{1,256}$")]
    secret_key: Annotated[SecretStr, Field(min_length=1, max_length=256)]

    @classmethod
    def from_secret(cls, secret: Mapping[str, Any]) -> Self:
        """Of the project's Secret `names.BACKUP_LOCATION`, whose keys are these fields. Raises ValidationError."""
        data = {key: base64.b64decode(value).decode(errors="replace") for key, value in secret.get("data", {}).items()}
        return cls.model_validate({key: value.strip() for key, value in data.items() if value.strip()}, extra="ignore")

    def secret_data(self) -> dict[str, str]:
        return self.wire() | {"endpoint": self.endpoint or "", "secretKey": self.secret_key.get_secret_value()}

    def key(self, path: str) -> str:
        return f"{self.prefix.rstrip('/')}/{path}" if self.prefix else path

    @property
    def address(self) -> str:
        server = f"{self.endpoint.removesuffix('/')}/" if self.endpoint else "s3://"
        return f"{server}{self.bucket}/{self.key('')}"
