//! Whether each declared key does what `update` does with its control.

use playproof_browser::PageError;

use super::board::{Board, Level, Path};
use super::graph::Outcome;

#[derive(Debug)]
pub struct KeyTrial {
    pub control: String,
    pub code: String,
    /// The moves that lead to where it was tried.
    pub path: Vec<usize>,
    pub works: bool,
}

/// On the level that the board is at. A move that does nothing anywhere in it is not tried.
pub async fn try_keys(board: &mut Board, level: &Level) -> Result<Vec<KeyTrial>, PageError> {
    let graph = &level.graph;
    let mut trials = Vec::new();
    for (control, codes) in board.controls.clone() {
        let state = match board.moves.iter().position(|name| *name == control) {
            Some(index) => (0..graph.expanded())
                .find(|state| matches!(graph.outcomes(*state)[index], Outcome::State(to) if to != *state)),
            None if [super::UNDO, super::RESTART].contains(&control.as_str()) => {
                (graph.states() > 1).then_some(1)
            }
            None => None,
        };
        let Some(state) = state else { continue };
        let path = graph.path_to(state);
        let by_update =
            Path { controls: [board.named(&path), vec![control.clone()]].concat(), keys: Vec::new() };
        let by_keys =
            codes.iter().map(|code| Path { controls: board.named(&path), keys: vec![code.clone()] });
        let paths: Vec<_> = [by_update].into_iter().chain(by_keys).collect();
        let ends = board.try_paths(&paths).await?;
        trials.extend(codes.into_iter().zip(&ends[1..]).map(|(code, end)| KeyTrial {
            control: control.clone(),
            code,
            path: path.clone(),
            works: *end == ends[0] && *end != Outcome::State(state),
        }));
    }
    Ok(trials)
}
