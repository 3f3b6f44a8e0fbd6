//! From a model's name to its endpoint and key.

use std::collections::BTreeMap;
use std::time::Duration;

use playproof_proto::{Casting, Problem, Sight};
use playproof_settings::ModelSettings;
use playproof_telemetry::Callee;
use secrecy::{ExposeSecret, SecretString};

use crate::providers::agent::Agent;

pub const BUILTIN: &str = "builtin";
pub const INBOX: &str = "inbox";
const NAMES: &str = "models are builtin, inbox, gemini/ID, openai/ID, anthropic/ID, agent/codex, agent/claude, \
                     agent/gemini, or a name under [models] in playproof.toml";
/// A job may work for 15 minutes in all.
pub(crate) const MAX_SECONDS: u64 = 840;

#[derive(Debug, Clone, Default)]
pub struct Catalog {
    pub(crate) named: BTreeMap<String, ModelSettings>,
    /// The environment over `.env`. The latter is never exported, so no child inherits it.
    variables: BTreeMap<String, SecretString>,
}

#[derive(Debug)]
pub(crate) struct Model {
    pub name: String,
    pub provider: Provider,
    pub concurrency: usize,
    pub sight: Sight,
    pub timeout: Duration,
}

#[derive(Debug)]
pub(crate) enum Provider {
    Gemini { api: Api, fps: f64 },
    OpenAi(Api),
    Anthropic(Api),
    Agent(Agent),
    Inbox,
}

#[derive(Debug)]
pub(crate) struct Api {
    /// Without a final slash.
    pub url: String,
    pub id: String,
    /// `None` for a server that asks for no key.
    pub key: Option<SecretString>,
    /// For errors.
    pub key_variable: String,
    pub is_vendors_own: bool,
}

pub(crate) struct Vendor {
    pub url: &'static str,
    pub url_variable: &'static str,
    pub key_variable: &'static str,
}

pub(crate) const GEMINI: Vendor = Vendor {
    url: "https://generativelanguage.googleapis.com",
    url_variable: "GOOGLE_GEMINI_BASE_URL",
    key_variable: "GEMINI_API_KEY",
};
pub(crate) const OPENAI: Vendor = Vendor {
    url: "https://api.openai.com/v1",
    url_variable: "OPENAI_BASE_URL",
    key_variable: "OPENAI_API_KEY",
};
const ANTHROPIC: Vendor = Vendor {
    url: "https://api.anthropic.com",
    url_variable: "ANTHROPIC_BASE_URL",
    key_variable: "ANTHROPIC_API_KEY",
};

impl Catalog {
    /// Of two variables with one name, the later counts.
    pub fn new(
        named: BTreeMap<String, ModelSettings>,
        variables: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        let set = variables.into_iter().filter(|(_, value)| !value.trim().is_empty());
        Self { named, variables: set.map(|(name, value)| (name, value.trim().into())).collect() }
    }

    /// What a run records of a model. It needs no key, which only workers may have.
    pub fn casting(&self, name: &str) -> Result<Casting, Problem> {
        let sight = self.resolve(name)?.sight;
        let settings = self.named.get(name).cloned().unwrap_or_default();
        let max_output = settings.max_output.map_or(32_000, Into::into);
        Ok(Casting { model: name.to_owned(), price: settings.price, max_output, sight })
    }

    /// Whether this process has the key or the program that the model needs.
    pub fn check(&self, name: &str) -> Result<(), Problem> {
        self.model(name).map(drop)
    }

    pub(crate) fn model(&self, name: &str) -> Result<Model, Problem> {
        let model = self.resolve(name)?;
        let names_its_key = self.named.get(name).is_some_and(|settings| settings.key_variable.is_some());
        match (&model.provider, model.api()) {
            (Provider::Agent(agent), _) => drop(agent.program()?),
            (_, Some(api)) if api.key.is_none() && (api.is_vendors_own || names_its_key) => {
                return Err(missing_key(name, api));
            }
            _ => {}
        }
        Ok(model)
    }

