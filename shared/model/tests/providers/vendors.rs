//! Stand-ins for the three vendors, written from their documentation.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::KEY;

pub const VENDORS: [&str; 3] = ["gemini", "openai", "anthropic"];

#[derive(Clone)]
pub enum Says {
    Text(&'static str),
    CutOff(&'static str),
    Refusal,
    /// The stream ends before its last event.
    HangUp,
    Error {
        status: u16,
        retry_after: Option<&'static str>,
        body: Value,
    },
}

#[derive(Default)]
pub struct State {
    script: VecDeque<Says>,
    pub requests: Vec<(HeaderMap, Value)>,
    pub uploaded: usize,
}

pub struct Vendor {
    /// The `[models.it]` table for it.
    pub settings: String,
    pub state: Arc<Mutex<State>>,
}

impl Vendor {
    pub async fn start(name: &'static str, script: &[Says]) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let state =
            Arc::new(Mutex::new(State { script: script.iter().cloned().collect(), ..State::default() }));
        let settings = format!(
            "model = '{name}/m'\nurl = '{url}'\nprice = {{ input = 1, output = 10 }}\nkey_variable = 'ITS_KEY'\n"
        );
        let shared = state.clone();
        let handler = async move |uri: Uri, headers: HeaderMap, body: Bytes| {
            let handled = handle(name, &url, &uri.to_string(), headers, &body, &mut shared.lock().unwrap());
            handled.unwrap_or_else(|rule| {
                (StatusCode::BAD_REQUEST, json!({ "error": { "message": rule } }).to_string()).into_response()
            })
        };
        let app = Router::new().fallback(handler).layer(DefaultBodyLimit::disable());
        tokio::spawn(axum::serve(listener, app).into_future());
        Self { settings, state }
    }

    pub fn calls(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.iter().map(|(_, body)| body.to_string()).collect()
    }
}

macro_rules! require {
    ($($rule:expr),+ $(,)?) => {$(
        if !$rule {
            return Err(stringify!($rule));
        }
    )+};
}

fn handle(
    vendor: &str,
    url: &str,
    path: &str,
    headers: HeaderMap,
    bytes: &[u8],
    state: &mut State,
) -> Result<Response, &'static str> {
    let header = |name| headers.get(name).map_or("", |value| value.to_str().unwrap());
    let body: Value = serde_json::from_slice(bytes).unwrap_or_default();
    let file = |state| json!({ "name": "files/f", "uri": "https://files.invalid/f", "state": state });
    match (vendor, path) {
        ("gemini", "/upload/v1beta/files") => {
            require!(
                header("x-goog-api-key") == KEY,
                header("x-goog-upload-protocol") == "resumable",
                header("x-goog-upload-command") == "start"
            );
            return Ok([("x-goog-upload-url", format!("{url}/session"))].into_response());
        }
        ("gemini", "/session") => {
            require!(
                header("x-goog-upload-command") == "upload, finalize",
                header("x-goog-upload-offset") == "0"
            );
            state.uploaded = bytes.len();
            return Ok(json!({ "file": file("PROCESSING") }).to_string().into_response());
        }
        ("gemini", "/v1beta/files/f") => return Ok(file("ACTIVE").to_string().into_response()),
        ("gemini", "/v1beta/models/m:streamGenerateContent?alt=sse") => {
            let (config, video) = (&body["generationConfig"], &body["contents"][0]["parts"][2]);
            require!(
                header("x-goog-api-key") == KEY,
                config["responseMimeType"] == "application/json",
                config["responseSchema"].is_null()
            );
            require!(
                is_portable(&config["responseJsonSchema"]),
                body["systemInstruction"]["parts"][0]["text"].is_string()
            );
            require!(video["videoMetadata"]["fps"].as_f64().is_some_and(|fps| fps > 0.0 && fps <= 24.0));
            require!(
                video["inlineData"]["mimeType"] == "video/mp4"
                    || video["fileData"]["fileUri"] == "https://files.invalid/f"
            );
        }
        ("openai", "/chat/completions") => {
            let (format, content) = (&body["response_format"], &body["messages"][1]["content"]);
            require!(
                body["model"] == "m",
                format["type"] == "json_schema",
                format["json_schema"]["strict"] == true
            );
            require!(
                is_portable(&format["json_schema"]["schema"]),
                body["stream_options"]["include_usage"] == true
            );
            require!(
                content.is_string() || content[2]["image_url"]["url"] == "data:image/jpeg;base64,anBlZw=="
            );
        }
        ("anthropic", "/v1/messages") => {
            let (format, content) = (&body["output_config"]["format"], &body["messages"][0]["content"]);
            require!(
                header("x-api-key") == KEY,
                header("anthropic-version") == "2023-06-01",
                body["max_tokens"].is_u64()
            );
            require!(
                format["type"] == "json_schema",
                is_portable(&format["schema"]),
                body["temperature"].is_null()
            );
            require!(body["messages"].as_array().unwrap().iter().all(|message| message["role"] == "user"));
            require!(
                content[2]["source"]
                    == json!({ "type": "base64", "media_type": "image/jpeg", "data": "anBlZw==" })
            );
        }
        _ => return Err("no such path"),
    }
    state.requests.push((headers, body));
    Ok(respond(vendor, state.script.pop_front().ok_or("one call too many")?))
}

/// Closed objects with every field required, and none of the keywords that some vendor rejects.
fn is_portable(schema: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return false };
    let fields = schema["properties"].as_object();
    let is_closed = fields.is_none_or(|fields| {
        schema["additionalProperties"] == false
            && schema["required"] == json!(fields.keys().collect::<Vec<_>>())
    });
    let known =
        ["type", "description", "properties", "required", "additionalProperties", "items", "enum", "anyOf"];
    let mut nested = fields.into_iter().flat_map(|fields| fields.values()).chain(schema.get("items"));
    is_closed && keywords.keys().all(|keyword| known.contains(&keyword.as_str())) && nested.all(is_portable)
}

