//! The page and its data as one HTML file, which works from disk and can reach no network.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use regex::{Captures, Regex};
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use crate::{assets, files};

/// What `page/lib/data.js` reads in place of a server.
#[derive(Debug, Serialize)]
pub struct Bundle {
    home: String,
    documents: BTreeMap<String, Value>,
    files: BTreeMap<String, Value>,
}

impl Bundle {
    /// `home` is the route that the file opens at, such as `runs/ID`.
    pub fn new(home: String) -> Self {
        Self { home, documents: BTreeMap::new(), files: BTreeMap::new() }
    }

    /// What the page gets when it asks for `api/PATH`.
    pub fn add(&mut self, path: String, document: &impl Serialize) -> Result<()> {
        self.documents.insert(path, serde_json::to_value(document)?);
        Ok(())
    }

    /// A stored video or picture.
    pub fn add_file(&mut self, key: &str, bytes: &[u8]) -> Result<()> {
        let kind = files::kind_of(key).with_context(|| format!("{key} is neither a video nor a picture"))?;
        self.files.insert(key.to_owned(), json!({ "kind": kind, "base64": BASE64_STANDARD.encode(bytes) }));
        Ok(())
    }

    pub fn to_html(&self) -> Result<String> {
        // With no `<`, no text can end the element that holds it.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        let imports = json!({ "imports": modules()? }).to_string();
        let (start, styles) = (r#"import "page/main.js";"#, assets::stylesheet());
        let [imports_hash, start_hash, styles_hash] = [&imports, start, &styles]
            .map(|text| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text))));
        let head = format!(
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
             script-src {imports_hash} {start_hash} data:; style-src {styles_hash}; img-src data: blob:; \
             media-src blob:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'\">\n\
             <link rel=\"icon\" href=\"{}\">\n<style>{styles}</style>\n\
             <script type=\"application/json\" id=\"embedded\">{data}</script>\n\
             <script type=\"importmap\">{imports}</script>\n<script type=\"module\">{start}</script>",
            data_url("image/svg+xml", &assets::text("icon.svg")),
        );
        Ok(assets::shell(&head, "<noscript>This report needs JavaScript.</noscript>"))
    }
}

/// Each module as a data URL. Nothing is relative to one, so imports are changed to the names in this map.
fn modules() -> Result<BTreeMap<String, String>> {
    let import = Regex::new(r#"(from |import ?\(?)"(\.\.?/[^"]+)""#)?;
    let mut modules = BTreeMap::new();
    for (path, source) in assets::ending_in(".js") {
        let own = Url::parse(&format!("file:///{path}"))?;
        let renamed = import.replace_all(&source, |found: &Captures| {
            let target = own.join(&found[2]).expect("any path joins a file URL");
            format!("{}\"page{}\"", &found[1], target.path())
        });
        modules.insert(format!("page/{path}"), data_url("text/javascript", &renamed));
    }
    Ok(modules)
}

fn data_url(kind: &str, text: &str) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(text))
}
