# From the checkout's root: docker build -f deploy/Dockerfile -t playproof .
# Add `--target assets` for the assets role, which also needs Blender.

# Templates embed game engines from npm.
FROM node:22-bookworm-slim AS packages
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund

FROM rust:1.95-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
        build-essential clang libclang-dev pkg-config \
        libavcodec-dev libavformat-dev libavutil-dev libswscale-dev
WORKDIR /src
COPY --from=packages /src/node_modules node_modules
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    cargo build --release --locked -p playproof && cp target/release/playproof /playproof

# No setuid helper is installed: Chromium's sandbox uses user namespaces, which helm/seccomp.json allows.
FROM debian:bookworm-slim AS runtime
RUN apt-get update && apt-get install -y --no-install-recommends \
        ca-certificates chromium-headless-shell curl fonts-dejavu-core tini \
        libavcodec59 libavformat59 libavutil57 libswscale6 libegl1 libegl-mesa0 libgl1-mesa-dri \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /tmp playproof
COPY --from=build /playproof /usr/local/bin/playproof
USER 10001:10001
WORKDIR /etc/playproof
# An init reaps the processes that a killed browser leaves behind.
ENTRYPOINT ["tini", "--", "playproof"]

FROM runtime AS assets
USER root
RUN apt-get update && apt-get install -y --no-install-recommends blender bubblewrap python3-numpy \
    && rm -rf /var/lib/apt/lists/*
USER 10001:10001

FROM runtime
