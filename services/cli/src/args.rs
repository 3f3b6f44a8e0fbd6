//! The command line's grammar.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use playproof_proto::{RunId, Severity};
use playproof_queue::Role;
use playproof_settings::Settings;

const EXIT_CODES: &str =
    "Exit codes: 0 the game meets its target; 1 it falls short; 2 bad input or usage; 3 the system failed.";

/// Turns a design doc into a browser game, has bots play it, and fixes it until it meets the doc
#[derive(Debug, Parser)]
#[command(name = "playproof", version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON document on stdout
    #[arg(long, global = true, help_heading = "Settings")]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Build a game from a design doc, and fix it until it meets the doc
    Run(RunArgs),
    /// Judge a browser game, and change nothing
    Test(TestArgs),
    /// Build or test many inputs, with several models and seeds, and judge them all alike
    Batch(crate::commands::batch::BatchArgs),
    /// Set two batches, or two models of one, side by side
    Compare(crate::commands::batch::CompareArgs),
    /// List the runs and batches, or show where one stands
    Status {
        /// A run's or a batch's id, the end of one, or `last`
        run: Option<String>,
    },
    /// Show a run's checks, findings and footage
    Report(ReportArgs),
    /// Show the runs in your browser, live
    View(ViewArgs),
    /// Stop a run, keeping all of its work
    Stop {
        /// A run's or a batch's id, the end of one, or `last`
        run: String,
    },
    /// Go on with a run: after a stop or a failure, with higher limits, or with a note or an edited doc
    Resume(ResumeArgs),
    /// Play a version again with the same bots and seed, and check that they see the same
    Replay(VersionArgs),
    /// Play a run's game, or any game folder, in your browser
    Play(PlayArgs),
    /// Write a run's game as a folder, one HTML file, or a zip for itch.io
    Export(ExportArgs),
    /// Be the model of a run with `--model inbox`
    #[command(subcommand)]
    Inbox(InboxCommand),
    /// Offer test, run and the inbox to a coding agent, as an MCP server on stdio
    Mcp,
    /// Work on the jobs that are queued on --nats
    Worker(WorkerArgs),
    /// Delete old runs and batches, safely beside running work
    Gc(crate::commands::gc::GcArgs),
    /// Check that Chromium, nats-server, video encoding and the store work
    Doctor,
    /// Print the script with which a shell completes commands and flags
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Args)]
pub struct WorkerArgs {
    #[arg(required = true, value_name = "ROLE", value_parser = role_names())]
    pub roles: Vec<String>,
    /// Serve /healthz, /readyz and /metrics here, such as 127.0.0.1:9464
    #[arg(long, value_name = "ADDRESS")]
    pub listen: Option<std::net::SocketAddr>,
}

