"""Where replicas should go. Both plans are greedy, and are made anew from the layout for each batch."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set

from operators.engines.kafka.layout import Layout, Partition, Place

Targets = dict[Place, tuple[int, ...]]
"""The replicas that partitions are to have, the preferred leader first."""


def evacuate(layout: Layout, leavers: Set[int], takers: Set[int]) -> Targets:
    """Takes those brokers' replicas elsewhere. A partition that has no leader or no taker is left where it is.

    All go in one move, because Kafka finishes none while a replica that stays is dead.
    """
    draft = _Draft(layout)
    for broker in sorted(leavers):
        for partition in _movable(layout.on(broker)):
            draft.replace(partition, broker, takers)
    return draft.targets


def rebalance(layout: Layout, brokers: Set[int]) -> Targets:
    """Spreads each partition over more racks, then each topic over the brokers, then the totals; last, the leaders.

    Each move betters one of these and worsens none before it, so planning again after each batch comes to an end.
    """
    draft, partitions = _Draft(layout), list(_movable(layout.partitions))
    while sum(draft.improve(partition, brokers) for partition in partitions):
        pass
    return draft.targets or _lead_evenly(partitions, brokers)


def _movable(partitions: Sequence[Partition]) -> Iterator[Partition]:
    return (each for each in partitions if each.leader is not None and not each.moving)


class _Tally:
    """How many of something each broker has, by topic and in all."""

    def __init__(self) -> None:
        self._by_topic: dict[str, Counter[int]] = defaultdict(Counter)
        self._total: Counter[int] = Counter()

    def add(self, topic: str, broker: int, count: int = 1) -> None:
        self._by_topic[topic][broker] += count
        self._total[broker] += count

    def shift(self, topic: str, source: int, target: int) -> None:
        self.add(topic, source, -1)
        self.add(topic, target)

    def of(self, topic: str, broker: int) -> tuple[int, int]:
        return self._by_topic[topic][broker], self._total[broker]

    def gain(self, topic: str, source: int, target: int) -> tuple[int, int]:
        """Above (0, 0) if shifting one evens things out."""
        (source_own, source_all), (target_own, target_all) = self.of(topic, source), self.of(topic, target)
        return source_own - target_own - 1, source_all - target_all - 1


class _Draft:
    """The layout as it would be after the moves so far."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._replicas = {partition.place: tuple(partition.replicas) for partition in layout.partitions}
        self._tally = _Tally()
        for partition in layout.partitions:
            for broker in partition.replicas:
                self._tally.add(partition.topic, broker)

    @property
    def targets(self) -> Targets:
        present = self._layout.by_place
        return {place: new for place, new in self._replicas.items() if set(new) != set(present[place].replicas)}

    def replace(self, partition: Partition, source: int, takers: Set[int]) -> None:
        options = [
            (-self.racks(partition, source, to), self._tally.of(partition.topic, to), to)
            for to in takers - set(self._replicas[partition.place])
        ]
        if options:
            self.move(partition, source, min(options)[-1])

    def racks(self, partition: Partition, source: int, target: int) -> int:
        """In how many it would be after that move."""
        brokers = self._layout.brokers
        return len({brokers[each].rack for each in self._after(partition, source, target) if each in brokers})

    def move(self, partition: Partition, source: int, target: int) -> None:
        self._replicas[partition.place] = self._after(partition, source, target)
        self._tally.shift(partition.topic, source, target)

    def improve(self, partition: Partition, brokers: Set[int]) -> bool:
        replicas = self._replicas[partition.place]
        racks = self.racks(partition, replicas[0], replicas[0])
        options = [
            ((self.racks(partition, source, to) - racks, *self._tally.gain(partition.topic, source, to)), source, to)
            for source in replicas
            for to in brokers - set(replicas)
        ]
        gain, source, target = max(options, default=((0, 0, 0), 0, 0))
        if better := gain > (0, 0, 0):
            self.move(partition, source, target)
        return better

    def _after(self, partition: Partition, source: int, target: int) -> tuple[int, ...]:
        return tuple(target if each == source else each for each in self._replicas[partition.place])


def _lead_evenly(partitions: Sequence[Partition], brokers: Set[int]) -> Targets:
    """This only reorders replicas, and copies nothing."""
    tally, targets = _Tally(), {}
    for partition in partitions:
        tally.add(partition.topic, partition.replicas[0])
    for partition in partitions:
        first = partition.replicas[0]
        best = min(brokers & set(partition.replicas), key=lambda to: (tally.of(partition.topic, to), to), default=first)
        if tally.gain(partition.topic, first, best) > (0, 0):
            tally.shift(partition.topic, first, best)
            targets[partition.place] = (best, *(each for each in partition.replicas if each != best))
    return targets
