//! Picks the next move by playing candidates ahead, and prefers those that survive bad timing.

use std::collections::BTreeMap;
use std::sync::Mutex;

use playproof_browser::rollout::{Detail, Held, Look, Outcome, Rollout, Snapshot};
use playproof_proto::web::{Point, Status};

use super::lockstep::Desk;
use super::moves::{Family, Move, Repertoire, Slip};
use super::route::{Progress, Route};
use crate::holds::{between, hold, idle};
use crate::lock;
use crate::roles::Role;

/// Where an episode is.
#[derive(Clone)]
pub struct Situation {
    pub at: Snapshot,
    pub look: Look,
    pub progress: Progress,
    /// The run that ended here has shown that running on will not do.
    pub sees_trouble: bool,
}

pub struct Planner<'a> {
    pub desk: &'a Desk,
    pub repertoire: Repertoire<'a>,
    /// The errors that a move should survive.
    pub slips: &'a [Slip],
    /// How much progress a tick of time is worth.
    pub haste: f64,
    /// What worked before, by stretch of the route. Sharing it is what makes hundreds of episodes cheap.
    pub memory: Mutex<BTreeMap<i64, Vec<Habit>>>,
}

#[derive(Clone)]
pub struct Habit {
    place: Point,
    action: Move,
    /// How many slips it survived, when a whole search found nothing safer.
    safety: usize,
}

struct Choice {
    action: Move,
    safety: usize,
}

/// Progress worth a move, in ticks of running.
const LEAST_GAIN: f64 = 4.0;
const STRETCH: f64 = 16.0;
const HABITS: usize = 4;
/// After a move the player must be able to stand this long: the time that a person needs to take in the landing.
const BREATHER: u32 = 15;

impl<'a> Planner<'a> {
    pub fn route(&self) -> &'a Route<'a> {
        self.repertoire.route
    }

    pub fn rollout(&self, now: &Situation, action: &Move, slip: Slip) -> Rollout {
        let holds = action.holds_to_landing(slip, self.repertoire.jump());
        Rollout { from: now.at.clone(), holds, until_landed: !action.flight.is_empty() }
    }

    /// The score at the end of a play that leaves the player alive and on its feet.
    pub fn score(&self, now: &Situation, outcome: &Outcome) -> Option<f64> {
        let look = outcome.last().filter(|look| outcome.fault.is_none() && is_alive(look))?;
        let ticks = look.tick - now.at.tick();
        match look.status {
            Status::Won => Some(now.progress.score.max(self.route().length()) + 1000.0),
            _ => self.is_stable(look).then(|| self.route().advance(&now.progress, look, ticks).score),
        }
    }

    fn is_stable(&self, look: &Look) -> bool {
        look.player.grounded || self.route().guide.flies
    }

    pub fn is_near_movers(&self, look: &Look) -> bool {
        let distance = |x, y| self.route().guide.ticks_between(look.place(), Point { x, y });
        look.movers.iter().any(|mover| distance(mover.x, mover.y) < 45.0)
    }

    /// A plain run along the route that stops well short of any trouble.
    pub async fn cruise(&self, now: &Situation, bar: f64) -> Option<Situation> {
        const STRIDE: u32 = 12;
        const STRIDES: usize = 8;
        // With no way back, the run must end before any take-off that might be needed.
        let margin = if self.repertoire.runs_by_itself() { 3 } else { 2 };
        if now.sees_trouble {
            return None;
        }
        let way = self.repertoire.toward(self.route().bearing(&now.progress, now.look.place()));
        let outcome =
            self.desk.run_one(Rollout::new(&now.at, vec![hold(way, STRIDE); STRIDES]), Detail::Holds).await;
        let mut progress = now.progress.clone();
        let mut footholds = Vec::new();
        let arrive = |index: usize, progress, sees_trouble| Situation {
            at: now.at.after(&[hold(way, STRIDE * (index as u32 + 1))]),
            look: outcome.looks[index].clone(),
            progress,
            sees_trouble,
        };
        for (index, look) in outcome.looks.iter().enumerate().take_while(|(_, look)| is_alive(look)) {
            if look.status == Status::Won {
                return Some(arrive(index, progress, false));
            }
            let earlier = progress.score;
            progress = self.route().advance(&progress, look, STRIDE);
            if self.is_stable(look) {
                if progress.score < earlier + 0.25 * f64::from(STRIDE) {
                    break;
                }
                footholds.push((index, progress.clone()));
            }
        }
        let clear = footholds.last()?.0;
        let (stop, progress) =
            footholds.into_iter().rfind(|(index, at)| index + margin <= clear && at.score > bar)?;
        Some(arrive(stop, progress, clear + 1 < STRIDES))
    }

