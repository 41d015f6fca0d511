"""The workload that a route's address names."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path

from platform_api.services import Services
from platform_api.web.params import ProjectName
from platform_api.workloads.family import Family, missing
from platform_core.db.mirror import Category, Mirrored, get_object, latest_cursor

WORKLOAD = "/projects/{project}/workloads/{name}"

WorkloadName = Annotated[str, Path(max_length=253)]


@dataclass(frozen=True)
class Found:
    row: Mirrored
    family: Family
    cursor: int
    """From before the rows were read: a change may come twice, never not at all."""


async def _find(project: ProjectName, name: WorkloadName, services: Services) -> Found:
    async with services.reads.connect() as connection:
        cursor = await latest_cursor(connection)
        row = await get_object(connection, Category.WORKLOAD, project, name)
        if row is None:
            raise missing(project, name)
        return Found(row, await Family.mirrored(connection, row), cursor)


FoundWorkload = Annotated[Found, Depends(_find)]