    fn resolve(&self, name: &str) -> Result<Model, Problem> {
        let settings = self.named.get(name).cloned().unwrap_or_default();
        let invalid = |cause: &str| Problem::new(format!("the model {name} {cause}"), "see docs/models.md");
        let unknown = || {
            Problem::new(format!("there is no model `{}`", settings.model.as_deref().unwrap_or(name)), NAMES)
        };
        let fps = settings.fps.unwrap_or(5.0);
        if !(fps > 0.0 && fps <= 24.0) {
            return Err(invalid("needs an fps above 0, and at most 24"));
        }
        let seconds = settings.timeout.map_or(600, Into::into);
        if seconds > MAX_SECONDS {
            return Err(invalid(&format!("needs a timeout of at most {MAX_SECONDS} seconds")));
        }
        if settings.price.is_some_and(|price| !(price.input >= 0.0 && price.output >= 0.0)) {
            return Err(invalid("has a price below 0"));
        }
        let full_name = settings.model.as_deref().unwrap_or(name);
        let provider = match full_name.split_once('/').filter(|(_, id)| !id.is_empty()) {
            _ if !settings.command.is_empty() => Provider::Agent(Agent::custom(settings.command.clone())),
            None if full_name == INBOX => Provider::Inbox,
            Some(("gemini", id)) => Provider::Gemini { api: self.api(&GEMINI, id, &settings)?, fps },
            Some(("openai", id)) => Provider::OpenAi(self.api(&OPENAI, id, &settings)?),
            Some(("anthropic", id)) => Provider::Anthropic(self.api(&ANTHROPIC, id, &settings)?),
            Some(("agent", id)) => Provider::Agent(Agent::known(id).ok_or_else(unknown)?),
            _ => return Err(unknown()),
        };
        let provider = match provider {
            Provider::Agent(agent) => Provider::Agent(agent.seeing(&settings.variables, &self.variables)),
            other => other,
        };
        let sight = match provider {
            _ if settings.vision == Some(false) => Sight::None,
            Provider::Gemini { .. } => Sight::Video,
            _ => Sight::Stills,
        };
        Ok(Model {
            name: name.to_owned(),
            provider,
            concurrency: settings.concurrency.map_or(4, Into::into),
            sight,
            timeout: Duration::from_secs(seconds),
        })
    }

    pub(crate) fn api(&self, vendor: &Vendor, id: &str, settings: &ModelSettings) -> Result<Api, Problem> {
        let from_variable = self.variables.get(vendor.url_variable).map(ExposeSecret::expose_secret);
        let url =
            settings.url.as_deref().or(from_variable).unwrap_or(vendor.url).trim_end_matches('/').to_owned();
        if !reqwest::Url::parse(&url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            let hint = format!("write it like {}, in `url` or {}", vendor.url, vendor.url_variable);
            return Err(Problem::new(format!("the address of the model {id} is not an http(s) URL"), hint));
        }
        let is_vendors_own = url == vendor.url;
        // A vendor's key does not follow a model to another server unless the settings say so.
        let may_have_key = settings.key_variable.is_some() || settings.url.is_none() || is_vendors_own;
        let key_variable = settings.key_variable.clone().unwrap_or_else(|| vendor.key_variable.to_owned());
        let key = self.variables.get(&key_variable).filter(|_| may_have_key).cloned();
        let key_variable = if may_have_key { key_variable } else { "the model's `key_variable`".to_owned() };
        Ok(Api { url, id: id.to_owned(), key, key_variable, is_vendors_own })
    }
}

impl Model {
    /// All that decides what this model would say, for the cache.
    pub fn identity(&self) -> String {
        let endpoint = match &self.provider {
            Provider::Gemini { api, fps } => format!("{} {} {fps}", api.url, api.id),
            Provider::OpenAi(api) | Provider::Anthropic(api) => format!("{} {}", api.url, api.id),
            Provider::Agent(agent) => format!("{:?}", agent.command),
            Provider::Inbox => INBOX.to_owned(),
        };
        format!("{endpoint} {:?}", self.sight)
    }

    /// `None` for the inbox, where nothing is called.
    pub fn callee(&self) -> Option<Callee> {
        let (operation, provider) = match self.provider {
            Provider::Gemini { .. } => ("generate_content", "gcp.gemini"),
            Provider::OpenAi(_) => ("chat", "openai"),
            Provider::Anthropic(_) => ("chat", "anthropic"),
            Provider::Agent(_) => ("invoke_agent", "agent"),
            Provider::Inbox => return None,
        };
        let url = self.api().and_then(|api| reqwest::Url::parse(&api.url).ok());
        let server = url.and_then(|url| Some((url.host_str()?.to_owned(), url.port_or_known_default()?)));
        Some(Callee {
            operation,
            provider,
            model: self.api().map_or(&self.name, |api| &api.id).clone(),
            server,
        })
    }

    /// Servers quote a bad key back, and agents print their environment.
    pub fn redact(&self, text: &str) -> String {
        let secrets: Vec<&SecretString> = match &self.provider {
            Provider::Agent(agent) => agent.secrets.values().collect(),
            _ => self.api().and_then(|api| api.key.as_ref()).into_iter().collect(),
        };
        without_secrets(text, secrets.into_iter().map(ExposeSecret::expose_secret))
    }

    fn api(&self) -> Option<&Api> {
        match &self.provider {
            Provider::Gemini { api, .. } | Provider::OpenAi(api) | Provider::Anthropic(api) => Some(api),
            Provider::Agent(_) | Provider::Inbox => None,
        }
    }
}

pub(crate) fn missing_key(name: &str, api: &Api) -> Problem {
    let cause = format!("the model {name} needs a key, and {} is not set", api.key_variable);
    Problem::new(cause, "set it in the environment, or in .env in the working folder")
}

pub(crate) fn without_secrets<'a>(text: &str, secrets: impl Iterator<Item = &'a str>) -> String {
    // Local servers take keys such as "x" or "ollama", and removing those would garble replies.
    let real = secrets.filter(|secret| secret.len() >= 8);
    real.fold(text.to_owned(), |text, secret| text.replace(secret, "[key]"))
}
