use playproof_model::Rehearsal;
use playproof_proto::web::Playtest;
use playproof_proto::{
    Candidate, Check, CheckResult, Claim, Demand, Finding, FindingKind, Game, RejectedFix, Requirement,
    Reviewed, Spec, Task, Test, Verdict,
};
use serde_json::{Value, json};

use super::*;

const STRANGER: [(&str, &str); 3] = [
    ("index.html", "<script src='game.js'></script><script src='art.js'></script>"),
    ("game.js", "const speed = 1;\n"),
    ("art.js", "const tint = 'red';\n"),
];

struct Bench {
    rehearsal: Rehearsal,
    task: FixTask,
}

impl Bench {
    async fn new(roles: &[ModelRole], files: impl IntoIterator<Item = (&str, &str)>) -> Self {
        let rehearsal = Rehearsal::new(roles);
        let blobs = &rehearsal.blobs;
        let files = files.into_iter().map(|(path, text)| (path.to_owned(), text.to_owned().into()));
        let files = blobs.put_files(files.collect()).await.unwrap();
        let base = Reviewed {
            game: blobs
                .put(&Game { entry: "index.html".to_owned(), files, ..Game::default() })
                .await
                .unwrap(),
            playtest: Some(blobs.put(&Playtest::default()).await.unwrap()),
            checks: Vec::new(),
            findings: vec![
                finding("dull", FindingKind::Other, Verdict::Unverifiable),
                finding("easy", FindingKind::TrivialWin, Verdict::Confirmed),
                finding("crash", FindingKind::RuntimeError, Verdict::Confirmed),
            ],
        };
        let spec = blobs.put(&Spec::default()).await.unwrap();
        Self {
            rehearsal,
            task: FixTask { template: None, spec, seed: 1, base, history: Vec::new(), rejected: Vec::new() },
        }
    }

    async fn fix(&mut self, replies: &[Value]) -> Reply {
        let fix = async |conversation: &mut Conversation<'_>| crate::fix(&self.task, conversation).await;
        self.rehearsal.perform(Task::Fix(self.task.clone()), replies, fix).await.unwrap()
    }

    fn prompt(&self, index: usize) -> &str {
        &self.rehearsal.asked[index].1
    }
}

fn finding(id: &str, kind: FindingKind, verdict: Verdict) -> Finding {
    let (subject, summary) = ("goal".to_owned(), format!("it is {id} (game.js:1)"));
    let claim = Claim {
        kind,
        subject,
        summary,
        tape: None,
        ticks: (0, 0),
        place: None,
        test: Test::BuiltIn,
        by_model: false,
    };
    Finding { id: id.to_owned(), ..Finding::new(claim, verdict, String::new()) }
}

fn check(id: &str, note: &str) -> Check {
    Check {
        id: id.to_owned(),
        criterion: String::new(),
        result: CheckResult::Fail,
        expected: None,
        measured: None,
        unit: String::new(),
        line: None,
        note: note.to_owned(),
        findings: Vec::new(),
    }
}

fn speed(value: &str, id: &str) -> Value {
    json!({
        "edits": [{ "path": "game.js", "find": "1", "replace": value }],
        "notes": [{ "ids": [id], "change": format!("Speed {value}.") }],
    })
}

fn games(reply: Reply) -> Vec<Candidate> {
    let Reply::Done(Output::Games(games)) = reply else { panic!("{reply:?}") };
    games
}

fn reason(reply: Reply) -> String {
    let Reply::Done(Output::NoFix { reason }) = reply else { panic!("{reply:?}") };
    reason
}

#[tokio::test]
async fn the_fixer_gets_the_plan_and_ranked_evidence_and_must_cite_known_ids() {
    let mut bench = Bench::new(&[ModelRole::Designer, ModelRole::Fixer], STRANGER).await;
    bench.rehearsal.direction.notes = vec!["faster".to_owned()];
    bench.task.base.checks = vec![check("performance", "a frame costs 21.7 ms")];
    let plan = json!({ "steps": [{ "ids": ["crash", "note_1"], "change": "Hurry." }] });
    let fixed = games(bench.fix(&[plan, speed("2", "polish"), speed("2", "crash")]).await);
    assert_eq!(fixed[0].notes, ["crash: Speed 2."]);

    assert_eq!(bench.rehearsal.asked[0].0, ModelRole::Designer);
    let order = [
        "const tint",
        "it is crash",
        "it is easy",
        "performance (fail)",
        "\"faster\"",
        "it is dull",
        "Hurry.",
    ];
    assert!(order.map(|text| bench.prompt(1).find(text).expect(text)).is_sorted());
    assert!(!bench.prompt(1).contains("21.7"), "a timing would spoil the cache");
    assert!(bench.prompt(2).contains("\"polish\" is not an id"));
}

