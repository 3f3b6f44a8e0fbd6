//! A version as one file to hand on: a page that needs no server, or a zip for itch.io.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::LazyLock;

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use playproof_browser::Site;
use playproof_proto::{Problem, RunId};
use playproof_viewer::booth::first_place_for_a_script;
use regex::bytes::{Captures, Regex};
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const MANIFEST: &str = "playproof-manifest.json";
/// Browsers limit the length of a string, and the page holds all its files in one.
const PAGE_MEGABYTES: usize = 200;
/// itch.io's limits for a game that is played in the browser.
const ITCH_FILES: usize = 1000;
const ITCH_PATH: usize = 240;
const ITCH_FILE_MEGABYTES: usize = 200;

#[derive(Debug, Serialize)]
pub struct Origin<'a> {
    pub run: &'a RunId,
    pub version: usize,
    pub hash: &'a str,
}

pub struct Package {
    pub bytes: Bytes,
    /// What will not work as it does from a folder.
    pub warnings: Vec<String>,
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn manifest(origin: &Origin, files: &BTreeMap<String, Bytes>) -> Value {
    let hashes: BTreeMap<_, _> = files.iter().map(|(name, bytes)| (name, sha256(bytes))).collect();
    json!({ "run": origin.run, "version": origin.version, "hash": origin.hash, "sha256": hashes })
}

pub fn single_page(site: &Site, origin: &Origin) -> Result<Package> {
    let megabytes = site.files.values().chain(site.mapped.values()).map(Bytes::len).sum::<usize>() >> 20;
    if megabytes > PAGE_MEGABYTES {
        let cause = format!("the game has {megabytes} MB, and one page can hold {PAGE_MEGABYTES} MB");
        bail!(Problem::new(cause, "use --zip or --output"));
    }
    let packed = |(name, bytes): (&String, &Bytes)| {
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        (name.clone(), json!([kind.as_ref(), BASE64_STANDARD.encode(bytes)]))
    };
    let files: BTreeMap<_, _> = site.files.iter().chain(&site.mapped).map(packed).collect();
    // With no `<`, no name can end the element that holds it.
    let [manifest, game] =
        [manifest(origin, &site.files), json!({ "entry": site.entry_path(), "files": files })]
            .map(|data| data.to_string().replace('<', "\\u003c"));
    let page = &site.files[&site.entry];
    // Without a doctype of its own, a page is laid out by older rules.
    let doctype = if first_place_for_a_script(page) > "\u{feff}".len() { "<!doctype html>\n" } else { "" };
    let html = format!(
        "{doctype}<meta charset=\"utf-8\">\n<script type=\"application/json\" id=\"playproof-manifest\">{manifest}</script>\n\
         <script type=\"application/json\" id=\"playproof-files\">{game}</script>\n<script>\n{}</script>\n",
        include_str!("unpack.js")
    );
    Ok(Package { bytes: html.into(), warnings: beyond_one_page(site) })
}

fn beyond_one_page(site: &Site) -> Vec<String> {
    let signs = [
        (
            r#"Worker\([^;]{0,200}type["']?\s*:\s*["'`]module"#,
            "starts a module worker, which cannot import from one page",
        ),
        (r"new SharedWorker\(", "starts a shared worker, which one page cannot hold"),
        (
            r#"(?i)(?:<iframe[^>]*\ssrc|href|location)\s*=\s*["']?[\w./-]+\.html?\b"#,
            "opens another page, which is not reached from one file",
        ),
        (
            r#"location\.(?:assign|replace)\(["'`][\w./-]+\.html?\b"#,
            "opens another page, which is not reached from one file",
        ),
    ];
    let sources = || site.files.iter().filter(|(name, _)| **name == site.entry || name.ends_with("js"));
    let warning = |(pattern, what): (&str, &str)| {
        let sign = Regex::new(&format!("(?-u){pattern}")).expect("a valid pattern");
        sources()
            .find(|(_, source)| sign.is_match(source))
            .map(|(name, _)| format!("{name} {what}; use --zip if it needs that"))
    };
    signs.into_iter().filter_map(warning).collect()
}

/// The same version always gives the same bytes.
pub fn itch_zip(site: &Site, origin: &Origin) -> Result<Package> {
    let mut files = site.files.clone();
    let mut warnings: Vec<_> =
        site.mapped.keys().map(|url| format!("the game still loads {url} from there")).collect();
    files.insert("index.html".to_owned(), front_page(site).into());
    if site.entry != "index.html" && site.files.contains_key("index.html") {
        warnings.push(format!("itch.io opens index.html, so {} has taken its place", site.entry));
    }
    files.remove(MANIFEST);
    files.insert(MANIFEST.to_owned(), format!("{:#}\n", manifest(origin, &files)).into());
    if files.len() > ITCH_FILES {
        warnings.push(format!("it has {} files, and itch.io takes {ITCH_FILES}", files.len()));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in &files {
        if name.chars().count() > ITCH_PATH || bytes.len() >> 20 >= ITCH_FILE_MEGABYTES {
            warnings.push(format!(
                "{name} is past itch.io's limits of {ITCH_PATH} characters and {ITCH_FILE_MEGABYTES} MB"
            ));
        }
        zip.start_file(name, SimpleFileOptions::default().last_modified_time(zip::DateTime::default()))?;
        zip.write_all(bytes)?;
    }
    Ok(Package { bytes: zip.finish()?.into_inner().into(), warnings })
}

/// The entry as a page at the top of the zip. itch.io serves it below a path, so no address may start at the root.
fn front_page(site: &Site) -> Vec<u8> {
    static ROOTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i-u)(\s(?:src|href)=["'])(/[^/"'?#][^"'?#]*)"#).expect("a valid pattern")
    });
    let entry = site.entry_path();
    let folder = &entry[1..entry.rfind('/').unwrap_or_default() + 1];
    let up = "../".repeat(folder.matches('/').count());
    let page = ROOTED.replace_all(&site.files[&site.entry], |found: &Captures| {
        match site.locate(&String::from_utf8_lossy(&found[2])) {
            Some((name, _)) => [&found[1], up.as_bytes(), name.as_bytes()].concat(),
            None => found[0].to_vec(),
        }
    });
    let base = if folder.is_empty() { String::new() } else { format!("<base href=\"{folder}\">") };
    let (opening, rest) = page.split_at(first_place_for_a_script(&page));
    [opening, base.as_bytes(), rest].concat()
}
