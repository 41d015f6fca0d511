<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{ISO8601} %-5level %logger{0}: %msg%n%ex{3}</pattern>
    </encoder>
  </appender>
  <!-- These would log every probe. -->
  <logger name="org.apache.zookeeper.server.NIOServerCnxn" level="WARN"/>
  <logger name="org.apache.zookeeper.server.command" level="WARN"/>
  <root level="INFO">
    <appender-ref ref="out"/>
  </root>
</configuration>
