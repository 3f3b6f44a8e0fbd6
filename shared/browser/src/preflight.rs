//! Refuses a site that cannot run here for a reason that is not a fault of the game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use playproof_proto::Problem;
use regex::Regex;
use serde::Deserialize;
use url::Url;

use crate::site::{Site, is_own};

const BUILD_FIRST: &str =
    "build the game, then test the built page: pass its folder, or `--entry dist/index.html`";
const NEEDS_COMPILING: &[&str] = &[".ts", ".tsx", ".jsx", ".mts", ".vue", ".svelte", ".coffee"];
const PACKAGE_HOSTS: &[&str] = &[
    "jsdelivr.net",
    "unpkg.com",
    "cdnjs.cloudflare.com",
    "esm.sh",
    "esm.run",
    "skypack.dev",
    "jspm.io",
    "ajax.googleapis.com",
    "code.jquery.com",
];

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static SCRIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)<!--.*?-->|<script\b([^>]*)>(.*?)</script"));
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([A-Za-z-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))"#));
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?ms)^\s*/\*.*?\*/|^\s*//[^\n]*"));
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?m)(?:^|;)\s*(?:import\s*|(?:import|export)\b[A-Za-z0-9_$*\s{},]*?\bfrom\s*)["']([^"'\s]+)["']"#,
    )
});
/// Engines and libraries that a game cannot run without, wherever they are hosted.
static ENGINE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(phaser|pixi(js)?|three(js)?|babylon(js)?|p5|kaboom|kaplay|playcanvas|matter|melonjs|excalibur|createjs|easeljs|aframe|crafty|kontra|cannon|planck|howler|tailwindcss|jquery|react|vue)\b",
    )
});
/// What package hosts serve that a game runs without.
static DECORATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)font|analytics|cookie|sentry|polyfill|shim|shiv|icons"));

pub fn preflight(site: &Site) -> Result<(), Problem> {
    let entry = &site.entry;
    let Some(page) = site.files.get(entry) else {
        return Err(Problem::new(
            format!("the game has no page {entry}"),
            "name the page with `--entry PAGE`",
        ));
    };
    let page = String::from_utf8_lossy(page);
    if page.contains("%PUBLIC_URL%") || NEEDS_COMPILING.iter().any(|end| entry.ends_with(end)) {
        return Err(unbuilt(entry, "it is a template for a bundler"));
    }
    let base = site.entry_url();
    let mut walk =
        Walk { site, import_map: BTreeMap::new(), seen: BTreeSet::new(), outside: BTreeSet::new() };
    for script in SCRIPT.captures_iter(&page) {
        let (Some(attributes), Some(body)) = (script.get(1), script.get(2)) else { continue };
        let kind = attribute(attributes.as_str(), "type").unwrap_or("text/javascript");
        let source = attribute(attributes.as_str(), "src").and_then(|source| base.join(source).ok());
        match (kind, source) {
            ("importmap", _) => walk.read_import_map(body.as_str(), &base),
            ("module", Some(url)) => {
                walk.tag(&url)?;
                walk.modules(vec![url])?;
            }
            ("module", None) => {
                let imports = walk.imports(body.as_str(), &base)?;
                walk.require(&imports);
                walk.modules(imports)?;
            }
            (kind, Some(url)) if kind.ends_with("javascript") => walk.tag(&url)?,
            _ => {}
        }
    }
    if walk.outside.is_empty() {
        return Ok(());
    }
    let flags: Vec<_> = walk.outside.iter().map(|url| format!("--map {url}=FILE")).collect();
    Err(Problem::new(
        format!(
            "{entry} loads {} from the network, which games cannot reach here",
            Vec::from_iter(walk.outside).join(" and ")
        ),
        format!("download a copy and pass `{}`", flags.join(" ")),
    ))
}

fn unbuilt(path: &str, why: &str) -> Problem {
    Problem::new(format!("{} is unbuilt source: {why}", path.trim_start_matches('/')), BUILD_FIRST)
}

fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    let found = ATTRIBUTE.captures_iter(attributes).find(|found| found[1].eq_ignore_ascii_case(name))?;
    found.iter().skip(2).flatten().next().map(|value| value.as_str())
}

fn check_language(url: &Url) -> Result<(), Problem> {
    match NEEDS_COMPILING.iter().find(|end| is_own(url) && url.path().ends_with(**end)) {
        Some(end) => Err(unbuilt(url.path(), &format!("browsers cannot run {end} files"))),
        None => Ok(()),
    }
}

/// Follows the scripts that the entry page loads.
struct Walk<'a> {
    site: &'a Site,
    import_map: BTreeMap<String, Url>,
    seen: BTreeSet<Url>,
    /// Scripts that the game needs from the network.
    outside: BTreeSet<String>,
}

impl Walk<'_> {
    fn read_import_map(&mut self, json: &str, base: &Url) {
        #[derive(Default, Deserialize)]
        struct ImportMap {
            imports: BTreeMap<String, String>,
        }
        let map: ImportMap = serde_json::from_str(json).unwrap_or_default();
        self.import_map
            .extend(map.imports.into_iter().filter_map(|(name, to)| Some((name, base.join(&to).ok()?))));
    }

    /// A script that a tag names may be an extra, such as a tracker.
    fn tag(&mut self, url: &Url) -> Result<(), Problem> {
        check_language(url)?;
        let host = url.host_str().unwrap_or_default();
        let is_library =
            ENGINE.is_match(url.as_str()) || PACKAGE_HOSTS.iter().any(|known| host.ends_with(known));
        // A page may fall back on a copy of its own.
        let name = url.path().rsplit('/').next().unwrap_or_default();
        let has_copy = self.site.files.keys().any(|path| path.rsplit('/').next() == Some(name));
        let is_needed = is_library && !has_copy && !DECORATION.is_match(url.path());
        if is_needed {
            self.require(std::slice::from_ref(url));
        }
        Ok(())
    }

    /// A missing import stops its importer.
    fn require(&mut self, urls: &[Url]) {
        let is_missing = |url: &&Url| url.has_host() && !is_own(url) && self.site.find(url).is_none();
        self.outside.extend(urls.iter().filter(is_missing).map(Url::to_string));
    }

    fn modules(&mut self, mut queue: Vec<Url>) -> Result<(), Problem> {
        while let Some(url) = queue.pop() {
            check_language(&url)?;
            if let Some((_, source)) = self.site.find(&url).filter(|_| self.seen.insert(url.clone())) {
                let imports = self.imports(&String::from_utf8_lossy(source), &url)?;
                self.require(&imports);
                queue.extend(imports);
            }
        }
        Ok(())
    }

    fn imports(&self, source: &str, importer: &Url) -> Result<Vec<Url>, Problem> {
        let code = COMMENT.replace_all(source, "");
        IMPORT.captures_iter(&code).map(|found| self.resolve(&found[1], importer)).collect()
    }

    fn resolve(&self, name: &str, importer: &Url) -> Result<Url, Problem> {
        let by_prefix = || {
            let mut prefixes = self.import_map.iter().rev().filter(|(prefix, _)| prefix.ends_with('/'));
            prefixes.find_map(|(prefix, to)| to.join(name.strip_prefix(prefix.as_str())?).ok())
        };
        let as_url =
            || if name.starts_with(['.', '/']) { importer.join(name).ok() } else { Url::parse(name).ok() };
        let url = self.import_map.get(name).cloned().or_else(by_prefix).or_else(as_url);
        let needs_bundler = |url: &Url| {
            let completes = |end: &&str| self.site.files.contains_key(&format!("{}{end}", &url.path()[1..]));
            is_own(url) && (url.path().ends_with(".css") || [".js", ".ts", "/index.js"].iter().any(completes))
        };
        url.filter(|url| !needs_bundler(url))
            .ok_or_else(|| unbuilt(importer.path(), &format!("only a bundler can import \"{name}\"")))
    }
}
