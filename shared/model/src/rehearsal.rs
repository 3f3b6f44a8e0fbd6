//! Runs a stage against scripted replies, for the stages' tests.

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use playproof_proto::{
    Answer, Casting, Direction, Exchange, Job, ModelRole, Output, Reply, RunId, Sight, Task,
};
use playproof_store::{Blobs, Store};
use serde_json::Value;

use crate::{Conversation, Document};

#[derive(Debug)]
pub struct Rehearsal {
    pub blobs: Blobs,
    pub direction: Direction,
    /// Who was asked what, in the last performance.
    pub asked: Vec<(ModelRole, String)>,
    run: RunId,
}

impl Rehearsal {
    pub fn new(roles: &[ModelRole]) -> Self {
        let run: RunId = "rehearsal".parse().expect("it has safe characters");
        let casting =
            Casting { model: "script".to_owned(), price: None, max_output: 1000, sight: Sight::None };
        let cast = roles.iter().map(|&role| (role, casting.clone())).collect();
        let direction = Direction { cast, candidates: 1, ..Direction::default() };
        Self { blobs: Store::in_memory().blobs(&run), direction, asked: Vec::new(), run }
    }

    /// Answers each call with the next reply. It is an error if there are too few, or any are left.
    pub async fn perform(
        &mut self,
        task: Task,
        replies: &[Value],
        stage: impl AsyncFn(&mut Conversation<'_>) -> Result<Reply>,
    ) -> Result<Reply> {
        let mut job = Job::new(self.run.clone(), task, self.direction.clone(), None);
        let mut replies = VecDeque::from_iter(replies);
        self.asked.clear();
        loop {
            let tasks = match stage(&mut Conversation::new(&job, &self.blobs)).await? {
                Reply::Need(tasks) => tasks,
                reply => {
                    ensure!(replies.is_empty(), "replies were left after {reply:?}");
                    return Ok(reply);
                }
            };
            let mut outputs = Vec::new();
            for task in tasks {
                let Task::Ask(ask) = task else { bail!("the script cannot answer {task:?}") };
                let text = Document::of(&self.blobs.get(&ask.prompt).await?, &self.blobs).await?.text;
                let reply = replies.pop_front().with_context(|| format!("no reply is left for:\n{text}"))?;
                self.asked.push((ask.role, text));
                outputs.push(Output::Answered(Exchange {
                    role: ask.role,
                    model: "script".to_owned(),
                    prompt: ask.prompt,
                    answer: self.blobs.put(&Answer { text: reply.to_string(), ..Answer::default() }).await?,
                    usage: Default::default(),
                }));
            }
            job = job.answered(outputs);
        }
    }
}
