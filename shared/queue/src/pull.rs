//! Which message comes next: one for each free slot, from whichever lane has the turn.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use async_nats::jetstream::AckKind;
use async_nats::jetstream::consumer::PullConsumer;
use futures::TryStreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::warn;

use crate::consume::{Delivery, retry_delay};
use crate::{Lane, Queue, Role};

const PULL_WAIT: Duration = Duration::from_secs(5);
/// When both lanes hold work, one pull in this many goes to batches.
const BATCH_TURN: u64 = 4;

type Pulled = Result<Option<Delivery>>;

pub(crate) struct Puller {
    queue: Queue,
    role: Role,
    slots: Arc<Semaphore>,
    pulls: u64,
    /// By lane.
    states: [LaneState; 2],
    long_polls: JoinSet<(Lane, Pulled)>,
}

enum LaneState {
    /// Its consumer must be looked up, since a wiped broker looks just like an idle one.
    Unknown,
    Ready(Box<PullConsumer>),
    /// It was empty, and a long poll waits on it.
    Polled(Box<PullConsumer>),
}

impl Puller {
    pub fn new(queue: Queue, role: Role, slots: usize) -> Self {
        let (slots, states) = (Arc::new(Semaphore::new(slots)), [LaneState::Unknown, LaneState::Unknown]);
        Self { queue, role, slots, pulls: 0, states, long_polls: JoinSet::new() }
    }

    /// Waits for a free slot, and then for a message.
    pub async fn next(&mut self) -> (Delivery, OwnedSemaphorePermit) {
        let slot = self.free_slot().await;
        loop {
            match self.pull().await {
                Ok(Some(delivery)) => {
                    self.pulls += 1;
                    return (delivery, slot);
                }
                Ok(None) => {}
                Err(error) => {
                    warn!(role = %self.role, error = format!("{error:#}"), "cannot pull from the broker");
                    sleep(retry_delay()).await;
                }
            }
        }
    }

    /// The other lane's long poll outlives the last free slot. What it brings goes back, for an idle worker.
    async fn free_slot(&mut self) -> OwnedSemaphorePermit {
        loop {
            tokio::select! {
                biased;
                slot = self.slots.clone().acquire_owned() => return slot.expect("it is never closed"),
                Some(Ok((lane, pulled))) = self.long_polls.join_next() => {
                    if let Ok(Some(delivery)) = self.after_poll(lane, pulled) {
                        delivery.answer(AckKind::Nak(None)).await;
                    }
                }
            }
        }
    }

    async fn pull(&mut self) -> Pulled {
        if let Some(polled) = self.long_polls.try_join_next() {
            let (lane, pulled) = polled?;
            return self.after_poll(lane, pulled);
        }
        let mut lanes = Lane::ALL;
        if self.pulls % BATCH_TURN == BATCH_TURN - 1 {
            lanes.reverse();
        }
        for lane in lanes {
            if let Some(delivery) = self.pull_or_poll(lane).await? {
                return Ok(Some(delivery));
            }
        }
        let (lane, pulled) = self.long_polls.join_next().await.expect("both lanes are polled")?;
        self.after_poll(lane, pulled)
    }

    /// Takes a message that is there already, or else leaves a long poll on the lane.
    async fn pull_or_poll(&mut self, lane: Lane) -> Pulled {
        let state = &mut self.states[lane as usize];
        if matches!(state, LaneState::Polled(_)) {
            return Ok(None);
        }
        let consumer = match std::mem::replace(state, LaneState::Unknown) {
            LaneState::Unknown => {
                Box::new(self.queue.consumer(&self.queue.stream().await?, self.role, lane).await?)
            }
            LaneState::Ready(consumer) | LaneState::Polled(consumer) => consumer,
        };
        let at_once = timeout(PULL_WAIT, request(&self.queue, &consumer, None));
        if let Some(delivery) = at_once.await.context("the broker did not answer")?? {
            *state = LaneState::Ready(consumer);
            return Ok(Some(delivery));
        }
        *state = LaneState::Polled(consumer.clone());
        let queue = self.queue.clone();
        self.long_polls.spawn(async move {
            tokio::select! {
                pulled = request(&queue, &consumer, Some(PULL_WAIT)) => (lane, pulled),
                // The server that had the request is gone.
                () = queue.reconnected(queue.connections()) => (lane, Ok(None)),
            }
        });
        Ok(None)
    }

    fn after_poll(&mut self, lane: Lane, pulled: Pulled) -> Pulled {
        let state = &mut self.states[lane as usize];
        if let (LaneState::Polled(consumer), Ok(Some(_))) =
            (std::mem::replace(state, LaneState::Unknown), &pulled)
        {
            *state = LaneState::Ready(consumer);
        }
        pulled
    }
}

async fn request(queue: &Queue, consumer: &PullConsumer, wait: Option<Duration>) -> Pulled {
    let connection = queue.connections();
    let mut batch = match wait {
        Some(wait) => consumer.batch().max_messages(1).expires(wait).messages().await?,
        None => consumer.fetch().max_messages(1).messages().await?,
    };
    let message = batch.try_next().await.map_err(|error| anyhow!(error))?;
    Ok(message.map(|message| Delivery { queue: queue.clone(), message, connection }))
}
