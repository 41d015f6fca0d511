"""Who wrote a field, as far as an object's managedFields tell."""

from dataclasses import dataclass
from typing import Self

from platform_core.kube.kinds import Json

OURS = frozenset({"moorage-api", "moorage-operator", "moorage-watchdog"})
UNKNOWN = ""

Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Manager:
    name: str
    operation: str
    time: str
    """Of its last write that set a field, in whole seconds. An update that only removes fields leaves it alone."""
    fields: Json

    @classmethod
    def all_of(cls, obj: Json) -> list[Self]:
        return [
            cls(each.get("manager", UNKNOWN), each["operation"], each.get("time", ""), each.get("fieldsV1", {}))
            for each in obj["metadata"].get("managedFields", ())
            if each.get("subresource") != "status"
        ]

    @property
    def key(self) -> str:
        return f"{self.operation}/{self.name}"

    def claim(self, path: Path) -> int:
        """How many steps of the path lead to something that it owns. It may own a map as a whole."""
        node, depth = self.fields, 0
        for step, key in enumerate(path, 1):
            if f"f:{key}" not in node:
                break
            node = node[f"f:{key}"]
            if not node or step == len(path):
                depth = step
        return depth


def owner(managers: list[Manager], path: Path) -> str:
    """Whoever changes a value takes it from all others, so the owner of a changed field is who changed it.

    Several can own parts of a list. Then it is the last to write, which within one second cannot be told.
    """
    ranks = [(each.claim(path), each.time) for each in managers]
    best = max(ranks, default=(0, ""))
    found = {each.name for each, rank in zip(managers, ranks, strict=True) if rank == best}
    return found.pop() if best[0] and len(found) == 1 else UNKNOWN


def creator(managers: list[Manager]) -> str:
    """A create owns `spec` itself for good. An apply owns only its leaves."""

    def rank(manager: Manager) -> tuple[bool, bool, bool, str]:
        spec = manager.fields.get("f:spec")
        return spec is None, bool(spec and "." not in spec), manager.operation != "Apply", manager.time

    return min(managers, key=rank).name if managers else UNKNOWN
