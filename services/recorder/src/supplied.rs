//! Tapes that a person saved. Each is replayed, filmed and tried for the faults that one tape can show.

use anyhow::Result;
use playproof_proto::web::{EventKind, Experiment, Playback, Recording, Status, Tested, Trial};
use playproof_proto::{FindingKind, Footage, Key, SavedTape, TICKS_PER_SECOND};
use playproof_store::Blobs;

use crate::gathered::Gathered;
use crate::symptoms::symptoms;

const LONGEST_FILM: u32 = 180 * TICKS_PER_SECOND;
const EXPERIMENTS: usize = 3;

pub async fn experiments(tapes: &[Key<SavedTape>], blobs: &Blobs) -> Result<Vec<Experiment>> {
    let mut experiments = Vec::new();
    for saved in tapes {
        let SavedTape { name, tape, .. } = blobs.get(saved).await?;
        let (end, filmed) = (tape.ticks, crate::tapes::then_idle(&tape, TICKS_PER_SECOND));
        let tape = blobs.put(&tape).await?;
        let trial = |kind| Trial { kind, subject: String::new(), tape: tape.clone(), tick: end, place: None };
        // People save a tape just after what they want to show.
        let ticks = (filmed.ticks.saturating_sub(LONGEST_FILM), filmed.ticks);
        experiments.extend::<[_; EXPERIMENTS]>([
            Experiment::Film { tape: blobs.put(&filmed).await?, ticks, label: format!("tape {name}") },
            Experiment::Trials([FindingKind::Softlock, FindingKind::DeathLoop].map(trial).into()),
            Experiment::Replay { tape: tape.clone(), ticks: (0, end) },
        ]);
    }
    Ok(experiments)
}

/// Adds what the tapes showed to the bots' evidence. Returns a note on each, and their footage.
pub async fn add(
    tapes: &[Key<SavedTape>],
    recordings: &[Recording],
    gathered: &mut Gathered,
    blobs: &Blobs,
) -> Result<(Vec<String>, Vec<Footage>)> {
    let (mut notes, mut footage) = (Vec::new(), Vec::new());
    for (saved, recordings) in tapes.iter().zip(recordings.chunks(EXPERIMENTS)) {
        let saved = blobs.get(saved).await?;
        for recording in recordings.iter().cloned() {
            match recording {
                Recording::Footage(filmed) => footage.push(filmed),
                Recording::Tested(mut tested) => {
                    // In a game that cannot be won, being unable to win from here says nothing new.
                    let can_win = gathered.search.is_won();
                    tested.rulings.retain(|(_, ruling)| {
                        ruling.sighting().is_some_and(|seen| can_win || seen.kind != FindingKind::Softlock)
                    });
                    gathered.tests.push(tested);
                }
                Recording::Playback(playback) => {
                    notes.push(account(&saved, &playback));
                    if saved.tape.seed == gathered.seed {
                        crate::policy::add_evidence(
                            gathered,
                            &crate::policy::shown_by(&saved.tape, &playback),
                        );
                    }
                    let sightings =
                        symptoms(&playback).into_iter().map(|seen| seen.on(&saved.tape)).collect();
                    gathered.tests.push(Tested {
                        sightings,
                        ticks: playback.ticks.into(),
                        ..Tested::default()
                    });
                }
                _ => {}
            }
        }
    }
    Ok((notes, footage))
}

fn account(SavedTape { name, tape, end }: &SavedTape, playback: &Playback) -> String {
    let seconds = f64::from(playback.ticks) / f64::from(TICKS_PER_SECOND);
    let mut told = format!("tape {name} played for {seconds:.1} s");
    if playback.ticks < tape.ticks {
        told += &format!(" of {:.1} s", tape.seconds());
    }
    let Some(last) = &playback.end else { return told };
    let count = |kind| playback.events.iter().filter(|event| event.kind == kind).count();
    let ending = match (last.status, last.player) {
        (Status::Won, _) => "won".to_owned(),
        (Status::Lost, _) => "lost".to_owned(),
        (Status::Playing, Some(player)) => format!("ended at ({:.1}, {:.1})", player.x, player.y),
        (Status::Playing, None) => "ended in play".to_owned(),
    };
    let (deaths, pickups) = (count(EventKind::Death), count(EventKind::Pickup));
    told += &format!(" and {ending} (deaths: {deaths}, items taken: {pickups})");
    match end {
        Some(end) if end == last => told + ", in the same state as when it was saved",
        Some(_) => told + ", in another state than when it was saved",
        None => told,
    }
}
