//! Plays a model's policy. Only its tapes are evidence, replayed without it, so it cannot cheat or be blamed on the game.

use playproof_browser::rollout::released;
use playproof_browser::{Game, Load, PageError, Watch};
use playproof_proto::web::{EventKind, Playback, Playtest, PolicyPlay, Reach, Status, Tested};
use playproof_proto::{Policy, Step, TICKS_PER_SECOND, Tape};
use serde::{Deserialize, Serialize};

use crate::bench::Bench;
use crate::gathered::Gathered;

const SEEDS: u64 = 8;
const EPISODE_TICKS: u32 = 90 * TICKS_PER_SECOND;
/// Of episodes on other seeds in which the game threw.
const MAX_FAULTY_REPLAYS: usize = 2;

#[derive(Serialize)]
struct Order<'a> {
    source: &'a str,
    seed: u64,
    until: u32,
}

#[derive(Deserialize)]
struct Episode {
    steps: Vec<Step>,
    ticks: u32,
    is_won: bool,
    has_faults: bool,
    error: Option<String>,
}

/// Also returns the telemetry of the episode on the run's own seed.
pub async fn play(game: &Game, source: &str, start: &Tape) -> Result<(PolicyPlay, Playback), PageError> {
    let mut play = PolicyPlay::default();
    let mut faulty = Vec::new();
    for seed in start.seed..start.seed + SEEDS {
        let mut tape = Tape { seed, ..released(start) };
        let episode = match episode(game, source, &tape).await {
            Ok(Episode { error: Some(error), .. }) => Err(error),
            Ok(episode) => Ok(episode),
            Err(PageError::Game(fault)) => Err(format!("play ended while it was in control: {fault}")),
            Err(system) => return Err(system),
        };
        let Ok(episode) = episode else {
            return Ok((PolicyPlay { error: episode.err(), ..PolicyPlay::default() }, Playback::default()));
        };
        play.episodes += 1;
        play.wins += u32::from(episode.is_won);
        play.ticks += u64::from(episode.ticks);
        tape.steps.extend(episode.steps);
        tape.ticks = episode.ticks;
        if seed == start.seed {
            play.tape = tape;
        } else if episode.has_faults && faulty.len() < MAX_FAULTY_REPLAYS {
            faulty.push(tape);
        }
    }

    let mut bench = Bench::new(game);
    for tape in &faulty {
        bench.play(tape).await?;
    }
    let playback = bench.play(&play.tape).await?.playback;
    let PolicyPlay { is_won, counters, pickups, .. } = shown_by(&play.tape, &playback);
    Ok((PolicyPlay { is_won, counters, pickups, sightings: bench.tested.sightings, ..play }, playback))
}

/// What one tape proves can be reached.
pub fn shown_by(tape: &Tape, playback: &Playback) -> PolicyPlay {
    let mut play = PolicyPlay { tape: tape.clone(), ..PolicyPlay::default() };
    play.is_won = playback.end.as_ref().is_some_and(|end| end.status == Status::Won);
    let states = playback.samples.iter().map(|sample| &sample.state).chain(&playback.end);
    for (name, value) in states.flat_map(|state| &state.counters) {
        play.counters.entry(name.clone()).and_modify(|most| *most = most.max(*value)).or_insert(*value);
    }
    let pickups = playback.events.iter().filter(|event| event.kind == EventKind::Pickup);
    play.pickups = pickups.map(|event| (event.subject.clone(), event.tick)).collect();
    play
}

async fn episode(game: &Game, source: &str, start: &Tape) -> Result<Episode, PageError> {
    let mut page = game.open(Load::muted(start.seed)).await?;
    page.play(start, Watch::default()).await?;
    page.call("policy", &Order { source, seed: start.seed, until: start.ticks + EPISODE_TICKS }).await
}

/// The playtest again, with what the policies showed. Its hash stays that of the stock bots, which need no model.
pub fn with_policies(without: Playtest, gathered: &mut Gathered, policies: &[Policy]) -> Playtest {
    let working = || policies.iter().filter(|policy| policy.played.error.is_none());
    working().for_each(|policy| add_evidence(gathered, &policy.played));
    let mut playtest = crate::reduce::reduce(gathered, &without.summary.page);
    playtest.policy_tapes =
        working().map(|policy| (policy.name.clone(), policy.played.tape.clone())).collect();
    playtest.summary.state_hash = without.summary.state_hash;
    playtest.summary.notes.extend(policies.iter().map(|Policy { name, played, .. }| match &played.error {
        Some(error) => format!("{name} was left out: it broke {error}"),
        None => format!("{name} won {} of {} episodes", played.wins, played.episodes),
    }));
    playtest
}

/// A tape outranks a search that gave up, or that was wrong.
pub fn add_evidence(gathered: &mut Gathered, play: &PolicyPlay) {
    let search = &mut gathered.search;
    if play.is_won && !matches!(search.goal, Reach::Reached(_)) {
        search.goal = Reach::Reached(play.tape.clone());
    }
    for (item, tick) in &play.pickups {
        let reach = search.items.entry(item.clone()).or_default();
        if !matches!(reach, Reach::Reached(_)) {
            *reach = Reach::Reached(play.tape.cut(*tick));
        }
    }
    for (name, value) in &play.counters {
        search.counters.entry(name.clone()).and_modify(|most| *most = most.max(*value)).or_insert(*value);
    }
    gathered.tests.push(Tested { sightings: play.sightings.clone(), ticks: play.ticks, ..Tested::default() });
}
