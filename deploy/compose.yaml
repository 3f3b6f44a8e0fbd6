# A whole fleet on one machine. Run ./secrets.sh once, then `docker compose up --build -d`. See docs/deploying.md.
name: playproof

x-connection: &connection
  PLAYPROOF_NATS: nats://${NATS_TOKEN:?run deploy/secrets.sh}@nats:4222
  PLAYPROOF_STORE: s3://playproof
  AWS_ENDPOINT: http://s3:9000
  AWS_ALLOW_HTTP: "true"
  AWS_ACCESS_KEY_ID: ${S3_USER:?run deploy/secrets.sh}
  AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?run deploy/secrets.sh}
  OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318

x-worker: &worker
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  environment: *connection
  depends_on:
    nats: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9464/readyz"]
    interval: 10s
    start_period: 60s
  # A worker drains for 20 s.
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-with-model-keys: &with-model-keys
  <<: *worker
  env_file: [{ path: models.env, required: false }]
  volumes: ["./playproof.toml:/etc/playproof/playproof.toml:ro"]

services:
  coordinator:
    <<: *worker
    command: worker coordinator --listen 0.0.0.0:9464
  designer:
    <<: *with-model-keys
    command: worker designer --listen 0.0.0.0:9464 --slots 4
  builder:
    <<: *with-model-keys
    command: worker builder --listen 0.0.0.0:9464 --slots 4
  recorder:
    <<: *worker
    command: worker recorder --listen 0.0.0.0:9464 --slots 1
    scale: 2
    networks: [confined]
    security_opt: ["no-new-privileges:true", "seccomp=helm/seccomp.json"]
    shm_size: 512m
    mem_limit: 3g
    pids_limit: 1024
  media:
    <<: *worker
    command: worker media --listen 0.0.0.0:9464 --slots 2
  critic:
    <<: *with-model-keys
    command: worker critic --listen 0.0.0.0:9464 --slots 4
  verifier:
    <<: *worker
    command: worker verifier --listen 0.0.0.0:9464 --slots 2
  fixer:
    <<: *with-model-keys
    command: worker fixer --listen 0.0.0.0:9464 --slots 4
  assets:
    <<: *with-model-keys
    profiles: [assets]
    build: { context: .., dockerfile: deploy/Dockerfile, target: assets }
    command: worker assets --listen 0.0.0.0:9464 --slots 2
    env_file: [{ path: models.env, required: false }, { path: assets.env, required: false }]
    # Bubblewrap mounts a root and a /proc for Blender, which each of Docker's three filters forbids.
    security_opt: ["no-new-privileges:true", seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]

  viewer:
    <<: *worker
    command: view --listen 0.0.0.0:7700 --no-open
    environment:
      <<: *connection
      PLAYPROOF_VIEW_TOKEN: ${PLAYPROOF_VIEW_TOKEN:?run deploy/secrets.sh}
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7700/healthz"]
      interval: 10s
    ports: ["127.0.0.1:7700:7700"]

  nats:
    image: nats:2.15.3-alpine
    restart: unless-stopped
    command: --config /etc/nats/playproof.conf
    configs: [{ source: nats, target: /etc/nats/playproof.conf }]
    volumes: ["nats:/data"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s
    networks: [default, confined]
    ports: ["127.0.0.1:4222:4222"]

  # MinIO's own images are no longer published. Silo is a maintained fork.
  s3:
    image: &silo pgsty/silo:RELEASE.2026-11-12T00-00-00Z
    restart: unless-stopped
    command: server /data
    environment:
      MINIO_ROOT_USER: ${S3_USER}
      MINIO_ROOT_PASSWORD: ${S3_PASSWORD}
      MINIO_BROWSER: "off"
    volumes: ["s3:/data"]
    healthcheck:
      test: [CMD, mc, ready, local]
      interval: 5s
    networks: [default, confined]
    ports: ["127.0.0.1:9000:9000"]

  bucket:
    image: *silo
    entrypoint: mc mb --ignore-existing s3/playproof
    environment:
      MC_HOST_s3: http://${S3_USER}:${S3_PASSWORD}@s3:9000
    depends_on:
      s3: { condition: service_healthy }

  # Later releases dropped parts of the HTTP API that Grafana's data source calls.
  jaeger:
    image: jaegertracing/jaeger:2.20.0
    restart: unless-stopped
    mem_limit: 2g
    networks: [default, confined]
    ports: ["127.0.0.1:16686:16686"]

  prometheus:
    image: prom/prometheus:v3.15.1
    restart: unless-stopped
    volumes: ["./prometheus.yaml:/etc/prometheus/prometheus.yml:ro", "prometheus:/prometheus"]
    networks: [default, confined]
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    image: grafana/grafana:13.2.4
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/secrets.sh}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/playproof.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/playproof.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/playproof.yaml:ro
      - ./grafana/playproof.json:/etc/grafana/dashboards/playproof.json:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]

configs:
  nats:
    content: |
      http: "127.0.0.1:8222"
      jetstream { store_dir: "/data" }
      authorization { token: "${NATS_TOKEN}" }

networks:
  # Recorders run untrusted games. From here there is no route to the internet, or to a worker that holds keys.
  confined: { internal: true }

volumes:
  nats:
  s3:
  prometheus:
  grafana:
