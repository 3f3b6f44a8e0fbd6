//! Anthropic's Messages API.

use base64::prelude::{BASE64_STANDARD, Engine};
use playproof_proto::Answer;
use serde_json::{Value, json};

use super::http::{CLIENT, broke_off, each_event, send, with_key};
use super::{CUT_OFF, Failure, Request, tokens};
use crate::catalog::Api;
use crate::material::Piece;

const INPUT_TOKENS: [&str; 3] = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];

pub(super) async fn call(api: &Api, request: Request<'_>) -> Result<Answer, Failure> {
    let content = request.pieces.iter().map(|piece| match piece {
        Piece::Text(text) => json!({ "type": "text", "text": text }),
        Piece::File { kind, bytes } => {
            json!({ "type": "image", "source": { "type": "base64", "media_type": kind, "data": BASE64_STANDARD.encode(bytes) } })
        }
    });
    let body = json!({
        "model": api.id,
        "max_tokens": request.max_output,
        "system": request.system,
        "messages": [{ "role": "user", "content": content.collect::<Value>() }],
        "output_config": { "format": { "type": "json_schema", "schema": request.schema } },
        "stream": true,
    });
    let post =
        CLIENT.post(format!("{}/v1/messages", api.url)).header("anthropic-version", "2023-06-01").json(&body);
    let response = send(with_key(post, api, "x-api-key", "")?, api).await?;

    let (mut answer, mut stop) = (Answer::default(), None);
    each_event(response, api, |event| {
        // A stream opens with the message and goes on with deltas; a gateway may send only the whole message.
        let message = event.get("message").unwrap_or(event);
        let blocks = message["content"].as_array().into_iter().flatten().chain([&event["delta"]]);
        for block in blocks.chain([message]) {
            answer.text.extend(block["text"].as_str());
            stop = block["stop_reason"].as_str().map(str::to_owned).or(stop.take());
        }
        answer.input_tokens = answer.input_tokens.max(tokens(&message["usage"], &INPUT_TOKENS));
        answer.output_tokens = answer.output_tokens.max(tokens(&message["usage"], &["output_tokens"]));
    })
    .await?;
    answer.defect = match stop.ok_or_else(broke_off)?.as_str() {
        "end_turn" => None,
        "max_tokens" | "model_context_window_exceeded" => Some(CUT_OFF.to_owned()),
        other => Some(format!("it ended with `{other}`")),
    };
    Ok(answer)
}
