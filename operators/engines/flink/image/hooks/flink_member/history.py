"""What earlier runs of the job have left in the bucket, and so what the next one starts from.

Each run has a folder, named by its job id, and later runs have greater ids. The bucket alone says where the state is,
so no crash between a savepoint and anyone's note of it can lose that savepoint.
"""

import re
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .declaration import FILE, NOTHING, Faulty, Start

KEPT = 5
"""So many runs keep their state."""
HEADER = struct.Struct(">IiQ")
"""How `_metadata` begins: a magic number, a version, and an id that a run's checkpoints and savepoints count up."""

_MAGIC = 0x4960672D
_SNAPSHOT = re.compile(r"(?P<run>[0-9a-f]{32})/(chk-\d+|savepoint-[-0-9a-f]+)/_metadata")
_MARK = re.compile(r"(?P<run>[0-9a-f]{32})/start-(?P<mark>[0-9a-f]+)")


def snapshot_id(path: str, header: bytes) -> int:
    if len(header) != HEADER.size or HEADER.unpack(header)[0] != _MAGIC:
        raise Faulty(f"{path} is damaged; set start.from in {FILE}")
    return int(HEADER.unpack(header)[2])


def mark_path(run: str, start: Start) -> str:
    return f"{run}/start-{start.mark}"


@dataclass(frozen=True)
class History:
    snapshots: dict[str, list[str]]
    """The folders of whole checkpoints and savepoints, by run."""
    marks: list[tuple[str, str]]
    """Each run that obeyed a `Start`, with the mark of that."""
    last: str
    """The latest run that is known to have had state. Those after it came to nothing, and do not count."""
    counted: str
    """The same, or a later one that came to its end, as a batch job does without any state."""

    @classmethod
    def of(cls, paths: Iterable[str], *, before: str, saved: str, finished: str = "") -> "History":
        """`saved` is the latest run that the operator has seen with state."""
        snapshots: dict[str, list[str]] = {}
        marks = []
        for path in sorted(paths):
            if (found := _SNAPSHOT.fullmatch(path)) and found["run"] < before:
                snapshots.setdefault(found["run"], []).append(path.removesuffix("/_metadata"))
            elif (found := _MARK.fullmatch(path)) and found["run"] < before:
                marks.append((found["run"], found["mark"]))
        last = max([saved, *snapshots])
        return cls(snapshots, marks, last, max(last, finished))

    def is_new(self, start: Start) -> bool:
        """One that was obeyed stays spent, so that neither a later rollout nor a rollback drops the state again."""
        return not any(mark == start.mark and run <= self.counted for run, mark in self.marks)

    def latest(self, id_of: Callable[[str], int]) -> str | None:
        """None only for a job that never had state."""
        if not self.last:
            return None
        if self.last not in self.snapshots:
            raise Faulty(
                f"the bucket has no checkpoint or savepoint of the last run, {self.last};"
                f" set start.from in {FILE} to one, or to `{NOTHING}`"
            )
        return max(self.snapshots[self.last], key=id_of)

    @property
    def void_marks(self) -> list[str]:
        """They must go before a later run has state, which would make them count."""
        return [f"{run}/start-{mark}" for run, mark in self.marks if run > self.counted]

    def expired(self, origin: str) -> list[str]:
        return [run for run in sorted(self.snapshots)[:-KEPT] if run not in origin]
