from fastapi import APIRouter

from platform_api.auth.access import PlatformAdmin
from platform_api.nodes.views import NodeView, node_views
from platform_api.services import Services
from platform_api.web.pages import Page
from platform_core.db.mirror import Category, list_objects

router = APIRouter(tags=["nodes"])


@router.get("/nodes")
async def list_nodes(caller: PlatformAdmin, services: Services, site: str | None = None) -> Page[NodeView]:
    async with services.reads.connect() as connection:
        nodes = await list_objects(connection, Category.NODE, site=site)
        return Page(items=await node_views(connection, nodes.items), cursor=nodes.cursor)
