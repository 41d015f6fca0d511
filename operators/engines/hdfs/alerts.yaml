groups:
  - name: moorage-hdfs
    rules:
      - alert: HdfsNoActiveNameNode
        expr: |
          max by (project, cluster, engine) (last_over_time(moorage_member_leader{engine="hdfs"}[1m])) == 0
          and on (project, cluster) last_over_time(moorage_member_down{engine="hdfs"}[1m]) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.cluster }} in {{ $labels.project }} has no active NameNode, and serves no client."
          description: It needs a NameNode, two JournalNodes and its ZooKeeper. The members' pages say which is down.

      - alert: HdfsMissingBlocks
        expr: max by (project, cluster) (last_over_time(moorage_hdfs_missing_blocks[1m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.cluster }} in {{ $labels.project }} has blocks of which no copy can be read."
          description: >-
            Bring the DataNodes that are down back, with their volumes. `hdfs fsck / -list-corruptfileblocks` names the
            files.

      - alert: HdfsBlocksShortOfCopies
        expr: |
          max by (project, cluster) (last_over_time(moorage_hdfs_short_blocks[1m])) > 0
          unless on (project, cluster) last_over_time(moorage_member_held{engine="hdfs"}[1m]) == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Blocks of {{ $labels.cluster }} in {{ $labels.project }} have been short of copies for an hour."
          description: There may be too few DataNodes for the files' replication, or too little room on them.

      - alert: HdfsJournalAtRisk
        expr: |
          moorage:member_missing{engine="hdfs"}
          and on (project, cluster, member) moorage:member_serving{pool="journalnode"}
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "With {{ $labels.member }} in {{ $labels.project }} down, the loss of another JournalNode stops HDFS."
          description: Bring this member back before anything else is done to the cluster or its nodes.

      - alert: HdfsCheckpointsBehind
        expr: min by (project, cluster) (hdfs_transactions_since_checkpoint{engine="hdfs"} > 5000000)
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} in {{ $labels.project }} has made over five million changes since its last checkpoint."
          description: >-
            The journal grows, and a NameNode will be slow to start. The standby writes the checkpoints; look at its log.
