//! The work that travels between the coordinator and the stages.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Direction, JobId, Output, Problem, RunId, Task, Wait, codec, content_hash};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Designer,
    Builder,
    Recorder,
    Media,
    Critic,
    Verifier,
    Fixer,
    /// Only a run with `--assets` needs it.
    Assets,
}

impl Stage {
    pub const ALL: [Self; 8] = [
        Self::Designer,
        Self::Builder,
        Self::Recorder,
        Self::Media,
        Self::Critic,
        Self::Verifier,
        Self::Fixer,
        Self::Assets,
    ];
}

/// One stage's work on stated inputs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Job {
    pub id: JobId,
    pub run: RunId,
    pub task: Task,
    pub direction: Direction,
    /// One list for each time that this task replied `Need`, in the order of the tasks that it asked for.
    pub answers: Vec<Vec<Output>>,
    /// How many times it has been opened again, after a failure or a wait.
    pub retry: u32,
    /// The job that needs this one's output, and which of its needs this is.
    pub parent: Option<(JobId, usize)>,
}

impl Job {
    pub fn new(run: RunId, task: Task, direction: Direction, parent: Option<(JobId, usize)>) -> Self {
        Self { id: JobId(String::new()), run, task, direction, answers: Vec::new(), retry: 0, parent }.named()
    }

    /// The job that goes on with the outputs of this one's need.
    pub fn answered(mut self, outputs: Vec<Output>) -> Self {
        self.answers.push(outputs);
        self.named()
    }

    pub fn retried(self) -> Self {
        Self { retry: self.retry + 1, ..self }.named()
    }

    fn named(self) -> Self {
        let unnamed = Self { id: JobId(String::new()), ..self };
        Self { id: JobId(content_hash(&codec::encode(&unnamed))), ..unnamed }
    }
}

/// What a stage answers. A broken game is a reply; a broken browser or store is an error, and is retried.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Done(Output),
    /// Run these, then call the stage again with their outputs. Nothing waits inside a worker slot.
    Need(Vec<Task>),
    Wait(Wait),
    /// The user's input cannot be used, and trying again would not help.
    Refused(Problem),
    /// The builder's or fixer's model gave no reply that could be used. That is its own failure, not the system's.
    Unusable(String),
    /// The system failed on every attempt, or in a way that only the user can mend.
    Failed(String),
}
