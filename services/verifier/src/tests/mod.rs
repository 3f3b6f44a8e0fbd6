//! The verifier's decisions, on made-up playtests and with a scripted recorder.

mod checks;
mod claims;
mod expressions;
mod models;
mod retests;

use playproof_proto::web::{
    Approach, Experiment, Level, Measurement, Observation, Persona, PersonaPlay, Playback, Player, Playtest,
    Point, Reach, Recording, Ruling, Sample, Sighting, Tested, Trial,
};
use playproof_proto::{
    Baseline, Check, CheckResult, Claim, Clip, Demand, FindingKind, Footage, Judgement, Key, Media, Output,
    PlayTask, Reply, Requirement, Reviewed, Rubric, Spec, Tape, Target, Task, Test, Unit, Verdict,
    VerifyTask,
};
use playproof_store::{Blobs, Store};

/// A sound game, until a test changes it.
struct Scene {
    spec: Spec,
    playtest: Playtest,
    rubric: Rubric,
    claims: Vec<Claim>,
    best: Option<(Playtest, Judgement)>,
    baseline: Option<Baseline>,
    /// The faults that a trial of their kind shows.
    faults: Vec<Sighting>,
    /// Whether a trial that shows nothing came to the place.
    reaches: bool,
}

impl Scene {
    fn sound() -> Self {
        let mut playtest = Playtest {
            booted: true,
            has_world: true,
            opening: Some(state(0.0)),
            showcase: tape(600),
            personas: vec![newbie(80, (0.71, 0.87))],
            frame_cost: Some(0.4),
            ..Playtest::default()
        };
        (playtest.summary.reached_gameplay, playtest.summary.deterministic) = (true, true);
        playtest.search.goal = Reach::Reached(tape(600));
        playtest.search.items.insert("a".to_owned(), Reach::Reached(tape(60)));
        playtest.search.levels = vec![Level { start: at(0.0), goal: Some(at(50.0)), bounds: None }];
        playtest.search.visited = (0..50).map(|x| (x, 0)).collect();
        let tested =
            [FindingKind::RefreshRateDependent, FindingKind::TrivialWin, FindingKind::Nondeterministic];
        playtest.rulings = tested.map(|kind| (kind, Ruling::absent("tested"))).to_vec();
        let scene = Self {
            spec: Spec::default(),
            playtest,
            rubric: Rubric::default(),
            claims: Vec::new(),
            best: None,
            baseline: None,
            faults: Vec::new(),
            reaches: true,
        };
        scene.measures("input_delay", 0.017).measures("run_speed", 6.0)
    }

    fn measures(mut self, metric: &str, value: f64) -> Self {
        self.playtest.measurements.insert(metric.to_owned(), Measurement { value, tape: None });
        self
    }

    /// The doc asks for a metric in this range, in a unit that is `scale` times smaller.
    fn asks(mut self, metric: &str, min: f64, max: Option<f64>, scale: f64) -> Self {
        let unit = Unit { name: "u".to_owned(), scale };
        let target = Target { metric: metric.to_owned(), value: min, min: Some(min), max, unit };
        let demand = Demand::Measure(target);
        self.spec.requirements.push(Requirement {
            id: metric.to_owned(),
            line: 7,
            text: String::new(),
            demand,
        });
        self
    }

    /// A bot met this fault, and it replays.
    fn meets(mut self, kind: FindingKind, subject: &str, x: f64) -> Self {
        self.playtest.sightings.push(sighting(kind, subject, x));
        self.faults.push(sighting(kind, subject, x));
        self
    }

    /// One of the playtest's own tests showed this fault.
    fn proves(mut self, kind: FindingKind, subject: &str) -> Self {
        let sighting = Sighting { place: None, ..sighting(kind, subject, 0.0) };
        self.playtest.rulings.insert(0, (kind, Ruling::Shown { sighting, evidence: "tested".to_owned() }));
        self
    }

    /// The way to the goal ends at `x`.
    fn blocked_at(mut self, x: i32) -> Self {
        self.playtest.search.goal = unreachable(x.into(), 50.0);
        self.playtest.search.visited.retain(|cell| cell.0 <= x);
        self.playtest.personas = vec![newbie(0, (0.0, 0.04))];
        self
    }

    fn misses_item(mut self, id: &str, nearest: f64, x: f64) -> Self {
        self.playtest.search.items.insert(id.to_owned(), unreachable(nearest, x));
        self
    }

    async fn after(mut self, best: Self) -> Self {
        self.best = Some((best.playtest.clone(), best.judge().await));
        self
    }

