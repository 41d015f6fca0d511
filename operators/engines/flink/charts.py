"""Flink's charts."""

from platform_core.resources.chart import Chart

CHARTS = [
    Chart.of(
        "records",
        "Records",
        "Those that the operators on each TaskManager take in.",
        "perSecond",
        "sum by (member) (rate(flink_taskmanager_job_task_operator_numRecordsIn{$cluster}[$window]))",
    ),
    Chart.of(
        "pressure",
        "Back pressure",
        "The share of its time for which the worst task on each TaskManager waits for the next.",
        "ratio",
        "max by (member) (flink_taskmanager_job_task_backPressuredTimeMsPerSecond{$cluster}) / 1000",
    ),
    Chart.of(
        "checkpoint-age",
        "Age of the last checkpoint",
        "What the job would repeat if it failed now.",
        "seconds",
        "max by (member) (moorage_flink_checkpoint_age_seconds{$cluster})",
    ),
    Chart.of(
        "checkpoint-time",
        "Checkpoint time",
        "Of each job's last one.",
        "seconds",
        "max by (member) (flink_jobmanager_job_lastCheckpointDuration{$cluster}) / 1000",
    ),
    Chart.of(
        "checkpoint-size",
        "Checkpoint size",
        "Of each job's last one.",
        "bytes",
        "sum by (member) (flink_jobmanager_job_lastCheckpointFullSize{$cluster})",
    ),
    Chart.of(
        "restarts",
        "Restarts",
        "Of the jobs, since this JobManager took the lead.",
        "count",
        "sum by (member) (flink_jobmanager_job_numRestarts{$cluster})",
    ),
    Chart.of(
        "slots",
        "Free slots",
        "On each TaskManager.",
        "count",
        "max by (member) (moorage_flink_free_slots{$cluster})",
    ),
    Chart.of(
        "heap",
        "Heap",
        "The share of each TaskManager's heap that is in use, garbage included.",
        "ratio",
        "max by (member) (flink_taskmanager_Status_JVM_Memory_Heap_Used{$cluster})"
        " / max by (member) (flink_taskmanager_Status_JVM_Memory_Heap_Max{$cluster})",
    ),
]
