//! Runs out of states without snapshots, by walking to each state where a snapshot would be loaded.
//!
//! That is sound only where a place of rest and the facts decide all that can happen next. So the comb takes on
//! only games of running and jumping, and gives up at the first sign of anything else.

mod errand;
mod ground;

use std::collections::BTreeMap;

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Look, Rollout};
use playproof_proto::web::{Point, Status};
use rustc_hash::FxHashMap;

use self::errand::{Errand, Gait, Purpose};
use self::ground::{Ground, Key};
use super::moves::{GRACE, LONG_WAIT};
use super::{Explorer, Grain, Spot, Stop, nearest_approach};
use crate::facts::Facts;
use crate::lab::Lab;
use crate::record::Moment;
use crate::state::State;

/// A larger level could not be combed within the budget.
const MOST_STANDS: usize = 160;
/// Errands in a row that may be spent on getting somewhere, before a replay does it.
const MOST_HOPS: u32 = 60;
/// Ticks within which a player who is left alone must come to rest.
const SETTLING: u32 = 360;
/// Ticks after a death for which the controls may not work.
const RESPAWN: u32 = 20;

/// Why combing ends before it runs out of states.
enum Halt {
    FoundAll,
    Unfit(&'static str),
    Page(PageError),
}

struct Comb<'a> {
    explorer: &'a mut Explorer,
    lab: &'a mut Lab,
    gait: Gait,
    ground: Ground,
    /// Where the page is, if the player is at rest there.
    live: Option<Moment>,
    work_limit: u64,
    is_winning_again: bool,
    /// For each edge and way, the longest run that has come to it.
    edges: BTreeMap<(Key, Held), (u32, Facts)>,
    /// A jump this many ticks after a ledge has been seen to fail.
    too_late: u32,
    /// Ticks spent on waiting since the last death or load, either of which may restart what is waited for.
    waited: u32,
    /// Where the same keys led before from exactly the same place.
    endings: FxHashMap<([u64; 2], Facts, Vec<Hold>), Option<Spot>>,
}

impl Explorer {
    /// Tries every move from every place that can be stood on. `None` when that cannot settle this game.
    pub async fn comb(&mut self, lab: &mut Lab, budget: u64) -> Result<Option<Stop>, PageError> {
        let gait = Gait::of(lab.sim.keymap().each().map(|(held, _)| held), &lab.atlas.body);
        let is_fit = 2 * self.trodden_areas.len() < MOST_STANDS
            && self.moments().all(|moment| moment.state.movers[0].is_none())
            && lab.record.errors.is_empty()
            && lab.atlas.levels.iter().all(|level| !level.is_hurried);
        let Some(gait) = gait.filter(|_| is_fit) else { return Ok(None) };
        let mut comb = Comb {
            work_limit: lab.work() + budget,
            explorer: self,
            lab,
            gait,
            ground: Ground::default(),
            live: None,
            is_winning_again: false,
            edges: BTreeMap::new(),
            too_late: GRACE + 1,
            waited: 0,
            endings: FxHashMap::default(),
        };
        match comb.run().await {
            Ok(()) => Ok(Some(Stop::OutOfStates)),
            Err(Halt::FoundAll) => Ok(Some(Stop::Achieved)),
            Err(Halt::Unfit(reason)) => {
                tracing::debug!(reason, work = lab.work(), "gave up combing");
                Ok(None)
            }
            Err(Halt::Page(error)) => Err(error),
        }
    }
}