    async fn judge(&self) -> Judgement {
        let blobs = Store::in_memory().blobs(&"run".parse().unwrap());
        // The tapes of the best version's findings are in the same run.
        for ticks in [120, 600] {
            blobs.put(&tape(ticks)).await.unwrap();
        }
        let game = Key::new("game".to_owned());
        let mut task = VerifyTask {
            play: PlayTask { game: game.clone(), spec: blobs.put(&self.spec).await.unwrap(), seed: 1 },
            rubric: self.rubric.clone(),
            playtest: blobs.put(&self.playtest).await.unwrap(),
            claims: self.claims.clone(),
            ratings: Default::default(),
            best: None,
            baseline: None,
        };
        if let Some((playtest, Judgement { checks, findings, .. })) = self.best.clone() {
            task.best = Some(Reviewed {
                game,
                playtest: Some(blobs.put(&playtest).await.unwrap()),
                checks,
                findings,
            });
        }
        if let Some(baseline) = &self.baseline {
            task.baseline = Some(blobs.put(baseline).await.unwrap());
        }
        let mut answers = Vec::new();
        loop {
            match crate::verify(&task, &answers, &blobs).await.unwrap() {
                Reply::Done(Output::Judged(judgement)) => return judgement,
                Reply::Need(tasks) => {
                    assert!((1..=64).contains(&tasks.len()) && answers.len() < 3);
                    let mut outputs = Vec::new();
                    for task in tasks {
                        outputs.push(self.answer(task, &blobs).await);
                    }
                    answers.push(outputs);
                }
                other => panic!("{other:?}"),
            }
        }
    }

    async fn answer(&self, task: Task, blobs: &Blobs) -> Output {
        let recording = match task {
            Task::Experiment(task) => self.record(task.experiment),
            Task::Edit(task) => {
                let clip = |Footage { label, tape, ticks, .. }| {
                    let (video, sheet) = (Key::new(format!("{label}.mp4")), Key::new(String::new()));
                    Clip {
                        frames: Key::new("frames".to_owned()),
                        label,
                        tape,
                        ticks,
                        video,
                        sheet,
                        blank: Vec::new(),
                    }
                };
                return Output::Media(Media {
                    clips: task.footage.into_iter().map(clip).collect(),
                    reel: None,
                });
            }
            other => panic!("{other:?}"),
        };
        Output::Recorded(blobs.put(&recording).await.unwrap())
    }

    fn record(&self, experiment: Experiment) -> Recording {
        match experiment {
            Experiment::Trials(trials) => {
                let rulings = trials.iter().map(|trial| (trial.kind, self.rule(trial))).collect();
                Recording::Tested(Tested { rulings, ..Tested::default() })
            }
            Experiment::Replay { .. } => Recording::Playback(playback()),
            Experiment::Film { tape, ticks, label } => {
                Recording::Footage(Footage { label, tape, ticks, frames: Key::new(String::new()) })
            }
            other => panic!("{other:?}"),
        }
    }

    fn rule(&self, trial: &Trial) -> Ruling {
        let alike = self.faults.iter().filter(|fault| fault.kind == trial.kind);
        match alike.min_by_key(|fault| fault.subject != trial.subject) {
            Some(fault) => Ruling::Shown { sighting: fault.clone(), evidence: "replayed".to_owned() },
            None => Ruling::Absent { evidence: "not seen".to_owned(), reached: self.reaches },
        }
    }
}

fn tape(ticks: u32) -> Tape {
    Tape { seed: 1, ticks, steps: Vec::new() }
}

fn at(x: f64) -> Point {
    Point { x, y: 0.0 }
}

fn state(x: f64) -> Observation {
    let counters = [("deaths".to_owned(), 0.0)].into();
    Observation { player: Some(Player { x, ..Player::default() }), counters, ..Observation::default() }
}

/// Ten seconds of running right at six tiles a second.
fn playback() -> Playback {
    let samples = (1..=600).map(|tick| Sample { tick, state: state(f64::from(tick) / 10.0) }).collect();
    Playback { ticks: 600, samples, end: Some(state(60.0)), ..Playback::default() }
}

fn sighting(kind: FindingKind, subject: &str, x: f64) -> Sighting {
    Sighting {
        kind,
        subject: subject.to_owned(),
        summary: "seen".to_owned(),
        tape: tape(120),
        place: Some(at(x)),
    }
}

fn unreachable(nearest: f64, target: f64) -> Reach {
    let nearest = Approach { tape: tape(120), place: at(nearest), target: Some(at(target)) };
    Reach::Unreachable { nearest, resolution: 0.25, states: 900 }
}

fn newbie(wins: u32, interval: (f64, f64)) -> PersonaPlay {
    PersonaPlay {
        persona: Persona::Newbie,
        episodes: 100,
        wins,
        abandoned: 0,
        interval,
        deaths: vec![(at(20.0), 100 - wins)],
        survival_seconds: 5.0,
        distance: 20.0,
        counters: Default::default(),
        tape: tape(120),
        tracks: Default::default(),
        sightings: Vec::new(),
        ticks: 0,
    }
}

fn claim(kind: FindingKind, subject: &str, test: Test) -> Claim {
    let (subject, summary) = (subject.to_owned(), "claimed".to_owned());
    Claim { kind, subject, summary, tape: None, ticks: (0, 600), place: None, test, by_model: false }
}

/// As "kind subject".
fn with_verdict(judgement: &Judgement, verdict: Verdict) -> Vec<String> {
    let findings = judgement.findings.iter().filter(|finding| finding.verdict == verdict);
    findings.map(|finding| format!("{} {}", finding.kind, finding.subject)).collect()
}

fn check<'a>(judgement: &'a Judgement, id: &str) -> &'a Check {
    judgement.checks.iter().find(|check| check.id == id).unwrap_or_else(|| panic!("no check {id}"))
}

fn with_result(judgement: &Judgement, result: CheckResult) -> Vec<&str> {
    judgement.checks.iter().filter(|check| check.result == result).map(|check| check.id.as_str()).collect()
}
