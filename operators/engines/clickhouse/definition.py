"""ClickHouse's catalog entry."""

from pathlib import Path

from operators.engines.clickhouse.charts import CHARTS
from operators.engines.clickhouse.snippets import SNIPPETS
from operators.engines.clickhouse.spec import DEFAULT_REPLICAS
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
    Version,
)
from platform_core.resources.quantity import Resources

HTTP_PORT, NATIVE_PORT, INTERSERVER_PORT, METRICS_PORT = 8123, 9000, 9009, 9363
OPERATOR = "moorage"
TESTED = "18.16.1"

_SERVER_RULES = FileRules(
    path="config.xml",
    format="clickhouse",
    owned=[
        *OwnedKey.each(
            "the data lives on the member's volume",
            {
                "path": "/data/clickhouse/",
                "tmp_path": "/data/clickhouse/tmp/",
                "user_files_path": "/data/clickhouse/user_files/",
                "format_schema_path": "/data/clickhouse/format_schemas/",
            },
        ),
        *OwnedKey.each(
            "Services and probes expect these listeners",
            {
                "http_port": str(HTTP_PORT),
                "tcp_port": str(NATIVE_PORT),
                "interserver_http_port": str(INTERSERVER_PORT),
                "interserver_http_host": "@@{member.name}",
                "interserver_http_credentials/user": OPERATOR,
                "interserver_http_credentials/password": "@@{secret.internalPassword}",
            }
            | dict.fromkeys(["listen_host", "interserver_https_*", "interserver_http_credentials"]),
        ),
        *OwnedKey.each(
            "replicas meet in the cluster's ZooKeeper",
            {
                "zookeeper": None,
                "zookeeper/node/host": "@@{dependency.zookeeper.host}",
                "zookeeper/node/port": "@@{dependency.zookeeper.port}",
                "zookeeper/root": znodes.ROOT,
                "distributed_ddl/path": "/ddl",
            },
        ),
        *OwnedKey.each("it follows the cluster's shards and replicas", dict.fromkeys(["remote_servers", "macros"])),
        *OwnedKey.each("the users are in users.xml", {"users_config": "/config/users.xml", "user_directories": None}),
        *OwnedKey.each(
            "the log is the container's",
            {"logger/console": "1", "logger/log": None, "logger/errorlog": None},
        ),
    ],
    defaults={"mark_cache_size": "134217728", "default_profile": "default"},
    cautions=[
        Caution(
            key="merge_tree/replicated_max_ratio_of_wrong_parts",
            matching=r"1(\.0*)?",
            message="a replica whose state in ZooKeeper is lost then sets all of its data aside",
        )
    ],
)

_USER_RULES = FileRules(
    path="users.xml",
    format="clickhouse",
    owned=[
        *OwnedKey.each("its password is in the cluster's Secret", {"users/default/password*": None}),
        *OwnedKey.each(
            "Moorage and the servers have accounts of their own",
            dict.fromkeys(f"{part}/{OPERATOR}*" for part in ("users", "profiles", "quotas")) | {"users/mpeer": None},
        ),
    ],
    defaults={
        "users/default/networks/ip": "::/0",
        "users/default/profile": "default",
        "users/default/quota": "default",
        # This version does not know its container's limit.
        "profiles/default/max_memory_usage": "@@{member.heapBytes}",
    },
)

DEFINITION = EngineDefinition(
    name="clickhouse",
    title="ClickHouse",
    description="A column store for analytics, in shards whose replicas meet in ZooKeeper.",
    kind="ClickHouseCluster",
    experimental=f"It was tested only with ClickHouse {TESTED}, Debian 12's, which is from 2018 and gets no fixes."
    " An admin can add a newer image, and none has been tried.",
    versions=[Version(version=TESTED)],
    default_version=TESTED,
    pools=[
        PoolDefinition(
            name="server",
            description="The servers of all shards. Neighbours, replicasPerShard at a time, are one shard.",
            replicas=DEFAULT_REPLICAS,
            resources=Resources.of_memory("1Gi"),
            min_memory="512Mi",
            steady_address=True,
        )
    ],
    dependencies=[Dependency.on_zookeeper("Replicated tables keep their logs and lists of parts there.")],
    files={path.name: path.read_text() for path in sorted((Path(__file__).parent / "files").iterdir())},
    rules=[_SERVER_RULES, _USER_RULES],
    placeholders={
        "clickhouse.replicasPerShard": "As in the spec.",
        "clickhouse.listed": "How many servers, from the first on, are in remote_servers.",
        "clickhouse.settled": "Whether that number is known to be right, which it is not while volumes are adopted.",
    },
    presets=[
        Preset.sized("small", "For trying things.", replicas=2, cpu="50m", memory="1Gi", storage="1Gi"),
        Preset.sized("medium", "One shard, on two servers.", replicas=2, cpu="4", memory="16Gi", storage="500Gi"),
        Preset.sized("large", "Three shards, on six servers.", replicas=6, cpu="16", memory="64Gi", storage="2Ti"),
    ],
    columns=[
        Column(metric="shard", title="Shard", description="The value of its macro {shard}."),
        Column(metric="rows", title="Rows", description="In its MergeTree tables."),
        Column(metric="data_bytes", title="Data", description="What those take on its volume.", unit="bytes"),
        Column(
            metric="lag_seconds",
            title="Lag",
            description="The age of the oldest insert that it has yet to fetch.",
            unit="seconds",
        ),
        Column(metric="read_only_tables", title="Read-only", description="Replicated tables that take no writes."),
    ],
    charts=CHARTS,
    capabilities=[Capability.MEMBERSHIP, Capability.REBUILD, Capability.LIVE_PASSWORD],
    notices=[
        Notice(message="Only tables of the Replicated engines are kept on more than one server."),
        Notice(message="With one server, ClickHouse is down whenever that is.", below_replicas=2),
    ],
    connect='clickhouse-client --host "$HOST" --user "$USERNAME" --password "$PASSWORD"',
    snippets=SNIPPETS,
)
