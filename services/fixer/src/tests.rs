use playproof_proto::web::{Approach, Playtest, Point, Reach, Recording, Search};
use playproof_proto::{
    Candidate, Finding, FindingKind, Key, RejectedFix, Reviewed, Spec, Tape, Test, Verdict,
};
use playproof_store::Store;

use super::*;

const WIDE_PIT: &str = r###"GAME.levels = [{ name: "Pit", rows: [...Array(8).fill(""), "P              G", "##            ##"] }];"###;

struct Bench {
    blobs: Blobs,
    task: FixTask,
}

impl Bench {
    /// A kit game whose data file ends with this edit, and one finding that its goal is out of reach.
    async fn new(edit: &str) -> Self {
        let blobs = Store::in_memory().blobs(&"run".parse().unwrap());
        let template = Template::named("platformer-2d").unwrap();
        let source = template.generate(&Spec::default(), 1).unwrap().source + edit;
        let kit = template.game_files().into_iter();
        let files =
            blobs.put_files(kit.chain([("data.js".to_owned(), source.into())]).collect()).await.unwrap();
        let kind = FindingKind::GoalUnreachable;
        let finding = Finding {
            id: "f-goal".to_owned(),
            kind,
            subject: "goal".to_owned(),
            verdict: Verdict::Confirmed,
            severity: kind.severity(),
            summary: String::new(),
            evidence: String::new(),
            test: Test::BuiltIn,
            tape: None,
            tick: None,
            place: None,
            clip: None,
            on_new_ground: false,
        };
        let base = Reviewed {
            game: blobs.put(&Game { files, ..Game::default() }).await.unwrap(),
            playtest: Some(blobs.put(&Playtest::default()).await.unwrap()),
            checks: Vec::new(),
            findings: vec![finding],
        };
        let task = FixTask {
            template: None,
            spec: blobs.put(&Spec::default()).await.unwrap(),
            seed: 1,
            base,
            history: Vec::new(),
            rejected: Vec::new(),
        };
        Self { blobs, task }
    }

    /// Answers that only the proposal in this place reaches the goal. Gives the proposals and the result.
    async fn fix_with_winner(&self, winner: usize) -> (Vec<Key<Game>>, Output) {
        let tasks = match fix_by_kit(&self.task, &[], &self.blobs).await.unwrap() {
            Reply::Need(tasks) => tasks,
            Reply::Done(output) => return (Vec::new(), output),
            other => panic!("{other:?}"),
        };
        let (mut games, mut outputs) = (Vec::new(), Vec::new());
        for (index, task) in tasks.into_iter().enumerate() {
            let playproof_proto::Task::Experiment(experiment) = task else { panic!("{task:?}") };
            games.push(experiment.game);
            let nearest = Approach { tape: Tape::default(), place: Point::default(), target: None };
            let goal =
                if index == winner { Reach::Reached(Tape::default()) } else { Reach::Undecided { nearest } };
            let recording = Recording::Search(Search { goal, ticks: 1, ..Search::default() });
            outputs.push(Output::Recorded(self.blobs.put(&recording).await.unwrap()));
        }
        let Reply::Done(output) = fix_by_kit(&self.task, &[outputs], &self.blobs).await.unwrap() else {
            panic!()
        };
        (games, output)
    }

    async fn refusal(&self) -> String {
        let (_, Output::NoFix { reason }) = self.fix_with_winner(0).await else { panic!("it made a fix") };
        reason
    }
}

#[tokio::test]
async fn play_picks_the_proposal_and_the_notes_name_the_finding() {
    let (proposals, output) = Bench::new(WIDE_PIT).await.fix_with_winner(1).await;
    let Output::Games(mut games) = output else { panic!("{output:?}") };
    let Candidate { game, notes, .. } = games.remove(0);
    assert_eq!(game, proposals[1]);
    assert!(notes[0].starts_with("f-goal: added"), "{notes:?}");
}

#[tokio::test]
async fn a_rejected_fix_is_never_offered_again() {
    let mut bench = Bench::new(WIDE_PIT).await;
    while let (_, Output::Games(mut games)) = bench.fix_with_winner(0).await {
        let Candidate { game, notes, .. } = games.remove(0);
        assert!(bench.task.rejected.iter().all(|attempt| attempt.game != game));
        bench.task.rejected.push(RejectedFix { game, notes, reason: String::new() });
    }
    assert!(bench.task.rejected.len() >= 2);
    assert_eq!(bench.refusal().await, "the builtin fixer has no untried repair for f-goal");
}

#[tokio::test]
async fn what_cannot_be_fixed_gets_its_reason() {
    assert!(Bench::new("}").await.refusal().await.contains("cannot work with data.js"));

    let mut bench = Bench::new(WIDE_PIT).await;
    bench.task.base.findings[0].verdict = Verdict::Unverifiable;
    assert!(bench.refusal().await.contains("no confirmed finding"));

    bench.task.base.game = bench.blobs.put(&Game::default()).await.unwrap();
    assert!(bench.refusal().await.contains("only games made from one of Playproof's kits"));
}

#[tokio::test]
async fn generated_art_is_not_taken_for_an_edit_to_undo() {
    let mut bench = Bench::new("").await;
    let mut game = bench.blobs.get(&bench.task.base.game).await.unwrap();
    let art = bench.blobs.put_file("const ASSETS = { hero: 'data:,' };", "bin").await.unwrap();
    let edit = bench.blobs.put_file("throw 1;", "bin").await.unwrap();
    game.files.extend([(playproof_proto::ASSETS_FILE.to_owned(), art), ("main.js".to_owned(), edit)]);
    bench.task.base.game = bench.blobs.put(&game).await.unwrap();
    bench.task.base.findings[0].kind = FindingKind::InsideSolid;
    let reply = fix_by_kit(&bench.task, &[], &bench.blobs).await.unwrap();
    let Reply::Done(Output::Games(games)) = reply else { panic!("{reply:?}") };
    assert_eq!(games[0].notes, ["f-goal: restored main.js from the kit"]);
}
