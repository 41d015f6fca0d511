# Rook's CephCluster. Checked against the CRD of Rook 1.20.6. See docs/foreign.md.
apiVersion: moorage.io/v1
kind: ForeignKind
metadata:
  name: rook-ceph
spec:
  title: Ceph (Rook)
  description: >-
    A Ceph cluster that Rook runs. Its pods are privileged, and it formats the devices that it is given.
    Rook allows one in a namespace.
  resource: {group: ceph.rook.io, version: v1, kind: CephCluster, plural: cephclusters}
  adminsOnly: true
  health:
    path: .status.phase
    ready: [Ready, Connected]
    failed: [Failure]
    messagePath: .status.message
    observedGenerationPath: .status.observedGeneration
    also:
      # The phase stays Progressing when Rook's own work fails, and Ready while Ceph is unwell.
      - {path: .status.state, ready: [Created, Connected], failed: [Error], messagePath: .status.message}
      - {path: .status.ceph.health, ready: [HEALTH_OK], degraded: [HEALTH_WARN], failed: [HEALTH_ERR]}
  columns:
    - {title: Health, path: .status.ceph.health}
    - {title: Version, path: .status.version.version}
    - {title: Monitors, path: .spec.mon.count}
    - {title: Used bytes, path: .status.ceph.capacity.bytesUsed}
    - {title: Total bytes, path: .status.ceph.capacity.bytesTotal}
  pods:
    labels: {rook_cluster: "{namespace}"}
  example:
    cephVersion: {image: "quay.io/ceph/ceph:v20.2.4"}
    dataDirHostPath: /var/lib/rook
    mon: {count: 3}
    mgr: {count: 2}
    storage:
      useAllNodes: false
      useAllDevices: false
      nodes:
        - {name: your-node, devices: [{name: /dev/disk/by-id/your-empty-disk}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: moorage-foreign-rook-api
  labels: {moorage.io/aggregate-to-api: "true"}
rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters], verbs: [get, list, create, update, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: moorage-foreign-rook-watchdog
  labels: {moorage.io/aggregate-to-watchdog: "true"}
rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters], verbs: [list, watch]}
