//! The DevTools connection: JSON messages, each ended by a zero byte, over a pair of pipes.
//!
//! Only chromiumoxide's types are used. Its page handler gives up on any command after 30 seconds and turns on
//! protocol domains that a game can flood, and its WebSocket needs a port that any local user could connect to.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, anyhow};
use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::target::SessionId;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::{mpsc, oneshot};

const READ_BYTES: usize = 64 << 10;

pub(crate) type Events = mpsc::UnboundedReceiver<Event>;

pub(crate) struct Event {
    pub method: String,
    pub params: Box<RawValue>,
}

/// Sends commands to the browser, or to one page of it.
#[derive(Debug, Clone)]
pub(crate) struct Cdp {
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    calls: Arc<Calls>,
    session: Option<SessionId>,
}

#[derive(Debug)]
struct Calls {
    count: AtomicU32,
    /// By id. `None` once Chromium has gone.
    waiting: Mutex<Option<HashMap<u32, oneshot::Sender<Incoming>>>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outgoing<'a, C> {
    id: u32,
    method: &'a str,
    params: C,
    #[serde(skip_serializing_if = "Option::is_none")]
    session_id: Option<&'a SessionId>,
}

/// A reply, which has an id, or an event.
#[derive(Debug, Deserialize)]
struct Incoming {
    id: Option<u32>,
    method: Option<String>,
    #[serde(alias = "params")]
    result: Option<Box<RawValue>>,
    error: Option<Refusal>,
}

#[derive(Debug, Deserialize)]
struct Refusal {
    message: String,
}

impl Cdp {
    pub fn over(commands: ChildStdin, replies: ChildStdout) -> (Self, Events) {
        let (outgoing, queued) = mpsc::unbounded_channel();
        let (announce, events) = mpsc::unbounded_channel();
        let calls = Arc::new(Calls { count: AtomicU32::new(1), waiting: Mutex::new(Some(HashMap::new())) });
        tokio::spawn(write(commands, queued));
        tokio::spawn(read(replies, calls.clone(), announce));
        (Self { outgoing, calls, session: None }, events)
    }

    pub fn session(&self, session: SessionId) -> Self {
        Self { session: Some(session), ..self.clone() }
    }

    pub fn is_closed(&self) -> bool {
        self.calls.waiting.lock().expect("never poisoned").is_none()
    }

    /// Sends at once, in call order. The future only waits for the reply, and may be dropped.
    pub fn send<C: Command>(&self, params: C) -> impl Future<Output = anyhow::Result<C::Response>> + use<C> {
        let (id, method) = (self.calls.count.fetch_add(1, Ordering::Relaxed), params.identifier());
        let command = Outgoing { id, method: &method, params, session_id: self.session.as_ref() };
        let mut message = serde_json::to_vec(&command).expect("commands always encode");
        message.push(0);
        let (sender, reply) = oneshot::channel();
        // Once Chromium has gone, `sender` is dropped, which the future reports.
        if let Some(waiting) = &mut *self.calls.waiting.lock().expect("never poisoned") {
            waiting.insert(id, sender);
            let _ = self.outgoing.send(message);
        }
        async move {
            let reply = reply.await.map_err(|_| anyhow!("Chromium stopped unexpectedly"))?;
            if let Some(refusal) = reply.error {
                return Err(anyhow!("Chromium refused {method}: {}", refusal.message));
            }
            let result = reply.result.with_context(|| format!("Chromium gave no result for {method}"))?;
            Ok(serde_json::from_str(result.get())?)
        }
    }

    /// Sends a command whose reply does not matter.
    pub fn tell(&self, command: impl Command) {
        drop(self.send(command));
    }
}

async fn write(mut pipe: ChildStdin, mut queued: mpsc::UnboundedReceiver<Vec<u8>>) {
    while let Some(message) = queued.recv().await
        && pipe.write_all(&message).await.is_ok()
    {}
}

async fn read(pipe: ChildStdout, calls: Arc<Calls>, events: mpsc::UnboundedSender<Event>) {
    let mut messages = BufReader::with_capacity(READ_BYTES, pipe).split(0);
    while let Ok(Some(message)) = messages.next_segment().await {
        match serde_json::from_slice(&message) {
            Ok(reply @ Incoming { id: Some(id), .. }) => {
                let mut waiting = calls.waiting.lock().expect("never poisoned");
                if let Some(sender) = waiting.as_mut().and_then(|waiting| waiting.remove(&id)) {
                    let _ = sender.send(reply);
                }
            }
            Ok(Incoming { method: Some(method), result: Some(params), .. }) => {
                let _ = events.send(Event { method, params });
            }
            Ok(_) => {}
            Err(error) => tracing::debug!(%error, "skipping a message from Chromium"),
        }
    }
    *calls.waiting.lock().expect("never poisoned") = None;
}
