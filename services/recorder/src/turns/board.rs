//! A page on which levels are searched by snapshots, one after another.

use std::collections::BTreeMap;

use playproof_browser::{Game, Load, Page, PageError, Watch};
use playproof_proto::Tape;
use playproof_proto::web::{Controls, Observation, Point, Status, World};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::graph::{Graph, Outcome};
use super::{RESTART, UNDO};

/// States, for a level's solution and for the whole game.
const MOST_IN_A_LEVEL: usize = 300_000;
const MOST_IN_A_GAME: usize = 1_500_000;
/// Where people look for a way out of a dead end.
const USUAL_ESCAPES: [&str; 5] = ["KeyR", "Backspace", "Enter", "KeyZ", "KeyU"];
const DEAD_ENDS_TRIED: usize = 6;
/// For a dead end whose distance from the level's start is not known.
const MOST_UNDOS: usize = 200;

pub struct Board {
    page: Page,
    pub moves: Vec<String>,
    pub controls: Controls,
    budget: usize,
}

/// Controls by `update`, and then real keys.
#[derive(Debug, Serialize)]
pub struct Path {
    pub controls: Vec<String>,
    pub keys: Vec<String>,
}

#[derive(Debug)]
pub struct Level {
    pub opening: Observation,
    pub world: Option<World>,
    pub graph: Graph,
    pub census: Census,
    pub solution: Option<Vec<usize>>,
    /// Whether that control did what its name says, wherever it was tried.
    pub can_undo: bool,
    pub can_restart: bool,
    /// A state from which nothing helps.
    pub trap: Option<usize>,
}

/// What the states of a level showed.
#[derive(Debug, Default, Deserialize)]
pub struct Census {
    /// Each with the first state there.
    pub places: Vec<(Point, usize)>,
    /// The first state in which each item is taken.
    pub items: BTreeMap<String, usize>,
    /// The first state and move at which the game threw.
    pub error: Option<(usize, usize)>,
    pub counters: BTreeMap<String, f64>,
    /// By entity.
    pub kinds: BTreeMap<String, String>,
    pub ticks: u64,
}

impl Board {
    /// `None` for a game that declares no turns.
    pub async fn open(game: &Game, start: &Tape) -> Result<Option<Self>, PageError> {
        let mut page = game.open(Load::muted(start.seed)).await?;
        let Some(moves) = super::moves(&mut page).await? else { return Ok(None) };
        page.play(start, Watch::default()).await?;
        Ok(Some(Self { controls: page.info().controls.clone(), page, moves, budget: MOST_IN_A_GAME }))
    }

    /// Searches the level that the last one's solution leads to, or without one, the level that is on the page.
    /// `None` once the game is won.
    pub async fn search(&mut self, previous: Option<&[usize]>) -> Result<Option<Level>, PageError> {
        let (opening, world): (Observation, _) =
            self.page.call("turns.begin", &previous.map(|path| self.named(path))).await?;
        if opening.status == Status::Won && previous.is_some() {
            return Ok(None);
        }
        let mut graph = Graph::new(self.moves.len());
        self.grow(&mut graph, true).await?;
        let solution = graph.solution();
        let (can_undo, can_restart) = self.try_undo_and_restart(&graph).await?;
        let mut census: Census = self.page.call("turns.census", &()).await?;
        let has_escape = can_undo || can_restart;
        let has_untaken = opening.items.iter().any(|item| !census.items.contains_key(&item.id));
        if solution.is_some() && (has_untaken || !has_escape) {
            self.grow(&mut graph, false).await?;
            census = self.page.call("turns.census", &()).await?;
        }
        let trap = if solution.is_some() && !has_escape { self.find_trap(&graph).await? } else { None };
        Ok(Some(Level { opening, world, graph, census, solution, can_undo, can_restart, trap }))
    }

