//! What a template says about itself, in its `manifest.yaml`.

use std::collections::BTreeMap;

use playproof_proto::{Shape, Slot};
use serde::Deserialize;
use serde_saphyr::UserMessageFormatter;

use crate::assemble::MANIFEST;
use crate::{Files, embedded};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub description: String,
    /// The kit is only a skeleton, of which a model must make the game.
    #[serde(default)]
    pub needs_model: bool,
    /// The page to open, within `game/`.
    pub entry: String,
    pub data: DataFile,
    /// The files and folders of a game that a model is always shown.
    #[serde(default)]
    pub essential: Vec<String>,
    /// Scripts of `templates/common/game`, which a game gets in its folder `common`.
    #[serde(default)]
    pub common: Vec<String>,
    /// By path within a game: `npm:NAME@VERSION/PATH`.
    #[serde(default)]
    pub packages: BTreeMap<String, String>,
    /// Where the game can draw generated art, by name.
    #[serde(default)]
    pub assets: BTreeMap<String, Slot>,
    pub scripts: Scripts,
    /// By name. A name that ends in `*` stands for every name that begins like it.
    pub metrics: BTreeMap<String, Metric>,
}

/// The one file that differs between a kit's games.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DataFile {
    pub file: String,
    /// The global that the file defines.
    pub variable: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scripts {
    pub module: String,
    /// Classic scripts of the game, whose globals the module uses.
    #[serde(default)]
    pub preload: Vec<String>,
    /// A classic script that works out the template's own metrics from telemetry.
    pub measure: Option<String>,
}

/// The values that the kit can build, in tiles, seconds or counts.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metric {
    pub min: f64,
    pub max: f64,
    pub default: f64,
    /// The tuning parameters that move it.
    #[serde(default)]
    pub tuning: Vec<String>,
    /// A template gives these three for a metric of its own.
    pub meaning: Option<String>,
    sort: Option<Sort>,
    tolerance: Option<f64>,
}

/// A metric that Playproof measures in any game.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub meaning: Option<String>,
    sort: Sort,
    tolerance: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// 1 or 0.
    Feature,
    /// A total over the whole game.
    Count,
    /// Only says that something happened.
    Counter,
    /// A whole number that is no total.
    Number,
    Length,
    Speed,
    Acceleration,
    Time,
    /// From 0 to 1.
    Share,
}

impl Manifest {
    pub(crate) fn read(files: &Files) -> Result<Self, String> {
        let yaml = files.get(MANIFEST).ok_or_else(|| format!("it has no file {MANIFEST}"))?;
        let mut manifest: Self = serde_saphyr::from_slice(yaml).map_err(|error| {
            format!(
                "{MANIFEST} is not valid: {}",
                error.without_snippet().render_with_formatter(&UserMessageFormatter)
            )
        })?;
        for (name, metric) in &mut manifest.metrics {
            metric
                .define(name, &manifest.scripts)
                .map_err(|cause| format!("the metric {name} in {MANIFEST} {cause}"))?;
        }
        for (name, slot) in &manifest.assets {
            check_slot(name, slot).map_err(|cause| format!("the asset {name} in {MANIFEST} {cause}"))?;
        }
        Ok(manifest)
    }

    /// `None` for a metric that the kit cannot build.
    pub fn metric(&self, name: &str) -> Option<&Metric> {
        find(&self.metrics, name)
    }

    pub fn sort(&self, metric: &str) -> Sort {
        let own = self.metric(metric).and_then(|metric| metric.sort);
        own.or(stock(metric).map(|stock| stock.sort)).unwrap_or(Sort::Feature)
    }

    /// The share by which a measurement may miss a stated value, if the metric has one of its own.
    pub fn tolerance(&self, metric: &str) -> Option<f64> {
        self.metric(metric).and_then(|metric| metric.tolerance).or(stock(metric)?.tolerance)
    }

    /// Whether the template's `measure` script gives it.
    pub fn is_own(&self, metric: &str) -> bool {
        self.metric(metric).is_some() && stock(metric).is_none()
    }
}

impl Metric {
    fn define(&mut self, name: &str, scripts: &Scripts) -> Result<(), &'static str> {
        if !(self.min.is_finite() && self.max.is_finite() && (self.min..=self.max).contains(&self.default)) {
            return Err("needs min <= default <= max");
        }
        if self.tolerance.is_some_and(|share| !(0.0..1.0).contains(&share)) {
            return Err("needs a `tolerance` from 0 to below 1");
        }
        match stock(name) {
            Some(_) if self.sort.is_some() => return Err("is measured by Playproof, so it takes no `sort`"),
            Some(stock) => self.meaning = self.meaning.take().or(stock.meaning.clone()),
            None if self.sort.is_some() && self.meaning.is_some() && scripts.measure.is_some() => {}
            None => {
                return Err(
                    "is not one that Playproof measures: check its spelling, or give it a `sort` and a \
                            `meaning`, and the template a `scripts.measure`",
                );
            }
        }
        Ok(())
    }
}

fn check_slot(name: &str, slot: &Slot) -> Result<(), &'static str> {
    let is_side = |pixels| (1..=2048).contains(&pixels);
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    match slot.shape {
        _ if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) => {
            Err("needs a name in snake_case")
        }
        Shape::Picture { width, height } | Shape::Sprite { width, height }
            if !(is_side(width) && is_side(height)) =>
        {
            Err("needs a width and a height from 1 to 2048")
        }
        Shape::Model { size, triangles } if !(size > 0.0 && size.is_finite() && triangles >= 100) => {
            Err("needs a size above 0, and at least 100 triangles")
        }
        _ => Ok(()),
    }
}

/// Whether it is one of Playproof's own metrics, and says yes or no.
pub fn is_feature(metric: &str) -> bool {
    stock(metric).is_some_and(|stock| stock.sort == Sort::Feature)
}

fn stock(metric: &str) -> Option<&'static Definition> {
    find(&embedded::METRICS, metric)
}

fn find<'a, T>(table: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    let covers = |pattern: &str| pattern.strip_suffix('*').is_some_and(|start| name.starts_with(start));
    table.get(name).or_else(|| table.iter().find(|(pattern, _)| covers(pattern)).map(|(_, value)| value))
}