    /// The likeliest remembered move, if it survived every slip.
    pub fn safe_habit(&self, now: &Situation) -> Option<Move> {
        let first = self.recall(now).0.into_iter().next();
        first.filter(|habit| habit.safety == self.slips.len()).map(|habit| habit.action)
    }

    pub fn is_gain(&self, next: &Situation, bar: f64) -> bool {
        let has_landed = self.is_stable(&next.look) && next.progress.score >= bar + LEAST_GAIN;
        is_alive(&next.look) && (has_landed || next.look.status == Status::Won)
    }

    /// The safest move found that takes the score past `bar`.
    pub async fn search(&self, now: &Situation, bar: f64) -> Option<Move> {
        // A player who cannot stop is doomed by a move that merely ends nearer to the trouble.
        if let Some(trouble) = self.trouble_ahead(now).await.filter(|trouble| *trouble > bar)
            && let Some(action) = self.search_past(now, trouble).await
        {
            return Some(action);
        }
        self.search_past(now, bar).await
    }

    /// The score at which a player who runs by itself dies, if nothing is pressed.
    async fn trouble_ahead(&self, now: &Situation) -> Option<f64> {
        if !self.repertoire.runs_by_itself() {
            return None;
        }
        let outcome = self.desk.run_one(Rollout::new(&now.at, vec![idle(4); 16]), Detail::Holds).await;
        let last_alive = outcome.looks.iter().rfind(|look| is_alive(look) && self.is_stable(look))?;
        let score = self.route().advance(&now.progress, last_alive, last_alive.tick - now.at.tick()).score;
        outcome.last().filter(|look| !is_alive(look)).map(|_| score)
    }

    async fn search_past(&self, now: &Situation, bar: f64) -> Option<Move> {
        let (habits, usual_safety) = self.recall(now);
        let mut best = None;
        for habit in &habits {
            if self.still_works(now, bar, habit).await {
                return Some(habit.action.clone());
            }
        }
        // Where the margin is a tick or two, a remembered run-up may be off by as much.
        let tight = habits.iter().filter(|habit| habit.safety < self.slips.len());
        let retimed =
            tight.flat_map(|habit| [-1, 1, -2, 2].map(|ticks| habit.action.later(ticks))).flatten().collect();
        self.consider(now, bar, retimed, &mut best).await;
        // In the air there is little left to choose.
        let families = if self.is_stable(&now.look) { &Family::ALL[..] } else { &[Family::Plain] };
        for &family in families {
            if matches!(family, Family::ShortWaits | Family::LongWaits) {
                if self.repertoire.runs_by_itself() {
                    continue;
                }
                let waits = Repertoire::waits(family);
                let later = waits
                    .flat_map(|wait| habits.iter().take(2).map(move |habit| habit.action.after(idle(wait))))
                    .collect();
                self.consider(now, bar, later, &mut best).await;
            }
            let is_safe = |best: &Option<Choice>| best.as_ref().is_some_and(|c| c.safety >= usual_safety);
            if !is_safe(&best) {
                self.consider(
                    now,
                    bar,
                    self.repertoire.moves(family, &now.progress, now.look.place()),
                    &mut best,
                )
                .await;
            }
            if is_safe(&best) {
                break;
            }
        }
        let mut choice = best?;
        if self.slips.len() > 1 {
            choice.action = self.centred(now, bar, choice.action).await;
        }
        let mut memory = lock(&self.memory);
        let habits = memory.entry((now.progress.along / STRETCH) as i64).or_default();
        habits.insert(
            0,
            Habit { place: now.look.place(), action: choice.action.clone(), safety: choice.safety },
        );
        habits.truncate(HABITS);
        Some(choice.action)
    }

