"""The operator process. It hosts one engine or several, each under a Lease of its own."""

import asyncio
import sys
from functools import partial

from prometheus_client import REGISTRY, Gauge

from operators.runtime import catalog
from operators.runtime.caches import Caches
from operators.runtime.hosting import Hosting, OperatorSettings
from operators.runtime.monitoring.charts import COMMON_CHARTS
from operators.runtime.monitoring.exposition import Exposition
from operators.runtime.wiring import Term
from platform_core.health import run_until_signalled, serve_health
from platform_core.kube.client import KubeClient
from platform_core.kube.lease import lead, process_identity
from platform_core.logs import configure_logging
from platform_core.resources.crd import spec_schema
from platform_core.resources.engine import EngineSpec
from platform_core.resources.job_crd import job_schema
from platform_core.store import ObjectStore

_LEADING = Gauge("moorage_operator_leading", "1 while this process leads the engine.", ["engine"])


def serve(engines: list[str]) -> None:
    """Blocks until SIGTERM. No names means every engine."""
    hosted = catalog.only(engines) if engines else catalog.engines()
    if unknown := [name for name in engines if name not in hosted]:
        sys.exit(f"There is no engine {', '.join(unknown)}. Choose from {', '.join(catalog.engines())}.")
    settings = OperatorSettings()
    configure_logging(settings.log_level)
    run_until_signalled(_host(settings, list(hosted.values())))


def catalog_entry(engine: catalog.AnyEngine, settings: OperatorSettings) -> EngineSpec:
    return EngineSpec(
        **dict(engine.definition) | {"charts": [*COMMON_CHARTS, *engine.definition.charts]},
        spec_schema=spec_schema(engine.definition, engine.spec_model),
        job_schema=job_schema(engine.job_model) if engine.job_model else {},
        cluster_domain=settings.cluster_domain,
        expose_annotations=settings.expose_annotations,
    )


async def _host(settings: OperatorSettings, engines: list[catalog.AnyEngine]) -> None:
    terms: set[Term] = set()
    exposition = Exposition()
    REGISTRY.register(exposition)

    async def govern(engine: catalog.AnyEngine) -> None:
        published = catalog_entry(engine, settings)
        # Each term lists afresh, so that it never acts on what was cached while another process led.
        term = Term(Hosting(engine, published, settings, kube, store, Caches(kube, engine)))
        terms.add(term)
        try:
            with _LEADING.labels(engine.definition.name).track_inprogress():
                await term.run(exposition)
        finally:
            terms.remove(term)

    def healthy() -> bool:
        return all(term.healthy for term in terms)

    async with (
        KubeClient.connect(settings.kubeconfig, "moorage-operator") as kube,
        ObjectStore(settings) as store,
        serve_health(settings.host, settings.port, healthy, healthy),
        asyncio.TaskGroup() as tasks,
    ):
        for engine in engines:
            _LEADING.labels(engine.definition.name).set(0)
            lease = f"operator-{engine.definition.name}"
            tasks.create_task(lead(kube, settings.namespace, lease, process_identity(), partial(govern, engine)))
