"""PostgreSQL: a primary with synchronous replicas. Failover is Patroni's alone."""

from operators.engines.postgres.engine import PostgresEngine

ENGINE = PostgresEngine()
