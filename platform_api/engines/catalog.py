"""The API knows engines only as the `Engine` objects in the mirror."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic import ValidationError
from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.web.problems import Problem
from platform_core.db.mirror import Category, Mirrored, list_objects
from platform_core.kube.kinds import Json
from platform_core.resources.engine import EngineSpec


class EngineView(EngineSpec):
    site: str

    @classmethod
    def of(cls, site: str, resource: Json) -> "EngineView":
        return cls.model_validate({**resource["spec"], "site": site})


def readable_engines(rows: Iterable[Mirrored]) -> list[EngineView]:
    """One entry that this release cannot read must not hide the others."""
    engines = []
    for row in rows:
        with suppress(ValidationError, KeyError):
            engines.append(EngineView.of(row.site, row.body))
    return engines


async def engines_by_kind(connection: AsyncConnection, site: str) -> dict[str, EngineView]:
    found = await list_objects(connection, Category.ENGINE, site=site)
    return {engine.kind: engine for engine in readable_engines(found.items)}


async def engine_of(connection: AsyncConnection, site: str, kind: str) -> EngineView:
    engines = await engines_by_kind(connection, site)
    if kind not in engines:
        choice = f"choose {', '.join(engines)}" if engines else "no operator has published its engine yet"
        raise Problem.of_field("kind", f"site {site} has no engine of kind {kind}; {choice}")
    return engines[kind]
