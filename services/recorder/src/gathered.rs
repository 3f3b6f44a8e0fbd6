//! The recordings of a playtest so far, in job order.

use playproof_proto::web::{PersonaPlay, Probes, Reach, Recording, Search, Sighting, Survey, Tested};
use playproof_proto::{Footage, TICKS_PER_SECOND, Tape};

use crate::tapes::{at_least, empty};

const SHORTEST_SHOWCASE: u32 = 5 * TICKS_PER_SECOND;

#[derive(Debug, Default)]
pub struct Gathered {
    pub seed: u64,
    /// The spec's.
    pub aims: std::collections::BTreeMap<String, f64>,
    pub must_be_won: bool,
    /// `None` when the game does not start.
    pub survey: Option<Survey>,
    pub search: Search,
    pub probes: Probes,
    /// The metrics that the spec brings along, and notes on them.
    pub measured: Option<(Probes, Vec<String>)>,
    pub personas: Vec<PersonaPlay>,
    pub tests: Vec<Tested>,
    pub footage: Vec<Footage>,
    /// The faults that ended experiments.
    pub broken: Vec<Sighting>,
}

impl Gathered {
    pub fn add(&mut self, recording: Recording) {
        match recording {
            Recording::Survey(survey) => self.survey = Some(survey),
            Recording::Search(search) => self.search = search,
            Recording::Probes(probes) => self.probes = probes,
            Recording::Measured(probes, notes) => self.measured = Some((probes, notes)),
            Recording::Persona(play) => self.personas.push(play),
            Recording::Turns { search, probes, personas, tested } => {
                (self.search, self.probes, self.personas) = (*search, probes, personas);
                self.tests.push(tested);
            }
            Recording::Steered(mut steered) => {
                self.search.ticks += std::mem::take(&mut steered.play.ticks);
                if steered.play.is_won && !self.search.is_won() {
                    self.search.tour = Some(steered.play.tape.clone());
                }
                crate::policy::add_evidence(self, &steered.play);
                for (kind, count) in steered.entities {
                    let known = self.search.entities.entry(kind).or_default();
                    *known = count.max(*known);
                }
                self.personas.extend(steered.newbie);
            }
            Recording::Tested(tested) => self.tests.push(tested),
            Recording::Footage(footage) => self.footage.push(footage),
            Recording::Broken(sighting) => self.broken.push(sighting),
            Recording::Playback(_) | Recording::Policy(..) => {}
        }
    }

    /// The solver's way to the goal, or as near as it got.
    pub fn guide(&self) -> Option<&Tape> {
        match &self.search.goal {
            Reach::Reached(tape) => Some(tape),
            Reach::Unreachable { nearest, .. } | Reach::Undecided { nearest } => Some(&nearest.tape),
            Reach::NotSearched => self.search.tour.as_ref(),
        }
    }

    /// The play that covers the most of the game, of those known after the second wave.
    pub fn showcase(&self) -> Tape {
        let explored = self.survey.as_ref().and_then(|survey| survey.exploration.as_ref()?.tapes.first());
        let random = self.personas.first().map(|play| &play.tape);
        let solved = self.search.tour.as_ref().or(self.guide()).filter(|tape| tape.ticks > 0);
        at_least(solved.or(explored).or(random).unwrap_or(&empty(self.seed)), SHORTEST_SHOWCASE)
    }
}
