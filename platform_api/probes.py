"""The routes at the root, which anyone may call."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from platform_api.services import Services
from platform_api.web.problems import Problem

router = APIRouter(tags=["probes"], default_response_class=PlainTextResponse)


@router.get("/healthz", openapi_extra={"security": []})
async def healthz() -> str:
    return "ok\n"


@router.get("/readyz", openapi_extra={"security": []})
async def readyz(services: Services) -> str:
    """Ready once it has read Postgres.

    A later outage hits every replica alike. Leaving the load balancer then would only turn a 503 that names the
    cause into one that does not.
    """
    if not services.hub.started.is_set():
        raise Problem(503, "Postgres has not answered yet, or `moorage migrate` has not run", unavailable="Postgres")
    return "ok\n"


@router.get("/metrics", openapi_extra={"security": []})
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
