//! Brings everything that a doc asks of each metric to one range.

use std::collections::BTreeMap;

use playproof_proto::{Problem, Target, Unit};

use crate::amount::Bound;
use crate::metrics::{self, Sort, TICK_AND_A_BIT};
use crate::statement::{Ask, Look, Origin, Scope, Want};
use crate::units::{Dimension, Scale};
use crate::vocabulary::Vocabulary;

/// Keeps a bound such as "at least 6 frames" clear of rounding.
const EPSILON: f64 = 1e-6;

#[derive(Debug, Clone)]
pub struct Goal<'a> {
    pub origin: &'a Origin,
    pub ask: &'a Ask,
    /// What the doc gave as the value, if it gave more than bounds.
    pub point: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    unit: Unit,
}

#[derive(Debug, Default)]
pub struct Goals<'a> {
    pub by_metric: BTreeMap<&'a str, Goal<'a>>,
    /// Lines that ask something of one part which they do not ask of the others.
    pub uneven: Vec<&'a Origin>,
}

pub fn settle<'a>(
    asks: &[(&'a Origin, &'a Ask)],
    vocabulary: &Vocabulary,
    scale: Scale,
) -> Result<Goals<'a>, Problem> {
    let mut by_metric: BTreeMap<&str, Vec<Goal>> = BTreeMap::new();
    for (origin, ask) in asks {
        by_metric.entry(&ask.metric).or_default().push(Goal::new(origin, ask, scale, vocabulary));
    }
    let mut goals = Goals::default();
    let mut parts = by_metric.remove(vocabulary.rules.parts.as_str()).map(agree).transpose()?.flatten();
    let part_count = parts.as_ref().and_then(|parts| parts.point.or(parts.min)).unwrap_or(1.0).ceil();
    // A count for each part becomes a total, which holds only for that many parts.
    if let Some(parts) = parts
        .as_mut()
        .filter(|_| asks.iter().any(|(_, ask)| matches!(ask.scope, Scope::EachPart | Scope::Part(_))))
    {
        parts.point = Some(part_count);
    }
    for (metric, stated) in by_metric {
        let whole = over_all_parts(stated, vocabulary.sort(metric), part_count, &mut goals.uneven)?;
        goals.by_metric.extend(agree(whole)?.map(|goal| (metric, goal)));
    }
    goals.by_metric.extend(parts.map(|parts| (parts.ask.metric.as_str(), parts)));
    Ok(goals)
}

/// Restates the goals for one metric as goals for the whole game.
fn over_all_parts<'a>(
    stated: Vec<Goal<'a>>,
    sort: Sort,
    part_count: f64,
    uneven: &mut Vec<&'a Origin>,
) -> Result<Vec<Goal<'a>>, Problem> {
    let is_count = sort == Sort::Count;
    let (mut whole, mut each, mut parts) = (Vec::new(), Vec::new(), BTreeMap::<u32, Vec<Goal>>::new());
    let mut sections = BTreeMap::<u32, Vec<Goal>>::new();
    for goal in stated {
        match goal.ask.scope {
            Scope::Section(line) if is_count => sections.entry(line).or_default().push(goal),
            Scope::Whole | Scope::Section(_) => whole.push(goal),
            Scope::EachPart => each.push(goal),
            Scope::Part(part) => parts.entry(part).or_default().push(goal),
        }
    }
    let as_one: Vec<_> = sections.values().flatten().cloned().collect();
    if agree(add_varieties(as_one.clone())).is_ok() {
        whole.extend(as_one);
    } else {
        let sections = agree_each(sections)?;
        uneven.extend(sections.iter().map(|section| section.origin));
        whole.extend(sections.into_iter().reduce(Goal::plus).map(Goal::or_more));
    }
    let parts = agree_each(parts)?;
    let covers_all = parts.len() as f64 >= part_count;
    if covers_all && parts.iter().all(|part| (part.min, part.max) == (parts[0].min, parts[0].max)) {
        each.extend(parts.into_iter().take(1));
    } else {
        uneven.extend(parts.iter().map(|part| part.origin));
        let mut present = parts.into_iter().filter(|part| part.is_present());
        let together = if is_count {
            present.reduce(Goal::plus)
        } else {
            present.next().filter(|part| part.ask.want == Want::Some)
        };
        whole.extend(together.map(|sum| if covers_all || !is_count { sum } else { sum.or_more() }));
    }
    let times = |value: Option<f64>| value.map(|value| if is_count { value * part_count } else { value });
    let each = add_varieties(each).into_iter().map(|goal| Goal {
        point: times(goal.point),
        min: times(goal.min),
        max: times(goal.max),
        ..goal
    });
    Ok(add_varieties(whole).into_iter().chain(each).collect())
}

