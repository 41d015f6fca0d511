"""A viewer gets no file content and no log. Some of both is found in specs, statuses and events, and is taken out."""

import re
from typing import TypeVar

from platform_api.auth.caller import Caller, Grant
from platform_api.plans.diffs import field_changes
from platform_api.web.problems import Problem
from platform_core.audit import workloads
from platform_core.audit.jobs import HIDDEN, concealed
from platform_core.kube.kinds import Json
from platform_core.resources.base import Model
from platform_core.resources.foreign_objects import for_a_viewer

M = TypeVar("M", bound=Model)

# A backup's failure is quoted in its cluster, its Database, restores and events, so it is known by its words. So is
# that of a job.
_OUTPUT = re.compile(r"(its pod ended \(.*?\)|probe (?:failed|warning|errored[^:]*)|it cannot start): .+", re.DOTALL)


def shown_to(caller: Caller, project: str, view: M) -> M:
    if caller.may(Grant.OPERATOR, project):
        return view
    whole = view.model_dump(mode="json")
    cut = for_viewers(whole)
    return view if cut == whole else view.model_validate(cut)


def for_viewers(value: object, key: str = "") -> object:
    """`value` is JSON, found under `key`."""
    match value:
        case str():
            return _OUTPUT.sub(rf"\1: {HIDDEN}", value)
        case list():
            return [for_viewers(each) for each in value]
        case {"foreignKind": str(), "spec": dict(), "health": dict()} if isinstance(value, dict):
            return for_a_viewer(value)
        case {"image": str(), "env": dict(), "secretEnv": dict()} if isinstance(value, dict):
            return workloads.concealed(value)
        case {"files": dict(files), **rest} if key == "config":
            return {**rest, "files": dict.fromkeys(files, HIDDEN)}
        case {"kind": str(kind), "spec": dict(spec), **rest} if kind.endswith("Job") and "apiVersion" in rest:
            return {"kind": kind, "spec": concealed(spec), **{name: for_viewers(rest[name]) for name in rest}}
        case {"lastLog": str(), "ordinal": int(ordinal), **member}:  # A member, never labels.
            return for_viewers({**member, "ordinal": ordinal, "lastLog": None})
        case dict():
            return {name: for_viewers(each, name) for name, each in value.items()}
    return value


def refuse_hidden(spec: Json) -> None:
    """What a viewer has read may be sent back by somebody who can write."""
    match spec:
        case {"config": {"files": dict(files)}} if hidden := [path for path in files if files[path] == HIDDEN]:
            message = f"{HIDDEN} stands for what a viewer may not read; read it as an operator, or leave `config` out"
            raise Problem.of_field(f"spec.config.files.{hidden[0]}", message)


def refuse_hidden_text(spec: Json) -> None:
    """The same for a job, where any text may have been hidden."""
    for each in field_changes("spec", None, spec):
        if HIDDEN in (each.after if isinstance(each.after, list) else [each.after]):
            raise Problem.of_field(
                each.field, f"{HIDDEN} stands for what a viewer may not read; read it as an operator"
            )