    /// Moves that worked around here, with their run-ups changed to take off from the same place,
    /// and the safety that this place is known to allow.
    fn recall(&self, now: &Situation) -> (Vec<Habit>, usize) {
        let memory = lock(&self.memory);
        let here = (now.progress.along / STRETCH) as i64;
        let habits =
            [here, here - 1, here + 1].into_iter().filter_map(|stretch| memory.get(&stretch)).flatten();
        let mut habits: Vec<_> = habits.collect();
        let offset = |habit: &Habit| self.route().guide.ticks_between(habit.place, now.look.place());
        habits.sort_by(|a, b| offset(a).total_cmp(&offset(b)));
        let left = self.repertoire.roles.get(Role::Left);
        let mut moves: Vec<Habit> = Vec::new();
        for habit in habits {
            let mut action = habit.action.clone();
            let ahead = (now.look.player.x - habit.place.x) / self.route().guide.pace;
            let ahead = if Some(action.run.held) == left { -ahead } else { ahead };
            if action.run.held != Held::NONE || self.repertoire.roles.directions().is_empty() {
                let run = f64::from(action.run.ticks) - ahead;
                if !(-4.0..60.0).contains(&run) {
                    continue;
                }
                action.run.ticks = run.round().max(0.0) as u32;
            }
            // A wait suited the phase of that episode's movers, not this one's.
            if action.lead.held == Held::NONE {
                action.lead.ticks = 0;
            }
            if moves.len() < HABITS && moves.iter().all(|known| known.action != action) {
                moves.push(Habit { action, ..*habit });
            }
        }
        let known = memory.get(&here).and_then(|habits| habits.iter().map(|habit| habit.safety).max());
        (moves, known.unwrap_or(self.slips.len()))
    }

    /// The move with its take-off in the middle of those that work, which is where a person aims.
    async fn centred(&self, now: &Situation, bar: f64, action: Move) -> Move {
        if action.flight.is_empty() {
            return action;
        }
        let mut moves: Vec<_> = (-9..=9).filter_map(|step| action.later(2 * step)).collect();
        let rollouts = moves.iter().map(|action| self.rollout(now, action, Slip::default())).collect();
        let outcomes = self.desk.run(rollouts, Detail::End).await;
        let gains: Vec<_> = outcomes
            .iter()
            .map(|outcome| self.score(now, outcome).map_or(0.0, |score| score - bar))
            .collect();
        let chosen = moves.iter().position(|other| *other == action).unwrap_or_default();
        let works = |gain: &&f64| **gain > gains[chosen] / 2.0;
        let (before, after) = gains.split_at(chosen);
        let first = chosen - before.iter().rev().take_while(works).count();
        let end = chosen + after.iter().take_while(works).count();
        moves.swap_remove((first + end.max(chosen + 1) - 1) / 2)
    }

    /// A habit's margins are known, so they are tried again only where something moves.
    async fn still_works(&self, now: &Situation, bar: f64, habit: &Habit) -> bool {
        let outcome = self.desk.run_one(self.rollout(now, &habit.action, Slip::default()), Detail::End).await;
        let Some(look) = self.gainful(now, bar, &outcome).and(outcome.last()) else { return false };
        if !self.is_near_movers(&now.look) && !self.is_near_movers(look) {
            return true;
        }
        let widest = &self.slips[..self.slips.len().min(2)];
        let trials = trials(now, &habit.action, look.tick - now.at.tick(), widest);
        let survived = self.safety(now, &self.desk.run(trials, Detail::End).await);
        widest.len() - survived <= self.slips.len() - habit.safety
    }

