# Generated from the models by `make generate`. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.moorage.io
spec:
  group: moorage.io
  names:
    categories:
    - moorage
    kind: Backup
    plural: backups
    singular: backup
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cluster
      name: Cluster
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.startedAt
      name: Started
      type: string
    - jsonPath: .status.sizeBytes
      name: Bytes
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
        description: One backup of a cluster, in its project's backup location. It outlives the cluster.
        properties:
          metadata:
            properties:
              name:
                maxLength: 63
                pattern: ^[^.]*$
                type: string
            type: object
          spec:
            properties:
              cluster:
                maxLength: 32
                pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                type: string
              discard:
                description: Deletes its data from the bucket, and then this resource. It cancels a backup that is running.
                type: boolean
              folder:
                description: Set by the operator on a backup that it found in the bucket.
                maxLength: 512
                type: string
              slot:
                description: 'The time of the schedule that it is for. Unset: it was asked for, and retention leaves it alone.'
                format: date-time
                type: string
            required:
            - cluster
            type: object
            x-kubernetes-validations:
            - fieldPath: .cluster
              message: a backup stays with its cluster
              rule: self.cluster == oldSelf.cluster
            - message: it is being deleted
              rule: self.?discard.orValue(false) || !oldSelf.?discard.orValue(false)
          status:
            properties:
              clusterSpec:
                description: What a cluster that is restored from it gets, where its own spec says nothing.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              clusterUid:
                type: string
              completedAt:
                description: For one that failed, too.
                format: date-time
                type: string
              engine:
                type: string
              folder:
                description: Below the location.
                type: string
              kind:
                type: string
              location:
                description: The project's backup location when it was taken or last found, as an address.
                type: string
              member:
                description: The member that it is taken from.
                type: string
              message:
                description: What it waits for, or why it failed.
                type: string
              phase:
                enum:
                - Pending
                - Running
                - Completed
                - Failed
                type: string
              podUid:
                description: Of the pod that takes it.
                type: string
              pointInTime:
                description: Whether the archived log goes on from it, so that a restore can name a time after `completedAt`.
                type: boolean
              sizeBytes:
                type: integer
              startedAt:
                format: date-time
                type: string
              version:
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
