//! One player's visit: move after move, with retries, until it wins, gives up or runs out of time.

use playproof_browser::rollout::{Detail, Held, Look, Rollout, Snapshot};
use playproof_proto::web::{Death, Status};

use super::moves::Slip;
use super::planner::{Planner, Situation, is_alive};
use super::rehearsal::Rehearsal;
use super::route::Progress;
use crate::holds::{between, hold, idle};
use crate::roles::{Role, STILL};
use crate::stats::normal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
    /// The bot, not the game, was the cause.
    Abandoned,
}

pub struct Episode {
    pub ending: Ending,
    /// The end of play, or of the first game over: no tape can restart the game.
    pub end: Snapshot,
    pub ticks: u32,
    pub deaths: Vec<Death>,
    pub survived_ticks: u32,
    pub distance: f64,
}

/// A person takes a quarter of a second to answer what they see.
pub const REACTION_TICKS: u32 = 15;
/// Standard deviations of the moment of take-off, and of how long a key is held.
const TAKE_OFF_ERROR: f64 = 5.0;
const HOLD_ERROR: f64 = 2.5;
/// The share of take-offs that come a whole reaction late.
const LAPSES: f64 = 0.03;
/// Deaths at one place after which a person gives up.
const PATIENCE: usize = 3;
/// Deaths within this many ticks of running are at one place.
pub const PLACE: f64 = 24.0;
const MOST_WANDERS: u32 = 6;

pub struct Visitor<'a> {
    pub planner: &'a Planner<'a>,
    /// Replaces the planner's looking ahead.
    pub rehearsal: Option<&'a Rehearsal<'a>>,
    pub start: Snapshot,
    pub rng: fastrand::Rng,
    pub is_clumsy: bool,
    /// Ticks before the first move, which vary the phase of everything that moves.
    pub hesitation: u32,
    pub time_limit: u32,
}

