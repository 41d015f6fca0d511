"""MySQL: a primary with replicas in one replication group. Failover is Group Replication's alone."""

from operators.engines.mysql.engine import MySQLEngine

ENGINE = MySQLEngine()
