# Only the JVM's own metrics, which need no rule. The operator reports what the master knows.
includeObjectNames: ["moorage:none=*"]
rules: []
