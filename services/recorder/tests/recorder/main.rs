//! The recorder's own tests of a game, in a real browser, on a small game with switchable quirks.

mod turns;

use playproof_browser::{Browser, BrowserSettings};
use playproof_proto::FindingKind::{self, *};
use playproof_proto::web::{ContractLevel, Experiment, Playtest, Recording, Ruling, Tested, Trial};
use playproof_proto::{Game, Input, Key, Output, PlayTask, Reply, Spec, Step, Tape, Task};
use playproof_recorder::Recorder;
use playproof_store::{Blobs, Store};

struct Studio {
    recorder: Recorder,
    blobs: Blobs,
}

impl Studio {
    fn new() -> Self {
        let recorder = Recorder::new(Browser::new(BrowserSettings::default()));
        Self { recorder, blobs: Store::in_memory().blobs(&"run".parse().unwrap()) }
    }

    async fn game(&self, quirks: &[&str]) -> PlayTask {
        let page = include_str!("corridor.html").replace("= QUIRKS", &format!("= {quirks:?}"));
        let files = [("index.html".to_owned(), self.blobs.put_file(page, "html").await.unwrap())].into();
        let game = Game { entry: "index.html".to_owned(), files, ..Game::default() };
        let (game, spec) =
            (self.blobs.put(&game).await.unwrap(), self.blobs.put(&Spec::default()).await.unwrap());
        PlayTask { game, spec, seed: 1 }
    }

    /// Holds one key from each tick until the next, and the last until `ticks`.
    async fn tape(&self, holds: &[(u32, &str)], ticks: u32) -> Key<Tape> {
        let mut steps = Vec::new();
        for (index, &(tick, code)) in holds.iter().enumerate() {
            steps.extend(
                holds[..index].last().map(|held| Step { tick, input: Input::KeyUp(held.1.to_owned()) }),
            );
            steps.push(Step { tick, input: Input::KeyDown(code.to_owned()) });
        }
        self.blobs.put(&Tape { seed: 1, ticks, steps }).await.unwrap()
    }

    async fn run(&self, task: &Task) -> Output {
        let Task::Experiment(task) = task else { panic!("{task:?}") };
        let Reply::Done(output) = self.recorder.experiment(task, &self.blobs).await.unwrap() else {
            panic!()
        };
        output
    }

    async fn test(&self, quirks: &[&str], experiment: Experiment) -> Tested {
        let task = self.game(quirks).await.tasks(vec![experiment]).remove(0);
        let Output::Recorded(key) = self.run(&task).await else { panic!() };
        match self.blobs.get(&key).await.unwrap() {
            Recording::Tested(tested) => tested,
            other => panic!("{quirks:?}: {other:?}"),
        }
    }

    async fn trial(&self, quirks: &[&str], kind: FindingKind, subject: &str, tape: &Key<Tape>) -> Ruling {
        let trial = Trial { kind, subject: subject.to_owned(), tape: tape.clone(), tick: 0, place: None };
        self.test(quirks, Experiment::Trials(vec![trial])).await.rulings.remove(0).1
    }

    async fn playtest(&self, quirks: &[&str]) -> Playtest {
        let (task, mut answers) = (self.game(quirks).await, Vec::new());
        loop {
            match self.recorder.playtest(&task, None, &[], &answers, &self.blobs).await.unwrap() {
                Reply::Done(Output::Played { playtest, .. }) => {
                    return self.blobs.get(&playtest).await.unwrap();
                }
                Reply::Need(tasks) => {
                    let mut outputs = Vec::new();
                    for task in &tasks {
                        outputs.push(self.run(task).await);
                    }
                    answers.push(outputs);
                }
                other => panic!("{other:?}"),
            }
        }
    }
}

/// The kind shown, or why none was.
fn outcome(ruling: &Ruling) -> String {
    match ruling {
        Ruling::Shown { sighting, .. } => sighting.kind.to_string(),
        Ruling::Absent { .. } => "absent".to_owned(),
        Ruling::Undecided { .. } => "undecided".to_owned(),
    }
}

