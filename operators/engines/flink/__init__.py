"""Flink: JobManagers with ZooKeeper, TaskManagers, and one declared job whose state outlives them all."""

from operators.engines.flink.engine import FlinkEngine

ENGINE = FlinkEngine()
