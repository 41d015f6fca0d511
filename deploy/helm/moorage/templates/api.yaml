{{- $values := .Values }}
{{- $part := dict
  "root" .
  "component" "api"
  "rules" (.Files.Get "generated/rules.yaml" | fromYaml).api
  "settings" (dict
    "PUBLIC_URL" (include "moorage.publicUrl" .)
    "TRUSTED_PROXIES" (join "," $values.api.trustedProxies)
    "DRAIN_SECONDS" (int $values.api.drainSeconds)
    "UNCHECKED_SECONDS" (int $values.api.uncheckedSeconds)
    "PROMETHEUS_URL" $values.prometheus.url
    "S3_ENDPOINT" $values.s3.endpoint
    "S3_REGION" $values.s3.region
    "S3_BUCKET" $values.s3.bucket
    "OIDC_ISSUER" $values.oidc.issuer
    "OIDC_CLIENT_ID" $values.oidc.clientId
    "OIDC_SCOPES" $values.oidc.scopes
    "OIDC_USERNAME_CLAIM" $values.oidc.usernameClaim
    "OIDC_GROUPS_CLAIM" $values.oidc.groupsClaim
    "OIDC_GROUPS_HOURS" (int $values.oidc.groupsHours)
    "OIDC_TITLE" $values.oidc.title
  )
  "credentials" (dict
    "DATABASE_URL" "postgres.url"
    "REDIS_URL" "redis.url"
    "S3_ACCESS_KEY" "s3.accessKey"
    "S3_SECRET_KEY" "s3.secretKey"
    "ALERTMANAGER_URL" "alertmanager.url"
    "ENCRYPTION_KEYS" "encryption.keys"
    "OIDC_CLIENT_SECRET" "oidc.clientSecret"
  )
  "authorities" (dict "DATABASE_CA_FILE" "postgres" "REDIS_CA_FILE" "redis" "S3_CA_FILE" "s3" "OIDC_CA_FILE" "oidc")
}}
{{- if $values.api.enabled }}
{{- include "moorage.identity" $part }}
{{- include "moorage.foreignRights" $part }}
{{- include "moorage.deployment" $part }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "moorage.metadata" $part | nindent 2 }}
  {{- with $values.api.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ $values.api.service.type }}
  selector: {{- include "moorage.selector" $part | nindent 4 }}
  ports:
    - {name: http, port: {{ int $values.api.service.port }}, targetPort: http}
{{- with $values.api.ingress }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "moorage.metadata" $part | nindent 2 }}
  {{- with .annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }}}
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: moorage-api, port: {name: http}}
{{- end }}
{{- end }}
{{- else if $values.watchdog.enabled }}
{{- include "moorage.identity" $part }}
{{- include "moorage.foreignRights" $part }}
---
# Kubernetes fills in the token with which the API, on another site, comes here.
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: moorage-api-token
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "moorage.partLabels" $part | nindent 4 }}
  annotations:
    kubernetes.io/service-account.name: moorage-api
{{- end }}
