//! A version's level maps: the solver's charts, with each path, death and finding put on its level.

use anyhow::Result;
use axum::Json;
use axum::extract::{Path, State};
use playproof_proto::web::{Chart, Leg, Persona, Playtest, Point, Reach, Rect, Search};
use playproof_proto::{Finding, FindingKind, RunId, Verdict};
use serde::Serialize;

use crate::error::ApiResult;
use crate::{Viewer, run};

/// In a leg of ordinary length.
const TICKS_BETWEEN_POINTS: u32 = 6;

#[derive(Debug, Default, Serialize)]
pub struct Map {
    /// The player's size.
    body: f64,
    levels: Vec<LevelMap>,
}

#[derive(Debug, Serialize)]
struct LevelMap {
    start: Point,
    goal: Option<Point>,
    bounds: Option<Rect>,
    #[serde(flatten)]
    chart: Chart,
    /// Ids of the items that are proved out of reach, and of those that the search gave up on.
    unreachable: Vec<String>,
    undecided: Vec<String>,
    /// The solver's has no persona.
    paths: Vec<(Option<Persona>, Vec<Point>)>,
    deaths: Vec<(Persona, Point)>,
    marks: Vec<Mark>,
}

#[derive(Debug, Serialize)]
struct Mark {
    finding: String,
    place: Point,
    /// What could not be reached from there.
    target: Option<Point>,
}

pub async fn show(
    State(viewer): State<Viewer>,
    Path((id, number)): Path<(RunId, usize)>,
) -> ApiResult<Json<Map>> {
    Ok(Json(view(&viewer, &id, number).await?))
}

pub async fn view(viewer: &Viewer, id: &RunId, number: usize) -> Result<Map> {
    let history = viewer.history(id).await?;
    let version = run::numbered(&history.run, number)?;
    let Some(playtest) = &version.playtest else { return Ok(Map::default()) };
    Ok(draw(&viewer.store.blobs(id).get(playtest).await?, &version.judgement.findings))
}

fn draw(playtest: &Playtest, findings: &[Finding]) -> Map {
    let search = &playtest.search;
    let items = |chart: &Chart, is_wanted: fn(&Reach) -> bool| {
        let ids = chart.items.iter().map(|item| &item.id);
        ids.filter(|id| search.items.get(*id).is_some_and(is_wanted)).cloned().collect()
    };
    let levels = search.levels.iter().zip(&search.charts).map(|(level, chart)| LevelMap {
        start: level.start,
        goal: level.goal,
        bounds: level.bounds,
        chart: chart.clone(),
        unreachable: items(chart, |reach| matches!(reach, Reach::Unreachable { .. })),
        undecided: items(chart, |reach| matches!(reach, Reach::Undecided { .. })),
        paths: Vec::new(),
        deaths: Vec::new(),
        marks: Vec::new(),
    });
    let mut map = Map { body: playtest.body(), levels: levels.collect() };
    if map.levels.is_empty() {
        return map;
    }
    let personas = playtest.personas.iter().map(|play| (Some(play.persona), &play.tracks.legs));
    for (persona, legs) in personas.chain([(None, &search.legs)]) {
        for (level, _, points) in by_level(search, legs, map.body) {
            map.levels[level].paths.push((persona, points));
        }
    }
    for play in &playtest.personas {
        for death in &play.tracks.deaths {
            let alike = with_goal(search, death.goal);
            let level = alike.iter().find(|level| was_reached(&search.charts[**level], death.place));
            map.levels[*level.unwrap_or(&alike[0])].deaths.push((play.persona, death.place));
        }
    }
    for finding in findings.iter().filter(|finding| finding.verdict != Verdict::Contradicted) {
        let Some(place) = finding.place else { continue };
        let target = target_of(search, finding);
        let level = level_of(search, finding, place, target, map.body);
        map.levels[level].marks.push(Mark { finding: finding.id.clone(), place, target });
    }
    map
}

/// The levels whose goal this is. One that moves belongs to the nearest.
fn with_goal(search: &Search, goal: Option<Point>) -> Vec<usize> {
    let gap = |level: usize| match (search.levels[level].goal, goal) {
        (Some(known), Some(goal)) => distance(known, goal),
        (None, None) => 0.0,
        _ => f64::MAX,
    };
    let levels = 0..search.charts.len();
    let least = levels.clone().map(gap).fold(f64::MAX, f64::min);
    levels.filter(|level| gap(*level) <= least).collect()
}

