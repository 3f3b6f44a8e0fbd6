//! Who may ask, and what a response may do in the browser.

use std::net::IpAddr;

use anyhow::{Result, anyhow, bail};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use playproof_proto::{Problem, content_hash};
use url::{Host, Url};

use crate::assets;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; \
    connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
const SHORTEST_TOKEN: usize = 16;
const SIGN_IN: &str = r#"<header class="top"><div>
<span class="brand"><img src="page/icon.svg" alt="" width="24" height="24">Playproof</span></div></header>
<main><form class="card empty"><h3>This viewer needs a token</h3>
<div>Use the link that <code>playproof view</code> printed, or give the value of <code>PLAYPROOF_VIEW_TOKEN</code>.</div>
<div class="tools"><input name="token" type="password" aria-label="Token" required autofocus>
<button class="primary">Open</button></div></form></main>"#;

#[derive(Clone)]
pub enum Access {
    /// Anyone on this machine, under a loopback name.
    Local,
    /// Whoever has the token, under any name.
    Token(String),
}

impl Access {
    /// A token is optional on loopback. Any other address gets a random one if none is given.
    pub fn for_address(address: IpAddr, token: Option<String>) -> Result<Self> {
        match token {
            Some(token) if token.len() < SHORTEST_TOKEN => bail!(Problem::new(
                format!("PLAYPROOF_VIEW_TOKEN has fewer than {SHORTEST_TOKEN} characters"),
                "make one with `openssl rand -hex 16`",
            )),
            Some(token) => Ok(Self::Token(token)),
            None if address.is_loopback() => Ok(Self::Local),
            None => Ok(Self::Token(random_secret()?)),
        }
    }
}

pub fn random_secret() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system gives no random bytes: {error}"))?;
    Ok(content_hash(&bytes))
}

/// Another name for a loopback address means that a web site has pointed its DNS here.
pub async fn check_host(State(access): State<Access>, request: Request, next: Next) -> Response {
    let url = Url::parse(&format!("http://{}", text(request.headers(), "host")));
    let is_loopback = match url.as_ref().ok().and_then(Url::host) {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    if matches!(access, Access::Local) && !is_loopback {
        let advice =
            "Open this viewer as localhost, or set PLAYPROOF_VIEW_TOKEN to serve it under another name.\n";
        return (StatusCode::FORBIDDEN, advice).into_response();
    }
    next.run(request).await
}

/// Lets in the viewer's own page and programs such as curl, with the token if there is one.
pub async fn admit(State(access): State<Access>, request: Request, next: Next) -> Response {
    let is_page = request.method() == Method::GET && request.uri().path() == "/";
    let headers = request.headers();
    // Any site may link to the page, which holds no data.
    if !is_page && is_from_elsewhere(headers) {
        return (StatusCode::FORBIDDEN, "This viewer answers only its own page.\n").into_response();
    }
    let Access::Token(token) = access else { return next.run(request).await };
    // Comparing hashes takes a time that tells nothing of the token.
    let wanted = content_hash(token.as_bytes());
    let is_token = |offered: &str| content_hash(offered.as_bytes()) == wanted;
    // Browsers share cookies between ports, so each viewer on a machine needs a name of its own.
    let name = format!("playproof-{}", &content_hash(text(headers, "host").as_bytes())[..8]);
    let cookie = format!("{name}={wanted}");

    let mut query = url::form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
    if is_page && query.any(|(name, value)| name == "token" && is_token(&value)) {
        let secure = if text(headers, "x-forwarded-proto") == "https" { "; Secure" } else { "" };
        let set = [(header::SET_COOKIE, format!("{cookie}; HttpOnly; SameSite=Lax{secure}"))];
        return (set, Redirect::to("./")).into_response();
    }
    let is_cookie =
        |offered: &str| content_hash(offered.trim().as_bytes()) == content_hash(cookie.as_bytes());
    if text(headers, "authorization").strip_prefix("Bearer ").is_some_and(is_token)
        || text(headers, "cookie").split(';').any(is_cookie)
    {
        return next.run(request).await;
    }
    let refusal = (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")]);
    match is_page {
        true => (refusal.0, refusal.1, assets::served_shell(SIGN_IN)).into_response(),
        false => (refusal.0, refusal.1, "This viewer needs its token. Reload the page to give it.\n")
            .into_response(),
    }
}

/// Adds each header that the handler has not chosen for itself.
pub async fn harden(request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "private, no-cache"),
    ] {
        response
            .headers_mut()
            .entry(HeaderName::from_static(name))
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A sandboxed game's origin is `null`. Its pictures and videos send no origin, but do say that they cross sites.
fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    let is_own =
        |origin: &str| origin.split_once("://").is_some_and(|(_, host)| host == text(headers, "host"));
    (headers.contains_key(header::ORIGIN) && !is_own(text(headers, "origin")))
        || matches!(text(headers, "sec-fetch-site"), "cross-site" | "same-site")
}

pub fn text<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn token_for(address: &str, given: Option<&str>) -> Result<Option<String>> {
        Ok(match Access::for_address(address.parse().unwrap(), given.map(str::to_owned))? {
            Access::Local => None,
            Access::Token(token) => Some(token),
        })
    }

    #[test]
    fn only_loopback_goes_without_a_token() {
        for address in ["127.0.0.1", "127.0.0.2", "::1"] {
            assert_eq!(token_for(address, None).unwrap(), None, "{address}");
        }
        for address in ["0.0.0.0", "::", "192.0.2.7"] {
            let [one, other] = [(); 2].map(|()| token_for(address, None).unwrap().expect(address));
            assert!(one.len() >= SHORTEST_TOKEN && one != other, "{address}");
        }
    }

    #[test]
    fn a_given_token_holds_on_any_address_unless_it_is_short() {
        for address in ["127.0.0.1", "0.0.0.0"] {
            assert_eq!(token_for(address, Some("0123456789abcdef")).unwrap().unwrap(), "0123456789abcdef");
            assert!(token_for(address, Some("secret")).unwrap_err().is::<Problem>());
        }
    }
}
