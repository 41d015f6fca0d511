rule_files: [../../operators/runtime/monitoring/records.yaml, ../../operators/engines/hdfs/alerts.yaml]
evaluation_interval: 1m
group_eval_order: [moorage-members, moorage-hdfs]
tests:
  - name: both NameNodes are down
    interval: 1m
    input_series:
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-0"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-0"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-0"}', values: 0x30}
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-1"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-1"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-1"}', values: 0x30}
    alert_rule_test:
      - alertname: HdfsNoActiveNameNode
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c, engine: hdfs}
            exp_annotations:
              summary: c in p has no active NameNode, and serves no client.
              description: It needs a NameNode, two JournalNodes and its ZooKeeper. The members' pages say which is down.
      - {alertname: HdfsJournalAtRisk, eval_time: 20m}

  - name: the standby is down
    interval: 1m
    input_series:
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-0"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-0"}', values: 1x30}
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-1"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-1"}', values: 1x30}
      - {series: 'moorage_member_leader{project="p",cluster="c",engine="hdfs",pool="namenode",member="c-namenode-1"}', values: 0x30}
    alert_rule_test:
      - {alertname: HdfsNoActiveNameNode, eval_time: 10m}

  - name: a JournalNode is down
    interval: 1m
    input_series:
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="hdfs",pool="journalnode",member="c-journalnode-2"}', values: 0x30}
      - {series: 'moorage_member_down{project="p",cluster="c",engine="hdfs",pool="journalnode",member="c-journalnode-2"}', values: 1x30}
    alert_rule_test:
      - alertname: HdfsJournalAtRisk
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c, engine: hdfs, member: c-journalnode-2}
            exp_annotations:
              summary: With c-journalnode-2 in p down, the loss of another JournalNode stops HDFS.
              description: Bring this member back before anything else is done to the cluster or its nodes.

  - name: blocks are missing
    interval: 1m
    input_series:
      - {series: 'moorage_hdfs_missing_blocks{project="p",cluster="c",member="c-namenode-0"}', values: 0x9 3x20}
    alert_rule_test:
      - {alertname: HdfsMissingBlocks, eval_time: 9m}
      - alertname: HdfsMissingBlocks
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c}
            exp_annotations:
              summary: c in p has blocks of which no copy can be read.
              description: Bring the DataNodes that are down back, with their volumes. `hdfs fsck / -list-corruptfileblocks` names the files.

  - name: blocks stay short of copies
    interval: 1m
    input_series:
      - {series: 'moorage_hdfs_short_blocks{project="p",cluster="c",member="c-namenode-0"}', values: 7x90}
    alert_rule_test:
      - {alertname: HdfsBlocksShortOfCopies, eval_time: 30m}
      - alertname: HdfsBlocksShortOfCopies
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c}
            exp_annotations:
              summary: Blocks of c in p have been short of copies for an hour.
              description: There may be too few DataNodes for the files' replication, or too little room on them.

  - name: they are short because a DataNode was stopped
    interval: 1m
    input_series:
      - {series: 'moorage_hdfs_short_blocks{project="p",cluster="c",member="c-namenode-0"}', values: 7x90}
      - {series: 'moorage_member_serving{project="p",cluster="c",engine="hdfs",pool="datanode",member="c-datanode-0"}', values: 0x90}
      - {series: 'moorage_member_held{project="p",cluster="c",engine="hdfs",pool="datanode",member="c-datanode-0"}', values: 1x90}
    alert_rule_test:
      - {alertname: HdfsBlocksShortOfCopies, eval_time: 70m}

  - name: the standby writes no checkpoints
    interval: 1m
    input_series:
      - {series: 'hdfs_transactions_since_checkpoint{project="p",cluster="c",engine="hdfs",member="c-namenode-0"}', values: 0+200000x90}
    alert_rule_test:
      - {alertname: HdfsCheckpointsBehind, eval_time: 40m}
      - alertname: HdfsCheckpointsBehind
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c}
            exp_annotations:
              summary: c in p has made over five million changes since its last checkpoint.
              description: The journal grows, and a NameNode will be slow to start. The standby writes the checkpoints; look at its log.
