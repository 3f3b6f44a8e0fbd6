//! Turns rulings into findings: one for each fault, under the id that it had before.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use playproof_proto::web::{Playtest, Point, Ruling};
use playproof_proto::{Claim, Finding, FindingKind, Severity, Verdict};

use crate::case::Case;
use crate::causes::{metric_for, root_cause};
use crate::docket::{Charge, Origin};

/// New findings of each kind. One that is known already is always listed, so that a baseline can hold it.
const MAX_CONFIRMED: usize = 32;
const MAX_UNCONFIRMED: usize = 8;

/// A charge after its test. When the ruling is `Shown`, `proven` says what was shown.
pub struct Heard {
    pub charge: Charge,
    pub ruling: Ruling,
    pub proven: Option<Claim>,
}

#[derive(Debug, Default)]
pub struct Findings {
    /// Confirmed first, then by severity.
    pub listed: Vec<Finding>,
    pub fixed: Vec<String>,
    /// Every confirmed fault, listed or not, with the id of the finding at its root.
    faults: Vec<(Finding, String)>,
}

impl Findings {
    pub fn new(case: &Case, heard: &[Heard]) -> Self {
        let earlier = || heard.iter().filter(|heard| heard.charge.origin == Origin::Earlier);
        let known: Vec<_> = earlier().map(|heard| &heard.charge.claim).collect();
        let mut all: Vec<Finding> = Vec::new();
        let mut found: Vec<_> = heard.iter().filter_map(|heard| finding(case, heard, &known)).collect();
        found.sort_by_key(|finding| finding.verdict);
        for finding in found {
            if !all
                .iter()
                .any(|other| is_about(&case.playtest, other, finding.kind, &finding.subject, finding.place))
            {
                all.push(finding);
            }
        }

        let (confirmed, open): (Vec<_>, Vec<_>) = all.into_iter().partition(Finding::is_confirmed);
        let is_back = |old: &Claim| {
            confirmed.iter().any(|now| is_about(&case.playtest, now, old.kind, &old.subject, old.place))
        };
        let gone = earlier().filter(|heard| is_gone(case, heard) && !is_back(&heard.charge.claim));
        let mut fixed: Vec<_> =
            gone.map(|heard| heard.charge.claim.kind.id(&heard.charge.claim.subject)).collect();
        fixed.sort();
        fixed.dedup();

        let faults: Vec<_> = confirmed
            .iter()
            .map(|fault| (fault.clone(), root_cause(case, fault, &confirmed).id.clone()))
            .collect();
        let roots = faults.iter().filter(|(fault, root)| fault.id == *root).map(|(fault, _)| fault.clone());
        let mut listed: Vec<_> = roots.chain(open).collect();
        let is_known = |finding: &Finding| known.iter().any(|old| old.kind.id(&old.subject) == finding.id);
        listed.sort_by_key(|finding| (finding.verdict, Reverse(finding.severity), finding.kind));
        let mut counts = BTreeMap::new();
        listed.retain(|finding| {
            if finding.is_confirmed() && is_known(finding) {
                return true;
            }
            let count = counts.entry((finding.verdict, finding.kind)).or_insert(0);
            *count += 1;
            *count <= if finding.is_confirmed() { MAX_CONFIRMED } else { MAX_UNCONFIRMED }
        });
        Self { listed, fixed, faults }
    }

    /// The listed findings at the root of the confirmed faults that match. `None` when no fault matches.
    pub fn blame(&self, matches: impl Fn(&Finding) -> bool) -> Option<Vec<&Finding>> {
        let roots: Vec<_> =
            self.faults.iter().filter(|(fault, _)| matches(fault)).map(|(_, root)| root).collect();
        let is_root = |finding: &&Finding| finding.is_confirmed() && roots.contains(&&finding.id);
        (!roots.is_empty()).then(|| self.listed.iter().filter(is_root).collect())
    }
}

fn is_about(
    playtest: &Playtest,
    finding: &Finding,
    kind: FindingKind,
    subject: &str,
    place: Option<Point>,
) -> bool {
    finding.kind == kind && playtest.is_same_fault(kind, (&finding.subject, finding.place), (subject, place))
}

