//! The moves that combing tries from a place of rest. Each is played through to the next.

use playproof_browser::rollout::{Held, Hold};

use crate::body::Body;
use crate::explore::Grain;
use crate::explore::moves::{FLIGHT, GRACE};

/// Ticks between the waits at the frontier, and how many there are: half a minute's worth.
const WAIT_STEP: u32 = 45;
const WAITS: u32 = 40;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    /// On to the next cell.
    Step,
    /// To a known place beside this one.
    Walk,
    /// Looks for an edge to leap from.
    Run,
    Leap,
    /// A leap this many ticks after running off a ledge.
    LateLeap(u32),
    /// A leap when the player has stood this long, in case something unseen comes and goes.
    WaitedLeap(u32),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Errand {
    pub purpose: Purpose,
    pub run: Hold,
    /// The `x` that the run is measured from. From elsewhere in the cell it is that much longer or shorter.
    pub origin: Option<f64>,
    pub flight: Vec<Hold>,
}

impl Errand {
    pub fn holds(&self, x: f64, body: &Body) -> Vec<Hold> {
        let behind =
            self.origin.map_or(0.0, |origin| (origin - x) * body.drift(self.run.held).x / body.speed);
        let run = Hold { ticks: self.run.ticks.saturating_add_signed(behind.round() as i32), ..self.run };
        [run].iter().chain(&self.flight).copied().filter(|hold| hold.ticks > 0).collect()
    }
}

/// The controls of a game in which all that the player does is run and jump.
#[derive(Clone, Copy)]
pub struct Gait {
    ways: [Held; 2],
    jump: Held,
    stride: u32,
    /// Ticks of running before a jump at full speed.
    pub run_up: u32,
}

impl Gait {
    /// `None` if there is any other control: it might shoot, climb or pull a lever, to no visible effect.
    pub fn of(controls: impl Iterator<Item = Held>, body: &Body) -> Option<Self> {
        let (ways, buttons): (Vec<_>, Vec<_>) = controls.partition(|held| body.directions.contains(*held));
        let ways: [Held; 2] = ways.try_into().ok()?;
        let steers = body.drift(ways[0]).x * body.drift(ways[1]).x < 0.0;
        (steers && buttons == [body.lifts] && body.has_ground && !body.runs_by_itself).then_some(Self {
            ways,
            jump: body.lifts,
            stride: body.stride,
            run_up: body.run_up.max(body.stride),
        })
    }

    fn back(&self, way: Held) -> Held {
        (self.ways[0] | self.ways[1]).without(way)
    }

    fn leap(&self, way: Held, run: u32, origin: f64, purpose: Purpose) -> Errand {
        let flight = vec![Hold { held: way | self.jump, ticks: FLIGHT }];
        Errand { purpose, run: Hold { held: way, ticks: run }, origin: Some(origin), flight }
    }

    /// A jump on the spot, and a step each way.
    pub fn stroll(&self, grain: Grain) -> Vec<Errand> {
        let ticks = (f64::from(self.stride) * grain.size()).ceil() as u32;
        let step =
            |held| Errand { purpose: Purpose::Step, run: Hold { held, ticks }, origin: None, flight: vec![] };
        let hop = Errand { origin: None, ..self.leap(Held::NONE, 0, 0.0, Purpose::Leap) };
        [hop].into_iter().chain(self.ways.map(step)).collect()
    }

    /// Everything to try in the cell whose middle is at `x`. Only runs go the ways that are not wanted.
    pub fn errands(&self, x: f64, grain: Grain, is_wanted: impl Fn(Held) -> bool) -> Vec<Errand> {
        let mut errands = self.stroll(grain);
        for way in self.ways {
            let run = self.leap(way, self.run_up + self.stride, x, Purpose::Run);
            errands.push(Errand { flight: Vec::new(), ..run });
            if !is_wanted(way) {
                continue;
            }
            errands.push(self.leap(way, self.run_up, x, Purpose::Leap));
            let from_rest = |flight| Errand { flight, ..self.leap(way, 0, x, Purpose::Leap) };
            errands.extend(self.flights(way, grain).into_iter().map(from_rest));
        }
        errands
    }

    /// Jumps that stop short, turn back round an overhang, or press again in the air.
    fn flights(&self, way: Held, grain: Grain) -> Vec<Vec<Hold>> {
        let hold = |held, ticks| Hold { held, ticks };
        let steer = |first: Held, ticks, then: Held| {
            vec![hold(first | self.jump, ticks), hold(then | self.jump, FLIGHT)]
        };
        let presses = [hold(way | self.jump, 8), hold(way, 8)].repeat(FLIGHT as usize / 16);
        let mut flights = vec![steer(way, 20, Held::NONE), steer(way, 12, self.back(way)), presses];
        if grain == Grain::Fine {
            flights.extend([10, 30].map(|ticks| steer(way, ticks, Held::NONE)));
            flights.extend([6, 20].map(|ticks| steer(way, ticks, self.back(way))));
            flights.push(steer(Held::NONE, 16, way));
            flights.extend([2, 14].map(|ticks| vec![hold(way | self.jump, ticks), hold(way, FLIGHT)]));
        }
        flights
    }

    /// A run from `x` left the ground, or died, on tick `edge`: leaps on each of the `early` ticks before
    /// and on those after, and drops that go on and turn back.
    pub fn at_edge(&self, way: Held, x: f64, edge: u32, early: u32, is_ledge: bool) -> Vec<Errand> {
        let mut errands: Vec<_> =
            (edge.saturating_sub(early)..edge).map(|run| self.leap(way, run, x, Purpose::Leap)).collect();
        if is_ledge {
            errands.extend((0..=GRACE).map(|late| self.leap(way, edge + late, x, Purpose::LateLeap(late))));
            errands.extend([way, self.back(way)].map(|held| Errand {
                flight: vec![Hold { held, ticks: FLIGHT }],
                ..self.leap(way, edge + 1, x, Purpose::Leap)
            }));
        }
        errands
    }

    fn toward(&self, ahead: f64, body: &Body) -> Held {
        self.ways[usize::from(body.drift(self.ways[1]).x * ahead > 0.0)]
    }

    pub fn walk(&self, from_x: f64, to_x: f64, body: &Body) -> Errand {
        Errand { flight: Vec::new(), ..self.leap(self.toward(to_x - from_x, body), 0, to_x, Purpose::Walk) }
    }

    /// Leaps from `x` toward a place that is `ahead` of it, each after a longer wait.
    pub fn waits(&self, x: f64, ahead: f64, body: &Body) -> Vec<Errand> {
        let way = self.toward(ahead, body);
        (1..=WAITS).map(|n| self.leap(way, 0, x, Purpose::WaitedLeap(n * WAIT_STEP))).collect()
    }
}
