//! The one `playproof` binary: every command, and every worker role.

mod args;
mod baseline;
mod casting;
mod commands;
mod drive;
mod game_files;
mod health;
mod home;
mod inbox;
mod package;
mod print;
mod references;
mod roles;
mod tape_files;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use playproof_coordinator::Run;
use playproof_proto::{Problem, RunState};

use crate::args::{Cli, Command};
use crate::home::Home;
use crate::print::Printer;

/// In a debug build, an experiment that has to start Chromium needs more than the usual 2 MB.
const STACK_BYTES: usize = 8 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    Met = 0,
    Short = 1,
    BadInput = 2,
    SystemFailed = 3,
}

impl From<&Run> for Exit {
    fn from(run: &Run) -> Self {
        match run.state {
            RunState::Passed => Self::Met,
            RunState::Failed if run.is_refused => Self::BadInput,
            RunState::Failed => Self::SystemFailed,
            RunState::Short
            | RunState::Waiting
            | RunState::Running
            | RunState::Interrupted
            | RunState::Stopped => Self::Short,
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let printer = Printer { json: cli.json };
    let outcome = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .thread_stack_size(STACK_BYTES)
        .build()
        .map_err(Into::into)
        .and_then(|runtime| {
            let outcome = runtime.block_on(execute(cli, printer));
            // Work still in hand belongs to a run that has ended or can be resumed.
            runtime.shutdown_background();
            playproof_telemetry::flush();
            outcome
        });
    let exit = outcome.unwrap_or_else(|error| {
        let problem = error.downcast_ref::<Problem>();
        printer.error(&format!("{error:#}"), problem.map(|problem| problem.hint.as_str()));
        if problem.is_some() { Exit::BadInput } else { Exit::SystemFailed }
    });
    ExitCode::from(exit as u8)
}

async fn execute(cli: Cli, printer: Printer) -> Result<Exit> {
    playproof_telemetry::start(&match &cli.command {
        Command::Worker(args) => format!("playproof-{}", args.roles.join("-")),
        _ => "playproof".to_owned(),
    })?;
    playproof_settings::check_variables(&variables_of(&Cli::command()))?;
    let mut settings = cli.settings.over_file()?;
    // `--nats ''` turns off a broker that the file or the environment names.
    settings.nats.take_if(|url| url.is_empty());
    settings.store.take_if(|url| url.is_empty());
    let home = || Home::open(settings.clone());
    match cli.command {
        Command::Run(args) => commands::submit::run(args, &home()?, printer).await,
        Command::Test(args) => commands::submit::test(args, &home()?, printer).await,
        Command::Batch(args) => commands::batch::batch(args, &home()?, printer).await,
        Command::Compare(args) => commands::batch::results::compare(args, &home()?, printer).await,
        Command::Status { run } => commands::read::status(run, &home()?, printer).await,
        Command::Report(args) => commands::read::report(args, &home()?, printer).await,
        Command::View(args) => commands::view::view(args, &home()?, printer).await,
        Command::Stop { run } => commands::control::stop(&run, &home()?, printer).await,
        Command::Resume(args) => commands::control::resume(args, &home()?, printer).await,
        Command::Replay(args) => commands::replay::replay(args, &home()?, printer).await,
        Command::Play(args) => commands::play::play(args, &home()?, printer).await,
        Command::Export(args) => commands::export::export(args, &home()?, printer).await,
        Command::Worker(args) => commands::worker::worker(args, &home()?, printer).await,
        Command::Inbox(command) => commands::inbox::inbox(command, &home()?, printer).await,
        Command::Gc(args) => commands::gc::gc(args, &home()?, printer).await,
        Command::Mcp => commands::mcp::mcp(home()?).await,
        Command::Completions { shell } => commands::completions::completions(shell, printer),
        Command::Doctor => commands::doctor::doctor(&settings, printer).await,
    }
}

fn variables_of(command: &clap::Command) -> Vec<String> {
    let own = command.get_arguments().filter_map(|argument| argument.get_env());
    let own = own.map(|name| name.to_string_lossy().into_owned());
    own.chain(command.get_subcommands().flat_map(variables_of)).collect()
}
