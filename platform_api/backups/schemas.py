from datetime import datetime
from typing import Any, Self

from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.backup import Backup, BackupLocation, BackupSpec, BackupStatus
from platform_core.resources.base import Input, Model
from platform_core.resources.spec import BackupName


class BackupMetadata(Model):
    name: str
    namespace: str
    uid: str
    labels: dict[str, str] = {}
    creation_timestamp: datetime


class BackupView(Model):
    api_version: str
    kind: str
    metadata: BackupMetadata
    spec: BackupSpec
    status: BackupStatus
    site: str
    cluster_uid: str | None
    """Of the cluster that was backed up. A cluster of that name with another UID is only its namesake."""

    @classmethod
    def of(cls, site: str, resource: Json) -> Self:
        backup, metadata = Backup.parse(resource), resource["metadata"]
        return cls(
            api_version=resource["apiVersion"],
            kind=resource["kind"],
            metadata=metadata,
            spec=backup.spec,
            status=backup.status,
            site=site,
            cluster_uid=metadata.get("labels", {}).get(names.CLUSTER_UID),
        )


class BackupBody(Input):
    name: BackupName | None = None
    """With a name, repeating the request never makes a second backup."""


class RestoreBody(Input):
    name: str
    """Of the new cluster."""
    time: str | None = None
    """For a point-in-time backup: `latest`, or a time with its offset. Unset: the data as the backup has it."""
    spec: dict[str, Any] = {}
    """Fields of a cluster's spec. Each takes the place of the backup's."""


class LocationView(Model):
    """All but the secret key, which can only be replaced."""

    endpoint: str | None
    region: str
    bucket: str
    prefix: str
    access_key: str
    address: str

    @classmethod
    def of(cls, location: BackupLocation) -> Self:
        return cls.model_validate(location, from_attributes=True)


class NextRuns(Model):
    next_runs: list[datetime]
