//! What the player can do, and at what scale, learned by trying each control.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Keymap, Look, Method, Rollout, Simulator};
use playproof_proto::web::{Player, Point};

/// The search's unit of length is about this many ticks of running.
const TICKS_PER_UNIT: f64 = 10.0;
const TRIAL_TICKS: u32 = 50;
/// Ticks to wait before a trial: for the player to land, and failing that for a countdown to end.
const LEADS: [u32; 2] = [20, 300];

#[derive(Debug, Clone)]
pub struct Body {
    /// About one tile, in the game's own units.
    pub unit: f64,
    /// Top speed, in the game's units a tick.
    pub speed: f64,
    pub height: f64,
    /// Ticks to cross one unit.
    pub stride: u32,
    /// Ticks of running before the speed stops rising.
    pub run_up: u32,
    /// Whether the game says when the player stands on something.
    pub has_ground: bool,
    /// The player moves along with nothing held.
    pub runs_by_itself: bool,
    /// How the player was moving affects how they move next.
    pub has_momentum: bool,
    /// Left and right. Every other control is a button, which may need a new press to work again.
    pub directions: Held,
    /// The buttons that take the player off the ground.
    pub lifts: Held,
    /// A direction or none, with at most one button.
    pub simple_moves: Vec<Held>,
    /// The same with two buttons.
    pub chords: Vec<Held>,
    /// Which way each control moved the player: -1, 0 or 1 on each axis.
    drifts: Vec<(Held, Point)>,
}

impl Body {
    pub async fn measure(sim: &mut Simulator) -> Result<Self, PageError> {
        let controls: Vec<Held> = sim.keymap().each().map(|(held, _)| held).collect();
        let mut trials = Vec::new();
        for lead in LEADS {
            trials = try_each(sim, &controls, lead).await?;
            if trials.iter().flatten().any(|look| look.place() != trials[0][0].place()) {
                break;
            }
        }
        let looks = || trials.iter().flatten().filter(|look| !look.died);
        let has_ground = looks().any(|look| look.player.grounded);
        let idle = trials.last().map_or(Point::default(), |looks| drift(looks, f64::MIN_POSITIVE));
        let has_gravity = has_ground || idle.y < 0.0 || trials.iter().any(|looks| rises_and_falls(looks));
        let lifts = controls.iter().zip(&trials).filter(|(_, looks)| has_gravity && takes_off(looks));
        let lifts = lifts.fold(Held::NONE, |all, (&held, _)| all | held);

        let steps = |axis: fn(Point) -> f64| {
            top_speed(
                trials
                    .iter()
                    .flat_map(|looks| looks.windows(2))
                    .map(|pair| axis(pair[1].place()) - axis(pair[0].place())),
            )
        };
        let size = looks().next().map_or(Player::default(), |look| look.player);
        let speed = steps(|place| place.x).or(steps(|place| place.y));
        let unit = unit_of(size.w.max(size.h), speed);
        let speed = speed.unwrap_or(unit / TICKS_PER_UNIT);
        let (directions, simple_moves, chords) = moves(sim.keymap());
        Ok(Self {
            unit,
            speed,
            height: if size.h > 0.0 { size.h } else { unit },
            stride: ((unit / speed).round() as u32).clamp(3, 12),
            run_up: trials.iter().map(|looks| run_up(looks)).max().unwrap_or(0),
            has_ground,
            runs_by_itself: trials.last().is_some_and(|idle| drift(idle, unit).x != 0.0),
            has_momentum: lifts != Held::NONE || trials.iter().any(|looks| gathers_speed(looks)),
            directions,
            lifts: lifts.without(directions),
            simple_moves,
            chords,
            drifts: controls.iter().zip(&trials).map(|(&held, looks)| (held, drift(looks, unit))).collect(),
        })
    }

    pub fn drift(&self, held: Held) -> Point {
        let drifts = self.drifts.iter().filter(|(control, _)| held.contains(*control));
        drifts.fold(Point::default(), |sum, (_, drift)| Point { x: sum.x + drift.x, y: sum.y + drift.y })
    }

    /// The buttons among these that may need letting go before they work again: not those that steer.
    pub fn triggers(&self, held: Held) -> Held {
        let steers = self.drifts.iter().filter(|(_, drift)| !self.has_momentum && *drift != Point::default());
        steers.fold(self.buttons(held), |triggers, &(control, _)| triggers.without(control))
    }

    pub fn buttons(&self, held: Held) -> Held {
        held.without(self.directions)
    }

    /// The square of `size` units that holds the place.
    pub fn square(&self, place: Point, size: f64) -> (i32, i32) {
        // Floors tend to lie on whole numbers, where rounding errors would split one surface in two.
        let index = |length: f64| (length / (self.unit * size) + 0.01).floor() as i32;
        (index(place.x), index(place.y))
    }

    pub fn middle(&self, feet: Point) -> Point {
        Point { x: feet.x, y: feet.y + self.height / 2.0 }
    }

    /// In units, along the axes.
    pub fn distance(&self, a: Point, b: Point) -> f64 {
        ((a.x - b.x).abs() + (a.y - b.y).abs()) / self.unit
    }
}

/// A trace for each control, and then one for none.
async fn try_each(sim: &mut Simulator, controls: &[Held], lead: u32) -> Result<Vec<Vec<Look>>, PageError> {
    let mut from = sim.start().after(&[Hold { held: Held::NONE, ticks: lead }]);
    let mut trials = Vec::new();
    for &held in controls.iter().chain(&[Held::NONE]) {
        let holds = vec![Hold { held, ticks: TRIAL_TICKS }];
        let mut rollout = Rollout::new(&from, holds);
        if sim.method() == Method::Replays {
            // Going on from where the last trial ended saves a load.
            rollout.holds.push(Hold { held: Held::NONE, ticks: TRIAL_TICKS });
            from = from.after(&rollout.holds);
        }
        trials.push(rollout);
    }
    Ok(sim.run(&trials, Detail::Ticks).await?.into_iter().map(|outcome| outcome.looks).collect())
}

