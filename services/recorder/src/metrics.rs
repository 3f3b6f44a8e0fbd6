//! The metrics that come from the solver, the personas and the integrity tests. `docs/metrics.md` defines them.

use std::collections::BTreeMap;

use playproof_proto::web::{Measurement, Persona, Playtest, Point, Reach, Ruling};
use playproof_proto::{FindingKind, Tape};

const ENEMY_KINDS: [&str; 3] = ["patroller", "flyer", "enemy"];

/// Adds to the probes' measurements. `start` is the input that gets past the title screen.
pub fn measure(playtest: &Playtest, start: &Tape) -> BTreeMap<String, Measurement> {
    let mut found = BTreeMap::new();
    let mut record = |metric: &str, value: f64, tape: Option<&Tape>| {
        found.insert(metric.to_owned(), Measurement { value, tape: tape.cloned() });
    };
    for (kind, metric, when_shown) in
        [(FindingKind::Nondeterministic, "deterministic", 0.0), (FindingKind::TrivialWin, "trivial_win", 1.0)]
    {
        match playtest.rulings.iter().find(|(tested, _)| *tested == kind) {
            Some((_, Ruling::Shown { sighting, .. })) => record(metric, when_shown, Some(&sighting.tape)),
            Some((_, Ruling::Absent { .. })) => record(metric, 1.0 - when_shown, None),
            Some((_, Ruling::Undecided { .. })) | None => {}
        }
    }
    if let Some(newbie) = playtest.persona(Persona::Newbie).filter(|newbie| newbie.episodes > 0) {
        record("newbie_completion", f64::from(newbie.wins) / f64::from(newbie.episodes), Some(&newbie.tape));
    }
    let search = &playtest.search;
    let mut counters = search.counters.clone();
    for (name, value) in playtest.personas.iter().flat_map(|play| &play.counters) {
        counters.entry(name.clone()).and_modify(|most| *most = most.max(*value)).or_insert(*value);
    }
    counters.iter().for_each(|(name, value)| record(&format!("counters.{name}"), *value, None));
    if search.ticks == 0 {
        return found;
    }

    record("item_count", search.items.len() as f64, None);
    for (kind, count) in &search.entities {
        record(&format!("entities.{kind}"), f64::from(*count), None);
    }
    let enemies: u32 = ENEMY_KINDS.iter().filter_map(|kind| search.entities.get(*kind)).sum();
    record("entities.enemy", f64::from(enemies), None);
    let bounds: Vec<_> = search.levels.iter().filter_map(|level| level.bounds).collect();
    if !bounds.is_empty() {
        record("level_length", bounds.iter().map(|rect| rect.w).sum::<f64>() / bounds.len() as f64, None);
        record("level_height", bounds.iter().map(|rect| rect.h).sum::<f64>() / bounds.len() as f64, None);
    }

    let has_goal = search.levels.iter().any(|level| level.goal.is_some());
    let (across, up) = extent(playtest);
    if across + up > 0.0 {
        record("vertical", feature(up > across), None);
    }
    match &search.goal {
        Reach::Reached(tape) => {
            record("has_goal", feature(has_goal), Some(tape));
            record("completion_time", tape.seconds() - start.seconds(), Some(tape));
            record("level_count", search.levels.len().max(1) as f64, Some(tape));
        }
        Reach::Unreachable { nearest, .. } => record("has_goal", 0.0, Some(&nearest.tape)),
        Reach::Undecided { .. } | Reach::NotSearched if has_goal => {}
        Reach::Undecided { .. } | Reach::NotSearched => record("has_goal", 0.0, None),
    }
    record("endless", feature(search.is_endless), None);
    found
}

/// How far across and how far up the way goes: to the goals, or without one, as far as the solver got.
fn extent(playtest: &Playtest) -> (f64, f64) {
    let search = &playtest.search;
    let ways: Vec<_> = search.levels.iter().filter_map(|level| Some((level.start, level.goal?))).collect();
    if !ways.is_empty() {
        let sum = |part: fn(&(Point, Point)) -> f64| ways.iter().map(part).sum();
        return (sum(|(start, goal)| (goal.x - start.x).abs()), sum(|(start, goal)| goal.y - start.y));
    }
    let Some(start) = search.levels.first().map(|level| level.start) else { return (0.0, 0.0) };
    search.visited.iter().fold((0.0, 0.0), |(across, up): (f64, f64), &(x, y)| {
        (across.max((f64::from(x) - start.x).abs()), up.max(f64::from(y) - start.y))
    })
}

fn feature(is_present: bool) -> f64 {
    f64::from(u8::from(is_present))
}
