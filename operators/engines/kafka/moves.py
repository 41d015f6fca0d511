"""Moves partitions in throttled batches.

A batch is written into the cluster's status one pass before any of it starts. So after a crash the operator knows which
moves and throttles are its own, and can finish them or take them back.
"""

from collections.abc import Callable
from itertools import islice
from typing import Self

from operators.engines.kafka import control
from operators.engines.kafka.balance import Targets
from operators.engines.kafka.definition import KafkaSpec
from operators.engines.kafka.judgement import Seen
from operators.engines.kafka.layout import Layout, some
from operators.engines.kafka.measures import read_disks, size_of
from operators.engines.kafka.readings import BROKER_RESOURCE, TOPIC_RESOURCE
from operators.runtime.contract import Context, EngineError, Progress
from platform_core.resources.base import Model
from platform_core.resources.quantity import byte_count

_KEY = "moves"
_BATCH_SIZE = 25
_SIDES = ("leader", "follower")


class Batch(Model):
    moves: list[tuple[str, int, tuple[int, ...]]]
    brokers: list[int]
    """All that send or receive."""
    later: int
    """How many more partitions were to move when it was planned."""
    rate: int | None = None
    """The throttle, once it is set."""

    @classmethod
    def of(cls, context: Context) -> Self | None:
        text = context.cluster.status.engine_state.get(_KEY)
        return cls.model_validate_json(text) if text else None

    @property
    def targets(self) -> Targets:
        return {(topic, index): replicas for topic, index, replicas in self.moves}


class Mover:
    def __init__(self, context: Context, seen: Seen) -> None:
        if seen.layout is None:
            raise EngineError("no broker can describe the partitions")
        self._context, self._seen, self._batch = context, seen, Batch.of(context)
        self.layout: Layout = seen.layout

    async def advance(self, plan: Callable[[], Targets]) -> Progress | None:
        """Finishes the batch in hand, whoever began it, and then plans the next. None when there is neither."""
        if self._batch and (pending := self._pending(self._batch)):
            return await self._pursue(self._batch, pending)
        if self._batch:
            await self._lift_throttles(self._batch)
        if not (targets := plan()):
            return Progress(done=False, remember={_KEY: ""}) if self._batch else None
        first = dict(islice(targets.items(), _BATCH_SIZE))
        brokers = {each for place, new in first.items() for each in (*new, *self.layout.by_place[place].replicas)}
        moves = [(*place, replicas) for place, replicas in first.items()]
        batch = Batch(moves=moves, brokers=sorted(brokers), later=len(targets) - len(first))
        return Progress(done=False, message=_left(len(targets)), remember={_KEY: batch.model_dump_json()})

    async def cancel(self) -> Progress:
        """Partitions that have arrived stay. The others remain where they were."""
        if self._batch:
            async with control.active_controller(self._context, self._seen) as controller:
                await control.reassign(controller, dict.fromkeys(self._pending(self._batch)))
            await self._lift_throttles(self._batch)
        return Progress(done=True, remember={_KEY: ""})

    def _pending(self, batch: Batch) -> Targets:
        present = self.layout.by_place
        return {
            place: replicas
            for place, replicas in batch.targets.items()
            if place in present and (present[place].moving or present[place].replicas != replicas)
        }

    async def _pursue(self, batch: Batch, pending: Targets) -> Progress:
        spec = self._context.cluster.spec
        assert isinstance(spec, KafkaSpec)
        rate = byte_count(spec.move_rate)
        unstarted = {place: new for place, new in pending.items() if not self.layout.by_place[place].moving}
        if unstarted or rate != batch.rate:
            async with control.active_controller(self._context, self._seen) as controller:
                await control.configure(controller, self._throttles(batch, rate))
                await control.reassign(controller, unstarted)
        message = f"{_left(len(pending) + batch.later)}; {await self._copying(pending)}"
        remember = {_KEY: batch.model_copy(update={"rate": rate}).model_dump_json()}
        return Progress(done=False, message=message, remember=remember)

    async def _lift_throttles(self, batch: Batch) -> None:
        lifted = {resource: dict.fromkeys(own) for resource, own in self._throttles(batch, 0).items()}
        async with control.active_controller(self._context, self._seen) as controller:
            await control.configure(controller, lifted)

    def _throttles(self, batch: Batch, rate: int) -> control.Settings:
        """Kafka never throttles a replica that is in sync, so producers are not slowed."""
        rates = {f"{side}.replication.throttled.rate": str(rate) for side in _SIDES}
        settings = {(BROKER_RESOURCE, str(id_)): rates for id_ in batch.brokers if id_ in self.layout.brokers}
        replicas = control.by_topic(
            (place[0], f"{place[1]}:{id_}")
            for place, new in batch.targets.items()
            if place in self.layout.by_place
            for id_ in sorted({*new, *self.layout.by_place[place].replicas})
        )
        for topic, listed in replicas.items():
            settings[TOPIC_RESOURCE, topic] = {
                f"{side}.replication.throttled.replicas": ",".join(listed) for side in _SIDES
            }
        return settings

    async def _copying(self, pending: Targets) -> str:
        """In whole steps, since each new message is a write to the status."""
        partitions = [self.layout.by_place[place] for place in pending]
        disks = await read_disks(self._context, self._seen, pending)
        whole = copied = 0
        for each in partitions:
            size = size_of(each, disks)
            whole += size * len(each.adding)
            copied += sum(min(disks[id_].sizes.get(each.place, 0), size) for id_ in each.adding & disks.keys())
        share = f", {copied * 20 // whole * 5}% copied" if whole else ""
        return f"now {some(each.name for each in partitions)}{share}"


def _left(count: int) -> str:
    return f"{count} partition{'s' * (count != 1)} left to move"
