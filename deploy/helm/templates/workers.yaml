{{- range $name, $own := .Values.roles }}
{{- $role := include "playproof.role" (dict "top" $ "role" $own) | fromYaml }}
{{- if $role.enabled }}
{{- if and (eq $name "recorder") $role.keys }}
{{- fail "recorders run untrusted games, so they may have no keys" }}
{{- end }}
{{- $isAutoscaled := and $.Values.autoscaling.enabled (ne $name "coordinator") }}
{{- $it := dict "top" $ "name" $name "role" $role "isAutoscaled" $isAutoscaled "readiness" "/readyz" }}
{{- $_ := set $it "port" (dict "name" "metrics" "number" 9464) }}
{{- $_ := set $it "args" (list "worker" $name "--listen" "0.0.0.0:9464" "--slots" (toString $role.slots)) }}
---
{{ include "playproof.deployment" $it }}
{{- if $isAutoscaled }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "playproof.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ include "playproof.name" $it }} }
  minReplicaCount: {{ $role.replicas }}
  maxReplicaCount: {{ $role.maxReplicas }}
  pollingInterval: 5
  triggers:
    {{- range list "interactive" "batch" }}
    - type: nats-jetstream
      name: {{ . }}
      metadata:
        natsServerMonitoringEndpoint: {{ required "set autoscaling.natsMonitoring" $.Values.autoscaling.natsMonitoring | quote }}
        useHttps: {{ quote $.Values.autoscaling.natsHttps }}
        account: {{ quote $.Values.autoscaling.natsAccount }}
        stream: PLAYPROOF
        consumer: {{ $name }}-{{ . }}
        # Lag includes the jobs in hand, so this gives every job a slot.
        lagThreshold: {{ quote $role.slots }}
    {{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- with .Values.settings }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "playproof.metadata" (dict "top" $ "name" "settings") | nindent 2 }}
data:
  playproof.toml: {{ toJson . }}
{{- end }}
