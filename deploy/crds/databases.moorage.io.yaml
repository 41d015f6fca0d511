# Generated from the models by `make generate`. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: databases.moorage.io
spec:
  group: moorage.io
  names:
    categories:
    - moorage
    kind: Database
    plural: databases
    shortNames:
    - db
    singular: database
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.engine
      name: Engine
      type: string
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.readyReplicas
      name: Ready
      type: integer
    - jsonPath: .status.replicas
      name: Members
      type: integer
    - jsonPath: .status.connection.host
      name: Host
      priority: 1
      type: string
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
        description: A database for an application. It owns the engine's cluster of the same name.
        properties:
          metadata:
            properties:
              name:
                maxLength: 32
                pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                type: string
            type: object
          spec:
            description: 'What is unset is left to the cluster: the engine''s default, until someone sets it there.'
            properties:
              adoptVolumes:
                description: Take over the volumes and credentials that a deleted database of this name left.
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
              deletionPolicy:
                description: Volumes and credentials outlive the database, unless this is Delete.
                enum:
                - Retain
                - Delete
                type: string
              engine:
                description: Such as mysql, postgresql or redis. It cannot change.
                maxLength: 64
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: choose mysql, postgresql, redis
                  rule: self in ["mysql", "postgresql", "redis"]
                - message: a database keeps its engine; create a new one and copy the data there
                  rule: self == oldSelf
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
              storage:
                description: The size of each member's volume. It can grow, and never shrinks.
                minimum: 1
                pattern: ^(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))([kMGTP]|[KMGTP]i)?$
                x-kubernetes-int-or-string: true
              storageClass:
                description: For volumes that are made from now on.
                maxLength: 253
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
              version:
                description: A short one, such as 8.0, means its newest patch at the time when it is set.
                maxLength: 64
                minLength: 1
                type: string
            required:
            - engine
            type: object
            x-kubernetes-validations:
            - fieldPath: .version
              message: MySQL has no such version; choose 8.0.33, 8.4.0, 8.4.2
              optionalOldSelf: true
              rule: self.engine != "mysql" || !has(self.version) || self.version in ["8", "8.0", "8.0.33", "8.4", "8.4.0",
                "8.4.2"] || self.version.contains('+') || (oldSelf.?version.orValue('') == self.version)
            - fieldPath: .replicas
              message: MySQL takes 1 to 9 members
              rule: self.engine != "mysql" || !has(self.replicas) || (self.replicas >= 1 && self.replicas <= 9)
            - fieldPath: .resources.limits.memory
              message: a member of MySQL needs at least 1Gi of memory
              rule: self.engine != "mysql" || !self.?resources.?limits.?memory.hasValue() || !quantity(string(self.resources.limits.memory)).isLessThan(quantity('1Gi'))
            - fieldPath: .version
              message: PostgreSQL has no such version; choose 17.10, 18.4, 18.6
              optionalOldSelf: true
              rule: self.engine != "postgresql" || !has(self.version) || self.version in ["17", "17.10", "18", "18.4", "18.6"]
                || self.version.contains('+') || (oldSelf.?version.orValue('') == self.version)
            - fieldPath: .replicas
              message: PostgreSQL takes 1 to 9 members
              rule: self.engine != "postgresql" || !has(self.replicas) || (self.replicas >= 1 && self.replicas <= 9)
            - fieldPath: .resources.limits.memory
              message: a member of PostgreSQL needs at least 256Mi of memory
              rule: self.engine != "postgresql" || !self.?resources.?limits.?memory.hasValue() || !quantity(string(self.resources.limits.memory)).isLessThan(quantity('256Mi'))
            - fieldPath: .version
              message: Redis has no such version; choose 7.4.7, 8.8.0
              optionalOldSelf: true
              rule: self.engine != "redis" || !has(self.version) || self.version in ["7", "7.4", "7.4.7", "8", "8.8", "8.8.0"]
                || self.version.contains('+') || (oldSelf.?version.orValue('') == self.version)
            - fieldPath: .resources.limits.memory
              message: a member of Redis needs at least 64Mi of memory
              rule: self.engine != "redis" || !self.?resources.?limits.?memory.hasValue() || !quantity(string(self.resources.limits.memory)).isLessThan(quantity('64Mi'))
          status:
            properties:
              backups:
                description: The last backup, and the schedule's next runs.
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
              connection:
                properties:
                  host:
                    type: string
                  port:
                    type: integer
                  secret:
                    description: The Secret in the project that has host, port, username, password and uri.
                    type: string
                  username:
                    type: string
                required:
                - host
                - port
                - username
                - secret
                type: object
              kind:
                description: Of its cluster, which has the same name.
                type: string
              message:
                description: The phase, in a sentence.
                type: string
              observedGeneration:
                type: integer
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
              readyReplicas:
                type: integer
              replicas:
                type: integer
              version:
                type: string
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: names that end in -ro, -members, -external are kept for the Services of other clusters
          rule: '!["-ro", "-members", "-external"].exists(ending, self.metadata.name.endsWith(ending))'
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
