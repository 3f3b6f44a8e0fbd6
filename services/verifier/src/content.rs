//! Catches a fix that makes a fault go away by taking away the game.

use playproof_proto::web::{Level, Playtest};

use crate::case::Case;

/// A repair may thin out hazards or move a goal a little. Losing more than this share is deletion.
const MOST_ENTITIES_LOST: f64 = 1.0 / 3.0;
const MOST_DISTANCE_LOST: f64 = 0.2;

/// In the player's heights.
const AT_THE_GOAL: f64 = 2.5;

/// What this version lacks that the best version had, unless the doc sets how much of it there must be.
pub fn deletion(case: &Case) -> Option<String> {
    let (now, before) = (&case.playtest, case.best.as_ref()?);
    // What is seen of an endless game depends on how far the bots got.
    if before.is_endless() || now.opening.is_none() {
        return None;
    }
    if wins_short_of_the_goal(now) && !wins_short_of_the_goal(before) {
        return Some("it reports a win though no play reaches the goal".to_owned());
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

/// Some games are rightly won elsewhere, so this is no fault by itself. A fix may not make a game into one.
fn wins_short_of_the_goal(playtest: &Playtest) -> bool {
    let Some(Level { start, goal: Some(goal), .. }) = playtest.search.levels.last() else { return false };
    // Only the main direction counts: a finish line or a tall flag is reached at any height.
    let is_across = (goal.x - start.x).abs() >= (goal.y - start.y).abs();
    let is_there = |&(x, y): &(i32, i32)| {
        let gap = if is_across { f64::from(x) + 0.5 - goal.x } else { f64::from(y) + 0.5 - goal.y };
        gap.abs() <= AT_THE_GOAL * playtest.body()
    };
    playtest.is_won() && !playtest.search.visited.is_empty() && !playtest.search.visited.iter().any(is_there)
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
