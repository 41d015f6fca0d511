"""HDFS: two NameNodes on a quorum of JournalNodes, and DataNodes that stop only through maintenance."""

from operators.engines.hdfs.engine import HdfsEngine

ENGINE = HdfsEngine()
