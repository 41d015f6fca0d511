# For the JMX exporter. No bean that lists DataNodes or users is read, so a scrape costs the same at any size.
lowercaseOutputName: true
includeObjectNames:
  - Hadoop:service=*,name=RpcActivityForPort*
  - Hadoop:service=DataNode,name=DataNodeActivity-*
  - Hadoop:service=NameNode,name=FSNamesystem
rules:
  - pattern: 'name=RpcActivityForPort\d+><>RpcProcessingTimeNumOps:'
    name: hdfs_rpc_calls_total
    type: COUNTER
  - pattern: 'name=RpcActivityForPort\d+><>CallQueueLength:'
    name: hdfs_rpc_queue_length
    type: GAUGE
  - pattern: 'name=DataNodeActivity-[^>]+><>Bytes(Read|Written):'
    name: hdfs_$1_bytes_total
    type: COUNTER
  - pattern: 'name=FSNamesystem><>TransactionsSinceLastCheckpoint:'
    name: hdfs_transactions_since_checkpoint
    type: GAUGE
