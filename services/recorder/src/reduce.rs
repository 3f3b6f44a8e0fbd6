//! Reduces a version's recordings to its playtest.

use playproof_proto::web::{ANY_INPUT, ContractLevel, Playtest, Ruling, Sighting, Survey};
use playproof_proto::{FindingKind, PlaySummary, TICKS_PER_SECOND, codec, content_hash};

use crate::bench::{limit_note, shown};
use crate::gathered::Gathered;
use crate::metrics;
use crate::survey::hangs;
use crate::symptoms::{Symptom, subject_of};
use crate::tapes::empty;

/// Each is replayed and shortened, so a game that is wrong everywhere must not cost without bound.
const MAX_SIGHTINGS_OF_A_KIND: usize = 6;

pub fn reduce(gathered: &Gathered, page: &str) -> Playtest {
    let survey = gathered.survey.as_ref();
    let mut playtest = Playtest {
        booted: survey.is_some(),
        opening: survey.and_then(|survey| survey.opening.clone()),
        has_world: survey.is_some_and(|survey| survey.has_world),
        showcase: gathered.showcase(),
        search: gathered.search.clone(),
        personas: gathered.personas.clone(),
        rulings: proved(gathered),
        ..Playtest::default()
    };
    playtest.sightings = distinct(&playtest, suspected(gathered));
    playtest.measurements = gathered.probes.measurements.clone();
    playtest
        .measurements
        .extend(metrics::measure(&playtest, survey.map_or(&empty(gathered.seed), |survey| &survey.start)));

    // Hashed before the summary and the frame cost go in: they hold a browser's name and a timing.
    let digests: Vec<_> = gathered.tests.iter().map(|tested| &tested.digests).collect();
    let state_hash = content_hash(&codec::encode(&(&playtest, digests)));
    playtest.frame_cost = gathered.tests.iter().find_map(|tested| tested.frame_cost);
    let reached_gameplay = survey.is_some_and(|survey| reached_gameplay(survey, &playtest));
    let filmed: u32 = gathered.footage.iter().map(|footage| footage.ticks.1 - footage.ticks.0).sum();
    playtest.summary = PlaySummary {
        page: page.to_owned(),
        contract: survey.map_or("unknown", |survey| level_name(survey.level)).to_owned(),
        browser: survey.map(|survey| survey.browser.clone()).unwrap_or_default(),
        reached_gameplay,
        game_seconds: seconds(ticks_played(gathered) + u64::from(filmed)),
        filmed_seconds: seconds(filmed.into()),
        deterministic: playtest.measured("deterministic") == Some(1.0),
        state_hash,
        notes: notes(gathered, reached_gameplay),
    };
    playtest
}

/// The solver proves these by many plays, so one tape could not show them again.
fn is_proved(sighting: &Sighting) -> bool {
    matches!(sighting.kind, FindingKind::InputIgnored | FindingKind::FalseReport | FindingKind::DeathLoop)
}

/// What needs no further trial.
fn proved(gathered: &Gathered) -> Vec<(FindingKind, Ruling)> {
    let ruled = |sighting: &Sighting, evidence: &str| {
        (sighting.kind, Ruling::Shown { sighting: sighting.clone(), evidence: evidence.to_owned() })
    };
    let tested = gathered.tests.iter().flat_map(|tested| tested.rulings.iter().cloned());
    let compared = gathered.search.sightings.iter().filter(|sighting| is_proved(sighting));
    let compared = compared.map(|sighting| match sighting.kind {
        FindingKind::DeathLoop => {
            ruled(sighting, "a search found no input that saves the player after the respawn")
        }
        _ => ruled(sighting, "two plays that the contract says are alike differ"),
    });
    let at_boot = gathered.broken.iter().filter(|_| gathered.survey.is_none());
    let hung = gathered
        .survey
        .iter()
        .flat_map(|survey| &survey.sightings)
        .filter(|seen| seen.kind == FindingKind::Hang);
    let early = at_boot.chain(hung).map(|sighting| ruled(sighting, "seen on a fresh load"));
    let deaf =
        gathered.survey.as_ref().and_then(dead_input).map(|ruling| (FindingKind::InputIgnored, ruling));
    tested.chain(compared).chain(early).chain(deaf).collect()
}

/// A black box that answers to no key, and that has no button which the bots could have missed.
fn dead_input(survey: &Survey) -> Option<Ruling> {
    let exploration = survey.exploration.as_ref().filter(|exploration| exploration.is_deaf)?;
    let has_excuse = survey.takes_pointer || !survey.limits.is_empty() || !survey.controls.is_empty();
    let tape = exploration.tapes.first().filter(|_| !has_excuse)?.clone();
    let (summary, evidence) =
        ("The game reacts to no key, and takes no clicks", "no key changed the picture");
    Some(shown(FindingKind::InputIgnored, ANY_INPUT, summary.to_owned(), tape, evidence.to_owned()))
}

