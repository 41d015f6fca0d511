"""Spark's side of the engine contract. A worker is decommissioned by its own pod, so that an eviction does it too."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from operators.engines.spark import judgement
from operators.engines.spark.definition import DEFINITION, MASTER, MASTER_PORT, PAGES_PORT, WORKER, WORKER_PORT
from operators.engines.spark.job import SparkJobSpec
from operators.engines.spark.judgement import SparkSurvey
from operators.engines.spark.readings import read_master
from operators.images.recipes import CONDA, MAVEN, WEB, Recipe
from operators.runtime import web
from operators.runtime.contract import Context, Credentials, Engine, PodShape, Progress
from platform_agent.jvm import METRICS_PORT
from platform_core.resources.cluster import resolve_pools
from platform_core.resources.quantity import amount
from platform_core.resources.status import MemberStatus, Verdict

DECOMMISSION_SECONDS = 300


class SparkEngine(Engine[SparkSurvey]):
    definition = DEFINITION
    job_model = SparkJobSpec
    username = "spark"
    quickest_poll_seconds = 1
    alerts = Path(__file__).parent / "alerts.yaml"

    def recipe(self, version: str) -> Recipe:
        return Recipe("spark", version, Path(__file__).parent / "image", base=WEB, tools=(CONDA, MAVEN))

    def pod(self, pool: str) -> PodShape:
        if pool == MASTER:
            return PodShape(
                ports={"master": MASTER_PORT, "metrics": METRICS_PORT},
                external_port=web.PORT,
                service_ports=web.GATE.ports,
                sidecars=[web.GATE],
                grace_seconds=30,
            )
        return PodShape(
            ports={"worker": WORKER_PORT, "pages": PAGES_PORT, "metrics": METRICS_PORT},
            pre_stop=["/script/engine/decommission"],
            grace_seconds=DECOMMISSION_SECONDS,
        )

    def uri(self, host: str, credentials: Credentials) -> str:
        return f"spark://{host}:{MASTER_PORT}"

    def topology(self, context: Context, sizes: Mapping[str, int]) -> Mapping[str, str]:
        pool = resolve_pools(context.catalog, context.cluster.spec)[WORKER]
        cpu = pool.resources.limits.cpu or pool.resources.requests.cpu or "1"
        pinned = [member.pin.resources.memory for member in context.cluster.status.pool(WORKER)]
        offered = int(min(pinned, default=pool.resources.memory) * pool.definition.heap_share)
        return {"worker.cores": str(math.ceil(amount(cpu))), "worker.executorMiB": str(offered // 2**20)}

    async def observe(self, context: Context) -> SparkSurvey:
        peer = next((peer for peer in context.reachable if peer.pool == MASTER), None)
        master = await read_master(peer, context.credentials) if peer else None
        return judgement.survey(context.peers, master)

    def can_stop(self, survey: SparkSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
        return judgement.can_stop(survey, member, others)

    async def set_password(self, context: Context, survey: SparkSurvey) -> Progress:
        return await web.take_password(context, MASTER)
