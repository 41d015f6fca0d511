"""The names of WAL files, and what a member's own `pg_wal` says about them."""

import contextlib
import re
import time
from pathlib import Path
from typing import NamedTuple, Self

SEGMENT_BYTES = 16 * 2**20
_PER_LOG = 2**32 // SEGMENT_BYTES


class Segment(NamedTuple):
    timeline: int
    number: int

    @classmethod
    def named(cls, name: str) -> Self | None:
        if not re.fullmatch("[0-9A-F]{24}", name):
            return None
        return cls(int(name[:8], 16), int(name[8:16], 16) * _PER_LOG + int(name[16:], 16))

    @classmethod
    def at(cls, timeline: int, position: str) -> Self:
        high, low = (int(half, 16) for half in position.split("/"))
        return cls(timeline, high * _PER_LOG + low // SEGMENT_BYTES)

    def __str__(self) -> str:
        return f"{self.timeline:08X}{self.number // _PER_LOG:08X}{self.number % _PER_LOG:08X}"


def forks(folder: Path) -> list[Segment]:
    """Where each ancestor of the latest timeline ended, oldest first."""
    latest = max(folder.glob("????????.history"), default=None)
    lines = map(str.split, latest.read_text().splitlines() if latest else ())
    return [Segment.at(int(words[0]), words[1]) for words in lines if words]


def is_superseded(segment: Segment, folder: Path) -> bool:
    """The next timeline's first segment repeats all that counts of it. The rest differs from member to member."""
    return any(end.timeline == segment.timeline and end.number <= segment.number for end in forks(folder))


def longest_wait(folder: Path) -> float:
    """For how many seconds the oldest segment that is not archived has been complete."""
    with contextlib.suppress(ValueError, FileNotFoundError):
        return time.time() - min(folder.glob("archive_status/*.ready")).stat().st_mtime
    return 0
