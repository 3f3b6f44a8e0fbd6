//! Asks a model for changes to a game. It may first ask, once, to read more files.

use std::collections::BTreeSet;
use std::fmt;

use playproof_kit::{Template, metrics_prompt, prompt};
use playproof_model::{Conversation, Edit, Halt, Question, fenced, quoted_section, section};
use playproof_proto::{ModelRole, Part, Spec};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Files, Patch, clipped};

/// The id of a change that no requirement or finding calls for.
pub const POLISH: &str = "polish";
const MAX_NOTES: usize = 40;
const MAX_NOTE_BYTES: usize = 500;
const MAX_SURVEY_BYTES: usize = 24 << 10;

#[derive(Debug)]
pub struct Commission<'a> {
    pub role: ModelRole,
    pub title: &'a str,
    pub system: String,
    pub files: &'a Files,
    /// The kit that the game was made from.
    pub template: Option<&'a Template>,
    /// The files to show whole, the most needed first.
    pub wanted: Vec<&'a str>,
    /// What is to be done. It follows the files.
    pub brief: Vec<Part>,
    /// What the notes may cite.
    pub ids: BTreeSet<String>,
}

#[derive(Debug)]
pub struct Proposal {
    pub patch: Patch,
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Note {
    /// The ids of what this change is for.
    pub ids: Vec<String>,
    /// The change, in one sentence.
    pub change: String,
}

#[derive(Deserialize, JsonSchema)]
struct Changes {
    /// Files that you must see before you can edit. Empty when you give edits.
    #[serde(default)]
    read: Vec<String>,
    #[serde(default)]
    edits: Vec<Edit>,
    #[serde(default)]
    notes: Vec<Note>,
}

enum Step {
    Read(Vec<Part>),
    Propose(Proposal),
}

impl Commission<'_> {
    /// One proposal for each variation of the brief, asked in parallel. `vet` may turn a proposal down.
    pub async fn propose(
        &self,
        conversation: &mut Conversation<'_>,
        variations: Vec<Option<Part>>,
        vet: impl Fn(&Proposal) -> Result<(), String>,
    ) -> Result<Vec<Result<Proposal, String>>, Halt> {
        let shared = Question {
            title: self.title.to_owned(),
            system: self.system.clone(),
            parts: [self.files.listing(&self.wanted), Vec::from_iter(self.survey()), self.brief.clone()]
                .concat(),
            workspace: Some(conversation.blobs.put(&self.files.game).await?),
        };
        let vary = |variation| Question {
            parts: [shared.parts.clone(), Vec::from_iter(variation)].concat(),
            ..shared.clone()
        };
        let questions: Vec<_> = variations.into_iter().map(vary).collect();
        let accept = |changes: Changes| {
            if changes.wants_to_read() {
                return Err("no more files can be read; give the edits, and leave `read` empty".to_owned());
            }
            let proposal = self.proposal(changes)?;
            vet(&proposal).map(|()| proposal)
        };
        let first = |changes: Changes| match changes.wants_to_read() {
            true => self.files.reading(&changes.read).map(Step::Read),
            false => accept(changes).map(Step::Propose),
        };
        let steps = conversation.ask_all(self.role, questions.clone(), first).await?;

        let mut again = Vec::new();
        for (mut question, step) in questions.into_iter().zip(&steps) {
            if let Ok(Step::Read(files)) = step {
                question.parts.extend(files.iter().cloned());
                question
                    .parts
                    .push(section("Now edit", "Those are the files that you asked for. Give the edits."));
                again.push(question);
            }
        }
        let mut later = conversation.ask_all(self.role, again, accept).await?.into_iter();
        let settle = |step: Result<Step, String>| match step? {
            Step::Propose(proposal) => Ok(proposal),
            Step::Read(_) => later.next().expect("each reader was asked again"),
        };
        Ok(steps.into_iter().map(settle).collect())
    }

    fn proposal(&self, Changes { edits, notes, .. }: Changes) -> Result<Proposal, String> {
        let noted = match notes.is_empty() && !edits.is_empty() {
            true => Err("`notes` is empty; say what each change is for".to_owned()),
            false => Note::check(&notes, &self.ids),
        };
        match (self.files.apply(&edits), noted) {
            (Ok(patch), Ok(())) => Ok(Proposal { patch, notes }),
            (patch, noted) => Err(Vec::from_iter(patch.err().into_iter().chain(noted.err())).join("\n\n")),
        }
    }

    /// Models cannot count the columns of a row of text. Data that cannot be evaluated has no survey.
    fn survey(&self) -> Option<Part> {
        let file = self.template?.manifest().data.file.as_str();
        let source = self.files.text(file).filter(|_| self.wanted.contains(&file))?;
        let survey = self.template?.survey(source.as_bytes()).ok()??;
        Some(section(&format!("Where things are in {file}"), &fenced(clipped(&survey, MAX_SURVEY_BYTES))))
    }
}

impl Changes {
    fn wants_to_read(&self) -> bool {
        self.edits.is_empty() && !self.read.is_empty()
    }
}

impl Note {
    pub fn check(notes: &[Self], known: &BTreeSet<String>) -> Result<(), String> {
        let ids = || known.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
        if notes.len() > MAX_NOTES || notes.iter().any(|note| note.ids.len() > known.len()) {
            return Err(format!("give at most {MAX_NOTES} notes, and each id once in a note"));
        }
        if let Some(id) = notes.iter().flat_map(|note| &note.ids).find(|id| !known.contains(*id)) {
            return Err(format!("{id:?} is not an id that you were given. The ids are: {}", ids()));
        }
        if notes.iter().any(|note| note.ids.is_empty() || note.change.trim().is_empty()) {
            return Err(format!("each note needs a `change` and at least one of these `ids`: {}", ids()));
        }
        Ok(())
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = clipped(&self.change, MAX_NOTE_BYTES).split_whitespace().collect();
        write!(f, "{}: {}", self.ids.join(", "), words.join(" ").replace(char::is_control, ""))
    }
}

/// A role's own prompt, and what every role that edits must know.
pub fn guidance(role: &str, template: Option<&Template>) -> String {
    let metrics = metrics_prompt(template.cloned().as_slice());
    let common = [prompt(role), prompt("editing"), prompt("contract"), &metrics, prompt("telemetry")];
    Vec::from_iter(common.into_iter().chain(template.map(Template::guide))).join("\n\n")
}

/// The doc, and the checks that it became.
pub fn design(spec: &Spec) -> Vec<Part> {
    let sections = [
        quoted_section("The design doc", spec.doc.lines().map(str::to_owned)),
        quoted_section("What the designer decided", spec.assumptions.iter().cloned()),
        quoted_section(
            "Slots that get generated art, if it can be made",
            spec.assets.iter().map(|asset| asset.name.clone()),
        ),
        quoted_section("Requirements, by id", spec.requirements.iter().map(ToString::to_string)),
        quoted_section(
            "What the solver steers by",
            spec.aims.iter().map(|(counter, value)| format!("counters.{counter}, toward {value}")),
        ),
        quoted_section(
            "The test interface: each must be true in the page, at any moment of play",
            spec.interface.iter().map(|(id, expression)| format!("interface.{id}: {expression}")),
        ),
    ];
    sections.into_iter().flatten().collect()
}
