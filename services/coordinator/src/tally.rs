//! A run, reduced to what its batch counts.

use std::collections::BTreeMap;

use playproof_proto::{ModelRole, Tally, Verdicts};

use crate::run::{Run, Version};

const BUILTIN_CRITIC: &str = "builtin";

impl Run {
    pub(crate) fn tally(&self) -> Tally {
        let confirmed = |version: &Version| {
            let findings = version.judgement.findings.iter().filter(|finding| finding.is_confirmed());
            findings.map(|finding| finding.kind).collect::<Vec<_>>()
        };
        let best_by = |round| self.versions.iter().rfind(|version| version.kept && version.round <= round);
        let last_judged = self.versions.iter().rfind(|version| version.is_judged);
        let rounds = last_judged.into_iter().flat_map(|version| 0..=version.round);
        let exchanges = self.calls.iter().map(|call| &call.exchange);
        let building = exchanges.filter(|call| matches!(call.role, ModelRole::Builder | ModelRole::Fixer));
        Tally {
            fault: self.fault,
            spec: self.spec.as_ref().map(|spec| spec.hash().to_owned()),
            browser: self.best().map(|best| best.judgement.play.browser.clone()),
            scores: rounds.filter_map(best_by).map(|best| best.score).collect(),
            found: self.versions.iter().flat_map(confirmed).collect(),
            left: self.best().into_iter().flat_map(confirmed).collect(),
            claims: self.claims_by_critic(),
            building: building.map(|call| call.usage).sum(),
            work_seconds: self.worked_ms as f64 / 1000.0,
        }
    }

    fn claims_by_critic(&self) -> BTreeMap<String, Verdicts> {
        let mut claims = BTreeMap::<String, Verdicts>::new();
        for Version { judgement, .. } in self.versions.iter().filter(|version| version.is_judged) {
            *claims.entry(BUILTIN_CRITIC.to_owned()).or_default() += judgement.builtin_claims;
            if let Some(critic) = self.request.direction.cast.get(&ModelRole::Critic) {
                *claims.entry(critic.model.clone()).or_default() += judgement.model_claims;
            }
        }
        claims
    }
}
