//! Telemetry in few enough words for a prompt. It holds no timing, so a repeated run asks the same.

use playproof_proto::TICKS_PER_SECOND;
use playproof_proto::web::{Observation, Playback, Playtest, Point, Reach};

const MOST_EVENTS: usize = 60;
const MOST_POSITIONS: usize = 30;

pub fn playtest(playtest: &Playtest) -> String {
    let mut lines = playtest.summary.notes.clone();
    let telling = playtest.measurements.iter().filter(|(name, _)| !name.starts_with("key."));
    let metrics = telling.map(|(name, found)| format!("{name} {}", rounded(found.value)));
    lines.push(format!("Measured: {}", metrics.collect::<Vec<_>>().join(", ")));
    lines.push(format!("The goal: {}", reach(&playtest.search.goal)));
    let missed = playtest.search.items.iter().filter(|(_, item)| !matches!(item, Reach::Reached(_)));
    lines.extend(missed.take(MOST_EVENTS).map(|(id, item)| format!("Item {id}: {}", reach(item))));
    for play in &playtest.personas {
        let deaths =
            play.deaths.iter().take(3).map(|(place, count)| format!("; {count} deaths at {}", point(*place)));
        let name = format!("{:?}", play.persona).to_lowercase();
        lines.push(format!(
            "The {name} bot won {} of {} episodes{}",
            play.wins,
            play.episodes,
            deaths.collect::<String>()
        ));
    }
    let shown = playtest.rulings.iter().filter_map(|(_, ruling)| ruling.sighting());
    lines.extend(
        shown
            .chain(&playtest.sightings)
            .map(|seen| format!("Detected already, {}: {}", seen.kind, seen.summary)),
    );
    lines.iter().map(|line| format!("- {line}\n")).collect()
}

pub fn playback(playback: &Playback) -> String {
    let events = playback.events.iter().take(MOST_EVENTS).map(|event| {
        let place = event.place.map(|place| format!(" at {}", point(place))).unwrap_or_default();
        let kind = serde_json::json!(event.kind);
        format!("tick {}: {} {}{place}\n", event.tick, kind.as_str().unwrap_or_default(), event.subject)
    });
    let faults = playback
        .faults
        .iter()
        .map(|fault| format!("tick {}: {}: {}\n", fault.tick, fault.kind, fault.message));
    let stride = playback.samples.len().div_ceil(MOST_POSITIONS).max(1);
    let path = playback.samples.iter().step_by(stride).filter_map(|sample| {
        let player = sample.state.player?;
        Some(format!(" {}:{}", sample.tick, point(Point { x: player.x, y: player.y })))
    });
    format!(
        "{} ticks, {:.1} s.\n{}The player, as tick:(x, y):{}\nAt the end: {}",
        playback.ticks,
        f64::from(playback.ticks) / f64::from(TICKS_PER_SECOND),
        events.chain(faults).collect::<String>(),
        path.collect::<String>(),
        playback.end.as_ref().map_or("unknown".to_owned(), ending),
    )
}

fn ending(end: &Observation) -> String {
    serde_json::json!({ "status": end.status, "counters": end.counters }).to_string()
}

fn reach(reach: &Reach) -> String {
    match reach {
        Reach::Reached(tape) => format!("the solver reached it in {:.1} s", tape.seconds()),
        Reach::Unreachable { nearest, .. } => {
            format!("proved unreachable; the nearest approach is {}", point(nearest.place))
        }
        Reach::Undecided { nearest } => format!("the solver gave up at {}", point(nearest.place)),
        Reach::NotSearched => "not searched for".to_owned(),
    }
}

fn point(Point { x, y }: Point) -> String {
    format!("({x:.1}, {y:.1})")
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
