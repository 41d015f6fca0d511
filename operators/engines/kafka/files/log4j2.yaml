Configuration:
  Appenders:
    Console:
      name: out
      PatternLayout:
        pattern: "%d{ISO8601} %-5level %logger{1}: %msg%n%ex{4}"
  Loggers:
    Root:
      level: INFO
      AppenderRef:
        ref: out
    Logger:
      # These would log every setting at each start, and every partition at each change.
      - name: org.apache.kafka.common.config.AbstractConfig
        level: WARN
      - name: state.change.logger
        level: WARN
