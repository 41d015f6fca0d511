<?xml version="1.0" encoding="UTF-8"?>
<!-- Any setting of Hadoop can go here. Moorage sets the file system's name and ZooKeeper itself. -->
<configuration>
  <property>
    <name>fs.trash.interval</name>
    <value>1440</value>
    <description>The minutes for which `hdfs dfs -rm` keeps what it removes.</description>
  </property>
</configuration>
