//! What the HTTP providers share: one client, server-sent events, and the meaning of errors.

use std::sync::LazyLock;
use std::time::Duration;

use futures::StreamExt;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::{Client, RequestBuilder, Response};
use secrecy::ExposeSecret;
use serde_json::Value;
use sse_stream::SseStream;

use super::Failure;
use crate::catalog::Api;

const DEFAULT_DELAY: Duration = Duration::from_secs(20);
/// A longer wait is a quota by another name, and the user should hear of it.
const LONGEST_DELAY: Duration = Duration::from_secs(3600);
/// What the vendors' errors say when money or a daily allowance has run out.
const SPENT: [&str; 5] = ["insufficient_quota", "credit balance", "PerDay", "limit: 0", "billing_error"];

/// It follows no redirect, which would carry the key's header to another host.
pub static CLIENT: LazyLock<Client> = LazyLock::new(|| {
    let builder = Client::builder().redirect(reqwest::redirect::Policy::none());
    builder.connect_timeout(Duration::from_secs(20)).build().expect("the TLS set-up is fixed")
});

pub fn with_key(
    request: RequestBuilder,
    api: &Api,
    header: &str,
    prefix: &str,
) -> Result<RequestBuilder, Failure> {
    let Some(key) = &api.key else { return Ok(request) };
    let mut value = HeaderValue::try_from(format!("{prefix}{}", key.expose_secret())).map_err(|_| {
        Failure::Fatal(format!("cannot use {}: it has characters that no key has", api.key_variable))
    })?;
    value.set_sensitive(true);
    Ok(request.header(header, value))
}

pub async fn send(request: RequestBuilder, api: &Api) -> Result<Response, Failure> {
    accepted(request.send().await.map_err(broken)?, api).await
}

pub async fn accepted(response: Response, api: &Api) -> Result<Response, Failure> {
    if response.status().is_success() {
        return Ok(response);
    }
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    Err(rejection(status, &headers, &response.text().await.unwrap_or_default(), api))
}

/// Hands each JSON event of a streamed reply to `take`. A server that does not stream sends one.
pub async fn each_event(response: Response, api: &Api, mut take: impl FnMut(&Value)) -> Result<(), Failure> {
    let mut handle = |data: &str| {
        let event: Value = serde_json::from_str(data)
            .map_err(|_| Failure::Down("sent something that is not JSON".to_owned()))?;
        if event["error"].is_null() {
            take(&event);
            return Ok(());
        }
        let status = event["error"]["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(500);
        Err(rejection(status, &HeaderMap::new(), data, api))
    };
    let is_stream = response
        .headers()
        .get(CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"));
    if !is_stream {
        return handle(&response.text().await.map_err(broken)?);
    }
    let mut events = SseStream::from_bytes_stream(response.bytes_stream());
    while let Some(event) = events.next().await {
        let data = event.map_err(|_| broke_off())?.data;
        data.filter(|data| !data.is_empty() && data != "[DONE]").map_or(Ok(()), |data| handle(&data))?;
    }
    Ok(())
}

pub fn broke_off() -> Failure {
    Failure::Down("broke off in the middle of its reply".to_owned())
}

pub fn broken(error: reqwest::Error) -> Failure {
    Failure::Down(unreachable(error))
}

pub fn unreachable(error: reqwest::Error) -> String {
    let host =
        error.url().map(|url| format!(" at {}", url.origin().ascii_serialization())).unwrap_or_default();
    format!("cannot be reached{host}: {}", anyhow::Error::from(error.without_url()).root_cause())
}

fn rejection(status: u16, headers: &HeaderMap, body: &str, api: &Api) -> Failure {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let error = json.get(0).unwrap_or(&json).get("error").unwrap_or(&Value::Null);
    let message = error["message"].as_str().or(error.as_str()).unwrap_or(body);
    let said = format!("({status}: {})", &message[..message.floor_char_boundary(400)]);
    let delay = asked_delay(headers, error);
    let is_spent = status == 402 || SPENT.iter().any(|sign| body.contains(sign));
    match status {
        _ if is_spent || delay > Some(LONGEST_DELAY) => {
            Failure::Fatal(format!("has no quota or credit left {said}"))
        }
        _ if matches!(status, 401 | 403) || body.contains("API_KEY_INVALID") => {
            Failure::Fatal(format!("refused the key {said}; check {}", api.key_variable))
        }
        429 => Failure::RateLimited(delay.unwrap_or(DEFAULT_DELAY)),
        408 | 500.. => Failure::Down(format!("is unavailable {said}")),
        _ => Failure::Fatal(format!("rejected the request {said}")),
    }
}

fn asked_delay(headers: &HeaderMap, error: &Value) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok()?.parse::<f64>().ok();
    let in_details = || {
        let delay = error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
        delay.strip_suffix('s')?.parse().ok()
    };
    let seconds = header("retry-after-ms")
        .map(|ms| ms / 1000.0)
        .or_else(|| header("retry-after"))
        .or_else(in_details)?;
    Duration::try_from_secs_f64(seconds).ok()
}
