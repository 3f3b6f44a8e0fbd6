//! What users write for Playproof: settings, rubrics, and the reading of any text file of theirs.

mod models;
mod rubric;
mod text;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::BoolishValueParser;
use playproof_proto::{ModelRole, Problem};
use serde::Deserialize;

pub use models::ModelSettings;
pub use rubric::read_rubric;
pub use text::read_text;

const FILE: &str = "playproof.toml";
const VARIABLE_PREFIX: &str = "PLAYPROOF_";

/// Flags win over the environment, which wins over `playproof.toml` in the working folder.
#[derive(Debug, Clone, Default, Args, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// Where runs are kept [default: ~/.playproof]
    #[arg(long, global = true, env = "PLAYPROOF_HOME", value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// Use this NATS server and its workers; only submit and watch
    #[arg(long, global = true, env = "PLAYPROOF_NATS", value_name = "URL", hide_env_values = true)]
    pub nats: Option<String>,
    /// A NATS .creds file
    #[arg(
        long,
        global = true,
        env = "PLAYPROOF_NATS_CREDENTIALS",
        value_name = "FILE",
        hide_short_help = true
    )]
    pub nats_credentials: Option<PathBuf>,
    /// The authority that signed the NATS server's certificate [default: the system's]
    #[arg(long, global = true, env = "PLAYPROOF_NATS_CA", value_name = "FILE", hide_short_help = true)]
    pub nats_ca: Option<PathBuf>,
    /// A client certificate for NATS
    #[arg(long, global = true, env = "PLAYPROOF_NATS_CERT", value_name = "FILE", hide_short_help = true)]
    pub nats_cert: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, global = true, env = "PLAYPROOF_NATS_KEY", value_name = "FILE", hide_short_help = true)]
    pub nats_key: Option<PathBuf>,
    /// Copies of the queue, when it is created [default: 3 on a cluster, otherwise 1]
    #[arg(long, global = true, env = "PLAYPROOF_NATS_REPLICAS", value_name = "N", hide_short_help = true)]
    pub nats_replicas: Option<NonZeroUsize>,
    /// The object store: a folder, or an s3://, gs:// or az:// URL [default: HOME/store]
    #[arg(long, global = true, env = "PLAYPROOF_STORE", value_name = "URL", hide_env_values = true)]
    pub store: Option<String>,
    /// The Chromium program [default: found on the path]
    #[arg(long, global = true, env = "PLAYPROOF_CHROMIUM", value_name = "PATH", hide_short_help = true)]
    pub chromium: Option<PathBuf>,
    /// The nats-server program [default: found on the path]
    #[arg(long, global = true, env = "PLAYPROOF_NATS_SERVER", value_name = "PATH", hide_short_help = true)]
    pub nats_server: Option<PathBuf>,
    /// The Blender program, for generated assets [default: found on the path]
    #[arg(long, global = true, env = "PLAYPROOF_BLENDER", value_name = "PATH", hide_short_help = true)]
    pub blender: Option<PathBuf>,
    /// Whether Chromium's sandbox is on [default: true, except for root]
    #[arg(long, global = true, env = "PLAYPROOF_SANDBOX", value_name = "BOOL", hide_short_help = true,
          value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub sandbox: Option<bool>,
    /// Jobs of each stage at once [default: the number of cores]
    #[arg(long, global = true, env = "PLAYPROOF_SLOTS", value_name = "N", hide_short_help = true)]
    pub slots: Option<NonZeroUsize>,

    // These are flags of the commands that use them.
    #[arg(skip)]
    pub model: Option<String>,
    #[arg(skip)]
    pub template: Option<String>,
    #[arg(skip)]
    pub rubric: Option<PathBuf>,
    #[arg(skip)]
    pub seed: Option<u32>,
    #[arg(skip)]
    pub rounds: Option<u32>,
    #[arg(skip)]
    pub plateau: Option<NonZeroU32>,
    #[arg(skip)]
    pub time_limit: Option<u64>,
    #[arg(skip)]
    pub candidates: Option<NonZeroU32>,
    #[arg(skip)]
    pub panel: Option<bool>,
    #[arg(skip)]
    pub max_tokens: Option<u64>,
    #[arg(skip)]
    pub max_cost: Option<f64>,
    #[arg(skip)]
    pub assets: Option<Vec<String>>,
    #[arg(skip)]
    pub max_assets: Option<u32>,
    #[arg(skip)]
    #[serde(default)]
    pub roles: BTreeMap<ModelRole, String>,
    #[arg(skip)]
    #[serde(default)]
    pub models: BTreeMap<String, ModelSettings>,
}

