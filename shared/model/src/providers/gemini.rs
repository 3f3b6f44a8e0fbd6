//! Gemini's `streamGenerateContent`, with video inline or through the Files API.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use playproof_proto::Answer;
use reqwest::RequestBuilder;
use serde_json::{Value, json};

use super::http::{CLIENT, broke_off, broken, each_event, send, with_key};
use super::{CUT_OFF, Failure, Request, tokens};
use crate::catalog::Api;
use crate::material::Piece;

/// Of video in one request. Past it, uploading keeps requests far from the server's limit.
const INLINE_BYTES: usize = 15 << 20;
const PROCESSING_POLL: Duration = Duration::from_millis(500);

pub(super) async fn call(api: &Api, fps: f64, request: Request<'_>) -> Result<Answer, Failure> {
    let (mut parts, mut video_bytes) = (Vec::new(), 0);
    for piece in &request.pieces {
        parts.push(match piece {
            Piece::Text(text) => json!({ "text": text }),
            Piece::File { kind, bytes } => {
                video_bytes += bytes.len();
                let (field, data) = if video_bytes <= INLINE_BYTES {
                    ("inlineData", json!({ "mimeType": kind, "data": BASE64_STANDARD.encode(bytes) }))
                } else {
                    (
                        "fileData",
                        json!({ "mimeType": kind, "fileUri": upload(api, kind, bytes.clone()).await? }),
                    )
                };
                json!({ field: data, "videoMetadata": { "fps": fps } })
            }
        });
    }
    let body = json!({
        "systemInstruction": { "parts": [{ "text": request.system }] },
        "contents": [{ "role": "user", "parts": parts }],
        "generationConfig": {
            "responseMimeType": "application/json",
            "responseJsonSchema": request.schema,
            "maxOutputTokens": request.max_output,
        },
    });
    let url = format!("{}/v1beta/models/{}:streamGenerateContent?alt=sse", api.url, api.id);
    let response = send(keyed(CLIENT.post(url).json(&body), api)?, api).await?;

    let (mut answer, mut finish) = (Answer::default(), None);
    each_event(response, api, |event| {
        let candidate = &event["candidates"][0];
        let parts = candidate["content"]["parts"].as_array().into_iter().flatten();
        answer
            .text
            .extend(parts.filter(|part| part["thought"] != true).filter_map(|part| part["text"].as_str()));
        let reason = candidate["finishReason"].as_str().or(event["promptFeedback"]["blockReason"].as_str());
        finish = reason.map(str::to_owned).or(finish.take());
        let usage = &event["usageMetadata"];
        answer.input_tokens = answer.input_tokens.max(tokens(usage, &["promptTokenCount"]));
        answer.output_tokens =
            answer.output_tokens.max(tokens(usage, &["candidatesTokenCount", "thoughtsTokenCount"]));
    })
    .await?;
    answer.defect = match finish.ok_or_else(broke_off)?.as_str() {
        "STOP" => None,
        "MAX_TOKENS" => Some(CUT_OFF.to_owned()),
        other => Some(format!("it was blocked with `{other}`")),
    };
    Ok(answer)
}

/// Returns the file's URI once the server has processed it.
async fn upload(api: &Api, kind: &str, bytes: Bytes) -> Result<Value, Failure> {
    let start = CLIENT
        .post(format!("{}/upload/v1beta/files", api.url))
        .header("x-goog-upload-protocol", "resumable")
        .header("x-goog-upload-command", "start")
        .header("x-goog-upload-header-content-length", bytes.len())
        .header("x-goog-upload-header-content-type", kind)
        .json(&json!({ "file": { "display_name": "playproof" } }));
    let started = send(keyed(start, api)?, api).await?;
    let address = started.headers().get("x-goog-upload-url").and_then(|url| url.to_str().ok());
    let address = address.ok_or_else(|| Failure::Down("gave no address to upload to".to_owned()))?;
    // The address is its own permission, so the key stays with the host that it was set for.
    let transfer = CLIENT
        .post(address)
        .header("x-goog-upload-offset", 0)
        .header("x-goog-upload-command", "upload, finalize");
    let mut uploaded: Value = send(transfer.body(bytes), api).await?.json().await.map_err(broken)?;

    let mut file = uploaded["file"].take();
    while file["state"] == "PROCESSING" {
        tokio::time::sleep(PROCESSING_POLL).await;
        let poll = CLIENT.get(format!("{}/v1beta/{}", api.url, file["name"].as_str().unwrap_or_default()));
        file = send(keyed(poll, api)?, api).await?.json().await.map_err(broken)?;
    }
    if file["state"] == "ACTIVE" {
        Ok(file["uri"].take())
    } else {
        Err(Failure::Down(format!("could not process the video: {}", file["error"]["message"])))
    }
}

fn keyed(request: RequestBuilder, api: &Api) -> Result<RequestBuilder, Failure> {
    with_key(request, api, "x-goog-api-key", "")
}
