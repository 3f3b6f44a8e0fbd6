//! Rollouts: many short plays from known states in one call, with only compact results coming back.

mod keymap;
mod look;
mod snapshot;
mod wire;

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Context, anyhow};
use playproof_proto::Tape;
use playproof_proto::web::{Observation, Playback, World};
use serde_json::json;

pub use self::keymap::{Held, Hold, Keymap, released};
pub use self::look::{Catalog, Change, Detail, Look, Mover, Outcome};
use self::snapshot::Saved;
pub use self::snapshot::Snapshot;
use self::wire::{Program, Response};
use crate::{Game, Load, Page, PageError, Watch};

/// What a tick with real keys and a fresh load cost, counted in calls of `update`.
pub const REAL_TICK_COST: u64 = 200;
pub const LOAD_COST: u64 = 200_000;
/// How much the page's saves may add up to, measured as JSON.
const SAVES_BYTES: u32 = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// `save`, `load` and `update`, for a searchable game.
    Snapshots,
    /// Real keys from a fresh load, for any observed game.
    Replays,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Opening {
    /// Played with real keys. Where it ends is the simulator's start.
    pub tape: Tape,
    pub method: Method,
    /// How many ticks after its key event a control reaches `update`. Tapes press keys that much earlier.
    pub key_delay: u32,
}

impl Opening {
    pub fn fresh(seed: u64, method: Method) -> Self {
        Self { tape: Tape { seed, ..Tape::default() }, method, key_delay: 0 }
    }
}

/// It stops early at the first look that shows a death, a win or a loss.
#[derive(Clone)]
pub struct Rollout {
    pub from: Snapshot,
    pub holds: Vec<Hold>,
    /// Also stop at the first look that shows the player grounded after being in the air.
    pub until_landed: bool,
}

impl Rollout {
    pub fn new(from: &Snapshot, holds: Vec<Hold>) -> Self {
        Self { from: from.clone(), holds, until_landed: false }
    }
}

pub struct Simulator {
    game: Game,
    opening: Opening,
    keymap: Keymap,
    /// `None` between two loads, and once closed.
    page: Option<Page>,
    start: Snapshot,
    catalog: Catalog,
    saved_count: u32,
    /// How many of the latest saves the page keeps. An older state is played again from the start.
    capacity: u32,
    freed: (Sender<u32>, Receiver<u32>),
    /// With replays: what has been held on the page, one entry a tick. `None` after an error.
    played: Option<Vec<Held>>,
    /// With replays: what the game reports at the start, which a return would cost a load to see.
    first_sight: Option<(Observation, Option<World>)>,
    /// The rollouts of the call that stopped the page.
    failed: Vec<Rollout>,
    ticks: u64,
    cost: u64,
    draws_random_numbers: bool,
}

impl Simulator {
    pub async fn open(game: &Game, opening: Opening) -> Result<Self, PageError> {
        Self::on(game.open(Load::muted(opening.tape.seed)).await?, game, opening).await
    }

    /// The same on a muted page that has played nothing but a part of the opening.
    pub async fn on(page: Page, game: &Game, opening: Opening) -> Result<Self, PageError> {
        let mut tape = released(&opening.tape);
        tape.ticks += opening.key_delay;
        let freed = channel();
        let mut simulator = Self {
            game: game.clone(),
            opening: Opening { tape, ..opening },
            keymap: Keymap::default(),
            page: None,
            start: Snapshot::root(Saved { id: 0, tick: 0, freed: freed.0.clone() }),
            catalog: Catalog::default(),
            saved_count: 0,
            capacity: 0,
            freed,
            played: None,
            first_sight: None,
            failed: Vec::new(),
            ticks: 0,
            cost: 0,
            draws_random_numbers: false,
        };
        simulator.load(page).await?;
        if simulator.method() == Method::Replays {
            simulator.first_sight = Some(simulator.inspect(&simulator.start()).await?);
        }
        Ok(simulator)
    }

    pub fn start(&self) -> Snapshot {
        self.start.after(&[])
    }

    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    /// The opening as given to [`Self::open`], which opens another simulator like this one.
    pub fn asked(&self) -> Opening {
        let Opening { tape, key_delay, .. } = &self.opening;
        Opening { tape: Tape { ticks: tape.ticks - key_delay, ..tape.clone() }, ..self.opening }
    }

