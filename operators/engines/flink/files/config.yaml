# Any setting of Flink can go here. Moorage sets the addresses, memory totals, high availability and storage itself.

taskmanager.numberOfTaskSlots: 2
parallelism.default: 1

# A job runs with the slots that there are, and spreads out when TaskManagers come.
jobmanager.scheduler: adaptive

# A job that fails goes back to its last checkpoint.
execution.checkpointing.interval: 30s

# State is on the TaskManagers' heaps. For more than fits there, take rocksdb, and raise the fraction to 0.4.
state.backend.type: hashmap
taskmanager.memory.managed.fraction: 0.2
