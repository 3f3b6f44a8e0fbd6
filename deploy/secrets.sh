#!/bin/sh
# Writes .env beside this script: random passwords for compose.yaml, and the variables that reach its fleet.
set -eu
cd "$(dirname "$0")"
if [ -e .env ]; then
    echo "error: $PWD/.env exists, and the volumes may depend on its passwords" >&2
    exit 1
fi
random() { od -An -N24 -tx1 /dev/urandom | tr -d ' \n'; }
token=$(random)
password=$(random)
umask 077
cat >.env <<END
NATS_TOKEN=$token
S3_USER=playproof
S3_PASSWORD=$password
GRAFANA_PASSWORD=$(random)
PLAYPROOF_VIEW_TOKEN=$(random)

# For the command line on this machine: set -a; . deploy/.env; set +a
PLAYPROOF_NATS=nats://$token@127.0.0.1:4222
PLAYPROOF_STORE=s3://playproof
AWS_ENDPOINT=http://127.0.0.1:9000
AWS_ALLOW_HTTP=true
AWS_ACCESS_KEY_ID=playproof
AWS_SECRET_ACCESS_KEY=$password
END
echo "Wrote $PWD/.env"
