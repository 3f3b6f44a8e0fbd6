//! Writes a version's game, or its evidence, to disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use bytes::Bytes;
use playproof_coordinator::Run;
use playproof_proto::codec::FORMAT;
use playproof_proto::{File, Key, Problem};
use playproof_recorder::load_site;
use serde_json::json;

use crate::Exit;
use crate::args::ExportArgs;
use crate::home::{Home, version_of};
use crate::package::{Origin, itch_zip, sha256, single_page};
use crate::print::Printer;

pub async fn export(args: ExportArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let journal = home.find(&args.version.run).await?;
    let (number, version) = version_of(journal.run(), args.version.version)?;
    let site = load_site(&version.game, &home.store.blobs(&journal.run().id)).await?;
    let origin = Origin { run: &journal.run().id, version: number, hash: &version.hash };
    let (mut result, mut told, mut warnings) =
        (json!(origin), vec![format!("Exported version {number}.")], Vec::new());
    let mut files = Vec::new();
    if let Some(folder) = &args.output {
        for (name, bytes) in &site.files {
            files.push((within(folder, name)?, bytes.clone()));
        }
        let page = folder.join(&site.entry);
        result["page"] = page.to_string_lossy().into();
        told.push(format!("Open {} to play it.", page.display()));
    }
    let html = args.html.map(|path| ("html", path, single_page(&site, &origin), "holds the whole game"));
    let zip = args
        .zip
        .map(|path| ("zip", path, itch_zip(&site, &origin), "is ready for itch.io, as an HTML project"));
    for (kind, path, package, use_of_it) in html.into_iter().chain(zip) {
        let package = package?;
        result[kind] = json!({ "path": path.to_string_lossy(), "sha256": sha256(&package.bytes), "warnings": package.warnings });
        told.push(match package.warnings.is_empty() {
            true => format!("{} {use_of_it}.", path.display()),
            false => format!("{} is written, with warnings.", path.display()),
        });
        warnings
            .extend(package.warnings.iter().map(|warning| format!("warning: {}: {warning}", path.display())));
        files.push((path, package.bytes));
    }

    let differs = |(path, bytes): &&(PathBuf, Bytes)| fs::read(path).is_ok_and(|old| old != *bytes);
    if let Some((path, _)) = files.iter().find(differs).filter(|_| !args.force) {
        let cause = format!("{} exists and differs", path.display());
        bail!(Problem::new(cause, "choose another place, or add --force to replace it"));
    }
    files.iter().try_for_each(|(path, bytes)| write_file(path, bytes))?;
    warnings.iter().for_each(|warning| printer.note(warning));
    printer.print(&result, || told.join(" "));
    Ok(Exit::Met)
}

pub async fn write_evidence(run: &Run, folder: &Path, home: &Home) -> Result<()> {
    let (_, version) = version_of(run, None)?;
    let blobs = home.store.blobs(&run.id);
    let (mut stored, mut tapes) = (BTreeMap::new(), Vec::new());
    let mut add = |stem: &str, key: &Key<File>| {
        let extension = key.as_str().rsplit('.').next().unwrap_or_default();
        stored.insert(format!("{}.{extension}", file_stem(stem)), key.clone());
    };
    version.media.reel.iter().for_each(|reel| add("reel", reel));
    for clip in &version.media.clips {
        add(&clip.label, &clip.video);
        add(&clip.label, &clip.sheet);
        tapes.push((&clip.label, &clip.tape));
    }
    for finding in &version.judgement.findings {
        finding.clip.iter().for_each(|clip| add(&finding.id, clip));
        tapes.extend(finding.tape.iter().map(|tape| (&finding.id, tape)));
    }
    let mut files = blobs.get_files(&stored).await?;
    for (name, key) in tapes {
        let tape = json!({ "format": FORMAT, "tape": blobs.get(key).await? });
        files.insert(format!("{}.tape.json", file_stem(name)), tape.to_string().into());
    }
    write_all(folder, &files)
}

fn file_stem(label: &str) -> String {
    label.replace(|c: char| !c.is_alphanumeric() && c != '_', "-")
}

pub fn write_all(folder: &Path, files: &BTreeMap<String, Bytes>) -> Result<()> {
    files.iter().try_for_each(|(name, bytes)| Ok(write_file(&within(folder, name)?, bytes)?))
}

fn within(folder: &Path, name: &str) -> Result<PathBuf> {
    let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(stays_inside, "the stored file name {name} leads out of the folder");
    Ok(folder.join(name))
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.map_err(|error| {
        Problem::new(format!("cannot write {}: {error}", path.display()), "choose another place")
    })
}
