//! A game's files, and the answer to each request that a page makes.

use std::collections::BTreeMap;
use std::path::Path;

use bytes::Bytes;
use percent_encoding::percent_decode_str;
use url::Url;

/// Never resolved: requests are answered from memory. Browsers treat `.localhost` as a secure context.
pub(crate) const ORIGIN: &str = "http://game.localhost";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Site {
    /// The page to open, one of `files`.
    pub entry: String,
    /// By relative path, with `/` between segments.
    pub files: BTreeMap<String, Bytes>,
    /// A script that defines `window.playproof`, run once the page has loaded.
    pub adapter: Option<Bytes>,
    /// Outside URLs that are answered from a file.
    pub mapped: BTreeMap<String, Bytes>,
}

impl Site {
    /// A site of text files, of which the first is the entry.
    pub fn of(files: &[(&str, &str)]) -> Self {
        Self {
            entry: files.first().map(|(path, _)| (*path).to_owned()).unwrap_or_default(),
            files: files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned().into())).collect(),
            ..Self::default()
        }
    }

    /// Every regular file under `folder`. Symbolic links are left out.
    pub fn from_folder(folder: impl AsRef<Path>, entry: &str) -> anyhow::Result<Self> {
        let mut files = BTreeMap::new();
        for found in walkdir::WalkDir::new(&folder) {
            let found = found?;
            if found.file_type().is_file() {
                let path = found.path().strip_prefix(&folder)?.to_string_lossy().into_owned();
                files.insert(path, std::fs::read(found.path())?.into());
            }
        }
        Ok(Self { entry: entry.to_owned(), files, ..Self::default() })
    }

    pub(crate) fn entry_url(&self) -> Url {
        let mut url = Url::parse(ORIGIN).expect("the origin is a URL");
        url.path_segments_mut().expect("an http URL has a path").extend(self.entry.split('/'));
        url
    }

    /// The path of the entry's URL.
    pub fn entry_path(&self) -> String {
        self.entry_url().path().to_owned()
    }

    /// The file that `url` names, with the path that gives its type.
    pub(crate) fn find(&self, url: &Url) -> Option<(String, &Bytes)> {
        if !is_own(url) {
            // A page may write `//host/file` or add a query to the URL that the user mapped.
            let same = |mapped: Url| mapped.host() == url.host() && mapped.path() == url.path();
            let loosely = || self.mapped.iter().find(|(mapped, _)| Url::parse(mapped).is_ok_and(same));
            let (_, body) = self.mapped.get_key_value(url.as_str()).or_else(loosely)?;
            return Some((url.path().to_owned(), body));
        }
        let (path, body) = self.locate(url.path())?;
        Some((path.clone(), body))
    }

    /// The file at the path of a URL, and its `Content-Type`.
    pub fn file(&self, url_path: &str) -> Option<(&Bytes, String)> {
        self.locate(url_path).map(|(path, body)| (body, content_type(path)))
    }

    /// The name and the bytes of the file at the path of a URL.
    pub fn locate(&self, url_path: &str) -> Option<(&String, &Bytes)> {
        let mut path =
            percent_decode_str(url_path.trim_start_matches('/')).decode_utf8_lossy().replace("//", "/");
        if path.is_empty() || path.ends_with('/') {
            path.push_str("index.html");
        }
        // Bundlers write absolute URLs that take the built page's folder for the root, or for a base path.
        let folder = &self.entry[..self.entry.rfind('/').map_or(0, |slash| slash + 1)];
        let beside_entry = |path: &str| self.files.get_key_value(&format!("{folder}{path}"));
        let below_base = || {
            let (base, rest) = path.split_once('/')?;
            let page = String::from_utf8_lossy(self.files.get(&self.entry)?);
            beside_entry(rest).filter(|_| page.contains(&format!("=\"/{base}/")))
        };
        self.files.get_key_value(&path).or_else(|| beside_entry(&path)).or_else(below_base)
    }

    /// The pages and scripts, by path.
    pub(crate) fn sources(&self) -> impl Iterator<Item = (&String, &Bytes)> {
        let is_source = |path: &str| [".html", ".htm", ".js", ".mjs"].iter().any(|end| path.ends_with(end));
        self.files.iter().filter(move |(path, _)| is_source(path))
    }
}

pub(crate) fn is_own(url: &Url) -> bool {
    url.origin().ascii_serialization() == ORIGIN
}

pub(crate) fn content_type(path: &str) -> String {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() }
}
