"""Kafka in KRaft mode, with a dynamic quorum of controllers."""

from operators.engines.kafka.engine import KafkaEngine

ENGINE = KafkaEngine()
