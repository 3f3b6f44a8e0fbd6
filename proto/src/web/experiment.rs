//! The things that a recorder can do with a game. Each is one job.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ContractLevel, Controls, Exploration, Observation, Persona, PersonaPlay, Playback, Point, PolicyPlay,
    Probes, Search, Sighting,
};
use crate::{ExperimentTask, FindingKind, Footage, Key, PlayTask, Tape, Task};

/// `start` is the input that gets past the title screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    /// Boots the game and finds out what it offers. Gives `Recording::Survey`.
    Survey,
    Solve {
        start: Key<Tape>,
    },
    /// For a game that declares turns, in place of `Solve`, `Probe` and `Persona`. Gives `Recording::Turns`.
    Turns {
        start: Key<Tape>,
    },
    /// Brings counters to these values. Gives `Recording::Steered`.
    Steer {
        start: Key<Tape>,
        aims: std::collections::BTreeMap<String, f64>,
    },
    Probe {
        start: Key<Tape>,
    },
    /// `guide` is the solver's way to the goal, or as near as it got.
    Persona {
        persona: Persona,
        start: Key<Tape>,
        guide: Option<Key<Tape>>,
    },
    /// Idles, then holds each control by itself. Gives `Recording::Tested`.
    TrivialWin {
        start: Key<Tape>,
        ticks: u32,
        level: ContractLevel,
    },
    /// Compares speeds at 60 and 144 Hz. `tape` begins with `start`. Gives `Recording::Tested`.
    RefreshRate {
        start: Key<Tape>,
        tape: Key<Tape>,
    },
    /// Plays a tape twice from fresh loads and checks the two against each other, and what they report
    /// against what they show. Gives `Recording::Tested`.
    Repeat {
        tape: Key<Tape>,
    },
    /// Gives `Recording::Tested`, with one ruling for each trial, in order.
    Trials(Vec<Trial>),
    /// Has a model's JavaScript play on several seeds.
    Policy {
        source: String,
        start: Key<Tape>,
    },
    /// Works out the metrics that the spec brings along. Gives `Recording::Measured`.
    Measure {
        spec: Key<crate::Spec>,
        playtest: Key<super::Playtest>,
    },
    /// Gives the telemetry of these ticks.
    Replay {
        tape: Key<Tape>,
        ticks: (u32, u32),
    },
    Film {
        tape: Key<Tape>,
        ticks: (u32, u32),
        label: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Recording {
    Survey(Survey),
    Search(Search),
    Probes(Probes),
    /// With notes on what could not be measured.
    Measured(Probes, Vec<String>),
    Persona(PersonaPlay),
    Turns {
        search: Box<Search>,
        probes: Probes,
        personas: Vec<PersonaPlay>,
        tested: Tested,
    },
    Steered(Box<super::Steered>),
    Tested(Tested),
    Playback(Playback),
    Policy(PolicyPlay, Playback),
    Footage(Footage),
    /// A fault of the game ended the experiment.
    Broken(Sighting),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Survey {
    pub level: ContractLevel,
    pub controls: Controls,
    pub browser: String,
    /// What the game uses that the harness cannot control.
    pub limits: Vec<String>,
    /// The state at tick 0. `None` for a black box.
    pub opening: Option<Observation>,
    /// The game reports its bounds or its solids.
    pub has_world: bool,
    /// The page listens for clicks or touches, so it may have a button that no bot found.
    pub takes_pointer: bool,
    #[serde(default)]
    pub has_turns: bool,
    pub start: Tape,
    /// For a game that reports no player or no controls.
    pub exploration: Option<Exploration>,
    /// The faults met in the first seconds.
    pub sightings: Vec<Sighting>,
    pub ticks: u64,
}

/// Asks whether a tape shows a fault of some kind, by that kind's own test.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trial {
    pub kind: FindingKind,
    /// Empty for any fault of the kind.
    pub subject: String,
    pub tape: Key<Tape>,
    /// Where in the tape the fault is said to begin.
    pub tick: u32,
    pub place: Option<Point>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// In the harness's own words, on a shortened tape. When what was asked about only follows from another
    /// fault, this is that other fault.
    Shown {
        sighting: Sighting,
        evidence: String,
    },
    /// `reached` is false when the play never came to the place in question.
    Absent {
        evidence: String,
        reached: bool,
    },
    Undecided {
        reason: String,
    },
}

impl Ruling {
    pub fn absent(evidence: impl Into<String>) -> Self {
        Self::Absent { evidence: evidence.into(), reached: true }
    }

    pub fn undecided(reason: impl Into<String>) -> Self {
        Self::Undecided { reason: reason.into() }
    }

    pub fn sighting(&self) -> Option<&Sighting> {
        match self {
            Self::Shown { sighting, .. } => Some(sighting),
            Self::Absent { .. } | Self::Undecided { .. } => None,
        }
    }
}

/// With a level's number after it, the metric of that level's fewest moves.
pub const SHORTEST_SOLUTION: &str = "shortest_solution.";
/// The subject of an `input_ignored` in a game that declares no controls.
pub const ANY_INPUT: &str = "any input";
/// The subject of a `false_report` about winning.
pub const FALSE_WIN: &str = "win";
/// The subject of a `false_report` about a player whose moves the screen does not show.
pub const FALSE_MOTION: &str = "motion";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tested {
    /// Each with the kind of fault that was looked for.
    pub rulings: Vec<(FindingKind, Ruling)>,
    /// Faults that were met on the way.
    pub sightings: Vec<Sighting>,
    /// What the game showed after each second, from `Repeat`.
    pub digests: Vec<u32>,
    /// Milliseconds of CPU time for one frame, from `Repeat`. The only timing in any recording.
    pub frame_cost: Option<f64>,
    pub limits: Vec<String>,
    pub ticks: u64,
}

impl PlayTask {
    /// The tasks that run these experiments on this game.
    pub fn tasks(&self, experiments: Vec<Experiment>) -> Vec<Task> {
        let task = |experiment| ExperimentTask { game: self.game.clone(), seed: self.seed, experiment };
        experiments.into_iter().map(task).map(Task::Experiment).collect()
    }
}
