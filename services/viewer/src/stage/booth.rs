//! Serves a game to a person's own browser. It is untrusted code there, so it gets two walls:
//!
//! - Every response lets it load only its own files.
//! - It runs in a sandboxed frame of a page of ours, whose policy lets that frame go nowhere else. No policy of a
//!   page's own can keep it from navigating.

use std::borrow::Cow;
use std::sync::LazyLock;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use playproof_browser::{Site, live};
use regex::bytes::{NoExpand, Regex};

use crate::guard::text;

/// Users' hidden files are never part of a game, so nothing clashes with these.
const PRELUDE_PATH: &str = "/.playproof/prelude.js";
const DECK_PATH: &str = "/.playproof/deck.html";
const DECK_SCRIPT_PATH: &str = "/.playproof/deck.js";
const MAPPED_PATH: &str = "/.playproof/mapped/";
const DECK: &str = "<!doctype html><body style='margin:0;overflow:hidden'><script src=deck.js></script>";
const SCRIPT: &str = "text/javascript; charset=utf-8";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Booth {
    /// On the real clock, at the root of an origin that serves nothing else.
    Real,
    /// The same on the driver's clock.
    Taped,
    /// On the real clock, below the path `root` of a `host` that serves other things, so with no origin at all.
    Sandboxed { host: String, root: String },
}

