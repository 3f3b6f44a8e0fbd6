apiVersion: v2
name: playproof
description: Playproof's workers and viewer, for a NATS server and an object store that you provide
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
