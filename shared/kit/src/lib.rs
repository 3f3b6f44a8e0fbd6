//! Templates, embedded in the binary or read from a user's folder. Nothing here knows a template by name.

mod assemble;
mod embedded;
mod folder;
mod kit;
mod manifest;
mod package_file;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use playproof_proto::{Problem, TemplateFolder, TemplateSource};
use playproof_store::Blobs;

pub use embedded::prompt;
pub use kit::{Draft, Fault};
pub use manifest::{Manifest, Metric, Sort, is_feature};
pub use playproof_script::{ScriptError, SyntaxCheck};

/// By relative path.
type Files = BTreeMap<String, Bytes>;

/// A genre as data: a game kit, its scripts, its vocabulary and example docs.
#[derive(Debug, Clone)]
pub struct Template(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    name: String,
    manifest: Manifest,
    /// With the common scripts and the packages' files in their places under `game/`.
    files: Files,
    /// What was read, if it is a user's.
    folder: Option<TemplateFolder>,
}

impl Template {
    /// The embedded ones, in order of name.
    pub fn all() -> &'static [Self] {
        &embedded::TEMPLATES
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().iter().find(|template| template.name() == name).cloned()
    }

    /// What a user typed: an embedded template's name, or else a folder.
    pub fn open(choice: &str) -> Result<Self, Problem> {
        match Self::named(choice) {
            Some(template) => Ok(template),
            None if Path::new(choice).exists() => Self::of_folder(folder::read(Path::new(choice))?),
            None => Err(unknown(choice)),
        }
    }

    pub async fn store(&self, blobs: &Blobs) -> anyhow::Result<TemplateSource> {
        Ok(match &self.0.folder {
            Some(folder) => TemplateSource::Folder(blobs.put(folder).await?),
            None => TemplateSource::Builtin(self.0.name.clone()),
        })
    }

    pub async fn load(source: &TemplateSource, blobs: &Blobs) -> anyhow::Result<Self> {
        Ok(match source {
            TemplateSource::Builtin(name) => Self::named(name).ok_or_else(|| unknown(name))?,
            TemplateSource::Folder(key) => Self::of_folder(blobs.get(key).await?)?,
        })
    }

    /// The user's choice, or else the designer's.
    pub async fn of_run(
        chosen: Option<&TemplateSource>,
        designed: Option<&str>,
        blobs: &Blobs,
    ) -> anyhow::Result<Option<Self>> {
        Ok(match chosen {
            Some(source) => Some(Self::load(source, blobs).await?),
            None => designed.and_then(Self::named),
        })
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn is_embedded(&self) -> bool {
        self.0.folder.is_none()
    }

    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// What a model must know to change a game of this kit.
    pub fn guide(&self) -> &str {
        self.text(assemble::GUIDE).unwrap_or_default()
    }

    /// Whether a model is always shown this file of a game.
    pub fn is_essential(&self, path: &str) -> bool {
        self.manifest().essential.iter().any(|start| path.starts_with(start))
    }

    /// The path is relative to the template's folder.
    pub fn text(&self, path: &str) -> Option<&str> {
        str::from_utf8(self.0.files.get(path)?).ok()
    }

    /// Every file under a folder of the template, by its path within that folder.
    pub fn files_in(&self, folder: &str) -> BTreeMap<String, Bytes> {
        let within = |path: &str| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        self.0.files.iter().filter_map(|(path, bytes)| Some((within(path)?, bytes.clone()))).collect()
    }

    /// An error that names the template.
    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        problem(self.name(), cause)
    }

    /// The refusal of a template that `needs_model`.
    pub fn lacks_model(&self) -> Problem {
        Problem::new(
            format!(
                "the template {} is only a skeleton, so a model must design and build the game",
                self.name()
            ),
            "name one with --model, or use your own coding agent with `--model inbox`, which needs no key",
        )
    }

    fn of_folder(folder: TemplateFolder) -> Result<Self, Problem> {
        let contents = assemble::assemble(&folder.name, folder.files.clone())
            .map_err(|cause| problem(&folder.name, cause))?;
        Ok(Self(Arc::new(Contents { folder: Some(folder), ..contents })))
    }
}

/// The names of the embedded templates, as a list in a sentence.
pub fn template_names() -> String {
    Vec::from_iter(Template::all().iter().map(Template::name)).join(", ")
}

/// What the metrics mean that these templates build, or without a template, all that Playproof measures.
pub fn metrics_prompt(templates: &[Template]) -> String {
    let listed = templates.iter().flat_map(|template| &template.manifest().metrics);
    let mut meanings: BTreeMap<_, _> = listed.map(|(name, metric)| (name, &metric.meaning)).collect();
    if templates.is_empty() {
        meanings.extend(embedded::METRICS.iter().map(|(name, metric)| (name, &metric.meaning)));
    }
    let lines = meanings
        .into_iter()
        .filter_map(|(name, meaning)| Some(format!("\n- `{name}`: {}", meaning.as_ref()?)));
    [prompt("metrics").to_owned()].into_iter().chain(lines).collect()
}

fn unknown(choice: &str) -> Problem {
    Problem::new(
        format!("there is no template `{choice}`, and no such folder"),
        format!("the templates are: {}", template_names()),
    )
}

fn problem(name: &str, cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the template {name}: {cause}"), "docs/templates.md describes a template's folder")
}
