//! Marks the requirements that are no metric: expressions that some play must show, and the critic's ratings.

use playproof_proto::web::Ruling;
use playproof_proto::{Check, CheckResult, Claim, Demand, FEEL_RATING, Rating, Spec};

use super::check;
use crate::docket::Origin;
use crate::findings::Heard;

pub fn expressions(spec: &Spec) -> impl Iterator<Item = (&str, &str)> {
    spec.requirements.iter().filter_map(|requirement| match &requirement.demand {
        Demand::Holds { cel } => Some((requirement.id.as_str(), cel.as_str())),
        _ => None,
    })
}

/// `values` has the expression's value over each play, by the play's name.
pub fn mark_expression(check: &mut Check, cel: &str, values: &[(&str, Result<bool, String>)]) {
    let holder = values.iter().find(|(_, value)| *value == Ok(true));
    (check.result, check.note) = match (holder, values.iter().find_map(|(_, value)| value.as_ref().err())) {
        (Some((play, _)), _) => (CheckResult::Pass, format!("`{cel}` holds in the play of the {play}")),
        (None, Some(reason)) => (CheckResult::Unknown, format!("`{cel}` held in no play: {reason}")),
        // Bots that do not show a thing do not show that it cannot be done.
        (None, None) if playproof_expression::needs_replay(cel) => {
            (CheckResult::Unknown, format!("`{cel}` was false in each of {} plays", values.len()))
        }
        (None, None) => (CheckResult::Fail, format!("`{cel}` is false")),
    };
}

/// A rating can mark only what the spec leaves to the critic, and one check of feel.
pub fn apply_ratings(
    checks: &mut Vec<Check>,
    ratings: &[Rating],
    claims: &[Claim],
    heard: &[Heard],
    spec: &Spec,
) {
    let is_contradicted = |claim: &&Claim| {
        heard.iter().any(|Heard { charge, ruling, .. }| {
            let is_it = charge.origin == Origin::Critic
                && (charge.claim.kind, &charge.claim.subject) == (claim.kind, &claim.subject);
            is_it && matches!(ruling, Ruling::Absent { .. })
        })
    };
    let is_left_to_critic = |id: &str| {
        spec.requirements.iter().any(|asked| asked.id == id && matches!(asked.demand, Demand::Rated { .. }))
    };
    for rating in ratings {
        let footing = rating.rests_on.iter().filter_map(|index| claims.get(*index)).find(is_contradicted);
        let (result, note) = match (footing, rating.passes) {
            (Some(claim), _) => (
                CheckResult::Unknown,
                format!("the critic's rating rests on a contradicted claim: {}", claim.summary),
            ),
            (None, None) => (CheckResult::Unknown, rating.reason.clone()),
            (None, Some(passes)) => (
                if passes { CheckResult::Pass } else { CheckResult::Fail },
                format!("the critic's opinion: {}", rating.reason),
            ),
        };
        match checks.iter_mut().find(|check| check.id == rating.check) {
            Some(asked) if is_left_to_critic(&rating.check) => (asked.result, asked.note) = (result, note),
            None if rating.check == FEEL_RATING => checks.push(check(FEEL_RATING, "feel", result, note)),
            _ => {}
        }
    }
}
