<?xml version="1.0" encoding="UTF-8"?>
<!-- Any setting of HDFS can go here. Moorage sets the addresses, folders and failover itself. -->
<configuration>
  <property>
    <name>dfs.replication</name>
    <value>3</value>
    <description>The copies of a new file. Scale-in leaves at least so many DataNodes.</description>
  </property>
</configuration>
