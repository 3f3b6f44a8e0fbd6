//! Writes a version's game, or its evidence, to a folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use playproof_coordinator::Run;
use playproof_proto::codec::FORMAT;
use playproof_proto::{File, Key, Problem};
use serde_json::json;

use crate::Exit;
use crate::args::ExportArgs;
use crate::home::{Home, version_of};
use crate::print::Printer;

pub async fn export(args: ExportArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let journal = home.find(&args.version.run).await?;
    let (number, version) = version_of(journal.run(), args.version.version)?;
    let blobs = home.store.blobs(&journal.run().id);
    let game = blobs.get(&version.game).await?;
    let files = blobs.get_files(&game.files).await?;
    let differs =
        |(name, bytes): &(&String, &Bytes)| fs::read(args.output.join(name)).is_ok_and(|old| old != **bytes);
    if let Some((name, _)) = files.iter().find(differs).filter(|_| !args.force) {
        let cause = format!("{} exists and differs", args.output.join(name).display());
        bail!(Problem::new(cause, "choose another folder, or add --force to replace it"));
    }
    write_all(&args.output, &files)?;
    let page = args.output.join(&game.entry);
    let result = json!({ "run": journal.run().id, "version": number, "hash": version.hash, "page": page.to_string_lossy() });
    printer.print(&result, || format!("Exported version {number}. Open {} to play it.", page.display()));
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
    for (name, bytes) in files {
        let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(stays_inside, "the stored file name {name} leads out of the folder");
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().context("a file lies in a folder")?)
            .and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| {
            Problem::new(format!("cannot write {}: {error}", path.display()), "choose another folder")
        })?;
    }
    Ok(())
}