#[derive(Debug, Subcommand)]
pub enum InboxCommand {
    /// List the requests that wait for an answer
    List,
    /// Print a request, and write its attachments
    Show {
        id: String,
        /// Where to write them [default: HOME/inbox/ID]
        #[arg(long, short, value_name = "DIR")]
        output: Option<PathBuf>,
    },
    /// Answer a request with a JSON object
    Answer {
        id: String,
        /// The answer [default: standard input]
        file: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct RunArgs {
    /// The design doc: Markdown or plain text
    #[arg(required_unless_present = "brief")]
    pub doc: Option<PathBuf>,
    /// A design doc of a line or two, given here
    #[arg(long, value_name = "TEXT", conflicts_with = "doc")]
    pub brief: Option<String>,
    /// Start from this game, and build no new one
    #[arg(long, value_name = "GAME")]
    pub from: Option<PathBuf>,
    /// A template's name, or a folder that holds one [default: chosen from the doc]
    #[arg(long, env = "PLAYPROOF_TEMPLATE")]
    pub template: Option<String>,
    /// Who designs, builds, plays, critiques, fixes and reviews [default: builtin]
    #[arg(long, env = "PLAYPROOF_MODEL")]
    pub model: Option<String>,
    /// Fixes that a model tries in each round [default: 1]
    #[arg(long, env = "PLAYPROOF_CANDIDATES", value_name = "N")]
    pub candidates: Option<NonZeroU32>,
    /// Generate the art that the doc or its designer asks for: blender, hunyuan, gemini/ID, openai/ID [default: none]
    #[arg(long, env = "PLAYPROOF_ASSETS", value_name = "SERVICE", value_delimiter = ',')]
    pub assets: Option<Vec<String>>,
    /// The most assets to generate; --max-cost does not cover them [default: 8]
    #[arg(long, env = "PLAYPROOF_MAX_ASSETS", value_name = "N")]
    pub max_assets: Option<u32>,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

#[derive(Debug, Args)]
pub struct TestArgs {
    /// A folder, or an .html file
    pub game: PathBuf,
    /// The page to open, within the folder [default: index.html, or a built one such as dist/index.html]
    #[arg(long, value_name = "PAGE")]
    pub entry: Option<String>,
    /// Also check the game against this design doc
    #[arg(long)]
    pub doc: Option<PathBuf>,
    /// A script that tells Playproof where the player, the goal and the counters are
    #[arg(long, value_name = "JS")]
    pub adapter: Option<PathBuf>,
    /// Answer an outside URL, such as an engine on a CDN, from a file
    #[arg(long, value_name = "URL=FILE")]
    pub map: Vec<String>,
    /// Also replay, film and judge this tape, such as one saved in the viewer
    #[arg(long, value_name = "FILE")]
    pub tape: Vec<PathBuf>,
    /// Have this model read the doc, play and critique too [default: none]
    #[arg(long)]
    pub model: Option<String>,
    /// Fail on a confirmed finding of this severity or above
    #[arg(long, default_value = "medium", value_name = "SEVERITY", ignore_case = true, value_parser = severities())]
    pub fail_on: Severity,
    /// Fail unless this check passes
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    pub require: Vec<String>,
    /// A file of accepted findings, and tapes that guard old fixes
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Accept what this test finds, and write it to the baseline
    #[arg(long, requires = "baseline", conflicts_with = "detach")]
    pub update_baseline: bool,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

#[derive(Debug, Args)]
pub struct JudgingArgs {
    /// Another model for one role: designer, builder, player, critic, fixer or reviewer
    #[arg(long, value_name = "ROLE=MODEL")]
    pub role: Vec<String>,
    /// One critic for each clip, and a lead who merges what they say
    #[arg(long, env = "PLAYPROOF_PANEL", value_parser = clap::builder::BoolishValueParser::new())]
    pub panel: bool,
    /// Ask models again, and take no reply from the cache
    #[arg(long)]
    pub fresh: bool,
    #[command(flatten)]
    pub budget: BudgetArgs,
    /// A new id for the run, so that `mcp` can follow the command that it starts
    #[arg(long, hide = true)]
    pub id: Option<RunId>,
    /// Seeds the level, the game and the bots [default: 1]
    #[arg(long, env = "PLAYPROOF_SEED", value_name = "N")]
    pub seed: Option<u32>,
    /// A YAML file with the target score, weights and checks of your own
    #[arg(long, env = "PLAYPROOF_RUBRIC", value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE", conflicts_with = "detach")]
    pub junit: Option<PathBuf>,
    /// Print the run's id and return, leaving the run to the workers on --nats
    #[arg(long)]
    pub detach: bool,
}

#[derive(Debug, Args)]
pub struct LimitArgs {
    /// The most fixing rounds; a model uses them all, even past the target [default: 5, until the target]
    #[arg(long, env = "PLAYPROOF_ROUNDS", value_name = "N")]
    pub rounds: Option<u32>,
    /// Stop after this many rounds in a row without gain [default: 3]
    #[arg(long, env = "PLAYPROOF_PLATEAU", value_name = "N")]
    pub plateau: Option<NonZeroU32>,
    /// Begin no new round or model call after this much running time [default: 3600]
    #[arg(long, env = "PLAYPROOF_TIME_LIMIT", value_name = "SECONDS")]
    pub time_limit: Option<u64>,
}

#[derive(Debug, Args)]
pub struct BudgetArgs {
    /// Stop before the run's model calls pass this many tokens [default: 2000000]
    #[arg(long, env = "PLAYPROOF_MAX_TOKENS", value_name = "N")]
    pub max_tokens: Option<u64>,
    /// Stop before they pass this cost; each model needs a price in playproof.toml
    #[arg(long, env = "PLAYPROOF_MAX_COST", value_name = "DOLLARS")]
    pub max_cost: Option<f64>,
}

#[derive(Debug, Args)]
pub struct ResumeArgs {
    /// A run's or a batch's id, the end of one, or `last`
    pub run: String,
    /// Ask for a change, such as "jump higher"; the spec is revised, and the best version judged again
    #[arg(long, value_name = "TEXT")]
    pub note: Vec<String>,
    /// The design doc as it is now [default: where the run read it, if that has been edited]
    #[arg(long)]
    pub doc: Option<PathBuf>,
    /// The most assets that the run may generate, this revision's included
    #[arg(long, value_name = "N")]
    pub max_assets: Option<u32>,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
    /// Return at once, and leave the run to the workers on --nats
    #[arg(long)]
    pub detach: bool,
}

#[derive(Debug, Args)]
pub struct ReportArgs {
    /// A run's or a batch's id, the end of one, or `last`
    pub run: String,
    /// Also write a batch's runs as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Also write the result as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Also write one HTML file that holds the whole report, footage included
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print Markdown for a pull-request comment, or also write it to a file
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<Option<PathBuf>>,
    /// Also write the best version's reel, clips, contact sheets and tapes to this folder
    #[arg(long, value_name = "DIR")]
    pub evidence: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ViewArgs {
    /// Open at this run: an id, the end of one, or `last`
    pub run: Option<String>,
    /// An IP address and port. Any but loopback needs a token: PLAYPROOF_VIEW_TOKEN, or else a printed one
    /// [default: 127.0.0.1:7700, or a free port]
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<std::net::SocketAddr>,
    /// Only print the address
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Debug, Args)]
pub struct VersionArgs {
    /// A run's id, the end of one, or `last`
    pub run: String,
    /// The version's number [default: the best]
    #[arg(long, value_name = "N")]
    pub version: Option<NonZeroU32>,
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    /// A run's id, `last`, a game folder or an .html file
    #[arg(value_name = "RUN|GAME")]
    pub target: String,
    /// The version's number [default: the best]
    #[arg(long, value_name = "N")]
    pub version: Option<NonZeroU32>,
    /// The loopback port to serve on [default: a free one]
    #[arg(long)]
    pub port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Debug, Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub version: VersionArgs,
    /// The folder to write; it is created if need be
    #[arg(long, short, value_name = "DIR", required_unless_present_any = ["html", "zip"])]
    pub output: Option<PathBuf>,
    /// Write one page that holds the whole game, and needs no server
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write a zip that is ready for itch.io
    #[arg(long, value_name = "FILE")]
    pub zip: Option<PathBuf>,
    /// Replace files that differ
    #[arg(long)]
    pub force: bool,
}

fn role_names() -> PossibleValuesParser {
    let names = Role::all().map(|role| &*role.to_string().leak());
    PossibleValuesParser::new(names.chain(["all"]))
}

pub fn severities() -> impl TypedValueParser<Value = Severity> {
    PossibleValuesParser::new(["low", "medium", "high"]).map(|name| match name.to_lowercase().as_str() {
        "low" => Severity::Low,
        "medium" => Severity::Medium,
        _ => Severity::High,
    })
}
