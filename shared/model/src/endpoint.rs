//! A vendor's API for callers that bring their own requests, such as the assets stage.

use std::time::Duration;

use playproof_proto::Problem;
use reqwest::Response;
use secrecy::ExposeSecret;
use serde_json::Value;

use crate::catalog::{Api, Catalog, GEMINI, MAX_SECONDS, OPENAI, Vendor, missing_key, without_secrets};
use crate::providers::{Failure, http};

const HUNYUAN: Vendor = Vendor {
    url: "https://tokenhub.tencentmaas.com/v1",
    url_variable: "HUNYUAN_BASE_URL",
    key_variable: "HUNYUAN_API_KEY",
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Gemini,
    OpenAi,
    Hunyuan,
}

#[derive(Debug)]
pub struct Endpoint {
    pub name: String,
    pub dialect: Dialect,
    /// For one request.
    pub timeout: Duration,
    api: Api,
    needs_key: bool,
}

/// Why a request has no reply. Each cause reads on from the service's name.
#[derive(Debug)]
pub enum Setback {
    /// The service did not take it, and asks for a delay.
    RateLimited(Duration),
    /// It never left this machine.
    Unreachable(String),
    /// The service did not take it, and will not.
    Rejected(String),
    /// The service may have taken it.
    Unanswered(String),
}

impl Catalog {
    /// Needs no key, which only workers may have.
    pub fn endpoint(&self, name: &str) -> Result<Endpoint, Problem> {
        let settings = self.named.get(name).cloned().unwrap_or_default();
        let (dialect, vendor, id) = match settings.model.as_deref().unwrap_or(name).split_once('/') {
            Some(("gemini", id)) if !id.is_empty() => (Dialect::Gemini, &GEMINI, id),
            Some(("openai", id)) if !id.is_empty() => (Dialect::OpenAi, &OPENAI, id),
            Some(("hunyuan", id)) if !id.is_empty() => (Dialect::Hunyuan, &HUNYUAN, id),
            _ => {
                let hint = "services are blender, hunyuan, hunyuan/ID, gemini/ID, openai/ID, or a name under \
                            [models] in playproof.toml";
                return Err(Problem::new(format!("there is no asset service `{name}`"), hint));
            }
        };
        let seconds = settings.timeout.map_or(180, Into::into);
        if seconds > MAX_SECONDS {
            let cause = format!("the service {name} needs a timeout of at most {MAX_SECONDS} seconds");
            return Err(Problem::new(cause, "see docs/assets.md"));
        }
        let api = self.api(vendor, id, &settings)?;
        let needs_key = api.is_vendors_own || settings.key_variable.is_some();
        Ok(Endpoint { name: name.to_owned(), dialect, timeout: Duration::from_secs(seconds), api, needs_key })
    }
}

impl Endpoint {
    /// Without a final slash.
    pub fn url(&self) -> &str {
        &self.api.url
    }

    pub fn model(&self) -> &str {
        &self.api.id
    }

    pub fn check_key(&self) -> Result<(), Problem> {
        if self.needs_key && self.api.key.is_none() {
            Err(missing_key(&self.name, &self.api))
        } else {
            Ok(())
        }
    }

    pub fn redact(&self, text: &str) -> String {
        without_secrets(text, self.api.key.iter().map(ExposeSecret::expose_secret))
    }

    /// Sends it once, with the key.
    pub async fn post(&self, path: &str, body: &Value) -> Result<Response, Setback> {
        let (header, prefix) = if self.dialect == Dialect::Gemini {
            ("x-goog-api-key", "")
        } else {
            ("authorization", "Bearer ")
        };
        let request = http::CLIENT.post(format!("{}{path}", self.api.url)).timeout(self.timeout).json(body);
        let response = match http::with_key(request, &self.api, header, prefix)?.send().await {
            Ok(response) => response,
            Err(error) if error.is_connect() => return Err(Setback::Unreachable(http::unreachable(error))),
            Err(error) => return Err(self.broke_off(&error)),
        };
        Ok(http::accepted(response, &self.api).await?)
    }

    /// Sends no key, and follows no redirect.
    pub async fn get(&self, url: reqwest::Url) -> Result<Response, Setback> {
        let sent = http::CLIENT.get(url).timeout(self.timeout).send().await;
        sent.map_err(|error| Setback::Unreachable(http::unreachable(error)))
    }

    pub fn broke_off(&self, error: &reqwest::Error) -> Setback {
        Setback::Unanswered(match error.is_timeout() {
            true => format!("gave no answer in {} s", self.timeout.as_secs()),
            false => "broke off before it had answered".to_owned(),
        })
    }
}

impl From<Failure> for Setback {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::RateLimited(delay) => Self::RateLimited(delay),
            Failure::Down(cause) => Self::Unanswered(cause),
            Failure::Fatal(cause) => Self::Rejected(cause),
            Failure::AwaitsInbox | Failure::System(_) => unreachable!("no HTTP status means this"),
        }
    }
}
