//! `mcp`: lets a coding agent call the playtester, start runs, and be a run's model through the inbox.
//!
//! Each run is driven by a child `playproof`, so tools refuse and behave just as the commands do.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use playproof_child::Tether;
use playproof_coordinator::Journal;
use playproof_proto::{Problem, RunId};
use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ContentBlock};
use rmcp::{ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::process::Command;
use tokio::time::{Instant, sleep};

use crate::commands::submit::new_run_id;
use crate::home::Home;
use crate::print::text;
use crate::{Exit, inbox};

/// Clients commonly give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(50);
const POLL: Duration = Duration::from_millis(50);

pub async fn mcp(home: Home) -> Result<Exit> {
    let server = Server { home: Arc::new(home), children: Arc::new(Tether::new("mcp")?) };
    server.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(Exit::Met)
}

#[derive(Clone)]
struct Server {
    home: Arc<Home>,
    children: Arc<Tether>,
}

// The fields of these three are the flags of their commands.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Test {
    /// The path of the game's folder, or of its .html file
    #[serde(skip_serializing)]
    game: String,
    /// The page to open, within the folder
    entry: Option<String>,
    /// The path of a design doc to check the game against
    doc: Option<String>,
    /// The path of a script that defines window.playproof for a game that does not
    adapter: Option<String>,
    seed: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Start {
    /// The path of the design doc. Give this or `brief`.
    #[serde(skip_serializing)]
    doc: Option<String>,
    /// A design doc of a line or two
    brief: Option<String>,
    /// The path of a game to start from
    from: Option<String>,
    /// `inbox` makes you the model; `builtin` needs none
    model: Option<String>,
    rounds: Option<u32>,
    seed: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Resume {
    #[serde(skip_serializing)]
    run: String,
    /// A change to ask for, such as "jump higher"
    note: Option<String>,
    rounds: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Named {
    id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Answering {
    id: String,
    /// The object that the request's schema describes
    answer: BTreeMap<String, Value>,
}

#[tool_router]
impl Server {
    /// Have bots play a browser game and report verified findings. Changes nothing, and calls no model.
    #[tool]
    async fn test(&self, Parameters(test): Parameters<Test>) -> CallToolResult {
        let id = new_run_id();
        result(self.launch(&["test", &format!("--id={id}")], &test, Some(&test.game), &id).await)
    }

    /// Build a game from a design doc and fix it until it meets the doc. Returns when it ends or needs an answer.
    #[tool]
    async fn run(&self, Parameters(start): Parameters<Start>) -> CallToolResult {
        let id = new_run_id();
        result(self.launch(&["run", &format!("--id={id}")], &start, start.doc.as_deref(), &id).await)
    }

    /// Go on with a run that has stopped or finished, perhaps with a note that revises its spec.
    #[tool]
    async fn resume(&self, Parameters(resume): Parameters<Resume>) -> CallToolResult {
        let resumed = async {
            let id = self.home.find(&resume.run).await?.run().id.clone();
            self.launch(&["resume"], &resume, Some(&id.to_string()), &id).await
        };
        result(resumed.await)
    }

    /// Wait until the run with this id ends or needs an answer, and report on it.
    #[tool]
    async fn wait(&self, Parameters(Named { id }): Parameters<Named>) -> CallToolResult {
        result(async { self.follow(self.home.find(&id).await?).await }.await)
    }

    /// List the requests that wait for an answer.
    #[tool]
    async fn inbox_list(&self) -> CallToolResult {
        result(
            inbox::requests(&self.home)
                .await
                .map(|requests| vec![ContentBlock::text(text::requests(&requests))]),
        )
    }

    /// Show a request: its task, the schema of its answer, and frames of the game.
    #[tool]
    async fn inbox_show(&self, Parameters(Named { id }): Parameters<Named>) -> CallToolResult {
        result(inbox::show(&id, &self.home).await.map(|(_, document)| {
            let stills = document.attachments.into_iter().filter(|file| file.name.ends_with(".jpg"));
            let stills = stills.flat_map(|file| {
                [
                    ContentBlock::text(file.name),
                    ContentBlock::image(BASE64_STANDARD.encode(file.bytes), "image/jpeg"),
                ]
            });
            [ContentBlock::text(document.text)].into_iter().chain(stills).collect()
        }))
    }

    /// Answer a request, then wait until its run ends or needs another answer.
    #[tool]
    async fn inbox_answer(
        &self,
        Parameters(Answering { id, answer }): Parameters<Answering>,
    ) -> CallToolResult {
        let answered = async {
            let runs = inbox::answer(&id, serde_json::to_string(&answer)?, &self.home).await?;
            self.follow(self.home.find(&runs[0].to_string()).await?).await
        };
        result(answered.await)
    }
}

#[tool_handler(name = "playproof")]
impl ServerHandler for Server {}

impl Server {
    async fn launch(
        &self,
        words: &[&str],
        flags: &impl Serialize,
        operand: Option<&str>,
        id: &RunId,
    ) -> Result<Vec<ContentBlock>> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(words).envs(self.home.settings.as_variables());
        // Joined to their flags, and after `--`, values cannot be taken for flags.
        for (name, value) in serde_json::from_value::<BTreeMap<String, Value>>(serde_json::to_value(flags)?)?
        {
            match value {
                Value::Null => &mut command,
                Value::String(text) => command.arg(format!("--{name}={text}")),
                number => command.arg(format!("--{name}={number}")),
            };
        }
        let log = self.children.scratch().join(new_run_id().to_string());
        command
            .arg("--")
            .args(operand)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log)?);

        let epoch = async || {
            Ok::<_, anyhow::Error>(
                Journal::open(&self.home.store, id).await?.map(|journal| journal.run().epoch),
            )
        };
        let before = epoch().await?;
        let mut child = self.children.spawn(&mut command)?;
        while epoch().await? == before {
            match child.try_wait()?.map(|status| status.code()) {
                None => sleep(POLL).await,
                Some(Some(0 | 1)) => break,
                Some(_) => bail!("{}", fs::read_to_string(&log)?.trim().trim_start_matches("error: ")),
            }
        }
        self.follow(self.home.find(&id.to_string()).await?).await
    }

    async fn follow(&self, mut journal: Journal) -> Result<Vec<ContentBlock>> {
        let deadline = Instant::now() + PATIENCE;
        let said = loop {
            let run = journal.run();
            if !run.is_running() || text::how_to_resume(run, &self.home).is_some() {
                break text::report(run, &self.home.spec_of(run).await?, &self.home);
            }
            let requests = inbox::requests_of(run, &self.home).await?;
            if !requests.is_empty() {
                break format!(
                    "Run {} waits for you. Call inbox_show, then inbox_answer.\n\n{}",
                    run.id,
                    text::requests(&requests)
                );
            }
            if Instant::now() >= deadline {
                break format!("Run {} is still going ({}). Call wait.", run.id, text::open_jobs(run));
            }
            sleep(POLL).await;
            journal.read_on().await?;
        };
        Ok(vec![ContentBlock::text(said)])
    }
}

/// A failure is a result that the agent can read and act on, not an error of the protocol.
fn result(outcome: Result<Vec<ContentBlock>>) -> CallToolResult {
    outcome.map(CallToolResult::success).unwrap_or_else(|error| {
        let hint = error.downcast_ref::<Problem>().map(|problem| format!("\n\nhint: {}", problem.hint));
        CallToolResult::error(vec![ContentBlock::text(format!(
            "error: {error:#}{}",
            hint.unwrap_or_default()
        ))])
    })
}
