# Generated from the models by `make generate`. Do not edit.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: valid-members.moorage.io
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - moorage.io
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - kafkaclusters
      - mysqlclusters
      - postgresclusters
      - redisclusters
      - zookeeperclusters
  validations:
  - expression: object.spec.?members.orValue({}).all(name, name.startsWith(object.metadata.name + '-'))
    message: 'spec.members: a member''s name begins with its cluster''s'
  - expression: object.spec.?members.orValue({}).all(name, !has(object.spec.members[name].resources) || !has(object.spec.members[name].resources.requests)
      || !has(object.spec.members[name].resources.requests.cpu) || !has(object.spec.members[name].resources.limits) || !has(object.spec.members[name].resources.limits.cpu)
      || !quantity(string(object.spec.members[name].resources.requests.cpu)).isGreaterThan(quantity(string(object.spec.members[name].resources.limits.cpu))))
    message: 'spec.members: the cpu request is above its limit'
  - expression: object.spec.?members.orValue({}).all(name, !has(object.spec.members[name].resources) || !has(object.spec.members[name].resources.requests)
      || !has(object.spec.members[name].resources.requests.memory) || !has(object.spec.members[name].resources.limits) ||
      !has(object.spec.members[name].resources.limits.memory) || !quantity(string(object.spec.members[name].resources.requests.memory)).isGreaterThan(quantity(string(object.spec.members[name].resources.limits.memory))))
    message: 'spec.members: the memory request is above its limit'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: valid-members.moorage.io
spec:
  policyName: valid-members.moorage.io
  validationActions:
  - Deny
