//! Turns what the search found into claims that real keys have borne out.

use playproof_browser::PageError;
use playproof_proto::web::{self, Approach, Chart, Point, Reach, Rect, Search, Sighting};
use playproof_proto::{FindingKind, TICKS_PER_SECOND, Tape};

use super::board::Level;
use super::hands::{Hands, Play};
use crate::symptoms::{distance, player_place};
use crate::tapes::then_idle;

/// Each item that the solution leaves costs a load.
const MOST_DETOURS: usize = 24;
/// Long enough for the watcher to call a stray player a fault.
const STRAY_TICKS: u32 = 4 * TICKS_PER_SECOND;

pub struct Prover<'a, 'b> {
    pub hands: &'a mut Hands<'b>,
    pub moves: &'a [String],
    pub levels: &'a [Level],
}

impl Prover<'_, '_> {
    /// Through the levels before this one by their solutions, and then along `path`.
    pub async fn play(&mut self, level: usize, path: &[usize]) -> Result<Play, PageError> {
        let earlier = self.levels[..level].iter().flat_map(|level| level.solution.iter().flatten());
        self.hands.play(&Vec::from_iter(earlier.chain(path).map(|index| self.moves[*index].clone())), 0).await
    }

    /// `solved` is the play of every solution, in turn.
    pub async fn search(&mut self, solved: &Play) -> Result<Search, PageError> {
        let last = self.levels.len() - 1;
        let goal = match self.levels[last].solution {
            Some(_) if solved.is_won() => Reach::Reached(solved.tape.clone()),
            Some(_) => {
                let place =
                    solved.turns.last().and_then(|turn| player_place(&turn.state)).unwrap_or_default();
                Reach::Undecided { nearest: Approach { tape: solved.tape.clone(), place, target: None } }
            }
            None => self.approach(last, self.levels[last].opening.goal).await?,
        };
        let legs = solved.legs();
        let route = legs.iter().flat_map(|leg| leg.points.clone()).collect();
        let tour = solved.is_won().then(|| solved.tape.clone());
        let mut search = Search { goal, tour, route, legs, ..Search::default() };
        let mut detours = 0;
        for (index, level) in self.levels.iter().enumerate() {
            describe(level, &mut search);
            for item in &level.opening.items {
                let reach = match (solved.taking(&item.id), level.census.items.get(&item.id)) {
                    (Some(tape), _) => Reach::Reached(tape),
                    _ if detours == MOST_DETOURS => Reach::NotSearched,
                    (None, Some(state)) => {
                        detours += 1;
                        let play = self.play(index, &level.graph.path_to(*state)).await?;
                        play.taking(&item.id).map_or(Reach::NotSearched, Reach::Reached)
                    }
                    // What lies past the obstacle in an unsolvable level is no fault of its own.
                    (None, None) if level.solution.is_none() => Reach::NotSearched,
                    (None, None) => {
                        detours += 1;
                        self.approach(index, Some(Point { x: item.x, y: item.y })).await?
                    }
                };
                search.items.insert(item.id.clone(), reach);
            }
            search.sightings.extend(self.trap(index).await?);
            self.replay_suspects(index).await?;
        }
        search.visited.sort_unstable();
        search.visited.dedup();
        Ok(search)
    }

    async fn approach(&mut self, index: usize, target: Option<Point>) -> Result<Reach, PageError> {
        let Level { graph, census, .. } = &self.levels[index];
        let gap = |(place, _): &&(Point, usize)| target.map_or(0.0, |target| distance(*place, target));
        let (place, state) =
            census.places.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).copied().unwrap_or_default();
        let nearest = Approach { tape: self.play(index, &graph.path_to(state)).await?.tape, place, target };
        Ok(match graph.is_whole() {
            true => Reach::Unreachable { nearest, resolution: 0.0, states: graph.states() as u64 },
            false => Reach::Undecided { nearest },
        })
    }

    async fn trap(&mut self, index: usize) -> Result<Option<Sighting>, PageError> {
        let Some(state) = self.levels[index].trap else { return Ok(None) };
        let play = self.play(index, &self.levels[index].graph.path_to(state)).await?;
        Ok(Some(super::trapped(&play.tape, play.turns.last().map(|turn| &turn.state))))
    }

    /// The bench notes what a replay shows.
    async fn replay_suspects(&mut self, index: usize) -> Result<(), PageError> {
        let Level { graph, census, world, .. } = &self.levels[index];
        let holds = |rect: &Rect, Point { x, y }: Point| {
            (rect.x..rect.x + rect.w).contains(&x) && (rect.y..rect.y + rect.h).contains(&y)
        };
        let is_astray = |place: Point| {
            world.as_ref().is_some_and(|world| {
                world.solids.iter().any(|solid| holds(solid, place))
                    || world.bounds.is_some_and(|bounds| !holds(&bounds, place))
            })
        };
        let stray =
            census.places.iter().find(|(place, _)| is_astray(*place)).map(|(_, state)| graph.path_to(*state));
        let error = census.error.map(|(state, last)| [graph.path_to(state), vec![last]].concat());
        for path in [stray, error].into_iter().flatten() {
            let tape: Tape = self.play(index, &path).await?.tape;
            self.hands.bench.play(&then_idle(&tape, STRAY_TICKS)).await?;
        }
        Ok(())
    }
}

fn describe(Level { opening, world, census, .. }: &Level, search: &mut Search) {
    search.levels.push(web::Level {
        start: player_place(opening).unwrap_or_default(),
        goal: opening.goal,
        bounds: world.as_ref().and_then(|world| world.bounds),
    });
    let squares = census.places.iter().map(|(place, _)| (place.x.floor() as i32, place.y.floor() as i32));
    search.visited.extend(squares.clone());
    search.charts.push(Chart {
        solids: world.iter().flat_map(|world| world.solids.clone()).collect(),
        items: opening.items.clone(),
        entities: opening.entities.clone(),
        cell: 1.0,
        reached: squares.map(|(x, y)| (y, x, x)).collect(),
        ..Chart::default()
    });
    for (name, value) in &census.counters {
        search.counters.entry(name.clone()).and_modify(|most| *most = most.max(*value)).or_insert(*value);
    }
    for kind in census.kinds.values() {
        *search.entities.entry(kind.clone()).or_default() += 1;
    }
    search.ticks += census.ticks;
}

pub fn false_solution(solved: &Play) -> Sighting {
    let summary = "Moves that solve the game through update() play out differently with real keys".to_owned();
    Sighting {
        kind: FindingKind::FalseReport,
        subject: "goal".to_owned(),
        summary,
        tape: solved.tape.clone(),
        place: None,
    }
}
