"""Spark's catalog entry."""

from pathlib import Path

from operators.engines.spark.charts import CHARTS
from operators.engines.spark.snippets import SNIPPETS
from platform_core.resources.engine import (
    Capability,
    Caution,
    Column,
    EngineDefinition,
    FileRules,
    Notice,
    OwnedKey,
    PoolDefinition,
    Preset,
    Version,
    WebUi,
)
from platform_core.resources.quantity import Resources

MASTER, WORKER = "master", "worker"
MASTER_PORT = 7077
WORKER_PORT = 7078
PAGES_PORT = 8080

_RULES = FileRules(
    path="spark-defaults.conf",
    format="properties",
    owned=[
        *OwnedKey.each(
            "the master, workers and drivers know each other by the cluster's internal password",
            {
                "spark.authenticate": "true",
                "spark.authenticate.secret": "@@{secret.internalPassword|properties}",
                "spark.authenticate.secret.*": None,
            },
        ),
        *OwnedKey.each("it would run code for anyone who asks", {"spark.master.rest.enabled": "false"}),
        *OwnedKey.each(
            "the master recovers from its volume",
            {"spark.deploy.recoveryMode": "FILESYSTEM", "spark.deploy.recoveryDirectory": "/data/recovery"},
        ),
        *OwnedKey.each(
            "a worker is decommissioned before it stops",
            {"spark.decommission.enabled": "true", "spark.worker.decommission.signal": None},
        ),
        *OwnedKey.each(
            "Services and probes expect these listeners",
            dict.fromkeys(["spark.master.ui.port", "spark.worker.ui.port"])
            | {"spark.ssl.standalone.enabled": "false", "spark.ssl.standalone.*": None, "spark.ui.filters": None},
        ),
        *OwnedKey.each("a pod can write only to /tmp", {"spark.local.dir": "/tmp/spark/local"}),
        *OwnedKey.each("all pages are shown through the master's", {"spark.ui.reverseProxy": "true"}),
        *OwnedKey.each(
            "a job's driver runs in its own pod, on this cluster",
            dict.fromkeys(["spark.master", "spark.remote", "spark.submit.deployMode"])
            | dict.fromkeys(["spark.driver.host", "spark.driver.bindAddress"]),
        ),
    ],
    defaults={
        "spark.driver.memory": "@@{member.heapMiB}m",
        "spark.executor.memory": "@@{worker.executorMiB}m",
        "spark.storage.decommission.enabled": "true",
        "spark.storage.decommission.shuffleBlocks.enabled": "true",
        "spark.storage.decommission.rddBlocks.enabled": "true",
        "spark.storage.decommission.replicationReattemptInterval": "5s",
        "spark.deploy.recoveryTimeout": "30s",
        "spark.worker.idPattern": "@@{member.name}-%s",
        "spark.jars.ivy": "/tmp/ivy",
    },
    cautions=[
        Caution(
            key=f"spark.storage.decommission.{key}",
            matching="(?i)false",
            message="a worker that stops then takes its shuffle blocks with it, and they are computed again",
        )
        for key in ("enabled", "shuffleBlocks.enabled")
    ]
    + [
        Caution(
            key="spark.driver.memory",
            matching=".+",
            message="a job whose resources have less than this is killed; unset, it is half of them",
        )
    ],
)


def _master(memory: str) -> dict[str, object]:
    return {MASTER: {"resources": Resources.of_memory(memory).wire()}}


DEFINITION = EngineDefinition(
    name="spark",
    title="Spark",
    description="Batch and stream processing: a standalone master, and workers that run the executors of applications.",
    kind="SparkCluster",
    job_kind="SparkJob",
    job_resources=Resources.of_memory("1Gi"),
    versions=[Version(version="4.1.2")],
    default_version="4.1.2",
    pools=[
        PoolDefinition(
            name=WORKER,
            description="Each offers executors 60% of its memory, and a core for each CPU. It keeps no data.",
            order=1,
            replicas=2,
            volumes={},
            resources=Resources.of_memory("1536Mi"),
            min_memory="1Gi",
            heap_share=0.6,
        ),
        PoolDefinition(
            name=MASTER,
            description="Hands out the workers. Applications run on while it restarts.",
            replicas=1,
            max_replicas=1,
            resources=Resources.of_memory("512Mi"),
            min_memory="384Mi",
        ),
    ],
    front=MASTER,
    web_ui=WebUi(title="Spark master"),
    files={path.name: path.read_text() for path in sorted((Path(__file__).parent / "files").iterdir())},
    rules=[_RULES],
    placeholders={
        "worker.cores": "The cores that a worker offers: its pool's CPU limit, or else its request, rounded up.",
        "worker.executorMiB": "The memory that the smallest worker offers to executors.",
    },
    presets=[
        Preset.sized("small", "For trying things.", replicas=2, cpu="50m", memory="1536Mi", pools=_master("512Mi")),
        Preset.sized("medium", "12 cores.", replicas=3, cpu="4", memory="16Gi", pools=_master("1Gi")),
        Preset.sized("large", "64 cores.", replicas=8, cpu="8", memory="32Gi", pools=_master("2Gi")),
    ],
    columns=[
        Column(metric="cores", title="Cores", description="The cores that the worker offers."),
        Column(metric="cores_used", title="Cores in use", description="Those that executors hold."),
        Column(
            metric="memory_used_bytes",
            title="Executors' memory",
            description="The heap that the worker has granted to executors.",
            unit="bytes",
        ),
        Column(metric="running_applications", title="Running", description="Applications that hold cores."),
        Column(metric="waiting_applications", title="Waiting", description="Applications that have yet to get any."),
    ],
    charts=CHARTS,
    capabilities=[Capability.REBUILD, Capability.LIVE_PASSWORD],
    notices=[
        Notice(
            message="The credentials open the web pages. Submit applications as SparkJobs;"
            " their code can read the cluster's passwords, and the Secrets that its config names."
        ),
        Notice(
            message="With one worker, running applications lose their shuffle blocks when it stops.", below_replicas=2
        ),
    ],
    connect='curl --user "$USERNAME:$PASSWORD" "http://$HOST:8480/json/"',
    snippets=SNIPPETS,
)
