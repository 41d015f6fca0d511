# Generated from the models by `make generate`. Do not edit.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: keep-dependencies.moorage.io
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - moorage.io
      apiVersions:
      - '*'
      operations:
      - DELETE
      resources:
      - kafkaclusters
      - mysqlclusters
      - postgresclusters
      - redisclusters
      - zookeeperclusters
  validations:
  - expression: size(oldObject.?status.?dependents.orValue([])) == 0 || has(namespaceObject.metadata.deletionTimestamp)
    messageExpression: '''these clusters name it in spec.dependsOn: '' + oldObject.?status.?dependents.orValue([]).join('',
      '')'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: keep-dependencies.moorage.io
spec:
  policyName: keep-dependencies.moorage.io
  validationActions:
  - Deny
