//! The builtin critic: raises claims from telemetry and frames. It only suspects; the verifier decides.

use anyhow::Result;
use playproof_proto::web::{Persona, Playtest, Reach, newbie_bar};
use playproof_proto::{Claim, Clip, CritiqueTask, Demand, FindingKind, Spec, TICKS_PER_SECOND, Test};
use playproof_store::Blobs;

/// A flat screen that passes sooner than this is a fade or a loading screen.
const LONG_BLANK: u32 = 5 * TICKS_PER_SECOND;

pub async fn claims(task: &CritiqueTask, blobs: &Blobs) -> Result<Vec<Claim>> {
    let (spec, playtest) = (blobs.get(&task.play.spec).await?, blobs.get(&task.playtest).await?);
    let mut claims = Vec::from_iter(blank_screen(&task.media.clips));
    let shown = playtest.rulings.iter().filter_map(|(_, ruling)| ruling.sighting());
    for sighting in shown.chain(&playtest.sightings) {
        claims.push(Claim::of(sighting, blobs.put(&sighting.tape).await?));
    }
    claims.extend(too_hard(&spec, &playtest));
    claims.extend(mismatches(&spec, &playtest));
    claims.extend(unreachable(&playtest));
    Ok(claims)
}

fn claim(kind: FindingKind, subject: &str, summary: String) -> Claim {
    Claim {
        kind,
        subject: subject.to_owned(),
        summary,
        tape: None,
        ticks: (0, 0),
        place: None,
        test: Test::BuiltIn,
        by_model: false,
    }
}

/// The longest flat stretch that is long, or that is all of its clip or a second or more at the end of it.
fn blank_screen(clips: &[Clip]) -> Option<Claim> {
    let stretches = clips.iter().flat_map(|clip| clip.blank.iter().map(move |stretch| (clip, *stretch)));
    let suspect = stretches.filter(|(clip, (first, last))| {
        let never_ends = last + TICKS_PER_SECOND / 4 >= clip.ticks.1;
        let length = last - first;
        length >= LONG_BLANK || never_ends && (length >= TICKS_PER_SECOND || *first == clip.ticks.0)
    });
    let (clip, ticks) = suspect.max_by_key(|(_, (first, last))| last - first)?;
    let summary = format!("The screen is one flat colour in the {} clip", clip.label);
    Some(Claim { tape: Some(clip.tape.clone()), ticks, ..claim(FindingKind::BlankScreen, "screen", summary) })
}

fn too_hard(spec: &Spec, playtest: &Playtest) -> Option<Claim> {
    let newbie = playtest.persona(Persona::Newbie).filter(|_| playtest.is_won())?;
    let summary = format!("A new player wins {} of {} attempts", newbie.wins, newbie.episodes);
    let is_low = playtest.measured("newbie_completion")? < newbie_bar(spec);
    is_low.then(|| claim(FindingKind::TooHard, "newbie", summary))
}

fn mismatches<'a>(spec: &'a Spec, playtest: &'a Playtest) -> impl Iterator<Item = Claim> + 'a {
    spec.requirements.iter().filter_map(|requirement| {
        let Demand::Measure(target) = &requirement.demand else { return None };
        let summary = format!("{} differs from line {} of the doc", target.metric, requirement.line);
        let differs = !target.accepts(playtest.measured(&target.metric)?);
        differs.then(|| claim(FindingKind::SpecMismatch, &requirement.id, summary))
    })
}

fn unreachable(playtest: &Playtest) -> impl Iterator<Item = Claim> + '_ {
    let goal = (FindingKind::GoalUnreachable, "goal", &playtest.search.goal);
    let items =
        playtest.search.items.iter().map(|(id, reach)| (FindingKind::ItemUnreachable, id.as_str(), reach));
    let missed =
        [goal].into_iter().chain(items).filter(|(.., reach)| matches!(reach, Reach::Unreachable { .. }));
    missed.map(|(kind, subject, _)| claim(kind, subject, format!("The solver found no way to {subject}")))
}

#[cfg(test)]
mod tests {
    use playproof_proto::web::{Approach, Measurement, Point};
    use playproof_proto::{Key, Requirement, Tape, Target, Unit};

    use super::*;

    #[test]
    fn only_a_lasting_flat_screen_is_suspected() {
        let cases = [
            ("a fade between levels", (600, 660), false),
            ("a loading screen", (0, 180), false),
            ("a fade as the clip ends", (1170, 1200), false),
            ("nothing ever drawn", (0, 1200), true),
            ("black until the end", (1080, 1200), true),
            ("a long gap", (300, 700), true),
        ];
        for (name, blank, expected) in cases {
            let clip = Clip {
                label: "newbie".to_owned(),
                tape: Key::new("tape".to_owned()),
                ticks: (0, 1200),
                video: Key::new("video".to_owned()),
                frames: Key::new("frames".to_owned()),
                sheet: Key::new("sheet".to_owned()),
                blank: vec![blank],
            };
            assert_eq!(blank_screen(&[clip]).map(|claim| claim.ticks), expected.then_some(blank), "{name}");
        }
    }

    #[test]
    fn a_spent_budget_or_a_missing_measurement_raises_no_claim() {
        let nearest = Approach { tape: Tape::default(), place: Point::default(), target: None };
        let mut playtest = Playtest::default();
        playtest.search.goal = Reach::Undecided { nearest: nearest.clone() };
        playtest
            .search
            .items
            .insert("b".to_owned(), Reach::Unreachable { nearest, resolution: 0.25, states: 9 });
        playtest.measurements.insert("run_speed".to_owned(), Measurement { value: 6.0, tape: None });
        let requirements = ["run_speed", "jump_height"].map(|metric| {
            let unit = Unit { name: String::new(), scale: 1.0 };
            let target = Target { metric: metric.to_owned(), value: 7.0, min: Some(7.0), max: None, unit };
            Requirement {
                id: metric.to_owned(),
                line: 1,
                text: String::new(),
                demand: Demand::Measure(target),
            }
        });
        let spec = Spec { requirements: requirements.to_vec(), ..Spec::default() };
        let claims = mismatches(&spec, &playtest).chain(unreachable(&playtest));
        assert_eq!(claims.map(|claim| claim.subject).collect::<Vec<_>>(), ["run_speed", "b"]);
    }
}
