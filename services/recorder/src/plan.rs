//! Which experiments a version gets. Each wave needs the one before; within one, the longest job goes first.
//!
//! | Wave | With a player to steer | Otherwise |
//! |---|---|---|
//! | 1 | survey | survey, with play by the picture |
//! | 2 | solver, probes, random, refresh rate | solver, films, refresh rate |
//! | 3 | newbie, film of random, repeat, speedrunner, trivial win, doubtful keys | repeat, trivial win, keys |
//! | 4 | films of newbie and speedrunner | |
//!
//! In a game with turns, one experiment of wave 2 does the work of the solver, the probes and the personas.

use anyhow::Result;
use playproof_proto::web::{ContractLevel, Experiment, Persona, Reach, Survey, Trial};
use playproof_proto::{FindingKind, TICKS_PER_SECOND, Tape};
use playproof_store::Blobs;

use crate::gathered::Gathered;
use crate::integrity::controls::{Effect, effect_of};
use crate::survey::{hangs, has_player};

pub const WAVES: usize = 4;
const LONGEST_FILM: u32 = 60 * TICKS_PER_SECOND;
const FILMS: usize = 3;
const MAX_CONTROLS: usize = 12;

/// The experiments of a wave, counted from 0.
pub async fn wave(number: usize, gathered: &Gathered, blobs: &Blobs) -> Result<Vec<Experiment>> {
    match (number, gathered.survey.as_ref().filter(|survey| !hangs(survey))) {
        (0, _) => Ok(vec![Experiment::Survey]),
        (_, None) => Ok(Vec::new()),
        (1, Some(survey)) => unguided(survey, gathered, blobs).await,
        (2, Some(survey)) => guided(survey, gathered, blobs).await,
        (_, Some(_)) => persona_films(gathered, &[Persona::Newbie, Persona::Speedrunner], blobs).await,
    }
}

async fn unguided(
    survey: &Survey,
    Gathered { aims, must_be_won, .. }: &Gathered,
    blobs: &Blobs,
) -> Result<Vec<Experiment>> {
    let start = blobs.put(&survey.start).await?;
    let explored = survey.exploration.as_ref().map_or(&[][..], |exploration| &exploration.tapes);
    let mut wave = Vec::new();
    if survey.has_turns {
        wave.push(Experiment::Turns { start: start.clone() });
    } else if !survey.controls.is_empty() {
        // With no place to head for, the solver would spend its whole budget to learn less than steering does.
        let is_placeless =
            survey.opening.as_ref().is_some_and(|state| state.goal.is_none() && state.items.is_empty());
        let can_steer = !aims.is_empty() && survey.level == ContractLevel::Searchable;
        if !(is_placeless && can_steer && *must_be_won) {
            wave.push(Experiment::Solve { start: start.clone() });
        }
        // After the solver, to whose results it adds.
        wave.extend(
            (!aims.is_empty()).then(|| Experiment::Steer { start: start.clone(), aims: aims.clone() }),
        );
    }
    if has_player(survey) && !survey.has_turns {
        wave.push(Experiment::Probe { start: start.clone() });
        wave.push(Experiment::Persona { persona: Persona::Random, start: start.clone(), guide: None });
    }
    for (tape, n) in explored.iter().take(FILMS).zip(1..) {
        wave.push(film(tape, format!("explorer {n}"), blobs).await?);
    }
    let tape = blobs.put(explored.first().unwrap_or(&survey.start)).await?;
    wave.push(Experiment::RefreshRate { start, tape });
    Ok(wave)
}

async fn guided(survey: &Survey, gathered: &Gathered, blobs: &Blobs) -> Result<Vec<Experiment>> {
    let (start, showcase) = (blobs.put(&survey.start).await?, blobs.put(&gathered.showcase()).await?);
    let guide = match gathered.guide() {
        Some(tape) => Some(blobs.put(tape).await?),
        None => None,
    };
    let play = |persona| {
        let has_played = survey.has_turns || gathered.personas.iter().any(|play| play.persona == persona);
        (has_player(survey) && !has_played).then(|| Experiment::Persona {
            persona,
            start: start.clone(),
            guide: guide.clone(),
        })
    };
    let mut wave = Vec::from_iter(play(Persona::Newbie));
    wave.extend(persona_films(gathered, &[Persona::Random], blobs).await?);
    wave.push(Experiment::Repeat { tape: showcase.clone() });
    wave.extend(play(Persona::Speedrunner));
    if !survey.controls.is_empty() {
        let ticks = match &gathered.search.goal {
            Reach::Reached(tape) => 2 * tape.ticks + 10 * TICKS_PER_SECOND,
            _ => 30 * TICKS_PER_SECOND,
        };
        wave.push(Experiment::TrivialWin { start, ticks, level: survey.level });
    }
    wave.extend(doubtful_controls(survey, gathered).take(MAX_CONTROLS).map(|control| {
        let (subject, tape) = (control.clone(), showcase.clone());
        Experiment::Trials(vec![Trial {
            kind: FindingKind::InputIgnored,
            subject,
            tape,
            tick: 0,
            place: None,
        }])
    }));
    Ok(wave)
}

/// Those with a key that the probes did not see work, and about which nothing is proved yet.
fn doubtful_controls<'a>(survey: &'a Survey, gathered: &'a Gathered) -> impl Iterator<Item = &'a String> {
    let is_doubtful = |(control, codes): &(&String, &Vec<String>)| {
        let works = |code| {
            gathered
                .probes
                .measurements
                .get(&format!("key.{control}.{code}"))
                .is_some_and(|key| key.value == 1.0)
        };
        let sighted = &gathered.search.sightings;
        effect_of(control, &survey.controls) != Effect::Depends
            && !codes.iter().all(works)
            && !sighted.iter().any(|seen| seen.kind == FindingKind::InputIgnored && seen.subject == **control)
    };
    survey.controls.iter().filter(is_doubtful).map(|(control, _)| control)
}

async fn persona_films(gathered: &Gathered, personas: &[Persona], blobs: &Blobs) -> Result<Vec<Experiment>> {
    let mut films = Vec::new();
    for play in gathered.personas.iter().filter(|play| personas.contains(&play.persona)) {
        let label = format!("{:?}", play.persona).to_lowercase();
        films.push(film(&play.tape, label, blobs).await?);
    }
    Ok(films)
}

async fn film(tape: &Tape, label: String, blobs: &Blobs) -> Result<Experiment> {
    // A moment more shows how the play ended: the win screen, or the death.
    let tape = crate::tapes::then_idle(tape, TICKS_PER_SECOND);
    Ok(Experiment::Film { ticks: (0, tape.ticks.min(LONGEST_FILM)), tape: blobs.put(&tape).await?, label })
}
