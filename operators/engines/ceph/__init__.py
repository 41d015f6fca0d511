"""Ceph: monitors, managers, and an OSD on each listed device. Companions declare what it serves."""

from operators.engines.ceph.engine import CephEngine

ENGINE = CephEngine()
