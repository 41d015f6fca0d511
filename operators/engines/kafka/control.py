"""Orders to the active controller. Each can be repeated without harm."""

import contextlib
import hashlib
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import TypeVar

from kafka import errors
from kafka.protocol.admin import (
    AlterPartitionReassignmentsRequest,
    AlterUserScramCredentialsRequest,
    ElectLeadersRequest,
    IncrementalAlterConfigsRequest,
    UpdateFeaturesRequest,
)

from operators.engines.kafka.judgement import Seen
from operators.engines.kafka.layout import Place
from operators.engines.kafka.nodes import CONTROLLER_PORT
from operators.engines.kafka.readings import METADATA_VERSION
from operators.engines.kafka.wire import PATIENCE_MS, Connection, check, connect
from operators.runtime.contract import Context, EngineError

T = TypeVar("T")

_SCRAM_SHA_512 = 2
_SCRAM_ITERATIONS = 4096

Settings = Mapping[tuple[int, str], Mapping[str, str | None]]
"""By the type and name of a resource. None removes a setting."""


@contextlib.asynccontextmanager
async def active_controller(context: Context, seen: Seen) -> AsyncIterator[Connection]:
    address = seen.quorum and seen.peers[seen.quorum.leader].address
    if not address:
        raise EngineError("there is no active controller")
    async with connect(address, CONTROLLER_PORT, context.credentials) as connection:
        yield connection


def by_topic(items: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    grouped = defaultdict(list)
    for topic, item in items:
        grouped[topic].append(item)
    return grouped


async def configure(controller: Connection, settings: Settings) -> None:
    resource = IncrementalAlterConfigsRequest.AlterConfigsResource
    resources = [
        resource(type_, name, [resource.AlterableConfig(key, int(value is None), value) for key, value in own.items()])
        for (type_, name), own in settings.items()
    ]
    check(*(await controller.ask(IncrementalAlterConfigsRequest[1](resources=resources))).responses)


async def reassign(controller: Connection, targets: Mapping[Place, Sequence[int] | None]) -> None:
    """None cancels a move, and so puts its partition back."""
    topic = AlterPartitionReassignmentsRequest.ReassignableTopic
    parts = by_topic((name, topic.ReassignablePartition(index, to)) for (name, index), to in targets.items())
    topics = [topic(name, partitions) for name, partitions in parts.items()]
    answer = await controller.ask(AlterPartitionReassignmentsRequest[0](timeout_ms=PATIENCE_MS, topics=topics))
    outcomes = (outcome for each in answer.responses for outcome in each.partitions)
    check(answer, *outcomes, but=[errors.NoReassignmentInProgressError, errors.UnknownTopicOrPartitionError])


async def elect_preferred(controller: Connection, places: Iterable[Place]) -> None:
    topics = [ElectLeadersRequest.TopicPartitions(name, indexes) for name, indexes in by_topic(places).items()]
    # A partition's own error means that it has changed since the look, and the next look shows how.
    check(await controller.ask(ElectLeadersRequest[2](topic_partitions=topics, timeout_ms=PATIENCE_MS)))


async def set_password(controller: Connection, user: str, password: str) -> None:
    """A user has one credential for each mechanism, so this replaces the last."""
    salt = secrets.token_bytes(24)
    credential = AlterUserScramCredentialsRequest.ScramCredentialUpsertion(
        name=user,
        mechanism=_SCRAM_SHA_512,
        iterations=_SCRAM_ITERATIONS,
        salt=salt,
        salted_password=hashlib.pbkdf2_hmac("sha512", password.encode(), salt, _SCRAM_ITERATIONS),
    )
    check(*(await controller.ask(AlterUserScramCredentialsRequest[0](deletions=[], upsertions=[credential]))).results)


async def raise_metadata_version(controller: Connection, level: int) -> None:
    update = UpdateFeaturesRequest.FeatureUpdateKey(feature=METADATA_VERSION, max_version_level=level, upgrade_type=1)
    check(await controller.ask(UpdateFeaturesRequest[2](timeout_ms=PATIENCE_MS, feature_updates=[update])))
