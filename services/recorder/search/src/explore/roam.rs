//! One round of the search by replay. Returning to a state costs a load, so each return is one long random play.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Rollout};
use playproof_proto::web::Point;

use super::Explorer;
use super::moves::Task;
use crate::body::Body;
use crate::lab::Lab;
use crate::record::Moment;
use crate::state::State;

/// A play ends after this many moves in a row that find nothing new.
const IDLE_MOVES: u32 = 40;
const MOST_MOVES: u32 = 400;
/// Each return to a state counts as this many neighbours against the next.
const WEAR: u32 = 8;
/// Units. With no goal, a play pauses when it first comes this far, as the world may have no end.
pub const FAR_BY_REPLAY: f64 = 120.0;

impl Explorer {
    pub(super) async fn roam(&mut self, level: usize, lab: &mut Lab) -> Result<(), PageError> {
        let Some(job) = self.next_job(level, lab) else { return Ok(()) };
        let Moment { mut snapshot, mut state } = self.nodes[job.node].moment.clone();
        if job.task == Task::Fall {
            lab.record.suspect(
                playproof_proto::FindingKind::OutOfBounds,
                state.launch,
                &state,
                &lab.atlas,
                || snapshot,
            );
            return Ok(());
        }
        // A state in the air is often past saving, and not worth a load.
        if !state.has_footing && job.node > 0 {
            return Ok(());
        }
        self.enqueue(job.node, job.task, job.crowd + WEAR, &lab.atlas);
        let (mut idle_moves, was_near) = (0, self.reach() <= FAR_BY_REPLAY);
        for _ in 0..MOST_MOVES {
            let target = self.target(&state, lab);
            let holds = self.pick_move(&state, target, &lab.atlas.body);
            let play = Rollout::new(&snapshot, holds);
            let outcome = lab.run(std::slice::from_ref(&play), Detail::Holds).await?.remove(0);
            let trail = self.follow(&state, &play, &outcome, false, lab);
            (snapshot, state) = (snapshot.after(&play.holds[..trail.holds]), trail.end);
            idle_moves = if trail.found_something { 0 } else { idle_moves + 1 };
            let has_left =
                state.level != level || lab.atlas.levels[level].is_outside(state.place, &lab.atlas.body);
            let may_be_endless = was_near && self.reach() > FAR_BY_REPLAY && state.goal.is_none();
            if trail.is_over || has_left || idle_moves == IDLE_MOVES || may_be_endless {
                break;
            }
        }
        Ok(())
    }

    /// Mostly a move whose own drift is towards the target.
    fn pick_move(&mut self, state: &State, target: Option<Point>, body: &Body) -> Vec<Hold> {
        let random = &mut self.random;
        let gain = |held: Held| {
            let (drift, target) =
                (body.drift(held), target.unwrap_or(Point { x: f64::MAX, y: state.place.y }));
            let toward = |from: f64, to: f64| ((to - from) / body.unit).clamp(-1.0, 1.0);
            let rise = if body.lifts == Held::NONE { drift.y * toward(state.place.y, target.y) } else { 0.0 };
            drift.x * toward(state.place.x, target.x) + rise
        };
        let draws = if random.u8(..4) == 0 { 1 } else { 5 };
        let moves =
            if body.chords.is_empty() || random.u8(..8) > 0 { &body.simple_moves } else { &body.chords };
        let drawn = (0..draws).map(|_| moves[random.usize(..moves.len())]);
        let held = drawn.max_by(|&a, &b| gain(a).total_cmp(&gain(b))).unwrap_or_default();
        let strides = if held.overlaps(body.lifts) { random.usize(2..=6) } else { random.usize(1..=3) };
        // The first hold lets go of the buttons, and varies the timing by single ticks.
        let mut holds =
            vec![Hold { held: held.without(body.buttons(held)), ticks: random.u32(1..=body.stride / 2) }];
        holds.extend(std::iter::repeat_n(Hold { held, ticks: body.stride }, strides));
        holds
    }
}
