//! A beam search that brings a spec's counters to their aims, for games that are won by a score and not at a place.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use playproof_browser::rollout::{Change, Detail, Held, Hold, Method, Rollout, Simulator, Snapshot};
use playproof_browser::{Game, PageError};
use playproof_proto::web::{Point, PolicyPlay, Status, body};
use playproof_proto::{TICKS_PER_SECOND, Tape};

use crate::bench::Bench;
use crate::policy::shown_by;
use crate::symptoms::distance;

const WIDTH: usize = 12;
const CHILDREN: usize = 8;
const STEP_TICKS: u32 = 20;
const LONGEST_PLAY: u32 = 300 * TICKS_PER_SECOND;
/// Steps, those that were taken back included.
const MOST_STEPS: usize = 1500;
/// Steps without getting further, after which it gives up.
const PATIENCE: usize = 240;

#[derive(Clone)]
struct Node {
    snapshot: Snapshot,
    /// The values of the counters that have aims, in their order.
    values: Vec<f64>,
    progress: f64,
    is_won: bool,
    /// To the goal, which a game may use to point at what to do next.
    way_left: f64,
    square: (i64, i64),
}

struct Steering<'a> {
    sim: Simulator,
    aims: &'a BTreeMap<String, f64>,
    origins: Vec<f64>,
    body: f64,
    rng: Rng,
}

/// Only what its best play shows with real keys counts.
pub async fn steer(game: &Game, start: &Tape, aims: &BTreeMap<String, f64>) -> Result<PolicyPlay, PageError> {
    let mut sim = playproof_search::simulator(game, start).await?;
    if sim.method() != Method::Snapshots {
        return Ok(PolicyPlay::default());
    }
    let opening = sim.inspect(&sim.start()).await?.0;
    let origins = aims.keys().map(|name| opening.counters.get(name).copied().unwrap_or_default()).collect();
    let mut steering =
        Steering { sim, aims, origins, body: body(Some(&opening)), rng: Rng::with_seed(start.seed) };
    let best = steering.search().await?;
    let (tape, ticks) = (steering.sim.tape(&best.snapshot), steering.sim.ticks());
    drop(steering);

    let mut bench = Bench::new(game);
    let playback = bench.play(&tape).await?.playback;
    let ticks = ticks + bench.tested.ticks;
    Ok(PolicyPlay { sightings: bench.tested.sightings, ticks, ..shown_by(&tape, &playback) })
}

impl Steering<'_> {
    async fn search(&mut self) -> Result<Node, PageError> {
        let (snapshot, values) = (self.sim.start(), self.origins.clone());
        let mut best = Node { snapshot, values, progress: 0.0, is_won: false, way_left: 0.0, square: (0, 0) };
        let mut beams = vec![vec![best.clone()]];
        let (mut gained_at, mut setbacks) = (0, 0);
        for step in 0..MOST_STEPS {
            let beam = &beams[beams.len() - 1];
            if best.is_won || step > gained_at + PATIENCE || beam[0].snapshot.tick() >= LONGEST_PLAY {
                break;
            }
            let next = self.advance(beam).await?;
            let Some(leader) = next.first() else {
                // Every way on dies, so the mistake was earlier: further back each time.
                setbacks += 1;
                beams.truncate(beams.len().saturating_sub(setbacks).max(1));
                continue;
            };
            if leader.is_won || leader.progress > best.progress {
                (best, gained_at, setbacks) = (leader.clone(), step, 0);
            }
            beams.push(next);
        }
        Ok(best)
    }

    /// The best first, and one to a square, so that the beam does not stake all on one place.
    async fn advance(&mut self, beam: &[Node]) -> Result<Vec<Node>, PageError> {
        let parents: Vec<_> = beam.iter().cycle().take(WIDTH * CHILDREN).collect();
        let rollouts: Vec<_> =
            parents.iter().map(|node| Rollout::new(&node.snapshot, self.random_holds())).collect();
        let outcomes = self.sim.run(&rollouts, Detail::End).await?;
        let mut children = Vec::new();
        for ((parent, rollout), outcome) in parents.into_iter().zip(&rollouts).zip(outcomes) {
            let Some(look) = outcome.last().filter(|look| !look.died && look.status != Status::Lost) else {
                continue;
            };
            let mut values = parent.values.clone();
            for change in &look.changes {
                let Change::Counter(counter, value) = *change else { continue };
                let name = &self.sim.catalog().counters[counter];
                self.aims.keys().position(|aim| aim == name).into_iter().for_each(|aim| values[aim] = value);
            }
            let Point { x, y } = look.place();
            children.push(Node {
                snapshot: parent.snapshot.after(&rollout.holds),
                progress: self.progress(&values),
                values,
                is_won: look.status == Status::Won,
                way_left: look.goal.map_or(0.0, |goal| distance(goal, look.place())),
                square: ((x / self.body).floor() as i64, (y / self.body).floor() as i64),
            });
        }
        self.rng.shuffle(&mut children);
        children.sort_by(|a, b| {
            b.is_won
                .cmp(&a.is_won)
                .then(b.progress.total_cmp(&a.progress))
                .then(a.way_left.total_cmp(&b.way_left))
        });
        let mut seen = BTreeSet::new();
        let (mut firsts, rest): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|node| seen.insert(node.square));
        firsts.extend(rest);
        firsts.truncate(WIDTH);
        Ok(firsts)
    }

    /// Each aim counts for 1 when it is met. A counter that starts at its aim, such as lives, is to be kept there.
    fn progress(&self, values: &[f64]) -> f64 {
        let share = |((aim, origin), value): ((&f64, &f64), &f64)| match aim - origin {
            0.0 => -(value - aim).abs() / aim.abs().max(1.0),
            way => ((value - origin) / way).min(1.0),
        };
        self.aims.values().zip(&self.origins).zip(values).map(share).sum()
    }

    /// Two holds, so that a step can tap a button as well as hold it.
    fn random_holds(&mut self) -> Vec<Hold> {
        let controls: Vec<_> = self.sim.keymap().each().map(|(held, _)| held).collect();
        let rng = &mut self.rng;
        let first = rng.u32(1..STEP_TICKS);
        let mut pick = || {
            let chosen = (0..rng.usize(0..=2)).filter_map(|_| rng.choice(&controls));
            chosen.fold(Held::NONE, |all, held| Held(all.0 | held.0))
        };
        let (held, other) = (pick(), pick());
        let later = if rng.bool() { held } else { other };
        vec![Hold { held, ticks: first }, Hold { held: later, ticks: STEP_TICKS - first }]
    }
}
