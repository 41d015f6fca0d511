rule_files: [../../operators/runtime/monitoring/records.yaml, ../../operators/engines/clickhouse/alerts.yaml]
evaluation_interval: 1m
group_eval_order: [moorage-members, moorage-clickhouse]
tests:
  - name: a server has lost ZooKeeper
    interval: 1m
    input_series:
      - {series: 'moorage_clickhouse_read_only_tables{project="p",cluster="c",member="c-server-0"}', values: 0x4 2x30}
      - {series: 'moorage_clickhouse_lag_seconds{project="p",cluster="c",member="c-server-0"}', values: 0+60x35}
    alert_rule_test:
      - {alertname: ClickHouseReadOnly, eval_time: 6m}
      - alertname: ClickHouseReadOnly
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c, member: c-server-0}
            exp_annotations:
              summary: Replicated tables on c-server-0 in p take no writes.
              description: It has no session with ZooKeeper, or its state there is gone. Look at that cluster first.
      - {alertname: ClickHouseReplicationLag, eval_time: 30m}

  - name: a replica falls behind
    interval: 1m
    input_series:
      - {series: 'moorage_clickhouse_read_only_tables{project="p",cluster="c",member="c-server-0"}', values: 0x30}
      - {series: 'moorage_clickhouse_lag_seconds{project="p",cluster="c",member="c-server-0"}', values: 0+60x30}
    alert_rule_test:
      - {alertname: ClickHouseReplicationLag, eval_time: 10m}
      - alertname: ClickHouseReplicationLag
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c, member: c-server-0}
            exp_annotations:
              summary: c-server-0 in p is more than five minutes behind its shard.
              description: Its clients read old data. system.replication_queue says what it cannot fetch.

  - name: parts pile up
    interval: 1m
    input_series:
      - {series: 'clickhouse_most_parts_in_a_partition{project="p",cluster="c",engine="clickhouse",member="c-server-0"}', values: 0+10x40}
    alert_rule_test:
      - {alertname: ClickHouseTooManyParts, eval_time: 20m}
      - alertname: ClickHouseTooManyParts
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c, member: c-server-0}
            exp_annotations:
              summary: A partition on c-server-0 in p has more than 150 parts.
              description: Merges do not keep up, and inserts will be refused. Insert larger batches, less often.

  - name: a shard takes no rows
    interval: 1m
    input_series:
      - {series: 'clickhouse_unsent_batches{project="p",cluster="c",engine="clickhouse",member="c-server-0"}', values: 500x30}
    alert_rule_test:
      - alertname: ClickHouseUnsentRows
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c, member: c-server-0}
            exp_annotations:
              summary: c-server-0 in p holds rows that it cannot pass on to their shard.
              description: They are only on its volume, and no query sees them. Its log says what the other shard answers.

  - name: rows come in bursts
    interval: 1m
    input_series:
      - {series: 'clickhouse_unsent_batches{project="p",cluster="c",engine="clickhouse",member="c-server-0"}', values: 500 500 0 500 500 0 500 500 0 500 500 0 500 500 0 500 500 0 500 500 0 500 500 0 500 500 0 500 500 0 500}
    alert_rule_test:
      - {alertname: ClickHouseUnsentRows, eval_time: 21m}
