//! Plays at random beside each kind of entity, so that counters such as `stomps` rise if they can.

use std::collections::BTreeMap;

use playproof_browser::PageError;
use playproof_browser::rollout::{Change, Detail, Hold, Method, Rollout};

use crate::lab::Lab;
use crate::record::Moment;

const ENTITIES_OF_A_KIND: usize = 3;
const MOST_KINDS: usize = 24;
/// How many of the nearest states are played from, and how often in all.
const STARTS: usize = 24;
const PLAYS: usize = 48;

pub async fn provoke<'a>(moments: impl Iterator<Item = &'a Moment>, lab: &mut Lab) -> Result<(), PageError> {
    if lab.sim.method() == Method::Replays
        || lab.atlas.counters.iter().all(|counter| counter.highest > counter.first)
    {
        return Ok(());
    }
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (entity, known) in lab.sim.catalog().entities.iter().zip(&lab.atlas.entities) {
        kinds.entry(&entity.kind).or_default().push(known.place);
    }
    let places = kinds
        .values()
        .take(MOST_KINDS)
        .flat_map(|places| places.iter().step_by(places.len().div_ceil(ENTITIES_OF_A_KIND)));
    let (body, mut random) = (&lab.atlas.body, fastrand::Rng::with_seed(lab.sim.opening().tape.seed));
    let mut starts: Vec<&Moment> = moments.filter(|moment| moment.state.has_footing).collect();
    let mut plays = Vec::new();
    for &place in places {
        let count = STARTS.min(starts.len());
        if count < starts.len() {
            starts.select_nth_unstable_by_key(count, |start| {
                ((body.distance(start.state.place, place) * 4.0) as u64, start.state.tick)
            });
        }
        for start in starts[..count].iter().cycle().take(PLAYS) {
            let mut hold = || Hold {
                held: body.simple_moves[random.usize(..body.simple_moves.len())],
                ticks: random.u32(4..30),
            };
            plays.push(Rollout::new(&start.snapshot, (0..5).map(|_| hold()).collect()));
        }
    }
    for outcome in lab.run(&plays, Detail::End).await? {
        for change in outcome.looks.iter().flat_map(|look| &look.changes) {
            if let Change::Counter(counter, value) = *change {
                lab.atlas.counters[counter].highest = lab.atlas.counters[counter].highest.max(value);
            }
        }
    }
    Ok(())
}
