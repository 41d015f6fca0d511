# Generated from the models by `make generate`. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: redisclusters.moorage.io
spec:
  group: moorage.io
  names:
    categories:
    - moorage
    kind: RedisCluster
    plural: redisclusters
    singular: rediscluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.readyReplicas
      name: Ready
      type: integer
    - jsonPath: .status.replicas
      name: Members
      type: integer
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .status.revision
      name: Revision
      type: integer
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: 'An in-memory store: one primary with replicas, persistence on, and failover by Sentinel.'
        properties:
          metadata:
            properties:
              name:
                maxLength: 32
                pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                type: string
            type: object
          spec:
            default: {}
            description: '`replicas`, `storage`, `storageClass` and `resources` describe the engine''s main pool.'
            properties:
              adoptVolumes:
                description: Take over the volumes and credentials that a deleted cluster of this name left.
                type: boolean
              backup:
                description: Backups on a schedule, to the project's backup location.
                properties:
                  enabled:
                    type: boolean
                  keep:
                    description: How many complete backups of the schedule stay. Those that were asked for stay until they
                      are deleted.
                    maximum: 1000
                    minimum: 1
                    type: integer
                  schedule:
                    description: In cron's five fields.
                    maxLength: 128
                    type: string
                  timeZone:
                    description: Of the schedule, by its IANA name.
                    maxLength: 64
                    type: string
                type: object
                x-kubernetes-validations:
                - fieldPath: .schedule
                  message: 'give five fields: minute, hour, day of the month, month and day of the week, such as 0 2 * * *'
                  rule: '!has(self.schedule) || size(self.schedule.findAll(''[^ ]+'')) == 5'
                - fieldPath: .timeZone
                  message: no time zone
                  rule: timestamp(0).getHours(self.?timeZone.orValue('UTC')) >= 0
              config:
                description: The cluster's files. The engine's defaults stand in for any that are not given.
                properties:
                  bundle:
                    description: A bundle in the object store. A rollout from the API sets it.
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  files:
                    additionalProperties:
                      type: string
                    description: Contents by relative path, for Helm and GitOps.
                    maxProperties: 500
                    type: object
                  secrets:
                    description: Secrets in the project whose keys the files may use, as @@{secret.NAME.KEY}.
                    items:
                      maxLength: 56
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    maxItems: 16
                    type: array
                type: object
                x-kubernetes-validations:
                - message: give the files as a bundle or inline, not both
                  rule: '!has(self.bundle) || !has(self.files) || size(self.files) == 0'
                - fieldPath: .files
                  message: a path is relative, and has no empty, . or .. part
                  rule: '!has(self.files) || self.files.all(path, !(''/'' + path + ''/'').matches(''/[.]{0,2}/''))'
              deletionPolicy:
                description: Whether volumes and credentials outlive the cluster.
                enum:
                - Retain
                - Delete
                type: string
              dependsOn:
                description: Clusters in this project that cannot be deleted while this one exists.
                items:
                  maxLength: 32
                  pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                  type: string
                maxItems: 16
                type: array
              expose:
                description: Lets clients outside Kubernetes connect, at the addresses in `status.external`.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: For the Services, where a cloud's load balancer takes its settings.
                    maxProperties: 32
                    type: object
                  type:
                    enum:
                    - NodePort
                    - LoadBalancer
                    type: string
                required:
                - type
                type: object
              members:
                additionalProperties:
                  description: What differs for one member.
                  properties:
                    resources:
                      description: Laid over the pool's, value by value.
                      properties:
                        limits:
                          properties:
                            cpu:
                              minimum: 1
                              pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                              x-kubernetes-int-or-string: true
                            memory:
                              minimum: 1
                              pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                              x-kubernetes-int-or-string: true
                          type: object
                        requests:
                          properties:
                            cpu:
                              minimum: 1
                              pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                              x-kubernetes-int-or-string: true
                            memory:
                              minimum: 1
                              pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                              x-kubernetes-int-or-string: true
                          type: object
                      type: object
                    state:
                      description: Stopped keeps the volume and has no pod. Debug has a pod with the files laid out, and no
                        engine running.
                      enum:
                      - Running
                      - Stopped
                      - Debug
                      type: string
                    storage:
                      description: A larger volume than the pool's.
                      minimum: 1
                      pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                      x-kubernetes-int-or-string: true
                  type: object
                description: By member name.
                maxProperties: 200
                type: object
                x-kubernetes-validations:
                - message: members are named <cluster>-<redis>-<ordinal>
                  rule: self.all(name, name.matches('-(redis)-(0|[1-9][0-9]{0,2})$'))
              paused:
                description: Holds everything automatic, recreating a lost pod included. The engine's own failover goes on.
                type: boolean
              pausedSteps:
                description: Holds only these steps.
                items:
                  enum:
                  - Rollout
                  - Scaling
                  - Membership
                  - Handover
                  - PodRecovery
                  - Services
                  - Upkeep
                  type: string
                maxItems: 7
                type: array
              pools:
                description: The engine's other pools.
                properties: {}
                type: object
              replicas:
                description: How many members.
                maximum: 10
                minimum: 1
                type: integer
              resources:
                description: CPU and memory for the `engine` container.
                properties:
                  limits:
                    properties:
                      cpu:
                        minimum: 1
                        pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                        x-kubernetes-int-or-string: true
                      memory:
                        minimum: 1
                        pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                        x-kubernetes-int-or-string: true
                        x-kubernetes-validations:
                        - message: a member of the redis pool needs at least 64Mi of memory
                          rule: '!quantity(string(self)).isLessThan(quantity(''64Mi''))'
                    type: object
                  requests:
                    properties:
                      cpu:
                        minimum: 1
                        pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                        x-kubernetes-int-or-string: true
                      memory:
                        minimum: 1
                        pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                        x-kubernetes-int-or-string: true
                    type: object
                type: object
                x-kubernetes-validations:
                - fieldPath: .requests.cpu
                  message: the cpu request is above its limit
                  rule: '!has(self.requests) || !has(self.requests.cpu) || !has(self.limits) || !has(self.limits.cpu) || !quantity(string(self.requests.cpu)).isGreaterThan(quantity(string(self.limits.cpu)))'
                - fieldPath: .requests.memory
                  message: the memory request is above its limit
                  rule: '!has(self.requests) || !has(self.requests.memory) || !has(self.limits) || !has(self.limits.memory)
                    || !quantity(string(self.requests.memory)).isGreaterThan(quantity(string(self.limits.memory)))'
              restore:
                description: Only for a new cluster.
                properties:
                  backup:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  time:
                    description: 'Replays the archived log up to this time, or with `latest` to its end. Unset: the data as
                      the backup has it.'
                    maxLength: 40
                    type: string
                    x-kubernetes-validations:
                    - message: give latest, or a time with its offset, such as 2026-03-01T14:30:00+08:00
                      rule: self == 'latest' || self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]{1,9})?(Z|[-+][0-9]{2}:[0-9]{2})$')
                required:
                - backup
                type: object
                x-kubernetes-validations:
                - message: a restore makes a new cluster, and cannot be added or changed later
                  rule: self == oldSelf
              rollout:
                properties:
                  id:
                    description: Names this change in the history. A new id also makes an unchanged maxUpdated hold again.
                    maxLength: 64
                    type: string
                  maxUpdated:
                    description: 'A canary: update this many members, then wait. It holds for one revision, and never for
                      a rollback.'
                    minimum: 0
                    type: integer
                  restores:
                    description: 'With a new id and the spec of an earlier revision: go back to that revision''s image and
                      pod template too.'
                    minimum: 1
                    type: integer
                type: object
              storage:
                description: The size of each member's volume. It can grow, and never shrinks.
                minimum: 1
                pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                x-kubernetes-int-or-string: true
              storageClass:
                description: 'For volumes that are made from now on. Unset: the site''s default.'
                maxLength: 253
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
              version:
                description: 'Unset: the engine''s default when the cluster is created, and unchanged from then on.'
                maxLength: 64
                type: string
                x-kubernetes-validations:
                - message: choose one of 7.4.7, 8.8.0
                  rule: self in ["7.4.7", "8.8.0"] || self.contains('+')
            type: object
            x-kubernetes-validations:
            - fieldPath: .restore
              message: a restore makes a new cluster, and cannot be added or changed later
              rule: '!has(self.restore) || has(oldSelf.restore)'
            - fieldPath: .restore
              message: a cluster starts from a backup or from adopted volumes, not both
              rule: '!has(self.restore) || !self.?adoptVolumes.orValue(false)'
          status:
            properties:
              backups:
                properties:
                  dueAfter:
                    description: The last slot that got its backup, or else `since`. Only later slots are fired.
                    format: date-time
                    type: string
                  last:
                    description: The newest complete backup.
                    type: string
                  lastAt:
                    description: When that began.
                    format: date-time
                    type: string
                  nextRuns:
                    items:
                      format: date-time
                      type: string
                    type: array
                  overdue:
                    description: A slot is over an hour past, and no backup since is complete or running.
                    type: boolean
                  problem:
                    description: Why backups cannot be taken, or why the latest one failed.
                    type: string
                  schedule:
                    description: 'The schedule and time zone that the following fields are for. Unset: none is enabled.'
                    type: string
                  since:
                    description: When that schedule was set.
                    format: date-time
                    type: string
                type: object
              barredVersions:
                additionalProperties:
                  type: string
                description: Versions that cannot read this cluster's data any more, each with the reason.
                type: object
              bootstrapped:
                type: boolean
              budgets:
                additionalProperties:
                  description: A pool's PodDisruptionBudget.
                  properties:
                    closedBecause:
                      description: What keeps a drain from evicting any of the pool's serving members.
                      items:
                        type: string
                      type: array
                    evictUnready:
                      type: boolean
                    minAvailable:
                      type: integer
                  required:
                  - minAvailable
                  type: object
                type: object
              canary:
                properties:
                  of:
                    properties:
                      id:
                        description: Names this change in the history. A new id also makes an unchanged maxUpdated hold again.
                        maxLength: 64
                        type: string
                      maxUpdated:
                        description: 'A canary: update this many members, then wait. It holds for one revision, and never
                          for a rollback.'
                        minimum: 0
                        type: integer
                      restores:
                        description: 'With a new id and the spec of an earlier revision: go back to that revision''s image
                          and pod template too.'
                        minimum: 1
                        type: integer
                    type: object
                  revision:
                    description: The one revision that it holds; unset until a rollout begins.
                    type: integer
                required:
                - of
                type: object
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    observedGeneration:
                      type: integer
                    reason:
                      type: string
                    status:
                      enum:
                      - 'True'
                      - 'False'
                      type: string
                    type:
                      type: string
                  required:
                  - type
                  - status
                  - reason
                  - observedGeneration
                  - lastTransitionTime
                  type: object
                type: array
              dependents:
                description: Clusters that name this one in `dependsOn`.
                items:
                  type: string
                type: array
              engineState:
                additionalProperties:
                  type: string
                description: What the engine's cluster steps need to remember.
                type: object
              external:
                description: Where clients outside Kubernetes connect first, as HOST:PORT. Any of them will do.
                items:
                  type: string
                type: array
              facts:
                additionalProperties:
                  type: string
                description: What the engine says of the whole cluster, by title.
                type: object
              floors:
                additionalProperties:
                  description: The fewest members that can hold a pool's data.
                  properties:
                    reason:
                      type: string
                    replicas:
                      type: integer
                  required:
                  - replicas
                  - reason
                  type: object
                description: By pool. Scale-in to fewer members waits.
                type: object
              founders:
                additionalProperties:
                  type: integer
                description: The size of each pool at creation. It holds until bootstrap is done, so that all start with one
                  list.
                type: object
              halt:
                properties:
                  member:
                    type: string
                  reason:
                    type: string
                  revision:
                    type: integer
                required:
                - revision
                - member
                - reason
                type: object
              members:
                items:
                  properties:
                    canStop:
                      description: An engine's answer to "may this member stop now?". It may, unless there is a blocker.
                      properties:
                        blockers:
                          items:
                            type: string
                          type: array
                        drainBlockers:
                          description: In place of `blockers` while scale-in takes its duties away, where that is safer than
                            a stop.
                          items:
                            type: string
                          type: array
                        noRebuild:
                          description: Why the cluster would not get over the loss of this member's volume. No force overrides
                            it.
                          type: string
                        warnings:
                          items:
                            type: string
                          type: array
                      type: object
                    capacity:
                      description: The size that its volume has.
                      type: string
                    health:
                      description: 'Stopped and debug members are Unknown: nothing runs there to ask.'
                      enum:
                      - Serving
                      - Recovering
                      - Failed
                      - Unknown
                      type: string
                    lastLog:
                      description: The last lines before it failed, with the cluster's secrets masked.
                      type: string
                    leader:
                      type: boolean
                    membership:
                      description: 'Whether the engine relies on a member: as a voter, say, or as a holder of data.'
                      enum:
                      - Joined
                      - Outside
                      - Unknown
                      type: string
                    message:
                      description: Why it is not Serving.
                      type: string
                    name:
                      type: string
                    ordinal:
                      type: integer
                    pin:
                      description: What one member's pod is made from.
                      properties:
                        expose:
                          description: Only for a member that advertises its address.
                          enum:
                          - NodePort
                          - LoadBalancer
                          type: string
                        password:
                          description: The stamp of the clients' password, only where a member takes a new one by restarting.
                          type: string
                        resources:
                          description: CPU and memory for the `engine` container.
                          properties:
                            limits:
                              properties:
                                cpu:
                                  minimum: 1
                                  pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                                  x-kubernetes-int-or-string: true
                                memory:
                                  minimum: 1
                                  pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                                  x-kubernetes-int-or-string: true
                              type: object
                            requests:
                              properties:
                                cpu:
                                  minimum: 1
                                  pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                                  x-kubernetes-int-or-string: true
                                memory:
                                  minimum: 1
                                  pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                                  x-kubernetes-int-or-string: true
                              type: object
                          type: object
                        revision:
                          type: integer
                        stamp:
                          description: Equal for two pins exactly when moving from one to the other needs no new pod.
                          type: string
                        state:
                          enum:
                          - Running
                          - Stopped
                          - Debug
                          type: string
                      required:
                      - revision
                      - state
                      - resources
                      - stamp
                      type: object
                    pod:
                      properties:
                        cordoned:
                          type: boolean
                        debug:
                          type: boolean
                        ended:
                          description: The kubelet has given it up for good, as after an eviction for lack of memory.
                          type: boolean
                        node:
                          type: string
                        nodeLost:
                          type: boolean
                        stamp:
                          type: string
                        storage:
                          description: The size that its volume was meant to have when the pod was made.
                          type: string
                        terminating:
                          type: boolean
                        uid:
                          type: string
                      required:
                      - uid
                      - stamp
                      type: object
                    pool:
                      type: string
                    role:
                      type: string
                    storage:
                      description: The size asked for.
                      type: string
                    volumeGoing:
                      description: Its claim was deleted, and lasts only as long as this pod.
                      type: boolean
                    volumeProblem:
                      type: string
                  required:
                  - name
                  - pool
                  - ordinal
                  - pin
                  type: object
                type: array
              message:
                description: The phase, in a sentence.
                type: string
              observedGeneration:
                type: integer
              operation:
                description: The disruptive step in hand. It is recorded before it is taken.
                properties:
                  action:
                    type: string
                  error:
                    description: Why the last attempt failed.
                    type: string
                  forced:
                    type: boolean
                  member:
                    type: string
                  podUid:
                    type: string
                  reason:
                    type: string
                  request:
                    type: string
                required:
                - action
                - member
                - reason
                type: object
              password:
                description: How far the clients' password has come. A stamp tells two passwords apart, and says nothing about
                  either.
                properties:
                  applied:
                    description: The same, once the engine has that one and no other.
                    type: string
                  request:
                    description: Stands for the request that made it.
                    type: string
                  rotatedAt:
                    format: date-time
                    type: string
                  wanted:
                    description: The stamp of the one in the Secret.
                    type: string
                required:
                - wanted
                type: object
              phase:
                enum:
                - Creating
                - Ready
                - Updating
                - Degraded
                - Halted
                - Paused
                - Failed
                - Deleting
                type: string
              preparedRevision:
                description: The last one for which the engine was prepared.
                type: integer
              progress:
                description: How far the engine has come with a step that takes more than one pass.
                type: string
              readyReplicas:
                type: integer
              replicas:
                type: integer
              requests:
                items:
                  properties:
                    action:
                      enum:
                      - Restart
                      - Switchover
                      - Rebuild
                      - Force
                      - Update
                      - Run
                      - RotatePassword
                      type: string
                    begun:
                      description: Whether its step has been recorded. If the pod is gone after that, the request did it.
                      type: boolean
                    command:
                      type: string
                    digest:
                      description: Of the request that is answered, so that an id can be used again for another.
                      type: string
                    id:
                      type: string
                    member:
                      type: string
                    message:
                      type: string
                    outcome:
                      enum:
                      - Waiting
                      - Done
                      - Refused
                      - Expired
                      type: string
                    step:
                      description: 'For Force: the one step that it let through.'
                      type: string
                  required:
                  - id
                  - outcome
                  type: object
                type: array
              restoredFrom:
                description: Where in the project's backup location the cluster's data came from.
                properties:
                  backup:
                    type: string
                  clusterUid:
                    description: Of the cluster that was backed up.
                    type: string
                  folder:
                    type: string
                  time:
                    type: string
                required:
                - backup
                - clusterUid
                - folder
                type: object
              revision:
                description: The wanted revision.
                type: integer
              revisionProblem:
                description: Why the spec has not become a revision. Meanwhile the one before stays wanted.
                type: string
              revisions:
                description: The wanted and the stable one, and each that a member is pinned to.
                items:
                  description: As much of a revision as the planner needs.
                  properties:
                    content:
                      description: See `content_digest`.
                      type: string
                    number:
                      type: integer
                    pools:
                      additionalProperties:
                        properties:
                          digest:
                            description: Of the pool's pod template, image included, and of every file.
                            type: string
                          resources:
                            description: CPU and memory for the `engine` container.
                            properties:
                              limits:
                                properties:
                                  cpu:
                                    minimum: 1
                                    pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                                    x-kubernetes-int-or-string: true
                                  memory:
                                    minimum: 1
                                    pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                                    x-kubernetes-int-or-string: true
                                type: object
                              requests:
                                properties:
                                  cpu:
                                    minimum: 1
                                    pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))m?$
                                    x-kubernetes-int-or-string: true
                                  memory:
                                    minimum: 1
                                    pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                                    x-kubernetes-int-or-string: true
                                type: object
                            type: object
                        required:
                        - digest
                        - resources
                        type: object
                      type: object
                    version:
                      type: string
                  required:
                  - number
                  - version
                  - content
                  - pools
                  type: object
                type: array
              rolloutId:
                type: string
              stableRevision:
                description: The last one on which every running member served.
                type: integer
              strangers:
                description: Members that are gone, and that the engine still remembers.
                items:
                  type: string
                type: array
              updateWaiting:
                description: Moorage has a newer image or pod template. An Update request brings it, as does new config or
                  a new version.
                type: boolean
              updatedReplicas:
                type: integer
              upkeep:
                description: What the engine wants to put in order, once nothing else is in hand.
                type: string
              version:
                type: string
              waiting:
                items:
                  description: A step that is due, and what holds it.
                  properties:
                    action:
                      type: string
                    forcible:
                      description: Whether a Force request for the member would let it through.
                      type: boolean
                    member:
                      type: string
                    reasons:
                      items:
                        type: string
                      type: array
                  required:
                  - action
                  - reasons
                  type: object
                type: array
              warnings:
                items:
                  type: string
                type: array
            type: object
        type: object
        x-kubernetes-validations:
        - message: names that end in -ro, -members, -external are kept for the Services of other clusters
          rule: '!["-ro", "-members", "-external"].exists(ending, self.metadata.name.endsWith(ending))'
        - fieldPath: .spec.dependsOn
          message: a cluster cannot depend on itself
          rule: '!has(self.spec.dependsOn) || !(self.metadata.name in self.spec.dependsOn)'
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
