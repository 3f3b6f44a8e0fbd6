//! The newbie of a game with no goal to head for. It weighs a few hasty plans by the aims, and never takes one back.

use playproof_browser::PageError;
use playproof_proto::TICKS_PER_SECOND;
use playproof_proto::web::{Persona, PersonaPlay, Status, Tracks};

use super::{Node, Steering};

const EPISODES: usize = 20;
const PLANS: usize = 3;
/// In steps of the search.
const PLAN_STEPS: usize = 2;
/// How often it takes the first plan that comes to mind.
const RASHNESS: f64 = 0.25;
const LONGEST_EPISODE: u32 = 180 * TICKS_PER_SECOND;

impl Steering<'_> {
    pub(super) async fn newbie(&mut self) -> Result<PersonaPlay, PageError> {
        let (mut live, mut ended) = (vec![self.root(); EPISODES], Vec::new());
        while !live.is_empty() {
            let parents: Vec<_> = live.iter().flat_map(|node| [node; PLANS]).collect();
            let children = self.try_plans(&parents, PLAN_STEPS).await?;
            let mut next = Vec::new();
            for (parent, plans) in live.into_iter().zip(children.chunks(PLANS)) {
                let weighed = if self.rng.f64() < RASHNESS { 1 } else { PLANS };
                let Some(chosen) = plans[..weighed].iter().flatten().min_by(|a, b| a.rank(b)) else {
                    ended.push(parent);
                    continue;
                };
                let goes_on = chosen.status == Status::Playing && chosen.snapshot.tick() < LONGEST_EPISODE;
                if goes_on { &mut next } else { &mut ended }.push(chosen.clone());
            }
            live = next;
        }

        let count = |status| ended.iter().filter(|node: &&Node| node.status == status).count() as u32;
        let (wins, losses, abandoned) = (count(Status::Won), count(Status::Lost), count(Status::Playing));
        ended.sort_by_key(|node| node.snapshot.tick());
        let tape = self.sim.tape(&ended[ended.len() / 2].snapshot);
        Ok(PersonaPlay {
            persona: Persona::Newbie,
            episodes: wins + losses,
            wins,
            abandoned,
            interval: playproof_bots::wilson(wins, wins + losses),
            deaths: Vec::new(),
            survival_seconds: tape.seconds(),
            distance: 0.0,
            counters: Default::default(),
            tape,
            tracks: Tracks::default(),
            sightings: Vec::new(),
            ticks: 0,
        })
    }
}
