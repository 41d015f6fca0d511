groups:
  - name: moorage-spark
    rules:
      - alert: SparkMasterDown
        expr: |
          moorage:member_missing{engine="spark"}
          and on (project, cluster, member) moorage:member_serving{pool="master"}
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.cluster }} in {{ $labels.project }} has no master."
          description: >-
            No application can start, and those that run get no new executors. The member's page says why it is down.

      - alert: SparkApplicationsWaiting
        expr: max by (project, cluster) (last_over_time(moorage_spark_waiting_applications[1m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Applications on {{ $labels.cluster }} in {{ $labels.project }} have been waiting for half an hour."
          description: >-
            No worker has enough free cores and memory for them. Add workers, limit spark.cores.max of those that
            run, or lower spark.executor.memory.
