//! Reads a user's template from its folder. Hidden files and links are left out.

use std::fs;
use std::path::Path;

use playproof_proto::{Problem, TemplateFolder};
use playproof_settings::read_text;
use walkdir::{DirEntry, WalkDir};

use crate::assemble::MANIFEST;
use crate::manifest::Manifest;
use crate::package_file::PackageFile;
use crate::{Files, problem};

const MAX_FILES: usize = 2000;
const MAX_MEGABYTES: u64 = 32;

struct Reader<'a> {
    name: &'a str,
    files: Files,
    size: u64,
}

pub fn read(path: &Path) -> Result<TemplateFolder, Problem> {
    let root = path.canonicalize().ok().filter(|root| root.join(MANIFEST).is_file()).ok_or_else(|| {
        problem(&path.display().to_string(), format!("it is not a folder that holds a {MANIFEST}"))
    })?;
    let name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut reader = Reader { name: &name, files: Files::new(), size: 0 };
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && name != "node_modules"
    };
    for entry in WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| problem(&name, error))?;
        if entry.file_type().is_file() {
            let within = entry.path().strip_prefix(&root).expect("it lies in the folder");
            reader.add(&within.to_string_lossy(), entry.path())?;
        }
    }

    let manifest = Manifest::read(&reader.files).map_err(|cause| problem(&name, cause))?;
    for wanted in manifest.packages.values().filter_map(|text| PackageFile::parse(text)) {
        // As Node looks for a package.
        let Some(home) = root.ancestors().find(|home| home.join(wanted.description()).is_file()) else {
            continue;
        };
        for path in [wanted.description(), wanted.path()].iter().filter(|path| home.join(path).is_file()) {
            reader.add(path, &home.join(path))?;
        }
    }
    Ok(TemplateFolder { files: reader.files, name })
}

impl Reader<'_> {
    fn add(&mut self, within: &str, path: &Path) -> Result<(), Problem> {
        let unreadable = |error| problem(self.name, format!("cannot read {within}: {error}"));
        self.size += path.metadata().map_err(unreadable)?.len();
        if self.files.len() >= MAX_FILES || self.size > MAX_MEGABYTES << 20 {
            let cause =
                format!("it is over the limit of {MAX_FILES} files or {MAX_MEGABYTES} MB, at {within}");
            return Err(problem(self.name, cause));
        }
        let is_prose = !within.contains('/') && (within.ends_with(".yaml") || within.ends_with(".md"));
        let bytes = match is_prose {
            true => read_text(path, "template's file")?.into_bytes(),
            false => fs::read(path).map_err(unreadable)?,
        };
        self.files.insert(within.to_owned(), bytes.into());
        Ok(())
    }
}
