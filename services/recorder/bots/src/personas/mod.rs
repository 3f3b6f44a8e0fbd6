//! Players with a character, who play many episodes in lockstep by looking ahead.

mod episode;
mod guide;
mod lockstep;
mod moves;
mod planner;
mod random;
mod rehearsal;
mod route;
mod skilled;

use playproof_browser::rollout::Method;
use playproof_browser::{Game, PageError};
use playproof_proto::web::{Persona, PersonaPlay, Point, Tracks};
use playproof_proto::{TICKS_PER_SECOND, Tape};

use self::episode::{Ending, Episode, PLACE};
use self::guide::Guide;
use self::lockstep::Lockstep;
use crate::roles::Roles;
use crate::stats::{median, median_by, wilson};

const LONGEST_FILM: u32 = 60 * TICKS_PER_SECOND;
const MOST_DEATHS: usize = 1000;

/// Plays a game that is on the contract. `guide` is the solver's best tape, winning or not, and like every
/// tape returned it begins with `start`.
pub async fn play(
    game: &Game,
    persona: Persona,
    guide: Option<&Tape>,
    start: &Tape,
) -> Result<PersonaPlay, PageError> {
    let mut sim = playproof_search::simulator(game, start).await?;
    let roles = Roles::infer(&mut sim).await?;
    let guide = Guide::study(&mut sim, &roles, guide).await?;
    let counters = sim.inspect(&sim.start()).await?.0.counters;
    let mut lockstep = Lockstep { sim, counters, sightings: Vec::new() };
    let mut rng = fastrand::Rng::with_seed(start.seed ^ persona as u64);
    let (episodes, others) = match persona {
        Persona::Random => random::play(&mut lockstep, &guide, &roles, &mut rng).await?,
        Persona::Speedrunner => {
            skilled::play(&mut lockstep, &guide, &roles, &skilled::SPEEDRUNNER, &mut rng).await?
        }
        Persona::Newbie => skilled::play(&mut lockstep, &guide, &roles, &skilled::NEWBIE, &mut rng).await?,
    };

    let count = |ending| episodes.iter().filter(|episode| episode.ending == ending).count() as u32;
    let (wins, losses) = (count(Ending::Won), count(Ending::Lost));
    let usual = if wins >= losses { Ending::Won } else { Ending::Lost };
    let typical = match persona {
        Persona::Random => episodes.iter().max_by(|a, b| a.distance.total_cmp(&b.distance)),
        Persona::Speedrunner => episodes.iter().filter(|e| e.ending == usual).min_by_key(|e| e.ticks),
        Persona::Newbie => {
            median_by(episodes.iter().filter(|e| e.ending == usual).collect(), |e| f64::from(e.ticks))
        }
    };
    let typical = typical.or(episodes.iter().chain(&others).max_by(|a, b| a.distance.total_cmp(&b.distance)));
    let end = typical.map_or(lockstep.sim.start(), |e| e.end.clone());
    let tape = lockstep.sim.tape(&end).cut(LONGEST_FILM);
    // Without snapshots each life costs a page load.
    let lives = if lockstep.sim.method() == Method::Snapshots { 8 } else { 1 };
    let tracks = Tracks {
        legs: playproof_search::legs(&playproof_search::retrace(&mut lockstep.sim, &end, lives).await?),
        deaths: episodes.iter().chain(&others).flat_map(|e| e.deaths.clone()).take(MOST_DEATHS).collect(),
    };

    let mut ticks = lockstep.sim.ticks();
    if persona == Persona::Random {
        lockstep.sim.close();
        ticks += u64::from(tape.ticks);
        random::watch(game, &tape).await?.into_iter().for_each(|sighting| lockstep.sight(sighting));
    }
    let played = if episodes.is_empty() { &others } else { &episodes };
    let survival = played.iter().map(|e| f64::from(e.survived_ticks) / f64::from(TICKS_PER_SECOND));
    Ok(PersonaPlay {
        persona,
        episodes: wins + losses,
        wins,
        abandoned: count(Ending::Abandoned),
        interval: wilson(wins, wins + losses),
        deaths: deaths_by_place(&guide, episodes.iter().chain(&others)),
        survival_seconds: median(survival).unwrap_or_default(),
        distance: median(played.iter().map(|episode| episode.distance)).unwrap_or_default(),
        counters: lockstep.counters,
        tape,
        tracks,
        sightings: lockstep.sightings,
        ticks,
    })
}

fn deaths_by_place<'a>(guide: &Guide, episodes: impl Iterator<Item = &'a Episode>) -> Vec<(Point, u32)> {
    const MOST_PLACES: usize = 32;
    let mut places: Vec<(Point, u32)> = Vec::new();
    for death in episodes.flat_map(|episode| &episode.deaths).map(|death| death.place) {
        match places.iter_mut().find(|(place, _)| guide.ticks_between(*place, death) < PLACE) {
            Some((mean, count)) => {
                *count += 1;
                mean.x += (death.x - mean.x) / f64::from(*count);
                mean.y += (death.y - mean.y) / f64::from(*count);
            }
            None => places.push((death, 1)),
        }
    }
    places.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    places.truncate(MOST_PLACES);
    places
}
