//! The page's own files. A debug build reads them from the checkout on each request.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "page"]
struct Page;

pub fn text(path: &str) -> String {
    Page::get(path).map(|file| String::from_utf8_lossy(&file.data).into_owned()).unwrap_or_default()
}

/// The path and text of each file with this ending, in order of path.
pub fn ending_in(ending: &str) -> Vec<(String, String)> {
    let mut paths: Vec<_> = Page::iter().filter(|path| path.ends_with(ending)).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.to_string(), text(&path))).collect()
}

pub fn stylesheet() -> String {
    ending_in(".css").into_iter().map(|(_, text)| text).collect()
}

/// The one HTML document. `head` and `body` are markup.
pub fn shell(head: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Playproof</title>\n{head}\n</head>\n<body>{body}</body>\n</html>\n"
    )
}

pub fn served_shell(body: &str) -> Html<String> {
    Html(shell(r#"<link rel="icon" href="page/icon.svg"><link rel="stylesheet" href="page.css">"#, body))
}

pub async fn index() -> Html<String> {
    served_shell(
        r#"<noscript>This page needs JavaScript.</noscript><script type="module" src="page/main.js"></script>"#,
    )
}

pub async fn styles() -> Response {
    ([(header::CONTENT_TYPE, "text/css")], stylesheet()).into_response()
}

pub async fn file(Path(path): Path<String>) -> Response {
    let Some(file) = Page::get(&path) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = mime_guess::from_path(&path).first_or_octet_stream();
    ([(header::CONTENT_TYPE, kind.to_string())], file.data).into_response()
}
