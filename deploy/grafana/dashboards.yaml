apiVersion: 1
providers:
  - { name: Playproof, type: file, options: { path: /etc/grafana/dashboards } }
