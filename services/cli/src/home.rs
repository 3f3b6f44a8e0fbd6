//! Where this user's runs are: the store, and the locks of runs that local commands drive.

use std::fs::{self, File, TryLockError};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use playproof_browser::BrowserSettings;
use playproof_coordinator::{Journal, Run, Runs, Version};
use playproof_proto::{File as StoredFile, Key, Problem, RunId, Spec};
use playproof_queue::{Access, Queue};
use playproof_settings::Settings;
use playproof_store::{Location, Store};

#[derive(Debug)]
pub struct Home {
    pub settings: Settings,
    pub store: Store,
    pub location: Location,
    pub runs: Arc<Runs>,
}

impl Home {
    /// With a store elsewhere, nothing is written to the home folder until a run is locked.
    pub fn open(settings: Settings) -> Result<Self> {
        let home = settings.home()?;
        let location = match &settings.store {
            None => Location::Folder(home.join("store")),
            Some(location) => location.parse()?,
        };
        let (location, variables) = match location {
            Location::Folder(folder) => (Location::Folder(std::path::absolute(folder)?), Vec::new()),
            remote => (remote, playproof_settings::variables()?),
        };
        let store = Store::open(&location, &variables)?;
        Ok(Self { runs: Arc::new(Runs::new(store.clone(), home.join("locks"))), store, location, settings })
    }

    /// Tries the store as a worker will use it.
    pub async fn check_store(&self) -> Result<()> {
        let is_sound = self.store.refuses_second_create().await;
        ensure!(
            is_sound.with_context(|| format!("cannot write to {}", self.location))?,
            "the store at {} lets one object be created twice, so results could be lost; it must honour If-None-Match",
            self.location
        );
        Ok(())
    }

    /// Returns whether any worker is up, and fails if it uses another store.
    pub async fn check_fleet(&self, queue: &Queue) -> Result<bool> {
        let Some(theirs) = queue.fleet_store().await else { return Ok(false) };
        let cause = format!("the workers on this broker do not use the store at {}", self.location);
        ensure!(
            theirs == self.store.identity().await?,
            Problem::new(cause, "give the same --store as theirs")
        );
        Ok(true)
    }

    pub fn browser_settings(&self) -> BrowserSettings {
        browser_settings(&self.settings)
    }

    /// A path or a URL, for the user to open.
    pub fn path_of(&self, key: &Key<StoredFile>) -> String {
        format!("{}/{}", self.location, key.as_str())
    }

    /// A command line that works on this home, for the user to copy.
    pub fn command(&self, words: &str) -> String {
        format!("playproof {words}{}", self.flags())
    }

    /// What names this home in a command line, each flag after a space.
    pub fn flags(&self) -> String {
        let folder = self.settings.home.iter().map(|home| ("home", home.to_string_lossy()));
        let store = self.settings.store.iter().map(|store| ("store", store.into()));
        folder.chain(store).map(|(flag, value)| format!(" --{flag} {}", quoted(&value))).collect()
    }

    /// Held for as long as a local command drives the run or batch. The system frees it when the command dies.
    pub async fn lock(&self, run: &RunId) -> Result<File> {
        let path = self.runs.lock_path(run);
        let created = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
        let file = created.map_err(|error| {
            Problem::new(
                format!("cannot create {}: {error}", path.display()),
                "point --home at a folder that you can write",
            )
        })?;
        // `status` holds the lock for an instant to see whether it is free.
        for _ in 0..20 {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(50)).await,
                Err(TryLockError::Error(error)) => return Err(error).context("cannot lock the run"),
            }
        }
        let hint = format!("watch it with `{}`", self.command(&format!("status {run}")));
        bail!(Problem::new(format!("another command is driving run {run}"), hint))
    }

    /// Empty until the designer has written it.
    pub async fn spec_of(&self, run: &Run) -> Result<Spec> {
        let Some(spec) = &run.spec else { return Ok(Spec::default()) };
        Ok(self.store.blobs(&run.id).get(spec).await?)
    }

    /// `name` is an id, the end of one, or `last`.
    pub async fn find(&self, name: &str) -> Result<Journal> {
        let runs = self.runs.named(name).await?;
        let hint = format!("`{}` lists the runs", self.command("status"));
        match runs.as_slice() {
            [run] => Journal::open(&self.store, run).await?.context("the run's journal is missing"),
            [] => bail!(Problem::new(format!("there is no run `{name}`"), hint)),
            many => bail!(Problem::new(format!("{} runs end in `{name}`", many.len()), hint)),
        }
    }
}

/// The fleet's queue, if `--nats` names one.
pub async fn fleet_queue(settings: &Settings) -> Result<Option<Queue>> {
    let Some(urls) = &settings.nats else { return Ok(None) };
    let access = Access {
        credentials: settings.nats_credentials.clone(),
        authority: settings.nats_ca.clone(),
        certificate: settings.nats_cert.clone(),
        key: settings.nats_key.clone(),
        replicas: settings.nats_replicas,
    };
    Ok(Some(Queue::connect(urls, &access).await?))
}

pub fn browser_settings(settings: &Settings) -> BrowserSettings {
    BrowserSettings { chromium: settings.chromium.clone(), sandbox: settings.sandbox.unwrap_or(true) }
}

/// The numbered version, or else the best, with its number.
pub fn version_of(run: &Run, number: Option<NonZeroU32>) -> Result<(usize, &Version), Problem> {
    let index = number.map(|number| number.get() as usize - 1).or(run.best_index());
    index.and_then(|index| Some((index + 1, run.versions.get(index)?))).ok_or_else(|| match number {
        Some(number) => Problem::new(
            format!("run {} has no version {number}", run.id),
            format!("it has {} versions", run.versions.len()),
        ),
        None => {
            Problem::new(format!("run {} has no judged version yet", run.id), "let it finish, or resume it")
        }
    })
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-:".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
