//! Catches a fix that makes a fault go away by taking away the game.

use playproof_proto::web::{Level, Playtest};

use crate::case::Case;

/// A repair may thin out hazards or move a goal a little. Losing more than this share is deletion.
const MOST_ENTITIES_LOST: f64 = 1.0 / 3.0;
const MOST_DISTANCE_LOST: f64 = 0.2;

/// What this version lacks that the best version had, unless the doc sets how much of it there must be.
pub fn deletion(case: &Case) -> Option<String> {
    let (now, before) = (&case.playtest, case.best.as_ref()?);
    // What is seen of an endless game depends on how far the bots got.
    if before.is_endless() || now.search.ticks == 0 {
        return None;
    }
    let is_set =
        |metrics: &[&str]| case.targets().any(|(_, target)| metrics.contains(&target.metric.as_str()));
    let was_missed = |metrics: &[&str]| {
        let mut targets = case.targets().filter(|(_, target)| metrics.contains(&target.metric.as_str()));
        targets.any(|(_, target)| before.measured(&target.metric).is_none_or(|value| !target.accepts(value)))
    };
    let (far, near) = way_lengths(before, now);
    if near < far * (1.0 - MOST_DISTANCE_LOST)
        && !was_missed(&["level_length", "level_height", "level_count", "vertical"])
    {
        return Some(format!("it shortens the way to the goal from {far:.0} to {near:.0}"));
    }
    let counts = before
        .measurements
        .iter()
        .filter(|(metric, _)| *metric == "item_count" || metric.starts_with("entities."));
    counts.filter(|(metric, _)| !is_set(&[metric])).find_map(|(metric, had)| {
        let (had, has) = (had.value, now.measured(metric).unwrap_or(0.0));
        let is_deleted = has == 0.0 && had > 0.0 || had - has > (had * MOST_ENTITIES_LOST).max(1.0);
        is_deleted.then(|| format!("it cuts {metric} from {had} to {has}"))
    })
}

/// From start to goal, over the levels that were seen before. A version that is won sooner has lost the rest.
fn way_lengths(before: &Playtest, now: &Playtest) -> (f64, f64) {
    let length =
        |level: &Level| level.goal.map_or(0.0, |goal| (goal.x - level.start.x).hypot(goal.y - level.start.y));
    let total = |playtest: &Playtest, levels| playtest.search.levels.iter().take(levels).map(length).sum();
    let (seen_before, seen_now) = (before.search.levels.len(), now.search.levels.len());
    let compared = if now.is_won() { seen_before } else { seen_before.min(seen_now) };
    (total(before, compared), total(now, compared.max(seen_now)))
}
