"""Renders files as a pod would, with secrets masked: to refuse them early, and to show what a member will read."""

import re
from collections.abc import Iterable, Mapping

from platform_agent.configini.render import Finding, Rendering, render
from platform_agent.configini.rules import Rules
from platform_core.config.bundle import check_layout
from platform_core.resources import names
from platform_core.resources.cluster import Cluster, resolve_pools
from platform_core.resources.engine import EngineSpec
from platform_core.resources.placeholders import CREDENTIALS, LINEAGE, member_values, topology_values

MASK = "********"
MAX_WARNINGS = 200
_SECRET_KEY = re.compile(r"[-._A-Za-z0-9]{1,253}")


def check_files(engine: EngineSpec, cluster: Cluster, files: Mapping[str, bytes]) -> list[str]:
    """Raises ConfigError for files that cannot work, and returns the warnings for those that can."""
    return [str(finding) for finding in findings(engine, cluster, files)]


def findings(engine: EngineSpec, cluster: Cluster, files: Mapping[str, bytes]) -> list[Finding]:
    """As `check_files`, with each warning's file and line apart."""
    check_layout({path: len(content) for path, content in files.items()})
    warnings = preview(engine, cluster, files, engine.main_pool.name, 0).warnings
    if len(warnings) > MAX_WARNINGS:
        rest = warnings[MAX_WARNINGS:]
        return [*warnings[:MAX_WARNINGS], rest[0]._replace(message=f"{len(rest)} more warnings, from here on")]
    return warnings


def preview(engine: EngineSpec, cluster: Cluster, files: Mapping[str, bytes], pool: str, ordinal: int) -> Rendering:
    """What one member would read. A value that only the engine's operator knows is shown as `<name>`."""
    pools = resolve_pools(engine, cluster.spec)
    own = cluster.spec.member(names.member_name(cluster.name, pool, ordinal)).resources
    values = {
        **{name: f"<{name}>" for name in (*engine.placeholders, *([LINEAGE] if engine.dependencies else []))},
        **member_values(engine, cluster, pool, ordinal, own.over(pools[pool].resources)),
        **topology_values(engine, cluster, {name: each.replicas for name, each in pools.items()}),
        **dict.fromkeys(CREDENTIALS, MASK),
    }
    return render(files, [Rules(rules.wire()) for rules in engine.rules], _Values(values, cluster.spec.config.secrets))


class _Values(dict[str, str]):
    """Also has every key that a listed Secret could have, since only the pod sees which it does."""

    def __init__(self, known: Mapping[str, str], secrets: Iterable[str]) -> None:
        super().__init__(known)
        self._prefixes = [f"secret.{name}." for name in secrets]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or any(
            str(name).startswith(prefix) and _SECRET_KEY.fullmatch(str(name), len(prefix)) for prefix in self._prefixes
        )

    def __missing__(self, name: str) -> str:
        if name not in self:
            raise KeyError(name)
        return MASK
