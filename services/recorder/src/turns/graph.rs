//! One level's states and the moves between them. State 0 is the start, and nearer states have lower numbers.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(from = "i32")]
pub enum Outcome {
    State(usize),
    Solved,
    Died,
    /// A state that the graph does not hold.
    Elsewhere,
}

impl From<i32> for Outcome {
    fn from(code: i32) -> Self {
        match code {
            0.. => Self::State(code as usize),
            -1 => Self::Solved,
            -2 => Self::Died,
            _ => Self::Elsewhere,
        }
    }
}

#[derive(Debug)]
pub struct Graph {
    moves: usize,
    /// For each expanded state in turn, where each move leads.
    edges: Vec<Outcome>,
    /// For each state, the edge that first led to it.
    parents: Vec<Option<usize>>,
}

impl Graph {
    pub fn new(moves: usize) -> Self {
        Self { moves, edges: Vec::new(), parents: vec![None] }
    }

    pub fn extend(&mut self, edges: Vec<Outcome>) {
        for outcome in edges {
            if outcome == Outcome::State(self.parents.len()) {
                self.parents.push(Some(self.edges.len()));
            }
            self.edges.push(outcome);
        }
    }

    pub fn states(&self) -> usize {
        self.parents.len()
    }

    pub fn expanded(&self) -> usize {
        self.edges.len() / self.moves
    }

    pub fn is_whole(&self) -> bool {
        self.expanded() == self.states()
    }

    /// Empty for a state that has not been expanded.
    pub fn outcomes(&self, state: usize) -> &[Outcome] {
        self.edges.get(state * self.moves..(state + 1) * self.moves).unwrap_or_default()
    }

    /// The fewest moves that lead to a state.
    pub fn path_to(&self, state: usize) -> Vec<usize> {
        self.parents[state].map_or(Vec::new(), |edge| self.path_along(edge))
    }

    /// No way to solve the level is shorter, since the states were expanded in the order of their distance.
    pub fn solution(&self) -> Option<Vec<usize>> {
        Some(self.path_along(self.edges.iter().position(|outcome| *outcome == Outcome::Solved)?))
    }

    /// For each state, the fewest moves to the solution that the graph knows of.
    pub fn moves_left(&self) -> Vec<Option<u32>> {
        self.distances(|state| self.outcomes(state).contains(&Outcome::Solved))
    }

    /// The states from which no moves lead to the solution, to a death or beyond the graph. The nearest first.
    pub fn dead_ends(&self) -> Vec<usize> {
        let is_open = |state: usize| {
            let outcomes = self.outcomes(state);
            outcomes.is_empty() || outcomes.iter().any(|outcome| !matches!(outcome, Outcome::State(_)))
        };
        let distances = self.distances(is_open);
        (0..self.states()).filter(|state| distances[*state].is_none()).collect()
    }

    fn path_along(&self, edge: usize) -> Vec<usize> {
        let edges = std::iter::successors(Some(edge), |edge| self.parents[edge / self.moves]);
        let mut path: Vec<_> = edges.map(|edge| edge % self.moves).collect();
        path.reverse();
        path
    }

    /// A state that `is_end` counts as 1.
    fn distances(&self, is_end: impl Fn(usize) -> bool) -> Vec<Option<u32>> {
        let mut sources = vec![Vec::new(); self.states()];
        for (edge, outcome) in self.edges.iter().enumerate() {
            if let Outcome::State(to) = outcome {
                sources[*to].push(edge / self.moves);
            }
        }
        let mut distances = vec![None; self.states()];
        let mut wave: Vec<_> = (0..self.states()).filter(|state| is_end(*state)).collect();
        for distance in 1.. {
            wave.retain(|state| distances[*state].is_none() && distances[*state].replace(distance).is_none());
            if wave.is_empty() {
                break;
            }
            wave = wave.iter().flat_map(|state| &sources[*state]).copied().collect();
        }
        distances
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_closed_trap_is_a_dead_end() {
        // 1 and 3 lead to each other, 2 to the solution, and 4 to a state that is not yet expanded.
        let mut graph = Graph::new(2);
        graph.extend([1, 2, 3, 1, 4, -1, 1, 3, 5, 4].map(Outcome::from).into());
        assert_eq!((graph.states(), graph.is_whole()), (6, false));
        assert_eq!(graph.solution(), Some(vec![1, 1]));
        assert_eq!(graph.path_to(5), [1, 0, 0]);
        assert_eq!(graph.moves_left(), [Some(2), None, Some(1), None, None, None]);
        assert_eq!(graph.dead_ends(), [1, 3]);
    }
}
