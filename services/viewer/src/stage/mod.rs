//! Lets the page play a version: games get a ticket, which is both their address and the only key to their files.
//!
//! On this machine the address is `TICKET.localhost`, an origin of its own on the viewer's port. From elsewhere
//! there may be only the viewer's own name, so it is `/play/TICKET/`, in a sandbox.

pub mod booth;
pub mod notes;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use axum::Json;
use axum::extract::{Path, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use playproof_browser::Site;
use playproof_proto::{Key, RunId, Tape, content_hash};
use playproof_recorder::load_site;
use serde::Deserialize;

use self::booth::Booth;
use crate::error::ApiResult;
use crate::guard::text;
use crate::{Viewer, guard, run};

/// Their files are held in memory. An older one is admitted again when its page is reloaded.
const MOST_GAMES: usize = 6;

#[derive(Debug, Default)]
pub struct Tickets {
    secret: OnceLock<String>,
    /// The newest comes first.
    admitted: Mutex<VecDeque<Admitted>>,
}

#[derive(Debug, Clone)]
struct Admitted {
    ticket: String,
    booth: Booth,
    site: Arc<Site>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Real,
    Taped,
    Sandboxed,
}

impl Tickets {
    fn find(&self, ticket: &str) -> Option<Admitted> {
        self.admitted.lock().expect("no holder panics").iter().find(|known| known.ticket == ticket).cloned()
    }

    fn admit(&self, admitted: Admitted) {
        let mut all = self.admitted.lock().expect("no holder panics");
        all.retain(|known| known.ticket != admitted.ticket);
        all.push_front(admitted);
        all.truncate(MOST_GAMES);
    }
}

/// The page that frames a version.
pub async fn frame(
    State(viewer): State<Viewer>,
    Path((id, number, mode)): Path<(RunId, usize, Mode)>,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let history = viewer.history(&id).await?;
    let game = &run::numbered(&history.run, number)?.game;
    let host: Authority = text(&headers, "host").parse()?;
    let fresh = guard::random_secret()?;
    let secret = viewer.tickets.secret.get_or_init(|| fresh);
    // The same for each visit, so that a game finds what it has saved.
    let ticket = content_hash(format!("{secret} {game:?} {mode:?} {host}").as_bytes());
    let own_origin = format!("http://{ticket}.localhost:{}", host.port_u16().unwrap_or(80));
    let (booth, origin) = match mode {
        Mode::Real => (Booth::Real, own_origin),
        Mode::Taped => (Booth::Taped, own_origin),
        Mode::Sandboxed => {
            (Booth::Sandboxed { host: host.to_string(), root: format!("/play/{ticket}") }, String::new())
        }
    };
    let site = match viewer.tickets.find(&ticket) {
        Some(known) => known.site,
        None => Arc::new(load_site(game, &viewer.store.blobs(&id)).await?),
    };
    let page = booth.frame(&site, &origin, &format!("?seed={}", history.run.request.seed));
    viewer.tickets.admit(Admitted { ticket, booth, site });
    Ok(page)
}

/// Answers every request to a game's address, so that none of the viewer's own routes exists there.
pub async fn serve_games(State(viewer): State<Viewer>, request: Request, next: Next) -> Response {
    let (host, path) = (text(request.headers(), "host"), request.uri().path());
    let by_name = host.split(':').next().and_then(|name| name.strip_suffix(".localhost"));
    let by_name = by_name.filter(|name| name.len() == content_hash(&[]).len());
    let by_path = || path.strip_prefix("/play/").and_then(|rest| Some(rest.split_at(rest.find('/')?)));
    let Some((ticket, path)) = by_name.map(|ticket| (ticket, path)).or_else(by_path) else {
        return next.run(request).await;
    };
    // Below the viewer's own name, a game that may keep its origin would share the viewer's.
    let is_in_place = |known: &Admitted| matches!(known.booth, Booth::Sandboxed { .. }) == by_name.is_none();
    match viewer.tickets.find(ticket).filter(is_in_place) {
        Some(Admitted { booth, site, .. }) => booth.serve(&site, path, request.headers()),
        None => {
            let policy = [("content-security-policy", "default-src 'none'; sandbox")];
            (StatusCode::NOT_FOUND, policy, "This game is no longer served. Reload the page.\n")
                .into_response()
        }
    }
}

pub async fn tape(
    State(viewer): State<Viewer>,
    Path((id, hash)): Path<(RunId, String)>,
) -> ApiResult<Json<Tape>> {
    let key =
        Key::new(format!("runs/{id}/blobs/{}.msgpack", hash.replace(|c: char| !c.is_ascii_hexdigit(), "")));
    Ok(Json(viewer.store.blobs(&id).get(&key).await?))
}
