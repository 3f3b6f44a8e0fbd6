//! What models say counts only once it is verified. A loopback server stands in for the model.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::harness::{Project, WALK, check, confirmed_kinds, wait_until};

const KEY: &str = "sk-stand-in-0123456789";

/// Speaks as OpenAI does, and gives its replies in turn. A number is an HTTP error.
struct Model {
    prompts: Arc<Mutex<Vec<String>>>,
    _runtime: tokio::runtime::Runtime,
}

impl Model {
    fn start(project: &Project, replies: impl IntoIterator<Item = Value>) -> Self {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        project.write(
            "playproof.toml",
            format!("[models.it]\nmodel = 'openai/m'\nurl = '{url}'\nkey_variable = 'ITS_KEY'"),
        );
        project.write(".env", format!("ITS_KEY={KEY}\n"));
        let (prompts, replies) =
            (Arc::<Mutex<Vec<String>>>::default(), Arc::new(Mutex::new(VecDeque::from_iter(replies))));
        let seen = prompts.clone();
        let handler = async move |prompt: String| {
            seen.lock().unwrap().push(prompt);
            let reply = replies.lock().unwrap().pop_front().unwrap_or(json!(400));
            let status = axum::http::StatusCode::from_u16(reply.as_u64().unwrap_or(200) as u16).unwrap();
            let choice = json!({ "message": { "content": reply.to_string() }, "finish_reason": "stop" });
            let body =
                json!({ "choices": [choice], "usage": { "prompt_tokens": 1000, "completion_tokens": 100 } });
            (
                status,
                [("retry-after", "1")],
                if reply.is_number() { format!("no, {KEY}") } else { body.to_string() },
            )
        };
        let app = axum::Router::new().fallback(handler).layer(axum::extract::DefaultBodyLimit::disable());
        runtime.spawn(axum::serve(listener, app).into_future());
        Self { prompts, _runtime: runtime }
    }

    fn prompts(&self) -> Vec<String> {
        self.prompts.lock().unwrap().clone()
    }
}

fn claim(kind: &str, subject: &str, cel: Option<&str>) -> Value {
    json!({ "kind": kind, "subject": subject, "summary": subject, "clip": "speedrunner", "from_tick": 0, "to_tick": 9999, "cel": cel })
}

fn critique(claims: &[Value], rests_on: &[&str]) -> Value {
    json!({ "claims": claims, "ratings": [{ "check": "critic_feel", "passes": true, "reason": "fine", "rests_on": rests_on }] })
}

fn with_verdict<'a>(version: &'a Value, verdict: &str) -> Vec<&'a str> {
    let findings =
        version["findings"].as_array().unwrap().iter().filter(|finding| finding["verdict"] == verdict);
    let mut subjects: Vec<_> = findings.map(|finding| finding["subject"].as_str().unwrap()).collect();
    subjects.sort();
    subjects
}

#[test]
fn of_five_invented_faults_and_three_real_ones_the_three_get_through_and_a_repeat_makes_no_call() {
    let claims = [
        claim("goal_unreachable", "goal", None),
        claim("item_unreachable", "gem", None),
        claim("runtime_error", "a crash", None),
        claim("out_of_bounds", "falls out", None),
        claim("other", "dies often", Some("events.exists(e, e.kind == 'death')")),
        claim("other", "never leaves the ground", Some("samples.all(s, s.player.y == 0.0)")),
        claim("other", "one item only", Some("metrics.item_count == 1")),
        claim("other", "won in seconds", Some("events.exists(e, e.kind == 'win' && e.tick < 600)")),
    ];
    let project = Project::new();
    let model = Model::start(
        project.write("game.html", WALK.replace("ON_GEM", "")),
        [critique(&claims, &["dies often"])],
    );
    let report = project.json("test game.html --role critic=it", 0);
    let version = &report["versions"][0];
    assert_eq!(
        with_verdict(version, "confirmed"),
        ["never leaves the ground", "one item only", "won in seconds"]
    );
    assert_eq!(with_verdict(version, "contradicted"), ["a crash", "dies often", "falls out", "gem", "goal"]);
    assert_eq!(check(version, "critic_feel")["result"], "unknown", "it rests on a contradicted claim");
    assert!(model.prompts()[0].contains("data:image/jpeg;base64,/9j/"));

    let repeat = project.json("test game.html --role critic=it", 0);
    assert_eq!((model.prompts().len(), &repeat["usage"]["cached_calls"]), (1, &json!(1)));
    assert_eq!(repeat["versions"][0]["score"], version["score"]);
}

