# Strimzi's Kafka, and the node pools without which it has no brokers. Checked against the CRDs of Strimzi 1.2.0.
# See docs/foreign.md.
apiVersion: moorage.io/v1
kind: ForeignKind
metadata:
  name: strimzi-kafka
spec:
  title: Kafka (Strimzi)
  description: A Kafka cluster that Strimzi runs. It needs at least one node pool.
  resource: {group: kafka.strimzi.io, version: v1, kind: Kafka, plural: kafkas}
  health:
    path: .status.conditions[?(@.type=="Ready")].status
    ready: ["True"]
    observedGenerationPath: .status.observedGeneration
    also:
      # Strimzi replaces the condition Ready with this one. Its reason is Creating, or the name of an error.
      - path: .status.conditions[?(@.type=="NotReady")].reason
        progressing: [Creating]
        otherwise: Degraded
        messagePath: .status.conditions[?(@.type=="NotReady")].message
  columns:
    - {title: Version, path: .status.kafkaVersion}
    - {title: Metadata version, path: .status.kafkaMetadataVersion}
    - title: Bootstrap servers
      path: .status.listeners[0].bootstrapServers
  pods:
    labels: {strimzi.io/cluster: "{name}", strimzi.io/kind: Kafka}
  example:
    kafka:
      listeners:
        - {name: tls, port: 9093, type: internal, tls: true}
      config:
        default.replication.factor: 3
        min.insync.replicas: 2
---
apiVersion: moorage.io/v1
kind: ForeignKind
metadata:
  name: strimzi-node-pool
spec:
  title: Kafka node pool (Strimzi)
  description: Brokers or controllers of a Strimzi Kafka. Give it the label strimzi.io/cluster, with that Kafka's name.
  resource: {group: kafka.strimzi.io, version: v1, kind: KafkaNodePool, plural: kafkanodepools}
  columns:
    - title: Kafka
      path: .metadata.labels['strimzi.io/cluster']
    - {title: Replicas, path: .spec.replicas}
  pods:
    labels: {strimzi.io/pool-name: "{name}"}
  example:
    replicas: 3
    roles: [controller, broker]
    storage: {type: persistent-claim, size: 10Gi}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: moorage-foreign-strimzi-api
  labels: {moorage.io/aggregate-to-api: "true"}
rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas, kafkanodepools], verbs: [get, list, create, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: moorage-foreign-strimzi-watchdog
  labels: {moorage.io/aggregate-to-watchdog: "true"}
rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas, kafkanodepools], verbs: [list, watch]}
