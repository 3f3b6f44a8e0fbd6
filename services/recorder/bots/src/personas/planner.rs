//! Picks the next move by playing candidates ahead, and prefers those that survive bad timing.

use std::collections::BTreeMap;
use std::sync::Mutex;

use playproof_browser::rollout::{Detail, Held, Look, Outcome, Rollout, Snapshot};
use playproof_proto::web::Status;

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
    x: f64,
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
        let distance =
            |x, y| self.route().guide.ticks_between(look.place(), playproof_proto::web::Point { x, y });
        look.movers.iter().any(|mover| distance(mover.x, mover.y) < 90.0)
    }

    /// A plain run along the route that stops well short of any trouble.
    pub async fn cruise(&self, now: &Situation, bar: f64) -> Option<Move> {
        const STRIDE: u32 = 12;
        const MARGIN: usize = 2;
        let way = self.repertoire.toward(self.route().bearing(&now.progress, now.look.place()));
        let outcome =
            self.desk.run_one(Rollout::new(&now.at, vec![hold(way, STRIDE); 8]), Detail::Holds).await;
        let mut progress = now.progress.clone();
        let mut footholds = Vec::new();
        for (index, look) in outcome.looks.iter().enumerate().take_while(|(_, look)| is_alive(look)) {
            if look.status == Status::Won {
                return Some(Move::running(way, STRIDE * (index as u32 + 2)));
            }
            let earlier = progress.score;
            progress = self.route().advance(&progress, look, STRIDE);
            if self.is_stable(look) {
                if progress.score < earlier + 0.25 * f64::from(STRIDE) {
                    break;
                }
                footholds.push((index, progress.score));
            }
        }
        let clear = footholds.last()?.0;
        let &(stop, _) = footholds.iter().rfind(|(index, score)| index + MARGIN <= clear && *score > bar)?;
        Some(Move::running(way, STRIDE * (stop as u32 + 1)))
    }

    /// The safest move found that takes the score past `bar`.
    pub async fn search(&self, now: &Situation, bar: f64) -> Option<Move> {
        let (habits, usual_safety) = self.recall(now);
        let mut best = None;
        for habit in &habits {
            self.consider(now, bar, vec![habit.clone()], &mut best).await;
            if best.as_ref().is_some_and(|choice: &Choice| choice.safety >= usual_safety) {
                return best.map(|choice| choice.action);
            }
        }
        for family in Family::ALL {
            if matches!(family, Family::ShortWaits | Family::LongWaits) {
                let waits = Repertoire::waits(family);
                let later = waits
                    .flat_map(|wait| habits.iter().take(2).map(move |habit| habit.after(idle(wait))))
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
        let choice = best?;
        let mut memory = lock(&self.memory);
        let habits = memory.entry((now.progress.along / STRETCH) as i64).or_default();
        habits
            .insert(0, Habit { x: now.look.player.x, action: choice.action.clone(), safety: choice.safety });
        habits.truncate(HABITS);
        Some(choice.action)
    }

    /// Moves that worked around here, with their run-ups changed to take off from the same place,
    /// and the safety that this place is known to allow.
    fn recall(&self, now: &Situation) -> (Vec<Move>, usize) {
        let memory = lock(&self.memory);
        let here = (now.progress.along / STRETCH) as i64;
        let habits =
            [here, here - 1, here + 1].into_iter().filter_map(|stretch| memory.get(&stretch)).flatten();
        let left = self.repertoire.roles.get(Role::Left);
        let mut moves = Vec::new();
        for habit in habits {
            let mut action = habit.action.clone();
            let ahead = (now.look.player.x - habit.x) / self.route().guide.pace;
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
            if !moves.contains(&action) && moves.len() < HABITS {
                moves.push(action);
            }
        }
        let known = memory.get(&here).and_then(|habits| habits.iter().map(|habit| habit.safety).max());
        (moves, known.unwrap_or(self.slips.len()))
    }

    /// Plays the moves as meant, then the most rewarding of them with each slip, and keeps the safest.
    async fn consider(&self, now: &Situation, bar: f64, moves: Vec<Move>, best: &mut Option<Choice>) {
        let rollouts = moves.iter().map(|action| self.rollout(now, action, Slip::default())).collect();
        let outcomes = self.desk.run(rollouts, Detail::End).await;
        let mut gainful = Vec::new();
        for (action, outcome) in moves.into_iter().zip(&outcomes) {
            if let (Some(score), Some(look)) = (self.score(now, outcome), outcome.last())
                && score >= bar + LEAST_GAIN
            {
                let ticks = look.tick - now.at.tick();
                let merit = score - self.haste * f64::from(ticks) - 2.0 * action.flight.len() as f64;
                gainful.push((merit, action, ticks));
            }
        }
        gainful.sort_by(|a, b| b.0.total_cmp(&a.0));
        gainful.truncate(24);

        for group in gainful.chunks(3) {
            let trials = group
                .iter()
                .flat_map(|(_, action, ticks)| {
                    // Cut at the landing, so that only the timing differs from the move as meant.
                    let flight_ticks = ticks.saturating_sub(action.lead.ticks + action.run.ticks);
                    let landed = Move { flight: between(&action.flight, 0, flight_ticks), ..action.clone() };
                    self.slips.iter().map(move |slip| {
                        Rollout::new(&now.at, [landed.holds(*slip), vec![idle(BREATHER)]].concat())
                    })
                })
                .collect();
            let outcomes = self.desk.run(trials, Detail::End).await;
            for ((_, action, _), outcomes) in group.iter().zip(outcomes.chunks(self.slips.len())) {
                let is_harmless = |outcome: &&Outcome| {
                    self.score(now, outcome).is_some_and(|score| score > now.progress.score - 2.0 * STRETCH)
                };
                let safety = outcomes.iter().filter(is_harmless).count();
                if best.as_ref().is_none_or(|choice| safety > choice.safety) {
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
        moves.truncate(32);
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

pub fn is_alive(look: &Look) -> bool {
    !look.died && look.status != Status::Lost
}
