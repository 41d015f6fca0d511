"""Specs as people send them: checked, and written down in one spelling."""

from platform_api.web.bodies import validated
from platform_api.web.problems import Cause, Problem
from platform_core.kube.kinds import Json
from platform_core.resources import validation
from platform_core.resources.cluster import Cluster, resolve_version
from platform_core.resources.engine import EngineSpec
from platform_core.resources.revision import RevisionSource
from platform_core.resources.spec import ClusterSpec

_BASE_FIELDS = {field.alias for field in ClusterSpec.model_fields.values()}


def normalized(engine: EngineSpec, spec: object) -> Json:
    """Without nulls and defaults. An engine's own fields are left for the kube-apiserver to validate."""
    if not isinstance(spec, dict):
        raise Problem.of_field("spec", "it should be an object")
    own = {key: value for key, value in spec.items() if key not in _BASE_FIELDS and value is not None}
    if (known := engine.spec_schema.get("properties")) and (unknown := sorted(own.keys() - known.keys())):
        message = f"a {engine.kind} has no such field"
        raise Problem.of_causes([Cause(field=f"spec.{key}", message=message) for key in unknown])
    base = validated(ClusterSpec, _without_nulls({key: spec[key] for key in spec if key in _BASE_FIELDS}), "spec")
    given = base.given()
    for group in ("members", "pools"):
        if entries := {name: entry for name, entry in given.pop(group, {}).items() if entry or group == "pools"}:
            given[group] = entries
    return given | own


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


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return value
