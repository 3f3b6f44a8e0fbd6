//! One run that begins on compose's workers and ends on the chart's, watched by a collector and by Prometheus.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::collector::{Collector, Span};
use super::containers::{
    Container, MODEL_KEY, NATS_TOKEN, VIEW_TOKEN, chart, compose_config, of_chart, of_compose, of_kind,
};
use super::prometheus::Prometheus;
use super::{items, text};
use crate::fleet::Fleet;
use crate::fleet::servers::{CLIENT, Minio, get};
use crate::harness::{Project, Running, WALK, checkout, wait_until};

/// Holds every call until it may answer, and then takes the wall out of the game.
struct Model {
    port: u16,
    calls: Arc<AtomicUsize>,
    may_answer: CancellationToken,
    _runtime: tokio::runtime::Runtime,
}

impl Model {
    fn start() -> Self {
        let (calls, may_answer) = (Arc::<AtomicUsize>::default(), CancellationToken::new());
        let (counted, leave) = (calls.clone(), may_answer.clone());
        let answer = async move |_prompt: String| {
            counted.fetch_add(1, Ordering::Relaxed);
            leave.cancelled().await;
            let edit = json!({ "path": "index.html", "find": "Math.min(7,", "replace": "Math.min(10," });
            let fix = json!({ "read": [], "edits": [edit], "notes": [{ "ids": ["completable"], "change": "No wall" }] });
            let choice = json!({ "message": { "content": fix.to_string() }, "finish_reason": "stop" });
            json!({ "choices": [choice], "usage": { "prompt_tokens": 1000, "completion_tokens": 100 } })
                .to_string()
        };
        let (port, _runtime) = super::serve(axum::Router::new().fallback(answer));
        Self { port, calls, may_answer, _runtime }
    }

    fn wait_for_call(&self, number: usize) {
        wait_until("the model is called", || self.calls.load(Ordering::Relaxed) >= number);
    }
}

fn ask(container: &Container, path: &str, token: &str) -> Option<(u16, String)> {
    let reply =
        CLIENT.get(format!("http://127.0.0.1:{}{path}", container.port)).bearer_auth(token).send().ok()?;
    Some((reply.status().as_u16(), reply.text().ok()?))
}

#[track_caller]
fn wait_until_unready(worker: &Container, cause: &str) {
    wait_until(cause, || ask(worker, "/readyz", "") == Some((503, format!("{cause}\n"))));
    assert!(get(worker.port, "/healthz").is_some(), "a restart would not help");
}

#[track_caller]
fn wait_until_ready(container: &Container, process: &mut Running) {
    wait_until(&format!("the {} is ready", container.name), || {
        assert!(!process.has_ended(), "the {} has ended", container.name);
        std::thread::sleep(std::time::Duration::from_millis(50));
        get(container.port, &container.readiness).is_some()
    });
}

fn the<'a>(name: &str, containers: &'a [Container]) -> &'a Container {
    containers.iter().find(|container| container.name == name).unwrap()
}

