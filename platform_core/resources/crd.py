"""CustomResourceDefinitions, generated from the models so that kubectl gets the same refusals as the API."""

import json
from typing import Any

from pydantic import BaseModel

from platform_core.resources import names
from platform_core.resources.backup import BackupSpec, BackupStatus
from platform_core.resources.base import rule
from platform_core.resources.devices import DeviceList
from platform_core.resources.engine import Capability, Dependency, EngineDefinition, EngineSpec, PoolDefinition
from platform_core.resources.member import MemberRecord, MemberReport
from platform_core.resources.quantity import Resources
from platform_core.resources.spec import ONLY_WHEN_NEW, ClusterSpec
from platform_core.resources.status import ClusterStatus
from platform_core.resources.validation import DEPENDENCIES_STAY, too_long_to_make

Schema = dict[str, Any]

_RULES = "x-kubernetes-validations"
# Defaults stay out: the kube-apiserver would write them into every spec, where they would look like the user's choice.
_DROPPED = {"$defs", "title", "default", "propertyNames"}


def structural(model: type[BaseModel], *, rules: bool = True) -> Schema:
    """A model's JSON Schema, in the subset that Kubernetes calls structural."""
    whole = model.model_json_schema()

    def convert(node: Schema) -> Schema:
        if "$ref" in node:
            own = {key: value for key, value in node.items() if key != "$ref"}
            return convert(whole["$defs"][node["$ref"].rpartition("/")[2]] | own)
        if "anyOf" in node:
            return convert(_without_union(node))
        result = {key: value for key, value in node.items() if key not in _DROPPED and (rules or key != _RULES)}
        if "const" in result:
            result["enum"] = [result.pop("const")]
        if "items" in result:
            result["items"] = convert(result["items"])
        if "properties" in result:
            result["properties"] = {name: convert(child) for name, child in result["properties"].items()}
        values = result.pop("additionalProperties", False)
        if by_pattern := result.pop("patternProperties", None):  # Only the model can check a map's keys.
            (values,) = by_pattern.values()
        if values is True:
            result["x-kubernetes-preserve-unknown-fields"] = True
        elif values:
            result["additionalProperties"] = convert(values)
        return result

    return convert(whole)


def _without_union(node: Schema) -> Schema:
    own = {key: value for key, value in node.items() if key != "anyOf"}
    options = [option for option in node["anyOf"] if option.get("type") != "null"]
    if len(options) == 1:
        return {**options[0], **own}
    # A size, or devices: `spec_schema` puts those in its place for an engine that has them.
    options = [option for option in options if not option.get("$ref", "").endswith(f"/{DeviceList.__name__}")]
    if len(options) == 1:
        return _without_union(options[0] | own)
    if sorted(option.get("type", "") for option in options) != ["integer", "string"]:
        raise TypeError(f"a CRD cannot express the union {options}")
    bounds = {key: value for option in options for key, value in option.items() if key != "type"}
    return {**bounds, **own, "x-kubernetes-int-or-string": True}


def spec_schema(engine: EngineDefinition, model: type[ClusterSpec]) -> Schema:
    """The base spec or an engine's extension of it, narrowed to that engine's versions and pools."""
    schema = structural(model)
    fields = schema["properties"]
    versions = [entry.version for entry in engine.versions]
    fields["version"][_RULES] = [
        # An admin's own versions are not known here. They have a + in them, and the operator checks those.
        rule(f"self in {json.dumps(versions)} || self.contains('+')", f"choose one of {', '.join(versions)}")
    ]
    pools = "|".join(pool.name for pool in engine.pools)
    fields["members"][_RULES] = [
        rule(
            f"self.all(name, name.matches('-({pools})-(0|[1-9][0-9]{{0,2}})$'))",
            f"members are named <cluster>-<{pools}>-<ordinal>",
        )
    ]
    del fields["members"]["additionalProperties"]["properties"]["resources"][_RULES]  # See `admission_policies`.
    _bound(schema, engine.main_pool)
    if engine.device_pool:
        del fields["replicas"], fields["storageClass"]
        fields["storage"] = structural(DeviceList)
    template = json.dumps(fields["pools"].pop("additionalProperties"))
    del fields["pools"]["maxProperties"]
    fields["pools"]["properties"] = {pool.name: _bound(json.loads(template), pool) for pool in engine.pools[1:]}
    provider = fields["dependencies"].pop("additionalProperties")
    del fields["dependencies"]["maxProperties"]
    fields["dependencies"]["properties"] = {
        each.engine: provider | {"description": f"An existing {each.kind}. {each.purpose}"}
        for each in engine.dependencies
    }
    fixed = [_stays_chosen(pool) for pool in engine.pools if pool.chosen_at_creation]
    schema[_RULES] = [*schema.get(_RULES, []), *fixed, *_backup_rules(engine)]
    return schema


