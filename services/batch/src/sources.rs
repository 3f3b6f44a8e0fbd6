//! Finds the docs and games that a command's paths mean, and names each by its relative path.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use glob::MatchOptions;
use playproof_proto::Problem;
use walkdir::WalkDir;

use crate::briefs;

const DOCS: [&str; 3] = ["md", "markdown", "txt"];
const PAGES: [&str; 2] = ["html", "htm"];
const BRIEFS: [&str; 3] = ["jsonl", "ndjson", "json"];
/// Files about a folder, and not about a game.
const FURNITURE: [&str; 5] = ["readme", "license", "licence", "changelog", "contributing"];
const GAME_PAGES: [&str; 5] =
    ["index.html", "dist/index.html", "build/index.html", "public/index.html", "www/index.html"];
const WHAT_TO_GIVE: &str = "give docs (.md, .txt), games (.html, or a folder with index.html), folders of them, or a .jsonl file of briefs";

#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    /// Unique in a batch.
    pub name: String,
    pub wanted: Result<Wanted, Problem>,
}

/// A doc, a game or both.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wanted {
    pub doc: Option<Doc>,
    pub game: Option<PathBuf>,
    pub template: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Doc {
    File(PathBuf),
    Brief(String),
}

/// Names are relative to the deepest folder that holds every path, so moving the whole set changes none.
///
/// A path that leads to nothing is an error. What is wrong with one input is only that input's problem.
pub fn discover(paths: &[PathBuf]) -> Result<Vec<Found>, Problem> {
    let (mut root, mut places) = (None::<PathBuf>, Vec::new());
    for path in paths {
        let (base, found) = expand(path)?;
        if found.is_empty() {
            return Err(Problem::new(format!("{} holds no doc and no game", path.display()), WHAT_TO_GIVE));
        }
        let holds_base =
            |root: PathBuf| root.ancestors().find(|folder| base.starts_with(folder)).map(Into::into);
        root = root.map_or(Some(base.clone()), holds_base);
        places.extend(found);
    }
    let (mut seen, mut names, mut all) = (HashSet::new(), HashSet::new(), Vec::new());
    for place in places.into_iter().filter(|place| seen.insert(place.clone())) {
        let relative = root.as_ref().and_then(|root| place.strip_prefix(root).ok()).unwrap_or(&place);
        let name = relative.to_string_lossy().into_owned();
        if is_briefs(&place) {
            all.extend(briefs::read(&place, &name)?);
        } else if place.is_dir() || has_extension(&place, &PAGES) {
            all.push(Found { name, wanted: Ok(Wanted { game: Some(place), ..Wanted::default() }) });
        } else {
            all.push(Found { name, wanted: Ok(Wanted { doc: Some(Doc::File(place)), ..Wanted::default() }) });
        }
    }
    match all.iter().find(|found| !names.insert(&found.name)) {
        Some(Found { name, .. }) => Err(Problem::new(
            format!("two inputs are named {name}"),
            "results are paired by name, so give each brief an id of its own",
        )),
        None => Ok(all),
    }
}

fn is_briefs(path: &Path) -> bool {
    has_extension(path, &BRIEFS) && !path.is_dir()
}

/// The folder that names start from, and the inputs, all as absolute paths.
fn expand(path: &Path) -> Result<(PathBuf, Vec<PathBuf>), Problem> {
    let fixed = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new(""));
    let rest = path.strip_prefix(fixed).unwrap_or(path);
    if rest.to_string_lossy().contains(['*', '?', '[']) {
        let base = real(fixed)?;
        let pattern = Path::new(&glob::Pattern::escape(&base.to_string_lossy())).join(rest);
        return Ok((base, matches(path, &pattern)?));
    }
    let real_path = real(path)?;
    if real_path.is_dir() && !is_game(&real_path) {
        return Ok((real_path.clone(), walk(&real_path)));
    }
    // A link keeps its own name.
    let named = match path.parent().zip(path.file_name()) {
        Some((folder, name)) => real(folder)?.join(name),
        None => real_path,
    };
    Ok((named.parent().unwrap_or(&named).to_owned(), vec![named]))
}

fn matches(typed: &Path, pattern: &Path) -> Result<Vec<PathBuf>, Problem> {
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let found = glob::glob_with(&pattern.to_string_lossy(), options).map_err(|error| {
        Problem::new(
            format!("{} is not a valid pattern: {}", typed.display(), error.msg),
            "write it as 'docs/**/*.md'",
        )
    })?;
    let mut places: Vec<PathBuf> = Vec::new();
    for path in found.flatten() {
        let is_in_a_game = || places.last().is_some_and(|last| path.starts_with(last));
        if has_extension(&path, &BRIEFS[..2]) {
            places.push(path);
        } else if !is_in_a_game() {
            places.extend(walk(&path));
        }
    }
    Ok(places)
}

/// In the order of their names. A game's folder is not looked into.
fn walk(top: &Path) -> Vec<PathBuf> {
    let is_passed_over = |name: &str| name.starts_with('.') || name == "node_modules" || name == "__MACOSX";
    let walk = WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter();
    let mut entries = walk
        .filter_entry(|entry| entry.depth() == 0 || !is_passed_over(&entry.file_name().to_string_lossy()));
    let mut places = Vec::new();
    while let Some(entry) = entries.next() {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) if error.loop_ancestor().is_some() => continue,
            // Reading it fails again, and so it is listed as refused rather than missed.
            Err(error) => {
                places.extend(error.path().filter(|path| path.is_dir() || is_input(path)).map(Into::into));
                continue;
            }
        };
        match path.is_dir() {
            true if is_game(&path) => entries.skip_current_dir(),
            false if is_input(&path) => {}
            _ => continue,
        }
        places.push(path);
    }
    places
}

fn is_input(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    has_extension(file, &PAGES) || has_extension(file, &DOCS) && !FURNITURE.contains(&stem.as_str())
}

fn is_game(folder: &Path) -> bool {
    GAME_PAGES.iter().any(|page| folder.join(page).is_file())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn real(path: &Path) -> Result<PathBuf, Problem> {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    path.canonicalize()
        .map_err(|error| Problem::new(format!("cannot open {}: {error}", path.display()), WHAT_TO_GIVE))
}
