//! A design doc as a flat list of blocks that know their lines, so that each can stand beside its checks.
//! Only text and emphasis survive: links, pictures and HTML are shown as what they say.

use std::ops::Range;

use playproof_kit::is_feature;
use playproof_proto::{Demand, Requirement, SkippedLine, Spec};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;

/// A line this long was broken by the margin, and not by its writer.
const WRAPPED: usize = 60;

#[derive(Debug, Serialize)]
pub struct Doc {
    blocks: Vec<Block>,
    requirements: Vec<Requirement>,
    /// Ids of the requirements whose measured 1 or 0 means yes or no.
    features: Vec<String>,
    skipped: Vec<SkippedLine>,
    assumptions: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Block {
    kind: Kind,
    /// A heading's level, or the number of lists around it.
    depth: usize,
    /// The first and the last, from 1.
    lines: (usize, usize),
    /// One, unless it is a table's row.
    cells: Vec<Vec<(Style, String)>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Text,
    Heading,
    Item,
    Header,
    Row,
    Code,
}

/// Named as the HTML elements that show them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Style {
    Span,
    Strong,
    Em,
    Del,
    Code,
}

impl Doc {
    pub fn of(spec: Spec) -> Self {
        let Spec { doc, requirements, skipped, assumptions, .. } = spec;
        let features = requirements
            .iter()
            .filter(|asked| matches!(&asked.demand, Demand::Measure(target) if is_feature(&target.metric)))
            .map(|asked| asked.id.clone());
        Self { blocks: blocks(&doc), features: features.collect(), requirements, skipped, assumptions }
    }
}

#[derive(Default)]
struct Cutter {
    line_ends: Vec<usize>,
    blocks: Vec<Block>,
    /// Whether more text joins the last block.
    is_open: bool,
    kind: Kind,
    level: usize,
    lists: usize,
    styles: Vec<Style>,
}

fn blocks(doc: &str) -> Vec<Block> {
    let mut cutter =
        Cutter { line_ends: doc.match_indices('\n').map(|(at, _)| at).collect(), ..Cutter::default() };
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    for (event, range) in Parser::new_ext(doc, options).into_offset_iter() {
        cutter.take(event, range, doc);
    }
    cutter.blocks
}

impl Cutter {
    fn take(&mut self, event: Event, range: Range<usize>, doc: &str) {
        let line = self.line_ends.partition_point(|end| *end < range.start) + 1;
        let style = self.styles.last().copied().unwrap_or(Style::Span);
        match event {
            Event::Start(tag) => self.start(&tag, line),
            Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough) => drop(self.styles.pop()),
            Event::End(TagEnd::TableCell | TagEnd::Link | TagEnd::Image) => {}
            Event::End(end) => {
                self.lists -= usize::from(matches!(end, TagEnd::List(_)));
                self.begin(Kind::Text);
            }
            Event::Text(text) | Event::Html(text) if self.kind == Kind::Code => {
                for (offset, text) in text.lines().enumerate() {
                    self.add(Style::Span, text, line + offset);
                    self.is_open = false;
                }
            }
            Event::Text(text) | Event::InlineHtml(text) => self.add(style, &text, line),
            Event::Code(text) => self.add(Style::Code, &text, line),
            Event::SoftBreak
                if range.start - self.start_of(line) >= WRAPPED
                    || doc[range.end..].trim_start().starts_with(char::is_lowercase) =>
            {
                self.add(style, " ", line);
            }
            Event::SoftBreak | Event::HardBreak => self.begin(Kind::Text),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag, line: usize) {
        match tag {
            Tag::Strong => self.styles.push(Style::Strong),
            Tag::Emphasis => self.styles.push(Style::Em),
            Tag::Strikethrough => self.styles.push(Style::Del),
            Tag::List(_) => self.lists += 1,
            Tag::Item => self.begin(Kind::Item),
            Tag::TableHead => self.begin(Kind::Header),
            Tag::TableRow => self.begin(Kind::Row),
            Tag::TableCell => self.block(line).cells.push(Vec::new()),
            Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::MetadataBlock(_) => self.begin(Kind::Code),
            Tag::Heading { level, .. } => {
                self.level = *level as usize;
                self.begin(Kind::Heading);
            }
            _ => {}
        }
    }

    fn start_of(&self, line: usize) -> usize {
        line.checked_sub(2).map_or(0, |before| self.line_ends[before] + 1)
    }

    fn begin(&mut self, kind: Kind) {
        (self.kind, self.is_open) = (kind, false);
    }

    fn add(&mut self, style: Style, text: &str, line: usize) {
        let block = self.block(line);
        block.lines.1 = line;
        match block.cells.last_mut() {
            Some(cell) => cell.push((style, text.to_owned())),
            None => block.cells.push(vec![(style, text.to_owned())]),
        }
    }

    fn block(&mut self, line: usize) -> &mut Block {
        if !std::mem::replace(&mut self.is_open, true) {
            let depth = if self.kind == Kind::Heading { self.level } else { self.lists };
            self.blocks.push(Block { kind: self.kind, depth, lines: (line, line), cells: Vec::new() });
        }
        self.blocks.last_mut().expect("one is open")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_block_knows_its_lines() {
        let long = "word ".repeat(12) + "end";
        let doc = format!(
            "---\nseed: 3\ntheme: ice\n---\n## Rules\n{long}\nwraps.\nShort.\n\n- **Run** [fast](x)\n  - Jump\n\n\
             | A | B |\n|---|---|\n| 1 | |\n\n<script>\nalert()</script>\n"
        );
        let shown = blocks(&doc).into_iter().map(|Block { kind, depth, lines, cells }| {
            let cells: Vec<String> =
                cells.iter().map(|cell| cell.iter().map(|(_, text)| &**text).collect()).collect();
            format!("{kind:?} {depth} {lines:?} {}", cells.join("|"))
        });
        let expected = [
            "Code 0 (2, 2) seed: 3",
            "Code 0 (3, 3) theme: ice",
            "Heading 2 (5, 5) Rules",
            &format!("Text 0 (6, 7) {long} wraps."),
            "Text 0 (8, 8) Short.",
            "Item 1 (10, 10) Run fast",
            "Item 2 (11, 11) Jump",
            "Header 0 (13, 13) A|B",
            "Row 0 (15, 15) 1|",
            "Code 0 (17, 17) <script>",
            "Code 0 (18, 18) alert()</script>",
        ];
        assert_eq!(shown.collect::<Vec<_>>(), expected);
    }
}
