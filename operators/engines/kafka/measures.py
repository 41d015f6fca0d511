"""The numbers that cost a request to every broker: disks, topics' sizes, and consumer groups' lag."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from kafka.protocol.admin import DescribeLogDirsRequest, ListGroupsRequest
from kafka.protocol.consumer import ListOffsetsRequest, OffsetFetchRequest

from operators.engines.kafka.control import by_topic
from operators.engines.kafka.judgement import Seen
from operators.engines.kafka.layout import Layout, Partition, Place
from operators.engines.kafka.nodes import BROKER, REPLICATION_PORT
from operators.engines.kafka.wire import Connection, check, connect
from operators.runtime.contract import ASK_SECONDS, Context, EngineError, Measurements

T = TypeVar("T")
Rows = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Disk:
    total: int
    used: int
    sizes: Mapping[Place, int]


async def measure(context: Context, seen: Seen) -> Measurements:
    if seen.layout is None:
        return {}
    disks, groups = await asyncio.gather(read_disks(context, seen), _groups(context, seen, seen.layout))
    members = {
        seen.peers[id_].name: {"disk_used_bytes": disk.used, "disk_used_ratio": disk.used / disk.total}
        for id_, disk in disks.items()
    }
    return {"member": members, "topic": _topics(seen.layout, disks), "group": groups}


async def read_disks(context: Context, seen: Seen, places: Iterable[Place] | None = None) -> dict[int, Disk]:
    """With the sizes of those partitions, or of all."""
    topic = DescribeLogDirsRequest.DescribableLogDirTopic
    topics = None if places is None else [topic(name, indexes) for name, indexes in by_topic(places).items()]

    async def read(broker: Connection, _: int) -> Disk:
        check(answer := await broker.ask(DescribeLogDirsRequest[4](topics=topics)))
        check(folder := answer.results[0])
        sizes = {(t.name, each.partition_index): each.partition_size for t in folder.topics for each in t.partitions}
        return Disk(folder.total_bytes, folder.total_bytes - folder.usable_bytes, sizes)

    return await _from_each_broker(context, seen, read)


def size_of(partition: Partition, disks: Mapping[int, Disk]) -> int:
    """At its leader."""
    disk = None if partition.leader is None else disks.get(partition.leader)
    return disk.sizes.get(partition.place, 0) if disk else 0


def _topics(layout: Layout, disks: Mapping[int, Disk]) -> Rows:
    return {
        topic: {
            "topic_partitions": len(partitions),
            "topic_replicas": min(each.factor for each in partitions),
            "topic_min_in_sync": partitions[0].minimum,
            "topic_under_replicated": sum(bool(each.lagging) for each in partitions),
            "topic_bytes": sum(size_of(each, disks) for each in partitions),
        }
        for topic, partitions in by_topic((each.topic, each) for each in layout.partitions).items()
    }


async def _groups(context: Context, seen: Seen, layout: Layout) -> Rows:
    """A group's lag is left out if any part of it is unknown: a sum of the rest would look better than the truth."""
    coordinated = await _from_each_broker(context, seen, lambda broker, _: _committed(broker))
    groups = {group: offsets for each in coordinated.values() for group, offsets in each.items()}
    read = {place for offsets in groups.values() for place in offsets}

    def led_by(id_: int) -> list[Place]:
        return [each.place for each in layout.on(id_) if each.leader == id_ and each.place in read]

    led = await _from_each_broker(context, seen, lambda broker, id_: _ends(broker, led_by(id_))) if read else {}
    ends = {place: end for each in led.values() for place, end in each.items()}
    rows: Rows = {group: {"group_partitions": len(offsets)} for group, offsets in groups.items()}
    for group, offsets in groups.items():
        if offsets and offsets.keys() <= ends.keys():
            rows[group]["group_lag"] = sum(max(ends[place] - offset, 0) for place, offset in offsets.items())
    return rows


async def _committed(broker: Connection) -> dict[str, dict[Place, int]]:
    """Of the groups that this broker coordinates."""
    listed = await broker.ask(ListGroupsRequest[4](states_filter=[]))
    groups = [OffsetFetchRequest.OffsetFetchRequestGroup(group_id=each.group_id, topics=None) for each in listed.groups]
    answers = (await broker.ask(OffsetFetchRequest[8](groups=groups))).groups if groups else []
    return {
        group.group_id: {
            (topic.name, each.partition_index): each.committed_offset
            for topic in group.topics
            for each in topic.partitions
            if each.committed_offset >= 0
        }
        for group in answers
    }


async def _ends(broker: Connection, places: Iterable[Place]) -> dict[Place, int]:
    topic = ListOffsetsRequest.ListOffsetsTopic
    topics = [
        topic(name, [topic.ListOffsetsPartition(partition_index=index, timestamp=-1) for index in indexes])
        for name, indexes in by_topic(places).items()
    ]
    answer = await broker.ask(ListOffsetsRequest[7](replica_id=-1, topics=topics))
    return {
        (t.name, each.partition_index): each.offset
        for t in answer.topics
        for each in t.partitions
        if not each.error_code
    }


async def _from_each_broker(
    context: Context, seen: Seen, ask: Callable[[Connection, int], Awaitable[T]]
) -> dict[int, T]:
    """One that fails is left out."""
    answers: dict[int, T] = {}

    async def visit(id_: int, address: str) -> None:
        try:
            async with (
                asyncio.timeout(2 * ASK_SECONDS),
                connect(address, REPLICATION_PORT, context.credentials) as broker,
            ):
                answers[id_] = await ask(broker, id_)
        except (EngineError, TimeoutError):
            return

    brokers = {id_: peer.address for id_, peer in seen.peers.items() if peer.pool == BROKER and id_ in seen.answers}
    await asyncio.gather(*(visit(id_, address) for id_, address in brokers.items() if address))
    return answers
