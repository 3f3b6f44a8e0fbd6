//! A run's own spans, which are read off its journal.

use playproof_proto::{Entry, Event};
use playproof_store::{Result, Store};
use playproof_telemetry::Round;
use tokio::sync::Mutex;

use crate::Run;

impl Run {
    /// Brings `rounds` up to an entry that has just been applied.
    pub(crate) fn time_round(&mut self, entry: &Entry) {
        if matches!(entry.event, Event::Deleted) {
            return;
        }
        let present = Round {
            epoch: self.epoch,
            number: self.round,
            began: entry.at,
            ended: entry.at,
            state: self.state,
            reason: self.reason.clone(),
            best_score: self.best().map(|best| best.score),
        };
        let last = self.rounds.last_mut().filter(|last| last.epoch == present.epoch);
        let is_new = last.as_ref().is_none_or(|last| last.number != present.number);
        if let Some(last) = last {
            *last = Round { number: last.number, began: last.began, ..present.clone() };
        }
        if is_new {
            self.rounds.push(present);
        }
    }
}

/// Sends the spans of each epoch of an ended run that nobody has sent. The store remembers who has, because the
/// process that ended an epoch may have died, or had no collector.
pub(crate) async fn send(run: &Run, store: &Store) -> Result<()> {
    // A local command and its own coordinator get here together.
    static LOCAL: Mutex<()> = Mutex::const_new(());
    let _turn = if run.request.is_local { Some(LOCAL.lock().await) } else { None };
    for rounds in run.rounds.chunk_by(|a, b| a.epoch == b.epoch) {
        let epoch = rounds[0].epoch;
        if !store.is_traced(&run.id, epoch).await? {
            playproof_telemetry::send_rounds(&run.summary(), rounds);
            if tokio::task::spawn_blocking(playproof_telemetry::flush).await.unwrap_or(false) {
                store.mark_traced(&run.id, epoch).await?;
            }
        }
    }
    Ok(())
}
