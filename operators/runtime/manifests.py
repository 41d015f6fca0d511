"""What must be installed in Kubernetes before an operator runs.

`python -m operators.runtime.manifests FOLDER [--check]` writes the definitions, or fails if they are not current.
"""

import sys
from pathlib import Path

import yaml

from operators.runtime import databases
from operators.runtime.catalog import engines
from platform_core.kube.kinds import Json
from platform_core.resources import crd, names
from platform_core.resources.database_crd import database_crd

_READ = ["get", "list", "watch"]
_OWN = [*_READ, "create", "patch", "delete"]


def _rule(group: str, resources: list[str], verbs: list[str]) -> Json:
    return {"apiGroups": [group], "resources": resources, "verbs": verbs}


_PLURALS = [engine.definition.plural for engine in engines().values()]

OPERATOR_RULES = [
    _rule(names.GROUP, _PLURALS, [*_READ, "patch"]),
    _rule(names.GROUP, [f"{plural}/status" for plural in [*_PLURALS, "members", "backups"]], ["update"]),
    _rule(names.GROUP, ["members"], [*_READ, "create", "update", "delete"]),
    _rule(names.GROUP, ["backups"], _OWN),
    _rule(names.GROUP, ["engines"], [*_READ, "create", "patch"]),
    _rule("", ["pods", "persistentvolumeclaims", "services", "secrets", "configmaps", "serviceaccounts"], _OWN),
    _rule("", ["pods/exec"], ["get", "create"]),
    _rule("", ["nodes"], _READ),
    _rule("", ["events"], ["create"]),
    _rule("apps", ["controllerrevisions"], [*_READ, "create", "delete"]),
    _rule("policy", ["poddisruptionbudgets"], _OWN),
    _rule("rbac.authorization.k8s.io", ["roles", "rolebindings"], _OWN),
    *databases.rules(_PLURALS),
]


def definitions() -> list[Json]:
    clusters = [crd.cluster_crd(engine.definition, engine.spec_model) for engine in engines().values()]
    database = database_crd(engine.definition for engine in engines().values())
    return [
        crd.engine_crd(),
        crd.member_crd(),
        crd.backup_crd(),
        database,
        *clusters,
        *crd.admission_policies(_PLURALS),
    ]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _files() -> dict[str, str]:
    files: dict[str, str] = {}
    for definition in definitions():
        name = f"{definition['metadata']['name']}.yaml"
        files.setdefault(name, "# Generated from the models by `make generate`. Do not edit.\n")
        files[name] += yaml.dump(definition, Dumper=_Dumper, explicit_start=True, width=120)
    return files


def main(folder: Path, *, check: bool) -> None:
    files = _files()
    if check:
        if files != {path.name: path.read_text() for path in folder.glob("*.yaml")}:
            sys.exit(f"{folder} does not match the models; run `make generate`")
        return
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.yaml"):
        stale.unlink()
    for name, text in files.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]), check="--check" in sys.argv[2:])
