//! Respawns that are killed again whatever the player does.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Method, Outcome, Rollout};
use playproof_proto::FindingKind;
use playproof_proto::web::Status;
use rustc_hash::FxHashSet;

use crate::lab::{Lab, first_ticks};
use crate::record::Moment;
use crate::state::State;

/// A player who can stay alive this many ticks after a death has had a chance. It allows for a death animation.
pub const CHANCE: u32 = 240;
const STEP: u32 = 6;
/// How many different ways of surviving are followed at once.
const BEAM: usize = 48;
const MOST_TRIED: usize = 4;

/// The first death after which nothing saves the player.
pub async fn find(lab: &mut Lab) -> Result<Option<Moment>, PageError> {
    let mut deaths = lab.record.suspects(FindingKind::DeathLoop);
    if lab.sim.method() == Method::Replays {
        // Each costs a load. The latest are the likeliest to have passed a checkpoint.
        deaths.drain(..deaths.len().saturating_sub(2));
    }
    let idle =
        |death: &Moment| Rollout::new(&death.snapshot, vec![Hold { held: Held::NONE, ticks: CHANCE / 4 }; 4]);
    let idled = lab.run(&deaths.iter().map(idle).collect::<Vec<_>>(), Detail::End).await?;
    let mut respawns = FxHashSet::default();
    let mut doomed: Vec<Moment> = Vec::new();
    for (death, outcome) in deaths.into_iter().zip(&idled) {
        let respawn =
            outcome.last().filter(|look| look.died).map(|look| lab.atlas.body.square(look.place(), 2.0));
        if respawn.is_some_and(|respawn| respawns.insert((death.state.level, respawn)))
            && doomed.len() < MOST_TRIED
        {
            doomed.push(death);
        }
    }
    for death in doomed {
        let death = at_the_very_tick(death, lab).await?;
        if !can_survive(&death, lab).await? {
            return Ok(Some(death));
        }
    }
    Ok(None)
}

/// A death is noticed at the end of a hold, by when the player may have run from the respawn into new danger.
async fn at_the_very_tick(death: Moment, lab: &mut Lab) -> Result<Moment, PageError> {
    let mut holds = death.snapshot.holds();
    let last = holds.split_off(holds.len() - 1);
    let before = lab.sim.start().after(&holds);
    let looks = lab.run(&[Rollout::new(&before, last.clone())], Detail::Ticks).await?.remove(0).looks;
    let Some(look) = looks.last() else { return Ok(death) };
    let state = State { tick: look.tick, place: look.place(), ..death.state };
    Ok(Moment { snapshot: before.after(&first_ticks(&last, looks.len() as u32)), state })
}

async fn can_survive(death: &Moment, lab: &mut Lab) -> Result<bool, PageError> {
    let moves = lab.atlas.body.simple_moves.clone();
    if lab.sim.method() == Method::Replays {
        // Too dear to search, so only a death too quick for any reaction counts.
        let hold = |&held| Rollout::new(&death.snapshot, vec![Hold { held, ticks: 45 }]);
        return Ok(lab
            .run(&moves.iter().map(hold).collect::<Vec<_>>(), Detail::End)
            .await?
            .iter()
            .any(survives));
    }
    let mut random = fastrand::Rng::with_seed(u64::from(death.state.tick));
    let mut alive = vec![death.snapshot.clone()];
    for _ in 0..CHANCE / STEP {
        let tries = alive
            .iter()
            .flat_map(|from| moves.iter().map(|&held| Rollout::new(from, vec![Hold { held, ticks: STEP }])));
        let tries: Vec<Rollout> = tries.collect();
        let outcomes = lab.run(&tries, Detail::End).await?;
        let mut places = FxHashSet::default();
        alive.clear();
        for (rollout, outcome) in tries.iter().zip(&outcomes).filter(|(_, outcome)| survives(outcome)) {
            let Some(look) = outcome.last().filter(|look| look.status != Status::Won) else {
                return Ok(true);
            };
            if places.insert((lab.atlas.body.square(look.place(), 0.3), look.player.vy > 0.0)) {
                alive.push(rollout.from.after(&rollout.holds));
            }
        }
        if alive.is_empty() {
            return Ok(false);
        }
        random.shuffle(&mut alive);
        alive.truncate(BEAM);
    }
    Ok(true)
}

fn survives(outcome: &Outcome) -> bool {
    outcome.last().is_none_or(|look| !look.died && look.status != Status::Lost)
}
