"""The cluster that a route's address names."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends

from platform_api.services import Services
from platform_api.web.params import ClusterName, ProjectName
from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, Mirrored, get_object, latest_cursor


@dataclass(frozen=True)
class Found:
    row: Mirrored
    cursor: int
    """From before the row was read. So it serves any list read after it: a change may come twice, never not at all."""


async def _find(project: ProjectName, name: ClusterName, services: Services) -> Found:
    async with services.reads.connect() as connection:
        cursor = await latest_cursor(connection)
        row = await get_object(connection, Category.CLUSTER, project, name)
    if row is None:
        raise Problem(404, f"project {project} has no cluster {name}")
    return Found(row, cursor)


FoundCluster = Annotated[Found, Depends(_find)]
