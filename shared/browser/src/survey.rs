//! What a game's source says before it runs. These are hints: play decides.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::site::Site;

/// Larger scripts hold an engine, which names every key.
const HAND_WRITTEN_BYTES: usize = 200_000;

static CONTRACT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)[."'](playproof|iterplay)["'\]\s]*(=|\?\?=|\|\|=|,)"#).expect("a valid pattern")
});
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    let named = r#"["'`](Key[A-Z]|Digit[0-9]|(?i:Arrow(?:Left|Right|Up|Down)|Space|Enter|Escape|Shift))"#;
    let compared =
        r#"(?i:key|code|which)[A-Za-z().]*\s*(?:===?|\[)\s*(?:["']([A-Za-z0-9 ])["']|([0-9]{2})\b)"#;
    let case = r#"case\s+(?:["']([A-Za-z0-9 ])["']|([0-9]{2}))\s*:"#;
    Regex::new(&format!("(?-u){named}|{compared}|{case}")).expect("a valid pattern")
});

#[derive(Debug)]
pub(crate) struct Survey {
    /// Whether a contract may yet appear in a page that has loaded without one.
    pub mentions_contract: bool,
}

impl Survey {
    pub fn of(site: &Site) -> Self {
        Self { mentions_contract: site.sources().any(|(_, source)| CONTRACT.is_match(source)) }
    }
}

/// The codes, `key` values and key numbers that the game's own scripts seem to test for.
pub(crate) fn mentioned_keys(site: &Site) -> BTreeSet<String> {
    let hand_written = site.sources().filter(|(_, source)| source.len() < HAND_WRITTEN_BYTES);
    hand_written
        .flat_map(|(_, source)| KEY.captures_iter(source))
        .filter_map(|found| found.iter().skip(1).flatten().next())
        .map(|name| String::from_utf8_lossy(name.as_bytes()).into_owned())
        .collect()
}
