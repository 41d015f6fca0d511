"""What must be installed in Kubernetes before an operator runs."""

from operators.runtime import databases, dependencies, devices
from operators.runtime.catalog import AnyEngine, engines
from operators.runtime.companions import manifests as companions
from operators.runtime.jobs import reconciler as jobs
from platform_core.kube.kinds import Json
from platform_core.resources import crd, names
from platform_core.resources.database_crd import database_crd
from platform_core.resources.engine import Capability
from platform_core.resources.foreign_crd import foreign_kind_crd
from platform_core.resources.job_crd import job_crd

_READ = ["get", "list", "watch"]
_OWN = [*_READ, "create", "patch", "delete"]


def _rule(group: str, resources: list[str], verbs: list[str]) -> Json:
    return {"apiGroups": [group], "resources": resources, "verbs": verbs}


def operator_rules(engine: AnyEngine) -> list[Json]:
    """All that one engine's operator may do, its Lease apart."""
    definition = engine.definition
    # Every operator answers the Backups that name its clusters, if only to say that it takes none.
    backups = _OWN if Capability.BACKUP in definition.capabilities else [*_READ, "patch", "delete"]
    return [
        _rule(names.GROUP, [definition.plural], [*_READ, "patch"]),
        _rule(names.GROUP, [f"{plural}/status" for plural in (definition.plural, "members", "backups")], ["update"]),
        _rule(names.GROUP, ["members"], [*_READ, "create", "update", "delete"]),
        _rule(names.GROUP, ["backups"], backups),
        _rule(names.GROUP, ["engines"], [*_READ, "create", "patch"]) | {"resourceNames": [definition.name]},
        _rule("", ["pods", "persistentvolumeclaims", "services", "secrets", "configmaps", "serviceaccounts"], _OWN),
        _rule("", ["pods/exec"], ["get", "create"]),
        _rule("", ["nodes"], _READ),
        _rule("", ["events"], ["create"]),
        _rule("apps", ["controllerrevisions"], [*_READ, "create", "delete"]),
        _rule("policy", ["poddisruptionbudgets"], _OWN),
        _rule("networking.k8s.io", ["networkpolicies"], _OWN),
        _rule("rbac.authorization.k8s.io", ["roles", "rolebindings"], _OWN if engine.follows_primary else _READ),
        *(databases.rules([definition.plural]) if definition.database else []),
        *(jobs.rules(definition.job_kind) if definition.job_kind else []),
        *dependencies.rules(definition.dependencies),
        *(devices.RULES if definition.device_pool else []),
        *(rule for companion in engine.companions for rule in companions.rules(companion)),
    ]


OPERATOR_RULES = [rule for engine in engines().values() for rule in operator_rules(engine)]
"""For one process that hosts every engine."""


def definitions() -> list[Json]:
    clusters = [crd.cluster_crd(engine.definition, engine.spec_model) for engine in engines().values()]
    job_models = [(engine.definition.job_kind, engine.job_model) for engine in engines().values()]
    database = database_crd(engine.definition for engine in engines().values())
    return [
        crd.engine_crd(),
        crd.member_crd(),
        crd.backup_crd(),
        foreign_kind_crd(),
        database,
        *clusters,
        *(job_crd(kind, model) for kind, model in job_models if kind and model),
        *(companions.crd(companion) for engine in engines().values() for companion in engine.companions),
        *crd.admission_policies([engine.definition for engine in engines().values()]),
    ]
