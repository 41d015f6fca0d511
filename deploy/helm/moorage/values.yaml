# One release serves a whole Kubernetes cluster, and its objects have fixed names.
#
# Each credential is either inline, or in an `existingSecret` of the release's namespace, under `secretKeys`.
# Each `ca.secret` names a Secret with a PEM certificate under `ca.key`; that server must then prove itself against it.

image:
  # Where `moorage images build --push` put the images, such as registry.example.com/moorage.
  registry: ""
  # The tag of the image `moorage`. `moorage images list` prints it.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets. They serve Moorage's parts; operator.imagePullSecrets serve the clusters' members.
  pullSecrets: []

# The name of this Kubernetes cluster in Moorage. It is part of what is stored, so keep it once it is chosen.
site: local
clusterDomain: cluster.local
logLevel: info

# For the API, the watchdog and the migrations.
postgres:
  url: "" # postgresql://user:password@host/database
  existingSecret: ""
  secretKeys: {url: url}
  ca: {secret: "", key: ca.crt}

# For the API and the watchdog.
redis:
  url: "" # redis://:password@host:port/0, or rediss:// for TLS
  existingSecret: ""
  secretKeys: {url: url}
  ca: {secret: "", key: ca.crt}

# For the API, the watchdog and the operators. The bucket must exist.
s3:
  endpoint: "" # Empty: Amazon S3.
  region: us-east-1
  bucket: moorage
  accessKey: ""
  secretKey: ""
  existingSecret: ""
  secretKeys: {accessKey: accessKey, secretKey: secretKey}
  ca: {secret: "", key: ca.crt}

# Created only while there is no user, so an upgrade resets no password. It can be left out after the first install.
admin:
  username: admin
  password: ""
  existingSecret: ""
  secretKeys: {password: password}

# Encrypts the credentials of further sites: keys of 32 characters or more, with commas between. The first encrypts.
encryption:
  keys: ""
  existingSecret: ""
  secretKeys: {keys: keys}

oidc:
  issuer: "" # Empty: only passwords log in.
  clientId: ""
  clientSecret: ""
  existingSecret: ""
  secretKeys: {clientSecret: clientSecret}
  ca: {secret: "", key: ca.crt}
  scopes: openid profile email
  usernameClaim: preferred_username
  groupsClaim: groups
  # How long after a login the provider's groups count.
  groupsHours: 168
  title: SSO

prometheus:
  url: "" # Empty: no charts.

alertmanager:
  url: "" # Empty: no alerts. It may hold user:password@.
  existingSecret: ""
  secretKeys: {url: url}

monitoring:
  # Two PodMonitors and a PrometheusRule. They need the Prometheus Operator's CRDs.
  enabled: false
  # Those by which your Prometheus selects such objects.
  labels: {}
  # Where Prometheus runs. The clusters' NetworkPolicies let it in.
  namespace: monitoring

api:
  # False for a further site, which gets the API's ServiceAccount and a token for it, and runs no migrations.
  enabled: true
  replicas: 2
  # Where browsers reach the console. Empty: the Ingress's host, if there is one.
  publicUrl: ""
  # Addresses and networks whose X-Forwarded-For and -Proto are believed, such as the Ingress controller's.
  trustedProxies: []
  # How long a replica that is told to stop goes on serving, while Services and load balancers let go of it.
  drainSeconds: 10
  # How long terminals, logs and streams stay open while Postgres cannot confirm their rights.
  uncheckedSeconds: 300
  resources:
    requests: {cpu: 200m, memory: 256Mi}
    limits: {memory: 1Gi}
  service:
    type: ClusterIP
    port: 80
    annotations: {}
  ingress:
    enabled: false
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}
  pods: {}

# One leads, and the others stand by.
watchdog:
  # False, with api.enabled false: only the operators run here, and need neither Postgres nor Redis.
  enabled: true
  replicas: 2
  # How long what nothing refers to waits before it is set aside in the bucket, and again before it is deleted.
  graceDays: 30
  # How long the audit trail is kept, for all sites. 0: for ever.
  auditDays: 0
  resources:
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 1Gi}
  pods: {}

operator:
  # Each gets a Deployment. One that is left out keeps its CRD and its clusters, with nobody to tend them.
  engines: [ceph, clickhouse, flink, hdfs, kafka, mysql, postgres, redis, spark, zookeeper]
  # For each engine. One leads, and the others stand by.
  replicas: 2
  # Where the engines' images are. Empty: image.registry.
  imageRegistry: ""
  # Names of Secrets with which members pull those images. Put them in each project yourself.
  imagePullSecrets: []
  # The keys that a cluster's expose.annotations may have; * is any text. Unset: those that choose a load balancer.
  # exposeAnnotations: [service.beta.kubernetes.io/aws-load-balancer-*]
  resources:
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 1Gi}
  pods: {}

migrations:
  timeoutSeconds: 600
  resources:
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 512Mi}
  pods: {}

# For every pod. A key under a part's own `pods` replaces the one here.
pods:
  labels: {}
  annotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  # What happens to a replica that cannot be spread evenly: ScheduleAnyway or DoNotSchedule.
  spread: {nodes: ScheduleAnyway, zones: ScheduleAnyway}
  securityContext:
    runAsNonRoot: true
    runAsUser: 1000
    runAsGroup: 1000
    seccompProfile: {type: RuntimeDefault}
  # As in a container's `env`, for example HTTPS_PROXY.
  env: []