/// The shortest tape first.
fn suspected(gathered: &Gathered) -> Vec<Sighting> {
    let Some(survey) = &gathered.survey else { return Vec::new() };
    let explored = survey.exploration.iter().flat_map(|exploration| &exploration.sightings);
    let searched = gathered.search.sightings.iter().filter(|sighting| !is_proved(sighting));
    let played = gathered.personas.iter().flat_map(|play| &play.sightings);
    let tested = gathered.tests.iter().flat_map(|tested| &tested.sightings);
    let all = survey.sightings.iter().chain(explored).chain(searched).chain(played).chain(tested);
    let showcase = gathered.showcase();
    let ended_search = gathered
        .search
        .faults
        .iter()
        .map(|fault| Sighting { tape: showcase.clone(), ..Symptom::of_fault(fault).on(&showcase) });
    let mut sightings: Vec<_> = all.cloned().collect();
    sightings.sort_by_key(|sighting| sighting.tape.ticks);
    // The tapes of these last are only guesses, so they must not displace one that shows the fault.
    sightings.into_iter().chain(gathered.broken.clone()).chain(ended_search).collect()
}

/// The first sighting of each fault.
fn distinct(playtest: &Playtest, sightings: Vec<Sighting>) -> Vec<Sighting> {
    let mut kept: Vec<Sighting> = Vec::new();
    for mut sighting in sightings {
        let kind = sighting.kind;
        if matches!(kind, FindingKind::RuntimeError | FindingKind::Hang | FindingKind::BootFailure) {
            sighting.subject = subject_of(kind, &sighting.subject);
        }
        let alike: Vec<_> = kept.iter().filter(|other| other.kind == kind).collect();
        let is_same = |other: &&Sighting| {
            playtest.is_same_fault(kind, (&other.subject, other.place), (&sighting.subject, sighting.place))
        };
        if alike.len() < MAX_SIGHTINGS_OF_A_KIND && !alike.iter().any(is_same) {
            kept.push(sighting);
        }
    }
    kept
}

/// Input was seen to play the game.
fn reached_gameplay(survey: &Survey, playtest: &Playtest) -> bool {
    let a_key_works =
        playtest.measurements.iter().any(|(metric, key)| metric.starts_with("key.") && key.value == 1.0);
    let a_key_answers = playtest
        .rulings
        .iter()
        .any(|(kind, ruling)| *kind == FindingKind::InputIgnored && matches!(ruling, Ruling::Absent { .. }));
    match &survey.exploration {
        Some(exploration) => exploration.reached_gameplay || playtest.is_won(),
        None => a_key_works || a_key_answers || playtest.is_won(),
    }
}

fn notes(gathered: &Gathered, reached_gameplay: bool) -> Vec<String> {
    let Some(survey) = &gathered.survey else { return vec!["the game did not start".to_owned()] };
    let mut notes = Vec::from_iter(crate::turns::note(&gathered.probes));
    match &survey.exploration {
        Some(exploration) => notes.push(exploration.verdict.clone()),
        None if hangs(survey) => {
            notes.push("the game hung in its first seconds, so it was played no further".to_owned())
        }
        None if !reached_gameplay => {
            notes.push("could not get past the menu: no control moved the player".to_owned())
        }
        None => {}
    }
    let limits = survey.limits.iter().chain(gathered.tests.iter().flat_map(|tested| &tested.limits));
    let ended = gathered.broken.iter().map(|fault| format!("an experiment ended early. {}", fault.summary));
    for note in limits.map(|limit| limit_note(limit)).chain(ended) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}

fn ticks_played(gathered: &Gathered) -> u64 {
    let surveyed = gathered
        .survey
        .iter()
        .map(|survey| survey.ticks + survey.exploration.as_ref().map_or(0, |exploration| exploration.ticks));
    let played = gathered.personas.iter().map(|play| play.ticks);
    let tested = gathered.tests.iter().map(|tested| tested.ticks);
    surveyed.chain(played).chain(tested).sum::<u64>() + gathered.search.ticks + gathered.probes.ticks
}

fn seconds(ticks: u64) -> f64 {
    (ticks as f64 / f64::from(TICKS_PER_SECOND) * 10.0).round() / 10.0
}

fn level_name(level: ContractLevel) -> &'static str {
    match level {
        ContractLevel::BlackBox => "black box",
        ContractLevel::Observed => "observed",
        ContractLevel::Searchable => "searchable",
    }
}
