"""Finding jobs, in the mirror and in Kubernetes."""

from collections.abc import Collection
from typing import Annotated

from fastapi import Depends, Path
from sqlalchemy import func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.services import Backends, Services
from platform_api.web.params import ProjectName
from platform_api.web.problems import Problem
from platform_core.db.mirror import AT_HOME, Category, Mirrored, PageKey, get_object
from platform_core.db.tables import objects
from platform_core.kube.kinds import Json, job_kind
from platform_core.resources.job import JobPhase

JOB = "/projects/{project}/jobs/{name}"

JobName = Annotated[str, Path(max_length=253)]


async def _find(project: ProjectName, name: JobName, services: Services) -> Mirrored:
    async with services.reads.connect() as connection:
        row = await get_object(connection, Category.JOB, project, name)
    if row is None:
        raise _missing(project, name)
    return row


FoundJob = Annotated[Mirrored, Depends(_find)]


async def as_it_is_now(services: Backends, row: Mirrored) -> Json:
    live = await services.kube(row.site).find(job_kind(row.kind), row.project, row.name)
    if live is None:
        raise _missing(row.project, row.name)
    return live


async def newest_first(
    connection: AsyncConnection,
    projects: Collection[str] | None,
    *,
    cluster: str | None,
    phases: Collection[JobPhase],
    after: PageKey | None,
    limit: int,
) -> tuple[list[tuple[str, Json]], PageKey | None]:
    """Sites and resources, and the key of the last if more follow. Kubernetes' times sort as text."""
    body = objects.c.body
    order = (body["metadata"]["creationTimestamp"].astext, objects.c.name, objects.c.uid)
    query = select(objects.c.site, body, *order).where(objects.c.category == Category.JOB.value, AT_HOME)
    if projects is not None:
        query = query.where(objects.c.project.in_(projects))
    if cluster is not None:
        query = query.where(body["spec"]["cluster"].astext == cluster)
    if phases:
        phase = func.coalesce(body["status"]["phase"].astext, JobPhase.PENDING.value)
        query = query.where(phase.in_([each.value for each in phases]))
    if after:
        query = query.where(tuple_(*order) < after)
    rows = (await connection.execute(query.order_by(*(each.desc() for each in order)).limit(limit + 1))).all()
    last = rows[limit - 1] if len(rows) > limit else None
    return [(row[0], row[1]) for row in rows[:limit]], (last[2], last[3], last[4]) if last else None


def _missing(project: str, name: str) -> Problem:
    return Problem(404, f"project {project} has no job {name}")
