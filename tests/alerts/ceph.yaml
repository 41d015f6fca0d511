rule_files: [../../operators/runtime/monitoring/records.yaml, ../../operators/engines/ceph/alerts.yaml]
evaluation_interval: 1m
group_eval_order: [moorage-members, moorage-ceph]
tests:
  - name: a warning becomes an error
    interval: 1m
    input_series:
      - {series: 'ceph_health_status{project="p",cluster="c",engine="ceph"}', values: 1x10 2x10}
    alert_rule_test:
      - {alertname: CephError, eval_time: 10m}
      - alertname: CephError
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c}
            exp_annotations:
              summary: Ceph c in p reports HEALTH_ERR.
              description: Data is at risk or out of reach. The cluster's status names the checks, and `ceph health detail` says more.

  - name: groups peer for a moment, and later stay inactive
    interval: 1m
    input_series:
      - {series: 'ceph_pg_total{project="p",cluster="c",engine="ceph",pool_id="1"}', values: 32x30}
      - {series: 'ceph_pg_active{project="p",cluster="c",engine="ceph",pool_id="1"}', values: 32 20 32x8 30x20}
    alert_rule_test:
      - {alertname: CephInactiveGroups, eval_time: 8m}
      - alertname: CephInactiveGroups
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, project: p, cluster: c}
            exp_annotations:
              summary: Some data in Ceph c in p cannot be read or written.
              description: Placement groups have too few copies up. Bring the OSDs that are down back.

  - name: copies return after a restart, and later do not
    interval: 1m
    input_series:
      - {series: 'ceph_pg_degraded{project="p",cluster="c",engine="ceph",pool_id="1"}', values: 8x20 0x10 8x40}
    alert_rule_test:
      - {alertname: CephDegraded, eval_time: 31m}
      - alertname: CephDegraded
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c}
            exp_annotations:
              summary: Ceph c in p has lacked copies for half an hour.
              description: Bring the OSD that is down back, or add a device where the missing copies can go.

  - name: a device fills, beside one that is down
    interval: 1m
    input_series:
      - {series: 'ceph_osd_stat_bytes{project="p",cluster="c",engine="ceph",ceph_daemon="osd.0"}', values: 100x40}
      - {series: 'ceph_osd_stat_bytes_used{project="p",cluster="c",engine="ceph",ceph_daemon="osd.0"}', values: 70x15 85x25}
      - {series: 'ceph_osd_stat_bytes{project="p",cluster="c",engine="ceph",ceph_daemon="osd.1"}', values: 0x40}
      - {series: 'ceph_osd_stat_bytes_used{project="p",cluster="c",engine="ceph",ceph_daemon="osd.1"}', values: 5x40}
    alert_rule_test:
      - {alertname: CephDeviceFilling, eval_time: 15m}
      - alertname: CephDeviceFilling
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, project: p, cluster: c}
            exp_annotations:
              summary: A device of Ceph c in p is more than 80% full.
              description: At 95%, Ceph takes no more writes. Add devices, or delete data.
