rule_files: [../../operators/runtime/monitoring/records.yaml, ../../operators/engines/spark/alerts.yaml]
evaluation_interval: 1m
group_eval_order: [moorage-members, moorage-spark]
tests:
  - name: the master is down
    interval: 1m
    input_series:
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="spark",pool="master",member="c-master-0"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="spark",pool="master",member="c-master-0"}', values: 1x30}
    alert_rule_test:
      - alertname: SparkMasterDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c, engine: spark, member: c-master-0}
            exp_annotations:
              summary: c in p has no master.
              description: No application can start, and those that run get no new executors. The member's page says why it is down.

  - name: a worker is down
    interval: 1m
    input_series:
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="spark",pool="master",member="c-master-0"}', values: 1x30}
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="spark",pool="worker",member="c-worker-0"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="spark",pool="worker",member="c-worker-0"}', values: 1x30}
    alert_rule_test:
      - {alertname: SparkMasterDown, eval_time: 20m}

  - name: an application waits
    interval: 1m
    input_series:
      - {series: 'moorage_spark_waiting_applications{project="p",cluster="c",member="c-master-0"}', values: 1x40}
    alert_rule_test:
      - {alertname: SparkApplicationsWaiting, eval_time: 20m}
      - alertname: SparkApplicationsWaiting
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c}
            exp_annotations:
              summary: Applications on c in p have been waiting for half an hour.
              description: No worker has enough free cores and memory for them. Add workers, limit spark.cores.max of those that run, or lower spark.executor.memory.