#[tokio::test]
async fn a_trial_shows_a_fault_only_in_the_game_that_has_it() {
    let studio = Studio::new();
    let (right, left) = (studio.tape(&[(0, "KeyD")], 130).await, studio.tape(&[(0, "KeyA")], 60).await);
    let cases = [
        ("throws", RuntimeError, "", &right),
        ("open end", OutOfBounds, "", &left),
        ("hot respawn", DeathLoop, "", &right),
        ("dark", BlankScreen, "", &right),
        ("no left", InputIgnored, "left", &right),
        ("early win", FalseReport, "", &right),
        ("no hero", FalseReport, "", &right),
    ];
    for (quirk, kind, subject, tape) in cases {
        assert_eq!(outcome(&studio.trial(&[quirk], kind, subject, tape).await), kind.to_string(), "{quirk}");
        assert_eq!(outcome(&studio.trial(&["slow fade"], kind, subject, tape).await), "absent", "{kind}");
    }
    assert_eq!(outcome(&studio.trial(&[], InputIgnored, "use", &right).await), "undecided");
    assert_eq!(outcome(&studio.trial(&["open end"], Softlock, "", &left).await), "out_of_bounds");
}

#[tokio::test]
async fn a_shown_fault_comes_with_a_shorter_tape() {
    let studio = Studio::new();
    let dawdling = studio.tape(&[(0, "Space"), (900, "KeyD")], 1200).await;
    let ruling = studio.trial(&["throws"], RuntimeError, "", &dawdling).await;
    assert!(ruling.sighting().unwrap().tape.ticks < 200, "{ruling:?}");
}

#[tokio::test]
async fn another_speed_at_144_hz_is_a_fault_and_drift_is_not() {
    let studio = Studio::new();
    let (start, tape) = (studio.tape(&[], 0).await, studio.tape(&[(10, "KeyD")], 120).await);
    let cases = [
        (&[][..], "absent"),
        (&["variable step"], "absent"),
        (&["by the frame"], "refresh_rate_dependent"),
        (&["gravity by the frame"], "refresh_rate_dependent"),
        (&["black box"], "absent"),
        (&["black box", "by the frame"], "refresh_rate_dependent"),
    ];
    for (quirks, expected) in cases {
        let tested =
            studio.test(quirks, Experiment::RefreshRate { start: start.clone(), tape: tape.clone() }).await;
        assert_eq!(outcome(&tested.rulings[0].1), expected, "{quirks:?}: {tested:?}");
    }
}

#[tokio::test]
async fn one_held_key_wins_only_with_nothing_in_the_way() {
    let studio = Studio::new();
    let start = studio.tape(&[], 0).await;
    for (quirks, expected) in [(&[][..], "absent"), (&["no ember"], "trivial_win")] {
        let tested = studio
            .test(
                quirks,
                Experiment::TrivialWin { start: start.clone(), ticks: 400, level: ContractLevel::Observed },
            )
            .await;
        assert_eq!(outcome(&tested.rulings[0].1), expected);
    }
}

#[tokio::test]
async fn a_costly_frame_shows_in_the_cost_and_not_in_the_digests() {
    let studio = Studio::new();
    let repeat = Experiment::Repeat { tape: studio.tape(&[], 60).await };
    let (light, costly) = (studio.test(&[], repeat.clone()).await, studio.test(&["costly"], repeat).await);
    assert!(costly.frame_cost.unwrap() > 5.0 * light.frame_cost.unwrap(), "{light:?} {costly:?}");
    assert_eq!((light.digests.len(), &light.digests), (1, &costly.digests));
}

#[tokio::test]
async fn a_game_that_cannot_start_is_a_result() {
    let studio = Studio::new();
    let reply = studio.recorder.smoke(&studio.game(&["no start"]).await, &studio.blobs).await.unwrap();
    let Reply::Done(Output::Smoked(findings)) = reply else { panic!("{reply:?}") };
    assert!(
        matches!(&findings[..], [finding] if finding.is_blocking() && finding.summary.contains("no level 7"))
    );
    let reply = studio.recorder.smoke(&studio.game(&[]).await, &studio.blobs).await.unwrap();
    assert_eq!(reply, Reply::Done(Output::Smoked(Vec::new())));
}

#[tokio::test]
async fn a_black_box_that_takes_no_input_is_reported_the_same_way_twice() {
    let studio = Studio::new();
    let playtest = studio.playtest(&["black box", "deaf"]).await;
    assert!(!playtest.summary.reached_gameplay && playtest.summary.deterministic);
    assert!(playtest.rulings.iter().any(|(_, ruling)| outcome(ruling) == "input_ignored"));
    assert_eq!(playtest.summary, Studio::new().playtest(&["black box", "deaf"]).await.summary);
}
