"""Spark's charts."""

from platform_core.resources.chart import Chart

CHARTS = [
    Chart.of(
        "running",
        "Running applications",
        "Those that hold cores.",
        "count",
        "max by (member) (moorage_spark_running_applications{$cluster})",
    ),
    Chart.of(
        "waiting",
        "Waiting applications",
        "Those for which no worker has had enough free cores and memory yet.",
        "count",
        "max by (member) (moorage_spark_waiting_applications{$cluster})",
    ),
    Chart.of(
        "cores",
        "Cores in use",
        "The share of each worker's cores that executors hold, busy or not.",
        "ratio",
        "max by (member) (moorage_spark_cores_used{$cluster}) / max by (member) (moorage_spark_cores{$cluster})",
    ),
    Chart.of(
        "executor-memory",
        "Executors' memory",
        "The heap that each worker has granted to executors.",
        "bytes",
        "max by (member) (moorage_spark_memory_used_bytes{$cluster})",
    ),
    Chart.of(
        "heap",
        "Heap",
        "The share of the master's and each worker's own heap that is in use, garbage included.",
        "ratio",
        'max by (member) (jvm_memory_bytes_used{$cluster,area="heap"})'
        ' / max by (member) (jvm_memory_bytes_max{$cluster,area="heap"})',
    ),
]
