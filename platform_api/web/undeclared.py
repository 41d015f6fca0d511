"""A write refuses what it would otherwise ignore: `?dryrun=true` must not do the real thing."""

from collections.abc import Iterator

from fastapi.dependencies.models import Dependant
from starlette.requests import HTTPConnection

from platform_api.web.problems import Cause, Problem

_CONDITIONS = ("If-Match", "If-None-Match")


async def refuse_undeclared(connection: HTTPConnection) -> None:
    if connection.scope.get("method", "GET") in ("GET", "HEAD"):
        return
    dependants = list(_with_dependencies(connection.scope["route"].dependant))
    keys = sorted({parameter.alias for each in dependants for parameter in each.query_params})
    headers = {parameter.alias for each in dependants for parameter in each.header_params}
    choice = f"it takes {', '.join(keys)}" if keys else "it takes none"
    causes = []
    for key in connection.query_params:
        if key not in keys:
            causes.append(Cause(field=key, message=f"this route has no such query parameter; {choice}"))
        elif len(connection.query_params.getlist(key)) > 1:
            causes.append(Cause(field=key, message="it is given twice"))
    for header in _CONDITIONS:
        if header in connection.headers and header not in headers:
            causes.append(Cause(field=header, message="this route cannot check that condition"))
    if causes:
        raise Problem.of_causes(causes)


def _with_dependencies(dependant: Dependant) -> Iterator[Dependant]:
    yield dependant
    for each in dependant.dependencies:
        yield from _with_dependencies(each)
