rule_files: [../../operators/runtime/monitoring/records.yaml, ../../operators/engines/flink/alerts.yaml]
evaluation_interval: 1m
group_eval_order: [moorage-members, moorage-flink]
tests:
  - name: the job runs only for a moment at a time
    interval: 1m
    input_series:
      - {series: 'moorage_flink_job_down{project="p",cluster="c",member="c-jobmanager-0"}', values: 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 1}
      - {series: 'moorage_flink_checkpoint_age_seconds{project="p",cluster="c",member="c-jobmanager-0"}', values: 4000x30}
    alert_rule_test:
      - alertname: FlinkJobDown
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c}
            exp_annotations:
              summary: The job of c in p is not running.
              description: It has failed, cannot start, or keeps restarting. The cluster's page says which.
      - {alertname: FlinkCheckpointsStale, eval_time: 25m}

  - name: the job is stopped for a rollout
    interval: 1m
    input_series:
      - {series: 'moorage_flink_job_down{project="p",cluster="c",member="c-jobmanager-0"}', values: 0x9 1x3 0x20}
    alert_rule_test:
      - {alertname: FlinkJobDown, eval_time: 15m}
      - {alertname: FlinkJobDown, eval_time: 25m}

  - name: the job runs without checkpoints
    interval: 1m
    input_series:
      - {series: 'moorage_flink_job_down{project="p",cluster="c",member="c-jobmanager-0"}', values: 0x90}
      - {series: 'moorage_flink_checkpoint_age_seconds{project="p",cluster="c",member="c-jobmanager-0"}', values: 0+60x90}
    alert_rule_test:
      - {alertname: FlinkCheckpointsStale, eval_time: 50m}
      - alertname: FlinkCheckpointsStale
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c}
            exp_annotations:
              summary: The job of c in p has had no checkpoint for an hour.
              description: A failure would repeat all of that time. Look at its back pressure, and at the backup location.

  - name: no JobManager leads
    interval: 1m
    input_series:
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-0"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-0"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-0"}', values: 0x30}
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-1"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-1"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-1"}', values: 0x30}
    alert_rule_test:
      - alertname: FlinkNoJobManager
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c, engine: flink}
            exp_annotations:
              summary: c in p has no leading JobManager, so no job runs.
              description: It needs a JobManager, its ZooKeeper, and the project's backup location.

  - name: the standby is down
    interval: 1m
    input_series:
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-0"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-0"}', values: 1x30}
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-1"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-1"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="flink",pool="jobmanager",member="c-jobmanager-1"}', values: 0x30}
    alert_rule_test:
      - {alertname: FlinkNoJobManager, eval_time: 10m}
