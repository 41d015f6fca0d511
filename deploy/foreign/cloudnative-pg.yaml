# CloudNativePG's Cluster. Checked against the CRD of CloudNativePG 1.30.0. See docs/foreign.md.
apiVersion: moorage.io/v1
kind: ForeignKind
metadata:
  name: cnpg-cluster
spec:
  title: PostgreSQL (CloudNativePG)
  description: A PostgreSQL cluster that CloudNativePG runs.
  resource: {group: postgresql.cnpg.io, version: v1, kind: Cluster, plural: clusters}
  # Its status names no generation, so just after a change it is still Ready.
  health:
    path: .status.phase
    ready: [Cluster in healthy state]
    degraded:
      - Failing over
      - Waiting for user action
      - Cluster cannot execute instance online upgrade due to missing architecture binary
    failed:
      - Cluster is unrecoverable and needs manual intervention
      - Cluster has incomplete or invalid image catalog
      - Cluster cannot proceed to reconciliation due to an unknown plugin being required
      - Cluster cannot proceed to reconciliation due to an error while interacting with plugins
      - Unable to create required cluster objects
      - Invalid cluster definition
    messagePath: .status.phaseReason
    also:
      - path: .status.conditions[?(@.type=="Ready")].status
        ready: ["True"]
        messagePath: .status.conditions[?(@.type=="Ready")].message
  columns:
    - {title: Instances, path: .spec.instances}
    - {title: Ready, path: .status.readyInstances}
    - {title: Primary, path: .status.currentPrimary}
    - {title: Image, path: .status.image}
  pods:
    labels: {cnpg.io/cluster: "{name}"}
  example:
    instances: 3
    storage: {size: 10Gi}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: moorage-foreign-cnpg-api
  labels: {moorage.io/aggregate-to-api: "true"}
rules:
  - {apiGroups: [postgresql.cnpg.io], resources: [clusters], verbs: [get, list, create, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: moorage-foreign-cnpg-watchdog
  labels: {moorage.io/aggregate-to-watchdog: "true"}
rules:
  - {apiGroups: [postgresql.cnpg.io], resources: [clusters], verbs: [list, watch]}
