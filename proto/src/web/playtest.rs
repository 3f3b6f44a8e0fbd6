//! Everything that the recorders learned about one version.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Measurement, Observation, Persona, PersonaPlay, Point, Ruling, Search, Sighting};
use crate::{Demand, FindingKind, PlaySummary, Spec, Tape};

/// The share of its episodes that the newbie must win, unless the doc sets one.
const NEWBIE_BAR: f64 = 0.2;
/// Faults of one kind within this many of the player's heights are one fault.
const SAME_PLACE: f64 = 6.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Playtest {
    pub summary: PlaySummary,
    pub booted: bool,
    /// The state at tick 0. `None` for a black box.
    pub opening: Option<Observation>,
    /// The game reports its bounds or its solids.
    pub has_world: bool,
    /// The play that covers the most of the game.
    pub showcase: Tape,
    /// By metric.
    pub measurements: BTreeMap<String, Measurement>,
    pub search: Search,
    pub personas: Vec<PersonaPlay>,
    /// The tapes of the player model's policies, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub policy_tapes: Vec<(String, Tape)>,
    /// What the bots met, not yet verified.
    pub sightings: Vec<Sighting>,
    /// The tests that have been run already, each with the kind of fault that it looked for.
    pub rulings: Vec<(FindingKind, Ruling)>,
    /// Milliseconds of CPU time for one frame.
    pub frame_cost: Option<f64>,
}

impl Playtest {
    pub fn measured(&self, metric: &str) -> Option<f64> {
        self.measurements.get(metric).map(|measurement| measurement.value)
    }

    pub fn persona(&self, persona: Persona) -> Option<&PersonaPlay> {
        self.personas.iter().find(|play| play.persona == persona)
    }

    pub fn is_won(&self) -> bool {
        self.search.is_won()
    }

    pub fn is_endless(&self) -> bool {
        self.measured("endless") == Some(1.0)
    }

    /// The length by which nearness is judged, so that games in tiles and in pixels fare alike.
    pub fn body(&self) -> f64 {
        body(self.opening.as_ref())
    }

    /// Whether two findings of one kind, each a subject and a place, are about the same fault.
    pub fn is_same_fault(
        &self,
        kind: FindingKind,
        a: (&str, Option<Point>),
        b: (&str, Option<Point>),
    ) -> bool {
        a.0 == b.0 || kind.is_about_a_place() && self.is_same_place(a.1, b.1)
    }

    pub fn is_same_place(&self, a: Option<Point>, b: Option<Point>) -> bool {
        a.zip(b).is_some_and(|(a, b)| (a.x - b.x).hypot(a.y - b.y) <= SAME_PLACE * self.body())
    }
}

/// The player's size, and at least one world unit.
pub fn body(state: Option<&Observation>) -> f64 {
    state.and_then(|state| state.player).map_or(1.0, |player| player.w.max(player.h).max(1.0))
}

pub fn newbie_bar(spec: &Spec) -> f64 {
    let asked = spec.requirements.iter().find_map(|requirement| match &requirement.demand {
        Demand::Measure(target) if target.metric == "newbie_completion" => target.min,
        _ => None,
    });
    asked.unwrap_or(NEWBIE_BAR)
}