fn finding(case: &Case, heard: &Heard, known: &[&Claim]) -> Option<Finding> {
    let Charge { claim, origin } = &heard.charge;
    let open = |verdict, evidence: &str| Some(Finding::new(claim.clone(), verdict, evidence.to_owned()));
    match (&heard.ruling, origin) {
        (Ruling::Shown { evidence, .. }, _) => Some(confirmed(case, heard.proven.clone()?, evidence, known)),
        (Ruling::Undecided { reason }, _) => open(Verdict::Unverifiable, reason),
        (Ruling::Absent { .. }, Origin::Earlier) if is_gone(case, heard) => None,
        (Ruling::Absent { .. }, Origin::Earlier) => {
            open(Verdict::Unverifiable, "no play reached the place where this was found")
        }
        (Ruling::Absent { .. }, Origin::Playtest) if !case.playtest.summary.deterministic => {
            open(Verdict::Unverifiable, "a bot met it, but this game does not replay exactly")
        }
        (Ruling::Absent { evidence, .. }, _) => open(Verdict::Contradicted, evidence),
    }
}

fn confirmed(case: &Case, mut claim: Claim, evidence: &str, known: &[&Claim]) -> Finding {
    // A fault keeps its id when an edit moves it a little, even into the next region.
    let is_same = |old: &&&Claim| {
        old.kind == claim.kind
            && case.playtest.is_same_fault(
                claim.kind,
                (&old.subject, old.place),
                (&claim.subject, claim.place),
            )
    };
    let old = known.iter().filter(is_same).min_by_key(|old| old.subject != claim.subject);
    if let Some(old) = old {
        claim.subject.clone_from(&old.subject);
    }
    let mut finding = Finding::new(claim, Verdict::Confirmed, evidence.to_owned());
    finding.on_new_ground = old.is_none() && is_on_new_ground(case, &finding);
    if case.targets().any(|(_, target)| Some(target.metric.as_str()) == metric_for(finding.kind)) {
        finding.severity = finding.severity.max(Severity::Medium);
    }
    finding
}

/// The fault is absent, and play was where it used to be.
fn is_gone(case: &Case, heard: &Heard) -> bool {
    let Claim { kind, place, .. } = &heard.charge.claim;
    let was_visited = || place.is_none_or(|place| case.was_visited(place));
    match heard.ruling {
        // A win that stops short of the old frontier may only have moved the goal.
        Ruling::Absent { .. } if *kind == FindingKind::GoalUnreachable => {
            let at = |&(x, y): &(i32, i32)| Some(Point { x: x.into(), y: y.into() });
            place.is_none()
                || case
                    .playtest
                    .search
                    .visited
                    .iter()
                    .any(|cell| case.playtest.is_same_place(at(cell), *place))
        }
        Ruling::Absent { reached, .. } => reached || place.is_some() && was_visited(),
        Ruling::Shown { .. } | Ruling::Undecided { .. } => false,
    }
}

fn is_on_new_ground(case: &Case, finding: &Finding) -> bool {
    let Some(best) = &case.best else { return false };
    if !best.summary.reached_gameplay {
        return finding.kind != FindingKind::BootFailure;
    }
    let needs_a_win =
        matches!(finding.kind, FindingKind::TooHard | FindingKind::TrivialWin | FindingKind::Softlock);
    if needs_a_win && !best.is_won() && case.playtest.is_won() {
        return true;
    }
    let Some(place) = finding.place else { return false };
    // Levels share coordinates, so a place says nothing once there are levels that the best version never saw.
    let has_new_levels = !best.is_won() && case.playtest.search.levels.len() > best.search.levels.len();
    let reach = 1.5 * best.body();
    let is_near = |&(x, y): &(i32, i32)| {
        (f64::from(x) + 0.5 - place.x).abs() <= reach && (f64::from(y) + 0.5 - place.y).abs() <= reach
    };
    has_new_levels
        || !best.search.visited.is_empty() && !best.is_won() && !best.search.visited.iter().any(is_near)
}
