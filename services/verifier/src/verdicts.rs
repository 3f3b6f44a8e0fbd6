//! Counts what became of a critic's claims. The findings cannot tell: they are merged by cause, and capped.

use playproof_proto::web::Ruling;
use playproof_proto::{Claim, Verdicts};

use crate::docket::{Origin, clip};
use crate::findings::Heard;

/// A claim that repeats a detection shares its ruling. One that was never heard is left out.
pub fn count<'a>(claims: impl Iterator<Item = &'a Claim>, heard: &[Heard]) -> Verdicts {
    let mut verdicts = Verdicts::default();
    for claim in claims {
        let subject = clip(&claim.subject);
        let alike = heard.iter().filter(|Heard { charge, .. }| {
            charge.origin != Origin::Earlier
                && (charge.claim.kind, clip(&charge.claim.subject)) == (claim.kind, subject.clone())
        });
        let closest =
            alike.max_by_key(|heard| (heard.charge.claim == *claim, heard.charge.claim.test == claim.test));
        match closest.map(|heard| &heard.ruling) {
            Some(Ruling::Shown { .. }) => verdicts.confirmed += 1,
            Some(Ruling::Absent { .. }) => verdicts.contradicted += 1,
            Some(Ruling::Undecided { .. }) => verdicts.unverifiable += 1,
            None => {}
        }
    }
    verdicts
}
