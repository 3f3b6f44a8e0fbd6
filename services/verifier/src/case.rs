//! What the playtest settles by itself, with no further play.

use playproof_proto::web::{
    Approach, FALSE_WIN, Persona, Playtest, Point, Reach, Ruling, Sighting, newbie_bar,
};
use playproof_proto::{CheckResult, Demand, FindingKind, Spec, Tape, Target};

use crate::checks::requirements::{Mark, mark};

const MAX_ITEMS: usize = 64;

/// The evidence about one version.
#[derive(Debug, Clone, Default)]
pub struct Case {
    pub spec: Spec,
    pub playtest: Playtest,
    /// The playtest of the best version so far.
    pub best: Option<Playtest>,
}

impl Case {
    /// Every fault that the playtest points to, whether or not a critic names it.
    pub fn detections(&self) -> Vec<Sighting> {
        let recorded = self.playtest.rulings.iter().map(|(_, ruling)| ruling.clone());
        let mut items: Vec<_> = self.playtest.search.items.keys().map(|id| self.item(id)).collect();
        // The soonest met are the least likely to lie beyond some other fault.
        items.sort_by_key(|ruling| ruling.sighting().map_or(u32::MAX, |sighting| sighting.tape.ticks));
        items.truncate(MAX_ITEMS);
        let requirements = self.targets().map(|(id, _)| self.requirement(id));
        let rulings = recorded.chain([self.goal(), self.difficulty()]).chain(items).chain(requirements);
        let shown = rulings.filter_map(|ruling| ruling.sighting().cloned());
        shown.chain(self.playtest.sightings.iter().cloned()).collect()
    }

    /// `None` when only a trial can tell.
    pub fn settle(&self, kind: FindingKind, subject: &str) -> Option<Ruling> {
        use FindingKind::*;
        if let Some(shown) = self.shown(kind, subject) {
            return Some(shown.clone());
        }
        if !self.playtest.booted {
            return Some(Ruling::undecided("the game does not start"));
        }
        match kind {
            BootFailure => Some(Ruling::absent("the game starts")),
            GoalUnreachable => Some(self.goal()),
            ItemUnreachable => Some(self.item(subject)),
            TooHard => Some(self.difficulty()),
            SpecMismatch => Some(self.requirement(subject)),
            RefreshRateDependent | TrivialWin => Some(self.recorded(kind)),
            Nondeterministic => Some(self.recorded(kind)).filter(|ruling| ruling.sighting().is_some()),
            Softlock if !self.playtest.is_won() => {
                Some(Ruling::undecided("no play has shown that the game can be won"))
            }
            InputIgnored if self.playtest.opening.is_none() && self.playtest.summary.reached_gameplay => {
                Some(Ruling::absent("the game declares no controls, and reacts to input"))
            }
            Other => Some(Ruling::undecided("it names no test that can be run")),
            RuntimeError | Hang | BlankScreen | InputIgnored | Softlock | OutOfBounds | InsideSolid
            | DeathLoop | FalseReport => None,
        }
    }

    /// The result of the playtest's own test for a kind.
    pub fn recorded(&self, kind: FindingKind) -> Ruling {
        let found = self.playtest.rulings.iter().find(|(tested, _)| *tested == kind);
        found.map_or_else(|| Ruling::undecided("it could not be tested"), |(_, ruling)| ruling.clone())
    }

    fn shown(&self, kind: FindingKind, subject: &str) -> Option<&Ruling> {
        let is_it = |seen: &Sighting| seen.kind == kind && seen.subject == subject;
        self.playtest
            .rulings
            .iter()
            .map(|(_, ruling)| ruling)
            .find(|ruling| ruling.sighting().is_some_and(is_it))
    }

    /// The doc's measurable requirements, by the id of their checks.
    pub fn targets(&self) -> impl Iterator<Item = (&str, &Target)> {
        self.spec.requirements.iter().filter_map(|requirement| match &requirement.demand {
            Demand::Measure(target) => Some((requirement.id.as_str(), target)),
            _ => None,
        })
    }

    pub fn applies(&self, check: &str) -> bool {
        !self.spec.not_applicable.contains(check)
    }

    /// Whether the solver came by this place, or stood over it where it has since been filled in.
    pub fn was_visited(&self, place: Point) -> bool {
        let body = self.playtest.body();
        self.playtest.search.visited.iter().any(|&(x, y)| {
            let (across, up) = ((f64::from(x) + 0.5 - place.x) / body, (f64::from(y) + 0.5 - place.y) / body);
            across.abs() <= 2.0 && (-2.0..=8.0).contains(&up)
        })
    }

    pub fn goal(&self) -> Ruling {
        if !self.applies("completable") {
            return Ruling::absent("the doc asks for no goal");
        }
        if self.shown(FindingKind::FalseReport, FALSE_WIN).is_some() {
            return Ruling::undecided("the game's report of a win cannot be trusted");
        }
        self.reach(&self.playtest.search.goal, FindingKind::GoalUnreachable, "goal", "The goal")
    }

