//! Chooses which of a user's files make up their game, and reads them.
//!
//! Hidden files, and files that lie outside the folder behind a link, are never read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use bytes::Bytes;
use playproof_browser::{Site, preflight};
use playproof_proto::{Game, Key, Problem};
use playproof_settings::read_text;
use playproof_store::Blobs;
use walkdir::WalkDir;

use crate::references;

const MAX_FILES: usize = 10_000;
const MAX_MEGABYTES: u64 = 512;
/// In the order tried. The first may be a bundler's source, whose build is one of the others.
const USUAL_PAGES: [&str; 6] = [
    "index.html",
    "dist/index.html",
    "build/index.html",
    "public/index.html",
    "www/index.html",
    "docs/index.html",
];

#[derive(Debug, Default)]
pub struct Extras<'a> {
    pub entry: Option<&'a str>,
    pub adapter: Option<&'a Path>,
    /// Each is `URL=FILE`.
    pub map: &'a [String],
}

/// Reads the game, and refuses one that cannot run as it stands.
pub fn read_game(path: &Path, extras: &Extras) -> Result<Site> {
    let adapter = extras.adapter.map(|path| read_text(path, "adapter")).transpose()?.map(Bytes::from);
    let mapped = extras.map.iter().map(|pair| read_mapping(pair)).collect::<Result<_, _>>()?;
    let (mut folder, pages) = Folder::open(path, extras.entry)?;
    let mut site = Site { entry: String::new(), files: BTreeMap::new(), adapter, mapped };
    let mut first_problem = None;
    for page in pages {
        folder.add_with_references(&page)?;
        (site.entry, site.files) = (page, folder.files.clone());
        match preflight(&site) {
            Ok(()) => return Ok(site),
            Err(problem) => first_problem = first_problem.or(Some(problem)),
        }
    }
    Err(first_problem.expect("there is at least one page").into())
}

pub async fn store_game(site: Site, blobs: &Blobs) -> Result<(Key<Game>, String)> {
    let adapter = match site.adapter {
        Some(script) => Some(blobs.put_file(script, "js").await?),
        None => None,
    };
    let (files, mapped) = (blobs.put_files(site.files).await?, blobs.put_files(site.mapped).await?);
    let game = Game { entry: site.entry, files, adapter, mapped };
    Ok((blobs.put(&game).await?, game.hash()))
}

fn read_mapping(pair: &str) -> Result<(String, Bytes), Problem> {
    let hint = "write it as --map https://cdn.example/engine.js=lib/engine.js";
    // From the right, since a URL's query may hold `=` too.
    let (url, file) =
        pair.rsplit_once('=').ok_or_else(|| Problem::new(format!("--map {pair} names no file"), hint))?;
    let bytes = fs::read(file)
        .map_err(|error| Problem::new(format!("cannot read {file} for --map: {error}"), hint))?;
    Ok((url.to_owned(), bytes.into()))
}

struct Folder {
    /// With links resolved.
    root: PathBuf,
    files: BTreeMap<String, Bytes>,
    size: u64,
}

impl Folder {
    /// Returns the pages to try. A folder is taken whole; a lone page brings only what it refers to.
    fn open(path: &Path, entry: Option<&str>) -> Result<(Self, Vec<String>)> {
        let shown = path.display();
        let real = path.canonicalize().map_err(|error| {
            Problem::new(format!("cannot open the game {shown}: {error}"), "give a folder or an .html file")
        })?;
        if !real.is_dir() {
            let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if !is_page(&name) || entry.is_some() {
                let cause = format!(
                    "{shown} is not a folder{}",
                    if entry.is_some() { "" } else { " or an .html file" }
                );
                bail!(Problem::new(
                    cause,
                    "give the game's folder, and name its page with --entry if need be"
                ));
            }
            let root = real.parent().expect("a file lies in a folder").to_owned();
            return Ok((Self { root, files: BTreeMap::new(), size: 0 }, vec![name]));
        }
        let mut folder = Self { root: real, files: BTreeMap::new(), size: 0 };
        folder.add_tree("")?;
        let pages = folder.pages(entry).map_err(|cause| {
            let pages: Vec<_> = folder.files.keys().filter(|name| is_page(name)).take(8).cloned().collect();
            let hint = match pages.is_empty() {
                true => "build the game for the web first".to_owned(),
                false => format!("choose a page with --entry, such as {}", pages.join(", ")),
            };
            Problem::new(format!("{shown} {cause}"), hint)
        })?;
        Ok((folder, pages))
    }

