{{- if not .Values.seccomp.profile }}
{{- $role := include "playproof.role" (dict "top" . "role" .Values.roles.recorder) | fromYaml }}
{{- $it := dict "top" . "name" "seccomp" "role" $role -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "playproof.metadata" $it | nindent 2 }}
data:
  seccomp.json: {{ .Files.Get "seccomp.json" | toJson }}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {{- include "playproof.metadata" $it | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "playproof.selector" $it | nindent 6 }}
  template:
    metadata:
      labels: {{- include "playproof.selector" $it | nindent 8 }}
    spec:
      {{- include "playproof.placement" $it | nindent 6 }}
      containers:
        - name: install
          image: {{ include "playproof.image" $it | quote }}
          command: [tini, --, sh, -c]
          args: ["cp /chart/seccomp.json /node/{{ include "playproof.seccompFile" $it }} && exec sleep infinity"]
          resources:
            requests: { cpu: 1m, memory: 8Mi }
            limits: { cpu: 100m, memory: 32Mi }
          securityContext:
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: chart, mountPath: /chart, readOnly: true }
            - { name: node, mountPath: /node }
      volumes:
        - { name: chart, configMap: { name: {{ include "playproof.name" $it }} } }
        - { name: node, hostPath: { path: {{ quote .Values.seccomp.kubeletFolder }}, type: DirectoryOrCreate } }
{{- end }}
