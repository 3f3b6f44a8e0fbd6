//! The metrics that a spec brings along: a template's own, and those of a test interface.

use std::collections::BTreeMap;

use playproof_browser::{Game, Load, PageError, Watch};
use playproof_proto::web::{Measurement, Playtest, Probes, Recording};
use playproof_proto::{Spec, TICKS_PER_SECOND, Tape};
use playproof_script::Script;
use serde_json::json;

const LONGEST_PLAY: u32 = 180 * TICKS_PER_SECOND;
/// A page samples only so much in one call.
const STRETCH: u32 = 2 * TICKS_PER_SECOND;

/// Hands the states over one at a time, since all of them at once could exceed the script's memory.
const CALLER: &str = "({ plays, ...rest }) => measure({ ...rest, plays: plays.map(({ name, states }) => \
    ({ name, states: { *[Symbol.iterator]() { for (const text of states) yield JSON.parse(text); } } })) })";

pub fn is_wanted(spec: &Spec) -> bool {
    spec.measure.is_some() || !spec.interface.is_empty()
}

/// A fault of the game leaves the metrics unknown. Other experiments report it.
pub async fn record(game: &Game, spec: &Spec, playtest: &Playtest) -> Result<Recording, PageError> {
    match run(game, spec, playtest).await {
        Ok((probes, notes)) => Ok(Recording::Measured(probes, notes)),
        Err(PageError::Game(fault)) => {
            Ok(Recording::Measured(Probes::default(), vec![format!("measuring ended early: {fault}")]))
        }
        Err(system) => Err(system),
    }
}

/// Also returns notes on what could not be measured.
async fn run(game: &Game, spec: &Spec, playtest: &Playtest) -> Result<(Probes, Vec<String>), PageError> {
    let (mut probes, mut notes) = (Probes::default(), Vec::new());
    let mut values = BTreeMap::new();
    if let Some(source) = &spec.measure {
        match by_script(game, source, playtest, &mut probes.ticks).await? {
            Ok(measured) => values.extend(measured),
            Err(cause) => notes.push(format!("the template's measure script failed: {cause}")),
        }
    }
    if !spec.interface.is_empty() {
        for (id, fault) in interface_faults(game, &spec.interface, &playtest.showcase).await? {
            values.insert(format!("interface.{id}"), f64::from(u8::from(fault.is_none())));
            notes.extend(fault.map(|fault| format!("the test interface's `{id}` {fault}")));
        }
        probes.ticks += u64::from(playtest.showcase.ticks);
    }
    probes.measurements =
        values.into_iter().map(|(metric, value)| (metric, Measurement { value, tape: None })).collect();
    Ok((probes, notes))
}

/// The script runs outside the page, so it sees what play showed and nothing of the game's code or data.
async fn by_script(
    game: &Game,
    source: &str,
    playtest: &Playtest,
    ticks: &mut u64,
) -> Result<Result<BTreeMap<String, f64>, String>, PageError> {
    let mut plays =
        vec![json!({ "name": "solver", "states": states(game, &playtest.showcase, ticks).await? })];
    let mut personas = Vec::new();
    for play in &playtest.personas {
        let name = play.persona;
        plays.push(json!({ "name": name, "states": states(game, &play.tape, ticks).await? }));
        personas
            .push(json!({ "persona": name, "episodes": play.episodes, "wins": play.wins, "counters": play.counters }));
    }
    let metrics: BTreeMap<_, _> =
        playtest.measurements.iter().map(|(name, found)| (name, found.value)).collect();
    let (evidence, source) =
        (json!({ "plays": plays, "personas": personas, "metrics": metrics }), source.to_owned());
    let call = move || Script { path: "measure.js", source: source.as_bytes() }.apply(CALLER, &evidence);
    let given: Result<BTreeMap<String, Option<f64>>, _> =
        tokio::task::spawn_blocking(call).await.map_err(anyhow::Error::from)?;
    // It cannot overrule Playproof, or speak for a family of metrics such as `counters.`.
    let is_own = |metric: &String| !metric.contains('.') && !playtest.measurements.contains_key(metric);
    let own = |(metric, value): (String, Option<f64>)| Some((value.filter(|_| is_own(&metric))?, metric));
    Ok(given
        .map(|given| given.into_iter().filter_map(own).map(|(value, metric)| (metric, value)).collect())
        .map_err(|error| error.to_string()))
}

/// One for each tick, as JSON.
async fn states(game: &Game, tape: &Tape, ticks: &mut u64) -> Result<Vec<String>, PageError> {
    let mut page = game.open(Load::muted(tape.seed)).await?;
    let (mut states, end) = (Vec::new(), tape.ticks.min(LONGEST_PLAY));
    for from in (0..end).step_by(STRETCH as usize) {
        let until = end.min(from + STRETCH);
        let playback = page.play(&tape.cut(until), Watch { sample_every: 1 }).await?;
        let texts = playback.samples.iter().map(|sample| serde_json::to_string(&sample.state));
        states.extend(texts.collect::<Result<Vec<_>, _>>().map_err(anyhow::Error::from)?);
        if playback.ticks < until {
            break;
        }
    }
    *ticks += states.len() as u64;
    Ok(states)
}

/// Each expression must be true at the start, the middle and the end of a play. Each gets a load of its own, as
/// it may call something that changes the game.
async fn interface_faults(
    game: &Game,
    interface: &BTreeMap<String, String>,
    tape: &Tape,
) -> Result<BTreeMap<String, Option<String>>, PageError> {
    let mut faults = BTreeMap::new();
    for (id, expression) in interface {
        let mut page = game.open(Load::muted(tape.seed)).await?;
        let mut fault = None;
        for tick in [0, tape.ticks / 2, tape.ticks] {
            page.play(&tape.cut(tick), Watch::default()).await?;
            let complaint: Option<String> = page.call("holds", expression).await?;
            fault = fault.or(complaint.map(|complaint| format!("{complaint} at tick {tick}")));
        }
        faults.insert(id.clone(), fault);
    }
    Ok(faults)
}
