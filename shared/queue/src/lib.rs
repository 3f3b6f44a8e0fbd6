//! JetStream set-up and the one worker loop. The broker only distributes work: wiping it loses nothing.
//!
//! One work-queue stream holds a subject per job, `playproof.ROLE.LANE.RUN.JOB`, with at most one message each.
//! So a job cannot be queued twice, and a listing of subjects shows exactly what is queued.

mod broker;
mod connect;
mod consume;
mod pull;
mod roll_call;
mod worker;

use std::collections::HashSet;
use std::fmt;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result};
use async_nats::jetstream::consumer::{self, PullConsumer};
use async_nats::jetstream::stream::{self, DiscardPolicy, RetentionPolicy};
use async_nats::{HeaderMap, jetstream};
use futures::TryStreamExt;
use futures::future::try_join_all;
use playproof_proto::{Job, JobId, Request, RunId, Stage, codec};
use serde::{Deserialize, Serialize};

pub use broker::{Broker, find_nats_server};
pub use connect::Access;

const STREAM: &str = "PLAYPROOF";
/// How long a silent worker keeps its job.
const LEASE: Duration = Duration::from_secs(15);
/// Shared by all replicas of a role. The default of 1,000 can fill with delayed retries and stop delivery.
const MAX_ACK_PENDING: i64 = 100_000;
/// Each idle process keeps one pull waiting on each of its consumers. The default allows 512.
const MAX_WAITING_PULLS: i64 = 10_000;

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

/// Single runs and batches queue apart, so that a person's run does not wait behind a thousand others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    Interactive,
    Batch,
}

impl Lane {
    pub const ALL: [Self; 2] = [Self::Interactive, Self::Batch];

    pub fn of(request: &Request) -> Self {
        if request.batch.is_some() { Self::Batch } else { Self::Interactive }
    }
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Interactive => "interactive",
            Self::Batch => "batch",
        })
    }
}

/// To a worker: do this job.
#[derive(Debug, Serialize, Deserialize)]
pub struct Order {
    pub job: Job,
    /// How often the run has been resumed.
    pub epoch: u32,
    pub round: u32,
    pub lane: Lane,
}

/// To a coordinator: this job has a result in the store or, without a job, this run needs a look.
#[derive(Debug, Serialize, Deserialize)]
pub struct Notice {
    pub run: RunId,
    pub job: Option<JobId>,
    pub lane: Lane,
}

#[derive(Debug, Clone, Copy)]
pub struct Depth {
    pub role: Role,
    pub lane: Lane,
    pub waiting: u64,
    /// With a worker, or about to be tried again.
    pub taken: u64,
}

#[derive(Debug, Clone)]
pub struct Queue {
    client: async_nats::Client,
    jetstream: jetstream::Context,
    replicas: usize,
}

impl Queue {
    /// `urls` are separated by commas, and may carry `user:password@` or `token@`.
    pub async fn connect(urls: &str, access: &Access) -> Result<Self> {
        let (client, place) = connect::connect(urls, access).await?;
        let by_default = if client.server_info().cluster.is_some() { 3 } else { 1 };
        let replicas = access.replicas.map_or(by_default, Into::into);
        let queue = Self { jetstream: jetstream::new(client.clone()), client, replicas };
        queue.stream().await.with_context(|| format!("cannot use JetStream at {place}"))?;
        Ok(queue)
    }

    /// Does nothing if the job is queued already.
    pub async fn order(&self, order: &Order) -> Result<()> {
        let Order { job, epoch, round, lane } = order;
        let mut headers = HeaderMap::new();
        for (name, value) in playproof_telemetry::headers(&job.run, *epoch, *round) {
            headers.insert(name, value);
        }
        let subject = format!("playproof.{}.{lane}.{}.{}", job.task.stage(), job.run, job.id);
        self.publish(subject, headers, order).await
    }

    pub async fn notify(&self, notice: &Notice) -> Result<()> {
        let Notice { run, job, lane } = notice;
        let job = job.as_ref().map_or("run".to_owned(), JobId::to_string);
        self.publish(format!("playproof.{}.{lane}.{run}.{job}", Role::Coordinator), HeaderMap::new(), notice)
            .await
    }

    /// The runs that have an order or a notice in the broker, waiting or taken.
    pub async fn busy_runs(&self) -> Result<HashSet<RunId>> {
        let subjects = self.stream().await?.info_with_subjects("playproof.>").await?;
        let run_of = |(subject, _): (String, usize)| async move {
            Ok(subject.split('.').nth(3).and_then(|run| run.parse().ok()))
        };
        Ok(subjects.try_filter_map(run_of).try_collect().await?)
    }

    /// Of every role and lane. It also creates missing consumers, which an autoscaler needs to start from zero.
    pub async fn depths(&self) -> Result<Vec<Depth>> {
        let stream = &self.stream().await?;
        let depth = |(role, lane)| async move {
            let consumer = self.consumer(stream, role, lane).await?;
            let info = consumer.cached_info();
            anyhow::Ok(Depth { role, lane, waiting: info.num_pending, taken: info.num_ack_pending as u64 })
        };
        try_join_all(Role::all().flat_map(|role| Lane::ALL.map(|lane| (role, lane))).map(depth)).await
    }

    /// Rises at each reconnect, after which the broker may be a new and empty one.
    pub fn connections(&self) -> u64 {
        self.client.statistics().connects.load(Ordering::Relaxed)
    }

    /// Completes once [`Self::connections`] is no longer `since`.
    pub async fn reconnected(&self, since: u64) {
        while self.connections() == since {
            tokio::time::sleep(Duration::from_millis(250)).await;
        }
    }

    /// Asks JetStream, which a server that still takes connections may have lost.
    pub async fn ping(&self) -> Result<()> {
        self.stream().await.map(drop)
    }

    pub fn server_version(&self) -> String {
        self.client.server_info().version
    }

    async fn publish(&self, subject: String, headers: HeaderMap, message: &impl Serialize) -> Result<()> {
        match self
            .jetstream
            .publish_with_headers(subject, headers, codec::encode(message).into())
            .await?
            .await
        {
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
            num_replicas: self.replicas,
            ..Default::default()
        };
        Ok(self.jetstream.get_or_create_stream(config).await?)
    }

    async fn consumer(&self, stream: &stream::Stream, role: Role, lane: Lane) -> Result<PullConsumer> {
        let name = format!("{role}-{lane}");
        let config = consumer::pull::Config {
            durable_name: Some(name.clone()),
            filter_subject: format!("playproof.{role}.{lane}.>"),
            ack_wait: LEASE,
            max_ack_pending: MAX_ACK_PENDING,
            max_waiting: MAX_WAITING_PULLS,
            ..Default::default()
        };
        match stream.get_or_create_consumer(&name, config).await {
            Ok(consumer) => Ok(consumer),
            // Of processes that create it at once, all but one are told that its filter is taken.
            Err(error) => Ok(stream.get_consumer(&name).await.map_err(|_| error)?),
        }
    }
}
