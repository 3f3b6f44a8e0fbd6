//! Shell scripts standing in for coding agents.

use playproof_proto::{Game, Reply};
use serde_json::{Value, json};

use crate::Bench;

async fn agent(script: &str, settings: &str) -> Bench {
    Bench::new(&format!("command = ['sh', '-c', '''{script}''']\n{settings}")).await
}

#[tokio::test]
async fn an_agent_gets_the_task_and_only_the_variables_named_for_it() {
    let script = r#"grep -q "Count the gems" && test -f .playproof/clip1-tick00090.jpg && test -n "$ITS_KEY" &&
        test -z "$OPENAI_API_KEY$CARGO_PKG_NAME" && echo "Here: {\"gems\": 3}""#;
    assert_eq!(agent(script, "variables = ['ITS_KEY']").await.count().await.unwrap().0, Ok(3));
}

#[tokio::test]
async fn the_reports_of_known_agents_give_the_answer_and_its_tokens() {
    let (answer, usage) = (r#"{"gems": 3}"#, json!({ "input_tokens": 70, "output_tokens": 7 }));
    for printed in [
        json!({ "type": "result", "is_error": false, "result": answer, "usage": usage }).to_string(),
        format!("{}\n{}", json!({ "item": { "type": "agent_message", "text": answer } }), json!({ "usage": usage })),
        json!({ "response": answer, "stats": { "models": { "m": { "tokens": { "prompt": 70, "candidates": 7 } } } } }).to_string(),
    ] {
        let (count, usage) = agent(&format!("cat <<\\END\n{printed}\nEND"), "").await.count().await.unwrap();
        assert_eq!((count, usage.tokens()), (Ok(3), 77), "{printed}");
    }
}

#[tokio::test]
async fn changes_to_the_scratch_copy_become_edits_and_links_are_not_followed() {
    let script = r#"echo new > a.js; rm b.js; ln -s ../task.md link.js; echo x > .hidden; echo "{\"gems\": 3}" > .playproof/answer.json"#;
    let mut bench = agent(script, "").await;
    let blobs = bench.store.blobs(&bench.job.run);
    let files = blobs
        .put_files(["a.js", "b.js", "c.js"].map(|name| (name.to_owned(), "old".into())).into())
        .await
        .unwrap();
    bench.question.workspace = Some(blobs.put(&Game { files, ..Game::default() }).await.unwrap());
    bench.count().await.unwrap().0.unwrap();
    let expected = json!([{ "path": "a.js", "find": null, "replace": "new\n" }, { "path": "b.js", "find": null, "replace": null }]);
    assert_eq!(serde_json::from_str::<Value>(&bench.last_answer.borrow()).unwrap()["edits"], expected);
}

#[tokio::test]
async fn an_agent_that_fails_or_overruns_stops_with_the_cause_and_no_key() {
    for (script, expected) in [
        ("echo bad key $ITS_KEY >&2; exit 3", "bad key [key]"),
        (
            r#"echo "{\"subtype\": \"success\", \"is_error\": true, \"result\": \"Please log in\"}""#,
            "Please log in",
        ),
        ("sleep 600", "no answer in 1 s"),
    ] {
        let timeout = if script.starts_with("sleep") { 1 } else { 600 };
        let outcome =
            agent(script, &format!("variables = ['ITS_KEY']\ntimeout = {timeout}")).await.count().await;
        assert!(matches!(&outcome, Err(Reply::Failed(cause)) if cause.contains(expected)), "{outcome:?}");
    }
}
