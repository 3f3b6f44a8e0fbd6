//! What can be seen to be wrong with a game's code before a browser starts.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use playproof_kit::{ScriptError, SyntaxCheck};
use regex::Regex;
use url::Url;

use crate::{Files, Texts, extension, is_page, is_script};

static SCRIPT_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?is)<!--.*?-->|<script\b((?:[^>"']|"[^"]*"|'[^']*')*)>(.*?)</script\s*>"#)
        .expect("it is valid")
});
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"([\w-]+)\s*=\s*("[^"]*"|'[^']*'|\S+)"#).expect("it is valid"));

/// A fault that the game had already is not the edit's, and may be this check's own mistake.
pub fn introduced(before: &Files, after: &Texts) -> Vec<String> {
    let mut found = faults(after);
    if !found.is_empty() {
        let known = faults(&before.texts);
        found.retain(|fault| !known.contains(fault));
    }
    for path in after.keys().filter(|path| is_script(path) && !before.texts.contains_key(*path)) {
        let name = path.rsplit('/').next().unwrap_or(path);
        if !after.iter().any(|(other, text)| other != path && text.contains(name)) {
            found.push(format!("nothing loads {path}; add a script tag for it to {}", before.game.entry));
        }
    }
    found
}

pub fn has_inline_script(page: &str) -> bool {
    script_tags(page).any(|tag| !tag.body.trim().is_empty())
}

fn faults(texts: &Texts) -> Vec<String> {
    let mut loaded = BTreeSet::new();
    let mut found = Vec::new();
    for (path, page) in texts.iter().filter(|(path, _)| is_page(path)) {
        match SyntaxCheck::new() {
            Ok(syntax) => found.extend(
                script_tags(page).filter_map(|tag| check_tag(&tag, path, texts, &syntax, &mut loaded).err()),
            ),
            Err(error) => found.push(invalid(path, error)),
        }
    }
    for (path, text) in texts.iter().filter(|(path, _)| !loaded.contains(*path)) {
        if is_script(path) {
            // No tag says which kind it is: it is imported, or a worker.
            let as_either =
                |syntax: SyntaxCheck| syntax.script(path, text).or_else(|_| syntax.module(path, text));
            found.extend(SyntaxCheck::new().and_then(as_either).err().map(|error| invalid(path, error)));
        } else if extension(path) == "json" {
            let error = serde_json::from_str::<serde::de::IgnoredAny>(text).err();
            found.extend(error.map(|error| format!("{path} would not be valid JSON: {error}")));
        }
    }
    found
}

fn check_tag(
    tag: &ScriptTag,
    page: &str,
    texts: &Texts,
    syntax: &SyntaxCheck,
    loaded: &mut BTreeSet<String>,
) -> Result<(), String> {
    let outside = |what: &str| format!("{page} loads {what} from outside the game, which has no network");
    let kind = tag.attribute("type").unwrap_or_default().to_ascii_lowercase();
    if kind == "importmap" && (tag.body.contains("://") || tag.body.contains("\"//")) {
        return Err(outside(&format!("what the import map {} names", tag.body.trim())));
    }
    let (path, source) = match tag.attribute("src") {
        Some(address) => {
            let path = resolve(page, address).ok_or_else(|| outside(address))?;
            let missing = || format!("{page} loads {path}, and there is no such file");
            let source = texts.get(&path).ok_or_else(missing)?.clone();
            loaded.insert(path.clone());
            (path, source)
        }
        // Blank lines keep an error's line number that of the page.
        None => (page.to_owned(), "\n".repeat(tag.lines_before) + tag.body),
    };
    let checked = match kind.as_str() {
        "" | "text/javascript" | "application/javascript" => syntax.script(&path, &source),
        "module" => syntax.module(&path, &source),
        _ => Ok(()),
    };
    checked.map_err(|error| invalid(&path, error))
}

fn invalid(path: &str, error: ScriptError) -> String {
    format!("after the edits, {path} has a syntax error: {error}")
}

/// The game's file at this address, or `None` for an address outside the game.
fn resolve(page: &str, address: &str) -> Option<String> {
    let root = Url::parse("http://game.invalid/").ok()?;
    let url = root.join(page).ok()?.join(address).ok().filter(|url| url.origin() == root.origin())?;
    Some(percent_decode_str(&url.path()[1..]).decode_utf8_lossy().into_owned())
}

struct ScriptTag<'a> {
    attributes: &'a str,
    body: &'a str,
    lines_before: usize,
}

fn script_tags(page: &str) -> impl Iterator<Item = ScriptTag<'_>> {
    let (mut counted_to, mut lines_before) = (0, 0);
    SCRIPT_TAG.captures_iter(page).filter_map(move |tag| {
        let (attributes, body) = (tag.get(1)?.as_str(), tag.get(2)?);
        lines_before += page[counted_to..body.start()].matches('\n').count();
        counted_to = body.start();
        Some(ScriptTag { attributes, body: body.as_str(), lines_before })
    })
}

impl ScriptTag<'_> {
    fn attribute(&self, name: &str) -> Option<&str> {
        let attribute =
            ATTRIBUTE.captures_iter(self.attributes).find(|pair| pair[1].eq_ignore_ascii_case(name))?;
        Some(attribute.get(2)?.as_str().trim_matches(['"', '\'']).trim())
    }
}
