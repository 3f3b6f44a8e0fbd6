//! The summaries of all runs, as last read. Listing a large store is slow, and typing a filter must not wait for it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use playproof_proto::Summary;

use crate::Viewer;

/// A store that is listed faster than this is listed for every request.
const QUICK: Duration = Duration::from_millis(50);
/// A slower one rests for this many times as long, within `LONGEST_REST`.
const REST: u32 = 10;
const LONGEST_REST: Duration = Duration::from_secs(5);
/// A list that is older is not shown while a new one is read, so a failing store is seen to fail.
const TOO_OLD: Duration = Duration::from_secs(30);

#[derive(Debug, Default)]
pub struct Recent {
    last: Mutex<Option<Listed>>,
    reading: tokio::sync::Mutex<()>,
}

#[derive(Debug, Clone)]
struct Listed {
    summaries: Arc<Vec<Summary>>,
    at: Instant,
    took: Duration,
}

impl Viewer {
    /// Newest first. On a large store they may be some seconds old.
    pub(crate) async fn recent_summaries(&self) -> Result<Arc<Vec<Summary>>> {
        // In a task of its own, so that it outlasts a request that is given up.
        let read = || tokio::spawn(self.clone().list_again(Instant::now()));
        match self.recent.last() {
            Some(last) if last.took > QUICK && last.at.elapsed() < TOO_OLD => {
                if last.at.elapsed() > LONGEST_REST.min(last.took * REST) {
                    drop(read());
                }
                Ok(last.summaries)
            }
            _ => read().await?,
        }
    }

    /// Those who ask during one reading share it.
    async fn list_again(self, asked: Instant) -> Result<Arc<Vec<Summary>>> {
        let _reading = self.recent.reading.lock().await;
        if let Some(last) = self.recent.last().filter(|last| last.at > asked) {
            return Ok(last.summaries);
        }
        let began = Instant::now();
        let summaries = Arc::new(self.runs.summaries().await?);
        let listed = Listed { summaries: summaries.clone(), at: Instant::now(), took: began.elapsed() };
        *self.recent.last.lock().expect("no holder panics") = Some(listed);
        Ok(summaries)
    }
}

impl Recent {
    fn last(&self) -> Option<Listed> {
        self.last.lock().expect("no holder panics").clone()
    }
}