#[test]
fn a_run_keeps_one_trace_and_fills_the_dashboard_through_kills_a_wiped_broker_and_a_resume() {
    let mut fleet = Fleet::secured(Project::new(), 1, &format!("authorization {{ token: {NATS_TOKEN:?} }}"));
    let (collector, model) = (Collector::start(), Model::start());
    let objects = chart("--set roles.assets.enabled=true");
    let (compose, helm) = (of_compose(&compose_config(&fleet.project)), of_chart(&objects));
    let workers = compose.iter().chain(&helm).filter(|container| container.name != "viewer");
    let prometheus = Prometheus::start(&fleet.project, workers.map(|worker| worker.port));
    let (nats, s3) = (fleet.nats[0].port, fleet.minio.port);
    let ports = [
        ("nats:4222", nats),
        ("nats.infra:4222", nats),
        ("s3:9000", s3),
        ("s3.infra:9000", s3),
        ("jaeger:4318", collector.port),
        ("collector.infra:4318", collector.port),
        ("model:80", model.port),
    ];
    let start = |fleet: &Fleet, containers: &[Container], wanted: &dyn Fn(&str) -> bool| {
        let chosen = || containers.iter().filter(|container| wanted(&container.name));
        let mut processes: Vec<_> = chosen().map(|container| container.start(fleet, &ports)).collect();
        chosen().zip(&mut processes).for_each(|(container, process)| wait_until_ready(container, process));
        for worker in chosen().filter(|container| container.name != "viewer") {
            prometheus.wait_for(&format!("up{{instance='127.0.0.1:{}'}}", worker.port));
        }
        processes
    };
    // The user's machine has no key and no collector.
    let laptop = |fleet: &Fleet, words: &str| {
        let mut command = fleet.command(&format!("{words} --json"));
        command.env("PLAYPROOF_STORE", "s3://playproof");
        Running::of(command.env("PLAYPROOF_NATS", format!("nats://{NATS_TOKEN}@127.0.0.1:{nats}")))
            .finish()
            .json(0)
    };
    let walled = WALK.replace("ON_GEM", "").replace("Math.min(10,", "Math.min(7,");
    fleet.project.write("game/index.html", walled).write("doc.md", "# Walk\n\n- Collect 1 gem.\n");
    fleet.project.write("playproof.toml", "[models.'openai/m']\nprice = { input = 1, output = 10 }");

    let doomed = start(&fleet, &compose, &|name| name != "fixer" && name != "media");
    let mut media = start(&fleet, &compose, &|name| name == "media").remove(0);
    let run =
        text(&laptop(&fleet, "run doc.md --from game --role fixer=openai/m --detach")["run"]).to_owned();
    wait_until("the run needs a fixer", || {
        std::thread::sleep(std::time::Duration::from_secs(1));
        let status = laptop(&fleet, &format!("status {run}"));
        assert_eq!(status["state"], "running", "{status:#}");
        status["jobs"][0]["stage"] == "fixer"
    });
    prometheus.wait_for("playproof_queued_jobs{role='fixer', lane='interactive', state='waiting'} == 1");
    prometheus.wait_for("playproof_findings_total{verdict='confirmed'}");
    collector.wait_for("designer: design");
    let fixer = start(&fleet, &compose, &|name| name == "fixer").remove(0);
    model.wait_for_call(1);
    fixer.signal("TERM");
    wait_until_unready(the("fixer", &compose), "draining");
    assert_serves_the_run(the("viewer", &compose), &run);

    drop((doomed, fixer));
    fleet.nats[0].wipe();
    wait_until_unready(the("media", &compose), "the broker cannot be reached");
    fleet.nats[0].start();
    wait_until_ready(the("media", &compose), &mut media);
    media.signal("TERM");
    assert_eq!(media.finish().code, 0);

    // Last, so that Prometheus sees the others' counters at 0 before the lost job is queued again.
    let _stages = start(&fleet, &helm, &|name| name != "coordinator");
    let _coordinator = start(&fleet, &helm, &|name| name == "coordinator");
    model.wait_for_call(2);
    prometheus.wait_for(&format!(
        "playproof_model_tokens_total{{instance='127.0.0.1:{}'}} == bool 0",
        the("fixer", &helm).port
    ));
    prometheus.wait_for(
        "playproof_queued_jobs{role='fixer', state='taken'} and on() playproof_slots{stage='fixer'}",
    );
    assert_scalers_find_their_consumers(&objects, &fleet);
    laptop(&fleet, &format!("stop {run}"));
    model.may_answer.cancel();
    let root = collector.wait_for(&format!("run {run}"));
    assert_eq!(root.attributes["state"], "stopped");
    assert_eq!(laptop(&fleet, &format!("resume {run}"))["state"], "passed");
    assert_serves_the_run(the("viewer", &helm), &run);

    assert_eq!(collector.wait_for("resume").attributes["state"], "passed");
    wait_until("the last round arrives", || collector.named("round 1").len() == 2);
    let call = collector.wait_for("chat m");
    collector.assert_one_trace(text(&laptop(&fleet, &format!("status {run}"))["trace"]));
    assert_spans(&collector, &call);
    assert_dashboard_is_full(&prometheus, &root.attributes["service.name"]);

    fleet.minio = Minio::start(&fleet.project.path("elsewhere"));
    wait_until_unready(the("verifier", &helm), "the store cannot be reached");
}

