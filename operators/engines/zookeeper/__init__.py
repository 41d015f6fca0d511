"""ZooKeeper: an ensemble of voters, whose membership the operator changes by dynamic reconfiguration."""

from operators.engines.zookeeper.engine import ZooKeeperEngine

ENGINE = ZooKeeperEngine()
