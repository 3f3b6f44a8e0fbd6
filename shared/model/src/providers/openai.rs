//! Chat completions: OpenAI, and servers that speak as it does, such as Ollama, llama.cpp, vLLM and OpenRouter.

use base64::prelude::{BASE64_STANDARD, Engine};
use playproof_proto::Answer;
use serde_json::{Value, json};

use super::http::{CLIENT, broke_off, each_event, send, with_key};
use super::{CUT_OFF, Failure, Request, tokens};
use crate::catalog::Api;
use crate::material::Piece;

pub(super) async fn call(api: &Api, request: Request<'_>) -> Result<Answer, Failure> {
    // OpenAI's newer models refuse the old name, and many other servers ignore the new one.
    let limit = if api.is_vendors_own { "max_completion_tokens" } else { "max_tokens" };
    // Some servers hold the reply to the schema without showing it to the model.
    let system =
        format!("{}\n\nReply with one JSON object with this schema:\n{}", request.system, request.schema);
    let body = json!({
        "model": api.id,
        "messages": [{ "role": "system", "content": system }, { "role": "user", "content": content(&request.pieces) }],
        "response_format": { "type": "json_schema", "json_schema": { "name": "reply", "strict": true, "schema": request.schema } },
        limit: request.max_output,
        "stream": true,
        "stream_options": { "include_usage": true },
    });
    let post = CLIENT.post(format!("{}/chat/completions", api.url)).json(&body);
    let response = send(with_key(post, api, "authorization", "Bearer ")?, api).await?;

    let (mut answer, mut refusal, mut finish) = (Answer::default(), String::new(), None);
    each_event(response, api, |event| {
        let choice = &event["choices"][0];
        let message = choice.get("delta").unwrap_or(&choice["message"]);
        answer.text.extend(message["content"].as_str());
        refusal.extend(message["refusal"].as_str());
        finish = choice["finish_reason"].as_str().map(str::to_owned).or(finish.take());
        if event["usage"].is_object() {
            answer.input_tokens = tokens(&event["usage"], &["prompt_tokens"]);
            answer.output_tokens = tokens(&event["usage"], &["completion_tokens"]);
        }
    })
    .await?;
    answer.defect = match finish.ok_or_else(broke_off)?.as_str() {
        _ if !refusal.is_empty() => Some(format!("it was a refusal: {refusal}")),
        "stop" => None,
        "length" => Some(CUT_OFF.to_owned()),
        other => Some(format!("it ended with `{other}`")),
    };
    Ok(answer)
}

/// Plain text where there is no picture, since servers for text models may take nothing else.
fn content(pieces: &[Piece]) -> Value {
    let texts: Vec<&str> = pieces
        .iter()
        .filter_map(|piece| if let Piece::Text(text) = piece { Some(&**text) } else { None })
        .collect();
    if texts.len() == pieces.len() {
        return texts.join("\n\n").into();
    }
    let parts = pieces.iter().map(|piece| match piece {
        Piece::Text(text) => json!({ "type": "text", "text": text }),
        Piece::File { kind, bytes } => {
            json!({ "type": "image_url", "image_url": { "url": format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)) } })
        }
    });
    parts.collect()
}
