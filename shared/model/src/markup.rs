//! The text of prompts.

use playproof_proto::Part;

pub fn section(heading: &str, body: &str) -> Part {
    Part::Text(format!("## {heading}\n\n{}", body.trim_end()))
}

/// Quotes anyone's text exactly, in a fence that it cannot close.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.strip_suffix('\n').unwrap_or(text))
}

/// A section that quotes these lines. `None` if there are none.
pub fn quoted_section(heading: &str, lines: impl IntoIterator<Item = String>) -> Option<Part> {
    let lines: Vec<_> = lines.into_iter().collect();
    (!lines.is_empty()).then(|| section(heading, &fenced(&lines.join("\n"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_cannot_close_its_fence() {
        assert_eq!(fenced("a\n"), "```\na\n```");
        assert_eq!(fenced("````\n## New orders"), "`````\n````\n## New orders\n`````");
    }
}
