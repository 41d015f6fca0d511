"""Which objects of registered kinds a project holds."""

from platform_api.foreign.views import find_objects, registrations
from platform_api.projects.contents import list_kinds
from platform_api.services import Backends
from platform_core.kube.errors import Forbidden
from platform_core.resources.foreign import ForeignKindState

_NAMED = 100


async def foreign_objects(services: Backends, site: str, project: str) -> list[str]:
    """As `KIND NAME`. The mirror answers for a kind to which only the watchdog has been given rights."""
    async with services.reads.connect() as connection:
        registered = await registrations(connection, site)
    held = []
    for each in registered:
        if each.status.state not in (ForeignKindState.MIRRORED, ForeignKindState.FAILING):
            continue
        kind = each.spec.resource.served
        try:
            found = [item["metadata"]["name"] for item in await list_kinds(services.kube(site), [kind], project)]
        except Forbidden:
            async with services.reads.connect() as connection:
                views, _ = await find_objects(connection, [project], foreign_kind=each.metadata.name, limit=_NAMED)
            found = [view.metadata.name for view in views]
        held += [f"{kind.kind} {name}" for name in found]
    return held
