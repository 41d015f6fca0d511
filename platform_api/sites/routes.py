from fastapi import APIRouter

from platform_api.auth.access import SignedIn
from platform_api.services import Services
from platform_api.sites.schemas import SiteView
from platform_api.web.pages import Page
from platform_core.db import mirror

router = APIRouter(tags=["sites"])


@router.get("/sites")
async def list_sites(caller: SignedIn, services: Services) -> Page[SiteView]:
    async with services.reads.connect() as connection:
        cursor = await mirror.latest_cursor(connection)
        mirrored = {site.name: site for site in await mirror.list_sites(connection)}
    never_mirrored = {name: mirror.Site(name, None, stale=True) for name in services.kubes}
    return Page(items=[SiteView.of(site) for site in (never_mirrored | mirrored).values()], cursor=cursor)
