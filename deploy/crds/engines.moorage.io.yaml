# Generated from the models by `make generate`. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: engines.moorage.io
spec:
  group: moorage.io
  names:
    categories:
    - moorage
    kind: Engine
    plural: engines
    singular: engine
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.kind
      name: Kind
      type: string
    - jsonPath: .spec.defaultVersion
      name: Default
      type: string
    - jsonPath: .spec.paused
      name: Paused
      type: boolean
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: An engine's catalog entry. Its operator publishes it; an admin sets paused and images.
        properties:
          spec:
            description: The spec of an `Engine`. The operator publishes all of it but `paused` and `images`, which are an
              admin's.
            properties:
              capabilities:
                items:
                  enum:
                  - Switchover
                  - Membership
                  - Rebuild
                  - Synchronous
                  - LivePassword
                  - Backup
                  - PointInTime
                  type: string
                type: array
              clusterDomain:
                type: string
              columns:
                items:
                  description: A number that members report as a metric.
                  properties:
                    description:
                      type: string
                    metric:
                      type: string
                    title:
                      type: string
                    unit:
                      enum:
                      - count
                      - bytes
                      - seconds
                      - ratio
                      type: string
                  required:
                  - metric
                  - title
                  - description
                  type: object
                type: array
              commands:
                items:
                  description: Something that a `Run` request can ask of a whole cluster.
                  properties:
                    description:
                      type: string
                    irreversible:
                      type: boolean
                    name:
                      type: string
                    title:
                      type: string
                  required:
                  - name
                  - title
                  - description
                  type: object
                type: array
              connect:
                description: A shell command that connects, with $HOST, $PORT, $USERNAME, $PASSWORD and $URI in it.
                type: string
              database:
                description: The name under which a `Database` can ask for this engine.
                type: string
              defaultVersion:
                type: string
              description:
                type: string
              files:
                additionalProperties:
                  type: string
                description: The default files, by path.
                type: object
              images:
                additionalProperties:
                  type: string
                description: 'Images by version: in place of a listed version''s own, or for a further version, written VERSION+LABEL.'
                type: object
              kind:
                type: string
              name:
                type: string
              notices:
                items:
                  description: Something that users must be told.
                  properties:
                    belowReplicas:
                      description: It applies only while the main pool is smaller than this.
                      type: integer
                    message:
                      type: string
                  required:
                  - message
                  type: object
                type: array
              paused:
                description: Pauses every cluster of this engine.
                type: boolean
              placeholders:
                additionalProperties:
                  type: string
                description: Further placeholders, with what each means. Their values come with the topology.
                type: object
              pools:
                description: The first is the main pool.
                items:
                  properties:
                    advertises:
                      description: 'Whether clients connect to each member at an address that it tells them, as to a Kafka
                        broker.


                        Such a member learns its placement before it starts, gets an external Service of its own, and restarts
                        when

                        `spec.expose.type` changes.'
                      type: boolean
                    chosenAtCreation:
                      description: Whether a cluster has this pool or not for all its life. Its size can change, but not from
                        or to zero.
                      type: boolean
                    description:
                      type: string
                    heapShare:
                      description: How much of its memory a member gets as @@{member.heapBytes}.
                      type: number
                    maxReplicas:
                      type: integer
                    minMemory:
                      type: string
                    minReplicas:
                      type: integer
                    name:
                      pattern: ^[a-z]{1,16}$
                      type: string
                    order:
                      description: Lower pools are created and updated first.
                      type: integer
                    replicas:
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
                    storage:
                      type: string
                    strategy:
                      enum:
                      - Rolling
                      - Together
                      type: string
                    volumes:
                      additionalProperties:
                        type: string
                      description: Mount paths by volume name.
                      type: object
                  required:
                  - name
                  - resources
                  - minMemory
                  type: object
                type: array
              presets:
                items:
                  properties:
                    description:
                      type: string
                    name:
                      type: string
                    spec:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  required:
                  - name
                  - description
                  - spec
                  type: object
                type: array
              rules:
                items:
                  properties:
                    cautions:
                      items:
                        description: A setting that is allowed, and worth a warning.
                        properties:
                          key:
                            type: string
                          matching:
                            description: A regular expression for the whole value.
                            type: string
                          message:
                            type: string
                        required:
                        - key
                        - matching
                        - message
                        type: object
                      type: array
                    defaults:
                      additionalProperties:
                        type: string
                      description: Set only where the file does not set them. Values may hold placeholders.
                      type: object
                    format:
                      enum:
                      - redis
                      - properties
                      - postgres
                      - mysql
                      type: string
                    owned:
                      items:
                        description: A setting that the platform decides, whatever the user's file says.
                        properties:
                          aliases:
                            items:
                              type: string
                            type: array
                          key:
                            description: '`*` stands for any text; such a key can only be removed.'
                            type: string
                          matching:
                            description: 'A regular expression: only lines whose value it matches from the start are owned.'
                            type: string
                          reason:
                            type: string
                          value:
                            description: 'It may hold placeholders. Unset: the key is removed.'
                            type: string
                        required:
                        - key
                        - reason
                        type: object
                      type: array
                    path:
                      type: string
                  required:
                  - path
                  - format
                  type: object
                type: array
              specSchema:
                description: The schema of this kind's spec, as in its CRD.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              tables:
                items:
                  description: Things inside a cluster, such as topics. Each is a row, with a metric for each column.
                  properties:
                    columns:
                      items:
                        description: A number that members report as a metric.
                        properties:
                          description:
                            type: string
                          metric:
                            type: string
                          title:
                            type: string
                          unit:
                            enum:
                            - count
                            - bytes
                            - seconds
                            - ratio
                            type: string
                        required:
                        - metric
                        - title
                        - description
                        type: object
                      type: array
                    name:
                      description: The metrics' label that names the row.
                      type: string
                    title:
                      type: string
                  required:
                  - name
                  - title
                  - columns
                  type: object
                type: array
              title:
                type: string
              versions:
                items:
                  properties:
                    upgradesFrom:
                      description: The versions that can move here in one rollout, older or newer.
                      items:
                        type: string
                      type: array
                    version:
                      type: string
                  required:
                  - version
                  type: object
                type: array
            required:
            - name
            - title
            - description
            - kind
            - versions
            - defaultVersion
            - pools
            - files
            - connect
            type: object
        type: object
    served: true
    storage: true
    subresources: {}
