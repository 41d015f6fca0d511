"""HDFS's charts."""

from platform_core.resources.chart import Chart

CHARTS = [
    Chart.of(
        "fill",
        "Blocks' share of the room",
        "Of what each DataNode can hold.",
        "ratio",
        "max by (member) (moorage_hdfs_used_bytes{$cluster}"
        " / (moorage_hdfs_used_bytes{$cluster} + moorage_hdfs_remaining_bytes{$cluster}))",
    ),
    Chart.of(
        "files",
        "Files and folders",
        "Each takes room in the NameNodes' heaps.",
        "count",
        "max by (member) (moorage_hdfs_files{$cluster})",
    ),
    Chart.of(
        "short",
        "Blocks short of copies",
        "The active NameNode is having them copied.",
        "count",
        "max by (member) (moorage_hdfs_short_blocks{$cluster})",
    ),
    Chart.of(
        "missing",
        "Missing blocks",
        "No copy of these can be read.",
        "count",
        "max by (member) (moorage_hdfs_missing_blocks{$cluster})",
    ),
    Chart.of(
        "written",
        "Written",
        "To each DataNode, copies included.",
        "bytesPerSecond",
        "sum by (member) (rate(hdfs_written_bytes_total{$cluster}[$window]))",
    ),
    Chart.of(
        "read",
        "Read",
        "From each DataNode.",
        "bytesPerSecond",
        "sum by (member) (rate(hdfs_read_bytes_total{$cluster}[$window]))",
    ),
    Chart.of(
        "calls",
        "Calls",
        "Those that each NameNode answers, heartbeats included.",
        "perSecond",
        'sum by (member) (rate(hdfs_rpc_calls_total{$cluster,pool="namenode"}[$window]))',
    ),
    Chart.of(
        "queue",
        "Waiting calls",
        "They pile up when a NameNode is short of CPU, or its journal is slow.",
        "count",
        'max by (member) (hdfs_rpc_queue_length{$cluster,pool="namenode"})',
    ),
    Chart.of(
        "heap",
        "Heap",
        "The share of the JVM's heap that is in use, garbage included.",
        "ratio",
        'max by (member) (jvm_memory_bytes_used{$cluster,area="heap"})'
        ' / max by (member) (jvm_memory_bytes_max{$cluster,area="heap"})',
    ),
]
