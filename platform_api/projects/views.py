"""A project is a marked namespace, whoever made it. Our own record adds the description."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_core.db.mirror import Mirrored
from platform_core.db.records import projects
from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.base import Model


def is_privileged(namespace: Json) -> bool:
    return bool(namespace["metadata"].get("labels", {}).get(names.POD_SECURITY) == names.PRIVILEGED)


class ProjectView(Model):
    name: str
    site: str
    description: str
    labels: dict[str, str]
    privileged: bool
    """Whether it may hold clusters whose pods can take over their nodes."""
    created_at: datetime
    deleting: bool

    @classmethod
    def of(cls, site: str, namespace: Json, description: str) -> "ProjectView":
        metadata = namespace["metadata"]
        return cls(
            name=metadata["name"],
            site=site,
            description=description,
            labels=metadata.get("labels", {}),
            privileged=is_privileged(namespace),
            created_at=metadata["creationTimestamp"],
            deleting="deletionTimestamp" in metadata,
        )


async def project_views(connection: AsyncConnection, rows: Sequence[Mirrored]) -> list[ProjectView]:
    records = await connection.execute(select(projects).where(projects.c.name.in_([row.name for row in rows])))
    descriptions = {record.name: record.description for record in records}
    return [ProjectView.of(row.site, row.body, descriptions.get(row.name, "")) for row in rows]
