"""Specs as people send them: checked, and written down in one spelling."""

from pydantic import RootModel

from platform_api.clusters.stored import read_spec
from platform_api.web.bodies import merge_patch, validated
from platform_api.web.problems import Cause, Problem
from platform_core.kube.kinds import Json
from platform_core.resources import validation
from platform_core.resources.cluster import Cluster, resolve_version
from platform_core.resources.engine import EngineSpec
from platform_core.resources.quantity import Bytes
from platform_core.resources.revision import RevisionSource
from platform_core.resources.spec import ClusterSpec

_BASE_FIELDS = {field.alias for field in ClusterSpec.model_fields.values()}
_Size = RootModel[Bytes]
_SIZE_PATTERN = _Size.model_json_schema()["anyOf"][1]["pattern"]


def normalized(engine: EngineSpec, spec: object) -> Json:
    """Without nulls and defaults. An engine's own fields, sizes apart, are left for the kube-apiserver to validate."""
    if not isinstance(spec, dict):
        raise Problem.of_field("spec", "it should be an object")
    own = _own_fields(spec)
    if (known := engine.spec_schema.get("properties", {})) and (unknown := sorted(own.keys() - known.keys())):
        message = f"a {engine.kind} has no such field"
        raise Problem.of_causes([Cause(field=f"spec.{key}", message=message) for key in unknown])
    for key, value in own.items():
        # The CRD would answer with a regular expression, and lets in sizes that the operator cannot read.
        if known.get(key, {}).get("pattern") == _SIZE_PATTERN:
            validated(_Size, value, "spec", key)
    base = validated(ClusterSpec, _without_nulls({key: spec[key] for key in spec if key in _BASE_FIELDS}), "spec")
    return _spelled(base) | own


def as_stored(resource: Json) -> Json:
    """A cluster's present spec in the same spelling. What cannot be read stays as it is, for a write to mend."""
    stored = read_spec(resource)
    spec: Json = merge_patch(_spelled(stored.readable) | _own_fields(resource.get("spec") or {}), stored.unreadable)
    return spec


def check(engine: EngineSpec, before: Cluster | None, after: Cluster) -> None:
    """A problem that the cluster already had stops no write: it must remain possible to pause it, or to mend it."""
    found = validation.problems(engine, after)
    if before:
        old = validation.problems(engine, before)
        found = [*(each for each in found if each not in old), *validation.shrink_problems(engine, before, after)]
    if found:
        raise Problem.of_causes([Cause(field=each.field, message=each.message) for each in dict.fromkeys(found)])


def source_of(engine: EngineSpec, cluster: Cluster) -> RevisionSource:
    """What makes its revision. Naming the version that already runs changes nothing."""
    return RevisionSource.of(cluster.spec).model_copy(update={"version": resolve_version(engine, cluster)})


def _own_fields(spec: Json) -> Json:
    return _without_nulls({key: value for key, value in spec.items() if key not in _BASE_FIELDS})


def _spelled(spec: ClusterSpec) -> Json:
    given = spec.given()
    if members := {name: member for name, member in given.pop("members", {}).items() if member}:
        given["members"] = members
    return given


def _without_nulls(fields: Json) -> Json:
    return {
        key: _without_nulls(value) if isinstance(value, dict) else value
        for key, value in fields.items()
        if value is not None
    }