fn assert_serves_the_run(viewer: &Container, run: &str) {
    assert!(ask(viewer, "/api/runs", VIEW_TOKEN).unwrap().1.contains(run));
    assert_eq!(ask(viewer, "/api/runs", "wrong").unwrap().0, 401);
}

/// By the request that KEDA makes.
fn assert_scalers_find_their_consumers(objects: &[Value], fleet: &Fleet) {
    let triggers = of_kind(objects, "ScaledObject").flat_map(|scaler| items(&scaler["spec"]["triggers"]));
    let mut lagging = Vec::new();
    for wanted in triggers.map(|trigger| &trigger["metadata"]) {
        let path = format!("/jsz?acc={}&consumers=true&config=true", text(&wanted["account"]));
        let state: Value = serde_json::from_str(&get(fleet.nats[0].monitor, &path).unwrap()).unwrap();
        let mut streams = items(&state["account_details"][0]["stream_detail"]);
        let stream = streams.find(|stream| stream["name"] == wanted["stream"]).unwrap();
        let consumer =
            items(&stream["consumer_detail"]).find(|found| found["name"] == wanted["consumer"]).unwrap();
        if consumer["num_pending"] != 0 || consumer["num_ack_pending"] != 0 {
            lagging.push(text(&wanted["consumer"]));
        }
    }
    assert_eq!(lagging, ["fixer-interactive"]);
}

fn assert_spans(collector: &Collector, call: &Span) {
    let spans = collector.spans();
    let services: BTreeSet<_> =
        spans.iter().map(|span| &span.attributes["service.name"]["playproof-".len()..]).collect();
    assert_eq!(
        services,
        ["coordinator", "critic", "designer", "fixer", "media", "recorder", "verifier"].into()
    );
    let parent_of = |id: &str| spans.iter().find(|span| span.id == id).unwrap();
    for job in spans.iter().filter(|span| span.attributes.get("attempt").is_some_and(|number| number == "1"))
    {
        let mut waits = spans
            .iter()
            .filter(|wait| wait.name == "queued" && wait.attributes["job"] == job.attributes["job"]);
        assert!(
            waits
                .any(|Span { nanoseconds: (began, ended), .. }| began < ended && *ended <= job.nanoseconds.0)
        );
        assert!(parent_of(&job.parent).name.starts_with("round "));
    }

    let asked = parent_of(&call.parent);
    assert_eq!((&*asked.name, &*asked.attributes["attempt"]), ("fixer: ask the fixer", "2"));
    assert_eq!(parent_of(&asked.parent).name, "round 1");
    for (name, value) in [
        ("operation.name", "chat"),
        ("provider.name", "openai"),
        ("request.model", "m"),
        ("usage.input_tokens", "1000"),
        ("usage.output_tokens", "100"),
    ] {
        assert_eq!(call.attributes[&format!("gen_ai.{name}")], value);
    }
    assert!(!format!("{spans:?}").contains(MODEL_KEY));
}

fn assert_dashboard_is_full(prometheus: &Prometheus, root_service: &str) {
    let read = |name: &str| std::fs::read_to_string(checkout().join("deploy/grafana").join(name)).unwrap();
    let dashboard: Value = serde_json::from_str(&read("playproof.json")).unwrap();
    let provisioned: Value = serde_saphyr::from_str(&read("datasources.yaml")).unwrap();
    for panel in dashboard["panels"].as_array().unwrap() {
        let source =
            items(&provisioned["datasources"]).find(|source| source["uid"] == panel["datasource"]["uid"]);
        for target in panel["targets"].as_array().unwrap() {
            match text(&source.unwrap()["type"]) {
                "jaeger" => assert_eq!(target["service"], root_service),
                _ => prometheus.wait_for(
                    &text(&target["expr"]).replace("$__rate_interval", "5m").replace("$__range", "1h"),
                ),
            }
        }
    }
    prometheus.wait_for("sum(playproof_model_tokens_total{model='m', role='fixer'}) == 1100");
    prometheus.wait_for("sum(playproof_model_dollars_total) == 0.002");
    prometheus.wait_for("sum(playproof_retries_total{stage='fixer'}) == 1");
    prometheus.wait_for("sum(playproof_runs_total{state='passed'}) == 1");
}
