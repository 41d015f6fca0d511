# ceph, clickhouse, flink, hdfs, kafka, mysql, postgres, redis, spark or zookeeper
engine: ""
# Empty: the release's name.
name: ""
labels: {}
annotations: {}

# Every other key is a field of the cluster's spec: see `kubectl explain kafkaclusters.spec`. None has a value here, so
# that Helm owns only the fields that you set, and leaves the rest to the console.
#
# version: "4.2.1"
# replicas: 3
# storage: 100Gi
# config:
#   files:                  # Or: --set-file 'config.files.server\.properties=server.properties'
#     server.properties: |
#       num.partitions=12
# deletionPolicy: Delete    # Unset: `helm uninstall` leaves the volumes and credentials.
# adoptVolumes: true        # Takes them over again.
