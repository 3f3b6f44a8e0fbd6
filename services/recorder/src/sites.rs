//! Games fetched from the store, kept between jobs.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use playproof_browser::{Browser, Site};
use playproof_proto::{Game, Key};
use playproof_store::Blobs;
use tokio::sync::OnceCell;

/// A run works on one version at a time, so this many serve as many runs.
const MAX_GAMES: usize = 8;
/// The game in use is kept whatever its size.
const MAX_BYTES: usize = 128 << 20;

type Slot = Arc<OnceCell<playproof_browser::Game>>;

/// The least recently used comes first.
#[derive(Debug, Default)]
pub struct Sites(Mutex<Vec<(Key<Game>, Slot)>>);

impl Sites {
    pub async fn get(
        &self,
        key: &Key<Game>,
        browser: &Browser,
        blobs: &Blobs,
    ) -> Result<playproof_browser::Game> {
        let fetch = || async { anyhow::Ok(browser.player(Arc::new(load_site(key, blobs).await?))) };
        Ok(self.slot(key).get_or_try_init(fetch).await?.clone())
    }

    fn slot(&self, key: &Key<Game>) -> Slot {
        let mut slots = self.0.lock().expect("never poisoned");
        let known = slots.iter().position(|(known, _)| known == key);
        let slot = known.map(|index| slots.remove(index).1).unwrap_or_default();
        while slots.len() >= MAX_GAMES || slots.iter().map(|(_, slot)| size(slot)).sum::<usize>() > MAX_BYTES
        {
            slots.remove(0);
        }
        slots.push((key.clone(), slot.clone()));
        slot
    }
}

fn size(slot: &Slot) -> usize {
    let files =
        slot.get().into_iter().flat_map(|game| game.site().files.values().chain(game.site().mapped.values()));
    files.map(|file| file.len()).sum()
}

pub async fn load_site(game: &Key<Game>, blobs: &Blobs) -> Result<Site> {
    let Game { entry, files, adapter, mapped } = blobs.get(game).await?;
    let adapter = match adapter {
        Some(script) => Some(blobs.get_file(&script).await?),
        None => None,
    };
    Ok(Site {
        entry,
        files: blobs.get_files(&files).await?,
        adapter,
        mapped: blobs.get_files(&mapped).await?,
    })
}