/// Each stretch with its level, and its leg's tick. Levels that share a goal follow one another with a leap from it.
fn by_level(search: &Search, legs: &[Leg], body: f64) -> Vec<(usize, u32, Vec<Point>)> {
    let (mut level, mut stretches) = (0, Vec::new());
    for leg in legs {
        let alike = with_goal(search, leg.goal);
        let mut tick = leg.tick;
        level = alike.iter().copied().find(|known| *known >= level).unwrap_or(alike[0]);
        for points in leg.points.chunk_by(|from, to| distance(*from, *to) < 8.0 * body) {
            stretches.push((level, tick, points.to_vec()));
            tick += TICKS_BETWEEN_POINTS * points.len() as u32;
            if leg.goal.zip(points.last()).is_some_and(|(goal, last)| distance(goal, *last) < 3.0 * body) {
                level = alike.iter().copied().find(|known| *known > level).unwrap_or(level);
            }
        }
    }
    stretches
}

fn target_of(search: &Search, finding: &Finding) -> Option<Point> {
    let reach = match finding.kind {
        FindingKind::GoalUnreachable => &search.goal,
        FindingKind::ItemUnreachable => search.items.get(&finding.subject)?,
        _ => return None,
    };
    match reach {
        Reach::Unreachable { nearest, .. } | Reach::Undecided { nearest } => nearest.target,
        Reach::Reached(_) | Reach::NotSearched => None,
    }
}

/// A finding names no level. It is in the last that fits its place and that the solver had entered by its tick.
fn level_of(search: &Search, finding: &Finding, place: Point, target: Option<Point>, body: f64) -> usize {
    let fits = |level: &usize| match finding.kind {
        FindingKind::GoalUnreachable if target.is_some() => search.levels[*level].goal == target,
        FindingKind::ItemUnreachable => {
            search.charts[*level].items.iter().any(|item| item.id == finding.subject)
        }
        _ => was_reached(&search.charts[*level], place),
    };
    let entered = by_level(search, &search.legs, body);
    let is_entered =
        |level: &usize| entered.iter().any(|(at, tick, _)| at == level && Some(*tick) <= finding.tick);
    let mut levels: Vec<_> = (0..search.charts.len()).filter(fits).collect();
    if levels.is_empty() {
        levels.extend(0..search.charts.len());
    }
    levels.iter().copied().rfind(is_entered).unwrap_or(levels[0])
}

fn was_reached(chart: &Chart, place: Point) -> bool {
    let (column, row) = (place.x / chart.cell, place.y / chart.cell);
    let is_near = |&(y, first, last): &(i32, i32, i32)| {
        (f64::from(y) + 0.5 - row).abs() <= 1.5
            && (f64::from(first) - 1.0..f64::from(last) + 2.0).contains(&column)
    };
    chart.reached.iter().any(is_near)
}

fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

#[cfg(test)]
mod tests {
    use playproof_proto::web::{Level, Sighting};
    use playproof_proto::{Claim, Key, Tape};

    use super::*;

    fn at(x: i32) -> Point {
        Point { x: x.into(), y: 0.0 }
    }

    /// Three levels over the same ground, of which the first two share their goal. The solver runs a unit a look.
    fn playtest() -> Playtest {
        let chart = Chart { cell: 1.0, reached: vec![(0, 0, 20)], ..Chart::default() };
        let leg = |goal, tick, laps| Leg {
            goal: Some(at(goal)),
            tick,
            points: (0..goal).map(at).collect::<Vec<_>>().repeat(laps),
        };
        let search = Search {
            levels: [20, 20, 15]
                .map(|goal| Level { start: at(0), goal: Some(at(goal)), bounds: None })
                .into(),
            charts: vec![chart; 3],
            legs: vec![leg(20, 0, 2), leg(15, 240, 1)],
            ..Search::default()
        };
        Playtest { search, ..Playtest::default() }
    }

    #[test]
    fn each_level_gets_its_own_stretch_of_a_path_and_the_findings_of_its_time() {
        let findings = [60, 180, 300].map(|ticks| {
            let (subject, tape) = (ticks.to_string(), Tape { ticks, ..Tape::default() });
            let stuck = Sighting {
                kind: FindingKind::Softlock,
                subject,
                summary: String::new(),
                tape,
                place: Some(at(10)),
            };
            Finding::new(Claim::of(&stuck, Key::new(String::new())), Verdict::Confirmed, String::new())
        });
        let map = draw(&playtest(), &findings);
        for ((level, finding), length) in map.levels.iter().zip(&findings).zip([20, 20, 15]) {
            assert_eq!(level.paths.iter().map(|(_, points)| points.len()).collect::<Vec<_>>(), [length]);
            assert_eq!(level.marks.iter().map(|mark| &mark.finding).collect::<Vec<_>>(), [&finding.id]);
        }
    }
}
