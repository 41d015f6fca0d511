# Generated from the models by `make generate`. Do not edit.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: members.moorage.io
spec:
  group: moorage.io
  names:
    categories:
    - moorage
    kind: Member
    plural: members
    singular: member
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.pin.state
      name: State
      type: string
    - jsonPath: .spec.pin.revision
      name: Revision
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: One identity in a pool of a cluster. Only its operator writes it.
        properties:
          spec:
            description: The spec of a `Member`.
            properties:
              bundle:
                type: string
              cluster:
                type: string
              launch:
                description: Counts the pods that the cluster's reconciler has asked for. A pause holds only pods that nobody
                  asked for.
                type: integer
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
              pool:
                type: string
              storage:
                type: string
              template:
                description: The whole pod, frozen.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              volumes:
                items:
                  type: string
                type: array
            required:
            - cluster
            - pool
            - ordinal
            - pin
            - bundle
            - template
            type: object
          status:
            description: The status of a `Member`.
            properties:
              launched:
                description: The last `launch` that got its pod.
                type: integer
              podProblem:
                description: Why Kubernetes refuses to create its pod or volumes.
                type: string
              volumeProblem:
                description: Why Kubernetes refuses to resize its volumes.
                type: string
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
