"""ClickHouse: shards of replicas that meet in ZooKeeper, with `remote_servers` and macros that follow the members."""

from operators.engines.clickhouse.engine import ClickHouseEngine

ENGINE = ClickHouseEngine()
