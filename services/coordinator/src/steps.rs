//! The loop itself: each stage's output opens the next stage.
//!
//! ```text
//! Design → Build → (Furnish) → Smoke → (Coach) → Playtest → Edit → Critique → Verify → (Review) → Ended
//!                              ↑   ↓ faults, twice a version                               ↓ short of the target
//!                              └── Fix ←───────────────────────────────────────────────────┘
//! ```

use playproof_proto::{
    BuildTask, Candidate, Change, CoachTask, Contender, CritiqueTask, DesignTask, EditTask, Finding, FixTask,
    FurnishTask, Judgement, Key, Limits, ModelRole, Output, PlayTask, Purpose, RejectedFix, ReviewTask,
    Reviewed, RunState, Source, Spec, Task, Verdict, VerifyTask,
};

use crate::decide::Draft;
use crate::rank::{self, Rank};
use crate::run::Version;
use crate::score;

const QUICK_REPAIRS: usize = 2;
const MET: &str = "it meets the doc and the target score";

impl Draft {
    pub fn begin(&mut self) {
        let request = self.run.request.clone();
        match request.source {
            Source::Spec { spec, title } => self.freeze(spec, title),
            Source::Design(_) => {}
            Source::Doc(doc) => self.start(Task::Design(DesignTask {
                doc,
                template: request.template,
                game_supplied: request.game.is_some(),
                previous: self.run.spec.clone(),
            })),
        }
    }

    /// The doc or the notes have changed, so the work in hand answers a question that is no longer asked.
    pub fn revise(&mut self) {
        self.change(Change::Revised);
        self.begin();
    }

    pub fn advance(&mut self, output: Output) {
        match output {
            Output::Spec { spec, title } => self.freeze(spec, title),
            Output::Games(mut built) if self.wants_assets() => self.furnish(built.remove(0)),
            Output::Furnished { version, .. } => self.add_version(version),
            Output::Games(candidates) => self.take_candidates(candidates),
            Output::Smoked(findings) => self.smoked(findings),
            Output::Policies(policies) => {
                self.change(Change::PoliciesWritten(policies.clone()));
                self.start(Task::Playtest { play: self.play_task(), policies: Some(policies) });
            }
            Output::Played { playtest, footage } => {
                self.change(Change::VersionPlayed(playtest));
                let name = if self.run.title.is_empty() { &self.run.request.name } else { &self.run.title };
                self.start(Task::Edit(EditTask { title: Some(name.clone()), footage }));
            }
            Output::Media(media) => {
                self.change(Change::VersionFilmed(media.clone()));
                let playtest = self.newest().playtest.clone().expect("footage comes from a playtest");
                self.start(Task::Critique(CritiqueTask { play: self.play_task(), playtest, media }));
            }
            Output::Critique { claims, ratings } => self.start(Task::Verify(VerifyTask {
                play: self.play_task(),
                rubric: self.run.request.rubric.clone(),
                playtest: self.newest().playtest.clone().expect("claims are about a playtest"),
                claims,
                ratings,
                best: self.rival().map(reviewed),
                baseline: match &self.run.request.purpose {
                    Purpose::Test(gate) => gate.baseline.clone(),
                    Purpose::Improve(_) | Purpose::Design(_) => None,
                },
            })),
            Output::Judged(judgement) => self.judged(judgement),
            Output::Preference { prefers_candidate, reason } => {
                self.change(Change::VersionReviewed { kept: prefers_candidate, reason });
                self.after_judging();
            }
            Output::NoFix { reason } => self.no_fix(&reason),
            Output::Asset(_) | Output::Recorded(_) | Output::Answered(_) | Output::Stills(_) => {
                self.end(RunState::Failed, "a stage gave an output that no job needed");
            }
        }
    }

