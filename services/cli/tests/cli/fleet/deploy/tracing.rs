//! Tracing a local command. Its model rejects the first call, so the run is short and has no game.

use std::net::TcpListener;

use axum::http::StatusCode;

use super::collector::Collector;
use super::text;
use crate::harness::{Outcome, Project, Running, SMALL_DOC};

fn run(port: u16, variables: &[(&str, &str)]) -> (Project, Outcome) {
    let project = Project::new();
    let (model, _runtime) =
        super::serve(axum::Router::new().fallback(async |_: String| StatusCode::UNAUTHORIZED));
    project.write(
        "playproof.toml",
        format!("[models.it]\nmodel = 'openai/m'\nurl = 'http://127.0.0.1:{model}'"),
    );
    let mut command = project.write("doc.md", SMALL_DOC).command("run doc.md --model it --json");
    command.env("OTEL_EXPORTER_OTLP_ENDPOINT", format!("http://127.0.0.1:{port}"));
    let outcome = Running::of(command.envs(variables.iter().copied())).finish();
    (project, outcome)
}

#[test]
fn a_command_sends_its_whole_trace_before_it_exits_and_status_names_it() {
    let collector = Collector::start();
    let (project, outcome) =
        run(collector.port, &[("OTEL_SERVICE_NAME", "mine"), ("OTEL_BSP_SCHEDULE_DELAY", "3600000")]);
    let [job] = &collector.named("designer: ask the designer")[..] else { panic!("{outcome:?}") };
    assert_eq!((&*job.attributes["service.name"], &*job.attributes["outcome"]), ("mine", "failed"));
    assert!(job.error.is_some());
    assert_eq!(collector.named("chat m")[0].attributes["error.type"], "rejected");
    let status = project.json("status last", 0);
    let root = collector.named(&format!("run {}", text(&status["run"]))).remove(0);
    assert_eq!(root.error.unwrap(), status["reason"]);
    collector.assert_one_trace(text(&status["trace"]));
    assert!(project.run("status last").stdout.contains(&format!("trace {}", job.trace)));
}

#[test]
fn the_standard_variables_turn_tracing_off_and_a_wrong_one_is_named() {
    let collector = Collector::start();
    for off in [("OTEL_SDK_DISABLED", "true"), ("OTEL_TRACES_SAMPLER", "parentbased_always_off")] {
        assert!(run(collector.port, &[off]).1.stdout.contains("the designer failed"));
    }
    for (wrong, cause) in [
        (("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"), "only http/protobuf"),
        (("OTEL_EXPORTER_OTLP_ENDPOINT", "127.0.0.1:4318"), "not an http(s) URL"),
    ] {
        let (_, outcome) = run(collector.port, &[wrong]);
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{outcome:?}");
    }
    assert_eq!(collector.spans().len(), 0);
}

#[test]
fn a_command_does_not_wait_for_a_collector_that_never_answers() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let (_, outcome) =
        run(silent.local_addr().unwrap().port(), &[("OTEL_EXPORTER_OTLP_TIMEOUT", "86400000")]);
    assert!(outcome.stdout.contains("the designer failed"), "{outcome:?}");
}
