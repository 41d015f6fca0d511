"""An engine's rules for one file, read from the JSON that its catalog entry has."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase, translate
from typing import Any

from platform_agent.configini.formats import DOCUMENTS, FORMATS
from platform_agent.configini.formats.base import Setting


class Rules:
    def __init__(self, wire: Mapping[str, Any]) -> None:
        self.path: str = wire["path"]
        self.format = (FORMATS | DOCUMENTS)[wire["format"]]
        self.defaults: dict[str, str] = wire.get("defaults", {})
        self._owned: list[dict[str, Any]] = wire.get("owned", [])
        self._cautions: list[dict[str, str]] = wire.get("cautions", [])
        self._flags = re.IGNORECASE if self.format.ignore_case else re.NOFLAG
        # Nearly every line is the user's own, and one expression says so sooner than each rule in turn.
        patterns = (name for owned in self._owned for name in (owned["key"], *owned.get("aliases", ())))
        self._any_owned = re.compile("|".join(translate(self.fold(pattern)) for pattern in patterns))

    @property
    def owned_values(self) -> list[tuple[str, str]]:
        return [(owned["key"], owned["value"]) for owned in self._owned if "value" in owned]

    def fold(self, key: str) -> str:
        return key.lower() if self.format.ignore_case else key

    def why_owned(self, setting: Setting) -> str | None:
        """None if the setting is the user's to decide."""
        for owned in self._owned if self._any_owned.match(setting.key) else ():
            named = any(self._names(pattern, setting) for pattern in (owned["key"], *owned.get("aliases", ())))
            if named and re.match(owned.get("matching", ""), setting.value, self._flags):
                return f"{'set' if 'value' in owned else 'removed'} by Moorage: {owned['reason']}"
        return None

    def cautions(self, setting: Setting) -> list[str]:
        return [
            caution["message"]
            for caution in self._cautions
            if self._names(caution["key"], setting)
            and re.fullmatch(caution["matching"], setting.value.strip(), self._flags)
        ]

    def _names(self, pattern: str, setting: Setting) -> bool:
        return fnmatchcase(setting.key, self.fold(pattern))
