"""ClickHouse's charts."""

from platform_core.resources.chart import Chart

CHARTS = [
    Chart.of(
        "queries",
        "Queries",
        "Begun on each server, Moorage's own included.",
        "perSecond",
        "sum by (member) (rate(clickhouse_queries_total{$cluster}[$window]))",
    ),
    Chart.of(
        "inserted",
        "Inserted rows",
        "On each server, without those that it fetches from another replica.",
        "perSecond",
        "sum by (member) (rate(clickhouse_inserted_rows_total{$cluster}[$window]))",
    ),
    Chart.of(
        "merged",
        "Merged rows",
        "Read by the merges in the background.",
        "perSecond",
        "sum by (member) (rate(clickhouse_merged_rows_total{$cluster}[$window]))",
    ),
    Chart.of(
        "parts",
        "Most parts in a partition",
        "At a few hundred, ClickHouse slows inserts down, and then refuses them.",
        "count",
        "max by (member) (clickhouse_most_parts_in_a_partition{$cluster})",
    ),
    Chart.of(
        "lag",
        "Replication lag",
        "The age of the oldest insert that each replica has yet to fetch.",
        "seconds",
        "max by (member) (moorage_clickhouse_lag_seconds{$cluster})",
    ),
    Chart.of(
        "unsent",
        "Unsent batches",
        "What Distributed tables have acknowledged, and not yet passed on to its shard.",
        "count",
        "max by (member) (clickhouse_unsent_batches{$cluster})",
    ),
    Chart.of(
        "tracked",
        "Queries' memory",
        "What queries and merges hold.",
        "bytes",
        "max by (member) (clickhouse_tracked_memory_bytes{$cluster})",
    ),
]
