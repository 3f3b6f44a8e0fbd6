//! What the solver's tape teaches: the way, the pace, the leaps, and what was picked up on the way.

use std::collections::{BTreeMap, BTreeSet};

use playproof_browser::PageError;
use playproof_browser::rollout::{Change, Detail, Hold, Look, Method, Rollout, Simulator};
use playproof_proto::Tape;
use playproof_proto::web::{Point, Status};

use crate::holds::{between, hold, idle};
use crate::roles::{Role, Roles, STILL};

pub struct Guide {
    pub holds: Vec<Hold>,
    /// One for each tick, with the start at 0.
    pub looks: Vec<Look>,
    /// World units a tick at full speed. Distances are divided by it, so no length here has a unit.
    pub pace: f64,
    /// How long to hold the button for a full jump.
    pub jump_ticks: u32,
    /// The player is never grounded: the game is seen from above, or flown.
    pub flies: bool,
    /// The world is taller than it is wide.
    pub is_tall: bool,
}

/// Something that play can gain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prize {
    Counter(usize),
    Item(usize),
    /// An entity that went away, as a key or a switch does.
    Entity(usize),
}

impl Prize {
    pub fn changed_by(change: &Change) -> (Self, f64) {
        match *change {
            Change::Counter(index, value) => (Self::Counter(index), value),
            Change::Taken(index) => (Self::Item(index), 1.0),
            Change::Offered(index) => (Self::Item(index), 0.0),
            Change::Gone(index) => (Self::Entity(index), 1.0),
            Change::Appeared(index) => (Self::Entity(index), 0.0),
        }
    }
}

/// A counter that rises more often than this measures time or distance.
const MOST_RISES: usize = 32;

impl Guide {
    pub async fn study(sim: &mut Simulator, roles: &Roles, tape: Option<&Tape>) -> Result<Self, PageError> {
        let opening = sim.opening();
        let first_tick = opening.tape.ticks - opening.key_delay;
        let holds =
            tape.map(|tape| between(&sim.keymap().holds(tape), first_tick, u32::MAX)).unwrap_or_default();

        let start = sim.start();
        let (seen, world) = sim.inspect(&start).await?;
        let mut looks =
            vec![Look { player: seen.player.unwrap_or_default(), goal: seen.goal, ..Look::default() }];
        // A rollout stops at a death, and a solver's tape may have one.
        while let played = looks.len() as u32 - 1
            && looks[played as usize].status == Status::Playing
        {
            let from = start.after(&between(&holds, 0, played));
            let more = ticks(sim, Rollout::new(&from, between(&holds, played, u32::MAX))).await?;
            let goes_on = more.last().is_some_and(|look| look.died);
            looks.extend(more.into_iter().filter(|look| look.tick > played));
            if !goes_on {
                break;
            }
        }

        // By replay each trial goes on from the last, which saves a load.
        let by_replay = sim.method() == Method::Replays;
        let mut at = if by_replay { start.after(&between(&holds, 0, looks.len() as u32 - 1)) } else { start };
        let mut try_out = async |holds: Vec<Hold>| {
            let looks = ticks(sim, Rollout::new(&at, holds.clone())).await?;
            if by_replay {
                at = at.after(&between(&holds, 0, looks.len() as u32));
            }
            Ok::<_, PageError>(looks)
        };
        let hop = try_out(vec![idle(30), hold(roles.get(Role::Jump).unwrap_or_default(), 60)]).await?;
        let rising = hop.windows(2).skip(29).skip_while(|pair| pair[1].player.y <= pair[0].player.y);
        let jump_ticks = rising.take_while(|pair| pair[1].player.y > pair[0].player.y).count() as u32;
        let flies = !looks.iter().chain(&hop).any(|look| look.player.grounded);

        let mut steps = steps(&looks, flies);
        for way in roles.directions() {
            if steps.len() < 20 {
                steps.extend(self::steps(&try_out(vec![hold(way, 60)]).await?, flies));
            }
        }
        if steps.is_empty() {
            steps = self::steps(&hop, true);
        }
        let is_tall = world.and_then(|world| world.bounds).is_some_and(|bounds| bounds.h > bounds.w);
        steps.sort_by(f64::total_cmp);
        let pace = steps.get(steps.len() * 7 / 10).copied().unwrap_or(1.0);
        Ok(Self { holds, looks, pace, jump_ticks: (jump_ticks + 6).max(28), flies, is_tall })
    }

    pub fn start(&self) -> &Look {
        &self.looks[0]
    }

    pub fn end(&self) -> &Look {
        &self.looks[self.looks.len() - 1]
    }

    pub fn is_endless(&self) -> bool {
        self.end().status != Status::Won && self.end().goal.is_none()
    }

    /// A distance as ticks of running.
    pub fn ticks_between(&self, a: Point, b: Point) -> f64 {
        ((a.x - b.x).powi(2) + (a.y - b.y).powi(2)).sqrt() / self.pace
    }

    /// Guesses at which of the guide's prizes the win depends on, the likeliest and smallest first.
    pub fn needs(&self) -> Vec<BTreeSet<Prize>> {
        let mut histories: BTreeMap<Prize, Vec<f64>> = BTreeMap::new();
        for look in self.looks.iter().filter(|look| !look.died) {
            for (prize, value) in look.changes.iter().map(Prize::changed_by) {
                histories.entry(prize).or_insert_with(|| vec![0.0]).push(value);
            }
        }
        let movers: BTreeSet<_> = self.looks.iter().flat_map(|look| &look.movers).map(|m| m.entity).collect();
        let rank = |prize: &Prize, history: &[f64]| match prize {
            Prize::Counter(_) if history.len() > MOST_RISES => None,
            // What is gained and then spent is a key.
            Prize::Counter(_) if history.windows(2).any(|pair| pair[1] < pair[0]) => Some(0),
            Prize::Entity(index) if movers.contains(index) => Some(2),
            Prize::Item(_) | Prize::Entity(_) => Some(1),
            Prize::Counter(_) => Some(2),
        };
        let up_to = |most: u8| {
            let kept =
                histories.iter().filter(|(prize, history)| rank(prize, history).is_some_and(|r| r <= most));
            kept.map(|(prize, _)| *prize).collect()
        };
        let mut needs: Vec<_> =
            (0..if self.end().status == Status::Won { 3 } else { 1 }).map(up_to).collect();
        needs.dedup();
        needs
    }
}

async fn ticks(sim: &mut Simulator, rollout: Rollout) -> Result<Vec<Look>, PageError> {
    Ok(sim.run(&[rollout], Detail::Ticks).await?.pop().unwrap_or_default().looks)
}

fn steps(looks: &[Look], flies: bool) -> Vec<f64> {
    let step = |pair: &[Look]| {
        let (a, b) = (pair[0].player, pair[1].player);
        (b.x - a.x).abs().max(if flies { (b.y - a.y).abs() } else { 0.0 })
    };
    looks.windows(2).map(step).filter(|step| *step > STILL).collect()
}
