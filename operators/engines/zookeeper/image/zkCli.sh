#!/bin/sh
# ZooKeeper's own shell, for the terminal. Its heap is small, since it shares the member's memory limit.
exec java -Xmx48m -XX:TieredStopAtLevel=1 -Dlogback.configurationFile=/script/engine/quiet.xml \
    -cp '/opt/engine/lib/*' org.apache.zookeeper.ZooKeeperMain "$@"