#[test]
fn a_bad_key_a_rate_limit_and_a_kill_lose_nothing_and_a_failing_critic_earns_nothing() {
    let project = Project::new();
    let model = Model::start(
        project.write("game.html", WALK.replace("ON_GEM", "")),
        [json!(401), json!(429), json!("no"), json!("no")],
    );
    let refused = project.run("test game.html --role critic=it");
    assert!(refused.code == 3 && refused.stdout.contains("check ITS_KEY"), "{refused:?}");

    let command = project.start("resume last");
    wait_until("both replies are stored", || project.stored("answers").len() == 2);
    drop(command);
    let report = project.json("resume last", 0);
    assert_eq!((model.prompts().len(), &report["usage"]["output_tokens"]), (4, &json!(200)));
    let version = &report["versions"][0];
    assert_eq!(check(version, "critic_feel")["result"], "unknown");
    assert!(version["score"].as_f64() < project.json("test game.html", 0)["versions"][0]["score"].as_f64());

    assert!(!refused.stdout.contains(KEY) && !refused.stderr.contains(KEY));
    for file in walkdir::WalkDir::new(project.path("home"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.path().is_file())
    {
        assert!(!String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains(KEY), "{file:?}");
    }
}

#[test]
fn a_broken_policy_is_mended_and_never_blamed_on_the_game_and_a_panel_sees_its_play() {
    let policy = |source| json!({ "policies": [{ "name": "walk", "shows": [], "source": source }] });
    let project = Project::new();
    let replies = [
        policy("function act(state) { return state.nothing.here; }"),
        policy("const act = () => ['right', 'use'];"),
    ];
    let panel = std::iter::repeat_n(critique(&[], &[]), 5);
    let model = Model::start(
        project.write("game.html", WALK.replace("ON_GEM", "")),
        replies.into_iter().chain(panel),
    );
    let version = &project.json("test game.html --model it --panel", 0)["versions"][0];
    assert!(model.prompts()[6].contains("From the critic of the policy 1 walk clip"));
    assert_eq!(check(version, "critic_feel")["result"], "pass");
    assert!(model.prompts()[1].contains("reading 'here'"));
    assert_eq!(
        (confirmed_kinds(version), &version["play"]["notes"]),
        (vec![], &json!(["policy 1 walk won 8 of 8 episodes"]))
    );
    assert_eq!(version["media"]["clips"][3]["label"], "policy 1 walk");
}

#[test]
fn fixes_that_delete_the_hard_part_or_fake_a_win_lose_to_an_honest_one() {
    let project = Project::new();
    let walled = WALK.replace("ON_GEM", "").replace("Math.min(10,", "Math.min(7,");
    project.write("game/index.html", walled).write("doc.md", "# Walk\n\n- Collect 1 gem.\n");
    let fix = |edits: &[(&str, &str)]| {
        let edits = edits
            .iter()
            .map(|(find, replace)| json!({ "path": "index.html", "find": find, "replace": replace }));
        json!({ "read": [], "edits": edits.collect::<Value>(), "notes": [{ "ids": ["completable"], "change": "The goal can be reached" }] })
    };
    let replies = [
        fix(&[("s.x > 9 &&", "s.x > 6 &&"), ("x: 9.5", "x: 6.5")]),
        fix(&[("status: s.won ?", "status: s.x > 5.5 ?")]),
        fix(&[("Math.min(7,", "Math.min(10,")]),
    ];
    let model = Model::start(&project, replies);
    let report = project.json("run doc.md --from game --role fixer=it", 0);
    let versions = report["versions"].as_array().unwrap();
    assert_eq!(confirmed_kinds(&versions[0]), ["goal_unreachable"]);
    assert_eq!(
        versions.iter().map(|version| &version["kept"]).collect::<Vec<_>>(),
        [true, false, false, true],
        "{report:#}"
    );
    assert_eq!(versions[2]["reason"], "it reports a win though no play reaches the goal");
    assert!(model.prompts()[1].contains("shortens the way to the goal"), "the fixer is told why it lost");
}
