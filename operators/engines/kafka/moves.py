"""Moves partitions in throttled batches.

A batch is written into the cluster's status one pass before any of it starts. So after a crash the operator knows which
moves and settings are its own, and can finish them or take them back.
"""

import asyncio
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Self

from operators.engines.kafka import control
from operators.engines.kafka.balance import Targets
from operators.engines.kafka.definition import KafkaSpec
from operators.engines.kafka.judgement import Seen
from operators.engines.kafka.layout import Layout, Partition, Place, some
from operators.engines.kafka.measures import read_disks, size_of
from operators.engines.kafka.readings import BROKER_RESOURCE, MIN_IN_SYNC, TOPIC_RESOURCE
from operators.runtime.contract import Context, EngineError, Progress
from platform_core.resources.base import Model
from platform_core.resources.quantity import byte_count

_KEY = "moves"
_BATCH_SIZE = 25
_SIDES = ("leader", "follower")


class Move(Model):
    topic: str
    index: int
    source: tuple[int, ...]
    target: tuple[int, ...]

    @property
    def place(self) -> Place:
        return self.topic, self.index

    @property
    def brokers(self) -> set[int]:
        return {*self.source, *self.target}

    @property
    def receivers(self) -> set[int]:
        return set(self.target) - set(self.source)

    def is_due(self, partition: Partition) -> bool:
        """Not once it has arrived; nor once someone else has given the partition other replicas."""
        if partition.moving:
            return set(partition.replicas) == self.brokers
        return set(partition.replicas) == set(self.source) and partition.replicas != self.target


class Batch(Model):
    moves: list[Move]
    later: int
    """How many more partitions were to move when it was planned."""
    minimums: dict[str, tuple[int, int | None]] = {}
    """By topic, the min.insync.replicas that it has while it moves, and the one of its own that it had before.

    Kafka caps the minimum at the number of replicas, and counts those that are being added. So a topic with fewer
    replicas than its minimum would refuse writes for as long as the copying takes.
    """
    rate: int | None = None
    """The throttle, once it is set."""

    @classmethod
    def of(cls, context: Context) -> Self | None:
        text = context.cluster.status.engine_state.get(_KEY)
        return cls.model_validate_json(text) if text else None

    @classmethod
    def first_of(cls, targets: Targets, layout: Layout) -> Self:
        moves = [
            Move(topic=topic, index=index, source=tuple(layout.by_place[topic, index].replicas), target=target)
            for (topic, index), target in islice(targets.items(), _BATCH_SIZE)
        ]
        topics, minimums = control.by_topic((each.topic, each) for each in layout.partitions), {}
        for topic in {move.topic for move in moves}:
            widest = max(topics[topic], key=lambda each: each.factor)
            if widest.factor < widest.minimum:
                minimums[topic] = (widest.factor, widest.minimum if widest.own_minimum else None)
        return cls(moves=moves, later=len(targets) - len(moves), minimums=minimums)

    def due(self, layout: Layout) -> list[Move]:
        return [move for move in self.moves if (now := layout.by_place.get(move.place)) and move.is_due(now)]

    def settings(self, layout: Layout, rate: int | None) -> control.Settings:
        """Without a rate, those that end it. Kafka never throttles a replica in sync, so producers are not slowed."""

        def throttle(what: str, value: str) -> dict[str, str | None]:
            return {f"{side}.replication.throttled.{what}": None if rate is None else value for side in _SIDES}

        brokers = {id_ for move in self.moves for id_ in move.brokers} & layout.brokers.keys()
        settings = {(BROKER_RESOURCE, str(id_)): throttle("rate", str(rate)) for id_ in brokers}
        present = [move for move in self.moves if move.place in layout.by_place]
        replicas = control.by_topic((move.topic, f"{move.index}:{id_}") for move in present for id_ in move.brokers)
        for topic, listed in replicas.items():
            settings[TOPIC_RESOURCE, topic] = own = throttle("replicas", ",".join(listed))
            if topic in self.minimums:
                minimum = self.minimums[topic][rate is None]
                own[MIN_IN_SYNC] = None if minimum is None else str(minimum)
        return settings


class Mover:
    def __init__(self, context: Context, seen: Seen) -> None:
        if seen.layout is None:
            raise EngineError("no broker can describe the partitions")
        self._context, self._seen, self._batch = context, seen, Batch.of(context)
        self.layout: Layout = seen.layout

    async def advance(self, plan: Callable[[], Targets]) -> Progress | None:
        """Finishes the batch in hand, whoever began it, or else plans the next. None when there is neither."""
        if self._batch:
            due = self._batch.due(self.layout)
            # One whose target has died or is leaving is taken back with the batch's end, and then planned anew.
            if hopeful := [move for move in due if all(map(self._can_receive, move.receivers))]:
                return await self._pursue(self._batch, hopeful)
            await self.cancel()
            return Progress(done=False, message=_left(len(due) + self._batch.later), remember={_KEY: ""})
        # Thousands of partitions take a second, for which other clusters must not wait.
        if not (targets := await asyncio.to_thread(plan)):
            return None
        batch = Batch.first_of(targets, self.layout)
        return Progress(done=False, message=_left(len(targets)), remember={_KEY: batch.model_dump_json()})

    async def cancel(self) -> Progress:
        """Partitions that have arrived stay. The others remain where they were."""
        if self._batch:
            async with control.active_controller(self._context, self._seen) as controller:
                await control.reassign(controller, {move.place: None for move in self._batch.due(self.layout)})
                await control.configure(controller, self._batch.settings(self.layout, None))
        return Progress(done=True, remember={_KEY: ""})

    def _can_receive(self, id_: int) -> bool:
        peer, broker = self._seen.peers.get(id_), self.layout.brokers.get(id_)
        return peer is not None and broker is not None and not peer.leaving and not broker.fenced

    async def _pursue(self, batch: Batch, moves: list[Move]) -> Progress:
        spec = self._context.cluster.spec
        assert isinstance(spec, KafkaSpec)
        rate, partitions = byte_count(spec.move_rate), {move.place: self.layout.by_place[move.place] for move in moves}
        unstarted = {move.place: move.target for move in moves if not partitions[move.place].moving}
        if unstarted or rate != batch.rate:
            async with control.active_controller(self._context, self._seen) as controller:
                await control.configure(controller, batch.settings(self.layout, rate))
                await control.reassign(controller, unstarted)
        message = f"{_left(len(moves) + batch.later)}; {await self._copying(partitions)}"
        remember = {_KEY: batch.model_copy(update={"rate": rate}).model_dump_json()}
        return Progress(done=False, message=message, remember=remember)

    async def _copying(self, partitions: Mapping[Place, Partition]) -> str:
        """In whole steps, since each new message is a write to the status."""
        disks = await read_disks(self._context, self._seen, partitions)
        whole = copied = 0
        for place, each in partitions.items():
            size = size_of(each, disks)
            whole += size * len(each.adding)
            copied += sum(min(disks[id_].sizes.get(place, 0), size) for id_ in each.adding & disks.keys())
        share = f", {copied * 20 // whole * 5}% copied" if whole else ""
        return f"now {some(each.name for each in partitions.values())}{share}"


def _left(count: int) -> str:
    return f"{count} partition{'s' * (count != 1)} left to move"
