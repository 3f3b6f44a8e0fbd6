//! The user's notes, which count as further lines of the doc and outrank the lines before them.

use crate::prose;
use crate::statement::{Ask, Said, Scope, Statement, Want};
use crate::vocabulary::Vocabulary;

/// The doc with one more line for each note, and line ends that every reader counts alike.
pub fn appended(doc: &str, notes: &[String]) -> String {
    let doc = doc.replace("\r\n", "\n").replace('\r', "\n");
    let lines = doc.lines().map(str::to_owned).chain(notes.iter().map(|note| one_line(note)));
    lines.map(|line| line + "\n").collect()
}

pub fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Each note is read alone, so that no heading or open list at the doc's end swallows it.
pub fn read(notes: &[String], doc_lines: usize, vocabulary: &Vocabulary, statements: &mut Vec<Statement>) {
    for (lines_before, note) in (doc_lines..).zip(notes) {
        let mut noted = prose::read(&("\n".repeat(lines_before) + &one_line(note)), vocabulary).statements;
        for Statement { said, .. } in statements.iter_mut() {
            if noted.iter().any(|later| overrides(&later.said, said)) {
                *said = Said::Skipped(format!("the note {:?} replaces it", one_line(note)));
            }
        }
        statements.append(&mut noted);
    }
}

fn overrides(later: &Said, earlier: &Said) -> bool {
    match (later, earlier) {
        (Said::Ask(later @ Ask { tentative: false, .. }), Said::Ask(earlier)) => {
            // "Coins give points" leaves "8 coins" standing.
            let differs = later.want != Want::Some || earlier.want == Want::None;
            let covers = later.scope == earlier.scope || !matches!(later.scope, Scope::Part(_));
            later.metric == earlier.metric && differs && covers
        }
        (Said::Look(later), Said::Look(earlier)) => {
            later.key == earlier.key && later.value != earlier.value && !later.hint
        }
        _ => false,
    }
}
