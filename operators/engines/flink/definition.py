"""Flink's catalog entry."""

from pathlib import Path

from operators.engines.flink.charts import CHARTS
from operators.engines.flink.snippets import SNIPPETS
from operators.runtime import znodes
from platform_core.resources.engine import (
    Capability,
    Caution,
    Column,
    Dependency,
    EngineDefinition,
    FileRules,
    Notice,
    OwnedKey,
    PoolDefinition,
    Preset,
    Strategy,
    Version,
    WebUi,
)
from platform_core.resources.quantity import Resources

JOBMANAGER, TASKMANAGER = "jobmanager", "taskmanager"
JOBMANAGER_PORTS = {"rpc": 6123, "blobs": 6124}
TASKMANAGER_PORTS = {"data": 6121, "task-rpc": 6122}
METRICS_PORT = 9249

_REPORTER = "org.apache.flink.metrics.prometheus.PrometheusReporterFactory"
_RULES = FileRules(
    path="config.yaml",
    format="yaml",
    owned=[
        *OwnedKey.each(
            "the JobManagers elect their leader in the cluster's ZooKeeper",
            {
                "high-availability.type": "zookeeper",
                "high-availability.zookeeper.quorum": znodes.ADDRESS,
                "high-availability.zookeeper.path.root": znodes.ROOT,
                "high-availability.cluster-id": "flink",
            }
            | dict.fromkeys(["high-availability", "high-availability.storageDir", "job-result-store.*"]),
        ),
        *OwnedKey.each(
            "checkpoints and savepoints are kept in the project's backup location",
            {"execution.checkpointing.externalized-checkpoint-retention": "RETAIN_ON_CANCELLATION"}
            | dict.fromkeys(
                f"execution.checkpointing.{key}" for key in ("dir", "savepoint-dir", "storage", "create-subdir")
            )
            | dict.fromkeys(["state.checkpoints.dir", "state.savepoints.dir", "state.checkpoint-storage"])
            | dict.fromkeys(f"*s3.{key}" for key in ("endpoint", "path?style?access", "access?key", "secret?key")),
        ),
        *OwnedKey.each(
            "only the next run of the job says what that starts from; see start.from in job.properties",
            dict.fromkeys(["execution.savepoint.path", "execution.state-recovery.path"]),
        ),
        *OwnedKey.each(
            "Services and probes expect these listeners, and the pages are behind the cluster's login",
            {
                "rest.address": "127.0.0.1",
                "rest.bind-address": "127.0.0.1",
                "rest.port": "8081",
                "jobmanager.bind-host": "0.0.0.0",
                "jobmanager.rpc.port": str(JOBMANAGER_PORTS["rpc"]),
                "high-availability.jobmanager.port": str(JOBMANAGER_PORTS["rpc"]),
                "blob.server.port": str(JOBMANAGER_PORTS["blobs"]),
                "taskmanager.bind-host": "0.0.0.0",
                "taskmanager.data.port": str(TASKMANAGER_PORTS["data"]),
                "taskmanager.rpc.port": str(TASKMANAGER_PORTS["task-rpc"]),
                "metrics.reporter.moorage.factory.class": _REPORTER,
                "metrics.reporter.moorage.port": str(METRICS_PORT),
            }
            | dict.fromkeys(["jobmanager.rpc.address", "taskmanager.host", "taskmanager.resource-id", "*bind-port"])
            | dict.fromkeys(["metrics.reporters", "metrics.scope.*", "security.ssl.rest.enabled"]),
        ),
        *OwnedKey.each(
            "it follows the member's memory limit",
            dict.fromkeys(["*manager.memory.process.size", "*manager.memory.flink.size"]),
        ),
    ],
    defaults={
        "execution.checkpointing.interval": "1min",
        "high-availability.zookeeper.client.session-timeout": "20s",
        # Otherwise every restart of a ZooKeeper server restarts the job.
        "high-availability.zookeeper.client.tolerate-suspended-connections": "true",
        "taskmanager.registration.timeout": "100d",
        "web.cancel.enable": "false",
    },
    cautions=[
        Caution(
            key="execution.checkpointing.mode",
            matching="(?i)AT_LEAST_ONCE",
            message="after a failure, the job's state then counts some records twice",
        ),
        Caution(
            key="restart-strategy.type",
            matching="(?i)none|off|disable",
            message="the job then fails for good whenever a TaskManager stops",
        ),
    ],
)


def _jobmanager(memory: str) -> dict[str, object]:
    return {JOBMANAGER: {"resources": Resources.of_memory(memory).wire()}}


DEFINITION = EngineDefinition(
    name="flink",
    title="Flink",
    description="Stream processing with state: one job, which carries on from a savepoint through every change.",
    kind="FlinkCluster",
    versions=[Version(version="2.2.0")],
    default_version="2.2.0",
    pools=[
        PoolDefinition(
            name=TASKMANAGER,
            description="They run the job's tasks. What they hold is in its checkpoints too.",
            order=1,
            strategy=Strategy.TOGETHER,
            replicas=2,
            volumes={},
            resources=Resources.of_memory("1280Mi"),
            min_memory="1Gi",
        ),
        PoolDefinition(
            name=JOBMANAGER,
            description="One leads, and the others stand by.",
            replicas=2,
            max_replicas=3,
            volumes={},
            resources=Resources.of_memory("1280Mi"),
            min_memory="1280Mi",
            steady_address=True,  # A standby passes a submitted job on to the leader, by its short name.
        ),
    ],
    front=JOBMANAGER,
    dependencies=[Dependency.on_zookeeper("The JobManagers elect their leader there, and note the job's checkpoints.")],
    web_ui=WebUi(title="Flink dashboard"),
    files={path.name: path.read_text() for path in sorted((Path(__file__).parent / "files").iterdir())},
    rules=[_RULES],
    placeholders={"flink.folder": "The cluster's folder in the project's backup location."},
    presets=[
        Preset.sized(
            "small", "For trying things.", replicas=2, cpu="50m", memory="1280Mi", pools=_jobmanager("1280Mi")
        ),
        Preset.sized("medium", "6 cores.", replicas=3, cpu="2", memory="8Gi", pools=_jobmanager("2Gi")),
        Preset.sized("large", "32 cores.", replicas=8, cpu="4", memory="16Gi", pools=_jobmanager("4Gi")),
    ],
    columns=[
        Column(metric="slots", title="Slots", description="Those that the TaskManager offers."),
        Column(metric="free_slots", title="Free", description="Those that no job holds."),
        Column(metric="job_down", title="Job down", description="1 while the declared job should run, and does not."),
        Column(
            metric="checkpoint_age_seconds",
            title="Checkpoint",
            description="The time since the declared job's last checkpoint.",
            unit="seconds",
        ),
    ],
    charts=CHARTS,
    capabilities=[Capability.REBUILD, Capability.LIVE_PASSWORD],
    notices=[
        Notice(
            message="The job's code can read the keys of the project's backup location. The credentials open the"
            " REST API and the pages; the ports between members have no login, so limit them with spec.networkPolicy."
        )
    ],
    connect='curl --user "$USERNAME:$PASSWORD" "$URI/jobs/overview"',
    snippets=SNIPPETS,
)
