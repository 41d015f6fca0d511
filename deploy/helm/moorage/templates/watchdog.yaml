{{- if .Values.watchdog.enabled }}
{{- $rules := .Files.Get "generated/rules.yaml" | fromYaml }}
{{- $part := dict
  "root" .
  "component" "watchdog"
  "rules" $rules.watchdog
  "leaseRules" $rules.leases
  "settings" (dict
    "GRACE_DAYS" (int .Values.watchdog.graceDays)
    "AUDIT_DAYS" (int .Values.watchdog.auditDays)
    "S3_ENDPOINT" .Values.s3.endpoint
    "S3_REGION" .Values.s3.region
    "S3_BUCKET" .Values.s3.bucket
  )
  "credentials" (dict
    "DATABASE_URL" "postgres.url"
    "REDIS_URL" "redis.url"
    "S3_ACCESS_KEY" "s3.accessKey"
    "S3_SECRET_KEY" "s3.secretKey"
    "ALERTMANAGER_URL" "alertmanager.url"
  )
  "authorities" (dict "DATABASE_CA_FILE" "postgres" "REDIS_CA_FILE" "redis" "S3_CA_FILE" "s3")
}}
{{- include "moorage.identity" $part }}
{{- include "moorage.foreignRights" $part }}
{{- include "moorage.deployment" $part }}
{{- end }}
