groups:
  - name: moorage-ceph
    rules:
      - alert: CephError
        expr: max by (project, cluster) (ceph_health_status{engine="ceph"}) == 2
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "Ceph {{ $labels.cluster }} in {{ $labels.project }} reports HEALTH_ERR."
          description: Data is at risk or out of reach. The cluster's status names the checks, and `ceph health detail` says more.

      - alert: CephInactiveGroups
        expr: |
          sum by (project, cluster) (ceph_pg_total{engine="ceph"} - ceph_pg_active{engine="ceph"}) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "Some data in Ceph {{ $labels.cluster }} in {{ $labels.project }} cannot be read or written."
          description: Placement groups have too few copies up. Bring the OSDs that are down back.

      - alert: CephDegraded
        expr: sum by (project, cluster) (ceph_pg_degraded{engine="ceph"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Ceph {{ $labels.cluster }} in {{ $labels.project }} has lacked copies for half an hour."
          description: Bring the OSD that is down back, or add a device where the missing copies can go.

      - alert: CephDeviceFilling
        expr: |
          max by (project, cluster) (ceph_osd_stat_bytes_used{engine="ceph"} / (ceph_osd_stat_bytes{engine="ceph"} > 0))
          > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A device of Ceph {{ $labels.cluster }} in {{ $labels.project }} is more than 80% full."
          description: At 95%, Ceph takes no more writes. Add devices, or delete data.