#[tokio::test]
async fn candidates_differ_and_one_bad_reply_spoils_no_other() {
    let mut bench = Bench::new(&[ModelRole::Fixer], STRANGER).await;
    bench.rehearsal.direction.candidates = 3;
    let read = json!({ "read": ["art.js"] });
    let replies = [read, speed("(", "easy"), speed("3", "easy"), speed(")", "easy"), speed("2", "easy")];
    let notes: Vec<_> = games(bench.fix(&replies).await).into_iter().flat_map(|game| game.notes).collect();
    assert_eq!(notes, ["easy: Speed 2.", "easy: Speed 3."]);
    assert!(
        bench.prompt(0).contains("smallest change that mends")
            && bench.prompt(1).contains("only the first fault")
    );
}

#[tokio::test]
async fn a_rejected_fix_is_shown_and_cannot_be_repeated() {
    let mut bench = Bench::new(&[ModelRole::Fixer], STRANGER).await;
    let Candidate { game, notes, .. } = games(bench.fix(&[speed("2", "easy")]).await).remove(0);
    bench.task.rejected.push(RejectedFix { game, notes, reason: "it broke the jump".to_owned() });
    let reply = bench.fix(&[speed("2", "easy"), speed("2", "crash")]).await;
    assert!(
        bench.prompt(0).contains("Rejected: it broke the jump")
            && bench.prompt(0).contains("+const speed = 2;")
    );
    assert!(matches!(&reply, Reply::Unusable(cause) if cause.contains("has lost already")), "{reply:?}");
}

#[tokio::test]
async fn a_quick_repair_is_one_small_ask() {
    let mut bench = Bench::new(&[ModelRole::Designer, ModelRole::Fixer], STRANGER).await;
    bench.rehearsal.direction.candidates = 3;
    bench.task.base.playtest = None;
    assert_eq!(games(bench.fix(&[speed("2", "crash")]).await).len(), 1);
    assert!(bench.prompt(0).contains("const speed") && !bench.prompt(0).contains("const tint"));
}

#[tokio::test]
async fn a_kit_game_comes_with_its_guide_and_the_kits_own_repair() {
    let template = Template::named("platformer-2d").unwrap();
    let pit = r###"GAME.levels = [{ name: "Pit", rows: [...Array(8).fill(""), "P              G", "##            ##"] }];"###;
    let data = template.generate(&Spec::default(), 1).unwrap().source + pit;
    let files = template.game_files();
    let kit = files.iter().map(|(path, bytes)| (path.as_str(), str::from_utf8(bytes).unwrap()));
    let mut bench = Bench::new(&[ModelRole::Fixer], kit.chain([("data.js", data.as_str())])).await;
    bench.task.base.findings = vec![finding("far", FindingKind::GoalUnreachable, Verdict::Confirmed)];
    let declined = json!({ "notes": [{ "ids": ["far"], "change": "The doc wants it so." }] });
    assert!(reason(bench.fix(&[declined]).await).contains("The doc wants it so."));
    for shown in
        ["# The platformer-2d kit", "y=1: P 0, G 15\n  y=0: # 0..1, # 14..15", "far: added", "sound.js ("]
    {
        assert!(bench.prompt(0).contains(shown), "{shown}");
    }
}

#[tokio::test]
async fn a_sound_game_is_polished_and_a_hopeless_one_costs_no_call() {
    let mut bench = Bench::new(&[ModelRole::Fixer], STRANGER).await;
    bench.task.base.findings.truncate(1);
    assert_eq!(games(bench.fix(&[speed("2", "polish")]).await).len(), 1);

    let demand = Demand::Unsupported { reason: String::new() };
    let requirements = vec![Requirement { id: "engine".to_owned(), line: 1, text: String::new(), demand }];
    bench.task.spec = bench.rehearsal.blobs.put(&Spec { requirements, ..Spec::default() }).await.unwrap();
    bench.task.base.checks = vec![check("engine", "")];
    assert!(reason(bench.fix(&[]).await).contains("no edit can meet"));

    let bundle = ";".repeat(MAX_READ_BYTES + 1);
    let mut bench = Bench::new(&[ModelRole::Fixer], [STRANGER[0], ("game.js", &bundle)]).await;
    assert!(reason(bench.fix(&[]).await).contains("no script of at most"));
}
