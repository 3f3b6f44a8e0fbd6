//! Delivery: pull one message per free slot, keep its lease, then ack or hand it back.

use std::time::Duration;

use anyhow::{Result, anyhow};
use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Message};
use futures::TryStreamExt;
use futures::future::join_all;
use playproof_proto::codec;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use crate::{LEASE, Queue, Role};

const PULL_WAIT: Duration = Duration::from_secs(5);

/// A message that this process holds.
#[derive(Clone)]
struct Delivery {
    queue: Queue,
    message: Message,
    connection: u64,
}

impl Delivery {
    async fn answer(&self, kind: AckKind) {
        // After a reconnect the stream may be a new one, where this sequence number is another job's.
        if self.queue.connections() != self.connection {
            return;
        }
        if let Err(error) = self.message.ack_with(kind).await {
            warn!(%error, "cannot answer the broker");
        }
    }

    async fn keep_lease(self) {
        loop {
            sleep(LEASE / 4).await;
            self.answer(AckKind::Progress).await;
        }
    }
}

impl Queue {
    /// Handles a role's messages until `shutdown`, and returns once those in hand are done.
    /// A message whose handler fails is delivered again, without limit.
    pub async fn consume<M, F>(
        &self,
        role: Role,
        slots: usize,
        shutdown: &CancellationToken,
        handle: impl Fn(M) -> F,
    ) where
        M: DeserializeOwned,
        F: Future<Output = Result<()>>,
    {
        // One slot at a time looks up the consumer, so that slots do not race to create it.
        let setting_up = Mutex::new(());
        let slot = || async {
            while !shutdown.is_cancelled() {
                let served = async {
                    let consumer = {
                        let _turn = setting_up.lock().await;
                        self.consumer(role).await?
                    };
                    while let Some(delivery) = self.pull(&consumer, shutdown).await? {
                        process(delivery, &handle).await;
                    }
                    anyhow::Ok(())
                };
                if let Err(error) = served.await {
                    warn!(%role, error = format!("{error:#}"), "cannot pull from the broker");
                    shutdown.run_until_cancelled(sleep(retry_delay())).await;
                }
            }
        };
        join_all((0..slots).map(|_| slot())).await;
    }

    /// `None` when idle: a wiped broker looks just the same, so the caller checks its consumer again.
    async fn pull(&self, consumer: &PullConsumer, shutdown: &CancellationToken) -> Result<Option<Delivery>> {
        let connection = self.connections();
        let next = async {
            let mut batch = consumer.batch().max_messages(1).expires(PULL_WAIT).messages().await?;
            batch.try_next().await.map_err(|error| anyhow!(error))
        };
        let message = shutdown.run_until_cancelled(next).await.transpose()?.flatten();
        Ok(message.map(|message| Delivery { queue: self.clone(), message, connection }))
    }
}

async fn process<M, F>(delivery: Delivery, handle: impl Fn(M) -> F)
where
    M: DeserializeOwned,
    F: Future<Output = Result<()>>,
{
    let heartbeat = AbortOnDropHandle::new(tokio::spawn(delivery.clone().keep_lease()));
    // One that cannot be decoded is handed back too: during an upgrade, a newer worker can read it.
    let handled = async { handle(codec::decode(&delivery.message.payload)?).await }.await;
    drop(heartbeat);
    match handled {
        Ok(()) => delivery.answer(AckKind::Ack).await,
        Err(error) => {
            warn!(subject = %delivery.message.subject, error = format!("{error:#}"), "will try again");
            delivery.answer(AckKind::Nak(Some(retry_delay()))).await;
        }
    }
}

fn retry_delay() -> Duration {
    Duration::from_millis(fastrand::u64(500..1500))
}