def _backup_rules(engine: EngineDefinition) -> list[dict[str, str]]:
    if Capability.BACKUP not in engine.capabilities:
        none = f"{engine.title} has no backups"
        disabled = "!has(self.backup) || !self.backup.?enabled.orValue(true)"
        return [rule(disabled, none, ".backup"), rule("!has(self.restore)", none, ".restore")]
    not_added = "!has(self.restore) || has(oldSelf.restore)"
    alone = "!has(self.restore) || !self.?adoptVolumes.orValue(false)"
    return [
        rule(not_added, ONLY_WHEN_NEW, ".restore"),
        rule(alone, "a cluster starts from a backup or from adopted volumes, not both", ".restore"),
    ]


def _dependency_rules(dependency: Dependency) -> list[dict[str, str]]:
    named, field = f"spec.?dependencies.?{dependency.engine}.orValue('')", f".spec.dependencies.{dependency.engine}"
    unused = "size(oldSelf.?status.?members.orValue([])) == 0"
    # Kubernetes cannot bound the cost of comparing two optional values.
    same = f"oldSelf.{named} == '' ? self.{named} == '' : self.{named} == oldSelf{field}"
    return [
        rule(f"self.{named} != self.metadata.name", "a cluster cannot depend on itself", field),
        rule(
            f"self.{named} != '' || size(self.metadata.name) <= {dependency.longest_name}", too_long_to_make(dependency)
        ),
        rule(f"({same}) || {unused}", DEPENDENCIES_STAY, field),
    ]


def _stays_chosen(pool: PoolDefinition) -> dict[str, str]:
    empty = f"?pools.?{pool.name}.?replicas.orValue({pool.replicas}) == 0"
    message = f"whether a cluster has a {pool.name} pool is chosen when it is created"
    return rule(f"(self.{empty}) == (oldSelf.{empty})", message, f".pools.{pool.name}.replicas")


def _bound(schema: Schema, pool: PoolDefinition) -> Schema:
    schema["properties"]["replicas"] |= {"minimum": pool.min_replicas, "maximum": pool.max_replicas}
    schema["properties"]["resources"]["properties"]["limits"]["properties"]["memory"][_RULES] = [
        rule(
            f"!quantity(string(self)).isLessThan(quantity('{pool.min_memory}'))",
            f"a member of the {pool.name} pool needs at least {pool.min_memory} of memory",
        )
    ]
    return schema


