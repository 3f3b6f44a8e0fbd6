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
use playproof_viewer::booth::{Booth, is_top_page};
use serde_json::json;
use tokio::net::TcpListener;
use url::Url;

use crate::Exit;
use crate::args::PlayArgs;
use crate::drive::on_interrupt;
use crate::game_files::{Extras, read_game};
use crate::home::{Home, version_of};
use crate::print::Printer;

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
    let address = listener.local_addr()?;
    let url = Url::parse(&format!("http://{address}{}", site.entry_path()))?;

    let interrupted = on_interrupt()?;
    printer.print(&json!({ "url": url.as_str() }), || format!("Play at {url} (Ctrl-C to stop)"));
    if !args.no_open && std::io::stdout().is_terminal() && !open_browser(&url) {
        printer.note("No browser would open; use the address above.");
    }
    let site = Arc::new(site);
    let app = Router::new()
        .fallback(async move |uri: Uri, headers: HeaderMap| respond(&site, address.port(), &uri, &headers));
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

fn respond(site: &Site, port: u16, uri: &Uri, headers: &HeaderMap) -> Response {
    // Loopback's two names are two origins: one for the page that frames the game, and one for the game.
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, port) =
        host.split_once(':').map_or((host, port), |(name, asked)| (name, asked.parse().unwrap_or(port)));
    let other = match name {
        "127.0.0.1" => "localhost",
        "localhost" => "127.0.0.1",
        // A web site has pointed its DNS here to read the files.
        _ => return StatusCode::FORBIDDEN.into_response(),
    };
    if is_top_page(headers) {
        let query: String = uri.query().iter().map(|query| format!("?{query}")).collect();
        return Booth::Real.frame(site, &format!("http://{other}:{port}"), &query);
    }
    if uri.path() == "/" {
        return Redirect::temporary(&site.entry_path()).into_response();
    }
    Booth::Real.serve(site, uri.path(), headers)
}
