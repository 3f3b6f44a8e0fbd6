//! A beam search that brings a spec's counters to their aims, for games that are won by a score and not at a place.

mod newbie;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use playproof_browser::rollout::{Change, Detail, Held, Hold, Method, Outcome, Rollout, Simulator, Snapshot};
use playproof_browser::{Game, PageError};
use playproof_proto::web::{Point, PolicyPlay, Status, Steered, body};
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
    status: Status,
    /// On its last step.
    has_died: bool,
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
pub async fn steer(game: &Game, start: &Tape, aims: &BTreeMap<String, f64>) -> Result<Steered, PageError> {
    let mut sim = playproof_search::simulator(game, start).await?;
    if sim.method() != Method::Snapshots {
        return Ok(Steered::default());
    }
    let opening = sim.inspect(&sim.start()).await?.0;
    let origins = aims.keys().map(|name| opening.counters.get(name).copied().unwrap_or_default()).collect();
    let mut steering =
        Steering { sim, aims, origins, body: body(Some(&opening)), rng: Rng::with_seed(start.seed) };
    let best = steering.search().await?;
    let newbie = match best.status == Status::Won && opening.goal.is_none() {
        true => Some(steering.newbie().await?),
        false => None,
    };
    let (tape, ticks) = (steering.sim.tape(&best.snapshot), steering.sim.ticks());
    drop(steering);

    let mut bench = Bench::new(game);
    let playback = bench.play(&tape).await?.playback;
    let met = playback.samples.iter().flat_map(|sample| &sample.state.entities);
    let mut entities = BTreeMap::new();
    for (kind, _) in BTreeSet::from_iter(met.map(|entity| (&entity.kind, &entity.id))) {
        *entities.entry(kind.clone()).or_default() += 1;
    }
    let ticks = ticks + bench.tested.ticks;
    let play = PolicyPlay { sightings: bench.tested.sightings, ticks, ..shown_by(&tape, &playback) };
    Ok(Steered { play, entities, newbie })
}

impl Node {
    /// The better comes first.
    fn rank(&self, other: &Self) -> Ordering {
        let fate = |node: &Self| (node.status != Status::Won, node.status == Status::Lost, node.has_died);
        let by_aims = other.progress.total_cmp(&self.progress);
        fate(self).cmp(&fate(other)).then(by_aims).then(self.way_left.total_cmp(&other.way_left))
    }
}

impl Steering<'_> {
    fn root(&self) -> Node {
        Node {
            snapshot: self.sim.start(),
            values: self.origins.clone(),
            progress: 0.0,
            status: Status::Playing,
            has_died: false,
            way_left: 0.0,
            square: (0, 0),
        }
    }

    async fn search(&mut self) -> Result<Node, PageError> {
        let mut best = self.root();
        let mut beams = vec![vec![best.clone()]];
        let (mut gained_at, mut setbacks) = (0, 0);
        for step in 0..MOST_STEPS {
            let beam = &beams[beams.len() - 1];
            if best.status == Status::Won
                || step > gained_at + PATIENCE
                || beam[0].snapshot.tick() >= LONGEST_PLAY
            {
                break;
            }
            let next = self.advance(beam).await?;
            let Some(leader) = next.first() else {
                // Every way on dies, so the mistake was earlier: further back each time.
                setbacks += 1;
                beams.truncate(beams.len().saturating_sub(setbacks).max(1));
                continue;
            };
            if leader.status == Status::Won || leader.progress > best.progress {
                (best, gained_at, setbacks) = (leader.clone(), step, 0);
            }
            beams.push(next);
        }
        Ok(best)
    }

    /// The best first, and one to a square, so that the beam does not stake all on one place.
    async fn advance(&mut self, beam: &[Node]) -> Result<Vec<Node>, PageError> {
        let parents: Vec<_> = beam.iter().cycle().take(WIDTH * CHILDREN).collect();
        let mut children: Vec<_> = self.try_plans(&parents, 1).await?.into_iter().flatten().collect();
        children.retain(|node| !node.has_died && node.status != Status::Lost);
        self.rng.shuffle(&mut children);
        children.sort_by(Node::rank);
        let mut seen = BTreeSet::new();
        let (mut firsts, rest): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|node| seen.insert(node.square));
        firsts.extend(rest);
        firsts.truncate(WIDTH);
        Ok(firsts)
    }

    /// Plays random input from each, for so many steps or until a death or the end. `None` where the game threw.
    async fn try_plans(&mut self, parents: &[&Node], steps: usize) -> Result<Vec<Option<Node>>, PageError> {
        let mut plan = |node: &&Node| {
            Rollout::new(&node.snapshot, (0..steps).flat_map(|_| self.random_holds()).collect())
        };
        let rollouts: Vec<_> = parents.iter().map(&mut plan).collect();
        let outcomes = self.sim.run(&rollouts, Detail::End).await?;
        let child = |((parent, rollout), outcome): ((&&Node, &Rollout), &Outcome)| {
            let look = outcome.last().filter(|_| outcome.fault.is_none())?;
            let mut values = parent.values.clone();
            for change in &look.changes {
                let Change::Counter(counter, value) = *change else { continue };
                let name = &self.sim.catalog().counters[counter];
                self.aims.keys().position(|aim| aim == name).into_iter().for_each(|aim| values[aim] = value);
            }
            let mut tick = parent.snapshot.tick();
            let was_begun = |hold: &&Hold| {
                tick += hold.ticks;
                tick - hold.ticks < look.tick
            };
            let played: Vec<_> = rollout.holds.iter().take_while(was_begun).copied().collect();
            let Point { x, y } = look.place();
            Some(Node {
                snapshot: parent.snapshot.after(&played),
                progress: self.progress(&values),
                values,
                status: look.status,
                has_died: look.died,
                way_left: look.goal.map_or(0.0, |goal| distance(goal, look.place())),
                square: ((x / self.body).floor() as i64, (y / self.body).floor() as i64),
            })
        };
        Ok(parents.iter().zip(&rollouts).zip(&outcomes).map(child).collect())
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
