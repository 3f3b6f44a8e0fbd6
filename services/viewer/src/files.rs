//! Stored videos and pictures. No other blob is served here, so nothing that a game wrote can run as this origin.

use std::ops::Range;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use playproof_proto::{Key, RunId};

use crate::Viewer;
use crate::error::ApiResult;

const CHUNK_BYTES: u64 = 2 << 20;

pub fn kind_of(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "mp4" => Some("video/mp4"),
        "jpg" => Some("image/jpeg"),
        "png" => Some("image/png"),
        _ => None,
    }
}

pub async fn serve(
    State(viewer): State<Viewer>,
    Path((run, name)): Path<(RunId, String)>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let key = Key::new(format!("runs/{run}/blobs/{name}"));
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    let Some(kind) = kind_of(&name).filter(|_| is_plain) else {
        return Ok(StatusCode::NOT_FOUND.into_response());
    };
    let Some(size) = viewer.store.size_of(&key).await? else {
        return Ok(StatusCode::NOT_FOUND.into_response());
    };

    let asked = headers.get(header::RANGE).and_then(|range| byte_range(range.to_str().ok()?, size));
    let response = Response::builder()
        .header(header::CONTENT_TYPE, kind)
        .header(header::ACCEPT_RANGES, "bytes")
        .header(header::CONTENT_SECURITY_POLICY, "default-src 'none'; img-src 'self'; media-src 'self'");
    let response = match &asked {
        None => response,
        Some(range) if range.is_empty() => {
            let whole = [(header::CONTENT_RANGE, format!("bytes */{size}"))];
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, whole).into_response());
        }
        Some(Range { start, end }) => response
            .status(StatusCode::PARTIAL_CONTENT)
            .header(header::CONTENT_RANGE, format!("bytes {start}-{}/{size}", end - 1)),
    };
    let Range { start, end } = asked.unwrap_or(0..size);
    let chunks = stream::iter((start..end).step_by(CHUNK_BYTES as usize)).then(move |from| {
        let (store, key) = (viewer.store.clone(), key.clone());
        async move { store.read_range(&key, from..end.min(from + CHUNK_BYTES)).await }
    });
    // A blob is named by its content.
    let response = response.header(header::CACHE_CONTROL, "private, max-age=31536000, immutable");
    Ok(response.header(header::CONTENT_LENGTH, end - start).body(Body::from_stream(chunks))?)
}

/// `None` for a header that is to be ignored, such as one with several ranges.
fn byte_range(header: &str, size: u64) -> Option<Range<u64>> {
    Some(match header.strip_prefix("bytes=")?.split_once('-')? {
        ("", length) => size.saturating_sub(length.parse().ok()?)..size,
        (first, "") => first.parse().ok()?..size,
        (first, last) => first.parse().ok()?..size.min(last.parse::<u64>().ok()?.saturating_add(1)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_held_within_the_file() {
        for (header, expected) in [
            ("bytes=0-", Some(0..10)),
            ("bytes=2-4", Some(2..5)),
            ("bytes=2-18446744073709551615", Some(2..10)),
            ("bytes=-3", Some(7..10)),
            ("bytes=-30", Some(0..10)),
            ("bytes=10-", Some(10..10)),
            ("bytes=0-1,4-5", None),
            ("lines=0-1", None),
        ] {
            assert_eq!(byte_range(header, 10), expected, "{header}");
        }
    }
}
