from datetime import datetime

from fastapi import APIRouter

from platform_api.auth.access import Viewer
from platform_api.clusters.lookup import FoundCluster
from platform_api.engines.catalog import engine_of
from platform_api.metrics.readings import Metrics, metrics_of, query
from platform_api.services import Services
from platform_api.web.params import CLUSTER

router = APIRouter(prefix=CLUSTER, tags=["metrics"])


@router.get("/metrics")
async def get_metrics(caller: Viewer, found: FoundCluster, services: Services) -> Metrics:
    """The engine's columns and tables, as Prometheus last scraped them from the leading operator."""
    row = found.row
    async with services.reads.connect() as connection:
        engine = await engine_of(connection, row.site, row.kind)
    expression = query(engine, row.project, row.name, datetime.fromisoformat(row.body["metadata"]["creationTimestamp"]))
    samples = await services.prometheus.query(expression) if expression else []
    return metrics_of(engine, {member["name"] for member in row.body.get("status", {}).get("members", ())}, samples)
