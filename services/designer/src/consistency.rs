//! Contradictions between different metrics.

use playproof_proto::Problem;

use crate::targets::{Goal, Goals, contradiction};
use crate::vocabulary::Rules;

/// A tentative goal gives way; two firm ones are a refusal.
pub fn check(goals: &mut Goals, rules: &Rules) -> Result<(), Problem> {
    let needs = pairs(&rules.needs).map(|pair| (pair, Goal::is_absent as fn(&_) -> bool));
    for ((first, second), clashes) in
        needs.chain(pairs(&rules.excludes).map(|pair| (pair, Goal::is_present as _)))
    {
        let (Some(one), Some(other)) = (goals.by_metric.get(first), goals.by_metric.get(second)) else {
            continue;
        };
        if one.is_present() && clashes(other) {
            let Some(weaker) = [one, other].into_iter().find(|goal| goal.ask.tentative) else {
                return Err(contradiction(&[one, other], "cannot both hold"));
            };
            goals.by_metric.remove(weaker.ask.metric.as_str());
        }
    }
    let firm = |metric: &str| goals.by_metric.get(metric).filter(|goal| !goal.ask.tentative);
    for (total, parts) in rules.totals.iter().filter_map(|(total, parts)| Some((firm(total)?, parts))) {
        let parts: Vec<_> = parts.iter().filter_map(|part| firm(part)).collect();
        if total.max.is_some_and(|most| parts.iter().filter_map(|part| part.min).sum::<f64>() > most) {
            return Err(contradiction(&[parts, vec![total]].concat(), "do not add up"));
        }
    }
    for law in &rules.laws {
        let factors: Option<Vec<_>> =
            law.powers.iter().map(|(metric, power)| Some((firm(metric)?, *power))).collect();
        let Some((result, factors)) = firm(&law.metric).zip(factors) else { continue };
        let product = |bound: fn(&Goal) -> Option<f64>| {
            let powers = factors.iter().map(|(goal, power)| Some(bound(goal)?.powi((*power).into())));
            powers.product::<Option<f64>>().map(|product| law.times * product)
        };
        let too_high = product(|goal| goal.min).zip(result.max).is_some_and(|(least, most)| least > most);
        let too_low = product(|goal| goal.max).zip(result.min).is_some_and(|(most, least)| most < least);
        if too_high || too_low {
            let all: Vec<_> = factors.iter().map(|(goal, _)| *goal).chain([result]).collect();
            return Err(contradiction(&all, &format!("cannot all hold, since {}", law.since)));
        }
    }
    Ok(())
}

fn pairs(table: &std::collections::BTreeMap<String, Vec<String>>) -> impl Iterator<Item = (&str, &str)> {
    table
        .iter()
        .flat_map(|(first, seconds)| seconds.iter().map(move |second| (first.as_str(), second.as_str())))
}