    fn pages(&self, entry: Option<&str>) -> Result<Vec<String>, String> {
        if let Some(entry) = entry {
            let typed = references::join("", &entry.replace('\\', "/"));
            // Shell completion gives the page's path from the working folder, not from the game's.
            let completed = Path::new(entry).canonicalize().ok().and_then(|page| self.name_of(&page));
            let page = [typed, completed].into_iter().flatten().find(|page| self.files.contains_key(page));
            return page.map(|page| vec![page]).ok_or_else(|| format!("has no page {entry}"));
        }
        let named = |usual: &str| self.files.keys().find(|name| name.eq_ignore_ascii_case(usual)).cloned();
        let usual: Vec<String> = USUAL_PAGES.into_iter().filter_map(named).collect();
        let all: Vec<String> = self.files.keys().filter(|name| is_page(name)).cloned().collect();
        match (usual.is_empty(), all.len()) {
            (false, _) => Ok(usual),
            (true, 1) => Ok(all),
            (true, 0) => Err("has no .html page".to_owned()),
            (true, _) => Err("has several pages, and no index.html".to_owned()),
        }
    }

    /// Adds everything below `under`, but for installed packages. Returns the names.
    fn add_tree(&mut self, under: &str) -> Result<Vec<String>> {
        let root = self.root.clone();
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let stays_inside = !entry.path_is_symlink() || is_within(&root, entry.path());
            stays_inside && (entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules"))
        };
        let mut names = Vec::new();
        // The errors are broken links and loops of links, which hold nothing to serve.
        for entry in
            WalkDir::new(root.join(under)).follow_links(true).into_iter().filter_entry(is_wanted).flatten()
        {
            if let Some(name) = self.name_of(entry.path()).filter(|_| entry.file_type().is_file()) {
                self.add(&name)?;
                names.push(name);
            }
        }
        Ok(names)
    }

    /// Follows references from a page. That finds a lone page's files, and the packages that a folder uses.
    fn add_with_references(&mut self, page: &str) -> Result<()> {
        self.add(page)?;
        let (mut seen, mut to_scan) = (BTreeSet::from([page.to_owned()]), vec![page.to_owned()]);
        while let Some(name) = to_scan.pop() {
            for target in references::find(&self.root, page, &name, &self.files[&name]) {
                let path = self.root.join(&target);
                if !seen.insert(target.clone()) || !is_within(&self.root, &path) {
                    continue;
                }
                if path.is_dir() {
                    to_scan
                        .extend(self.add_tree(&target)?.into_iter().filter(|name| seen.insert(name.clone())));
                } else if path.is_file() {
                    self.add(&target)?;
                    to_scan.push(target);
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &str) -> Result<()> {
        if self.files.contains_key(name) {
            return Ok(());
        }
        let path = self.root.join(name);
        let unreadable =
            |error| Problem::new(format!("cannot read {}: {error}", path.display()), "check its permissions");
        self.size += path.metadata().map_err(unreadable)?.len();
        if self.files.len() >= MAX_FILES || self.size > MAX_MEGABYTES << 20 {
            let cause = format!(
                "the game in {} is over the limit of {MAX_FILES} files or {MAX_MEGABYTES} MB",
                self.root.display()
            );
            bail!(Problem::new(cause, "give the folder that holds only the built game, or its .html file"));
        }
        self.files.insert(name.to_owned(), fs::read(&path).map_err(unreadable)?.into());
        Ok(())
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        Some(path.strip_prefix(&self.root).ok()?.to_str()?.to_owned())
    }
}

fn is_page(name: &str) -> bool {
    mime_guess::from_path(name).first_raw() == Some("text/html")
}

/// Whether the path, with its links resolved, lies in the folder and is not hidden.
fn is_within(root: &Path, path: &Path) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    let Ok(inner) = real.strip_prefix(root) else { return false };
    // pnpm keeps packages in a hidden folder, and links to them.
    let inner = inner.strip_prefix("node_modules/.pnpm").unwrap_or(inner);
    !inner.iter().any(|part| part.to_string_lossy().starts_with('.'))
}
