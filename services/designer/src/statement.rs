//! What a doc says, before its numbers are converted and compared.

use std::rc::Rc;

use crate::amount::Amount;

#[derive(Debug, Clone, PartialEq)]
pub struct Origin {
    pub line: u32,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    pub origin: Rc<Origin>,
    pub said: Said,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Said {
    Ask(Ask),
    Look(Look),
    /// True of every game of the kit, and measured by no metric.
    Given(String),
    /// What the kit lacks, as in "a boss".
    Lacks(String),
    /// A tool to build with. The user's own choice of template or game overrides it.
    Engine(String),
    /// The template's own genre.
    Genre,
    OtherGenre(String),
    TileSize(f64),
    FrameRate(f64),
    Unread(String),
    Skipped(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ask {
    pub metric: String,
    pub want: Want,
    pub scope: Scope,
    /// What was counted, when the doc was more exact than the metric: "slimes" among the patrollers.
    pub variety: Option<Look>,
    /// Gives way to other lines, and so never contradicts them.
    pub tentative: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Want {
    Some,
    None,
    Amount(Amount),
}

/// How much of the game a statement is about. A part is a level, or whatever else the template divides a game into.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Scope {
    #[default]
    Whole,
    EachPart,
    Part(u32),
    /// Under a heading that was not understood, on this line. It may be about the whole game, or a stretch of it.
    Section(u32),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    pub key: String,
    pub value: String,
    /// The doc's words for it, when they are not the kit's.
    pub stands_for: Option<String>,
    /// Used only when the doc asks for no other.
    pub hint: bool,
}

impl Said {
    pub fn tentative(self) -> Self {
        match self {
            Self::Ask(ask) => Self::Ask(Ask { tentative: true, ..ask }),
            other => other,
        }
    }
}

impl Ask {
    pub fn new(metric: &str, want: Want) -> Self {
        Self { metric: metric.to_owned(), want, scope: Scope::Whole, variety: None, tentative: false }
    }
}
