//! `play`: serves a game on loopback, for a person to play on the real clock.

use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use playproof_browser::Site;
use playproof_proto::Problem;
use playproof_recorder::load_site;
use serde_json::json;
use tokio::net::TcpListener;
use url::Url;

use crate::Exit;
use crate::args::PlayArgs;
use crate::drive::on_interrupt;
use crate::game_files::{Extras, read_game};
use crate::home::{Home, version_of};
use crate::print::Printer;

/// A game is untrusted code in the user's own browser, so it may load only its own files.
const OWN_FILES_ONLY: &str =
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'";

pub async fn play(args: PlayArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let site = if Path::new(&args.target).exists() {
        read_game(Path::new(&args.target), &Extras::default())?
    } else {
        let journal = home.find(&args.target).await?;
        let (_, version) = version_of(journal.run(), args.version)?;
        load_site(&version.game, &home.store.blobs(&journal.run().id)).await?
    };
    let port = args.port.unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    let listener = listener.map_err(|error| {
        Problem::new(format!("cannot listen on port {port}: {error}"), "leave out --port")
    })?;
    let mut url = Url::parse(&format!("http://{}", listener.local_addr()?))?;
    url.path_segments_mut().expect("an http URL has a path").extend(site.entry.split('/'));

    let interrupted = on_interrupt()?;
    printer.print(&json!({ "url": url.as_str() }), || format!("Play at {url} (Ctrl-C to stop)"));
    if !args.no_open && std::io::stdout().is_terminal() && !open_browser(&url) {
        printer.note("No browser would open; use the address above.");
    }
    let shared = Arc::new((site, url));
    let app = Router::new()
        .fallback(async move |uri: Uri, headers: HeaderMap| respond(&shared.0, &shared.1, &uri, &headers));
    interrupted.run_until_cancelled(axum::serve(listener, app).into_future()).await.transpose()?;
    Ok(Exit::Met)
}

/// A browser needs most of the user's environment, but no key.
pub fn open_browser(url: &Url) -> bool {
    let is_secret = |name: &std::ffi::OsString| {
        ["KEY", "TOKEN", "PLAYPROOF"].iter().any(|word| name.to_string_lossy().contains(word))
    };
    open::commands(url.as_str()).into_iter().any(|mut command| {
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| !is_secret(name)));
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .is_ok()
    })
}

fn respond(site: &Site, page: &Url, uri: &Uri, headers: &HeaderMap) -> Response {
    // Another name for this address means that a web site has pointed its DNS here to read the files.
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !matches!(host.split(':').next(), Some("127.0.0.1" | "localhost")) {
        return StatusCode::FORBIDDEN.into_response();
    }
    if uri.path() == "/" {
        return Redirect::temporary(page.path()).into_response();
    }
    let Some((bytes, kind)) = site.file(uri.path()) else { return StatusCode::NOT_FOUND.into_response() };
    let headers = [
        (header::CONTENT_TYPE, kind.to_string()),
        (header::CONTENT_SECURITY_POLICY, OWN_FILES_ONLY.to_owned()),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    (headers, bytes.clone()).into_response()
}
