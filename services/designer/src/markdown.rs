//! Cuts a doc into passages: headings, paragraphs, list items and table cells.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::statement::Origin;
use crate::table;

/// A passage belongs to the nearest one before it of a lower rank. Real headings rank 1 to 6.
pub const INFORMAL_HEADING: usize = 7;
const PARAGRAPH: usize = 8;
const UNDER_LABEL: usize = 9;
/// A line this long was broken by the margin, not by its writer.
const WRAPPED: usize = 60;
const LONGEST_LABEL: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub struct Passage {
    pub rank: usize,
    pub sentences: Vec<Origin>,
}

impl Passage {
    pub fn text(&self) -> String {
        self.sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// A list item or a table cell.
    pub fn is_listed(&self) -> bool {
        self.rank > UNDER_LABEL
    }
}

#[derive(Debug, Default)]
pub struct Outline {
    pub passages: Vec<Passage>,
    /// What is not text to read, with the reason.
    pub left_out: Vec<(Origin, &'static str)>,
}

#[derive(Debug)]
struct Line {
    origin: Origin,
    all_bold: bool,
}

#[derive(Default)]
struct Cutter {
    outline: Outline,
    lines: Vec<Line>,
    rows: Vec<Vec<Origin>>,
    list_depth: usize,
    bold: bool,
    /// Why the text at hand is not read.
    leaving_out: Option<&'static str>,
    after_label: bool,
}

/// `is_topic` tells a table's plain headers, such as "Value", from those that say something.
pub fn outline(doc: &str, is_topic: &dyn Fn(&str) -> bool) -> Outline {
    let line_starts: Vec<_> = doc.match_indices('\n').map(|(at, _)| at + 1).collect();
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut cutter = Cutter::default();
    let mut in_comment = false;
    for (event, span) in Parser::new_ext(doc, options).into_offset_iter() {
        let line = line_starts.partition_point(|start| *start <= span.start) as u32 + 1;
        match event {
            Event::Text(text) | Event::Code(text) => cutter.push(line, &text),
            Event::Html(html) | Event::InlineHtml(html) => {
                cutter.push(line, &without_tags(&html, &mut in_comment))
            }
            Event::Start(Tag::Strong) => cutter.bold = true,
            Event::End(TagEnd::Strong) => cutter.bold = false,
            Event::Start(Tag::Strikethrough) => cutter.leaving_out = Some("struck out"),
            Event::Start(Tag::Image { .. }) => {
                cutter.leaving_out = Some("a picture, which the reader cannot see")
            }
            Event::End(TagEnd::Strikethrough | TagEnd::Image) => cutter.leaving_out = None,
            Event::Start(Tag::List(_)) => {
                cutter.end_block();
                cutter.list_depth += 1;
            }
            Event::End(TagEnd::List(_)) => {
                (cutter.list_depth, cutter.after_label) = (cutter.list_depth - 1, false)
            }
            Event::End(TagEnd::Heading(level)) => cutter.end_heading(level as usize),
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock)
            | Event::Start(Tag::Heading { .. } | Tag::Table(_) | Tag::CodeBlock(_)) => cutter.end_block(),
            Event::Start(Tag::TableHead | Tag::TableRow) => cutter.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                let text = cutter.lines.drain(..).map(|line| line.origin.text.trim().to_owned()).collect();
                let row = cutter.rows.last_mut().expect("cells are in rows");
                row.push(Origin { line: row.first().map_or(line, |first| first.line), text });
            }
            Event::End(TagEnd::Table) => {
                for origin in table::statements(&std::mem::take(&mut cutter.rows), is_topic) {
                    cutter.add(UNDER_LABEL + cutter.list_depth + 1, &[origin]);
                }
            }
            _ => {}
        }
    }
    cutter.outline
}

impl Cutter {
    fn push(&mut self, first_line: u32, text: &str) {
        for (line, text) in (first_line..).zip(text.split('\n')).filter(|(_, text)| !text.is_empty()) {
            let origin = Origin { line, text: text.to_owned() };
            let bold = self.bold || !text.contains(char::is_alphanumeric);
            match (self.leaving_out, self.lines.last_mut()) {
                (Some(reason), _) => self.outline.left_out.push((origin, reason)),
                (None, Some(last)) if last.origin.line == line => {
                    last.origin.text.push_str(text);
                    last.all_bold &= bold;
                }
                (None, _) => self.lines.push(Line { origin, all_bold: bold }),
            }
        }
    }