impl Comb<'_> {
    async fn run(&mut self) -> Result<(), Halt> {
        let start = Moment { snapshot: self.lab.sim.start(), state: self.lab.atlas.start };
        for mut root in [start].into_iter().chain(self.lab.record.richest.clone()) {
            if !self.lab.atlas.entities.is_empty() {
                self.play(&mut root.clone(), &[idle(LONG_WAIT)], false).await?;
            }
            self.play(&mut root, &[idle(1)], false).await?;
            self.settle(root, None).await?;
        }
        loop {
            self.exhaust().await?;
            tracing::debug!(work = self.lab.work(), stands = self.ground.stands.len(), "combed");
            if self.refine() {
                continue;
            }
            // A key or a switch that the game does not report is taken on one lap, and used on the next.
            let known = self.ground.stands.len();
            for _ in 0..2 {
                for (&(_, grain), stand) in &mut self.ground.stands {
                    let is_safe =
                        |errand: &Errand| stand.links.iter().any(|(it, _, died)| it == errand && !died);
                    stand.to_try = self.gait.stroll(grain).into_iter().filter(is_safe).collect();
                }
                self.exhaust().await?;
            }
            if self.ground.stands.len() == known {
                return self.check_targets().await;
            }
        }
    }

    /// Looks show no items, and one that flies about or comes and goes may merely have been missed.
    async fn check_targets(&mut self) -> Result<(), Halt> {
        let Some(live) = self.live.as_ref().or(self.ground.stands.values().map(|stand| &stand.moment).next())
        else {
            return Ok(());
        };
        let (seen, _) = self.lab.sim.inspect(&live.snapshot).await.map_err(Halt::Page)?;
        let places: Vec<_> =
            seen.items.iter().map(|item| Point { x: item.x, y: item.y }).chain(seen.goal).collect();
        let is_there = |target| places.iter().any(|&place| self.lab.atlas.body.distance(place, target) < 1.0);
        let mut missing =
            self.explorer.missing(self.lab).into_iter().filter(|(level, _)| *level == live.state.level);
        if missing.all(|(_, target)| target.is_none_or(is_there)) {
            Ok(())
        } else {
            Err(Halt::Unfit("a target moves"))
        }
    }

    /// Returns whether any part of the frontier had not been combed finely yet.
    fn refine(&mut self) -> bool {
        let mut is_new = false;
        for (level, target) in self.explorer.missing(self.lab) {
            let atlas = &mut self.lab.atlas;
            let Some(nearest) = nearest_approach(self.explorer.moments(), level, target, atlas) else {
                continue;
            };
            let (x, target_x) = (nearest.state.launch.x, target.unwrap_or(nearest.state.place).x);
            if let Some(stand) = self.ground.refine(&nearest.state, target_x, &self.gait, atlas) {
                stand.to_try.extend(self.gait.waits(x, target_x - x, &atlas.body));
                is_new = true;
            }
        }
        is_new
    }

    async fn exhaust(&mut self) -> Result<(), Halt> {
        let mut hops = 0;
        while let Some(work) = self.ground.richest_work(&self.lab.atlas) {
            let atlas = &self.lab.atlas;
            if self.lab.work() > self.work_limit || self.ground.stands.len() > MOST_STANDS {
                return Err(Halt::Unfit("the level is too large"));
            }
            let Some(live) = self.live.take() else {
                let moment =
                    if hops < MOST_HOPS { self.ground.return_for(work, &self.gait, atlas) } else { work };
                (self.live, self.waited) = (Some(moment.clone()), 0);
                continue;
            };
            let key = self.ground.key(&live.state, atlas);
            let errand = if self.ground.has_work(key, live.state.facts, atlas) {
                hops = 0;
                self.ground.stands.get_mut(&key).and_then(|stand| stand.to_try.pop_front())
            } else {
                hops += 1;
                self.ground.way_to_work(&live.state, &self.gait, atlas).filter(|_| hops < MOST_HOPS)
            };
            match errand {
                Some(Errand { purpose: Purpose::LateLeap(late), .. }) if late > self.too_late => {
                    self.live = Some(live)
                }
                Some(errand) => self.try_errand(live, key, errand).await?,
                None => {}
            }
        }
        Ok(())
    }

    async fn try_errand(&mut self, mut at: Moment, key: Key, errand: Errand) -> Result<(), Halt> {
        let (from, had_won) = (at.state, self.explorer.has_ended_well);
        if let Purpose::WaitedLeap(ticks) = errand.purpose {
            let wait = ticks.saturating_sub(self.waited).max(1);
            self.waited += wait;
            if self
                .play(&mut at, &[idle(wait)], false)
                .await?
                .iter()
                .any(|look| look.died || !look.player.grounded)
            {
                return Err(Halt::Unfit("standing still is not safe"));
            }
        }
        let holds = errand.holds(from.place.x, &self.lab.atlas.body);
        let looks = self.play(&mut at, &holds, true).await?;
        self.learn(&errand, key, &from, &looks)?;
        let died = self.settle(at, looks.last()).await?;
        self.lab.atlas.inspect_new_levels(&mut self.lab.sim).await.map_err(Halt::Page)?;

        let (atlas, end) = (&self.lab.atlas, self.live.as_ref().map(|live| live.state));
        let ending = end.filter(|_| !died).map(|end| (end.level, atlas.body.square(end.place, 1.0)));
        let trial = ([from.place.x, from.place.y].map(f64::to_bits), from.facts, holds);
        if self.endings.insert(trial, ending).is_some_and(|earlier| earlier != ending) {
            return Err(Halt::Unfit("the same move ends differently at another time"));
        }
        let has_crept = end.is_some_and(|end| {
            self.ground.key(&end, atlas) == key && atlas.body.distance(from.place, end.place) > 0.02
        });
        if let Some(stand) = self.ground.stands.get_mut(&key) {
            stand.links.retain(|(known, ..)| *known != errand);
            if errand.purpose == Purpose::Step && has_crept && !died {
                stand.to_try.push_front(errand.clone());
            }
            if !matches!(errand.purpose, Purpose::WaitedLeap(_)) {
                stand.links.extend(end.map(|end| (errand.clone(), end, died)));
            }
        }
        if self.explorer.has_ended_well && !had_won {
            self.win_again(key, errand).await?;
        }
        let is_done = match self.is_winning_again {
            true => end.is_none() && !died,
            false => self.explorer.missing(self.lab).is_empty(),
        };
        if is_done { Err(Halt::FoundAll) } else { Ok(()) }
    }

    /// The first win comes at the end of a long walk. Going straight there gives a tape fit to be a guide.
    async fn win_again(&mut self, key: Key, errand: Errand) -> Result<(), Halt> {
        let stands = self.ground.stands.iter_mut();
        let put_off: Vec<_> = stands.map(|(&key, stand)| (key, std::mem::take(&mut stand.to_try))).collect();
        self.ground.stands.entry(key).and_modify(|stand| stand.to_try.push_back(errand));
        self.is_winning_again = true;
        let ended = Box::pin(self.exhaust()).await;
        self.is_winning_again = false;
        for (key, to_try) in put_off {
            self.ground.stands.entry(key).and_modify(|stand| stand.to_try.extend(to_try));
        }
        match ended {
            Err(Halt::FoundAll) => Ok(()),
            Err(Halt::Unfit(_)) if self.explorer.missing(self.lab).is_empty() => Ok(()),
            ended => ended,
        }
    }

    fn learn(&mut self, errand: &Errand, key: Key, from: &State, looks: &[Look]) -> Result<(), Halt> {
        let body = &self.lab.atlas.body;
        let Some(edge) = looks.iter().position(|look| look.died || !look.player.grounded) else {
            return Ok(());
        };
        let flight: Vec<f64> = looks[edge..]
            .iter()
            .take_while(|look| !look.died && !look.player.grounded)
            .map(|look| look.player.y)
            .collect();
        let is_lifted =
            |heights: &[f64]| heights[4] - heights[2] > (heights[2] - heights[0]).max(0.0) + body.speed / 2.0;
        if flight.windows(5).skip(GRACE as usize + 4).any(is_lifted) {
            return Err(Halt::Unfit("something lifts the player in mid-air"));
        }
        match errand.purpose {
            Purpose::LateLeap(late)
                if flight.len() > GRACE as usize + 4 && flight.is_sorted_by(|a, b| a >= b) =>
            {
                self.too_late = self.too_late.min(late);
            }
            Purpose::Run => {
                let (way, grain, run) = (errand.run.held, key.1, edge as u32 + 1);
                let brink = ((from.level, body.square(looks[edge].before, 1.0)), grain);
                let (longest, facts) = self.edges.get(&(brink, way)).copied().unwrap_or_default();
                let is_better = facts != from.facts || (longest < run && longest < self.gait.run_up);
                // Each run-up comes to the edge at another part of a tick, which a fine search must try.
                if is_better || (grain == Grain::Fine && run >= self.gait.run_up) {
                    self.edges.insert((brink, way), (run, from.facts));
                    let early = if is_better && grain == Grain::Fine { body.stride } else { 2 };
                    let errands = self.gait.at_edge(way, from.place.x, run, early, !looks[edge].died);
                    self.ground.stands.entry(key).and_modify(|stand| stand.to_try.extend(errands));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Idles until the player is at rest, and makes that the live state. Returns whether the player died.
    async fn settle(&mut self, mut at: Moment, last: Option<&Look>) -> Result<bool, Halt> {
        let (began, mut last, mut slide) = (at.state.tick, last.cloned(), f64::INFINITY);
        let mut death: Option<Point> = None;
        self.live = None;
        while at.state.tick < began + SETTLING {
            let (atlas, from) = (&self.lab.atlas, at.state);
            if last.as_ref().is_some_and(|look| look.status != Status::Playing) {
                return Ok(death.is_some());
            }
            let has_just_died = last.as_ref().is_some_and(|look| look.died);
            if let Some(look) = last.filter(|look| look.died) {
                (death, self.waited) = (Some(look.before), 0);
            }
            let has_left = !has_just_died && atlas.levels[from.level].is_outside(from.place, &atlas.body);
            let ticks = if has_just_died || has_left {
                RESPAWN
            } else if from.has_footing {
                2
            } else {
                SETTLING
            };
            let looks = self.play(&mut at, &[idle(ticks)], true).await?;
            let body = &self.lab.atlas.body;
            let moved = body.distance(from.place, at.state.place) * body.unit / body.speed;
            let has_stood = from.has_footing
                && !has_just_died
                && looks.iter().all(|look| look.player.grounded && !look.died);
            // A dying player may lie still for a while before the respawn.
            let is_back = death.is_none_or(|place| body.distance(place, at.state.place) > 1.0);
            last = looks.last().cloned();
            if has_stood
                && is_back
                && moved < 0.02
                && last.as_ref().is_some_and(|look| look.status == Status::Playing)
            {
                self.ground.arrive(&at, &self.gait, &mut self.lab.atlas);
                self.live = Some(at);
                return Ok(death.is_some());
            }
            if has_stood && moved >= slide.max(0.02) {
                return Err(Halt::Unfit("something carries the player"));
            }
            slide = if has_stood { moved } else { f64::INFINITY };
        }
        Err(Halt::Unfit("the player does not come to rest"))
    }

    /// Plays on from `at`, looking and filing on every tick.
    async fn play(&mut self, at: &mut Moment, holds: &[Hold], until_landed: bool) -> Result<Vec<Look>, Halt> {
        let holds =
            holds.iter().flat_map(|&hold| vec![Hold { ticks: 1, ..hold }; hold.ticks as usize]).collect();
        let rollout = Rollout { from: at.snapshot.clone(), holds, until_landed };
        let outcomes = self.lab.run(std::slice::from_ref(&rollout), Detail::Holds).await;
        let outcome = outcomes.map_err(Halt::Page)?.remove(0);
        let trail = self.explorer.follow(&at.state, &rollout, &outcome, false, self.lab);
        *at = Moment { snapshot: at.snapshot.after(&rollout.holds[..trail.holds]), state: trail.end };
        if outcome.fault.is_some() {
            return Err(Halt::Unfit("the game throws"));
        }
        if outcome.looks.iter().any(|look| !look.movers.is_empty()) {
            return Err(Halt::Unfit("something moves"));
        }
        Ok(outcome.looks)
    }
}

fn idle(ticks: u32) -> Hold {
    Hold { held: Held::NONE, ticks }
}
