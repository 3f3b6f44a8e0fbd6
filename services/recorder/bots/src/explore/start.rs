//! Gets a game that is on the contract past its title screen, which is over when the controls answer.

use playproof_browser::rollout::{Detail, Method, Opening, Rollout, Simulator};
use playproof_browser::{Game, Load, PageError, Watch};
use playproof_proto::Tape;
use playproof_proto::web::{ContractLevel, Controls, Observation};

use super::gesture::{self, Gesture, waited};
use crate::holds::{hold, idle};

const PRESS: u32 = 16;
/// Long enough for a countdown from three.
const COUNTDOWN: u32 = 240;

/// The input after which the game can be played. Empty when there is no title screen, or no way past it.
pub async fn start_sequence(game: &Game, seed: u64) -> Result<Tape, PageError> {
    let empty = Tape { seed, ..Tape::default() };
    let mut page = game.open(Load::muted(seed)).await?;
    let (level, controls) = (page.info().level, page.info().controls.clone());
    if level == ContractLevel::BlackBox {
        drop(page);
        return Ok(super::explore(game, seed).await?.start);
    }
    page.play(&waited(&empty, 4), Watch::default()).await?;
    let offers = page.affordances().await?;
    drop(page);

    let keys = telling_keys(&controls);
    let usual = [Gesture::key("Enter"), Gesture::key("Space"), Gesture::centre()];
    let ways = gesture::start_buttons(&offers).into_iter().chain(usual);
    let ways = ways.map(|way| way.after(&waited(&empty, 4), 20));
    let mut by_keys_alone = None;
    for tape in [empty.clone()].into_iter().chain(ways) {
        for tape in [tape.clone(), waited(&tape, COUNTDOWN)] {
            if keys_answer(game, &tape, &keys).await? {
                // Where any key starts the game, keys answer at once but `update` does not.
                if level != ContractLevel::Searchable || update_answers(game, &tape).await? {
                    return Ok(tape);
                }
                by_keys_alone.get_or_insert(tape);
                break;
            }
        }
    }
    if let Some(tape) = by_keys_alone {
        return Ok(tape);
    }
    let found = super::find_start(game, seed).await?;
    Ok(if keys_answer(game, &found, &keys).await? { found } else { empty })
}

/// Left and right where the game has them, as the jump key often starts the game too.
fn telling_keys(controls: &Controls) -> Vec<Gesture> {
    let is_sideways = |name: &str| ["left", "right"].iter().any(|side| name.to_lowercase().contains(side));
    let has_sides = controls.keys().any(|name| is_sideways(name));
    let telling = controls.iter().rev().filter(|(name, _)| !has_sides || is_sideways(name));
    telling.filter_map(|(_, codes)| codes.first()).take(4).map(|code| Gesture::key(code)).collect()
}

async fn keys_answer(game: &Game, start: &Tape, keys: &[Gesture]) -> Result<bool, PageError> {
    let mut pressed = start.clone();
    for (key, n) in keys.iter().zip(0..) {
        key.add_to(&mut pressed, start.ticks + n * PRESS, PRESS);
    }
    let seen = states(game, start, &pressed).await?;
    if seen.iter().all(|state| *state == seen[0]) {
        return Ok(keys.is_empty());
    }
    Ok(seen != states(game, start, &Tape { ticks: pressed.ticks, ..start.clone() }).await?)
}

/// The player alone where there is one: the scenery may move behind a title.
async fn states(game: &Game, start: &Tape, tape: &Tape) -> Result<Vec<Observation>, PageError> {
    let mut page = game.open(Load::muted(tape.seed)).await?;
    page.play(start, Watch::default()).await?;
    let samples = page.play(tape, Watch { sample_every: 2 }).await?.samples.into_iter();
    let essence = |state: Observation| match state.player {
        Some(_) => Observation { player: state.player, ..Observation::default() },
        None => state,
    };
    Ok(samples.map(|sample| essence(sample.state)).collect())
}

async fn update_answers(game: &Game, start: &Tape) -> Result<bool, PageError> {
    let mut sim =
        Simulator::open(game, Opening { tape: start.clone(), method: Method::Snapshots, key_delay: 0 })
            .await?;
    let holds = sim.keymap().each().map(|(held, _)| hold(held, PRESS)).chain([idle(PRESS)]);
    let rollouts: Vec<_> = holds.map(|hold| Rollout::new(&sim.start(), vec![hold])).collect();
    let outcomes = sim.run(&rollouts, Detail::End).await?;
    Ok(outcomes.len() == 1 || outcomes.windows(2).any(|pair| pair[0] != pair[1]))
}
