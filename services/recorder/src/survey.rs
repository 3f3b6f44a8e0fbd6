//! The first look at a game: whether it starts, and what it offers.

use playproof_browser::{Game, Load, Page, PageError, VIEWPORT};
use playproof_proto::web::{Controls, Sighting, Survey};
use playproof_proto::{FindingKind, Input, Step, Tape};

use crate::bench::Bench;
use crate::tapes::{empty, then_hold, then_idle};

const PRESS: u32 = 30;
const MAX_KEYS: usize = 8;
/// For a game that declares no controls.
const USUAL_KEYS: [&str; 5] = ["Enter", "Space", "ArrowRight", "ArrowUp", "ArrowLeft"];

/// The faults met in a few seconds of input.
pub async fn smoke(game: &Game, seed: u64) -> Result<Vec<Sighting>, PageError> {
    let mut bench = Bench::new(game);
    try_keys(&mut bench, &mut game.open(Load::muted(seed)).await?, seed).await?;
    Ok(bench.tested.sightings)
}

pub async fn survey(game: &Game, seed: u64) -> Result<Survey, PageError> {
    let mut bench = Bench::new(game);
    let mut page = game.open(Load::muted(seed)).await?;
    let info = page.info().clone();
    let opening = page.observe().await?;
    let has_world =
        page.world().await?.is_some_and(|world| world.bounds.is_some() || !world.solids.is_empty());
    let has_turns = crate::turns::moves(&mut page).await?.is_some();
    try_keys(&mut bench, &mut page, seed).await?;
    let takes_pointer = takes_pointer(&mut page).await?;
    drop(page);

    let tested = bench.tested;
    let mut survey = Survey {
        level: info.level,
        controls: info.controls,
        browser: info.browser,
        limits: tested.limits,
        opening,
        has_world,
        takes_pointer,
        has_turns,
        start: empty(seed),
        exploration: None,
        sightings: tested.sightings,
        ticks: tested.ticks,
    };
    if hangs(&survey) {
        return Ok(survey);
    }
    if has_player(&survey) {
        survey.start = playproof_bots::start_sequence(game, seed).await?;
    } else {
        let exploration = playproof_bots::explore(game, seed).await?;
        survey.start = exploration.start.clone();
        survey.exploration = Some(exploration);
    }
    Ok(survey)
}

/// A game that hangs this early would make every later experiment wait for the watchdog.
pub fn hangs(survey: &Survey) -> bool {
    survey.sightings.iter().any(|sighting| sighting.kind == FindingKind::Hang)
}

/// Whether the personas and the probes have something to steer.
pub fn has_player(survey: &Survey) -> bool {
    !survey.controls.is_empty() && survey.opening.as_ref().is_some_and(|state| state.player.is_some())
}

async fn takes_pointer(page: &mut Page) -> Result<bool, PageError> {
    let is_pointer =
        |event: &String| ["click", "mouse", "pointer", "touch"].iter().any(|part| event.contains(part));
    match page.affordances().await {
        Ok(offers) => Ok(offers.listens.iter().any(is_pointer)),
        // The fault is among the sightings already.
        Err(PageError::Game(_)) => Ok(true),
        Err(error) => Err(error),
    }
}

async fn try_keys(bench: &mut Bench<'_>, page: &mut Page, seed: u64) -> Result<(), PageError> {
    let tape = each_key(&page.info().controls, seed);
    bench.play_on(page, &tape, 6).await.map(drop)
}

fn each_key(controls: &Controls, seed: u64) -> Tape {
    let mut tape = then_idle(&empty(seed), PRESS);
    let mut keys: Vec<_> = controls.values().filter_map(|codes| codes.first().map(String::as_str)).collect();
    if keys.is_empty() {
        let (x, y) = (VIEWPORT.0 as i32 / 2, VIEWPORT.1 as i32 / 2);
        let click = [(10, Input::PointerDown { x, y }), (14, Input::PointerUp { x, y })];
        tape.steps.extend(click.map(|(tick, input)| Step { tick, input }));
        keys.extend(USUAL_KEYS);
    }
    let pressed = keys.into_iter().take(MAX_KEYS).fold(tape, |tape, code| then_hold(&tape, code, PRESS));
    then_idle(&pressed, 2 * PRESS)
}
