//! Docs, games and models write much of what is printed. It must not command a terminal or a CI system, pass for
//! a line of ours, or spoil a file.

/// Control characters, those that turn the direction of what follows, and those that XML forbids.
fn is_harmful(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t'))
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

pub fn lines(text: &str) -> String {
    text.replace(is_harmful, " ")
}

/// For text from outside that stands within our own lines. GitHub Actions obeys a line that begins with `::`, and
/// it and Azure Pipelines obey `##[` and `##vso[` anywhere.
pub fn inline(text: &str) -> String {
    let text = lines(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.replace("##[", "## [").replace("##vso[", "## vso[");
    if text.starts_with("::") { text.replacen("::", ": :", 1) } else { text }
}

/// The same JSON value, with what is harmful written as escapes.
pub fn json(encoded: &str) -> String {
    let mut escaped = String::with_capacity(encoded.len());
    for c in encoded.chars() {
        match is_harmful(c) {
            true => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
            false => escaped.push(c),
        }
    }
    escaped.replace("##[", "##\\u005b").replace("##vso[", "##vso\\u005b")
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "\u{1b}\n ::error::a\r\nPASSED\u{9b}2J\u{202e}b\u{ffff}##[group]é";

    #[test]
    fn outside_text_becomes_one_inert_line() {
        assert_eq!(inline(HOSTILE), ": :error::a PASSED 2J b ## [group]é");
    }

    #[test]
    fn json_keeps_its_value() {
        let printed = json(&serde_json::to_string(HOSTILE).unwrap());
        assert!(!printed.contains(is_harmful) && !printed.contains("##["), "{printed}");
        assert_eq!(serde_json::from_str::<String>(&printed).unwrap(), HOSTILE);
    }
}
