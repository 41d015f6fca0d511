"""Asks the nodes, each at its pod's address."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kafka import errors
from kafka.protocol.admin import (
    DescribeClusterRequest,
    DescribeConfigsRequest,
    DescribeQuorumRequest,
    ListPartitionReassignmentsRequest,
)
from kafka.protocol.metadata import ApiVersionsRequest, MetadataRequest

from operators.engines.kafka.layout import Broker, Follower, Layout, Partition, Quorum
from operators.engines.kafka.nodes import CONTROLLER_PORT, REPLICATION_PORT
from operators.engines.kafka.wire import CLIENT_ID, PATIENCE_MS, Connection, check, connect
from operators.runtime.contract import ASK_SECONDS, Credentials, EngineError

TOPIC_RESOURCE, BROKER_RESOURCE = 2, 4
SET_BY_TOPIC, SET_BY_FILE = 1, 4
MIN_IN_SYNC = "min.insync.replicas"
METADATA_VERSION = "metadata.version"

_CAUGHT_UP_WITHIN_MS = 3000
_LAYOUT_SECONDS = 8


@dataclass(frozen=True)
class Node:
    """One that answers on every port that its roles give it."""

    metadata_level: int | None
    highest_level: int


async def read_node(address: str, credentials: Credentials, *, broker: bool) -> Node | None:
    request = ApiVersionsRequest[4](client_software_name=CLIENT_ID, client_software_version="1")
    port = REPLICATION_PORT if broker else CONTROLLER_PORT
    try:
        async with asyncio.timeout(ASK_SECONDS), connect(address, port, credentials) as node:
            check(answer := await node.ask(request))
    except (EngineError, TimeoutError):
        return None
    final = (each.max_version_level for each in answer.finalized_features if each.name == METADATA_VERSION)
    highest = (each.max_version for each in answer.supported_features if each.name == METADATA_VERSION)
    return Node(next(final, None), next(highest))


async def read_quorum(address: str, credentials: Credentials) -> Quorum | None:
    """Only the active controller answers this. It is up before the broker in the same process."""
    topic = DescribeQuorumRequest.TopicData
    request = DescribeQuorumRequest[2](topics=[topic("__cluster_metadata", [topic.PartitionData(0)])])
    try:
        async with asyncio.timeout(ASK_SECONDS), connect(address, CONTROLLER_PORT, credentials) as controller:
            check(answer := await controller.ask(request))
        check(state := answer.topics[0].partitions[0])
    except (EngineError, TimeoutError):
        return None
    now = next(each for each in [*state.current_voters, *state.observers] if each.replica_id == state.leader_id)
    # A replaced volume lingers beside its successor under one id. The later fetch wins, and in a tie the voter.
    entries = sorted([*state.observers, *state.current_voters], key=lambda each: each.last_fetch_timestamp)
    followers = {
        each.replica_id: Follower(
            each.replica_directory_id,
            now.last_caught_up_timestamp - each.last_caught_up_timestamp < _CAUGHT_UP_WITHIN_MS,
            each.log_end_offset,
        )
        for each in entries
    }
    voters = {each.replica_id: each.replica_directory_id for each in state.current_voters}
    return Quorum(state.leader_id, state.leader_epoch, voters, followers)


async def read_layout(controller_address: str, broker_address: str, credentials: Credentials) -> Layout | None:
    try:
        async with (
            asyncio.timeout(_LAYOUT_SECONDS),
            connect(controller_address, CONTROLLER_PORT, credentials) as controller,
            connect(broker_address, REPLICATION_PORT, credentials) as broker,
        ):
            # Moves are read first. One that ends meanwhile then counts as under way, which is the safe error.
            moves = await controller.ask(ListPartitionReassignmentsRequest[0](timeout_ms=PATIENCE_MS, topics=None))
            cluster = await broker.ask(DescribeClusterRequest[2](include_fenced_brokers=True))
            check(moves, cluster)
            topics = (await broker.ask(MetadataRequest[12](topics=None, allow_auto_topic_creation=False))).topics
            minimums = await _minimums(broker, [topic.name for topic in topics])
    except (EngineError, TimeoutError):
        return None
    moving = {(topic.name, each.partition_index): each for topic in moves.topics for each in topic.partitions}
    partitions = [
        _partition(topic.name, each, minimums[topic.name], moving.get((topic.name, each.partition_index)))
        for topic in topics
        if topic.name in minimums
        for each in topic.partitions
    ]
    brokers = {each.broker_id: Broker(each.rack, each.is_fenced) for each in cluster.brokers}
    return Layout(brokers, sorted(partitions, key=lambda partition: partition.place))


async def _minimums(broker: Connection, topics: Sequence[str]) -> dict[str, Any]:
    """Each topic's entry for min.insync.replicas. A topic that was deleted a moment ago is left out."""
    resources = [DescribeConfigsRequest.DescribeConfigsResource(TOPIC_RESOURCE, each, [MIN_IN_SYNC]) for each in topics]
    results = (await broker.ask(DescribeConfigsRequest[4](resources=resources))).results
    check(*results, but=[errors.UnknownTopicOrPartitionError])
    return {result.resource_name: result.configs[0] for result in results if not result.error_code}


def _partition(topic: str, state: Any, minimum: Any, move: Any) -> Partition:
    return Partition(
        topic=topic,
        index=state.partition_index,
        replicas=tuple(move.replicas if move else state.replica_nodes),
        in_sync=frozenset(state.isr_nodes),
        leader=state.leader_id if state.leader_id >= 0 else None,
        minimum=int(minimum.value),
        own_minimum=minimum.config_source == SET_BY_TOPIC,
        adding=frozenset(move.adding_replicas if move else ()),
        moving=move is not None,
    )
