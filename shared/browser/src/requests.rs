//! Answers every request that the browser makes, from the site's files or with a refusal.

use std::borrow::Cow;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide::cdp::browser_protocol::fetch::{
    FailRequestParams, FulfillRequestParams, HeaderEntry, RequestId,
};
use chromiumoxide::cdp::browser_protocol::network::ErrorReason;
use regex::bytes::Regex;
use serde::Deserialize;
use url::Url;

use crate::cdp::Cdp;
use crate::site::{Site, content_type, is_own};

/// The page that holds the driver, and the game in a frame.
pub(crate) const STAGE_PATH: &str = "/.playproof/stage.html";
const STAGE: &str = "<!doctype html><link rel=icon href=data:,><body style='margin:0;overflow:hidden'>";

/// The parts of `Fetch.requestPaused` that matter. The whole event changes between Chromium versions.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Paused {
    request_id: RequestId,
    request: Request,
    resource_type: String,
}

#[derive(Deserialize)]
struct Request {
    url: String,
}

pub(crate) fn answer(cdp: &Cdp, site: &Site, paused: Paused) {
    let Paused { request_id, request, resource_type } = paused;
    let Ok(url) = Url::parse(&request.url) else {
        return cdp.tell(FailRequestParams::new(request_id, ErrorReason::BlockedByClient));
    };
    if is_own(&url) && url.path() == STAGE_PATH {
        return cdp.tell(reply(request_id, 200, "text/html", STAGE.as_bytes()));
    }
    match site.find(&url) {
        Some((path, body)) if is_own(&url) && matches!(&*resource_type, "Script" | "Document") => {
            let kind = content_type(if resource_type == "Script" { "script.js" } else { &path });
            cdp.tell(reply(request_id, 200, &kind, &hold_imports(body)));
        }
        // CDN URLs such as `/npm/phaser@3` have no extension, and modules need the right type.
        Some((_, body)) if resource_type == "Script" => {
            cdp.tell(reply(request_id, 200, &content_type("script.js"), body))
        }
        Some((path, body)) => cdp.tell(reply(request_id, 200, &content_type(&path), body)),
        None if is_own(&url) => cdp.tell(reply(request_id, 404, "text/plain", b"not found")),
        None => cdp.tell(FailRequestParams::new(request_id, ErrorReason::BlockedByClient)),
    }
}

/// `import()` is syntax, so the driver cannot wrap it. This hands each use to the driver's `heldImport`.
pub fn hold_imports(source: &[u8]) -> Cow<'_, [u8]> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        // Told from a method named `import` by what comes before it, or by a string for its argument.
        Regex::new(r#"(?-u)(await\s*|return\s+|[=(\[?]\s*|=>\s*)import\(|(^|[\s;,:{}])import\((["'`])"#)
            .expect("a valid pattern")
    });
    IMPORT.replace_all(source, b"${1}${2}heldImport((url,options)=>import(url,options),${3}")
}

fn reply(request: RequestId, status: i64, kind: &str, body: &[u8]) -> FulfillRequestParams {
    // A context only ever sees one site. But a cached image is complete at once, which a game can notice.
    let caching = if kind.starts_with("image/") { "no-store" } else { "max-age=31536000, immutable" };
    let mut reply = FulfillRequestParams::new(request, status);
    reply.response_headers = Some(vec![
        HeaderEntry::new("Content-Type", kind),
        HeaderEntry::new("Content-Length", body.len().to_string()),
        HeaderEntry::new("Access-Control-Allow-Origin", "*"),
        HeaderEntry::new("Cache-Control", caching),
    ]);
    reply.body = Some(BASE64_STANDARD.encode(body).into());
    reply
}
