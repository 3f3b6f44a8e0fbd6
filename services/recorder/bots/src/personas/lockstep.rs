//! Lets each episode be written as plain sequential code, while the page gets their rollouts in one call.

use std::collections::BTreeMap;
use std::sync::Mutex;

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::BoxFuture;
use playproof_browser::PageError;
use playproof_browser::rollout::{Change, Detail, Outcome, Rollout, Simulator};
use playproof_proto::web::Sighting;

use crate::holds::between;
use crate::lock;

/// Where episodes leave their requests.
#[derive(Default)]
pub struct Desk(Mutex<Vec<Request>>);

struct Request {
    rollouts: Vec<Rollout>,
    detail: Detail,
    reply: oneshot::Sender<Vec<Outcome>>,
}

impl Desk {
    pub async fn run(&self, rollouts: Vec<Rollout>, detail: Detail) -> Vec<Outcome> {
        if rollouts.is_empty() {
            return Vec::new();
        }
        let (reply, answer) = oneshot::channel();
        lock(&self.0).push(Request { rollouts, detail, reply });
        answer.await.expect("an episode is polled only after its request is answered")
    }

    pub async fn run_one(&self, rollout: Rollout, detail: Detail) -> Outcome {
        self.run(vec![rollout], detail).await.pop().unwrap_or_default()
    }
}

/// Runs episodes, and notes what any rollout showed: a look ahead is as much a play of the game as a move made.
pub struct Lockstep {
    pub sim: Simulator,
    pub counters: BTreeMap<String, f64>,
    pub sightings: Vec<Sighting>,
}

const MOST_SIGHTINGS: usize = 8;

impl Lockstep {
    /// The results in the episodes' order; `None` for those still going when `sim.cost()` passed the limit.
    /// Episodes are polled in order too, so what they share changes the same way every time.
    pub async fn play<T>(
        &mut self,
        desk: &Desk,
        mut episodes: Vec<BoxFuture<'_, T>>,
        cost_limit: u64,
    ) -> Result<Vec<Option<T>>, PageError> {
        let mut results: Vec<Option<T>> = episodes.iter().map(|_| None).collect();
        loop {
            for (episode, result) in episodes.iter_mut().zip(&mut results) {
                if result.is_none()
                    && let Some(done) = episode.now_or_never()
                {
                    *result = Some(done);
                }
            }
            let requests = std::mem::take(&mut *lock(&desk.0));
            if requests.is_empty() || self.sim.cost() > cost_limit {
                return Ok(results);
            }
            self.answer(requests).await?;
        }
    }

    async fn answer(&mut self, mut requests: Vec<Request>) -> Result<(), PageError> {
        let counts: Vec<_> = requests.iter().map(|request| request.rollouts.len()).collect();
        let details: Vec<_> =
            requests.iter().flat_map(|request| vec![request.detail; request.rollouts.len()]).collect();
        let rollouts: Vec<_> = requests.iter_mut().flat_map(|request| request.rollouts.drain(..)).collect();
        let outcomes = self.sim.run_each(&rollouts, &details).await?;
        rollouts.iter().zip(&outcomes).for_each(|(rollout, outcome)| self.note(rollout, outcome));
        let mut outcomes = outcomes.into_iter();
        for (request, count) in requests.into_iter().zip(counts) {
            _ = request.reply.send(outcomes.by_ref().take(count).collect());
        }
        Ok(())
    }

    fn note(&mut self, rollout: &Rollout, outcome: &Outcome) {
        for change in outcome.looks.iter().flat_map(|look| &look.changes) {
            if let Change::Counter(index, value) = *change {
                let highest =
                    self.counters.entry(self.sim.catalog().counters[index].clone()).or_insert(value);
                *highest = highest.max(value);
            }
        }
        if let Some(fault) = &outcome.fault {
            // Real keys can show a fault a tick later than `update` does.
            let ticks = fault.tick.saturating_sub(rollout.from.tick()) + 2;
            let tape = self.sim.tape(&rollout.from.after(&between(&rollout.holds, 0, ticks)));
            let place = outcome.last().map(|look| look.place());
            self.sight(Sighting { place, ..crate::sighting(fault, tape) });
        }
    }

    /// Keeps the shortest tape for each fault.
    pub fn sight(&mut self, new: Sighting) {
        let is_full = self.sightings.len() >= MOST_SIGHTINGS;
        match self.sightings.iter_mut().find(|old| (old.kind, &old.subject) == (new.kind, &new.subject)) {
            Some(old) if new.tape.ticks < old.tape.ticks => *old = new,
            None if !is_full => self.sightings.push(new),
            _ => {}
        }
    }
}
