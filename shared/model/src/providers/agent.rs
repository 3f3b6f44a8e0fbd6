//! Coding agents as models: a command that works in a scratch copy, with a minimal environment.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytes::Bytes;
use playproof_child::Tether;
use playproof_proto::{Answer, Problem, Prompt};
use playproof_store::Blobs;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use tokio::process::Command;
use walkdir::WalkDir;

use super::{Failure, tokens};
use crate::conversation::json_within;
use crate::{Document, Edit};

/// What any program needs; the home folder is where agents keep their sign-in.
const PLAIN_VARIABLES: [&str; 5] = ["PATH", "HOME", "USER", "LANG", "TERM"];
/// Holds the attachments and the answer. Hidden, like all that is not the game.
const DESK: &str = ".playproof";
const MAX_FILE_BYTES: u64 = 4 << 20;

#[derive(Debug)]
pub struct Agent {
    pub command: Vec<String>,
    key_variables: &'static [&'static str],
    pub secrets: BTreeMap<String, SecretString>,
}

impl Agent {
    pub fn custom(command: Vec<String>) -> Self {
        Self { command, key_variables: &[], secrets: BTreeMap::new() }
    }

    pub fn known(name: &str) -> Option<Self> {
        let (command, key_variables): (_, &[_]) = match name {
            "codex" => (
                "codex exec --sandbox workspace-write --skip-git-repo-check --ephemeral --json -",
                &["CODEX_API_KEY"],
            ),
            "claude" => (
                "claude -p --output-format json --permission-mode acceptEdits --allowedTools Read,Edit,Write --max-turns 60",
                &["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"],
            ),
            "gemini" => (
                "gemini -p Proceed. --output-format json --approval-mode auto_edit --skip-trust",
                &["GEMINI_API_KEY"],
            ),
            _ => return None,
        };
        Some(Self { key_variables, ..Self::custom(command.split(' ').map(str::to_owned).collect()) })
    }

    /// Lets it see its own key, and the variables that the user named.
    pub fn seeing(self, named: &[String], variables: &BTreeMap<String, SecretString>) -> Self {
        let may_see = |name: &String| named.contains(name) || self.key_variables.contains(&name.as_str());
        let secrets = variables.iter().filter(|(name, _)| may_see(name));
        Self { secrets: secrets.map(|(name, value)| (name.clone(), value.clone())).collect(), ..self }
    }

    pub fn program(&self) -> Result<PathBuf, Problem> {
        let name = &self.command[0];
        let found = which::which(name).ok().and_then(|path| std::path::absolute(path).ok());
        found.ok_or_else(|| {
            Problem::new(format!("the agent `{name}` was not found"), "install it, or put it on the path")
        })
    }

    pub(super) async fn call(&self, prompt: &Prompt, blobs: &Blobs) -> Result<Answer, Failure> {
        let tether = Tether::new("agent").context("cannot make a scratch folder")?;
        let folder = tether.scratch().join("game");
        let files = lay_out(prompt, tether.scratch(), &folder, blobs).await?;
        let status = self.run(&tether, &folder).await.context("cannot run the agent")?;
        let printed = |name| read_small(&tether.scratch().join(name)).unwrap_or_default();
        let (stdout, stderr) = (printed("stdout"), printed("stderr"));
        let mut answer = report(&stdout);
        if !status.success() || answer.defect.is_some() {
            let said = answer.defect.unwrap_or(if stderr.trim().is_empty() { stdout } else { stderr });
            let tail = &said[said.ceil_char_boundary(said.len().saturating_sub(400))..];
            return Err(Failure::Fatal(format!("ended with {status}: {}", tail.trim())));
        }
        answer.text = read_small(&folder.join(DESK).join("answer.json")).unwrap_or(answer.text);
        if prompt.workspace.is_some() {
            match edits(&folder, &files) {
                Ok(edits) if edits.is_empty() => {}
                Ok(edits) => answer.text = with_edits(&answer.text, &edits),
                Err(defect) => answer.defect = Some(defect),
            }
        }
        Ok(answer)
    }