    /// Ends the run or opens the next round, once a version's fate is known.
    pub fn after_judging(&mut self) {
        let best = || self.run.best().expect("the first judged version is kept");
        match self.run.request.purpose.clone() {
            Purpose::Design(_) => self.end(RunState::Passed, "the spec is frozen"),
            Purpose::Test(gate) => match score::gate_failure(&gate, &best().judgement) {
                Some(reason) => self.end(RunState::Short, &reason),
                None => self
                    .end(RunState::Passed, &format!("no new finding of {} severity or above", gate.fail_on)),
            },
            Purpose::Improve(_) if !self.run.candidates.is_empty() => self.try_next_candidate(),
            Purpose::Improve(limits) if self.best_passes() && !limits.polish => {
                self.end(RunState::Passed, MET)
            }
            Purpose::Improve(limits) => self.next_round(&limits),
        }
    }

    /// A run that was only polishing has passed, whatever cut it short.
    pub fn end_early(&mut self, state: RunState, reason: &str) {
        match self.best_passes() {
            true => self.end(RunState::Passed, &format!("{MET}, and polishing ended: {reason}")),
            false => self.end(state, reason),
        }
    }

    pub fn freeze(&mut self, spec: Key<Spec>, title: String) {
        self.change(Change::SpecFrozen { spec: spec.clone(), title });
        if let Purpose::Design(_) = self.run.request.purpose {
            return self.after_judging();
        }
        let rescored = self.run.best().map(|best| Candidate {
            game: best.game.clone(),
            hash: best.hash.clone(),
            notes: vec!["The best version, judged again by the revised spec".to_owned()],
        });
        let supplied =
            self.run.request.game.clone().map(|(game, hash)| Candidate { game, hash, notes: Vec::new() });
        match rescored.or(supplied) {
            Some(candidate) if self.wants_assets() => self.furnish(candidate),
            Some(candidate) => self.add_version(candidate),
            None => self.start(Task::Build(BuildTask {
                template: self.run.request.template.clone(),
                spec,
                seed: self.run.request.seed,
            })),
        }
    }

    /// Only a spec's first version is furnished; fixes inherit its assets.
    fn wants_assets(&self) -> bool {
        self.run.request.direction.assets.is_some() && self.run.current_versions().is_empty()
    }

    fn furnish(&mut self, version: Candidate) {
        self.start(Task::Furnish(FurnishTask {
            spec: self.spec(),
            version,
            earlier: self.run.assets_begun.clone(),
        }));
    }

    fn take_candidates(&mut self, offered: Vec<Candidate>) {
        let mut known: Vec<String> =
            self.run.current_versions().iter().map(|version| version.hash.clone()).collect();
        let mut candidates = Vec::new();
        // A quick repair goes ahead of the candidates that still wait.
        for candidate in offered.into_iter().chain(self.run.candidates.clone()) {
            if !known.contains(&candidate.hash) {
                known.push(candidate.hash.clone());
                candidates.push(candidate);
            }
        }
        if candidates.len() == self.run.candidates.len() {
            return self.no_fix("the fixer only repeated an earlier version");
        }
        self.change(Change::CandidatesQueued(candidates));
        self.try_next_candidate();
    }

    fn try_next_candidate(&mut self) {
        self.add_version(self.run.candidates[0].clone());
    }

    fn add_version(&mut self, candidate: Candidate) {
        self.change(Change::VersionAdded(candidate));
        match self.run.request.purpose {
            Purpose::Improve(_) => self.start(Task::Smoke(self.play_task())),
            // The smoke test only serves quick repairs, and a test repairs nothing.
            Purpose::Test(_) | Purpose::Design(_) => self.playtest(),
        }
    }

    fn smoked(&mut self, findings: Vec<Finding>) {
        let unjudged =
            self.run.current_versions().iter().rev().take_while(|version| !version.is_judged).count();
        if findings.is_empty() || unjudged > QUICK_REPAIRS {
            return self.playtest();
        }
        self.change(Change::VersionBroken(findings));
        self.fix(self.run.versions.len() - 1);
    }

