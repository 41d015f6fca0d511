groups:
  - name: moorage-clickhouse
    rules:
      - alert: ClickHouseReadOnly
        expr: max by (project, cluster, member) (last_over_time(moorage_clickhouse_read_only_tables[1m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "Replicated tables on {{ $labels.member }} in {{ $labels.project }} take no writes."
          description: It has no session with ZooKeeper, or its state there is gone. Look at that cluster first.

      - alert: ClickHouseReplicationLag
        expr: |
          max by (project, cluster, member) (last_over_time(moorage_clickhouse_lag_seconds[1m])) > 300
          unless on (project, cluster, member) last_over_time(moorage_clickhouse_read_only_tables[1m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.member }} in {{ $labels.project }} is more than five minutes behind its shard."
          description: Its clients read old data. system.replication_queue says what it cannot fetch.

      - alert: ClickHouseTooManyParts
        expr: max by (project, cluster, member) (clickhouse_most_parts_in_a_partition{engine="clickhouse"}) > 150
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A partition on {{ $labels.member }} in {{ $labels.project }} has more than 150 parts."
          description: Merges do not keep up, and inserts will be refused. Insert larger batches, less often.

      - alert: ClickHouseUnsentRows
        expr: max by (project, cluster, member) (min_over_time(clickhouse_unsent_batches{engine="clickhouse"}[5m])) > 100
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.member }} in {{ $labels.project }} holds rows that it cannot pass on to their shard."
          description: They are only on its volume, and no query sees them. Its log says what the other shard answers.
