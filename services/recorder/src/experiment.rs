//! Runs one experiment.

use anyhow::Result;
use playproof_browser::{Game, Load, PageError, Watch};
use playproof_proto::web::{Experiment, Playback, Recording};
use playproof_proto::{FindingKind, Key, Tape};
use playproof_store::Blobs;

use crate::bench::Bench;
use crate::integrity::{refresh, repeat, trivial_win};
use crate::symptoms::Symptom;
use crate::tapes::empty;
use crate::{film, survey, trial};

/// A longer stretch of telemetry is sampled more thinly.
const MAX_SAMPLES: u32 = 600;

/// A fault of the game is a recording like any other.
pub async fn run(game: &Game, seed: u64, experiment: &Experiment, blobs: &Blobs) -> Result<Recording> {
    match record(game, seed, experiment, blobs).await {
        Ok(recording) => Ok(recording),
        Err(PageError::Game(fault)) => Ok(Recording::Broken(Symptom::of_fault(&fault).on(&empty(seed)))),
        Err(PageError::System(error)) => Err(error),
    }
}

async fn record(
    game: &Game,
    seed: u64,
    experiment: &Experiment,
    blobs: &Blobs,
) -> Result<Recording, PageError> {
    let mut bench = Bench::new(game);
    let recording = match experiment {
        Experiment::Survey => {
            // The survey runs alone, and the jobs after it need a second Chromium.
            let (survey, ()) = tokio::join!(survey::survey(game, seed), game.prepare());
            Recording::Survey(survey?)
        }
        Experiment::Solve { start } => {
            Recording::Search(playproof_search::solve(game, &get(start, blobs).await?).await?)
        }
        Experiment::Turns { start } => crate::turns::record(game, &get(start, blobs).await?).await?,
        Experiment::Steer { start, aims } => {
            Recording::Steered(Box::new(crate::steer::steer(game, &get(start, blobs).await?, aims).await?))
        }
        Experiment::Probe { start } => {
            Recording::Probes(playproof_bots::probe(game, &get(start, blobs).await?).await?)
        }
        Experiment::Persona { persona, start, guide } => {
            let guide = match guide {
                Some(guide) => Some(get(guide, blobs).await?),
                None => None,
            };
            Recording::Persona(
                playproof_bots::play(game, *persona, guide.as_ref(), &get(start, blobs).await?).await?,
            )
        }
        Experiment::TrivialWin { start, ticks, level } => {
            let ruling = trivial_win::test(&mut bench, &get(start, blobs).await?, *ticks, *level).await?;
            bench.rule(FindingKind::TrivialWin, ruling);
            Recording::Tested(bench.tested)
        }
        Experiment::RefreshRate { start, tape } => {
            let ruling =
                refresh::test(&mut bench, &get(start, blobs).await?, &get(tape, blobs).await?).await?;
            bench.rule(FindingKind::RefreshRateDependent, ruling);
            Recording::Tested(bench.tested)
        }
        Experiment::Repeat { tape } => {
            repeat::test(&mut bench, &get(tape, blobs).await?).await?;
            Recording::Tested(bench.tested)
        }
        Experiment::Trials(trials) => {
            for trial in trials {
                let ruling = trial::run(&mut bench, trial, &get(&trial.tape, blobs).await?).await?;
                bench.rule(trial.kind, ruling);
            }
            Recording::Tested(bench.tested)
        }
        Experiment::Policy { source, start } => {
            let (play, playback) = crate::policy::play(game, source, &get(start, blobs).await?).await?;
            Recording::Policy(play, playback)
        }
        Experiment::Measure { spec, playtest } => {
            crate::measure::record(game, &get(spec, blobs).await?, &get(playtest, blobs).await?).await?
        }
        Experiment::Replay { tape, ticks } => {
            Recording::Playback(replay(game, &get(tape, blobs).await?, *ticks).await?)
        }
        Experiment::Film { tape, ticks, label } => {
            Recording::Footage(film::film(game, tape, *ticks, label, blobs).await?)
        }
    };
    Ok(recording)
}

async fn get<T: serde::de::DeserializeOwned>(key: &Key<T>, blobs: &Blobs) -> Result<T> {
    Ok(blobs.get(key).await?)
}

async fn replay(game: &Game, tape: &Tape, (from, to): (u32, u32)) -> Result<Playback, PageError> {
    let mut page = game.open(Load::muted(tape.seed)).await?;
    if from > 0 {
        page.play(&tape.cut(from), Watch::default()).await?;
    }
    let tape = tape.cut(to.max(from));
    page.play(&tape, Watch { sample_every: tape.ticks.saturating_sub(from).div_ceil(MAX_SAMPLES).max(1) })
        .await
}