    /// Whether nothing helps from the state on the page. `None` if the budget ran out.
    pub async fn is_trapped(&mut self) -> Result<Option<bool>, PageError> {
        self.page.call::<_, IgnoredAny>("turns.begin", &()).await?;
        let mut graph = Graph::new(self.moves.len());
        self.grow(&mut graph, true).await?;
        let dead_ends = graph.dead_ends();
        Ok(match dead_ends.first() {
            Some(0) => Some(!self.can_escape(&[], MOST_UNDOS, &dead_ends).await?),
            _ => (graph.is_whole() || graph.solution().is_some()).then_some(false),
        })
    }

    pub async fn try_paths(&mut self, paths: &[Path]) -> Result<Vec<Outcome>, PageError> {
        self.page.call("turns.try", paths).await
    }

    pub fn named(&self, path: &[usize]) -> Vec<String> {
        path.iter().map(|index| self.moves[*index].clone()).collect()
    }

    async fn grow(&mut self, graph: &mut Graph, until_solved: bool) -> Result<(), PageError> {
        let before = graph.expanded();
        let order =
            json!({ "most": MOST_IN_A_LEVEL.min(before + self.budget), "until_solved": until_solved });
        graph.extend(self.page.call("turns.grow", &order).await?);
        self.budget -= graph.expanded() - before;
        Ok(())
    }

    /// After each move on the way to the solution, and on the way to the state that is furthest from the start.
    async fn try_undo_and_restart(&mut self, graph: &Graph) -> Result<(bool, bool), PageError> {
        let mut solution = graph.solution().unwrap_or_default();
        solution.pop();
        let ways = [solution, graph.path_to(graph.states() - 1)];
        let prefixes: Vec<_> =
            ways.iter().flat_map(|way| (1..=way.len()).map(|length| &way[..length])).collect();
        let before = |prefix: &[usize]| {
            let step = |at: Outcome, index: &usize| match at {
                Outcome::State(state) => graph.outcomes(state)[*index],
                other => other,
            };
            prefix[..prefix.len() - 1].iter().fold(Outcome::State(0), step)
        };
        let mut works = [false; 2];
        for (control, works) in [UNDO, RESTART].into_iter().zip(&mut works) {
            if !self.controls.contains_key(control) || prefixes.is_empty() {
                continue;
            }
            let path = |prefix: &&[usize]| Path {
                controls: [self.named(prefix), vec![control.to_owned()]].concat(),
                keys: Vec::new(),
            };
            let ends = self.try_paths(&Vec::from_iter(prefixes.iter().map(path))).await?;
            let expected = prefixes
                .iter()
                .map(|prefix| if control == UNDO { before(prefix) } else { Outcome::State(0) });
            *works = expected.eq(ends);
        }
        Ok(works.into())
    }

    async fn find_trap(&mut self, graph: &Graph) -> Result<Option<usize>, PageError> {
        let dead_ends = graph.dead_ends();
        for &state in dead_ends.iter().step_by(dead_ends.len().div_ceil(DEAD_ENDS_TRIED).max(1)) {
            let path = graph.path_to(state);
            if !self.can_escape(&path, path.len(), &dead_ends).await? {
                return Ok(Some(state));
            }
        }
        Ok(None)
    }

    /// Presses every key that is no move's: once, and as often as it would take to undo every move.
    async fn can_escape(
        &mut self,
        path: &[usize],
        undos: usize,
        dead_ends: &[usize],
    ) -> Result<bool, PageError> {
        let others = self.controls.iter().filter(|(control, _)| !self.moves.contains(control));
        let mut codes: Vec<_> =
            others.flat_map(|(_, codes)| codes).map(String::as_str).chain(USUAL_ESCAPES).collect();
        codes.sort_unstable();
        codes.dedup();
        let paths = codes.into_iter().flat_map(|code| [1, undos].map(|times| vec![code.to_owned(); times]));
        let paths: Vec<_> = paths.map(|keys| Path { controls: self.named(path), keys }).collect();
        let is_dead =
            |end: &Outcome| matches!(end, Outcome::State(state) if dead_ends.binary_search(state).is_ok());
        Ok(!self.try_paths(&paths).await?.iter().all(is_dead))
    }
}
