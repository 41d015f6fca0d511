"""Ceph's catalog entry."""

from pathlib import Path

from operators.engines.ceph.charts import CHARTS
from operators.engines.ceph.snippets import SNIPPETS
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
    Table,
    Version,
    WebUi,
)
from platform_core.resources.quantity import Resources

MON, MGR, OSD, MDS, RGW = "mon", "mgr", "osd", "mds", "rgw"
MONITOR_PORTS = {"msgr2": 3300, "msgr1": 6789}
DAEMON_PORTS = range(6800, 6816)
"""An OSD takes eight of these."""
ADMIN_PORT, DASHBOARD_PORT, GATEWAY_PORT, METRICS_PORT = 8790, 7000, 7480, 9283
VERSION = "18.2.7"

_RULES = FileRules(
    path="ceph.conf",
    format="ceph",
    owned=[
        *OwnedKey.each(
            "it follows the cluster's Secret and its monitors",
            {"fsid": "@@{ceph.fsid}", "mon_host": "@@{ceph.monitors}", "keyring": "/tmp/ceph/keyring"}
            | dict.fromkeys(["mon_initial_members", "mon_addr", "mon_host_override", "key", "keyfile"]),
        ),
        *OwnedKey.each(
            "nobody gets in without a key",
            {"auth_cluster_required": "cephx", "auth_service_required": "cephx", "auth_supported": None},
        ),
        *OwnedKey.each(
            "each daemon has its pod's address, and Services and NetworkPolicies expect these ports",
            {"ms_bind_port_min": str(DAEMON_PORTS[0]), "ms_bind_port_max": str(DAEMON_PORTS[-1])}
            | dict.fromkeys(["public_addr*", "public_bind_addr", "public_network*", "cluster_addr", "cluster_network*"])
            | {"rgw_frontends": None},
        ),
        *OwnedKey.each(
            "the data lives on the member's volume or device",
            {"run_dir": "/tmp/ceph", "crash_dir": "/tmp/ceph/crash"}
            | dict.fromkeys(["admin_socket", "pid_file", *(f"{pool}_data" for pool in (MON, MGR, OSD, MDS, RGW))]),
        ),
        *OwnedKey.each(
            "an OSD lies under its node in the CRUSH map, with the weight of its device",
            dict.fromkeys(["crush_location*", "osd_crush_update_on_start", "osd_crush_initial_weight"]),
        ),
        *OwnedKey.each(
            "the log is the container's",
            {"log_to_file": "false", "log_to_stderr": "true", "mon_cluster_log_to_file": "false", "log_file": None},
        ),
    ],
    defaults={"auth_allow_insecure_global_id_reclaim": "false", "mgr_initial_modules": "prometheus"},
    cautions=[
        Caution(key="osd_pool_default_size", matching="1", message="a pool with one copy is lost with any device"),
        Caution(
            key="osd_pool_default_min_size",
            matching="1",
            message="writes are then acknowledged with one copy, and are lost with its device",
        ),
        Caution(key="mon_allow_pool_delete", matching="true|1", message="one command can then delete a pool"),
    ],
)


def _stateless(name: str, description: str, *, order: int, replicas: int, memory: str) -> PoolDefinition:
    return PoolDefinition(
        name=name,
        description=description,
        order=order,
        replicas=replicas,
        min_replicas=min(replicas, 1),
        max_replicas=50,
        volumes={},
        resources=Resources.of_memory(memory),
        min_memory="512Mi",
    )


def _preset(name: str, description: str, *, cpu: str, memory: str, monitors: dict[str, object]) -> Preset:
    spec = {"resources": Resources.of_memory(memory, cpu).wire(), "pools": {MON: monitors}}
    return Preset(name=name, description=description, spec=spec)


DEFINITION = EngineDefinition(
    name="ceph",
    title="Ceph",
    description="Block, file and S3 storage on the nodes' raw devices.",
    kind="CephCluster",
    versions=[Version(version=VERSION)],
    default_version=VERSION,
    pools=[
        PoolDefinition(
            name=OSD,
            description="One for each device. They hold the data.",
            order=2,
            replicas=0,
            min_replicas=0,
            volumes={},
            resources=Resources.of_memory("1536Mi"),
            min_memory="1280Mi",
        ),
        PoolDefinition(
            name=MON,
            description="Monitors keep the cluster's maps and keys. A majority of them must be up.",
            max_replicas=9,
            storage="2Gi",
            resources=Resources.of_memory("1Gi"),
            min_memory="512Mi",
            steady_address=True,
        ),
        _stateless(MGR, "Managers: one is active, and serves the dashboard.", order=1, replicas=2, memory="1Gi"),
        _stateless(MDS, "Metadata servers. Unset: what the file systems need.", order=3, replicas=0, memory="1Gi"),
        _stateless(RGW, "S3 gateways. Unset: what the object store asks for.", order=4, replicas=0, memory="1Gi"),
    ],
    front=MGR,
    device_pool=OSD,
    privileged=True,
    web_ui=WebUi(title="Ceph dashboard", role="active"),
    files={"ceph.conf": (Path(__file__).parent / "files/ceph.conf").read_text()},
    rules=[_RULES],
    placeholders={"ceph.fsid": "The cluster's id.", "ceph.monitors": "The monitors' Services, joined by commas."},
    presets=[
        _preset("small", "For trying things.", cpu="50m", memory="1536Mi", monitors={"replicas": 3}),
        _preset(
            "medium",
            "For disks.",
            cpu="1",
            memory="5Gi",
            monitors={"replicas": 3, "storage": "50Gi", "resources": Resources.of_memory("2Gi", "500m").wire()},
        ),
        _preset(
            "large",
            "For flash, with five monitors.",
            cpu="4",
            memory="10Gi",
            monitors={"replicas": 5, "storage": "100Gi", "resources": Resources.of_memory("8Gi", "2").wire()},
        ),
    ],
    columns=[
        Column(metric="osd_id", title="OSD", description="Its number in Ceph."),
        Column(metric="used_bytes", title="Used", description="Of its device.", unit="bytes"),
        Column(metric="placement_groups", title="Groups", description="The placement groups on its device."),
    ],
    tables=[
        Table(
            name="storage_pool",
            title="Pools",
            columns=[
                Column(metric="pool_stored_bytes", title="Stored", description="One copy of its data.", unit="bytes"),
                Column(metric="pool_objects", title="Objects", description="In RADOS."),
                Column(metric="pool_free_bytes", title="Room", description="What more it could store.", unit="bytes"),
            ],
        )
    ],
    charts=CHARTS,
    capabilities=[
        Capability.SWITCHOVER,
        Capability.MEMBERSHIP,
        Capability.REBUILD,
        Capability.SYNCHRONOUS,
        Capability.LIVE_PASSWORD,
    ],
    notices=[Notice(message="Three copies need devices on three nodes.", below_replicas=3)],
    connect='curl --location "$URI"',
    snippets=SNIPPETS,
)
