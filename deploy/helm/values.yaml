# docs/deploying.md goes through an installation.

image:
  # Required. Build it from deploy/Dockerfile.
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
  pullSecrets: []

# Required: s3://BUCKET/PREFIX, gs://BUCKET/PREFIX or az://CONTAINER/PREFIX.
store: ""

# Names of Secrets that you create. The chart holds no password.
secrets:
  # Required, for every pod: PLAYPROOF_NATS, and the store's keys such as AWS_ACCESS_KEY_ID.
  connection: ""
  # Files for every pod, in /etc/playproof-secrets: NATS credentials, certificates, a Google service account.
  files: ""
  # GEMINI_API_KEY and the like, for the roles whose `keys` name it.
  models: ""
  # HUNYUAN_API_KEY.
  assets: ""
  # PLAYPROOF_VIEW_TOKEN. Without it, the viewer makes one at each start and logs it.
  viewer: ""

# Variables for every pod, such as OTEL_EXPORTER_OTLP_ENDPOINT, AWS_REGION or PLAYPROOF_NATS_CREDENTIALS.
env: {}

# The text of a playproof.toml, for the roles that have `keys`.
settings: ""

# For a workload identity, in place of the store's keys.
serviceAccountName: ""

# A role may override any of these. With autoscaling, `replicas` is the least, and may be 0.
defaults:
  enabled: true
  replicas: 1
  maxReplicas: 8
  slots: 4
  keys: []
  resources:
    requests: { cpu: 100m, memory: 128Mi }
    limits: { cpu: "2", memory: 1Gi }
  # The size of /tmp, which is in memory and counts against the limit.
  scratch: 512Mi
  nodeSelector: {}
  tolerations: []

roles:
  # It is never autoscaled: after a broker is lost, only a running coordinator refills the queue.
  coordinator: { replicas: 2 }
  designer: { keys: [models] }
  builder: { keys: [models] }
  recorder:
    replicas: 2
    maxReplicas: 32
    slots: 1
    sandbox: chromium
    scratch: 1Gi
    resources:
      requests: { cpu: "1", memory: 1Gi }
      limits: { memory: 3Gi }
  media:
    slots: 2
    resources:
      requests: { cpu: 500m, memory: 256Mi }
  critic: { keys: [models] }
  verifier: { slots: 2 }
  fixer: { keys: [models] }
  assets:
    enabled: false
    # The image that `--target assets` builds.
    tagSuffix: -assets
    slots: 1
    keys: [models, assets]
    sandbox: bubblewrap
    resources:
      requests: { cpu: 500m, memory: 1Gi }
      limits: { memory: 6Gi }

# It takes `enabled`, `replicas`, `resources`, `nodeSelector` and `tolerations` as a role does.
viewer: {}

# Needs KEDA.
autoscaling:
  enabled: false
  # HOST:PORT of NATS's monitoring. For a cluster, name its headless Service.
  natsMonitoring: ""
  natsHttps: false
  natsAccount: $G

# Recorders run untrusted games. They may reach the cluster's DNS and `allow`, and nothing else.
networkPolicy:
  enabled: true
  # Required: NetworkPolicy egress rules for NATS, the store and the collector.
  allow: []
  dns:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: kube-system } }
      podSelector: { matchLabels: { k8s-app: kube-dns } }
  # Who may reach the metrics port.
  scrapers:
    - namespaceSelector: {}

# Chromium's sandbox needs seccomp.json on each recorder's node.
seccomp:
  # A DaemonSet copies it there, as root. To install it yourself, give its path below the kubelet's folder.
  profile: ""
  kubeletFolder: /var/lib/kubelet/seccomp