    async fn run(&self, tether: &Tether, folder: &Path) -> Result<std::process::ExitStatus> {
        let scratch = tether.scratch();
        let plain = PLAIN_VARIABLES.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        let mut command = Command::new(self.program()?);
        command.args(&self.command[1..]).current_dir(folder).env_clear().envs(plain).env("TMPDIR", scratch);
        command.envs(self.secrets.iter().map(|(name, value)| (name, value.expose_secret())));
        // Files, not pipes: a background process that the agent leaves behind would hold a pipe open.
        command.stdin(File::open(scratch.join("task.md"))?);
        command.stdout(File::create(scratch.join("stdout"))?).stderr(File::create(scratch.join("stderr"))?);
        Ok(tether.spawn(&mut command)?.wait().await?)
    }
}

/// Writes the task, its attachments and the game. Returns the game's files.
async fn lay_out(
    prompt: &Prompt,
    scratch: &Path,
    folder: &Path,
    blobs: &Blobs,
) -> Result<BTreeMap<String, Bytes>> {
    let Document { mut text, attachments } = Document::of(prompt, blobs).await?;
    text += &format!("\nWrite that object to `{DESK}/answer.json`. Any attachments are in `{DESK}/`.\n");
    let mut files = BTreeMap::new();
    if let Some(game) = &prompt.workspace {
        files = blobs.get_files(&blobs.get(game).await?.files).await?;
        text +=
            "The game's files are in the working folder. Change them in place, and leave `edits` empty.\n";
    }
    fs::create_dir_all(folder.join(DESK))?;
    fs::write(scratch.join("task.md"), text)?;
    let attached = attachments.into_iter().map(|file| (format!("{DESK}/{}", file.name), file.bytes));
    for (name, bytes) in attached.chain(files.clone()) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().context("a file lies in a folder")?)?;
        fs::write(path, bytes)?;
    }
    Ok(files)
}

/// What the known agents print: one JSON object, or one a line. Any other command's output is its answer.
fn report(stdout: &str) -> Answer {
    let mut answer = Answer { text: stdout.to_owned(), ..Answer::default() };
    for event in serde_json::Deserializer::from_str(stdout).into_iter::<Value>().map_while(Result::ok) {
        let said = [&event["result"], &event["response"], &event["item"]["text"]]
            .into_iter()
            .find_map(Value::as_str);
        answer.text = said.map_or(answer.text, str::to_owned);
        if event["is_error"] == true || event["error"].is_object() {
            answer.defect = Some(event["error"]["message"].as_str().unwrap_or(&answer.text).to_owned());
        }
        answer.input_tokens += tokens(&event["usage"], &["input_tokens", "cache_creation_input_tokens"]);
        answer.output_tokens += tokens(&event["usage"], &["output_tokens"]);
        for model in event["stats"]["models"].as_object().into_iter().flat_map(|models| models.values()) {
            answer.input_tokens += tokens(&model["tokens"], &["prompt"]);
            answer.output_tokens += tokens(&model["tokens"], &["candidates", "thoughts"]);
        }
    }
    answer
}

/// The agent's changes as whole-file edits, which then meet the same guardrails as any model's.
fn edits(folder: &Path, before: &BTreeMap<String, Bytes>) -> Result<Vec<Edit>, String> {
    let is_game = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let (mut edits, mut gone) = (Vec::new(), before.clone());
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_game).flatten() {
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().into_owned();
        // A link is not followed: it could lead to any file of the user's.
        if !entry.file_type().is_file()
            || gone.remove(&path).is_some_and(|old| fs::read(entry.path()).is_ok_and(|new| new == old))
        {
            continue;
        }
        let text =
            read_small(entry.path()).ok_or_else(|| format!("{path} is not UTF-8 text of at most 4 MB"))?;
        edits.push(Edit { path, find: None, replace: Some(text) });
    }
    edits.extend(gone.into_keys().map(|path| Edit { path, find: None, replace: None }));
    Ok(edits)
}

fn with_edits(text: &str, edits: &[Edit]) -> String {
    let Ok(mut reply) = serde_json::from_str::<serde_json::Map<_, _>>(json_within(text)) else {
        return text.to_owned();
    };
    reply.insert("edits".to_owned(), serde_json::json!(edits));
    Value::Object(reply).to_string()
}

fn read_small(path: &Path) -> Option<String> {
    let is_small =
        path.symlink_metadata().is_ok_and(|about| about.is_file() && about.len() <= MAX_FILE_BYTES);
    is_small.then(|| fs::read_to_string(path).ok()).flatten()
}
