"""The formats whose settings can be owned. Each is read exactly as its engines read it."""

from platform_agent.configini.formats import ceph, clickhouse, hadoop, mysql, postgres, properties, redis, yaml
from platform_agent.configini.formats.base import Format
from platform_agent.configini.formats.document import Document

FORMATS: dict[str, Format] = {
    "redis": redis.FORMAT,
    "mysql": mysql.FORMAT,
    "properties": properties.FORMAT,
    "postgres": postgres.FORMAT,
    "ceph": ceph.FORMAT,
}
DOCUMENTS: dict[str, type[Document]] = {
    "hadoop": hadoop.Hadoop,
    "clickhouse": clickhouse.ClickHouse,
    "yaml": yaml.Yaml,
}
