//! Embeds the files of npm packages that the templates' manifests name.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

#[path = "src/package_file.rs"]
mod package_file;

use package_file::PackageFile;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `include_dir!` does not tell Cargo what it read.
    println!("cargo::rerun-if-changed=../../templates");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut paths = BTreeSet::new();
    for folder in fs::read_dir(root.join("templates"))? {
        let manifest = fs::read_to_string(folder?.path().join("manifest.yaml")).unwrap_or_default();
        let words = manifest.split(|c: char| c.is_whitespace() || "{},\"'".contains(c));
        paths.extend(words.filter_map(PackageFile::parse).flat_map(|file| [file.path(), file.description()]));
    }
    let mut list = String::from("&[");
    for path in paths {
        let file = root.join(&path);
        if !file.is_file() {
            return Err(format!("a template needs {path}; run `npm ci` in the checkout").into());
        }
        list += &format!("({path:?}, include_bytes!({file:?})),");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("packages.rs"), list + "]")?)
}
