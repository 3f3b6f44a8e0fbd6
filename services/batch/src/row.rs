//! One run's line in a batch's results.

use std::collections::BTreeSet;
use std::fmt;

use playproof_proto::{Fault, FindingKind, Paper, RunId, RunState, Summary, Tally, TemplateSource, Usage};
use serde::Serialize;

use crate::plan::Cell;

/// The first three count towards pass rates. The rest say nothing about the model, and are listed apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passed,
    Short,
    /// The model gave no reply that could be used.
    Unusable,
    Refused,
    Budget,
    Provider,
    System,
    Unfinished,
}

impl Outcome {
    pub fn of(summary: &Summary) -> Self {
        match (summary.state, summary.tally.as_ref().and_then(|tally| tally.fault)) {
            (RunState::Passed, _) => Self::Passed,
            (RunState::Short, _) => Self::Short,
            (RunState::Failed | RunState::Stopped, Some(fault)) => match fault {
                Fault::Unusable => Self::Unusable,
                Fault::Refused => Self::Refused,
                Fault::Budget => Self::Budget,
                Fault::Provider => Self::Provider,
                Fault::System => Self::System,
            },
            (RunState::Failed, None) => Self::System,
            (RunState::Running | RunState::Waiting | RunState::Interrupted | RunState::Stopped, _) => {
                Self::Unfinished
            }
        }
    }

    pub fn is_counted(self) -> bool {
        matches!(self, Self::Passed | Self::Short | Self::Unusable)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Row {
    /// `None` when there is no such run: its input was refused, or the submit was cut short.
    pub run: Option<RunId>,
    pub state: RunState,
    pub outcome: Outcome,
    pub name: String,
    pub model: String,
    pub seed: u64,
    /// The best version's.
    pub score: Option<f64>,
    /// The best score at the end of each round, from round 0.
    pub scores: Vec<f64>,
    pub reason: String,
    /// The hash of its spec.
    pub spec: Option<String>,
    /// The kinds confirmed in the best version.
    pub findings: BTreeSet<FindingKind>,
    pub usage: Usage,
    /// Time in the queue is included.
    pub seconds: f64,
    /// What workers spent on its jobs, added up.
    pub work_seconds: f64,
    #[serde(skip)]
    pub(crate) tally: Tally,
    /// The hash of a template of the user's own. The spec only names it.
    #[serde(skip)]
    pub(crate) template: Option<String>,
}

impl Row {
    pub fn new(cell: &Cell, summary: Option<&Summary>) -> Self {
        let (state, outcome, reason) = match (summary, &cell.input.paper) {
            (Some(summary), _) => (summary.state, Outcome::of(summary), summary.reason.clone()),
            (None, Paper::Refused(problem)) => {
                (RunState::Failed, Outcome::Refused, format!("{problem}; {}", problem.hint))
            }
            (None, _) => (RunState::Interrupted, Outcome::Unfinished, "it has not been submitted".to_owned()),
        };
        let tally = summary.and_then(|summary| summary.tally.clone()).unwrap_or_default();
        Self {
            run: summary.map(|summary| summary.run.clone()),
            state,
            outcome,
            name: cell.input.name.clone(),
            model: cell.model_name().to_owned(),
            seed: cell.seed,
            score: summary.and_then(|summary| summary.score),
            scores: tally.scores.clone(),
            reason,
            spec: tally.spec.clone(),
            findings: tally.left.clone(),
            usage: summary.map(|summary| summary.usage).unwrap_or_default(),
            seconds: summary.map_or(0.0, |summary| summary.seconds),
            work_seconds: tally.work_seconds,
            tally,
            template: match &cell.input.template {
                Some(TemplateSource::Folder(key)) => Some(key.hash().to_owned()),
                _ => None,
            },
        }
    }

    pub(crate) fn pass(&self) -> f64 {
        f64::from(self.outcome == Outcome::Passed)
    }

    /// A model that never gave a game scores nothing.
    pub(crate) fn final_score(&self) -> f64 {
        self.score.unwrap_or(0.0)
    }

    /// A run that had ended by then keeps its last score.
    pub(crate) fn score_after(&self, round: usize) -> f64 {
        self.scores.get(round).or(self.scores.last()).copied().unwrap_or(0.0)
    }
}
