//! Files on their way in and out, as tar archives.

use std::io::{self, Read};
use std::path::Component;

use tar::{Archive, Builder, EntryType, Header};

use crate::Files;

pub fn pack(files: &Files) -> io::Result<Vec<u8>> {
    let mut builder = Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        builder.append_data(&mut header, path, &bytes[..])?;
    }
    builder.into_inner()
}

/// The program can write the archive itself, so `None` for anything but folders and plain files inside them.
pub fn unpack(packed: &[u8]) -> Option<Files> {
    let mut files = Files::new();
    for entry in Archive::new(packed).entries().ok()? {
        let mut entry = entry.ok()?;
        let path = entry.path().ok()?.into_owned();
        let path = path.strip_prefix(".").ok()?;
        match entry.header().entry_type() {
            EntryType::Directory => {}
            EntryType::Regular if path.components().all(|part| matches!(part, Component::Normal(_))) => {
                let mut bytes = Vec::new();
                entry.read_to_end(&mut bytes).ok()?;
                files.insert(path.to_str()?.to_owned(), bytes.into());
            }
            _ => return None,
        }
    }
    Some(files)
}
