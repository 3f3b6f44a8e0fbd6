//! Gets a game that is on the contract past its title screen, which is over when the controls answer.

use playproof_browser::rollout::{Detail, Method, Opening, Rollout, Simulator};
use playproof_browser::{Game, Load, Page, PageError, Watch};
use playproof_proto::Tape;
use playproof_proto::web::{ContractLevel, Controls, Observation};

use super::gesture::{self, Gesture, waited};
use crate::holds::{hold, idle};

const PRESS: u32 = 16;
/// Long enough for a player who starts in the air to land.
const LANDING: u32 = 90;
/// Long enough for a countdown from three.
const COUNTDOWN: u32 = 240;

/// The input after which the game can be played. Empty when there is no title screen, or no way past it.
pub async fn start_sequence(game: &Game, seed: u64) -> Result<Tape, PageError> {
    let empty = Tape { seed, ..Tape::default() };
    let page = game.open(Load::muted(seed)).await?;
    if page.info().level == ContractLevel::BlackBox {
        drop(page);
        return Ok(super::explore(game, seed).await?.start);
    }
    let keys = telling_keys(&page.info().controls);
    let mut by_keys_alone = None;
    if let Some(start) = try_way(page, game, &empty, &keys, &mut by_keys_alone).await? {
        return Ok(start);
    }

    let mut page = game.open(Load::muted(seed)).await?;
    page.play(&waited(&empty, 4), Watch::default()).await?;
    let offers = page.affordances().await?;
    drop(page);
    let usual = [Gesture::key("Enter"), Gesture::key("Space"), Gesture::centre()];
    for way in gesture::start_buttons(&offers).into_iter().chain(usual) {
        let (page, way) = (game.open(Load::muted(seed)).await?, way.after(&waited(&empty, 4), 20));
        if let Some(start) = try_way(page, game, &way, &keys, &mut by_keys_alone).await? {
            return Ok(start);
        }
    }
    if let Some(tape) = by_keys_alone {
        return Ok(tape);
    }
    let found = super::find_start(game, seed).await?;
    let answer = answer(game.open(Load::muted(seed)).await?, game, &found, &keys).await?;
    Ok(if matches!(answer, Answer::None | Answer::Drifts) { empty } else { found })
}

#[derive(PartialEq)]
enum Answer {
    None,
    /// The player moves, but alike with keys and without.
    Drifts,
    /// Where any key starts the game, keys answer at once but `update` does not.
    KeysAlone,
    Full,
}

/// The way as it is, or with a wait after it, if the game then answers in full. `page` is a fresh load.
async fn try_way(
    page: Page,
    game: &Game,
    way: &Tape,
    keys: &[Gesture],
    by_keys_alone: &mut Option<Tape>,
) -> Result<Option<Tape>, PageError> {
    let (mut start, mut answered) = (way.clone(), answer(page, game, way, keys).await?);
    for wait in [LANDING, COUNTDOWN] {
        if answered == Answer::Drifts || (answered == Answer::None && wait == COUNTDOWN) {
            start = waited(way, wait);
            answered = answer(game.open(Load::muted(way.seed)).await?, game, &start, keys).await?;
        }
    }
    if answered == Answer::KeysAlone {
        by_keys_alone.get_or_insert(start.clone());
    }
    Ok((answered == Answer::Full).then_some(start))
}

/// Left and right where the game has them, as the jump key often starts the game too.
fn telling_keys(controls: &Controls) -> Vec<Gesture> {
    let is_sideways = |name: &str| ["left", "right"].iter().any(|side| name.to_lowercase().contains(side));
    let has_sides = controls.keys().any(|name| is_sideways(name));
    let telling = controls.iter().rev().filter(|(name, _)| !has_sides || is_sideways(name));
    telling.filter_map(|(_, codes)| codes.first()).take(4).map(|code| Gesture::key(code)).collect()
}

async fn answer(mut page: Page, game: &Game, start: &Tape, keys: &[Gesture]) -> Result<Answer, PageError> {
    let mut pressed = start.clone();
    for (key, n) in keys.iter().zip(0..) {
        key.add_to(&mut pressed, start.ticks + n * PRESS, PRESS);
    }
    let seen = states(&mut page, start, &pressed).await?;
    drop(page);
    if !keys.is_empty() && seen.iter().all(|state| *state == seen[0]) {
        return Ok(Answer::None);
    }
    let (mut page, untouched) =
        (game.open(Load::muted(start.seed)).await?, Tape { ticks: pressed.ticks, ..start.clone() });
    if states(&mut page, start, &untouched).await? == seen && !keys.is_empty() {
        return Ok(Answer::Drifts);
    }
    let is_full =
        page.info().level != ContractLevel::Searchable || update_answers(page, game, untouched).await?;
    Ok(if is_full { Answer::Full } else { Answer::KeysAlone })
}

/// The player alone where there is one: the scenery may move behind a title.
async fn states(page: &mut Page, start: &Tape, tape: &Tape) -> Result<Vec<Observation>, PageError> {
    page.play(start, Watch::default()).await?;
    let samples = page.play(tape, Watch { sample_every: 2 }).await?.samples.into_iter();
    let essence = |state: Observation| match state.player {
        Some(_) => Observation { player: state.player, ..Observation::default() },
        None => state,
    };
    Ok(samples.map(|sample| essence(sample.state)).collect())
}

/// `page` has played `tape`.
async fn update_answers(page: Page, game: &Game, tape: Tape) -> Result<bool, PageError> {
    let mut sim =
        Simulator::on(page, game, Opening { tape, method: Method::Snapshots, key_delay: 0 }).await?;
    let holds = sim.keymap().each().map(|(held, _)| hold(held, PRESS)).chain([idle(PRESS)]);
    let rollouts: Vec<_> = holds.map(|hold| Rollout::new(&sim.start(), vec![hold])).collect();
    let outcomes = sim.run(&rollouts, Detail::End).await?;
    Ok(outcomes.len() == 1 || outcomes.windows(2).any(|pair| pair[0] != pair[1]))
}