impl Booth {
    /// The page that frames the game. `origin` is where the game is served; `query` is empty or begins with `?`.
    pub fn frame(&self, site: &Site, origin: &str, query: &str) -> Response {
        let page = if *self == Self::Taped { DECK_PATH.to_owned() } else { site.entry_path() };
        let address = format!("{origin}{}{page}{query}", self.root());
        let address = address.replace('&', "&amp;").replace('"', "&quot;");
        let allowed = self.own_files().unwrap_or_else(|| origin.to_owned());
        let policy = format!(
            "default-src 'none'; style-src 'unsafe-inline'; frame-src {allowed}; frame-ancestors 'self'"
        );
        let page = format!(
            "<!doctype html><meta name=viewport content='width=device-width, initial-scale=1'><title>Playproof</title>\
             <iframe title=Game style='position:fixed;inset:0;width:100%;height:100%;border:0;background:#fff' \
             allow='autoplay *; fullscreen *; gamepad *' sandbox=\"{}\" src=\"{address}\"></iframe>",
            self.sandbox()
        );
        ([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response()
    }

    /// `path` is below the root.
    pub fn serve(&self, site: &Site, path: &str, request: &HeaderMap) -> Response {
        // A service worker could answer with pages that carry no policy, and a page outside the frame could leave.
        let mut response = if request.contains_key("service-worker") || is_top_page(request) {
            StatusCode::FORBIDDEN.into_response()
        } else if let Some((body, kind)) = self.file(site, path, request) {
            ([(header::CONTENT_TYPE, kind)], body).into_response()
        } else {
            (StatusCode::NOT_FOUND, "not found").into_response()
        };
        let own = self.own_files().unwrap_or_else(|| "'self'".to_owned());
        let policy = format!(
            "default-src {own} 'unsafe-inline' 'unsafe-eval' data: blob:; form-action {own}; sandbox {}",
            self.sandbox()
        );
        let Ok(policy) = policy.parse() else { return StatusCode::BAD_REQUEST.into_response() };
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
        // Where it is understood, this also stops WebRTC, name look-ups and connections made ahead of need.
        headers.insert("connection-allowlist", HeaderValue::from_static("(response-origin)"));
        headers.insert(header::X_DNS_PREFETCH_CONTROL, HeaderValue::from_static("off"));
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        if let Self::Sandboxed { .. } = self {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
        }
        response
    }

    fn file(&self, site: &Site, path: &str, request: &HeaderMap) -> Option<(axum::body::Bytes, String)> {
        match (path, self) {
            (PRELUDE_PATH, _) => return Some((include_str!("../../booth/prelude.js").into(), SCRIPT.into())),
            (DECK_PATH, Self::Taped) => {
                return Some((self.with_prelude(DECK.as_bytes()).into(), "text/html".into()));
            }
            (DECK_SCRIPT_PATH, Self::Taped) => {
                let script = format!("{}\n{}", live::driver(site), include_str!("../../booth/deck.js"));
                return Some((script.into(), SCRIPT.into()));
            }
            _ => {}
        }
        let (body, kind) = match path.strip_prefix(MAPPED_PATH) {
            Some(index) => {
                let (url, body) = site.mapped.iter().nth(index.parse().ok()?)?;
                // A CDN's scripts often have no extension.
                let kind =
                    mime_guess::from_path(url.split('?').next()?).first().filter(|_| !url.ends_with('/'));
                (body, kind.map_or(SCRIPT.to_owned(), |kind| kind.to_string()))
            }
            None => site.file(path)?,
        };
        let is_page = kind.starts_with("text/html") && text(request, "accept").starts_with("text/html");
        if !is_page && !kind.contains("javascript") && !kind.starts_with("text/css") {
            return Some((body.clone(), kind));
        }
        let mut source = self.with_mapped_urls(site, body);
        if *self == Self::Taped {
            source = live::hold_imports(&source).into_owned();
        }
        Some((if is_page { self.with_prelude(&self.below_root(&source)) } else { source }.into(), kind))
    }

    /// A browser cannot be told to answer a URL from a file, so the game is told to ask for another.
    fn with_mapped_urls(&self, site: &Site, source: &[u8]) -> Vec<u8> {
        site.mapped.keys().enumerate().fold(source.to_vec(), |source, (index, url)| {
            let address = regex::escape(url.trim_start_matches("https:").trim_start_matches("http:"));
            let Ok(pattern) = Regex::new(&format!("(?:https?:)?{address}")) else { return source };
            let local = format!("{}{MAPPED_PATH}{index}", self.root());
            pattern.replace_all(&source, NoExpand(local.as_bytes())).into_owned()
        })
    }

    /// Bundlers write addresses that take the game's folder for the server's root.
    fn below_root<'a>(&self, page: &'a [u8]) -> Cow<'a, [u8]> {
        static ROOTED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?i-u)(\s(?:src|href)=["'])(/[^/"'][^"']*)"#).expect("a valid pattern")
        });
        let root = self.root().as_bytes();
        ROOTED.replace_all(page, |found: &regex::bytes::Captures| {
            [&found[1], if found[2].starts_with(root) { b"" } else { root }, &found[2]].concat()
        })
    }

    fn with_prelude(&self, page: &[u8]) -> Vec<u8> {
        let (opening, rest) = page.split_at(first_place_for_a_script(page));
        [opening, format!("<script src=\"{}{PRELUDE_PATH}\"></script>", self.root()).as_bytes(), rest]
            .concat()
    }

    fn root(&self) -> &str {
        match self {
            Self::Sandboxed { root, .. } => root,
            Self::Real | Self::Taped => "",
        }
    }

    fn own_files(&self) -> Option<String> {
        match self {
            Self::Sandboxed { host, root } => Some(format!("{host}{root}/")),
            Self::Real | Self::Taped => None,
        }
    }

    fn sandbox(&self) -> &'static str {
        match self {
            Self::Sandboxed { .. } => "allow-scripts allow-forms allow-pointer-lock",
            Self::Real | Self::Taped => "allow-scripts allow-forms allow-pointer-lock allow-same-origin",
        }
    }
}

/// Whether a browser asks for this to show it in a tab of its own.
pub fn is_top_page(request: &HeaderMap) -> bool {
    text(request, "sec-fetch-dest") == "document"
}

/// After the doctype, since anything before it puts the page in quirks mode.
pub fn first_place_for_a_script(page: &[u8]) -> usize {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?is-u)^(?:\xEF\xBB\xBF)?(?:\s*(?:<!--.*?-->\s*)*?<!doctype[^>]*>)?")
            .expect("a valid pattern")
    });
    OPENING.find(page).map_or(0, |found| found.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prelude_follows_the_doctype_and_precedes_the_games_scripts() {
        for (opening, rest) in [
            ("<!DOCTYPE html>", "<script>a</script>"),
            ("\u{feff}\n<!-- a\nlicence -->\n<!doctype html>", "<html>"),
            ("", "<script>'<!doctype html>'</script>"),
        ] {
            assert_eq!(first_place_for_a_script(format!("{opening}{rest}").as_bytes()), opening.len());
        }
    }
}
