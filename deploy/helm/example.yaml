# Values for a cluster that has NATS, an S3 store and a collector in the namespace `infra`.
image: { repository: registry.example.com/playproof }
store: s3://playproof
secrets: { connection: playproof-connection, models: playproof-models, viewer: playproof-viewer }
env:
  AWS_ENDPOINT: http://s3.infra:9000
  AWS_ALLOW_HTTP: true
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.infra:4318
autoscaling: { enabled: true, natsMonitoring: "nats-headless.infra:8222" }
networkPolicy:
  allow:
    - to: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: infra } } }]
      ports: [{ port: 4222 }, { port: 9000 }, { port: 4318 }]
