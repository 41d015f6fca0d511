"""HDFS's catalog entry."""

from pathlib import Path

from operators.engines.hdfs.addresses import DATANODE, JOURNALNODE, JOURNALNODES, NAMENODE, NAMENODES
from operators.engines.hdfs.charts import CHARTS
from operators.engines.hdfs.rules import RULES
from operators.engines.hdfs.snippets import SNIPPETS
from platform_core.resources.engine import (
    Capability,
    Column,
    Dependency,
    EngineDefinition,
    Notice,
    PoolDefinition,
    Preset,
    Version,
    WebUi,
)
from platform_core.resources.quantity import Resources


def _pools(namenode_cpu: str, namenode_memory: str, storage: str) -> dict[str, object]:
    return {
        NAMENODE: {"storage": storage, "resources": Resources.of_memory(namenode_memory, namenode_cpu).wire()},
        JOURNALNODE: {"storage": storage, "resources": Resources.of_memory("2Gi", "500m").wire()},
    }


DEFINITION = EngineDefinition(
    name="hdfs",
    title="HDFS",
    description="Hadoop's file system: two NameNodes with automatic failover, JournalNodes, and DataNodes.",
    kind="HdfsCluster",
    versions=[Version(version="3.5.0")],
    default_version="3.5.0",
    pools=[
        PoolDefinition(
            name=DATANODE,
            description="They hold the blocks.",
            order=2,
            resources=Resources.of_memory("512Mi"),
            min_memory="384Mi",
        ),
        PoolDefinition(
            name=NAMENODE,
            description="One is active, and holds the namespace in its heap. The other stands by.",
            order=1,
            replicas=NAMENODES,
            min_replicas=NAMENODES,
            max_replicas=NAMENODES,
            resources=Resources.of_memory("1Gi"),
            min_memory="768Mi",
            steady_address=True,
        ),
        PoolDefinition(
            name=JOURNALNODE,
            description="A change of the namespace counts once two of them have it.",
            replicas=JOURNALNODES,
            min_replicas=JOURNALNODES,
            max_replicas=JOURNALNODES,
            resources=Resources.of_memory("384Mi"),
            min_memory="320Mi",
            steady_address=True,
        ),
    ],
    front=NAMENODE,
    dependencies=[Dependency.on_zookeeper("The NameNodes elect the active one there.")],
    web_ui=WebUi(title="NameNode"),
    files={path.name: path.read_text() for path in sorted((Path(__file__).parent / "files").iterdir())},
    rules=RULES,
    presets=[
        Preset.sized("small", "For trying things.", replicas=3, cpu="50m", memory="512Mi", storage="1Gi"),
        Preset.sized(
            "medium",
            "4 TiB of disks.",
            replicas=4,
            cpu="1",
            memory="4Gi",
            storage="1Ti",
            pools=_pools("2", "8Gi", "20Gi"),
        ),
        Preset.sized(
            "large",
            "80 TiB of disks.",
            replicas=10,
            cpu="4",
            memory="8Gi",
            storage="8Ti",
            pools=_pools("8", "64Gi", "100Gi"),
        ),
    ],
    columns=[
        Column(
            metric="blocks",
            title="Blocks",
            description="The copies on a DataNode, or the blocks that a NameNode knows.",
        ),
        Column(metric="used_bytes", title="Used", description="What a DataNode's blocks take.", unit="bytes"),
        Column(metric="remaining_bytes", title="Free", description="The room on a DataNode for more.", unit="bytes"),
        Column(metric="files", title="Files", description="The files and folders that a NameNode knows."),
        Column(
            metric="short_blocks",
            title="Short of copies",
            description="Blocks with fewer copies than they should have.",
        ),
        Column(metric="missing_blocks", title="Missing", description="Blocks of which no copy can be read."),
        Column(metric="transaction", title="Transaction", description="The last change of the namespace that it has."),
    ],
    charts=CHARTS,
    capabilities=[
        Capability.SWITCHOVER,
        Capability.MEMBERSHIP,
        Capability.REBUILD,
        Capability.SYNCHRONOUS,
        Capability.LIVE_PASSWORD,
    ],
    notices=[
        Notice(
            message="Without Kerberos, HDFS believes any client about who it is; limit them with spec.networkPolicy."
            " The user is the superuser, and the password opens the web pages."
        ),
        Notice(message="With fewer than three DataNodes, files cannot have their three copies.", below_replicas=3),
    ],
    connect='HADOOP_USER_NAME="$USERNAME" hdfs dfs -ls "$URI/"',
    snippets=SNIPPETS,
)
