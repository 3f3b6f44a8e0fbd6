//! JetStream set-up and the one worker loop. The broker only distributes work: wiping it loses nothing.
//!
//! One work-queue stream holds a subject per job, `playproof.ROLE.RUN.JOB`, with at most one message each.
//! So a job cannot be queued twice, and a listing of subjects shows exactly what is queued.

mod broker;
mod consume;
mod worker;

use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result};
use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::stream::{self, DiscardPolicy, RetentionPolicy};
use async_nats::{ConnectOptions, ServerAddr, jetstream};
use futures::TryStreamExt;
use playproof_proto::{Job, JobId, RunId, Stage, codec};
use serde::{Deserialize, Serialize};

pub use broker::{Broker, find_nats_server};

const STREAM: &str = "PLAYPROOF";
/// How long a silent worker keeps its job.
const LEASE: Duration = Duration::from_secs(15);
/// Shared by all replicas of a role. The default of 1,000 can fill with delayed retries and stop delivery.
const MAX_ACK_PENDING: i64 = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Coordinator,
    Worker(Stage),
}

impl Role {
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::once(Self::Coordinator).chain(Stage::ALL.map(Self::Worker))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coordinator => f.pad("coordinator"),
            Self::Worker(stage) => stage.fmt(f),
        }
    }
}

/// To a worker: do this job.
#[derive(Debug, Serialize, Deserialize)]
struct Order {
    job: Job,
    epoch: u32,
}

/// To a coordinator: this job has a result in the store or, without a job, this run needs a look.
#[derive(Debug, Serialize, Deserialize)]
pub struct Notice {
    pub run: RunId,
    pub job: Option<JobId>,
}

/// The jobs that the broker held at one moment, waiting or running.
#[derive(Debug)]
pub struct Queued(HashSet<String>);

impl Queued {
    pub fn contains(&self, job: &Job) -> bool {
        self.0.contains(&job_subject(job))
    }
}

#[derive(Debug, Clone)]
pub struct Queue {
    client: async_nats::Client,
    jetstream: jetstream::Context,
}

impl Queue {
    /// The URL may carry `user:password@` or `token@`.
    pub async fn connect(url: &str) -> Result<Self> {
        let address: ServerAddr = url.parse().context("the NATS URL is not valid")?;
        let options = match (address.username(), address.password()) {
            (Some(user), Some(password)) => {
                ConnectOptions::with_user_and_password(user.into(), password.into())
            }
            (Some(token), None) => ConnectOptions::with_token(token.into()),
            (None, _) => ConnectOptions::new(),
        };
        let place = format!("{}:{}", address.host(), address.port());
        let client =
            options.connect(address).await.with_context(|| format!("cannot reach NATS at {place}"))?;
        let queue = Self { jetstream: jetstream::new(client.clone()), client };
        queue.stream().await.with_context(|| format!("cannot use JetStream at {place}"))?;
        Ok(queue)
    }

    /// `epoch` is how often the run has been resumed.
    pub async fn order(&self, job: &Job, epoch: u32) -> Result<()> {
        self.publish(job_subject(job), &Order { job: job.clone(), epoch }).await
    }

    pub async fn notify(&self, notice: &Notice) -> Result<()> {
        let job = notice.job.as_ref().map_or("run".to_owned(), JobId::to_string);
        self.publish(format!("playproof.{}.{}.{job}", Role::Coordinator, notice.run), notice).await
    }

    /// For one run, or for all.
    pub async fn queued(&self, run: Option<&RunId>) -> Result<Queued> {
        let filter = format!("playproof.*.{}.*", run.map_or("*".to_owned(), RunId::to_string));
        let subjects = self.stream().await?.info_with_subjects(filter).await?;
        Ok(Queued(subjects.map_ok(|(subject, _)| subject).try_collect().await?))
    }

    /// Rises at each reconnect, after which the broker may be a new and empty one.
    pub fn connections(&self) -> u64 {
        self.client.statistics().connects.load(Ordering::Relaxed)
    }

    pub fn server_version(&self) -> String {
        self.client.server_info().version
    }

    async fn publish(&self, subject: String, message: &impl Serialize) -> Result<()> {
        match self.jetstream.publish(subject, codec::encode(message).into()).await?.await {
            // A full stream gives the same code, so only the description tells that this is already queued.
            Err(error) if !error.to_string().contains("per subject") => Err(error.into()),
            _ => Ok(()),
        }
    }

    async fn stream(&self) -> Result<stream::Stream> {
        let config = stream::Config {
            name: STREAM.to_owned(),
            subjects: vec!["playproof.>".to_owned()],
            retention: RetentionPolicy::WorkQueue,
            discard: DiscardPolicy::New,
            discard_new_per_subject: true,
            max_messages_per_subject: 1,
            ..Default::default()
        };
        Ok(self.jetstream.get_or_create_stream(config).await?)
    }

    async fn consumer(&self, role: Role) -> Result<PullConsumer> {
        let config = pull::Config {
            durable_name: Some(role.to_string()),
            filter_subject: format!("playproof.{role}.>"),
            ack_wait: LEASE,
            max_ack_pending: MAX_ACK_PENDING,
            ..Default::default()
        };
        Ok(self.stream().await?.get_or_create_consumer(&role.to_string(), config).await?)
    }
}

fn job_subject(job: &Job) -> String {
    format!("playproof.{}.{}.{}", job.task.stage(), job.run, job.id)
}
