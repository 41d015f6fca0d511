"""The keys that Moorage owns in Hadoop's files, its defaults, and its warnings."""

from operators.engines.hdfs import addresses as at
from operators.runtime import znodes
from platform_core.resources.engine import Caution, FileRules, OwnedKey

_CLUSTER = "@@{cluster.name}"
_HOSTS_IN_JSON = "org.apache.hadoop.hdfs.server.blockmanagement.CombinedHostFileManager"
_JOURNALS = ";".join(f"{_CLUSTER}-{at.JOURNALNODE}-{n}:{at.JOURNAL_PORT}" for n in range(at.JOURNALNODES))

_CORE = [
    *OwnedKey.each(
        "the members are one file system", {"fs.defaultFS": f"hdfs://{at.NAMESERVICE}", "fs.default.name": None}
    ),
    *OwnedKey.each(
        "the NameNodes elect the active one in the cluster's ZooKeeper",
        {
            "ha.zookeeper.quorum": znodes.ADDRESS,
            "ha.zookeeper.parent-znode": znodes.ROOT,
            "ha.zookeeper.quorum.*": None,
        },
    ),
    *OwnedKey.each(
        "Moorage has no Kerberos", {"hadoop.security.authentication": None, "hadoop.http.authentication.*": None}
    ),
]

_HDFS = [
    *OwnedKey.each(
        "the cluster has two NameNodes and three JournalNodes, at these names",
        at.nameservice(at.NAMESERVICE, _CLUSTER)
        | {
            "dfs.ha.namenode.id": at.namenode_id("@@{member.ordinal}"),
            "dfs.namenode.shared.edits.dir": f"qjournal://{_JOURNALS}/{at.NAMESERVICE}",
            "dfs.datanode.hostname": "@@{member.host}",
            "dfs.namenode.datanode.registration.ip-hostname-check": "false",
        }
        | dict.fromkeys(["dfs.nameservice.id", "dfs.internal.nameservices", "dfs.ha.namenodes.*"])
        | dict.fromkeys(["dfs.namenode.*-address*", "dfs.namenode.shared.edits.dir.*"]),
    ),
    *OwnedKey.each(
        "Services and probes expect these listeners",
        dict.fromkeys(["dfs.namenode.rpc-bind-host", "dfs.namenode.http-bind-host"], "0.0.0.0")
        | {"dfs.journalnode.http-address": f"0.0.0.0:{at.JOURNALNODE_HTTP_PORT}"}
        | dict.fromkeys(["dfs.journalnode.rpc-address", "dfs.datanode.*address", "dfs.*-bind-host*"])
        | dict.fromkeys(["dfs.ha.zkfc.port*", "dfs.http.policy"]),
    ),
    *OwnedKey.each(
        "the data lives on the member's volume",
        {
            "dfs.namenode.name.dir": "file:///data/name",
            "dfs.journalnode.edits.dir": "/data/journal",
            "dfs.datanode.data.dir": "file:///data/blocks",
        }
        | dict.fromkeys(["dfs.namenode.name.dir.*", "dfs.namenode.edits.dir*", "dfs.journalnode.edits.dir.*"])
        | dict.fromkeys(["dfs.name.dir", "dfs.name.edits.dir", "dfs.data.dir"]),
    ),
    *OwnedKey.each(
        "failover is automatic, and the JournalNodes admit only one writer",
        {
            "dfs.ha.automatic-failover.enabled": "true",
            "dfs.ha.fencing.methods": "shell(/bin/true)",
            "dfs.ha.automatic-failover.enabled.*": None,
            "dfs.ha.fencing.methods.*": None,
        },
    ),
    *OwnedKey.each(
        "a JournalNode with an empty volume fills it from the others",
        dict.fromkeys(["dfs.journalnode.enable.sync", "dfs.journalnode.enable.sync.format"], "true"),
    ),
    *OwnedKey.each(
        "the operator puts DataNodes into maintenance, and decommissions them",
        {
            "dfs.namenode.hosts.provider.classname": _HOSTS_IN_JSON,
            "dfs.hosts": "/tmp/excused.json",
            "dfs.hosts.exclude": None,
        },
    ),
    *OwnedKey.each("a DataNode has one volume", {"dfs.datanode.failed.volumes.tolerated": None}),
    *OwnedKey.each(
        "it needs Hadoop's native library, which the image has not",
        dict.fromkeys(["dfs.client.read.shortcircuit", "dfs.domain.socket.path", "dfs.datanode.max.locked.memory"]),
    ),
    OwnedKey(
        key="dfs.namenode.maintenance.replication.min",
        matching=r"\s*0+\s*$",
        reason="a block would go missing while its DataNode restarts",
    ),
]

_CAUTIONS = [
    Caution(key="dfs.replication", matching="1", message="with dfs.replication=1, a lost volume loses its blocks"),
    Caution(
        key="dfs.datanode.synconclose",
        matching="(?i)false",
        message="without dfs.datanode.synconclose, a power loss can damage files that were closed",
    ),
    Caution(
        key="dfs.namenode.edits.noeditlogchannelflush",
        matching="(?i)true",
        message="a power loss can then lose acknowledged changes of the namespace",
    ),
]

RULES = [
    # Hadoop reads any key from either file.
    FileRules(
        path="core-site.xml",
        format="hadoop",
        owned=[*_CORE, *(each.model_copy(update={"value": None}) for each in _HDFS)],
        # A pod that is gone does not refuse a connection, and Hadoop would wait a quarter of an hour for it.
        defaults={"ipc.client.connect.timeout": "3000", "ipc.client.connect.max.retries.on.timeouts": "3"},
        cautions=_CAUTIONS,
    ),
    FileRules(
        path="hdfs-site.xml",
        format="hadoop",
        owned=_HDFS,
        defaults={
            "dfs.datanode.synconclose": "true",
            # Otherwise a DataNode takes no block into its last gibibyte, and a small one takes none at all.
            "dfs.datanode.round-robin-volume-choosing-policy.additional-available-space": "0",
            "dfs.journalnode.sync.interval": "30000",
            "dfs.namenode.decommission.interval": "3s",
            # A DataNode that crashed counts as dead after 2.5 minutes. Planned stops go through maintenance.
            "dfs.namenode.heartbeat.recheck-interval": "60000",
            "dfs.namenode.replication.work.multiplier.per.iteration": "10",
            "dfs.namenode.replication.max-streams": "10",
            "dfs.namenode.replication.max-streams-hard-limit": "20",
            "dfs.namenode.safemode.extension": "5000",
        },
        cautions=_CAUTIONS,
    ),
]