    pub fn item(&self, id: &str) -> Ruling {
        let items = &self.playtest.search.items;
        if let Some(reach) = items.get(id) {
            return self.reach(reach, FindingKind::ItemUnreachable, id, &format!("Item {id}"));
        }
        if !self.playtest.is_won() {
            return Ruling::undecided("the solver saw no such item, and may not have seen the whole game");
        }
        let before = self.best.as_ref().map(|best| &best.search.items);
        let is_count_asked = self.targets().any(|(_, target)| {
            target.metric == "item_count" && mark(&self.playtest, target).result == CheckResult::Pass
        });
        match before.and_then(|before| Some((before.len(), before.get(id)?))) {
            Some((count, Reach::Unreachable { nearest, .. })) if items.len() < count && !is_count_asked => {
                let summary = format!("Item {id} was removed rather than made reachable");
                let evidence = format!("the best version has {count} items and this one {}", items.len());
                shown(FindingKind::ItemUnreachable, id, summary, &nearest.tape, Some(nearest.place), evidence)
            }
            _ => Ruling::absent("the game has no such item"),
        }
    }

    fn reach(&self, reach: &Reach, kind: FindingKind, subject: &str, name: &str) -> Ruling {
        match reach {
            Reach::Reached(tape) => {
                Ruling::absent(format!("a {:.1} s tape reaches it with real key presses", tape.seconds()))
            }
            Reach::Unreachable { nearest: Approach { tape, place, target }, resolution, states } => {
                let at = target.map(|target| format!(" at {}", position(target))).unwrap_or_default();
                let summary =
                    format!("{name}{at} cannot be reached; the nearest approach is {}", position(*place));
                let evidence = match resolution {
                    0.0 => format!("an exact search tried every move from all {states} states"),
                    _ => format!(
                        "the search ran out after {states} states, down to a resolution of {resolution:.2}"
                    ),
                };
                shown(kind, subject, summary, tape, Some(*place), evidence)
            }
            Reach::Undecided { nearest } => Ruling::undecided(format!(
                "the search spent its budget; its nearest approach was {}",
                position(nearest.place)
            )),
            Reach::NotSearched if self.playtest.opening.is_none() => {
                Ruling::undecided("the game reports no state, so it cannot be searched")
            }
            Reach::NotSearched => Ruling::undecided("the solver had nothing to search for"),
        }
    }

    pub fn difficulty(&self) -> Ruling {
        let Some(newbie) = self.playtest.persona(Persona::Newbie).filter(|newbie| newbie.episodes > 0) else {
            return Ruling::undecided("the newbie could not play this game");
        };
        let (bar, (low, high)) = (newbie_bar(&self.spec), newbie.interval);
        let evidence = format!(
            "the newbie won {} of {} episodes ({:.0}% to {:.0}%, against a bar of {:.0}%)",
            newbie.wins,
            newbie.episodes,
            low * 100.0,
            high * 100.0,
            bar * 100.0
        );
        if low >= bar {
            return Ruling::absent(evidence);
        }
        if high >= bar {
            return Ruling::undecided(evidence);
        }
        if !self.playtest.is_won() || !self.applies("fair_difficulty") {
            return Ruling::undecided(format!("{evidence}, but no win shows that a better player could"));
        }
        let place = newbie.deaths.first().map(|(place, _)| *place);
        let spot =
            place.map(|place| format!("; the hardest spot is {}", position(place))).unwrap_or_default();
        let summary = format!("A new player wins {} of {} attempts{spot}", newbie.wins, newbie.episodes);
        shown(FindingKind::TooHard, "newbie", summary, &newbie.tape, place, evidence)
    }

    fn requirement(&self, id: &str) -> Ruling {
        let Some((_, target)) = self.targets().find(|(check, _)| *check == id) else {
            return Ruling::undecided("the doc has no measurable requirement with this id");
        };
        let Mark { result, note, .. } = mark(&self.playtest, target);
        match result {
            CheckResult::Pass => Ruling::absent(note),
            CheckResult::Unknown | CheckResult::NotApplicable => Ruling::undecided(note),
            CheckResult::Fail => {
                let measurement = self.playtest.measurements.get(&target.metric);
                let tape =
                    measurement.and_then(|found| found.tape.as_ref()).unwrap_or(&self.playtest.showcase);
                shown(FindingKind::SpecMismatch, id, note, tape, None, "measured by play".to_owned())
            }
        }
    }
}

fn shown(
    kind: FindingKind,
    subject: &str,
    summary: String,
    tape: &Tape,
    place: Option<Point>,
    evidence: String,
) -> Ruling {
    let sighting = Sighting { kind, subject: subject.to_owned(), summary, tape: tape.clone(), place };
    Ruling::Shown { sighting, evidence }
}

fn position(place: Point) -> String {
    format!("({:.1}, {:.1})", place.x, place.y)
}
