groups:
  - name: moorage-flink
    rules:
      - alert: FlinkJobDown
        # A job that keeps failing runs for a moment each time.
        expr: max by (project, cluster) (avg_over_time(moorage_flink_job_down[10m])) > 0.5
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "The job of {{ $labels.cluster }} in {{ $labels.project }} is not running."
          description: It has failed, cannot start, or keeps restarting. The cluster's page says which.

      - alert: FlinkNoJobManager
        expr: |
          max by (project, cluster, engine) (last_over_time(moorage_member_leader{engine="flink"}[1m])) == 0
          and on (project, cluster) last_over_time(moorage_member_down{engine="flink"}[1m]) == 1
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.cluster }} in {{ $labels.project }} has no leading JobManager, so no job runs."
          description: It needs a JobManager, its ZooKeeper, and the project's backup location.

      - alert: FlinkCheckpointsStale
        expr: |
          max by (project, cluster) (last_over_time(moorage_flink_checkpoint_age_seconds[1m])) > 3600
          unless on (project, cluster) last_over_time(moorage_flink_job_down[1m]) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The job of {{ $labels.cluster }} in {{ $labels.project }} has had no checkpoint for an hour."
          description: A failure would repeat all of that time. Look at its back pressure, and at the backup location.
