"""The pools, their ports, and the settings by which one finds them."""

from collections.abc import Mapping
from xml.sax.saxutils import escape

DATANODE, NAMENODE, JOURNALNODE = "datanode", "namenode", "journalnode"
NAMENODES, JOURNALNODES = 2, 3

RPC_PORT, NAMENODE_HTTP_PORT, ZKFC_PORT = 8020, 9870, 8019
JOURNAL_PORT, JOURNALNODE_HTTP_PORT = 8485, 8482
TRANSFER_PORT, DATANODE_HTTP_PORT, DATANODE_IPC_PORT = 9866, 9864, 9867

NAMESERVICE = "main"
"""The members' own name for the file system. A client may call it anything."""


def namenode_id(ordinal: int | str) -> str:
    return f"nn{ordinal}"


def nameservice(name: str, cluster: str, domain: str = "") -> dict[str, str]:
    """With no domain, the names are those that hold inside the project."""
    ids = [namenode_id(ordinal) for ordinal in range(NAMENODES)]
    hosts = {id_: f"{cluster}-{NAMENODE}-{ordinal}{domain}" for ordinal, id_ in enumerate(ids)}
    provider = "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"
    return {
        "dfs.nameservices": name,
        f"dfs.ha.namenodes.{name}": ",".join(ids),
        **{f"dfs.namenode.rpc-address.{name}.{id_}": f"{host}:{RPC_PORT}" for id_, host in hosts.items()},
        **{f"dfs.namenode.http-address.{name}.{id_}": f"{host}:{NAMENODE_HTTP_PORT}" for id_, host in hosts.items()},
        f"dfs.client.failover.proxy.provider.{name}": provider,
    }


def client_files(cluster: str, domain: str) -> dict[str, str]:
    """What a client needs in its HADOOP_CONF_DIR to ride through a failover."""
    return {
        "core-site.xml": _site({"fs.defaultFS": f"hdfs://{cluster}"}),
        "hdfs-site.xml": _site(nameservice(cluster, cluster, domain)),
    }


def _site(settings: Mapping[str, str]) -> str:
    lines = (
        f"  <property><name>{escape(k)}</name><value>{escape(v)}</value></property>\n" for k, v in settings.items()
    )
    return f"<configuration>\n{''.join(lines)}</configuration>\n"
