"""The CustomResourceDefinition of `ForeignKind`, whose rules give kubectl the refusals of `ForeignResource.refusal`."""

import json

from platform_core.kube.kinds import Json
from platform_core.resources import foreign, names
from platform_core.resources.base import rule
from platform_core.resources.crd import column, definition, structural


def foreign_kind_crd() -> Json:
    spec = structural(foreign.ForeignKindSpec)
    built_in = f"{json.dumps(foreign.BUILT_IN_DOMAINS)}.exists(domain, ('.' + self.group).endsWith('.' + domain))"
    spec["properties"]["resource"]["x-kubernetes-validations"] = [
        rule(f"self.group.contains('.') && !{built_in}", foreign.BUILT_IN, ".group"),
        _not_ours("self.plural", ".plural"),
        _not_ours("(self.kind.lowerAscii() + 's')", ".kind"),
    ]
    schema = {
        "description": "Registers another operator's kind, so that Moorage mirrors and serves its objects in projects.",
        "required": ["spec"],
        "properties": {"spec": spec},
    }
    columns = [
        column("Kind", ".spec.resource.kind"),
        column("Group", ".spec.resource.group"),
        column("Version", ".spec.resource.version"),
        column("Admins only", ".spec.adminsOnly", "boolean"),
    ]
    return definition(foreign.FOREIGN_KIND.kind, foreign.FOREIGN_KIND.plural, schema, columns, {}, scope="Cluster")


def _not_ours(plural: str, field: str) -> dict[str, str]:
    named = f"{plural} in {json.dumps(foreign.OWN_PLURALS)}"
    of_an_engine = f"{json.dumps(foreign.OWN_ENDINGS)}.exists(ending, {plural}.endsWith(ending))"
    return rule(f"self.group != '{names.GROUP}' || !({named} || {of_an_engine})", foreign.SERVED_ALREADY, field)
