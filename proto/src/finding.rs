//! What is said to be wrong with a version, and what the verifier made of it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::{Point, Sighting};
use crate::{File, Key, TICKS_PER_SECOND, Tape, content_hash};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    BootFailure,
    RuntimeError,
    Hang,
    BlankScreen,
    InputIgnored,
    Nondeterministic,
    RefreshRateDependent,
    GoalUnreachable,
    ItemUnreachable,
    Softlock,
    OutOfBounds,
    InsideSolid,
    DeathLoop,
    TrivialWin,
    TooHard,
    FalseReport,
    SpecMismatch,
    /// A claim that fits no other kind.
    Other,
}

impl FindingKind {
    /// The severity unless the doc says otherwise.
    pub fn severity(self) -> Severity {
        use FindingKind::*;
        match self {
            BootFailure | RuntimeError | Hang | BlankScreen | InputIgnored | GoalUnreachable | Softlock
            | DeathLoop | FalseReport => Severity::High,
            RefreshRateDependent | ItemUnreachable | OutOfBounds | InsideSolid | SpecMismatch => {
                Severity::Medium
            }
            Nondeterministic | TrivialWin | TooHard | Other => Severity::Low,
        }
    }

    /// Whether the subject of such a finding is a region of the world.
    pub fn is_about_a_place(self) -> bool {
        matches!(self, Self::Softlock | Self::OutOfBounds | Self::InsideSolid | Self::DeathLoop)
    }

    /// The id of the finding of this kind about `subject`.
    pub fn id(self, subject: &str) -> String {
        format!("{self}-{}", &content_hash(subject.as_bytes())[..8])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Low,
    Medium,
    High,
}

/// In the order that findings are ranked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Confirmed,
    Unverifiable,
    Contradicted,
}

macro_rules! display_as_serialized {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}
display_as_serialized!(
    FindingKind,
    Severity,
    Verdict,
    crate::Stage,
    crate::CheckResult,
    crate::RunState,
    crate::ModelRole
);

/// A hypothesis. It counts for nothing until the verifier has run its test.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    pub kind: FindingKind,
    /// What it is about: an item's id, a check's id, an error, a region. With the kind, it makes the finding's id.
    pub subject: String,
    pub summary: String,
    pub tape: Option<Key<Tape>>,
    /// First and last tick of the tape that show it.
    pub ticks: (u32, u32),
    pub place: Option<Point>,
    pub test: Test,
    /// Whether a model critic raised it.
    pub by_model: bool,
}

impl Claim {
    /// `tape` holds the sighting's tape.
    pub fn of(sighting: &Sighting, tape: Key<Tape>) -> Self {
        Self {
            kind: sighting.kind,
            subject: sighting.subject.clone(),
            summary: sighting.summary.clone(),
            tape: Some(tape),
            ticks: (0, sighting.tape.ticks),
            place: sighting.place,
            test: Test::BuiltIn,
            by_model: false,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// The test that belongs to the claim's kind.
    BuiltIn,
    /// True over the tape's telemetry when the claim holds.
    Cel(String),
    /// A matter of taste.
    None,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// The same in every version that has this fault.
    pub id: String,
    pub kind: FindingKind,
    pub subject: String,
    pub verdict: Verdict,
    pub severity: Severity,
    pub summary: String,
    /// Why it got this verdict.
    pub evidence: String,
    pub test: Test,
    pub tape: Option<Key<Tape>>,
    pub tick: Option<u32>,
    /// Where it happens; for something unreachable, the nearest approach.
    pub place: Option<Point>,
    pub clip: Option<Key<File>>,
    /// The best version so far never reached this place, so the fault is not a regression.
    pub on_new_ground: bool,
}

impl Finding {
    pub fn new(claim: Claim, verdict: Verdict, evidence: String) -> Self {
        Self {
            id: claim.kind.id(&claim.subject),
            kind: claim.kind,
            subject: claim.subject,
            verdict,
            severity: claim.kind.severity(),
            summary: claim.summary,
            evidence,
            test: claim.test,
            tick: claim.tape.is_some().then_some(claim.ticks.1),
            tape: claim.tape,
            place: claim.place,
            clip: None,
            on_new_ground: false,
        }
    }

    /// The ticks of its tape that are worth filming: the seconds up to the fault, and a moment after it.
    pub fn clip_ticks(&self) -> Option<(u32, u32)> {
        let last = match self.kind {
            FindingKind::BootFailure => 0,
            // Filming the tick that hangs would only wait for the watchdog again.
            FindingKind::Hang => self.tick?.saturating_sub(1),
            _ => self.tick?.saturating_add(TICKS_PER_SECOND),
        };
        (last > 0).then(|| (last.saturating_sub(5 * TICKS_PER_SECOND), last))
    }

    pub fn is_confirmed(&self) -> bool {
        self.verdict == Verdict::Confirmed
    }

    /// Whether it keeps a run from passing.
    pub fn is_blocking(&self) -> bool {
        self.is_confirmed() && self.severity > Severity::Low
    }
}
