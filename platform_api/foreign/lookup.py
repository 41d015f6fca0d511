"""From an address to the registration and the object that it names."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Header, Path

from platform_api.foreign.schemas import ForeignKindView, ForeignObjectView
from platform_api.foreign.views import find_objects, registrations
from platform_api.services import Services
from platform_api.web.params import ProjectName
from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, get_object

KIND = "/projects/{project}/foreign/{foreign_kind}"
OBJECT = f"{KIND}/{{name}}"

KindName = Annotated[str, Path(max_length=253, description="The name of a registration.")]
ObjectName = Annotated[str, Path(max_length=253)]
OnlyNew = Annotated[Literal["*"] | None, Header(alias="If-None-Match", description="Only create.")]


def taken(name: str) -> Problem:
    return Problem.of_field("If-None-Match", f"{name} exists already", 412)


@dataclass(frozen=True)
class Place:
    """One registered kind in one project."""

    project: str
    registration: ForeignKindView

    def missing(self, name: str) -> Problem:
        return Problem(404, f"project {self.project} has no {self.registration.spec.resource.qualified} {name}")


async def _place(project: ProjectName, foreign_kind: KindName, services: Services) -> Place:
    async with services.reads.connect() as connection:
        home = await get_object(connection, Category.PROJECT, project, project)
        if home is None:
            raise Problem(404, f"there is no project {project}")
        known = {each.metadata.name: each for each in await registrations(connection, home.site)}
    if foreign_kind not in known:
        choice = f"choose {', '.join(known)}" if known else "an admin registers one with a ForeignKind"
        raise Problem(404, f"site {home.site} has no foreign kind {foreign_kind}; {choice}")
    return Place(project, known[foreign_kind])


FoundPlace = Annotated[Place, Depends(_place)]


async def _object(place: FoundPlace, name: ObjectName, services: Services) -> ForeignObjectView:
    async with services.reads.connect() as connection:
        found, _ = await find_objects(
            connection, [place.project], foreign_kind=place.registration.metadata.name, name=name
        )
    if not found:
        raise place.missing(name)
    return found[0]


FoundObject = Annotated[ForeignObjectView, Depends(_object)]
