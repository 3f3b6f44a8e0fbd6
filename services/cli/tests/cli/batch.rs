//! Batches as users start them. Their statistics and their sharing of money are tested in `playproof-batch`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::fleet::Fleet;
use crate::harness::{Project, Running, SMALL_DOC, WALK, wait_until};

/// One field of each run.
fn column(document: &Value, field: &str) -> Value {
    document["runs"].as_array().unwrap().iter().map(|run| run[field].clone()).collect()
}

#[test]
fn a_dry_run_lists_the_runs_and_bad_usage_is_refused_before_anything_is_stored() {
    let project = Project::new();
    project.write("docs/a.md", SMALL_DOC).write("docs/sub/a.md", "\0").write("game/index.html", WALK);
    project.write("playproof.toml", "[models.'openai/m']\nprice = { input = 1, output = 2 }");
    let plan = project.json("batch docs --model builtin,openai/m --seed 4 --seeds 2 --dry-run", 0);
    assert_eq!(column(&plan, "seed"), json!([4, 5, 4, 5, 4, 5, 4, 5]));
    assert_eq!(column(&plan, "state")[3], "planned");
    assert_eq!((&plan["runs"][4]["name"], &plan["runs"][4]["state"]), (&json!("sub/a.md"), &json!("failed")));
    let shares = project.run("batch docs --judge openai/m --seeds 2 --max-cost 9 --dry-run").stdout;
    assert!(shares.contains("at most $4.0000 for a run, and $1.0000 for a design"), "{shares}");

    for (words, cause) in [
        ("batch docs missing", "cannot open missing"),
        ("batch docs/sub", "no input can be used"),
        ("batch docs --detach", "needs workers"),
        ("batch docs --judge openai/unpriced --max-cost 5", "needs the price of openai/unpriced"),
        ("batch docs --seeds 99999", "the limit is 100000"),
        ("batch game --model openai/m", "only tested"),
        ("compare last last", "there is no batch"),
    ] {
        let error = project.json(words, 2)["error"].to_string();
        assert!(error.contains(cause), "{words}: {error}");
    }
    assert_eq!(project.json("status", 0), json!({ "runs": [], "batches": [] }));
}

#[test]
fn games_are_tested_past_a_bad_one_and_two_batches_are_paired_by_path() {
    let project = Project::new();
    project.write("old/walk.html", "<!doctype html><script>throw new Error('no')</script>");
    project.write("new/walk.html", WALK.replace("ON_GEM", "")).write("new/=empty.md", "");
    let old = project.json("batch old --slots 1", 1);
    let new = project.json("batch new --slots 1 --csv out/runs.csv --html out/batch.html", 1);
    assert_eq!(
        (column(&old, "state"), column(&new, "outcome")),
        (json!(["short"]), json!(["refused", "passed"]))
    );
    assert_eq!(new["models"][1]["pass_rate"]["value"], 1.0);
    assert!(project.read("out/runs.csv").contains("\"'=empty.md\""));
    assert!(project.read("out/batch.html").contains("=empty.md"));

    let (id, run) = (old["batch"].as_str().unwrap(), old["runs"][0]["run"].as_str().unwrap());
    assert_eq!(project.json(&format!("report {}", &id[id.len() - 6..]), 1), old);
    assert_eq!(project.json("status last", 0), new);
    assert_eq!(project.json(&format!("report {run}"), 1)["score"], old["runs"][0]["score"]);
    project.json(&format!("resume {run}"), 2);
    let comparison = &project.json(&format!("compare {id} last"), 0)["comparisons"][0];
    assert_eq!((&comparison["pairs"][0]["name"], &comparison["better"]), (&json!("walk.html"), &json!(1)));
    assert_eq!(
        (&comparison["pass_rate"]["value"], &comparison["exam_differences"]),
        (&json!(1.0), &json!([]))
    );
}

#[test]
fn a_fleet_freezes_one_spec_after_the_command_has_gone() {
    let fleet = Fleet::new(1);
    fleet.project.write("briefs.jsonl", r#"{"id": "sprung", "brief": "Ein Sprung ist 3 Kacheln hoch."}"#);
    let batch = fleet.json("batch briefs.jsonl --judge inbox --seeds 2 --detach", 0);
    assert_eq!(fleet.json("stop last", 0)["state"], "stopped");
    assert_eq!(fleet.json("resume last --detach", 0)["state"], "waiting");

    let _worker = fleet.worker("coordinator designer");
    let until = |what, words, is_so: fn(&Value) -> bool| {
        wait_until(what, || {
            std::thread::sleep(std::time::Duration::from_millis(300));
            is_so(&fleet.json(words, 0))
        });
        fleet.json(words, 0)
    };
    let inbox = until("the judge is asked", "inbox list", |inbox| inbox["requests"][0].is_object());
    let check =
        json!({ "measure": { "metric": "jump_height", "bound": "exactly", "value": 3, "unit": "tiles" } });
    let design = json!({
        "title": "Sprung", "template": "platformer-2d", "style": [], "tile_size": null, "frame_rate": null,
        "refusal": null, "reports": [], "assets": [], "aims": [],
        "requirements": [{ "line": 1, "quote": "3 Kacheln", "check": check }], "skipped": [], "assumptions": [],
    });
    fleet.project.write("design.json", design.to_string());
    fleet.json(&format!("inbox answer {} design.json", inbox["requests"][0]["id"].as_str().unwrap()), 0);

    let has_specs =
        |report: &Value| report["runs"].as_array().unwrap().iter().all(|run| run["spec"].is_string());
    let report = until("both runs have the spec", "status last", has_specs);
    let spec = &report["designs"][0]["spec"];
    assert_eq!(
        (column(&report, "spec"), column(&report, "run")),
        (json!([spec, spec]), column(&batch, "run"))
    );
    assert_eq!(report["usage"]["calls"], 1);
}

#[test]
fn repeating_a_submit_that_was_killed_completes_it() {
    let fleet = Fleet::new(1);
    fleet.project.write("doc.md", SMALL_DOC);
    let submit = || {
        let mut command = fleet.command("batch doc.md --seeds 300 --detach --json");
        Running::of(command.env_remove("PLAYPROOF_STORE"))
    };
    let killed = submit();
    wait_until("a run is created", || !fleet.project.stored("journal").is_empty());
    drop(killed);
    let before = fleet.project.json("status", 0);
    assert_eq!(before["batches"][0]["is_submitted"], false);

    let completed = submit().finish().json(0);
    assert_eq!(completed["batch"], before["batches"][0]["batch"]);
    let seeds: BTreeSet<_> =
        column(&completed, "seed").as_array().unwrap().iter().map(Value::as_u64).collect();
    assert_eq!((seeds.len(), fleet.project.stored("journal").len()), (300, 300));
}