impl Settings {
    /// Fills what flags and the environment left unset from the settings file, if there is one.
    pub fn over_file(self) -> Result<Self, Problem> {
        let path = Path::new(FILE);
        if !path.exists() {
            return Ok(self);
        }
        let text = read_text(path, "settings file")?;
        let file: Self = toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            Problem::new(
                format!("{FILE}, line {line}: {}", error.message()),
                "`playproof help run` lists the settings",
            )
        })?;
        Ok(Self {
            home: self.home.or(file.home),
            nats: self.nats.or(file.nats),
            nats_credentials: self.nats_credentials.or(file.nats_credentials),
            nats_ca: self.nats_ca.or(file.nats_ca),
            nats_cert: self.nats_cert.or(file.nats_cert),
            nats_key: self.nats_key.or(file.nats_key),
            nats_replicas: self.nats_replicas.or(file.nats_replicas),
            store: self.store.or(file.store),
            chromium: self.chromium.or(file.chromium),
            nats_server: self.nats_server.or(file.nats_server),
            blender: self.blender.or(file.blender),
            sandbox: self.sandbox.or(file.sandbox),
            slots: self.slots.or(file.slots),
            ..file
        })
    }

    /// Passes the settings that every command takes on to a child `playproof`.
    pub fn as_variables(&self) -> impl Iterator<Item = (String, OsString)> {
        let values = [
            ("HOME", self.home.clone().map(Into::into)),
            ("NATS", self.nats.clone().map(Into::into)),
            ("NATS_CREDENTIALS", self.nats_credentials.clone().map(Into::into)),
            ("NATS_CA", self.nats_ca.clone().map(Into::into)),
            ("NATS_CERT", self.nats_cert.clone().map(Into::into)),
            ("NATS_KEY", self.nats_key.clone().map(Into::into)),
            ("NATS_REPLICAS", self.nats_replicas.map(|replicas| replicas.to_string().into())),
            ("STORE", self.store.clone().map(Into::into)),
            ("CHROMIUM", self.chromium.clone().map(Into::into)),
            ("NATS_SERVER", self.nats_server.clone().map(Into::into)),
            ("BLENDER", self.blender.clone().map(Into::into)),
            ("SANDBOX", self.sandbox.map(|sandbox| sandbox.to_string().into())),
            ("SLOTS", self.slots.map(|slots| slots.to_string().into())),
        ];
        values.into_iter().filter_map(|(name, value)| Some((format!("{VARIABLE_PREFIX}{name}"), value?)))
    }

    pub fn home(&self) -> Result<PathBuf, Problem> {
        let default = || std::env::home_dir().map(|user| user.join(".playproof"));
        let unknown = || Problem::new("you have no home folder to keep runs in", "pass --home DIR");
        self.home.clone().or_else(default).ok_or_else(unknown)
    }

    pub fn slots(&self) -> usize {
        self.slots.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

/// The variables of `.env` in the working folder, then those of the environment. Keys come from here.
pub fn variables() -> Result<Vec<(String, String)>, Problem> {
    let path = Path::new(".env");
    let text = if path.is_file() { read_text(path, "key file")? } else { String::new() };
    // The parser's own message quotes the line, which may hold a key.
    let invalid =
        |_| Problem::new(".env has a line that is not NAME=VALUE", "mend it; quote values that have spaces");
    let from_file =
        dotenvy::from_read_iter(text.as_bytes()).collect::<Result<Vec<_>, _>>().map_err(invalid)?;
    let inherited = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    Ok(from_file.into_iter().chain(inherited).collect())
}

/// Rejects a variable that is nearly one of `known`. Others pass, since the environment is not ours alone:
/// Kubernetes sets `PLAYPROOF_PORT` for a service of that name.
pub fn check_variables(known: &[String]) -> Result<(), Problem> {
    for (name, _) in std::env::vars_os() {
        let name = name.to_string_lossy().into_owned();
        if !name.starts_with(VARIABLE_PREFIX) || known.contains(&name) {
            continue;
        }
        if let Some(meant) =
            known.iter().find(|known| strsim::damerau_levenshtein(known, &name.to_uppercase()) <= 1)
        {
            return Err(Problem::new(format!("{name} is not a setting"), format!("did you mean {meant}?")));
        }
    }
    Ok(())
}
