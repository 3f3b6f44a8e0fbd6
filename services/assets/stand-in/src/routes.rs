//! The vendors' requests and replies.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::{KEY, Ledger, art};

#[derive(Clone)]
struct Server {
    url: String,
    ledger: Arc<Mutex<Ledger>>,
}

type Reply = Result<Json<Value>, Refusal>;
type Refusal = (StatusCode, [(&'static str, &'static str); 1], Json<Value>);

pub fn router(url: String, ledger: Arc<Mutex<Ledger>>) -> Router {
    Router::new()
        .route("/v1/images/generations", post(openai))
        .route("/v1beta/models/{call}", post(gemini))
        .route("/v1/wand/hunyuan-image/v3-generation", post(hunyuan_picture))
        .route("/v1/api/3d/submit", post(submit))
        .route("/v1/api/3d/query", post(query))
        .route("/moved/{id}", get(async |Path(id): Path<usize>| Redirect::temporary(&format!("/files/{id}"))))
        .route("/files/{id}", get(download))
        .with_state(Server { url, ledger })
}

async fn openai(State(server): State<Server>, headers: HeaderMap, Json(body): Json<Value>) -> Reply {
    bearer(&headers)?;
    expect_fields(&body, &["model", "prompt", "size"])?;
    server.bill(&body).await?;
    Ok(Json(
        json!({ "created": 1, "data": [{ "b64_json": STANDARD.encode(art::picture(&body.to_string())) }] }),
    ))
}

async fn gemini(State(server): State<Server>, headers: HeaderMap, Json(body): Json<Value>) -> Reply {
    key(&headers, "x-goog-api-key", KEY)?;
    expect_fields(&body, &["contents", "generationConfig"])?;
    expect_fields(&body["generationConfig"], &["imageConfig", "responseModalities"])?;
    server.bill(&body).await?;
    if says(&body, "[fail]") {
        return Ok(Json(json!({ "candidates": [{ "finishReason": "IMAGE_SAFETY" }] })));
    }
    let inline = |bytes: &[u8]| json!({ "mimeType": "image/png", "data": STANDARD.encode(bytes) });
    let parts = json!([
        { "thought": true, "inlineData": inline(b"a draft") },
        { "text": "Here it is." },
        { "inlineData": inline(&art::picture(&body.to_string())) },
    ]);
    Ok(Json(json!({ "candidates": [{ "content": { "parts": parts }, "finishReason": "STOP" }] })))
}

async fn hunyuan_picture(State(server): State<Server>, headers: HeaderMap, Json(body): Json<Value>) -> Reply {
    bearer(&headers)?;
    expect_fields(&body, &["model", "prompt", "size"])?;
    let id = server.bill(&body).await?;
    Ok(Json(json!({ "id": "picture", "data": [{ "url": server.address(id, &body) }] })))
}

async fn submit(State(server): State<Server>, headers: HeaderMap, Json(body): Json<Value>) -> Reply {
    bearer(&headers)?;
    expect_fields(&body, &["enable_pbr", "face_count", "model", "prompt"])
        .or_else(|_| expect_fields(&body, &["enable_pbr", "face_count", "image_base64", "model"]))?;
    Ok(Json(json!({ "id": server.bill(&body).await?.to_string(), "object": "3d_job", "status": "queued" })))
}

async fn query(State(server): State<Server>, headers: HeaderMap, Json(body): Json<Value>) -> Reply {
    bearer(&headers)?;
    expect_fields(&body, &["id", "model"])?;
    let mut ledger = server.ledger();
    ledger.polls += 1;
    let found = body["id"].as_str().and_then(|id| id.parse().ok()).filter(|id| *id < ledger.billed.len());
    let id: usize = found.ok_or_else(|| refusal(StatusCode::NOT_FOUND, "no such job"))?;
    let order = &ledger.billed[id];
    Ok(Json(if says(order, "[slow]") && !ledger.is_released {
        json!({ "status": "in_progress" })
    } else if says(order, "[fail]") {
        json!({ "status": "failed", "error": { "message": "the prompt was not allowed" } })
    } else {
        let files =
            json!([{ "type": "obj", "url": "/none" }, { "type": "glb", "url": server.address(id, order) }]);
        json!({ "status": "completed", "data": files })
    }))
}

async fn download(State(server): State<Server>, Path(id): Path<usize>, headers: HeaderMap) -> Response {
    let mut ledger = server.ledger();
    ledger.downloads += 1;
    ledger.downloads_with_a_key += u32::from(format!("{headers:?}").contains(KEY));
    let Some(order) = ledger.billed.get(id) else { return StatusCode::NOT_FOUND.into_response() };
    let body = if says(order, "[html]") {
        Body::from("<html>Please sign in</html>")
    } else if says(order, "[endless]") {
        Body::from_stream(futures::stream::repeat(Ok::<_, Infallible>(Bytes::from(vec![0; 1 << 20]))))
    } else if order["face_count"].is_null() {
        Body::from(art::picture(&order.to_string()))
    } else {
        Body::from(art::model())
    };
    // Stores label files carelessly, so the type says nothing.
    ([("content-type", "image/png")], body).into_response()
}

impl Server {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().expect("no handler panics")
    }

    /// Returns the request's place in the ledger.
    async fn bill(&self, body: &Value) -> Result<usize, Refusal> {
        let id = {
            let mut ledger = self.ledger();
            if says(body, "[busy]") && ledger.turned_away == 0 {
                ledger.turned_away += 1;
                return Err(refusal(StatusCode::TOO_MANY_REQUESTS, "slow down"));
            }
            ledger.billed.push(body.clone());
            ledger.billed.len() - 1
        };
        if says(body, "[hang]") {
            std::future::pending::<()>().await;
        }
        if says(body, "[500]") { Err(refusal(StatusCode::INTERNAL_SERVER_ERROR, "it broke")) } else { Ok(id) }
    }

    fn address(&self, id: usize, order: &Value) -> String {
        // The same server, under a name that makes it another origin.
        let host = if says(order, "[plain-http]") { "localhost" } else { "127.0.0.1" };
        format!("{}/moved/{id}", self.url.replace("127.0.0.1", host))
    }
}

fn says(body: &Value, word: &str) -> bool {
    body.to_string().contains(word)
}

fn bearer(headers: &HeaderMap) -> Result<(), Refusal> {
    key(headers, "authorization", &format!("Bearer {KEY}"))
}

/// Like real services, it quotes a bad key back.
fn key(headers: &HeaderMap, name: &str, expected: &str) -> Result<(), Refusal> {
    match headers.get(name) {
        Some(given) if given == expected => Ok(()),
        given => Err(refusal(StatusCode::UNAUTHORIZED, &format!("{given:?} is no key"))),
    }
}

fn expect_fields(object: &Value, names: &[&str]) -> Result<(), Refusal> {
    let is_exact = |fields: &&serde_json::Map<_, _>| {
        fields.len() == names.len() && names.iter().all(|name| fields.contains_key(*name))
    };
    let expected = || refusal(StatusCode::BAD_REQUEST, &format!("expected exactly {names:?}"));
    object.as_object().filter(is_exact).map(drop).ok_or_else(expected)
}

fn refusal(status: StatusCode, message: &str) -> Refusal {
    (status, [("retry-after", "1")], Json(json!({ "error": { "message": message } })))
}
