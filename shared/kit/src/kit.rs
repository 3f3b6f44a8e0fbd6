//! What a kit does: make a game's data from a spec, and repair it from findings.

use std::collections::BTreeMap;

use playproof_proto::web::Point;
use playproof_proto::{Demand, FindingKind, Spec, Tape};
use playproof_script::{Program, Script, ScriptError};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Files, Template};

/// The text of a data file, and what was built or changed.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Draft {
    pub source: String,
    pub notes: Vec<String>,
}

/// A confirmed finding, with what a script needs to act on it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fault {
    pub id: String,
    pub kind: FindingKind,
    pub subject: String,
    pub place: Option<Point>,
    pub tape: Option<Tape>,
    /// For a `spec_mismatch`: the metric, and its value in tiles, seconds or counts.
    pub metric: Option<String>,
    pub measured: Option<f64>,
}

/// A spec, as far as a kit can act on it.
#[derive(Serialize)]
struct Order<'a> {
    title: &'a str,
    style: &'a BTreeMap<String, String>,
    targets: BTreeMap<&'a str, Range>,
    /// As text, because JavaScript's numbers cannot hold every seed.
    seed: String,
}

#[derive(Serialize)]
struct Range {
    value: f64,
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Serialize)]
struct TunableFault<'a> {
    #[serde(flatten)]
    fault: &'a Fault,
    tuning: &'a [String],
}

impl Template {
    /// The files that every game of this kit has: all but the data file.
    pub fn game_files(&self) -> Files {
        self.files_in("game")
    }

    pub fn generate(&self, spec: &Spec, seed: u64) -> Result<Draft, ScriptError> {
        self.program().call("generate", (self.order(spec, seed),))
    }

    /// Evaluates a data file, which a person may have edited. The JSON keeps its keys in their order.
    pub fn read_data(&self, source: &[u8]) -> Result<Box<RawValue>, ScriptError> {
        let data = &self.manifest().data;
        Script { path: &data.file, source }.read_global(&data.variable)
    }

    /// What a data file holds, in coordinates, if the kit can say.
    pub fn survey(&self, source: &[u8]) -> Result<Option<String>, ScriptError> {
        self.program().call("survey", (self.read_data(source)?,))
    }

    /// Ways to take the next step in mending the faults, the most promising first.
    pub fn repair(
        &self,
        spec: &Spec,
        seed: u64,
        source: &[u8],
        faults: &[Fault],
    ) -> Result<Vec<Draft>, ScriptError> {
        let faults: Vec<_> = faults
            .iter()
            .map(|fault| {
                let metric = fault.metric.as_deref().and_then(|name| self.manifest().metric(name));
                TunableFault { fault, tuning: metric.map_or(&[], |metric| &metric.tuning) }
            })
            .collect();
        let arguments = (self.order(spec, seed), self.read_data(source)?, faults);
        self.program().call("repair", arguments).map(Option::unwrap_or_default)
    }

    fn program(&self) -> Program<'_> {
        let (scripts, files) = (&self.manifest().scripts, &self.0.files);
        let modules = files.iter().filter(|(path, _)| path.ends_with(".js"));
        Program {
            module: &scripts.module,
            modules: modules.map(|(path, source)| Script { path, source }).collect(),
            preload: scripts.preload.iter().map(|path| Script { path, source: &files[path] }).collect(),
        }
    }

    /// Requirements on one metric are met together.
    fn order<'a>(&self, spec: &'a Spec, seed: u64) -> Order<'a> {
        let mut targets = BTreeMap::<&str, Range>::new();
        for requirement in &spec.requirements {
            let Demand::Measure(target) = &requirement.demand else { continue };
            let Some(metric) = self.manifest().metric(&target.metric) else { continue };
            let buildable = |value: f64| value.clamp(metric.min, metric.max);
            let range =
                targets.entry(&target.metric).or_insert(Range { value: target.value, min: None, max: None });
            range.min = range.min.into_iter().chain(target.min.map(buildable)).reduce(f64::max);
            range.max = range.max.into_iter().chain(target.max.map(buildable)).reduce(f64::min);
            range.value =
                range.value.max(range.min.unwrap_or(metric.min)).min(range.max.unwrap_or(metric.max));
        }
        Order { title: &spec.title, style: &spec.style, targets, seed: seed.to_string() }
    }
}
