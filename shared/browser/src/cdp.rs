//! The DevTools connection.
//!
//! This sits on chromiumoxide's bare connection, because its page handler gives up on any command after
//! 30 seconds and turns on protocol domains that a game can flood.

use std::collections::HashMap;

use anyhow::{Context, anyhow};
use chromiumoxide::cdp::browser_protocol::target::SessionId;
use chromiumoxide::types::{CdpJsonEventMessage, Message, MethodId, Response};
use chromiumoxide::{Command, Connection};
use futures::StreamExt;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

pub(crate) type Events = mpsc::UnboundedReceiver<CdpJsonEventMessage>;

/// Sends commands to the browser, or to one page of it.
#[derive(Debug, Clone)]
pub(crate) struct Cdp {
    requests: mpsc::UnboundedSender<Request>,
    session: Option<SessionId>,
}

struct Request {
    method: MethodId,
    session: Option<SessionId>,
    params: Value,
    reply: oneshot::Sender<Response>,
}

impl Cdp {
    pub async fn connect(address: &str) -> anyhow::Result<(Self, Events)> {
        let connection = Connection::connect(address).await.context("cannot connect to Chromium")?;
        let (requests, queued) = mpsc::unbounded_channel();
        let (announce, events) = mpsc::unbounded_channel();
        tokio::spawn(exchange(connection, queued, announce));
        Ok((Self { requests, session: None }, events))
    }

    pub fn session(&self, session: SessionId) -> Self {
        Self { requests: self.requests.clone(), session: Some(session) }
    }

    pub fn is_closed(&self) -> bool {
        self.requests.is_closed()
    }

    /// Sends at once, in call order. The future only waits for the reply, and may be dropped.
    pub fn send<C: Command>(&self, command: C) -> impl Future<Output = anyhow::Result<C::Response>> + use<C> {
        let method = command.identifier();
        let params = serde_json::to_value(command).expect("commands always encode");
        let (reply, response) = oneshot::channel();
        // A failed send drops `reply`, which the future reports.
        let _ = self.requests.send(Request {
            method: method.clone(),
            session: self.session.clone(),
            params,
            reply,
        });
        async move {
            let response = response.await.map_err(|_| anyhow!("Chromium stopped unexpectedly"))?;
            if let Some(error) = response.error {
                return Err(anyhow!("Chromium refused {method}: {}", error.message));
            }
            Ok(C::response_from_value(response.result.unwrap_or_default())?)
        }
    }

    /// Sends a command whose reply does not matter.
    pub fn tell(&self, command: impl Command) {
        drop(self.send(command));
    }
}

async fn exchange(
    mut connection: Connection<CdpJsonEventMessage>,
    mut requests: mpsc::UnboundedReceiver<Request>,
    events: mpsc::UnboundedSender<CdpJsonEventMessage>,
) {
    let mut waiting = HashMap::new();
    loop {
        tokio::select! {
            request = requests.recv() => {
                let Some(Request { method, session, params, reply }) = request else { return };
                let Ok(id) = connection.submit_command(method, session, params) else { return };
                waiting.insert(id, reply);
            }
            message = connection.next() => match message {
                Some(Ok(Message::Response(response))) => {
                    if let Some(reply) = waiting.remove(&response.id) {
                        let _ = reply.send(response);
                    }
                }
                Some(Ok(Message::Event(event))) => drop(events.send(event)),
                Some(Err(chromiumoxide::error::CdpError::InvalidMessage(_, error))) => {
                    tracing::debug!(%error, "skipping a message from Chromium");
                }
                Some(Err(_)) | None => return,
            },
        }
    }
}
