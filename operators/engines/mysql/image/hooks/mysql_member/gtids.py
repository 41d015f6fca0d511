"""Sets of transactions, by their global ids."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Gtids:
    spans: tuple[tuple[str, int, int], ...] = ()
    """The source, and the first and last number. They are sorted, and no two touch."""

    @classmethod
    def parse(cls, *texts: str) -> Self:
        """The union of sets in MySQL's notation."""
        merged: list[tuple[str, int, int]] = []
        for source, first, last in sorted(_spans(",".join(texts))):
            if merged and merged[-1][0] == source and first <= merged[-1][2] + 1:
                merged[-1] = (source, merged[-1][1], max(last, merged[-1][2]))
            else:
                merged.append((source, first, last))
        return cls(tuple(merged))

    def __len__(self) -> int:
        return sum(last - first + 1 for _, first, last in self.spans)

    def beyond(self, other: "Gtids", ignoring: str | None = None) -> int:
        """How many of these the other set lacks, apart from those of one source."""
        count = 0
        for source, first, last in self.spans:
            if source != ignoring:
                shared = (min(last, end) - max(first, start) + 1 for name, start, end in other.spans if name == source)
                count += last - first + 1 - sum(max(each, 0) for each in shared)
        return count


def _spans(text: str) -> Iterator[tuple[str, int, int]]:
    for entry in text.lower().split(","):
        uuid, *parts = entry.strip().split(":")
        source = uuid
        for part in parts:
            if part[0].isdigit():
                first, _, last = part.partition("-")
                yield source, int(first), int(last or first)
            else:
                source = f"{uuid}:{part}"  # A tag, whose transactions are numbered on their own.
