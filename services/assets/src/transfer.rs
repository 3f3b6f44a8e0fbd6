//! Replies and downloads, within limits on size.

use bytes::Bytes;
use playproof_model::{Endpoint, Setback};
use reqwest::header::LOCATION;
use reqwest::{Response, Url};
use serde_json::Value;

const MAX_BYTES: usize = 64 << 20;
const MAX_REDIRECTS: usize = 5;

pub async fn post(endpoint: &Endpoint, path: &str, body: &Value) -> Result<Value, Setback> {
    let reply = read(endpoint, endpoint.post(path, body).await?).await?;
    let reply = reply.ok_or_else(|| Setback::Unanswered(too_large()))?;
    serde_json::from_slice(&reply)
        .map_err(|_| Setback::Unanswered("sent something that is not JSON".to_owned()))
}

/// The address is the service's choice, so it gets no key, and must be HTTPS unless it is the service's own.
pub async fn download(endpoint: &Endpoint, address: &str) -> Result<Bytes, Setback> {
    let own = Url::parse(endpoint.url()).expect("the catalog has checked it");
    let mut next = own.join(address).ok();
    for _ in 0..=MAX_REDIRECTS {
        let is_allowed = |url: &Url| url.scheme() == "https" || url.origin() == own.origin();
        let url = next.filter(is_allowed).ok_or_else(|| {
            Setback::Rejected("named a download that is neither HTTPS nor on its own server".to_owned())
        })?;
        let response = endpoint.get(url.clone()).await?;
        let refusal = format!("has its download refused ({})", response.status());
        match response.status().as_u16() {
            200..300 => return read(endpoint, response).await?.ok_or_else(|| Setback::Rejected(too_large())),
            300..400 => {
                next = response.headers().get(LOCATION).and_then(|to| url.join(to.to_str().ok()?).ok())
            }
            408 | 429 | 500.. => return Err(Setback::Unanswered(refusal)),
            _ => return Err(Setback::Rejected(refusal)),
        }
    }
    Err(Setback::Rejected(format!("redirected a download more than {MAX_REDIRECTS} times")))
}

/// `None` as soon as it is past the limit.
async fn read(endpoint: &Endpoint, mut response: Response) -> Result<Option<Bytes>, Setback> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| endpoint.broke_off(&error))? {
        if bytes.len() + chunk.len() > MAX_BYTES {
            return Ok(None);
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(Some(bytes.into()))
}

fn too_large() -> String {
    format!("sent more than {} MiB", MAX_BYTES >> 20)
}