def cluster_crd(engine: EngineDefinition, model: type[ClusterSpec]) -> Schema:
    name = {"type": "string", "pattern": names.NAME_PATTERN, "maxLength": names.MAX_CLUSTER_NAME}
    schema = {
        "description": engine.description,
        "properties": {
            "metadata": {"type": "object", "properties": {"name": name}},
            "spec": spec_schema(engine, model) | {"default": {}},
            "status": structural(ClusterStatus, rules=False),
        },
        _RULES: [
            rule(
                f"!{json.dumps(names.RESERVED_SUFFIXES)}.exists(ending, self.metadata.name.endsWith(ending))",
                f"names that end in {', '.join(names.RESERVED_SUFFIXES)} are kept for the Services of other clusters",
            ),
            rule(
                "!has(self.spec.dependsOn) || !(self.metadata.name in self.spec.dependsOn)",
                "a cluster cannot depend on itself",
                ".spec.dependsOn",
            ),
            *(each for dependency in engine.dependencies for each in _dependency_rules(dependency)),
        ],
    }
    columns = [
        column("Phase", ".status.phase"),
        column("Ready", ".status.readyReplicas", "integer"),
        column("Members", ".status.replicas", "integer"),
        column("Version", ".status.version"),
        column("Revision", ".status.revision", "integer"),
        column("Message", ".status.message") | {"priority": 1},
    ]
    scale = {"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}
    subresources = {"status": {}} if engine.device_pool else {"status": {}, "scale": scale}
    return definition(engine.kind, engine.plural, schema, columns, subresources)


def member_crd() -> Schema:
    schema = {
        "description": "One identity in a pool of a cluster. Only its operator writes it.",
        "properties": {"spec": structural(MemberRecord, rules=False), "status": structural(MemberReport)},
    }
    columns = [column("State", ".spec.pin.state"), column("Revision", ".spec.pin.revision", "integer")]
    return definition("Member", "members", schema, columns, {"status": {}})


def backup_crd() -> Schema:
    name = {"type": "string", "pattern": "^[^.]*$", "maxLength": names.MAX_BACKUP_NAME}
    schema = {
        "description": "One backup of a cluster, in its project's backup location. It outlives the cluster.",
        "required": ["spec"],
        "properties": {
            "metadata": {"type": "object", "properties": {"name": name}},
            "spec": structural(BackupSpec),
            "status": structural(BackupStatus),
        },
    }
    columns = [
        column("Cluster", ".spec.cluster"),
        column("Phase", ".status.phase"),
        column("Started", ".status.startedAt"),
        column("Bytes", ".status.sizeBytes", "integer"),
        column("Message", ".status.message") | {"priority": 1},
    ]
    return definition("Backup", "backups", schema, columns, {"status": {}})


def engine_crd() -> Schema:
    schema = {
        "description": "An engine's catalog entry. Its operator publishes it; an admin sets paused and images.",
        "properties": {"spec": structural(EngineSpec, rules=False)},
    }
    columns = [
        column("Kind", ".spec.kind"),
        column("Default", ".spec.defaultVersion"),
        column("Paused", ".spec.paused", "boolean"),
    ]
    return definition("Engine", "engines", schema, columns, {}, scope="Cluster")


def admission_policies(engines: list[EngineDefinition]) -> list[Schema]:
    """What a CRD cannot check: a deletion, and rules whose worst case over all members exceeds its cost budget."""
    plurals = [engine.plural for engine in engines]
    members = "object.spec.?members.orValue({})"
    own_names = {
        "expression": f"{members}.all(name, name.startsWith(object.metadata.name + '-'))",
        "message": "spec.members: a member's name begins with its cluster's",
    }
    requests_fit = [
        {
            "expression": f"{members}.all(name, !has(object.spec.members[name].resources)"
            f" || {check['rule'].replace('self', 'object.spec.members[name].resources')})",
            "message": f"spec.members: {check['message']}",
        }
        for check in structural(Resources)[_RULES]
    ]
    dependents = "oldObject.?status.?dependents.orValue([])"
    unneeded = {
        # A project that is being deleted goes whole, or two clusters that name each other would hold it for ever.
        "expression": f"size({dependents}) == 0 || has(namespaceObject.metadata.deletionTimestamp)",
        "messageExpression": f"'these clusters depend on it: ' + {dependents}.join(', ')",
    }
    marked = {
        "expression": f"namespaceObject.metadata.?labels[?'{names.POD_SECURITY}'].orValue('') == '{names.PRIVILEGED}'",
        "message": f"this engine runs privileged pods, so its namespace needs {names.POD_SECURITY}={names.PRIVILEGED}",
    }
    privileged = [engine.plural for engine in engines if engine.privileged]
    return [
        *(_policy("privileged-engines", privileged, ["CREATE"], [marked]) if privileged else []),
        *_policy("valid-members", plurals, ["CREATE", "UPDATE"], [own_names, *requests_fit]),
        *_policy("keep-dependencies", plurals, ["DELETE"], [unneeded]),
        *_confine_members(),
    ]


def _confine_members() -> list[Schema]:
    """Members patch their pods to publish their roles, and a terminal has their token. RBAC cannot narrow a patch."""

    def same(path: str, empty: str) -> str:
        return f"object.metadata.{path}.orValue({empty}) == oldObject.metadata.{path}.orValue({empty})"

    def prefixed_stay(one: str, other: str) -> str:
        theirs = f"{other}.metadata.?annotations[?key] == {one}.metadata.?annotations[?key]"
        free = f"!key.contains('/') || key.contains('.{names.GROUP}/')"  # An engine's notes.
        return f"{one}.metadata.?annotations.orValue({{}}).all(key, {free} || {theirs})"

    identity = (names.ENGINE, names.CLUSTER, names.CLUSTER_UID, names.POOL, names.MEMBER, names.BACKUP_UID)
    kept = {
        "spec": ["object.spec == oldObject.spec"],
        "owners or finalizers": [same("?ownerReferences", "[]"), same("?finalizers", "[]")],
        "identifying labels": [same(f"?labels[?'{label}']", "''") for label in identity],
        "annotations that have a prefix": [prefixed_stay("object", "oldObject"), prefixed_stay("oldObject", "object")],
    }
    validations = [
        {"expression": " && ".join(checks), "message": f"a member may not change its pod's {what}"}
        for what, checks in kept.items()
    ]
    policy, binding = _policy("confine-members", ["pods"], ["UPDATE"], validations, group="")
    account = "'system:serviceaccount:' + request.namespace + ':' + oldObject.spec.?serviceAccountName.orValue('')"
    policy["spec"]["matchConditions"] = [{"name": "by-member", "expression": f"request.userInfo.username == {account}"}]
    ours = {"matchExpressions": [{"key": names.CLUSTER_UID, "operator": "Exists"}]}
    policy["spec"]["matchConstraints"]["objectSelector"] = ours
    return [policy, binding]


def _policy(
    name: str, plurals: list[str], operations: list[str], validations: list[Schema], group: str = names.GROUP
) -> list[Schema]:
    name = f"{name}.{names.GROUP}"
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": {"name": name}}
    resources = {"apiGroups": [group], "apiVersions": ["*"], "operations": operations, "resources": plurals}
    policy = {"matchConstraints": {"resourceRules": [resources]}, "validations": validations}
    binding = {"policyName": name, "validationActions": ["Deny"]}
    return [
        {**head, "kind": "ValidatingAdmissionPolicy", "spec": policy},
        {**head, "kind": "ValidatingAdmissionPolicyBinding", "spec": binding},
    ]


def column(name: str, path: str, type_: str = "string") -> Schema:
    return {"name": name, "jsonPath": path, "type": type_}


def definition(
    kind: str, plural: str, schema: Schema, columns: list[Schema], subresources: Schema, scope: str = "Namespaced"
) -> Schema:
    version = {
        "name": "v1",
        "served": True,
        "storage": True,
        "subresources": subresources,
        "additionalPrinterColumns": [*columns, column("Age", ".metadata.creationTimestamp", "date")],
        "schema": {"openAPIV3Schema": {"type": "object", **schema}},
    }
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{names.GROUP}"},
        "spec": {
            "group": names.GROUP,
            "scope": scope,
            "names": {"kind": kind, "plural": plural, "singular": kind.lower(), "categories": ["moorage"]},
            "versions": [version],
        },
    }
