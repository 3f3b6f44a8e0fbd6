use playproof_model::Rehearsal;
use playproof_proto::{BuildTask, Task};
use serde_json::{Value, json};

use super::*;

async fn perform(replies: &[Value]) -> (Rehearsal, Reply) {
    let mut rehearsal = Rehearsal::new(&[ModelRole::Builder]);
    let demand = Demand::Rated { look_for: "a night sky".to_owned() };
    let spec = Spec {
        template: Some("platformer-2d".to_owned()),
        doc: "It is dark.".to_owned(),
        requirements: vec![Requirement { id: "dark".to_owned(), line: 1, text: "dark".to_owned(), demand }],
        ..Spec::default()
    };
    let task = BuildTask { template: None, spec: rehearsal.blobs.put(&spec).await.unwrap(), seed: 1 };
    let build = async |conversation: &mut Conversation<'_>| crate::build(&task, conversation).await;
    let reply = rehearsal.perform(Task::Build(task.clone()), replies, build).await.unwrap();
    (rehearsal, reply)
}

fn darken(replace: &str) -> Value {
    json!({
        "edits": [{ "path": "common/pixels.js", "find": "const PAPER = ", "replace": replace }],
        "notes": [{ "ids": ["dark"], "change": "Dimmed\nthe paper." }],
    })
}

#[tokio::test]
async fn the_model_reads_an_outlined_file_and_edits_the_kits_game() {
    let (rehearsal, reply) =
        perform(&[json!({ "read": ["common/pixels.js"] }), darken("const PAPER = '#888' || ")]).await;
    let [(_, first), (_, second)] = &rehearsal.asked[..] else { panic!("it asks twice") };
    for shown in [
        "const GAME = ",
        "function stepSimulation",
        "common/pixels.js (",
        "Level 1, ",
        "has not built\n\ndark",
    ] {
        assert!(first.contains(shown), "{shown}");
    }
    assert!(!first.contains("const PAPER = ") && second.contains("const PAPER = "));
    assert!(!first.contains("rehearsal"), "a run's id would spoil the cache");

    let Reply::Done(Output::Games(games)) = reply else { panic!("{reply:?}") };
    assert_eq!(games[0].notes, ["dark: Dimmed the paper."]);
    let files =
        Files::load(rehearsal.blobs.get(&games[0].game).await.unwrap(), &rehearsal.blobs).await.unwrap();
    assert!(files.text("common/pixels.js").unwrap().contains("'#888'") && files.text("data.js").is_some());
}

#[tokio::test]
async fn a_reply_that_stays_bad_fails_with_its_cause() {
    let read = json!({ "read": ["sound.js"] });
    let (rehearsal, reply) = perform(&[read.clone(), read, darken("const PAPER = = ")]).await;
    assert!(rehearsal.asked[2].1.contains("no more files can be read"));
    assert!(
        matches!(&reply, Reply::Unusable(cause) if cause.contains("common/pixels.js has a syntax error")),
        "{reply:?}"
    );
}
