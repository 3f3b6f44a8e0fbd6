//! Times one part of judging for `run.mjs`, with Chromium already started, and prints the figures as JSON.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use clap::builder::BoolishValueParser;
use futures::future::try_join_all;
use playproof_browser::rollout::{Detail, Held, Hold, Method, Opening, Rollout, Simulator};
use playproof_browser::{Browser, BrowserSettings, Game, Load, Site, Watch};
use playproof_kit::Template;
use playproof_proto::web::{Reach, Status};
use playproof_proto::{EditTask, Footage, Input, Output, Reply, Step, TICKS_PER_SECOND, Tape};
use playproof_store::Store;

#[derive(Parser)]
struct Args {
    /// A folder with an index.html
    game: PathBuf,
    #[arg(long, env = "PLAYPROOF_CHROMIUM")]
    chromium: Option<PathBuf>,
    #[arg(long, env = "PLAYPROOF_SANDBOX", value_parser = BoolishValueParser::new())]
    sandbox: Option<bool>,
    #[command(subcommand)]
    work: Work,
}

#[derive(clap::Subcommand)]
enum Work {
    /// Write the game that a doc describes to the folder, unjudged
    Generate { doc: String },
    /// Film a random tape of each length at once, and cut the clips, sheets and reel into a store
    Film { store: PathBuf, seconds: Vec<u32> },
    /// Load the game and play a random tape with real keys
    Play { seconds: u32 },
    /// Play rollouts of one second from snapshots
    Simulate { seconds: u32 },
    /// Run the whole solver: check the contract, search, hunt for faults, shorten, and prove with real keys
    Search,
    /// Load the game and search for the goal and every item, and no more
    Reach,
}

#[tokio::main]
#[expect(clippy::print_stdout, reason = "the figures are this program's output")]
async fn main() -> Result<()> {
    let Args { game: folder, chromium, sandbox, work } = Args::parse();
    if let Work::Generate { doc } = &work {
        return generate(doc, &folder);
    }
    let browser = Browser::new(BrowserSettings { chromium, sandbox: sandbox.unwrap_or(true) });
    let game = browser.player(Arc::new(Site::from_folder(folder, "index.html")?));
    let pages = if let Work::Film { seconds, .. } = &work { seconds.len() } else { 1 };
    try_join_all((0..pages).map(|_| game.open(Load::muted(1)))).await?;

    let began = Instant::now();
    let ticks = match work {
        Work::Generate { .. } => unreachable!("handled above"),
        Work::Film { store, seconds } => film(&game, &store, &seconds).await?,
        Work::Play { seconds } => {
            let mut page = game.open(Load::muted(1)).await?;
            page.play(&random_tape(1, seconds), Watch::default()).await?.ticks.into()
        }
        Work::Simulate { seconds } => simulate(&game, seconds).await?,
        Work::Search => search(&game).await?,
        Work::Reach => {
            let simulator = Simulator::open(&game, Opening::fresh(1, Method::Snapshots)).await?;
            ensure!(playproof_search::reaches_all(simulator).await?, "the search did not reach everything");
            0
        }
    };
    let (seconds, game_seconds) = (began.elapsed().as_secs_f64(), ticks as f64 / f64::from(TICKS_PER_SECOND));
    println!("{}", serde_json::json!({ "seconds": seconds, "gameSeconds": game_seconds }));
    Ok(())
}

fn generate(doc: &str, folder: &Path) -> Result<()> {
    let spec = playproof_designer::read(doc, None, false)?;
    let template = spec.template.as_deref().and_then(Template::named).context("the kit is missing")?;
    let draft = template.generate(&spec, 1)?;
    let data = (template.manifest().data.file.clone(), draft.source.into());
    for (name, bytes) in template.game_files().into_iter().chain([data]) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// Runs to and fro, mostly to the right, and jumps often, so that the picture keeps moving.
fn random_tape(seed: u64, seconds: u32) -> Tape {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut steps = Vec::new();
    for second in 0..seconds {
        let way = if random.u8(..4) == 0 { "ArrowLeft" } else { "ArrowRight" };
        let jump = random.u32(1..30);
        let step = |tick, input| Step { tick: second * TICKS_PER_SECOND + tick, input };
        steps.extend([
            step(0, Input::KeyDown(way.into())),
            step(jump, Input::KeyDown("Space".into())),
            step(jump + 20, Input::KeyUp("Space".into())),
            step(TICKS_PER_SECOND - 1, Input::KeyUp(way.into())),
        ]);
    }
    Tape { seed, ticks: seconds * TICKS_PER_SECOND, steps }
}

async fn film(game: &Game, store: &Path, lengths: &[u32]) -> Result<u64> {
    fs::create_dir_all(store)?;
    let blobs = &Store::in_folder(store)?.blobs(&"bench".parse()?);
    let films = (1..).zip(lengths).map(|(seed, &seconds)| async move {
        let (tape, label) = (random_tape(seed, seconds), format!("random {seed}"));
        let frames = game.film(&tape, (0, tape.ticks), &label).await?;
        let ticks = (0, frames.frames.last().map_or(0, |frame| frame.tick));
        anyhow::Ok(Footage { label, ticks, tape: blobs.put(&tape).await?, frames: blobs.put(&frames).await? })
    });
    let task = EditTask { title: Some("Benchmark".into()), footage: try_join_all(films).await? };
    let Reply::Done(Output::Media(media)) = playproof_media::edit(&task, blobs).await? else {
        bail!("the media stage made nothing");
    };
    Ok(media.clips.iter().map(|clip| u64::from(clip.ticks.1)).sum())
}

/// Each rollout goes on from where an earlier one ended, as in a search.
async fn simulate(game: &Game, seconds: u32) -> Result<u64> {
    let mut simulator = Simulator::open(game, Opening::fresh(1, Method::Snapshots)).await?;
    let mut random = fastrand::Rng::with_seed(1);
    let control_sets = 1 << simulator.keymap().names().len();
    let mut states = vec![simulator.start(); 256];
    while simulator.ticks() < u64::from(seconds * TICKS_PER_SECOND) {
        let mut hold = |_| Hold { held: Held(random.u32(..control_sets)), ticks: TICKS_PER_SECOND / 4 };
        let rollouts: Vec<_> =
            states.iter().map(|state| Rollout::new(state, (0..4).map(&mut hold).collect())).collect();
        let outcomes = simulator.run(&rollouts, Detail::End).await?;
        for ((state, rollout), outcome) in states.iter_mut().zip(&rollouts).zip(&outcomes) {
            let goes_on = outcome.last().is_some_and(|look| !look.died && look.status == Status::Playing);
            *state = if goes_on { state.after(&rollout.holds) } else { simulator.start() };
        }
    }
    Ok(simulator.ticks())
}

/// Returns the length of the play that wins with every item.
async fn search(game: &Game) -> Result<u64> {
    let search = playproof_search::solve(game, &Tape { seed: 1, ..Tape::default() }).await?;
    let mut targets = search.items.values().chain([&search.goal]);
    ensure!(targets.all(|reach| matches!(reach, Reach::Reached(_))), "the search did not reach everything");
    Ok(search.tour.context("the search found no tour")?.ticks.into())
}