    fn gainful(&self, now: &Situation, bar: f64, outcome: &Outcome) -> Option<f64> {
        self.score(now, outcome).filter(|score| *score >= bar + LEAST_GAIN)
    }

    /// How many of the plays did no harm.
    fn safety(&self, now: &Situation, outcomes: &[Outcome]) -> usize {
        let scores = outcomes.iter().filter_map(|outcome| self.score(now, outcome));
        scores.filter(|score| *score > now.progress.score - 2.0 * STRETCH).count()
    }

    /// Plays the moves as meant, then the most rewarding of them with each slip, and keeps the safest.
    async fn consider(&self, now: &Situation, bar: f64, moves: Vec<Move>, best: &mut Option<Choice>) {
        let rollouts = moves.iter().map(|action| self.rollout(now, action, Slip::default())).collect();
        let outcomes = self.desk.run(rollouts, Detail::End).await;
        let mut gainful = Vec::new();
        for (action, outcome) in moves.into_iter().zip(&outcomes) {
            if let (Some(score), Some(look)) = (self.gainful(now, bar, outcome), outcome.last()) {
                let ticks = look.tick - now.at.tick();
                let merit = score - self.haste * f64::from(ticks) - 2.0 * action.flight.len() as f64;
                gainful.push((merit, action, ticks, score - bar));
            }
        }
        gainful.sort_by(|a, b| b.0.total_cmp(&a.0));
        gainful.truncate(24);

        for group in gainful.chunks(3) {
            let trials = group
                .iter()
                .flat_map(|(_, action, ticks, _)| trials(now, action, *ticks, self.slips))
                .collect();
            let outcomes = self.desk.run(trials, Detail::End).await;
            for ((_, action, _, gain), outcomes) in group.iter().zip(outcomes.chunks(self.slips.len())) {
                let safety = self.safety(now, outcomes);
                // Nobody risks a fall to edge one step nearer to a pit.
                let is_worth_it = safety == self.slips.len() || *gain >= STRETCH;
                if is_worth_it && best.as_ref().is_none_or(|choice| safety > choice.safety) {
                    *best = Some(Choice { action: action.clone(), safety });
                }
                if safety == self.slips.len() {
                    return;
                }
            }
        }
    }

    /// With no way forward in sight: any move that the player survives without losing much, if there is one.
    pub async fn wander(&self, now: &Situation, rng: &mut fastrand::Rng) -> Option<Move> {
        let family = |family| self.repertoire.moves(family, &now.progress, now.look.place());
        let mut moves = [family(Family::Plain), family(Family::Steered), family(Family::Tricks)].concat();
        rng.shuffle(&mut moves);
        moves.truncate(if self.is_stable(&now.look) { 32 } else { 4 });
        if rng.bool() && !now.look.movers.is_empty() {
            moves.insert(0, Move::running(Held::NONE, 360));
        }
        let rollouts = moves.iter().map(|action| self.rollout(now, action, Slip::default())).collect();
        let outcomes = self.desk.run(rollouts, Detail::End).await;
        let is_fine =
            |outcome| self.score(now, outcome).is_some_and(|score| score > now.progress.score - 90.0);
        outcomes.iter().position(is_fine).map(|index| moves.swap_remove(index))
    }
}

/// The move with each slip, cut at its landing after `ticks` so that only the timing differs, then a breather.
fn trials(now: &Situation, action: &Move, ticks: u32, slips: &[Slip]) -> Vec<Rollout> {
    let flight = between(&action.flight, 0, ticks.saturating_sub(action.lead.ticks + action.run.ticks));
    let landed = Move { flight, ..action.clone() };
    slips
        .iter()
        .map(|slip| Rollout::new(&now.at, [landed.holds(*slip), vec![idle(BREATHER)]].concat()))
        .collect()
}

pub fn is_alive(look: &Look) -> bool {
    !look.died && look.status != Status::Lost
}
