"""What is known of a cluster, as plain values: the controllers' quorum, and where the partitions lie."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

Place = tuple[str, int]
"""A topic, and a partition's number in it."""


@dataclass(frozen=True)
class Follower:
    """A node as the active controller sees it, by the volume that fetched last."""

    directory: UUID
    caught_up: bool
    offset: int = 0


@dataclass(frozen=True)
class Quorum:
    leader: int
    epoch: int
    voters: Mapping[int, UUID]
    """The volume with which each votes. A node that has another one now has no vote."""
    followers: Mapping[int, Follower]
    """Brokers too, and the leader."""

    def votes(self, id_: int) -> bool:
        return id_ in self.voters and self.voters[id_] == self.followers[id_].directory

    def caught_up(self, id_: int) -> bool:
        return id_ in self.followers and self.followers[id_].caught_up


@dataclass(frozen=True)
class Broker:
    rack: str | None = None
    fenced: bool = False


@dataclass(frozen=True)
class Partition:
    topic: str
    index: int
    replicas: Sequence[int]
    """The first is the preferred leader. During a move, both the old and the new ones are here."""
    in_sync: frozenset[int]
    leader: int | None
    minimum: int
    """The topic's effective min.insync.replicas."""
    own_minimum: bool = False
    """Whether the topic sets that itself."""
    adding: frozenset[int] = frozenset()
    moving: bool = False

    @property
    def place(self) -> Place:
        return self.topic, self.index

    @property
    def name(self) -> str:
        return f"{self.topic}-{self.index}"

    @property
    def factor(self) -> int:
        return len(self.replicas) - len(self.adding)

    @property
    def lagging(self) -> set[int]:
        return set(self.replicas) - self.adding - self.in_sync


@dataclass(frozen=True)
class Layout:
    brokers: Mapping[int, Broker]
    """All that are registered, running or not."""
    partitions: Sequence[Partition]

    def on(self, broker: int) -> Sequence[Partition]:
        return self._by_broker.get(broker, ())

    @cached_property
    def by_place(self) -> dict[Place, Partition]:
        return {partition.place: partition for partition in self.partitions}

    @cached_property
    def _by_broker(self) -> dict[int, list[Partition]]:
        found = defaultdict(list)
        for partition in self.partitions:
            for replica in partition.replicas:
                found[replica].append(partition)
        return found


def some(names: Iterable[str]) -> str:
    """For a message, which must stay short however many partitions there are."""
    listed = list(dict.fromkeys(names))
    return ", ".join(listed[:5]) + (f" and {len(listed) - 5} more" if len(listed) > 5 else "")
