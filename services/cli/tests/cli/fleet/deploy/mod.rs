//! What deploy/ holds, tried without a container engine; and what workers tell of themselves.

mod cluster;
mod collector;
mod containers;
mod manifests;
mod observed;
mod prometheus;
mod tracing;

use std::process::Command;

use serde_json::Value;

use crate::harness::{Outcome, Running};

fn outcome_of(command: &mut Command) -> Outcome {
    let piped = std::process::Stdio::piped;
    Running::of(command.stdout(piped()).stderr(piped())).finish()
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let outcome = outcome_of(command);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    outcome.stdout
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// On a free loopback port, for as long as the runtime lives.
fn serve(app: axum::Router) -> (u16, tokio::runtime::Runtime) {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let port = listener.local_addr().unwrap().port();
    runtime.spawn(axum::serve(listener, app.layer(axum::extract::DefaultBodyLimit::disable())).into_future());
    (port, runtime)
}
