//! Plays turns with real keys from a fresh load. Only this makes a tape, so every tape has been seen to work.

use playproof_browser::{Load, PageError, Watch};
use playproof_proto::web::{Leg, Observation, Status};
use playproof_proto::{Step, Tape};
use serde::Deserialize;
use serde_json::json;

use crate::bench::Bench;
use crate::symptoms::player_place;

pub struct Hands<'a> {
    pub bench: Bench<'a>,
    /// Gets past the title screen, and leaves no key down.
    pub start: Tape,
}

#[derive(Debug)]
pub struct Play {
    pub tape: Tape,
    /// It stops when the game ends.
    pub turns: Vec<Turn>,
}

#[derive(Debug, Deserialize)]
pub struct Turn {
    /// When it was over.
    pub tick: u32,
    /// Ticks from the key to the first change.
    pub delay: Option<u32>,
    /// Without its entities.
    pub state: Observation,
}

impl Hands<'_> {
    /// `pause` is the ticks of thought before each turn.
    pub async fn play(&mut self, controls: &[String], pause: u32) -> Result<Play, PageError> {
        #[derive(Deserialize)]
        struct Played {
            steps: Vec<Step>,
            turns: Vec<Turn>,
        }

        let mut page = self.bench.game.open(Load::muted(self.start.seed)).await?;
        page.play(&self.start, Watch::default()).await?;
        let keys: Vec<_> =
            controls.iter().filter_map(|name| page.info().controls.get(name)?.first().cloned()).collect();
        let Played { steps, turns } =
            page.call("turns.play", &json!({ "keys": keys, "pause": pause })).await?;
        let ticks = turns.last().map_or(self.start.ticks, |turn| turn.tick);
        self.bench.tested.ticks += u64::from(ticks);
        Ok(Play {
            tape: Tape { ticks, steps: [self.start.steps.clone(), steps].concat(), ..self.start },
            turns,
        })
    }
}

impl Play {
    pub fn is_won(&self) -> bool {
        self.turns.last().is_some_and(|turn| turn.state.status == Status::Won)
    }

    /// The tape up to the turn that took the item.
    pub fn taking(&self, id: &str) -> Option<Tape> {
        let has_it = |turn: &&Turn| turn.state.items.iter().any(|item| item.taken && item.id == id);
        Some(self.tape.cut(self.turns.iter().find(has_it)?.tick))
    }

    /// How many turns each level took, up to the last that was finished.
    pub fn level_lengths(&self, opening: &Observation) -> Vec<usize> {
        let (mut lengths, mut level, mut begun) = (Vec::new(), opening.counters.get("level"), 0);
        for (count, Turn { state, .. }) in (1..).zip(&self.turns) {
            if state.status == Status::Won || level.is_some() && state.counters.get("level") > level {
                lengths.push(count - begun);
                (level, begun) = (state.counters.get("level"), count);
            }
        }
        lengths
    }

    pub fn legs(&self) -> Vec<Leg> {
        let leg = |turns: &[Turn]| Leg {
            goal: turns[0].state.goal,
            tick: turns[0].tick,
            points: turns.iter().filter_map(|turn| player_place(&turn.state)).collect(),
        };
        self.turns.chunk_by(|a, b| a.state.goal == b.state.goal).map(leg).collect()
    }
}
