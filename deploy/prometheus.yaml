global:
  scrape_interval: 5s

scrape_configs:
  - job_name: playproof
    # A service's name resolves to each of its containers, so this follows `--scale`.
    dns_sd_configs:
      - names: [coordinator, designer, builder, recorder, media, critic, verifier, fixer, assets]
        type: A
        port: 9464
        refresh_interval: 5s