fn drift(looks: &[Look], unit: f64) -> Point {
    let mut held = looks.iter().take(TRIAL_TICKS as usize).filter(|look| !look.died);
    let Some((first, last)) = looks.first().zip(held.next_back()) else { return Point::default() };
    let way = |from: f64, to: f64| (4.0 * (to - from) / unit).clamp(-1.0, 1.0).round();
    Point { x: way(first.player.x, last.player.x), y: way(first.player.y, last.player.y) }
}

fn rises_and_falls(looks: &[Look]) -> bool {
    let rises = looks.windows(2).filter(|pair| !pair[1].died).map(|pair| pair[1].player.y - pair[0].player.y);
    rises.skip_while(|&rise| rise <= 0.0).any(|rise| rise < 0.0)
}

fn gathers_speed(looks: &[Look]) -> bool {
    let mut steps = looks
        .windows(2)
        .map(|pair| (pair[1].player.x - pair[0].player.x).hypot(pair[1].player.y - pair[0].player.y));
    let first = steps.find(|&step| step > 0.0).unwrap_or_default();
    steps.take(10).any(|step| step > 1.1 * first)
}

fn run_up(looks: &[Look]) -> u32 {
    let held = looks.windows(2).take(TRIAL_TICKS as usize).take_while(|pair| !pair[1].died);
    let steps: Vec<f64> = held.map(|pair| (pair[1].player.x - pair[0].player.x).abs()).collect();
    let top = steps.iter().copied().fold(0.0, f64::max);
    match steps.iter().position(|&step| step >= 0.99 * top).unwrap_or(0) as u32 {
        // The trial was too short to show the top.
        ticks if ticks + 5 > TRIAL_TICKS => 3 * TRIAL_TICKS,
        ticks => ticks + 2,
    }
}

fn takes_off(looks: &[Look]) -> bool {
    looks
        .windows(2)
        .any(|pair| !pair[1].player.grounded && pair[1].player.y > pair[0].player.y && !pair[1].died)
}

/// A high percentile, since a dash or a respawn is no measure of running.
fn top_speed(steps: impl Iterator<Item = f64>) -> Option<f64> {
    let mut steps: Vec<f64> = steps.map(f64::abs).filter(|step| step.is_finite() && *step > 1e-9).collect();
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() * 7 / 10).copied()
}

fn unit_of(size: f64, speed: Option<f64>) -> f64 {
    match (size > 0.0, speed) {
        (true, Some(speed)) => (speed * TICKS_PER_UNIT).clamp(0.7 * size, 1.25 * size),
        (true, None) => size,
        (false, Some(speed)) => speed * TICKS_PER_UNIT,
        (false, None) => 1.0,
    }
}

fn moves(keymap: &Keymap) -> (Held, Vec<Held>, Vec<Held>) {
    let find = |name: &str, keys: [&str; 2]| {
        let by_key = keys.iter().map(|key| keymap.worked_by(key)).find(|held| held.0.count_ones() == 1);
        keymap.held(name).or(by_key).unwrap_or_default()
    };
    let (left, right) = (find("left", ["ArrowLeft", "KeyA"]), find("right", ["ArrowRight", "KeyD"]));
    let up_and_down = [find("up", ["ArrowUp", "KeyW"]), find("down", ["ArrowDown", "KeyS"])];
    let mut ways = vec![right, left];
    ways.retain(|&way| way != Held::NONE);
    ways.push(Held::NONE);

    let buttons: Vec<Held> =
        keymap.each().map(|(held, _)| held).filter(|held| !held.overlaps(left | right)).collect();
    // Down with jump drops through platforms, even where jump is on the up key.
    let cancels =
        |pair: Held| pair == up_and_down[0] | up_and_down[1] && keymap.held("jump") != Some(up_and_down[0]);
    let pairs = buttons.iter().enumerate().flat_map(|(i, &a)| buttons[..i].iter().map(move |&b| a | b));
    let with_ways = |presses: Vec<Held>| {
        presses.into_iter().flat_map(|press| ways.iter().map(move |&way| way | press)).collect::<Vec<_>>()
    };
    let singles = [Held::NONE].into_iter().chain(buttons.iter().copied()).collect();
    (left | right, with_ways(singles), with_ways(pairs.filter(|&pair| !cancels(pair)).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unit_follows_the_games_own_scale() {
        assert_eq!(unit_of(0.9, Some(0.1)), 1.0);
        assert_eq!(unit_of(32.0, Some(3.0)), 30.0);
        assert_eq!(unit_of(16.0, Some(8.0)), 20.0);
        assert_eq!(unit_of(0.0, Some(2.0)), 20.0);
    }

    #[test]
    fn opposite_controls_are_never_held_together_whatever_their_names() {
        let controls = [("east", "KeyD"), ("west", "KeyA"), ("up", "KeyW"), ("down", "KeyS")];
        let keymap = Keymap::new(&controls.map(|(name, key)| (name.into(), vec![key.into()])).into());
        let (directions, simple_moves, chords) = moves(&keymap);
        assert_eq!(simple_moves.len(), 9);
        assert!(simple_moves.iter().all(|held| !held.contains(directions)));
        assert_eq!(chords, []);
    }
}
