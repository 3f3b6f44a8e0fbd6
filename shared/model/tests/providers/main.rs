//! Each provider against a loopback server that enforces its vendor's request shape and replays its errors.

mod agents;
mod calls;
mod vendors;

use std::cell::RefCell;
use std::collections::BTreeMap;

use playproof_model::{Catalog, Conversation, Models, Question, conclude};
use playproof_proto::*;
use playproof_store::Store;
use schemars::JsonSchema;
use serde::Deserialize;

const KEY: &str = "sk-stand-in-0123456789";

#[derive(Deserialize, JsonSchema)]
struct Count {
    gems: u32,
    #[expect(dead_code, reason = "it puts a nullable field and a nested object in the schema")]
    edits: Option<Vec<playproof_model::Edit>>,
}

/// One model, named `it`, and a job that asks it one question.
struct Bench {
    store: Store,
    models: Models,
    job: Job,
    question: Question,
    last_answer: RefCell<String>,
}

impl Bench {
    async fn new(settings: &str) -> Self {
        let named = BTreeMap::from([("it".to_owned(), toml::from_str(settings).unwrap())]);
        let variables = [("ITS_KEY", KEY), ("OPENAI_API_KEY", "sk-another-vendors-key")];
        let catalog = Catalog::new(named, variables.map(|(name, value)| (name.to_owned(), value.to_owned())));
        let direction = Direction {
            cast: [(ModelRole::Critic, catalog.casting("it").unwrap())].into(),
            ..Default::default()
        };
        let task = Task::Build(BuildTask { template: None, spec: Key::new(String::new()), seed: 0 });
        let (store, job) = (Store::in_memory(), Job::new("one".parse().unwrap(), task, direction, None));
        let question =
            Question { title: "Count".into(), system: "Count the gems.".into(), ..Default::default() };
        let mut bench = Self {
            models: Models::new(catalog, store.clone()),
            store,
            job,
            question,
            last_answer: RefCell::default(),
        };
        bench.film(10).await;
        bench
    }

    async fn film(&mut self, bytes: usize) {
        let blobs = self.store.blobs(&self.job.run);
        let stills = vec![Still { tick: 90, image: blobs.put_file("jpeg", "jpg").await.unwrap() }];
        let video = blobs.put_file(vec![7; bytes], "mp4").await.unwrap();
        let film = Film { label: "newbie".into(), identity: "tape".into(), video, seconds: 2.0, stills };
        self.question.parts = vec![Part::Text("Here is the game.".into()), Part::Film(film)];
    }

    /// Plays the coordinator. Gives the count or why there is none, or else the reply that ended the asking.
    async fn count(&self) -> Result<(Result<u32, String>, Usage), Reply> {
        let (blobs, mut job, mut usage) =
            (self.store.blobs(&self.job.run), self.job.clone(), Usage::default());
        loop {
            let accept = |count: Count| {
                Some(count.gems).filter(|gems| *gems < 100).ok_or("there are under 100".to_owned())
            };
            let halt = match Conversation::new(&job, &blobs)
                .ask(ModelRole::Critic, self.question.clone(), accept)
                .await
            {
                Ok(count) => return Ok((count, usage)),
                Err(halt) => halt,
            };
            let Reply::Need(tasks) = conclude(Err(halt)).unwrap() else { panic!("a halt is a need") };
            let [Task::Ask(task)] = &tasks[..] else { panic!("{tasks:?}") };
            match self.models.ask(&job, task).await.unwrap() {
                Reply::Done(Output::Answered(exchange)) => {
                    usage += exchange.usage;
                    self.last_answer.replace(blobs.get(&exchange.answer).await.unwrap().text);
                    job = job.answered(vec![Output::Answered(exchange)]);
                }
                other => return Err(other),
            }
        }
    }
}
