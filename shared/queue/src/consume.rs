//! Delivery: keep a message's lease while it is handled, then ack it or hand it back.

use std::time::{Duration, SystemTime};

use anyhow::Result;
use async_nats::HeaderMap;
use async_nats::jetstream::{AckKind, Message};
use futures::{StreamExt, stream};
use playproof_proto::codec::{self, DecodeError};
use playproof_telemetry::Arrival;
use serde::de::DeserializeOwned;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use crate::pull::Puller;
use crate::{LEASE, Queue, Role};

/// A message that this process holds.
#[derive(Clone)]
pub(crate) struct Delivery {
    pub queue: Queue,
    pub message: Message,
    pub connection: u64,
}

impl Delivery {
    pub async fn answer(&self, kind: AckKind) {
        // After a reconnect the stream may be a new one, where this sequence number is another job's.
        if self.queue.connections() != self.connection {
            return;
        }
        if let Err(error) = self.message.ack_with(kind).await {
            warn!(%error, "cannot answer the broker");
        }
    }

    fn arrival(&self) -> Arrival {
        let headers = self.message.headers.iter().flat_map(HeaderMap::iter);
        let headers =
            headers.filter_map(|(name, values)| Some((name.to_string(), values.first()?.to_string())));
        let queued_at = self.message.info().map_or_else(|_| SystemTime::now(), |info| info.published.into());
        Arrival { headers: headers.collect(), queued_at }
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
        handle: impl Fn(M, Arrival) -> F,
    ) where
        M: DeserializeOwned,
        F: Future<Output = Result<()>>,
    {
        let next =
            |mut puller: Puller| async { Some((shutdown.run_until_cancelled(puller.next()).await?, puller)) };
        let handle = &handle;
        stream::unfold(Puller::new(self.clone(), role, slots), next)
            .for_each_concurrent(None, |(delivery, slot)| async move {
                process(delivery, handle).await;
                drop(slot);
            })
            .await;
        // The last acks must leave before the process does.
        let _ = tokio::time::timeout(Duration::from_secs(1), self.client.flush()).await;
    }
}

async fn process<M, F>(delivery: Delivery, handle: impl Fn(M, Arrival) -> F)
where
    M: DeserializeOwned,
    F: Future<Output = Result<()>>,
{
    let subject = &delivery.message.subject;
    let heartbeat = AbortOnDropHandle::new(tokio::spawn(delivery.clone().keep_lease()));
    let handled = match codec::decode(&delivery.message.payload) {
        Ok(message) => handle(message, delivery.arrival()).await,
        // During an upgrade, a newer worker can read it.
        Err(error @ DecodeError::OtherFormat(_)) => Err(error.into()),
        // If it stood for a real job, reconciliation queues that again from the journal.
        Err(error) => {
            warn!(%subject, %error, "dropping a message that cannot be read");
            return delivery.answer(AckKind::Ack).await;
        }
    };
    drop(heartbeat);
    match handled {
        Ok(()) => delivery.answer(AckKind::Ack).await,
        Err(error) => {
            warn!(%subject, error = format!("{error:#}"), "will try again");
            delivery.answer(AckKind::Nak(Some(retry_delay()))).await;
        }
    }
}

pub(crate) fn retry_delay() -> Duration {
    Duration::from_millis(fastrand::u64(500..1500))
}
