{{/* These take a dict of `top` (the chart's context), `name` and, where needed, `role` (its values). */}}

{{- define "playproof.name" -}}
{{ .top.Release.Name | trunc 50 | trimSuffix "-" }}-{{ .name }}
{{- end }}

{{- define "playproof.selector" -}}
app.kubernetes.io/name: playproof
app.kubernetes.io/instance: {{ .top.Release.Name | quote }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "playproof.metadata" -}}
name: {{ include "playproof.name" . }}
namespace: {{ .top.Release.Namespace | quote }}
labels: {{- include "playproof.selector" . | nindent 2 }}
{{- end }}

{{/* `role` over the defaults, as YAML. */}}
{{- define "playproof.role" -}}
{{ mergeOverwrite (deepCopy .top.Values.defaults) .role | toYaml }}
{{- end }}

{{- define "playproof.image" -}}
{{- $image := .top.Values.image -}}
{{ required "set image.repository" $image.repository }}:{{ $image.tag | default .top.Chart.AppVersion }}{{ .role.tagSuffix }}
{{- end }}

{{/* Named by its content, so that pods of two releases never share a changed file. */}}
{{- define "playproof.seccompFile" -}}
playproof-{{ .top.Files.Get "seccomp.json" | sha256sum | trunc 12 }}.json
{{- end }}

{{- define "playproof.placement" -}}
automountServiceAccountToken: false
enableServiceLinks: false
imagePullSecrets: {{ toJson .top.Values.image.pullSecrets }}
nodeSelector: {{ toJson .role.nodeSelector }}
tolerations: {{ toJson .role.tolerations }}
{{- end }}

{{/* Also takes `args`, `port` (its `name` and `number`) and the path for `readiness`. */}}
{{- define "playproof.deployment" -}}
{{- $values := .top.Values }}
{{- $settings := and .role.keys (ne .name "viewer") $values.settings -}}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "playproof.metadata" . | nindent 2 }}
spec:
  {{- if not .isAutoscaled }}
  replicas: {{ .role.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "playproof.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "playproof.selector" . | nindent 8 }}
      annotations:
        prometheus.io/scrape: {{ eq .port.name "metrics" | quote }}
        prometheus.io/port: {{ .port.number | quote }}
        {{- with $settings }}
        checksum/settings: {{ sha256sum . | quote }}
        {{- end }}
    spec:
      {{- include "playproof.placement" . | nindent 6 }}
      {{- with $values.serviceAccountName }}
      serviceAccountName: {{ quote . }}
      {{- end }}
      # A worker drains for 20 s.
      terminationGracePeriodSeconds: 30
      {{- if eq .role.sandbox "bubblewrap" }}
      hostUsers: false
      {{- end }}
      securityContext: { runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001 }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "playproof.selector" . | nindent 14 }}
      containers:
        - name: {{ .name }}
          image: {{ include "playproof.image" . | quote }}
          args: {{ toJson .args }}
          ports: [{ name: {{ .port.name }}, containerPort: {{ .port.number }} }]
          env:
            - { name: PLAYPROOF_STORE, value: {{ required "set store to a URL such as s3://BUCKET" $values.store | quote }} }
            {{- range $name, $value := $values.env }}
            - { name: {{ quote $name }}, value: {{ quote $value }} }
            {{- end }}
          envFrom:
            - secretRef: { name: {{ required "set secrets.connection to a Secret with PLAYPROOF_NATS" $values.secrets.connection | quote }} }
            {{- range .role.keys }}
            {{- with get $values.secrets . }}
            - secretRef: { name: {{ quote . }} }
            {{- end }}
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: {{ .port.name }} }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: {{ .port.name }} }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: {{ .readiness }}, port: {{ .port.name }} }
            timeoutSeconds: 5
          resources: {{ toJson .role.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
            {{- if eq .role.sandbox "chromium" }}
            seccompProfile:
              type: Localhost
              localhostProfile: {{ $values.seccomp.profile | default (include "playproof.seccompFile" .) | quote }}
            {{- else if eq .role.sandbox "bubblewrap" }}
            # Bubblewrap mounts a root and a /proc for Blender, which each of these three would forbid.
            seccompProfile: { type: Unconfined }
            appArmorProfile: { type: Unconfined }
            procMount: Unmasked
            {{- else }}
            seccompProfile: { type: RuntimeDefault }
            {{- end }}
          volumeMounts:
            - { name: scratch, mountPath: /tmp, subPath: tmp }
            - { name: scratch, mountPath: /dev/shm, subPath: shm }
            {{- if $settings }}
            - { name: settings, mountPath: /etc/playproof, readOnly: true }
            {{- end }}
            {{- if $values.secrets.files }}
            - { name: files, mountPath: /etc/playproof-secrets, readOnly: true }
            {{- end }}
      volumes:
        - { name: scratch, emptyDir: { medium: Memory, sizeLimit: {{ .role.scratch }} } }
        {{- if $settings }}
        - { name: settings, configMap: { name: {{ include "playproof.name" (dict "top" .top "name" "settings") }} } }
        {{- end }}
        {{- with $values.secrets.files }}
        - { name: files, secret: { secretName: {{ quote . }}, defaultMode: 0440 } }
        {{- end }}
{{- end }}
