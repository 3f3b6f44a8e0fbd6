export PATH := $(CURDIR)/target/node/bin:$(HOME)/.cargo/bin:$(PATH)
DOC ?= templates/platformer-2d/examples/ember-trail.md

.PHONY: run build install test lint bench accuracy setup setup-dev

run: build
	target/release/playproof run "$(DOC)"

build: setup
	cargo build --release --locked -p playproof

install: setup
	cargo install --locked --path services/cli --target-dir target

test: setup-dev
	npm test --silent
	cargo test --workspace --locked
	node services/viewer/tests/all.js

lint: setup-dev
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	npm run --silent lint
	shellcheck deploy/setup.sh .ci/run

bench: setup-dev build
	cargo build --release --locked -p playproof --example measure
	node services/cli/bench/run.mjs

accuracy: setup-dev build
	node services/cli/tests/planted/run.mjs target/release/playproof

setup:
	@deploy/setup.sh

setup-dev:
	@deploy/setup.sh dev
