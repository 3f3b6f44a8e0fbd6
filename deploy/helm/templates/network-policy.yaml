{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- if not .allow }}
{{- fail "set networkPolicy.allow to the egress rules that let recorders reach NATS, the store and the collector" }}
{{- end }}
{{- $it := dict "top" $ "name" "recorder" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "playproof.metadata" $it | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "playproof.selector" $it | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* A rule with an empty list of peers would allow every peer. */}}
  {{- with .scrapers }}
  ingress:
    - from: {{ toJson . }}
      ports: [{ port: metrics }]
  {{- end }}
  egress:
    {{- with .dns }}
    - to: {{ toJson . }}
      ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- end }}
    {{- toYaml .allow | nindent 4 }}
{{- end }}
{{- end }}
