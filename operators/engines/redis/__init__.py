"""Redis: a primary with replicas, and a Sentinel beside each. Failover is Sentinel's alone."""

from operators.engines.redis.engine import RedisEngine

ENGINE = RedisEngine()