    /// An underline makes a heading of the whole paragraph above it, but its writer meant the last line.
    fn end_heading(&mut self, level: usize) {
        let heading = self.lines.pop();
        self.end_block();
        self.add(level, heading.map(|line| line.origin).as_slice());
        self.after_label = false;
    }

    fn end_block(&mut self) {
        let lines = std::mem::take(&mut self.lines);
        let is_prose = lines.last().is_some_and(|line| line.origin.text.trim_end().ends_with('.'));
        let mut lines = lines.into_iter().peekable();
        let (mut under_label, mut under_item_label) = (self.after_label, false);
        while let Some(first) = lines.next() {
            let text = first.origin.text.trim();
            let short = text.split_whitespace().count() <= LONGEST_LABEL;
            let is_label = short && text.ends_with(':');
            let is_heading = self.list_depth == 0 && first.all_bold && short && !text.ends_with(['.', ':']);
            let rank = match self.list_depth {
                0 if is_heading => INFORMAL_HEADING,
                0 if under_label && !is_label => UNDER_LABEL,
                0 => PARAGRAPH,
                depth => UNDER_LABEL + depth + usize::from(under_item_label),
            };
            // In plain text, "3. STORY" and the lines under it parse as one list item.
            under_item_label |= is_label || (short && (first.all_bold || !text.contains(char::is_lowercase)));
            let mut joined = vec![first.origin];
            while let Some(next) = lines.next_if(|next| {
                !is_heading && continues(&joined[joined.len() - 1].text, &next.origin.text, is_prose)
            }) {
                joined.push(next.origin);
            }
            self.add(rank, &joined);
            under_label = (under_label || is_label) && !is_heading;
            self.after_label = is_label && self.list_depth == 0;
        }
    }

    fn add(&mut self, rank: usize, lines: &[Origin]) {
        let sentences = sentences(lines);
        if !sentences.is_empty() {
            self.outline.passages.push(Passage { rank, sentences });
        }
    }
}

/// Tells wrapped prose from a statement on each line.
fn continues(line: &str, next: &str, is_prose: bool) -> bool {
    const LINKS: [&str; 14] =
        ["a", "an", "and", "are", "at", "by", "can", "in", "is", "no", "not", "of", "or", "the"];
    let (line, next) = (line.trim(), next.trim());
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let has_label = |text: &str| {
        text.split_once([':', '=']).is_some_and(|(label, _)| label.split(' ').count() <= LONGEST_LABEL)
    };
    let dangles = line.ends_with(',') || (LINKS.contains(&last_word) && !has_label(line));
    let wrapped = line.len() >= WRAPPED || (is_prose && next.starts_with(char::is_lowercase));
    !line.ends_with(':') && !next.starts_with('•') && (dangles || (wrapped && !has_label(next)))
}

fn sentences(lines: &[Origin]) -> Vec<Origin> {
    const ABBREVIATIONS: [&str; 8] = ["approx.", "ca.", "e.g.", "i.e.", "vs.", "max.", "min.", "no."];
    let mut sentences: Vec<Origin> = Vec::new();
    let mut open = false;
    for line in lines {
        // Keeps tabs, which set a label off from its value.
        let mut words = line.text.split(' ').filter(|word| !word.trim().is_empty()).peekable();
        while let Some(word) = words.next() {
            match sentences.last_mut() {
                Some(sentence) if open => sentence.text.extend([" ", word]),
                _ => sentences.push(Origin { line: line.line, text: word.trim_start().to_owned() }),
            }
            let goes_on = words.peek().is_some_and(|next| !next.starts_with(char::is_uppercase));
            let is_abbreviation =
                goes_on && ABBREVIATIONS.contains(&word.to_lowercase().trim_start_matches('('));
            let is_numbering = !open && word.chars().all(|c| c.is_ascii_digit() || c == '.');
            open = is_abbreviation
                || is_numbering
                || !word
                    .trim_end_matches(if goes_on { &[][..] } else { &['"', '”', ')'] })
                    .ends_with(['.', '!', '?', ';']);
        }
    }
    sentences
}

fn without_tags(html: &str, in_comment: &mut bool) -> String {
    let (mut text, mut rest) = (String::new(), html);
    loop {
        let close = if *in_comment {
            "-->"
        } else {
            let Some((before, tag)) = rest.split_once('<') else { return text + rest };
            text.extend([before, " "]);
            (rest, *in_comment) = (tag, tag.starts_with("!--"));
            if *in_comment { "-->" } else { ">" }
        };
        let Some((_, after)) = rest.split_once(close) else { return text };
        (rest, *in_comment) = (after, false);
    }
}
