"""The CustomResourceDefinition of an engine's kind of job."""

from platform_core.kube.kinds import job_kind
from platform_core.resources import names
from platform_core.resources.base import rule
from platform_core.resources.crd import Schema, column, definition, structural
from platform_core.resources.job import A_FILE_NAME, FILE_NAME, MAX_JOB_NAME, JobSpec, JobStatus

_RULES = "x-kubernetes-validations"
_FIXED = "a job cannot be changed; submit another"


def job_schema(model: type[JobSpec]) -> Schema:
    schema = structural(model)
    fields = schema["properties"]
    fields["files"][_RULES] = [rule(f"self.all(name, name.matches('{FILE_NAME}'))", A_FILE_NAME)]
    fields["resources"]["properties"]["limits"]["properties"]["memory"][_RULES] = [
        rule(
            f"!quantity(string(self)).isLessThan(quantity('{model.least_memory}'))",
            f"the driver needs at least {model.least_memory} of memory",
        )
    ]
    fixed = [
        rule(
            f"has(self.{name}) ? has(oldSelf.{name}) && self.{name} == oldSelf.{name} : !has(oldSelf.{name})",
            _FIXED,
            f".{name}",
        )
        for name in fields
        if name != "cancel"
    ]
    for_good = rule(
        "self.?cancel.orValue(false) || !oldSelf.?cancel.orValue(false)", "a job stays cancelled", ".cancel"
    )
    schema[_RULES] = [*schema.get(_RULES, []), *fixed, for_good]
    return schema


def job_crd(kind: str, model: type[JobSpec]) -> Schema:
    name = {"type": "string", "pattern": names.NAME_PATTERN, "maxLength": MAX_JOB_NAME}
    schema = {
        "description": "An application that runs once on a cluster. Its state and its driver's log outlive its pod.",
        "required": ["spec"],
        "properties": {
            "metadata": {"type": "object", "properties": {"name": name}},
            "spec": job_schema(model),
            "status": structural(JobStatus),
        },
    }
    columns = [
        column("Cluster", ".spec.cluster"),
        column("Phase", ".status.phase"),
        column("Started", ".status.startedAt", "date"),
        column("Ended", ".status.endedAt", "date"),
        column("Message", ".status.message") | {"priority": 1},
    ]
    return definition(kind, job_kind(kind).plural, schema, columns, {"status": {}})
