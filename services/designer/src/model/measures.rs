//! Turns the model's bounds into ranges, by the same rules as the builtin reader's.

use std::collections::BTreeSet;

use playproof_proto::{Demand, Problem, Requirement, TICKS_PER_SECOND};

use super::reply::{self, Design, Measure};
use crate::amount::{Amount, Bound};
use crate::metrics::{self, Sort};
use crate::statement::{Ask, Origin, Want};
use crate::units::{Dimension, Scale};
use crate::vocabulary::Vocabulary;
use crate::{consistency, targets};

pub fn ask(measure: &Measure, design: &Design, vocabulary: &Vocabulary) -> Result<Ask, String> {
    let Measure { metric, value, up_to, .. } = measure;
    let (sort, unit) = (vocabulary.sort(metric), measure.unit.unit());
    let dimension = if let Sort::Quantity(dimension) = sort { dimension } else { Dimension::Number };
    if unit.is_some_and(|unit| unit.dimension() != dimension) {
        return Err(format!("the unit does not suit {metric}, which is a {}", &dimension.slot()[1..]));
    }
    if unit.is_some_and(|unit| unit.in_pixels()) && design.tile_size.is_none() {
        return Err("it is in pixels, so set `tile_size`".to_owned());
    }
    let bound = match measure.bound {
        reply::Bound::Exactly => Bound::Exactly,
        reply::Bound::About => Bound::About,
        reply::Bound::AtLeast => Bound::AtLeast,
        reply::Bound::MoreThan => Bound::MoreThan,
        reply::Bound::AtMost => Bound::AtMost,
        reply::Bound::LessThan => Bound::LessThan,
        reply::Bound::Between => {
            Bound::To(up_to.filter(|high| high > value).ok_or("`between` needs an `up_to` above `value`")?)
        }
    };
    let is_share = dimension == Dimension::Share && unit.is_none();
    let want = match (sort, bound, *value) {
        (_, Bound::Exactly | Bound::AtMost, 0.0) => Want::None,
        (_, Bound::MoreThan, 0.0) | (Sort::Feature, Bound::Exactly | Bound::AtLeast, 1.0) => Want::Some,
        (Sort::Feature, ..) => return Err(format!("{metric} is a feature, so it is exactly 1 or 0")),
        (_, Bound::AtLeast, 0.0) => return Err("every game has at least 0; ask for more".to_owned()),
        _ if *value < 0.0 => return Err("no metric is negative".to_owned()),
        _ if is_share && *value > 1.0 => return Err("a share is at most 1, or in percent".to_owned()),
        (Sort::Count | Sort::Number, ..) if value.fract() != 0.0 => {
            return Err("a count is a whole number".to_owned());
        }
        _ => Want::Amount(Amount { value: *value, bound, unit }),
    };
    Ok(Ask::new(metric, want))
}

/// One requirement for each metric.
pub fn settle(
    asks: &[(Origin, Ask)],
    design: &Design,
    vocabulary: &Vocabulary,
) -> Result<Vec<Requirement>, String> {
    let scale = Scale {
        tile_size: design.tile_size.unwrap_or(1.0),
        frame_rate: design.frame_rate.unwrap_or(TICKS_PER_SECOND.into()),
    };
    if scale.tile_size <= 0.0 || scale.frame_rate <= 0.0 {
        return Err("`tile_size` and `frame_rate` are null or above 0".to_owned());
    }
    let mend =
        |problem: Problem| format!("as you read it, {problem}. Read it another way, or refuse the doc");
    let asks: Vec<_> = asks.iter().map(|(origin, ask)| (origin, ask)).collect();
    let mut goals = targets::settle(&asks, vocabulary, scale).map_err(mend)?;
    consistency::check(&mut goals, &vocabulary.rules).map_err(mend)?;
    let requirements = goals.by_metric.iter().map(|(metric, goal)| Requirement {
        id: metrics::id(metric),
        line: goal.origin.line,
        text: goal.origin.text.clone(),
        demand: Demand::Measure(goal.target(vocabulary, vocabulary.template.manifest().metric(metric))),
    });
    Ok(requirements.collect())
}

/// The stock checks that these requirements rule out.
pub fn not_applicable(requirements: &[Requirement], vocabulary: &Vocabulary) -> BTreeSet<String> {
    let ruled_out = requirements.iter().filter_map(|requirement| {
        let Demand::Measure(target) = &requirement.demand else { return None };
        match target.accepts(0.0) {
            false => vocabulary.rules.not_applicable_with.get(&target.metric),
            true => {
                vocabulary.rules.not_applicable_without.get(&target.metric).filter(|_| !target.accepts(1.0))
            }
        }
    });
    ruled_out.flatten().cloned().collect()
}
