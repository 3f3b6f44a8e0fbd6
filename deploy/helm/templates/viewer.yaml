{{- $role := include "playproof.role" (dict "top" . "role" .Values.viewer) | fromYaml }}
{{- if $role.enabled }}
{{- $it := dict "top" . "name" "viewer" "role" (set $role "keys" (list "viewer")) "readiness" "/healthz" }}
{{- $_ := set $it "port" (dict "name" "http" "number" 7700) }}
{{- $_ := set $it "args" (list "view" "--listen" "0.0.0.0:7700" "--no-open") }}
{{- include "playproof.deployment" $it }}
---
apiVersion: v1
kind: Service
metadata: {{- include "playproof.metadata" $it | nindent 2 }}
spec:
  selector: {{- include "playproof.selector" $it | nindent 4 }}
  ports: [{ name: http, port: 7700, targetPort: http }]
{{- end }}
