//! Pays for a file at most once.
//!
//! A request has up to three receipts, each create-only: `CALL.sent` before it leaves, `CALL.reply` when the service
//! has answered, and `CALL.file` when the result is in the store. Only the worker that created the first may send.

use std::time::Duration;

use bytes::Bytes;
use playproof_model::{Catalog, Endpoint, Setback};
use playproof_proto::{Job, Receipt, codec, content_hash};
use playproof_store::{Store, StoreError};
use serde_json::Value;

use crate::vendors::{self, Answer, Order};
use crate::{Halt, now, off_thread, transfer};

const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// About half a minute of trying.
const MAX_WAITS_TO_CONNECT: u32 = 5;
/// For a sender to store the reply that it got at the last moment.
const GRACE: Duration = Duration::from_secs(2);

pub struct Buyer<'a> {
    pub catalog: &'a Catalog,
    pub store: &'a Store,
    pub job: &'a Job,
    /// How often the job has waited.
    pub waits: u32,
    /// The requests met so far that this run has sent.
    pub paid: u32,
}

impl Buyer<'_> {
    pub async fn buy(&mut self, service: &str, order: &Order) -> Result<Bytes, Halt> {
        let endpoint = self.catalog.endpoint(service)?;
        endpoint.check_key()?;
        let (path, body) = vendors::request(&endpoint, order).map_err(Halt::Failed)?;
        let call = content_hash(&codec::encode(&(endpoint.url(), &path, &body, self.job.direction.seed)));
        let bought = self.obtain(&endpoint, &call, (&path, &body), order).await;
        self.paid += u32::from(self.receipt(&call, "sent").await?.is_some());
        bought.map_err(|halt| match halt {
            Halt::Failed(cause) => Halt::Failed(endpoint.redact(&format!("{service} {cause}"))),
            Halt::Wait { reason, delay } => Halt::Wait { reason: endpoint.redact(&reason), delay },
            system => system,
        })
    }

    async fn obtain(
        &self,
        endpoint: &Endpoint,
        call: &str,
        request: (&str, &Value),
        order: &Order,
    ) -> Result<Bytes, Halt> {
        let blobs = self.store.blobs(&self.job.run);
        if let Some(Receipt::Delivered(file)) = self.receipt(call, "file").await? {
            return Ok(blobs.get_file(&file).await?);
        }
        let may_use_cache = !self.job.direction.fresh && self.receipt(call, "sent").await?.is_none();
        let cached = if may_use_cache { self.store.cached_file(call).await? } else { None };
        let bytes = match cached {
            Some(bytes) => bytes,
            None => {
                let bytes = self.collect(endpoint, self.reply(endpoint, call, request).await?).await?;
                let (copy, check) = (bytes.clone(), order.check());
                off_thread(move || check(&copy).map_err(|fault| format!("sent a file that {fault}"))).await?;
                self.store.cache_file(call, bytes.clone()).await?;
                bytes
            }
        };
        let delivered = Receipt::Delivered(blobs.put_file(bytes.clone(), "bin").await?);
        self.commit(call, "file", &delivered).await?;
        Ok(bytes)
    }

    /// What the service answered, now or earlier.
    async fn reply(&self, endpoint: &Endpoint, call: &str, request: (&str, &Value)) -> Result<Receipt, Halt> {
        if let Some(reply) = self.receipt(call, "reply").await? {
            return Ok(reply);
        }
        if self.commit(call, "sent", &Receipt::Sent(now())).await? {
            return self.send(endpoint, call, request).await;
        }
        // The sender has died, or still works: a job may run twice. Only the request's timeout tells which.
        let deadline = |sent| sent + (endpoint.timeout + GRACE).as_millis() as u64;
        match self.receipt(call, "sent").await? {
            Some(Receipt::Sent(sent)) if deadline(sent) <= now() => Ok(Receipt::Failed(unrepeated(
                "was sent the request by a worker that died before the answer came",
            ))),
            _ => Err(self.pause(format!("{}'s answer to a request that was sent already", endpoint.name))),
        }
    }

    async fn send(
        &self,
        endpoint: &Endpoint,
        call: &str,
        (path, body): (&str, &Value),
    ) -> Result<Receipt, Halt> {
        let answer = match transfer::post(endpoint, path, body).await {
            Ok(reply) => vendors::answer(endpoint, &reply),
            Err(Setback::Unanswered(cause)) => Answer::Failed(unrepeated(&cause)),
            Err(setback) => {
                let name = format!("{call}.sent");
                persist(|| self.store.withdraw_receipt(&self.job.run, &name)).await?;
                return Err(match setback {
                    Setback::Unreachable(cause) if self.waits >= MAX_WAITS_TO_CONNECT => Halt::Failed(cause),
                    setback => self.after(endpoint, setback),
                });
            }
        };
        let blobs = self.store.blobs(&self.job.run);
        let receipt = match answer {
            Answer::Begun(id) => Receipt::Begun(id),
            Answer::Ready(url) => Receipt::Ready(url),
            Answer::File(bytes) => {
                Receipt::Delivered(persist(|| blobs.put_file(bytes.clone(), "bin")).await?)
            }
            Answer::Failed(cause) => Receipt::Failed(endpoint.redact(&cause)),
        };
        persist(|| self.commit(call, "reply", &receipt)).await?;
        Ok(receipt)
    }

    /// Polls and downloads cost nothing, so they are repeated freely.
    async fn collect(&self, endpoint: &Endpoint, reply: Receipt) -> Result<Bytes, Halt> {
        let after = |setback| self.after(endpoint, setback);
        let url = match reply {
            Receipt::Delivered(file) => return Ok(self.store.blobs(&self.job.run).get_file(&file).await?),
            Receipt::Failed(cause) => return Err(Halt::Failed(cause)),
            Receipt::Sent(_) => unreachable!("it is no reply"),
            Receipt::Ready(url) => url,
            Receipt::Begun(id) => {
                let (path, body) = vendors::poll(endpoint, &id);
                let status = transfer::post(endpoint, path, &body).await.map_err(after)?;
                let url = vendors::finished_model(&status).map_err(Halt::Failed)?;
                url.ok_or_else(|| self.pause(format!("{} to finish a model", endpoint.name)))?
            }
        };
        transfer::download(endpoint, &url).await.map_err(after)
    }

    /// For a request that may be sent again.
    fn after(&self, Endpoint { name, .. }: &Endpoint, setback: Setback) -> Halt {
        match setback {
            Setback::RateLimited(delay) => Halt::Wait { reason: format!("{name}'s rate limit"), delay },
            Setback::Unreachable(cause) | Setback::Unanswered(cause) => {
                self.pause(format!("{name}, which {cause}"))
            }
            Setback::Rejected(cause) => Halt::Failed(cause),
        }
    }

    fn pause(&self, reason: String) -> Halt {
        Halt::Wait { reason, delay: Duration::from_secs(1 << self.waits.min(4)).min(LONGEST_PAUSE) }
    }

    async fn receipt(&self, call: &str, kind: &str) -> Result<Option<Receipt>, StoreError> {
        self.store.receipt(&self.job.run, &format!("{call}.{kind}")).await
    }

    async fn commit(&self, call: &str, kind: &str, receipt: &Receipt) -> Result<bool, StoreError> {
        self.store.commit_receipt(&self.job.run, &format!("{call}.{kind}"), receipt).await
    }
}

fn unrepeated(cause: &str) -> String {
    format!("{cause}; it may have been billed, so it is not sent again")
}

/// Giving the job back during an outage would lose what was paid for. The job's deadline ends this.
async fn persist<T, F: Future<Output = Result<T, StoreError>>>(
    write: impl Fn() -> F,
) -> Result<T, StoreError> {
    loop {
        match write().await {
            Err(StoreError::Unavailable(_)) => tokio::time::sleep(Duration::from_secs(1)).await,
            written => return written,
        }
    }
}
