//! The verifier: runs each claim's test, and marks the checks. It takes no critic's word for anything.
//!
//! A version with nothing against it is judged at once. Otherwise there are up to three needs: trials and
//! replays, then film of the confirmed findings, then its editing.

mod case;
mod causes;
mod checks;
mod content;
mod docket;
mod findings;
mod hearing;
#[cfg(test)]
mod tests;
mod verdicts;

use anyhow::{Result, bail};
use playproof_proto::web::{Experiment, Recording};
use playproof_proto::{EditTask, Finding, Judgement, Key, Output, Reply, Tape, Task, VerifyTask};
use playproof_store::Blobs;

use crate::case::Case;
use crate::checks::shown;
use crate::docket::Inquiry;
use crate::findings::Findings;
use crate::hearing::{Agenda, recording};

const MAX_CLIPS: usize = 12;

pub async fn verify(task: &VerifyTask, answers: &[Vec<Output>], blobs: &Blobs) -> Result<Reply> {
    let mut answers = answers.iter();
    // `None` while the outputs are still to come. An empty need is never sent.
    let mut outputs_of =
        |tasks: &[Task]| if tasks.is_empty() { Some(&[][..]) } else { answers.next().map(Vec::as_slice) };

    let case = load(task, blobs).await?;
    let showcase = blobs.put(&case.playtest.showcase).await?;
    let whole = (0, case.playtest.showcase.ticks);
    let charges = docket::gather(task, &case, blobs).await?;
    let inquiries: Vec<_> = charges.iter().map(|charge| charge.inquiry(&case, &showcase)).collect();
    let mut agenda = Agenda::default();
    for check in task.rubric.checks.iter().filter(|_| case.playtest.booted) {
        agenda.add(&Inquiry::Expression { cel: check.cel.clone(), tape: showcase.clone(), ticks: whole });
    }
    let plays = plays(&case, blobs).await?;
    for (_, cel) in shown::expressions(&case.spec) {
        for (_, tape, ticks) in &plays {
            agenda.add(&Inquiry::Expression { cel: cel.to_owned(), tape: tape.clone(), ticks: (0, *ticks) });
        }
    }
    inquiries.iter().for_each(|inquiry| agenda.add(inquiry));
    let tests = task.play.tasks(agenda.experiments());
    let Some(outputs) = outputs_of(&tests) else { return Ok(Reply::Need(tests)) };

    let hearing = agenda.hear(outputs, blobs).await?;
    let mut heard = Vec::new();
    for (charge, inquiry) in charges.into_iter().zip(inquiries) {
        heard.push(hearing.rule(&case, charge, inquiry, blobs).await?);
    }
    let mut findings = Findings::new(&case, &heard);
    let mut films = Vec::new();
    for finding in findings.listed.iter().filter(|finding| finding.is_confirmed()).take(MAX_CLIPS) {
        films.extend(film(finding, blobs).await?);
    }
    let films = task.play.tasks(films);
    let Some(outputs) = outputs_of(&films) else { return Ok(Reply::Need(films)) };

    let mut footage = Vec::new();
    for output in outputs {
        if let Recording::Footage(filmed) = recording(Some(output), blobs).await? {
            footage.push(filmed);
        }
    }
    let edit = Vec::from_iter((!footage.is_empty()).then_some(Task::Edit(EditTask { title: None, footage })));
    let Some(outputs) = outputs_of(&edit) else { return Ok(Reply::Need(edit)) };
    for output in outputs {
        let Output::Media(media) = output else { bail!("the media stage answered with something else") };
        for finding in &mut findings.listed {
            finding.clip =
                media.clips.iter().find(|clip| clip.label == finding.id).map(|clip| clip.video.clone());
        }
    }

    let mut checks = checks::mark_all(&case, &findings);
    let value = |cel| hearing.value(&case, cel, &showcase, whole);
    checks.extend(task.rubric.checks.iter().map(|check| checks::custom(check, value(&check.cel))));
    for (id, cel) in shown::expressions(&case.spec).filter(|_| !plays.is_empty()) {
        let values = plays
            .iter()
            .map(|(name, tape, ticks)| (name.as_str(), hearing.value(&case, cel, tape, (0, *ticks))));
        let values: Vec<_> = values.collect();
        checks
            .iter_mut()
            .filter(|check| check.id == id)
            .for_each(|check| shown::mark_expression(check, cel, &values));
    }
    shown::apply_ratings(&mut checks, &task.ratings, &task.claims, &heard, &case.spec);
    let Findings { listed, fixed, .. } = findings;
    Ok(Reply::Done(Output::Judged(Judgement {
        checks,
        findings: listed,
        fixed,
        deletion: content::deletion(&case),
        model_claims: verdicts::count(task.claims.iter().filter(|claim| claim.by_model), &heard),
        builtin_claims: verdicts::count(task.claims.iter().filter(|claim| !claim.by_model), &heard),
        play: case.playtest.summary,
    })))
}

async fn load(task: &VerifyTask, blobs: &Blobs) -> Result<Case> {
    let best = match task.best.as_ref().and_then(|best| best.playtest.as_ref()) {
        Some(key) => Some(blobs.get(key).await?),
        None => None,
    };
    Ok(Case { spec: blobs.get(&task.play.spec).await?, playtest: blobs.get(&task.playtest).await?, best })
}

async fn film(finding: &Finding, blobs: &Blobs) -> Result<Option<Experiment>> {
    let (Some(tape), Some((first, last))) = (&finding.tape, finding.clip_ticks()) else { return Ok(None) };
    let tape = blobs.put(&Tape { ticks: last, ..blobs.get(tape).await?.cut(last) }).await?;
    Ok(Some(Experiment::Film { tape, ticks: (first, last), label: finding.id.clone() }))
}

/// The recorded plays over which the spec's expressions are tried: each one's name, tape and length.
async fn plays(case: &Case, blobs: &Blobs) -> Result<Vec<(String, Key<Tape>, u32)>> {
    let playtest = &case.playtest;
    if !playtest.booted || shown::expressions(&case.spec).next().is_none() {
        return Ok(Vec::new());
    }
    let mut named = vec![("solver".to_owned(), playtest.showcase.clone())];
    named.extend(
        playtest
            .personas
            .iter()
            .map(|play| (format!("{:?} bot", play.persona).to_lowercase(), play.tape.clone())),
    );
    let mut plays = Vec::new();
    for (name, tape) in named.into_iter().chain(playtest.policy_tapes.clone()) {
        plays.push((name, blobs.put(&tape).await?, tape.ticks));
    }
    Ok(plays)
}