fn agree_each(groups: BTreeMap<u32, Vec<Goal<'_>>>) -> Result<Vec<Goal<'_>>, Problem> {
    groups.into_values().filter_map(|group| agree(add_varieties(group)).transpose()).collect()
}

/// "3 slimes" and "2 beetles" are 5 patrollers, while "8 coins" said twice is 8.
fn add_varieties(goals: Vec<Goal<'_>>) -> Vec<Goal<'_>> {
    let (varied, mut plain): (Vec<_>, Vec<_>) =
        goals.into_iter().partition(|goal| goal.ask.variety.is_some());
    let mut distinct: Vec<Goal> = Vec::new();
    let mut repeats = Vec::new();
    for goal in varied {
        let repeats_one = distinct.iter().take(32).any(|other| {
            let look = |goal: &Goal| goal.ask.variety.clone().map(|look: Look| look.value);
            let same = goal.ask.variety == other.ask.variety
                || (look(&goal) == look(other) && goal.point == other.point);
            same && (goal.origin != other.origin
                || goal.point == other.point && goal.ask.variety == other.ask.variety)
        });
        if repeats_one { repeats.push(goal) } else { distinct.push(goal) }
    }
    if distinct.len() == 1 {
        plain.append(&mut repeats);
    }
    plain.extend(distinct.into_iter().reduce(Goal::plus));
    plain
}

/// The range that all of the goals allow. A tentative one that does not fit is dropped.
fn agree(mut goals: Vec<Goal<'_>>) -> Result<Option<Goal<'_>>, Problem> {
    goals.sort_by_key(|goal| {
        (goal.ask.tentative, goal.ask.want == Want::Some, goal.point.is_none(), goal.origin.line)
    });
    let mut goals = goals.into_iter();
    let Some(mut agreed) = goals.next() else { return Ok(None) };
    for goal in goals {
        let min = agreed.min.into_iter().chain(goal.min).reduce(f64::max);
        let max = agreed.max.into_iter().chain(goal.max).reduce(f64::min);
        let mut both = Goal { min, max, point: agreed.point.or(goal.point), ..agreed.clone() };
        let fits = min.zip(max).is_none_or(|(min, max)| min <= max)
            && agreed.point.zip(goal.point).is_none_or(|(a, b)| goal.allows(a) || agreed.allows(b));
        if !fits && !goal.ask.tentative {
            return Err(contradiction(
                &[&agreed, &goal],
                &format!("disagree about {}", metrics::id(&goal.ask.metric)),
            ));
        }
        if agreed.ask.want == Want::Some && goal.ask.want != Want::Some {
            (both.origin, both.unit) = (goal.origin, goal.unit);
        }
        if fits {
            agreed = both;
        }
    }
    Ok(Some(agreed))
}

pub fn contradiction(goals: &[&Goal], how: &str) -> Problem {
    let mut origins: Vec<_> = goals.iter().map(|goal| goal.origin).collect();
    origins.sort_by_key(|origin| origin.line);
    origins.dedup();
    let lines: Vec<_> =
        origins.iter().map(|origin| format!("line {} (\"{}\")", origin.line, origin.text)).collect();
    let cause = match &lines[..] {
        [line] => format!("the doc contradicts itself: the parts of {line} {how}"),
        _ => format!("the doc contradicts itself: {} {how}", lines.join(" and ")),
    };
    Problem::new(cause, "change or remove one of them")
}

impl<'a> Goal<'a> {
    fn new(origin: &'a Origin, ask: &'a Ask, scale: Scale, vocabulary: &Vocabulary) -> Self {
        let sort = vocabulary.sort(&ask.metric);
        let stated = if let Want::Amount(amount) = ask.want { amount.unit } else { None };
        let unit = stated.map_or_else(|| plain_unit(sort), |unit| unit.resolve(scale));
        let (point, min, max) = match (ask.want, sort) {
            (Want::Some, Sort::Feature) => (Some(1.0), Some(1.0), Some(1.0)),
            (Want::Some, Sort::Quantity(Dimension::Share)) => (None, Some(0.5), None),
            (Want::Some, Sort::Quantity(_)) => (None, Some(TICK_AND_A_BIT), None),
            (Want::Some, _) => (None, Some(1.0), None),
            (Want::None, _) => (Some(0.0), None, Some(vocabulary.tolerance(&ask.metric, 0.0))),
            (Want::Amount(amount), _) => {
                // Gravity is often written as negative, for down.
                let is_downward = sort == Sort::Quantity(Dimension::Acceleration);
                let value = if is_downward { amount.value.abs() } else { amount.value } / unit.scale;
                let slack = vocabulary.tolerance(&ask.metric, value.abs());
                let (step, give) = if sort.is_whole() { (1.0, 0.0) } else { (EPSILON, EPSILON) };
                let around = |slack: f64| (Some(value), Some(value - slack), Some(value + slack));
                match amount.bound {
                    Bound::Exactly if sort == Sort::Quantity(Dimension::Share) => {
                        (None, Some(value - slack), None)
                    }
                    Bound::Exactly => around(slack),
                    Bound::About if sort.is_whole() => around((value * 0.1).round()),
                    Bound::About => around(slack.max(value * 0.1)),
                    Bound::AtLeast => (None, Some(value - give), None),
                    Bound::MoreThan => (None, Some(value + step), None),
                    Bound::AtMost => (None, None, Some(value + give)),
                    Bound::LessThan => (None, None, Some(value - step)),
                    Bound::To(high) => (None, Some(value - give), Some(high / unit.scale + give)),
                }
            }
        };
        Self { origin, ask, point, min, max, unit }
    }

    fn plus(self, other: Self) -> Self {
        let add = |a: Option<f64>, b: Option<f64>| Some(a? + b?);
        let min = Some(self.min.unwrap_or(0.0) + other.min.unwrap_or(0.0));
        Self { point: add(self.point, other.point), min, max: add(self.max, other.max), ..self }
    }

    fn or_more(self) -> Self {
        Self { point: None, max: None, ..self }
    }

    fn allows(&self, value: f64) -> bool {
        self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value <= max)
    }

    pub fn is_present(&self) -> bool {
        self.point.or(self.min).is_some_and(|least| least > 0.0)
    }

    pub fn is_absent(&self) -> bool {
        self.point.or(self.max).is_some_and(|most| most <= 0.0)
    }

    /// Where the doc gives only bounds, the aim is the kit's usual value, moved well inside them.
    pub fn target(&self, vocabulary: &Vocabulary, buildable: Option<&playproof_kit::Metric>) -> Target {
        let metric = &self.ask.metric;
        let margin = |bound: f64| vocabulary.tolerance(metric, bound);
        let aim = match (self.point, self.min, self.max) {
            (Some(point), ..) => point,
            (None, Some(min), Some(max)) if matches!(vocabulary.sort(metric), Sort::Quantity(_)) => {
                min.midpoint(max)
            }
            (None, Some(min), Some(max)) => min.midpoint(max).ceil(),
            (None, min, max) => {
                let usual = buildable.map_or(min.or(max).unwrap_or(1.0), |range| range.default);
                usual
                    .max(min.map_or(0.0, |min| min + margin(min)))
                    .min(max.map_or(f64::MAX, |max| (max - margin(max)).max(0.0)))
            }
        };
        let nearest = buildable.map_or(aim, |range| aim.clamp(range.min, range.max));
        let value = if self.allows(nearest) { nearest } else { aim };
        let value = value.max(self.min.unwrap_or(value)).min(self.max.unwrap_or(f64::MAX));
        Target { metric: metric.clone(), value, min: self.min, max: self.max, unit: self.unit.clone() }
    }
}

fn plain_unit(sort: Sort) -> Unit {
    let name = match sort {
        Sort::Quantity(Dimension::Length) => "tiles",
        Sort::Quantity(Dimension::Speed) => "tiles/s",
        Sort::Quantity(Dimension::Acceleration) => "tiles/s²",
        Sort::Quantity(Dimension::Time) => "s",
        _ => "",
    };
    Unit { name: name.into(), scale: 1.0 }
}
