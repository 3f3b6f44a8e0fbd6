//! How each metric of `docs/metrics.md` is written, named and judged.

use crate::units::Dimension;

/// A window is a whole number of ticks, so it can be off by one.
pub const TICK_AND_A_BIT: f64 = 1.25 / 60.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sort {
    Feature,
    Count,
    /// Only says that something happened.
    Counter,
    Quantity(Dimension),
}

pub fn sort(metric: &str) -> Sort {
    match metric {
        "run_speed" | "fall_speed" => Sort::Quantity(Dimension::Speed),
        "gravity" => Sort::Quantity(Dimension::Acceleration),
        "newbie_completion" => Sort::Quantity(Dimension::Share),
        "jump_buffer" | "input_delay" => Sort::Quantity(Dimension::Time),
        _ if metric.starts_with("counters.") => Sort::Counter,
        _ if metric.starts_with("entities.") || metric.ends_with("_count") => Sort::Count,
        _ if metric.ends_with("_time") => Sort::Quantity(Dimension::Time),
        _ if ["_height", "_length", "_distance"].iter().any(|end| metric.ends_with(end)) => {
            Sort::Quantity(Dimension::Length)
        }
        _ => Sort::Feature,
    }
}

/// How far a measurement may lie from a stated value.
pub fn tolerance(metric: &str, value: f64) -> f64 {
    match (metric, sort(metric)) {
        ("completion_time", _) => value * 0.25,
        (_, Sort::Quantity(Dimension::Time)) => TICK_AND_A_BIT.max(value * 0.05),
        (_, Sort::Quantity(_)) => value * 0.05,
        _ => 0.0,
    }
}

pub fn id(metric: &str) -> String {
    match metric.split('.').collect::<Vec<_>>()[..] {
        ["entities", kind] => format!("{kind}_count"),
        ["counters", name] => name.to_owned(),
        ["key", control, code] => format!("{control}_key_{}", code.trim_start_matches("Key").to_lowercase()),
        _ => metric.to_owned(),
    }
}
