//! How each metric is written, named and judged.

use playproof_proto::{Demand, Requirement};

use crate::units::Dimension;
use crate::vocabulary::Vocabulary;

/// A window is a whole number of ticks, so it can be off by one.
pub const TICK_AND_A_BIT: f64 = 1.25 / 60.0;
const USUAL_TOLERANCE: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sort {
    Feature,
    Count,
    /// A whole number that is no total.
    Number,
    /// Only says that something happened.
    Counter,
    Quantity(Dimension),
}

impl Vocabulary {
    pub fn sort(&self, metric: &str) -> Sort {
        use playproof_kit::Sort as Declared;
        match self.template.manifest().sort(metric) {
            Declared::Feature => Sort::Feature,
            Declared::Count => Sort::Count,
            Declared::Counter => Sort::Counter,
            Declared::Number => Sort::Number,
            Declared::Length => Sort::Quantity(Dimension::Length),
            Declared::Speed => Sort::Quantity(Dimension::Speed),
            Declared::Acceleration => Sort::Quantity(Dimension::Acceleration),
            Declared::Time => Sort::Quantity(Dimension::Time),
            Declared::Share => Sort::Quantity(Dimension::Share),
        }
    }

    /// How far a measurement may lie from a stated value.
    pub fn tolerance(&self, metric: &str, value: f64) -> f64 {
        match (self.template.manifest().tolerance(metric), self.sort(metric)) {
            (Some(share), _) => value * share,
            (None, Sort::Quantity(Dimension::Time)) => TICK_AND_A_BIT.max(value * USUAL_TOLERANCE),
            (None, Sort::Quantity(_)) => value * USUAL_TOLERANCE,
            (None, _) => 0.0,
        }
    }

    /// The template's script, if a requirement is on a metric that only it can give.
    pub fn measure_for(&self, requirements: &[Requirement]) -> Option<String> {
        let manifest = self.template.manifest();
        let is_own = |requirement: &Requirement| matches!(&requirement.demand, Demand::Measure(target) if manifest.is_own(&target.metric));
        let path = manifest.scripts.measure.as_ref().filter(|_| requirements.iter().any(is_own))?;
        self.template.text(path).map(str::to_owned)
    }
}

impl Sort {
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Count | Self::Number)
    }
}

pub fn id(metric: &str) -> String {
    match metric.split('.').collect::<Vec<_>>()[..] {
        ["entities", kind] => format!("{kind}_count"),
        ["counters", name] => name.to_owned(),
        ["interface", name] => name.to_owned(),
        ["key", control, code] => format!("{control}_key_{}", code.trim_start_matches("Key").to_lowercase()),
        _ => metric.to_owned(),
    }
}