    fn playtest(&mut self) {
        let play = self.play_task();
        self.start(match self.is_cast(ModelRole::Player) {
            true => Task::Coach(CoachTask { play, policies: self.run.policies.clone() }),
            false => Task::Playtest { play, policies: None },
        });
    }

    fn no_fix(&mut self, reason: &str) {
        if self.newest().is_judged { self.end_early(RunState::Short, reason) } else { self.playtest() }
    }

    fn judged(&mut self, judgement: Judgement) {
        let score = score::score(&self.run.request.rubric, &judgement.checks);
        let rival = self.rival().cloned();
        let (rank, reason) = match &rival {
            Some(best) => rank::compare(&judgement, score, best),
            None => (Rank::Better, "it is the first to be judged by this spec".to_owned()),
        };
        self.change(Change::VersionJudged { judgement, score, kept: rank == Rank::Better, reason });
        match rival.filter(|_| rank == Rank::Tied && self.is_cast(ModelRole::Reviewer)) {
            Some(best) => self.start(Task::Review(ReviewTask {
                spec: self.spec(),
                best: contender(&best),
                candidate: contender(self.newest()),
            })),
            None => self.after_judging(),
        }
    }

    fn next_round(&mut self, limits: &Limits) {
        let best = self.run.best_index().expect("the first judged version is kept");
        let rounds_without_gain = self.run.round - self.run.versions[best].round;
        let reason = if self.run.round >= limits.rounds {
            format!("the limit of {} fixing rounds was reached", limits.rounds)
        } else if rounds_without_gain >= limits.plateau {
            format!("{rounds_without_gain} rounds in a row brought no gain")
        } else if self.run.running_seconds() >= limits.seconds as f64 {
            format!("the time limit of {} s was reached", limits.seconds)
        } else {
            self.change(Change::RoundBegan);
            return self.fix(best);
        };
        self.end_early(RunState::Short, &reason);
    }

    fn fix(&mut self, base: usize) {
        let (earlier, later) = self.run.versions.split_at(base + 1);
        let rejected = later.iter().map(|version| RejectedFix {
            game: version.game.clone(),
            notes: version.notes.clone(),
            reason: version.reason.clone(),
        });
        self.start(Task::Fix(FixTask {
            template: self.run.request.template.clone(),
            spec: self.spec(),
            seed: self.run.request.seed,
            base: reviewed(&self.run.versions[base]),
            history: earlier
                .iter()
                .filter(|version| version.kept)
                .flat_map(|version| version.notes.clone())
                .collect(),
            rejected: rejected.collect(),
        }));
    }

    /// The version to beat. One that was judged by an earlier spec is none.
    fn rival(&self) -> Option<&Version> {
        self.run.current_versions().iter().rfind(|version| version.kept)
    }

    fn best_passes(&self) -> bool {
        self.rival().is_some_and(|best| score::passes(&self.run.request.rubric, &best.judgement, best.score))
    }

    fn is_cast(&self, role: ModelRole) -> bool {
        self.run.request.direction.cast.contains_key(&role)
    }

    fn spec(&self) -> Key<Spec> {
        self.run.spec.clone().expect("the spec is frozen before any version exists")
    }

    fn newest(&self) -> &Version {
        self.run.versions.last().expect("only the designer and the builder work without a version")
    }

    fn play_task(&self) -> PlayTask {
        PlayTask { game: self.newest().game.clone(), spec: self.spec(), seed: self.run.request.seed }
    }
}

fn reviewed(version: &Version) -> Reviewed {
    let findings =
        version.judgement.findings.iter().filter(|finding| finding.verdict != Verdict::Contradicted);
    Reviewed {
        game: version.game.clone(),
        playtest: version.playtest.clone(),
        checks: version.judgement.checks.clone(),
        findings: findings.cloned().collect(),
    }
}

fn contender(version: &Version) -> Contender {
    Contender { version: reviewed(version), media: version.media.clone() }
}
