"""A Kafka cluster as its applications see it. None of this goes through the operator."""

import contextlib
import os
import threading

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.admin import ConfigResource
from kafka.errors import KafkaError

from operators.engines.kafka.trial import TOPIC, client_settings
from tests.support.waiting import eventually


class Kafka:
    def __init__(self, connection):
        self.settings = client_settings(connection)

    def ask(self, question):
        """Asks again if the broker that was picked has just gone."""

        def answer():
            with KafkaAdminClient(**self.settings, request_timeout_ms=10_000) as admin:
                return [question(admin)]

        return eventually(answer, ignoring=(KafkaError,))[0]

    def create_topic(self, name, **options):
        self.ask(lambda admin: admin.create_topics({name: options}, wait_for_metadata=True))

    def fill(self, topic, mebibytes, partition=0):
        """Returns how many records that took."""
        with contextlib.closing(KafkaProducer(**self.settings, acks="all")) as producer:
            for _ in range(count := mebibytes * 2):
                producer.send(topic, os.urandom(2**19), partition=partition).get(timeout=60)
        return count

    def count(self, topic, at_least):
        """Reads the first partition from its start."""
        options = {"auto_offset_reset": "earliest", "consumer_timeout_ms": 60_000}
        with contextlib.closing(KafkaConsumer(**self.settings, **options)) as consumer:
            consumer.assign([TopicPartition(topic, 0)])
            return sum(1 for _ in zip(range(at_least), consumer, strict=False))

    def partitions(self, topic):
        return self.ask(lambda admin: admin.describe_topics([topic]))[0]["partitions"]

    def brokers(self):
        """Also those that are registered and not running."""
        return {each["broker_id"]: each for each in self.ask(KafkaAdminClient.describe_cluster)["brokers"]}

    def voters(self):
        """Each with the id of its volume."""
        state = self.ask(KafkaAdminClient.describe_metadata_quorum)["topics"][0]["partitions"][0]
        return {each["replica_id"]: each["replica_directory_id"] for each in state["current_voters"]}

    def metadata_level(self):
        return self.ask(KafkaAdminClient.describe_features)["metadata.version"]["finalized"][1]

    def moves(self):
        return self.ask(KafkaAdminClient.list_partition_reassignments)

    def configs(self, kind, name):
        described = self.ask(lambda admin: admin.describe_configs([ConfigResource(kind, name)], config_filter="all"))
        return {key: entry["value"] for key, entry in described[kind][name].items()}

    def throttles(self, topic, broker):
        configs = self.configs("topic", topic) | self.configs("broker", str(broker))
        return {key for key, value in configs.items() if "throttled" in key and value not in ("", str(2**63 - 1))}


class Reader(threading.Thread):
    """One consumer in a group, which is never replaced."""

    def __init__(self, kafka, group):
        super().__init__(daemon=True)
        self._consumer = KafkaConsumer(TOPIC, **kafka.settings, group_id=group, auto_offset_reset="earliest")
        self._ended = threading.Event()
        self.numbers = set()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._ended.set()
        self.join()

    def run(self):
        with contextlib.closing(self._consumer):
            while not self._ended.is_set():
                self.numbers |= {int(record.value) for batch in self._consumer.poll(200).values() for record in batch}

    def catches_up_with(self, load):
        load.flowing()
        written = set(load.acknowledged)
        eventually(lambda: written <= self.numbers, timeout=120)
