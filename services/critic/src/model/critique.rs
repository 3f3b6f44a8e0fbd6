//! The critic: watches the footage, and answers with claims that can be tested and ratings that rest on them.

use playproof_kit::prompt;
use playproof_model::{Conversation, Halt, Question, section};
use playproof_proto::web::{Experiment, Recording};
use playproof_proto::{
    Claim, Clip, CritiqueTask, Demand, FEEL_RATING, FindingKind, ModelRole, Part, Rating, Spec, Test,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{digest, doc_section, films};

const MAX_CLAIMS: usize = 20;
const MAX_SUBJECT: usize = 80;
const MAX_REASON: usize = 400;

#[derive(Serialize, Deserialize, JsonSchema)]
struct Critique {
    claims: Vec<Claimed>,
    ratings: Vec<Rated>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Claimed {
    kind: FindingKind,
    /// A short name that is unique among your claims
    subject: String,
    /// One sentence
    summary: String,
    /// The label of the clip that shows it
    clip: Option<String>,
    from_tick: Option<u32>,
    to_tick: Option<u32>,
    /// A CEL expression that is true when the claim holds
    cel: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Rated {
    check: String,
    /// Null when the footage does not tell
    passes: Option<bool>,
    reason: String,
    /// The subjects of your claims that this rating depends on
    rests_on: Vec<String>,
}

pub async fn critique(
    task: &CritiqueTask,
    conversation: &mut Conversation<'_>,
) -> Result<(Vec<Claim>, Vec<Rating>), Halt> {
    let blobs = conversation.blobs;
    let (spec, playtest) = (blobs.get(&task.play.spec).await?, blobs.get(&task.playtest).await?);
    let (clips, checks) = (&task.media.clips, to_rate(&spec));
    let unrated = |reason: &str| {
        let rating = |(check, _): &(String, String)| Rating {
            check: check.clone(),
            passes: None,
            reason: reason.to_owned(),
            rests_on: Vec::new(),
        };
        (Vec::new(), checks.iter().map(rating).collect())
    };
    if !playtest.booted || clips.is_empty() {
        return Ok(unrated("there was no footage for the critic to see"));
    }
    let exhibits = exhibits(task, conversation).await?;
    let wanted: String = checks.iter().map(|(id, look_for)| format!("- `{id}`: {look_for}\n")).collect();
    let brief = [
        doc_section(&spec.doc),
        section("What to rate", &wanted),
        section("What play measured", &digest::playtest(&playtest)),
    ];
    let question = |title: String, role: &str, parts: Vec<Part>| Question {
        title,
        system: [prompt("critic"), prompt("telemetry"), role].join("\n"),
        parts: [brief.to_vec(), parts].concat(),
        workspace: None,
    };
    let accept = |critique: Critique| accept(&critique, clips, &checks).map(|accepted| (accepted, critique));

    let last = if conversation.direction().panel {
        let one = |(clip, exhibit): (&Clip, Vec<Part>)| {
            question(format!("Critique the {} clip", clip.label), "", exhibit)
        };
        let drafts = conversation
            .ask_all(ModelRole::Critic, clips.iter().zip(exhibits).map(one).collect(), accept)
            .await?;
        let drafts = clips.iter().zip(drafts).filter_map(|(clip, draft)| {
            Some(section(
                &format!("From the critic of the {} clip", clip.label),
                &serde_json::to_string(&draft.ok()?.1).ok()?,
            ))
        });
        match drafts.collect::<Vec<_>>() {
            drafts if drafts.is_empty() => return Ok(unrated("no critic of the panel gave a usable reply")),
            drafts => question("Merge the critics' reports".to_owned(), prompt("lead-critic"), drafts),
        }
    } else {
        question("Critique the footage".to_owned(), "", exhibits.concat())
    };
    let answer = conversation.ask(ModelRole::Critic, last, accept).await?;
    Ok(answer.map_or_else(
        |fault| unrated(&format!("the critic gave no usable reply: {fault}")),
        |(accepted, _)| accepted,
    ))
}

/// For each clip, its film and its telemetry.
async fn exhibits(task: &CritiqueTask, conversation: &mut Conversation<'_>) -> Result<Vec<Vec<Part>>, Halt> {
    let clips = &task.media.clips;
    let films = films(clips, &task.play.game, "", conversation).await?;
    let replays = clips.iter().map(|clip| Experiment::Replay { tape: clip.tape.clone(), ticks: clip.ticks });
    let replayed = conversation.need(task.play.tasks(replays.collect()))?;
    let mut exhibits = Vec::new();
    for ((clip, film), output) in clips.iter().zip(films).zip(replayed) {
        let telemetry = match conversation.recording(output).await? {
            Recording::Playback(playback) => digest::playback(&playback),
            _ => "It could not be replayed.".to_owned(),
        };
        exhibits.push(vec![section(&format!("The clip `{}`", clip.label), &telemetry), film]);
    }
    Ok(exhibits)
}

/// Each check's id, and what to look for.
fn to_rate(spec: &Spec) -> Vec<(String, String)> {
    let asked = spec.requirements.iter().filter_map(|requirement| match &requirement.demand {
        Demand::Rated { look_for } => Some((requirement.id.clone(), look_for.clone())),
        _ => None,
    });
    let feel = "The game reads clearly and looks finished: the player, hazards, items and goal are easy to tell apart";
    asked.chain([(FEEL_RATING.to_owned(), feel.to_owned())]).collect()
}

fn accept(
    critique: &Critique,
    clips: &[Clip],
    checks: &[(String, String)],
) -> Result<(Vec<Claim>, Vec<Rating>), String> {
    if critique.claims.len() > MAX_CLAIMS {
        return Err(format!("it has more than {MAX_CLAIMS} claims; keep the most important"));
    }
    let claims = critique.claims.iter().map(|claimed| {
        claim(claimed, clips).map_err(|fault| format!("the claim `{}` {fault}", claimed.subject))
    });
    let claims = claims.collect::<Result<Vec<_>, _>>()?;
    let rating = |(check, _): &(String, String)| {
        let rated = critique
            .ratings
            .iter()
            .find(|rated| rated.check == *check)
            .ok_or(format!("it does not rate `{check}`"))?;
        if let Some(unknown) =
            rated.rests_on.iter().find(|subject| claims.iter().all(|claim| claim.subject != **subject))
        {
            return Err(format!(
                "the rating of `{check}` rests on `{unknown}`, which is the subject of no claim"
            ));
        }
        let rests_on =
            (0..claims.len()).filter(|&index| rated.rests_on.contains(&claims[index].subject)).collect();
        Ok(Rating {
            check: check.clone(),
            passes: rated.passes,
            reason: rated.reason.chars().take(MAX_REASON).collect(),
            rests_on,
        })
    };
    let ratings = checks.iter().map(rating).collect::<Result<_, _>>()?;
    Ok((claims, ratings))
}

fn claim(claimed: &Claimed, clips: &[Clip]) -> Result<Claim, String> {
    if claimed.subject.is_empty() || claimed.subject.chars().count() > MAX_SUBJECT {
        return Err(format!("needs a subject of 1 to {MAX_SUBJECT} characters"));
    }
    let named = |label: &String| {
        clips.iter().find(|clip| clip.label == *label).ok_or(format!("names `{label}`, which is no clip"))
    };
    let clip = claimed.clip.as_ref().map(named).transpose()?;
    let (first, last) = clip.map_or((0, 0), |clip| clip.ticks);
    let ticks = (claimed.from_tick.unwrap_or(first).min(last), claimed.to_tick.unwrap_or(last).min(last));
    if ticks.0 > ticks.1 {
        return Err("ends before it begins".to_owned());
    }
    let test = match claimed.cel.as_ref().filter(|cel| !cel.trim().is_empty()) {
        Some(cel) => playproof_expression::check_expression(cel).map(|()| Test::Cel(cel.clone()))?,
        None if claimed.kind == FindingKind::Other => Test::None,
        None => Test::BuiltIn,
    };
    let (subject, summary) = (claimed.subject.clone(), claimed.summary.chars().take(MAX_REASON).collect());
    Ok(Claim {
        kind: claimed.kind,
        subject,
        summary,
        tape: clip.map(|clip| clip.tape.clone()),
        ticks,
        place: None,
        test,
        by_model: true,
    })
}
