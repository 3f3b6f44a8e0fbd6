//! Makes a template of its files: checks what the manifest names, and brings in what it borrows.

use bytes::Bytes;
use playproof_proto::ASSETS_FILE;
use serde::Deserialize;

use crate::manifest::Manifest;
use crate::package_file::{PackageFile, is_plain_path};
use crate::{Contents, Files, embedded};

pub const MANIFEST: &str = "manifest.yaml";
pub const GUIDE: &str = "guide.md";

pub fn assemble(name: &str, mut files: Files) -> Result<Contents, String> {
    let manifest = Manifest::read(&files)?;
    let common = manifest.common.iter().map(|name| Ok((format!("common/{name}"), common_script(name)?)));
    let packages =
        manifest.packages.iter().map(|(path, from)| Ok((path.clone(), package_file(from, &files)?)));
    let no_assets =
        (!manifest.assets.is_empty()).then(|| Ok((ASSETS_FILE.to_owned(), "const ASSETS = {};\n".into())));
    for (path, bytes) in common.chain(packages).chain(no_assets).collect::<Result<Vec<_>, String>>()? {
        check_vacant(&path, &files)?;
        files.insert(format!("game/{path}"), bytes);
    }
    check_vacant(&manifest.data.file, &files)?;

    let scripts = &manifest.scripts;
    let entry = format!("game/{}", manifest.entry);
    let named = [&entry, &scripts.module].into_iter().chain(&scripts.preload).chain(&scripts.measure);
    for path in named.map(String::as_str).chain([GUIDE]) {
        let bytes = files.get(path).ok_or_else(|| format!("it has no file {path}"))?;
        str::from_utf8(bytes).map_err(|_| format!("{path} is not text in UTF-8"))?;
    }
    if !manifest.assets.is_empty() && !String::from_utf8_lossy(&files[&entry]).contains(ASSETS_FILE) {
        return Err(format!("it has `assets`, so {entry} needs <script src=\"{ASSETS_FILE}\"></script>"));
    }
    let is_in_game = |start: &String| {
        *start == manifest.data.file || files.keys().any(|path| path.starts_with(&format!("game/{start}")))
    };
    if let Some(start) = manifest.essential.iter().find(|start| !is_in_game(start)) {
        return Err(format!("`essential` names {start}, which is not in game/"));
    }
    Ok(Contents { name: name.to_owned(), manifest, files, folder: None })
}

fn check_vacant(path: &str, files: &Files) -> Result<(), String> {
    if !is_plain_path(path) {
        return Err(format!("{MANIFEST} names {path}, which is not a plain path within game/"));
    }
    match files.contains_key(&format!("game/{path}")) {
        true => Err(format!("game/{path} is already there, and {MANIFEST} puts another file in its place")),
        false => Ok(()),
    }
}

fn common_script(name: &str) -> Result<Bytes, String> {
    embedded::COMMON.get(name).cloned().ok_or_else(|| {
        let names = Vec::from_iter(embedded::COMMON.keys().map(String::as_str)).join(", ");
        format!("`common` names {name}, and the common scripts are {names}")
    })
}

/// From the template's own `node_modules`, or from the binary.
fn package_file(text: &str, files: &Files) -> Result<Bytes, String> {
    #[derive(Deserialize)]
    struct Description {
        version: String,
    }

    let wanted =
        PackageFile::parse(text).ok_or_else(|| format!("`{text}` is not written npm:NAME@VERSION/PATH"))?;
    let PackageFile { package, version, .. } = wanted;
    let from = |read: &dyn Fn(&str) -> Option<Bytes>| {
        let installed: Description = serde_json::from_slice(&read(&wanted.description())?).ok()?;
        read(&wanted.path()).filter(|_| installed.version == version)
    };
    from(&|path| files.get(path).cloned()).or_else(|| from(&embedded::package_file)).ok_or_else(|| {
        format!(
            "it needs {} at version {version}; run `npm install --save-exact {package}@{version}` in its folder",
            wanted.path()
        )
    })
}