    pub fn method(&self) -> Method {
        self.opening.method
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Game ticks simulated so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The work so far, in calls of `update`: one measure for the budgets of both methods.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Whether `update` has used the page's own randomness, which drawing may use too in real play.
    pub fn draws_random_numbers(&self) -> bool {
        self.draws_random_numbers
    }

    /// The key events that lead to the snapshot from a fresh load.
    pub fn tape(&self, snapshot: &Snapshot) -> Tape {
        let mut tape = self.opening.tape.clone();
        tape.steps.extend(self.keymap.steps(&snapshot.holds(), tape.ticks - self.opening.key_delay));
        tape.ticks += snapshot.tick();
        tape
    }

    /// One outcome for each rollout, in order.
    pub async fn run(&mut self, rollouts: &[Rollout], detail: Detail) -> Result<Vec<Outcome>, PageError> {
        self.run_each(rollouts, &vec![detail; rollouts.len()]).await
    }

    /// The same, with a detail for each rollout.
    pub async fn run_each(
        &mut self,
        rollouts: &[Rollout],
        details: &[Detail],
    ) -> Result<Vec<Outcome>, PageError> {
        let mut outcomes = Vec::new();
        match self.method() {
            _ if rollouts.is_empty() => {}
            Method::Snapshots => {
                let mut program = Program::default();
                self.freed.1.try_iter().for_each(|id| program.free(id));
                for (rollout, &detail) in rollouts.iter().zip(details) {
                    let from = self.save(&rollout.from, &mut program);
                    program.play(from, rollout, detail);
                }
                let ran = self.call("rollout.run", &program).await;
                outcomes = ran.inspect_err(|_| self.failed = rollouts.to_vec())?;
            }
            Method::Replays => {
                for (rollout, &detail) in rollouts.iter().zip(details) {
                    let replayed = self.replay(rollout, detail).await;
                    outcomes.push(replayed.inspect_err(|_| self.failed = vec![rollout.clone()])?);
                }
            }
        }
        if outcomes.len() != rollouts.len() {
            return Err(anyhow!("{} rollouts gave {} outcomes", rollouts.len(), outcomes.len()).into());
        }
        Ok(outcomes)
    }

    /// After the game has hung in `run`: a tape that hangs it, found by playing that call's rollouts one at a time.
    pub async fn find_hang(mut self) -> Result<Option<Tape>, PageError> {
        let suspects = std::mem::take(&mut self.failed);
        if let [only] = &suspects[..] {
            return Ok(Some(self.tape(&only.from.after(&only.holds))));
        }
        self.reload().await?;
        for suspect in suspects {
            let from = self.start().after(&suspect.from.holds());
            let tape = self.tape(&from.after(&suspect.holds));
            match self.run(&[Rollout { from, ..suspect }], Detail::End).await {
                Err(PageError::Game(_)) => return Ok(Some(tape)),
                ran => _ = ran?,
            }
        }
        Ok(None)
    }

    /// Everything that the game reports in that state.
    pub async fn inspect(&mut self, snapshot: &Snapshot) -> Result<(Observation, Option<World>), PageError> {
        if let Some(first) = self.first_sight.as_ref().filter(|_| snapshot.tick() == 0) {
            return Ok(first.clone());
        }
        // A rollout of no ticks leaves the page in the state that it starts from.
        let stay = Rollout { from: snapshot.clone(), holds: Vec::new(), until_landed: false };
        self.run(&[stay], Detail::End).await?;
        let page = self.page()?;
        Ok((page.observe().await?.unwrap_or_default(), page.world().await?))
    }

    /// What is observed after the page's own loop has run for `ticks` from that state, with no key down.
    pub async fn idle_from(
        &mut self,
        snapshot: &Snapshot,
        ticks: u32,
    ) -> Result<Option<Observation>, PageError> {
        self.inspect(snapshot).await?;
        self.played = None;
        let page = self.page()?;
        let idle = Tape { ticks: page.tick() + ticks, ..Tape::default() };
        Ok(page.play(&idle, Watch::default()).await?.end)
    }

    /// With snapshots, before any rollout: plays on from the opening with real keys. The start stays as it was.
    pub async fn play(&mut self, tape: &Tape, watch: Watch) -> Result<Playback, PageError> {
        self.page()?.play(tape, watch).await
    }

    /// Lets another load use the browser. After this the simulator only makes tapes.
    pub fn close(&mut self) {
        self.page = None;
    }

    fn page(&mut self) -> anyhow::Result<&mut Page> {
        self.page.as_mut().context("the simulator was used with no page")
    }

    async fn reload(&mut self) -> Result<(), PageError> {
        // Giving the old page back first lets the new load use its browser.
        self.page = None;
        self.load(self.game.open(Load::muted(self.opening.tape.seed)).await?).await
    }

    async fn load(&mut self, mut page: Page) -> Result<(), PageError> {
        if self.opening.tape.ticks > page.tick() {
            page.play(&self.opening.tape, Watch::default()).await?;
        }
        self.keymap = Keymap::new(&page.info().controls);
        let setup = json!({
            "names": self.keymap.names(),
            "codes": self.keymap.codes(),
            "snapshots": self.method() == Method::Snapshots,
            "known": self.catalog,
        });
        let (news, save_bytes): (_, u32) = page.call("rollout.open", &setup).await?;
        self.learn(news);
        self.capacity = (SAVES_BYTES / save_bytes.max(1)).max(256);
        (self.page, self.played) = (Some(page), Some(Vec::new()));
        self.ticks += u64::from(self.opening.tape.ticks);
        self.cost += LOAD_COST + REAL_TICK_COST * u64::from(self.opening.tape.ticks);
        Ok(())
    }

    /// The page's id for the snapshot, which the program saves first if need be.
    fn save(&mut self, snapshot: &Snapshot, program: &mut Program) -> u32 {
        let mut base = snapshot.base();
        if base.id + self.capacity <= self.saved_count {
            base = self.start.base();
        }
        if base.tick == snapshot.tick() {
            return base.id;
        }
        self.saved_count += 1;
        let id = self.saved_count;
        program.save(id, base.id, &snapshot.holds_since(base.tick));
        if id > self.capacity {
            program.free(id - self.capacity);
        }
        snapshot.rebase(Saved { id, tick: snapshot.tick(), freed: self.freed.0.clone() });
        id
    }

    async fn replay(&mut self, rollout: &Rollout, detail: Detail) -> Result<Outcome, PageError> {
        let mut path = by_tick(&rollout.from.holds());
        let behind = match self.played.take() {
            Some(played) if path.starts_with(&played) => played.len(),
            _ => self.reload().await.map(|()| 0)?,
        };
        let catch_up: Vec<Hold> = path[behind..]
            .chunk_by(Held::eq)
            .map(|run| Hold { held: run[0], ticks: run.len() as u32 })
            .collect();
        let mut program = Program::default();
        program.save(0, 0, &catch_up);
        program.play(0, rollout, detail);
        let outcome = self.call("rollout.replay", &program).await?.pop().unwrap_or_default();
        path.extend(by_tick(&rollout.holds));
        path.truncate(outcome.last().map_or(rollout.from.tick(), |look| look.tick) as usize);
        self.played = Some(path);
        Ok(outcome)
    }

    async fn call(&mut self, method: &str, program: &Program) -> Result<Vec<Outcome>, PageError> {
        let mut response: Response = self.page()?.call(method, program).await?;
        self.learn(std::mem::take(&mut response.news));
        self.draws_random_numbers |= response.drew_random_numbers;
        self.ticks += response.ticks;
        self.cost += response.ticks * if self.method() == Method::Replays { REAL_TICK_COST } else { 1 };
        Ok(response.outcomes(&self.catalog).context("cannot read the page's rollouts")?)
    }

    fn learn(&mut self, news: Catalog) {
        self.catalog.items.extend(news.items);
        self.catalog.entities.extend(news.entities);
        self.catalog.counters.extend(news.counters);
    }
}

fn by_tick(holds: &[Hold]) -> Vec<Held> {
    holds.iter().flat_map(|hold| std::iter::repeat_n(hold.held, hold.ticks as usize)).collect()
}