fn respond(vendor: &str, says: Says) -> Response {
    let (text, [gemini, openai, anthropic]) = match says {
        Says::Text(text) => (text, ["STOP", "stop", "end_turn"]),
        Says::CutOff(text) => (text, ["MAX_TOKENS", "length", "max_tokens"]),
        Says::Refusal | Says::HangUp => (r#"{"gems": 1}"#, ["SAFETY", "stop", "refusal"]),
        Says::Error { status, retry_after, body } => {
            let headers: HeaderMap = retry_after
                .iter()
                .map(|delay| (axum::http::header::RETRY_AFTER, delay.parse().unwrap()))
                .collect();
            return (StatusCode::from_u16(status).unwrap(), headers, body.to_string()).into_response();
        }
    };
    let (start, end) = text.split_at(text.len() / 2);
    let refusal = matches!(says, Says::Refusal).then_some("I cannot");
    let mut events = match vendor {
        "gemini" => vec![
            json!({ "candidates": [{ "content": { "parts": [{ "text": "{hmm}", "thought": true }, { "text": start }] } }] }),
            json!({ "candidates": [{ "content": { "parts": [{ "text": end }] }, "finishReason": gemini }],
                    "usageMetadata": { "promptTokenCount": 1000, "candidatesTokenCount": 40, "thoughtsTokenCount": 60 } }),
        ],
        "openai" => vec![
            json!({ "choices": [{ "delta": { "role": "assistant", "content": start }, "finish_reason": null }], "usage": null }),
            json!({ "choices": [{ "delta": { "content": end, "refusal": refusal }, "finish_reason": openai }] }),
            json!({ "choices": [], "usage": { "prompt_tokens": 1000, "completion_tokens": 100 } }),
        ],
        _ => vec![
            json!({ "type": "message_start", "message": { "content": [], "stop_reason": null,
                    "usage": { "input_tokens": 900, "cache_read_input_tokens": 100, "output_tokens": 1 } } }),
            json!({ "type": "content_block_delta", "delta": { "type": "thinking_delta", "thinking": "{hmm}" } }),
            json!({ "type": "content_block_delta", "delta": { "type": "text_delta", "text": start } }),
            json!({ "type": "ping" }),
            json!({ "type": "content_block_delta", "delta": { "type": "text_delta", "text": end } }),
            json!({ "type": "message_delta", "delta": { "stop_reason": anthropic }, "usage": { "output_tokens": 100 } }),
        ],
    };
    if matches!(says, Says::HangUp) {
        events.truncate(1);
    }
    let done = if vendor == "openai" { "data: [DONE]\n\n" } else { "" };
    let stream: String = events.iter().map(|event| format!("data: {event}\r\n\r\n")).collect();
    ([("content-type", "text/event-stream")], stream + done).into_response()
}
