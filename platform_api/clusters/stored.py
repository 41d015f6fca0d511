"""Clusters as Kubernetes holds them. A CRD lets in a little that the models refuse, such as a size of 10000Pi.

Such a cluster must still be shown, and be mended through the API. So it is read without the fields at fault.
"""

import copy
from dataclasses import dataclass

from pydantic import ValidationError

from platform_api.clusters.schemas import Spec
from platform_api.web.problems import Problem
from platform_core.kube.kinds import Json
from platform_core.resources.cluster import Cluster
from platform_core.resources.status import ClusterStatus, Phase


@dataclass(frozen=True)
class StoredSpec:
    readable: Spec
    unreadable: Json
    """The fields that were left out, in the shape of a spec."""
    problem: str | None


def read_spec(resource: Json) -> StoredSpec:
    spec, unreadable, problems = resource.get("spec") or {}, dict[str, object](), list[str]()
    while True:
        try:
            return StoredSpec(Spec.model_validate(spec), unreadable, "; ".join(problems) or None)
        except ValidationError as error:
            first, spec = error.errors()[0], copy.deepcopy(spec)
            problems.append(Problem.of_validation([first], "spec").document.detail)
            _move(first["loc"], spec, unreadable)


def read_status(resource: Json) -> ClusterStatus:
    try:
        return ClusterStatus.model_validate(resource.get("status") or {})
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        return ClusterStatus(phase=Phase.FAILED, message=f"this release cannot read status.{field}")


def read_cluster(resource: Json) -> Cluster:
    try:
        return Cluster.parse(resource)
    except ValidationError:
        return Cluster.parse(
            {**resource, "spec": read_spec(resource).readable.given(), "status": read_status(resource).wire()}
        )


def _move(path: tuple[int | str, ...], source: Json, target: Json) -> None:
    """Moves the deepest field on the path. A list goes whole, and so does an object that lacks a required field."""
    key, rest = str(path[0]), path[1:]
    if rest and isinstance(source[key], dict) and rest[0] in source[key]:
        _move(rest, source[key], target.setdefault(key, {}))
    else:
        value = source.pop(key)
        target[key] = value | target.get(key, {}) if isinstance(value, dict) else value
