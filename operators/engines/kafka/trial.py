"""Kafka in the conformance suite: an `acks=all` producer, on a topic with three replicas and two in sync."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping
from typing import Any

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.admin import ConfigResource
from kafka.errors import SaslAuthenticationFailedError, TopicAlreadyExistsError
from kafka.net.sasl.scram import ScramClient
from kafka.protocol.sasl import SaslAuthenticateRequest, SaslHandshakeRequest

from operators.engines.kafka.wire import Connection, check
from operators.runtime.trial import Trial

TOPIC = "written"
PARTITIONS = 6
MINIMUM_IN_SYNC = 2

logging.getLogger("kafka.net.sasl").setLevel(logging.ERROR)  # It would say at each login that there is no TLS.


def client_settings(connection: Mapping[str, str]) -> dict[str, Any]:
    return {
        "bootstrap_servers": connection["uri"].split(","),
        "security_protocol": "SASL_PLAINTEXT",
        "sasl_mechanism": "SCRAM-SHA-512",
        "sasl_plain_username": connection["username"],
        "sasl_plain_password": connection["password"],
        "bootstrap_timeout_ms": 5000,
        "reconnect_backoff_max_ms": 500,
    }


class Client:
    def __init__(self, connection: Mapping[str, str]) -> None:
        self._settings = client_settings(connection)
        shape = {"num_partitions": PARTITIONS, "replication_factor": 3}
        with self._admin() as admin, contextlib.suppress(TopicAlreadyExistsError):
            admin.create_topics({TOPIC: shape | {"configs": {"min.insync.replicas": str(MINIMUM_IN_SYNC)}}})
        self._producer = KafkaProducer(**self._settings, acks="all", request_timeout_ms=5000, max_block_ms=5000)

    def _admin(self) -> Any:
        return KafkaAdminClient(**self._settings, request_timeout_ms=5000)

    def write(self, number: int) -> None:
        self._producer.send(TOPIC, b"%d" % number, partition=number % PARTITIONS).get(timeout=15)

    def read_all(self) -> set[int]:
        with contextlib.closing(KafkaConsumer(**self._settings, auto_offset_reset="earliest")) as consumer:
            partitions = [TopicPartition(TOPIC, index) for index in range(PARTITIONS)]
            consumer.assign(partitions)
            ends, numbers = consumer.end_offsets(partitions, timeout_ms=10_000), set()
            for _ in range(300):
                numbers |= {int(record.value) for batch in consumer.poll(100, 100_000).values() for record in batch}
                if all(consumer.position(partition, timeout_ms=5000) >= end for partition, end in ends.items()):
                    return numbers
        raise TimeoutError("the topic's end was not reached")

    def close(self) -> None:
        self._producer.close(timeout=1)


def _endangered(connection: Mapping[str, str]) -> list[str]:
    with KafkaAdminClient(**client_settings(connection), request_timeout_ms=2000) as admin:
        (topic,) = admin.describe_topics([TOPIC])
    return [
        f"{TOPIC}-{each['partition_index']} has only {each['isr_nodes']} in sync"
        for each in topic["partitions"]
        if len(each["isr_nodes"]) < MINIMUM_IN_SYNC
    ]


def _took_effect(host: str, connection: Mapping[str, str]) -> bool:
    id_ = host.partition(".")[0].rpartition("-")[2]
    with KafkaAdminClient(**client_settings(connection)) as admin:
        configs = admin.describe_configs([ConfigResource("broker", id_, ["log.retention.hours"])], config_filter="all")
    return bool(configs["broker"][id_]["log.retention.hours"]["value"] == "321")


async def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    """By hand, since a client would go on to whichever broker it likes."""
    reader, writer = await asyncio.open_connection(host, int(connection["port"]))
    with contextlib.closing(writer):
        broker = Connection(reader, writer)
        scram = ScramClient(connection["username"], connection["password"], "SCRAM-SHA-512")
        check(await broker.ask(SaslHandshakeRequest[1](mechanism="SCRAM-SHA-512")))
        check(challenge := await broker.ask(SaslAuthenticateRequest[2](auth_bytes=scram.first_message())))
        scram.process_server_first_message(challenge.auth_bytes)
        verdict = await broker.ask(SaslAuthenticateRequest[2](auth_bytes=scram.final_message()))
    check(verdict, but=[SaslAuthenticationFailedError])
    return not verdict.error_code


TRIAL = Trial(
    client=Client,
    file="server.properties",
    harmless_line="log.retention.hours=321",
    took_effect=_took_effect,
    fatal_line="num.io.threads=many",
    logs_in=lambda host, connection: asyncio.run(asyncio.wait_for(_logs_in(host, connection), 10)),
    endangered=_endangered,
)
