"""The CustomResourceDefinition of `Database`, whose rules give kubectl the refusals of `database.problems`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from platform_core.resources import database, names
from platform_core.resources.base import rule
from platform_core.resources.crd import Schema, column, definition, structural
from platform_core.resources.engine import Capability, EngineDefinition

_RULES = "x-kubernetes-validations"


def database_crd(engines: Iterable[EngineDefinition]) -> Schema:
    """Engines without a `database` name are left out."""
    offered = {engine.database: engine for engine in engines if engine.database}
    choice = sorted(offered)
    spec = structural(database.DatabaseSpec)
    spec["properties"]["engine"][_RULES] = [
        rule(f"self in {json.dumps(choice)}", f"choose {', '.join(choice)}"),
        rule("self == oldSelf", database.ENGINE_STAYS),
    ]
    spec[_RULES] = [
        check | {"rule": f"self.engine != {json.dumps(name)} || {check['rule']}"}
        for name in choice
        for check in _engine_rules(offered[name])
    ]
    name = {"type": "string", "pattern": names.NAME_PATTERN, "maxLength": names.MAX_CLUSTER_NAME}
    schema = {
        "description": "A database for an application. It owns the engine's cluster of the same name.",
        "required": ["spec"],
        "properties": {
            "metadata": {"type": "object", "properties": {"name": name}},
            "spec": spec,
            "status": structural(database.DatabaseStatus, rules=False),
        },
        _RULES: [
            rule(
                f"!{json.dumps(names.RESERVED_SUFFIXES)}.exists(ending, self.metadata.name.endsWith(ending))",
                f"names that end in {', '.join(names.RESERVED_SUFFIXES)} are kept for the Services of other clusters",
            )
        ],
    }
    columns = [
        column("Engine", ".spec.engine"),
        column("Version", ".status.version"),
        column("Phase", ".status.phase"),
        column("Ready", ".status.readyReplicas", "integer"),
        column("Members", ".status.replicas", "integer"),
        column("Host", ".status.connection.host") | {"priority": 1},
        column("Message", ".status.message") | {"priority": 1},
    ]
    scale = {"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}
    crd = definition(database.KIND, "databases", schema, columns, {"status": {}, "scale": scale})
    crd["spec"]["names"]["shortNames"] = ["db"]
    return crd


def _engine_rules(engine: EngineDefinition) -> Iterator[dict[str, Any]]:
    versions = [entry.version for entry in engine.versions]
    spellings = {version.rsplit(".", cut)[0] for version in versions for cut in range(version.count(".") + 1)}
    # An admin's own versions have a + in them, and the operator checks those. One that a release has dropped stays.
    known = f"self.version in {json.dumps(sorted(spellings))} || self.version.contains('+')"
    unchanged = "oldSelf.?version.orValue('') == self.version"
    refusal = f"{engine.title} has no such version; choose {', '.join(versions)}"
    yield {**rule(f"!has(self.version) || {known} || ({unchanged})", refusal, ".version"), "optionalOldSelf": True}

    low, high = database.replica_bounds(engine)
    if (low, high) != (1, database.MAX_REPLICAS):
        within = f"!has(self.replicas) || (self.replicas >= {low} && self.replicas <= {high})"
        yield rule(within, database.replicas_refusal(engine), ".replicas")

    least, memory = engine.main_pool.min_memory, "self.?resources.?limits.?memory"
    yield rule(
        f"!{memory}.hasValue() || !quantity(string(self.resources.limits.memory)).isLessThan(quantity('{least}'))",
        f"a member of {engine.title} needs at least {least} of memory",
        ".resources.limits.memory",
    )
    if Capability.BACKUP not in engine.capabilities:
        yield rule(
            "!has(self.backup) || !self.backup.?enabled.orValue(true)", f"{engine.title} has no backups", ".backup"
        )