impl Visitor<'_> {
    pub async fn play(mut self) -> Episode {
        let route = self.planner.route();
        let guide = route.guide;
        let progress = route.advance(&Progress::default(), guide.start(), 0);
        let fresh =
            Situation { at: self.start.clone(), look: guide.start().clone(), progress, sees_trouble: false };
        let mut now = self.follow(&fresh, Rollout::new(&fresh.at, vec![idle(self.hesitation.max(1))])).await;
        let mut ticks = now.at.tick();
        let (mut deaths, mut setbacks, mut distance) = (Vec::<Death>::new(), 0, 0.0_f64);
        let (mut first_death, mut game_over) = (None, None);
        // After wandering off, a move must beat the score at which the player got stuck.
        let (mut bar, mut wanders) = (now.progress.score, 0);

        let ending = loop {
            if now.look.status == Status::Won {
                break Ending::Won;
            }
            if !is_alive(&now.look) {
                let place = now.look.before;
                deaths.push(Death { goal: now.look.goal, place });
                first_death.get_or_insert(ticks);
                if self.rehearsal.is_some() && self.planner.is_near_movers(&now.look) {
                    break Ending::Abandoned;
                }
                let here =
                    deaths.iter().filter(|other| guide.ticks_between(other.place, place) < 2.0 * PLACE);
                if guide.is_endless() || here.count() >= PATIENCE {
                    break Ending::Lost;
                }
                if now.look.status == Status::Lost {
                    game_over.get_or_insert(now.at.clone());
                    now = fresh.clone();
                }
                let died_at = now.at.tick();
                now = self.recover(now).await;
                ticks += now.at.tick() - died_at;
                (bar, wanders) = (now.progress.score, 0);
            }
            if ticks >= self.time_limit {
                break match (guide.is_endless(), deaths.len() + setbacks) {
                    (true, _) => Ending::Won,
                    (false, 0) => Ending::Abandoned,
                    (false, _) => Ending::Lost,
                };
            }

            let Some((next, was_planned)) = self.step(&now, bar).await else { break Ending::Abandoned };
            wanders = if was_planned { 0 } else { wanders + 1 };
            let is_stuck = wanders > MOST_WANDERS && !guide.is_endless();
            if is_stuck || next.at.tick() == now.at.tick() {
                break Ending::Abandoned;
            }
            if was_planned {
                let fell_back =
                    is_alive(&next.look) && next.progress.score < now.progress.score - 2.0 * PLACE;
                setbacks += usize::from(fell_back && self.rehearsal.is_none());
                bar = next.progress.score;
            }
            ticks += next.at.tick() - now.at.tick();
            now = next;
            distance =
                distance.max(guide.ticks_between(guide.start().place(), now.look.place()) * guide.pace);
        };
        let survived_ticks = first_death.unwrap_or(ticks);
        Episode { ending, end: game_over.unwrap_or(now.at), ticks, deaths, survived_ticks, distance }
    }

    /// Makes one move, and says whether it was meant to gain ground. `None` when there is no safe move or death.
    async fn step(&mut self, now: &Situation, bar: f64) -> Option<(Situation, bool)> {
        let planner = self.planner;
        if let Some(rehearsal) = self.rehearsal {
            return Some((self.rehearse(rehearsal, now).await, true));
        }
        if let Some(further) = planner.cruise(now, bar).await {
            return Some((further, true));
        }
        let slip = self.slip();
        // A safe habit nearly always works, so it is played at once, and checked only if it does not.
        if let Some(action) = planner.safe_habit(now) {
            let next = self.follow(now, planner.rollout(now, &action, slip)).await;
            if planner.is_gain(&next, bar) {
                return Some((next, true));
            }
        }
        if let Some(action) = planner.search(now, bar).await {
            return Some((self.follow(now, planner.rollout(now, &action, slip)).await, true));
        }
        if let Some(action) = planner.wander(now, &mut self.rng).await {
            return Some((self.follow(now, planner.rollout(now, &action, Slip::default())).await, false));
        }
        // A slip has left the player doomed.
        let end = self.follow(now, Rollout::new(&now.at, vec![idle(4); 60])).await;
        (!is_alive(&end.look)).then_some((end, true))
    }

    async fn rehearse(&mut self, rehearsal: &Rehearsal<'_>, now: &Situation) -> Situation {
        let (action, leap) = rehearsal.next(now);
        // The guide's keys in the air are a solver's, which no person would be asked to time.
        let slip = Slip { flight: 0, ..self.slip() };
        let mut rollout = self.planner.rollout(now, &action, slip);
        let run = action.holds(slip).len() - action.flight.len();
        let run_up = self.follow(now, Rollout::new(&now.at, rollout.holds.drain(..run).collect())).await;
        let Some(index) = leap.filter(|_| is_alive(&run_up.look)) else { return run_up };
        let landed = self.follow(&run_up, Rollout { from: run_up.at.clone(), ..rollout }).await;
        if is_alive(&landed.look) && landed.look.player.grounded {
            rehearsal.learn(index, run_up.look.player.x, &landed);
        }
        landed
    }

    fn slip(&mut self) -> Slip {
        if !self.is_clumsy {
            return Slip::default();
        }
        let lapse = if self.rng.f64() < LAPSES { f64::from(REACTION_TICKS) } else { 0.0 };
        Slip {
            take_off: (normal(&mut self.rng) * TAKE_OFF_ERROR + lapse).round() as i32,
            flight: (normal(&mut self.rng) * HOLD_ERROR).round() as i32,
        }
    }

    async fn follow(&self, now: &Situation, rollout: Rollout) -> Situation {
        let holds = rollout.holds.clone();
        let mut outcome = self.planner.desk.run_one(rollout, Detail::End).await;
        let Some(look) = outcome.looks.pop() else { return now.clone() };
        let ticks = look.tick - now.at.tick();
        Situation {
            at: now.at.after(&between(&holds, 0, ticks)),
            progress: self.planner.route().advance(&now.progress, &look, ticks),
            look,
            sees_trouble: false,
        }
    }

    /// Waits out the death and the respawn, until the controls answer again.
    async fn recover(&self, mut now: Situation) -> Situation {
        let roles = self.planner.repertoire.roles;
        let nudge = roles.get(Role::Jump).or(roles.directions().pop()).unwrap_or(Held::NONE);
        for _ in 0..8 {
            let before = now.progress.clone();
            now = self.follow(&now, Rollout::new(&now.at, vec![idle(2 * REACTION_TICKS)])).await;
            // What a respawn takes away is lost, not spent.
            now.progress = self.planner.route().advance(&before, &Look { died: true, ..now.look.clone() }, 0);
            if self.rehearsal.is_some() || !is_alive(&now.look) {
                break;
            }
            let trials = [nudge, Held::NONE].map(|held| Rollout::new(&now.at, vec![hold(held, 8)]));
            let outcomes = self.planner.desk.run(trials.into(), Detail::End).await;
            if let (Some(a), Some(b)) = (outcomes[0].last(), outcomes[1].last())
                && (a.player.x - b.player.x).hypot(a.player.y - b.player.y) > STILL
            {
                break;
            }
        }
        now
    }
}
