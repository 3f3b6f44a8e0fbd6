//! Keeps what the level map shows, within bounds.

use std::collections::BTreeMap;

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Hold, Look, Rollout, Simulator, Snapshot};
use playproof_proto::web::{Chart, Item, Leg, Observation, Point, Rect, World};

use crate::lab::Lab;
use crate::solve::ROUTE_INTERVAL;

/// The levels of a game share this many of each thing that is drawn.
const MOST_SHAPES: usize = 8000;
const MOST_POINTS: usize = 3000;

/// A level as it is on entry.
pub fn sketch(seen: &Observation, world: Option<&World>) -> Chart {
    let solids = joined(world.map_or(Vec::new(), |world| world.solids.clone()), 0.0);
    let items = seen.items.iter().filter(|item| !item.taken).cloned().collect();
    cut(Chart { solids, items, entities: seen.entities.clone(), ..Chart::default() }, MOST_SHAPES)
}

/// One for each level.
pub fn charts(lab: &Lab) -> Vec<Chart> {
    let cell = lab.atlas.body.unit.round().max(1.0);
    let mut squares = vec![BTreeMap::new(); lab.atlas.levels.len()];
    for ((level, x, y), ground) in lab.record.places() {
        let square = (y.div_euclid(cell as i32), x.div_euclid(cell as i32));
        let known: &mut Option<f64> = squares[level].entry(square).or_default();
        *known = known.or(ground);
    }
    let chart = |(index, squares): (usize, BTreeMap<(i32, i32), Option<f64>>)| {
        let mut chart = Chart { cell, ..lab.atlas.levels[index].chart.clone() };
        let met = lab.atlas.items.iter().zip(&lab.sim.catalog().items);
        let is_late = |item: &Item| !chart.is_partial && chart.items.iter().all(|known| known.id != item.id);
        let late = met.filter(|(known, item)| known.level == Some(index) && is_late(item));
        let late: Vec<_> = late.map(|(_, item)| item.clone()).collect();
        chart.items.extend(late);
        for (&(row, column), ground) in &squares {
            match chart.reached.last_mut() {
                Some((y, _, last)) if (*y, last.saturating_add(1)) == (row, column) => *last = column,
                _ => chart.reached.push((row, column, column)),
            }
            chart.footing.extend(ground.map(|y| Rect { x: f64::from(column) * cell, y, w: cell, h: 0.0 }));
        }
        chart.footing = joined(chart.footing, cell / 20.0);
        cut(chart, MOST_SHAPES / lab.atlas.levels.len())
    };
    squares.into_iter().enumerate().map(chart).collect()
}

/// Makes one rectangle of each row that touch end to end, as a tile map's do.
fn joined(mut rects: Vec<Rect>, step: f64) -> Vec<Rect> {
    if step > 0.0 {
        rects.iter_mut().for_each(|rect| rect.y = (rect.y / step).round() * step);
    }
    rects.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.h.total_cmp(&b.h)).then(a.x.total_cmp(&b.x)));
    rects.dedup_by(|next, row| {
        let touches = (next.y, next.h) == (row.y, row.h) && next.x <= row.x + row.w;
        if touches {
            row.w = row.w.max(next.x + next.w - row.x);
        }
        touches
    });
    rects
}

fn cut(mut chart: Chart, most: usize) -> Chart {
    let Chart { solids, items, entities, reached, footing, is_partial, .. } = &mut chart;
    let lengths = [solids.len(), items.len(), entities.len(), reached.len(), footing.len()];
    *is_partial |= lengths.iter().any(|&length| length > most);
    solids.truncate(most);
    items.truncate(most);
    entities.truncate(most);
    reached.truncate(most);
    footing.truncate(most);
    chart
}

/// Plays up to `end` again, looking every `ROUTE_INTERVAL` ticks and at each death, for at most `lives`.
pub async fn retrace(sim: &mut Simulator, end: &Snapshot, lives: usize) -> Result<Vec<Look>, PageError> {
    // Split the holds so that one ends at every look.
    let (mut holds, mut tick) = (Vec::new(), 0);
    for Hold { held, ticks } in end.holds() {
        let end = tick + ticks;
        while tick < end {
            let ticks = (ROUTE_INTERVAL - tick % ROUTE_INTERVAL).min(end - tick);
            holds.push(Hold { held, ticks });
            tick += ticks;
        }
    }
    let (mut seen, mut at, mut left) = (Vec::new(), sim.start(), &holds[..]);
    // A rollout stops at each death.
    for _ in 0..lives {
        if left.is_empty() {
            break;
        }
        let looks = sim.run(&[Rollout::new(&at, left.to_vec())], Detail::Holds).await?.remove(0).looks;
        let (played, rest) = left.split_at(looks.len().max(1));
        (at, left) = (at.after(played), rest);
        seen.extend(
            looks
                .into_iter()
                .filter(|look| look.tick % ROUTE_INTERVAL == 0 || look.tick == tick || look.died),
        );
    }
    Ok(seen)
}

/// Breaks the way at each death and each new goal.
pub fn legs(looks: &[Look]) -> Vec<Leg> {
    let stride = looks.len().div_ceil(MOST_POINTS).max(1);
    let rounded = |Point { x, y }| Point { x: (x * 100.0).round() / 100.0, y: (y * 100.0).round() / 100.0 };
    // A look at a death may show the respawn already, so it ends its leg where the player was before.
    let place = |look: &Look| rounded(if look.died { look.before } else { look.place() });
    let leg = |looks: &[Look]| Leg {
        goal: looks[0].goal,
        tick: looks[0].tick,
        points: looks.iter().step_by(stride).map(place).collect(),
    };
    looks.chunk_by(|a, b| !a.died && a.goal == b.goal).take(MOST_POINTS).map(leg).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_join_into_rows_and_a_vast_world_is_cut() {
        let tile = |x: usize, y: usize| Rect { x: x as f64, y: y as f64, w: 1.0, h: 1.0 };
        let chart_of = |solids| sketch(&Observation::default(), Some(&World { bounds: None, solids }));
        let chart = chart_of(vec![tile(4, 0), tile(1, 0), tile(1, 1), tile(0, 0)]);
        assert_eq!(chart.solids, [Rect { w: 2.0, ..tile(0, 0) }, tile(4, 0), tile(1, 1)]);
        assert!(!chart.is_partial);
        let vast = chart_of((0..20_000).map(|x| tile(2 * x, 0)).collect());
        assert!(vast.is_partial && vast.solids.len() == MOST_SHAPES);
    }
}
