{{/*
Most helpers take a part: a dict of `root`, `component` (its key in the values) and, for an operator, `engine`.
*/}}

{{- define "moorage.name" -}}
moorage-{{ .component }}{{ with .engine }}-{{ . }}{{ end }}
{{- end }}

{{- define "moorage.labels" -}}
app.kubernetes.io/name: moorage
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | quote }}
{{- end }}

{{/* Not moorage.io/engine: the operators and the watchdog take pods with that label for members. */}}
{{- define "moorage.selector" -}}
app.kubernetes.io/name: moorage
app.kubernetes.io/component: {{ .component }}
{{- with .engine }}
moorage.io/operator: {{ . }}
{{- end }}
{{- end }}

{{- define "moorage.partLabels" -}}
{{ merge (include "moorage.selector" . | fromYaml) (include "moorage.labels" .root | fromYaml) | toYaml }}
{{- end }}

{{- define "moorage.metadata" -}}
name: {{ include "moorage.name" . }}
namespace: {{ .root.Release.Namespace | quote }}
labels: {{- include "moorage.partLabels" . | nindent 2 }}
{{- end }}

{{/* The objects in `text`, which is no template: alerts have braces of their own. `metadata` is added to each. */}}
{{- define "moorage.generated" -}}
{{- range rest (splitList "\n---\n" .text) }}
{{- $object := fromYaml . }}
{{- $_ := merge $object.metadata (dict "labels" (include "moorage.labels" $.root | fromYaml)) (deepCopy $.metadata) }}
---
{{ toYaml $object }}
{{- end }}
{{- end }}

{{/* A part's ServiceAccount, with `rules` in every namespace and `leaseRules` in its own. */}}
{{- define "moorage.identity" -}}
{{- $name := include "moorage.name" . }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "moorage.metadata" . | nindent 2 }}
{{- range $kind, $rules := dict "ClusterRole" .rules "Role" .leaseRules }}
{{- if $rules }}
{{- $metadata := include "moorage.metadata" $ | fromYaml }}
{{- if eq $kind "ClusterRole" }}{{ $metadata = omit $metadata "namespace" }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- toYaml $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $.root.Release.Namespace | quote }}}
{{- end }}
{{- end }}
{{- end }}

{{/* Rights to foreign kinds. Kubernetes fills in the rules, from every ClusterRole that has the part's label. */}}
{{- define "moorage.foreignRights" -}}
{{- $name := include "moorage.name" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-foreign
  labels: {{- include "moorage.partLabels" . | nindent 4 }}
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: {moorage.io/aggregate-to-{{ .component }}: "true"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}-foreign
  labels: {{- include "moorage.partLabels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}-foreign}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .root.Release.Namespace | quote }}}
{{- end }}
