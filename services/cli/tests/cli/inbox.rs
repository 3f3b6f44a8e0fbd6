//! An outside agent as the model, through the inbox and through MCP.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{Project, Running, SMALL_DOC, checkout, wait_until};

/// The answers in `replayed/` are model-written. They edit the kit's files, so a change to the lines that they
/// find needs the same change there.
#[test]
fn a_models_answers_build_a_game_that_the_kit_alone_cannot() {
    let folder = checkout().join("services/cli/tests/cli/replayed");
    let mut answers: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    answers.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    answers.sort();
    let project = Project::new();
    project.write("doc.md", std::fs::read(folder.join("doc.md")).unwrap());
    let mut command = project.start("run doc.md --model inbox --json");
    for (number, answer) in answers.iter().enumerate() {
        let waiting = || project.json("inbox list", 0)["requests"][0].clone();
        wait_until("a request waits", || {
            std::thread::sleep(std::time::Duration::from_millis(300));
            !waiting().is_null() || project.path("home/store/summaries").exists()
        });
        let (request, name) = (waiting(), answer.file_stem().unwrap().to_str().unwrap());
        assert_eq!(request["role"], name[3..], "{}", project.run("report last").stdout);
        let id = request["id"].as_str().unwrap();
        if number == 0 {
            assert_eq!(project.json("status last", 0)["state"], "waiting");
            assert!(project.run(&format!("inbox show {id}")).stdout.contains("schema"));
            project.write("slip.json", "{}").json(&format!("inbox answer {id} slip.json"), 2);
            drop(command);
            command = project.start("resume last --json");
        }
        project
            .write("answer.json", std::fs::read(answer).unwrap())
            .json(&format!("inbox answer {id} answer.json"), 0);
    }
    assert_eq!(command.finish().json(0)["usage"]["calls"], answers.len());
}

#[test]
fn an_mcp_client_starts_a_run_and_is_its_critic() {
    let project = Project::new();
    let mut server = Running::of(project.write("doc.md", SMALL_DOC).command("mcp").stdin(Stdio::piped()));
    project.write("playproof.toml", "[roles]\ncritic = 'inbox'");
    let child = server.0.as_mut().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut send = |method: &str, params: Value| {
        writeln!(
            input,
            "{}",
            json!({ "jsonrpc": "2.0", "id": fastrand::u32(..), "method": method, "params": params })
        )
        .unwrap();
        let reply: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        if method == "initialize" {
            writeln!(input, "{}", json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }))
                .unwrap();
        }
        reply["result"].clone()
    };
    send(
        "initialize",
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } }),
    );
    assert_eq!(send("tools/list", json!({}))["tools"].as_array().unwrap().len(), 7);
    let mut call = |name: &str, arguments: Value| {
        let mut result = send("tools/call", json!({ "name": name, "arguments": arguments }));
        while result.to_string().contains("is still going") {
            result = send("tools/call", json!({ "name": "wait", "arguments": { "id": "last" } }));
        }
        result
    };

    let refused = call("test", json!({ "game": "--help" }));
    assert!(
        refused["isError"] == true && refused.to_string().contains("cannot open the game --help"),
        "{refused}"
    );
    assert!(call("run", json!({ "doc": "doc.md", "seed": 3 })).to_string().contains("waits for you"));
    let id = project.json("inbox list", 0)["requests"][0]["id"].clone();
    assert_eq!(call("inbox_show", json!({ "id": id }))["content"][2]["mimeType"], "image/jpeg");
    let answer = json!({ "claims": [], "ratings": [{ "check": "critic_feel", "passes": true, "reason": "clear", "rests_on": [] }] });
    assert!(call("inbox_answer", json!({ "id": id, "answer": answer })).to_string().contains("PASSED"));
}
