export PATH := $(CURDIR)/target/node/bin:$(HOME)/.cargo/bin:$(PATH)
DOC ?= templates/platformer-2d/examples/ember-trail.md

.PHONY: run build install test test-rust test-viewer lint bench chaos accuracy setup setup-dev

run: build
	target/release/playproof run "$(DOC)"

build: setup
	cargo build --release --locked -p playproof

install: setup
	cargo install --locked --path services/cli --target-dir target

test: setup-dev
	npm test --silent
	cargo test --workspace --locked --no-run
	$(MAKE) -j2 test-rust test-viewer

# Many tests wait for a lease or a timer, so more run at once than a small machine has cores.
test-rust:
	cargo test --workspace --locked -- --test-threads=3

test-viewer:
	node services/viewer/tests/all.js

lint:
	@deploy/setup.sh lint
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	npm run --silent lint
	shellcheck deploy/*.sh .ci/run

bench: setup-dev build
	cargo build --release --locked -p playproof --examples
	node services/cli/bench/run.mjs
	target/release/examples/fleet target/release/playproof "$(DOC)"

chaos: setup-dev
	CHAOS_RUNS=200 CHAOS_FAULTS=200 cargo test --release --locked -p playproof --test cli fleet::faults -- --nocapture

accuracy: setup-dev build
	node services/cli/tests/planted/run.mjs target/release/playproof

setup:
	@deploy/setup.sh

setup-dev:
	@deploy/setup.sh dev
