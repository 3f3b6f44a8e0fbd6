//! Where this user's runs are: the store, and the locks of runs that local commands drive.

use std::fs::{self, File, TryLockError};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use playproof_browser::BrowserSettings;
use playproof_coordinator::{Journal, Run, Version};
use playproof_proto::{File as StoredFile, Key, Problem, Report, RunId, RunState, Spec, Summary};
use playproof_settings::Settings;
use playproof_store::Store;
use url::Url;

#[derive(Debug)]
pub struct Home {
    pub settings: Settings,
    pub store: Store,
    pub store_folder: PathBuf,
    locks: PathBuf,
}

impl Home {
    pub fn open(settings: Settings) -> Result<Self> {
        let home = settings.home()?;
        let store_folder = match &settings.store {
            None => home.join("store"),
            Some(location) => store_folder(location)?,
        };
        let locks = home.join("locks");
        for folder in [&store_folder, &locks] {
            fs::create_dir_all(folder).map_err(|error| {
                let cause = format!("cannot create {}: {error}", folder.display());
                Problem::new(cause, "point --home and --store at folders that you can write")
            })?;
        }
        let store_folder = std::path::absolute(store_folder)?;
        Ok(Self { store: Store::in_folder(&store_folder)?, settings, store_folder, locks })
    }

    pub fn browser_settings(&self) -> BrowserSettings {
        browser_settings(&self.settings)
    }

    pub fn path_of(&self, key: &Key<StoredFile>) -> PathBuf {
        self.store_folder.join(key.as_str())
    }

    /// A command line that works on this home, for the user to copy.
    pub fn command(&self, words: &str) -> String {
        let folder = self.settings.home.iter().map(|home| ("home", home.to_string_lossy()));
        let store = self.settings.store.iter().map(|store| ("store", store.into()));
        let flags = folder.chain(store).map(|(flag, value)| format!(" --{flag} {}", quoted(&value)));
        format!("playproof {words}{}", flags.collect::<String>())
    }

    /// Held for as long as a local command drives the run. The system frees it when the command dies.
    pub async fn lock(&self, run: &RunId) -> Result<File> {
        let file = File::create(self.locks.join(run.to_string())).context("cannot create the run's lock")?;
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

    pub fn report(&self, run: &Run) -> Report {
        let mut report = run.report();
        let is_driven = || {
            File::open(self.locks.join(run.id.to_string())).is_ok_and(|file| file.try_lock_shared().is_err())
        };
        if run.is_running() && run.request.is_local && !is_driven() {
            report.summary.state = RunState::Interrupted;
        }
        report
    }

    /// Empty until the designer has written it.
    pub async fn spec_of(&self, run: &Run) -> Result<Spec> {
        let Some(spec) = &run.spec else { return Ok(Spec::default()) };
        Ok(self.store.blobs(&run.id).get(spec).await?)
    }

    /// Newest first.
    pub async fn summaries(&self) -> Result<Vec<Summary>> {
        // Markers first: a run that ends meanwhile gains its summary before it loses its marker.
        let mut open: Vec<RunId> = self.store.markers().await?.into_iter().map(|marker| marker.run).collect();
        open.sort();
        open.dedup();
        let mut summaries = self.store.summaries().await?;
        summaries.retain(|summary| open.binary_search(&summary.run).is_err());
        for run in &open {
            summaries.extend(
                Journal::open(&self.store, run).await?.map(|journal| self.report(journal.run()).summary),
            );
        }
        summaries.sort_by(|a, b| (b.started, &b.run).cmp(&(a.started, &a.run)));
        Ok(summaries)
    }

    /// `name` is an id, the end of one, or `last`.
    pub async fn find(&self, name: &str) -> Result<Journal> {
        if let Ok(id) = name.parse()
            && let Some(journal) = Journal::open(&self.store, &id).await?
        {
            return Ok(journal);
        }
        let mut runs: Vec<RunId> = self.summaries().await?.into_iter().map(|summary| summary.run).collect();
        if name == "last" {
            runs.truncate(1);
        } else {
            runs.retain(|run| run.to_string().ends_with(name));
        }
        let hint = format!("`{}` lists the runs", self.command("status"));
        match runs.as_slice() {
            [run] => Journal::open(&self.store, run).await?.context("the run's journal is missing"),
            [] => bail!(Problem::new(format!("there is no run `{name}`"), hint)),
            many => bail!(Problem::new(format!("{} runs end in `{name}`", many.len()), hint)),
        }
    }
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

fn store_folder(location: &str) -> Result<PathBuf, Problem> {
    let Ok(url) = Url::parse(location) else { return Ok(location.into()) };
    let folder = (url.scheme() == "file").then(|| url.to_file_path().ok()).flatten();
    folder.ok_or_else(|| {
        Problem::new(
            format!("a store at {}:// is not supported", url.scheme()),
            "give a folder, or file:///its/path",
        )
    })
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-:".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
