//! The player: writes policies once, and mends those that break or miss what they set out to show.

use playproof_kit::prompt;
use playproof_model::{Conversation, Halt, Question, fenced, section};
use playproof_proto::web::{Experiment, Playback, Playtest, PolicyPlay, Recording, Survey};
use playproof_proto::{
    CoachTask, Demand, Key, ModelRole, Output, Part, PlayTask, Policy, Reply, Requirement, Spec,
    TICKS_PER_SECOND, Tape,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{digest, doc_section};

const MAX_POLICIES: usize = 3;
const MAX_SOURCE_BYTES: usize = 20_000;
const MAX_STATE_BYTES: usize = 12_000;
const LONGEST_FILM: u32 = 60 * TICKS_PER_SECOND;

#[derive(Deserialize, JsonSchema)]
struct Policies {
    policies: Vec<Written>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Written {
    /// A word or two of lower-case letters
    name: String,
    /// The ids of the requirements that its play should show
    shows: Vec<String>,
    /// JavaScript that defines `act`
    source: String,
}

pub async fn coach(task: &CoachTask, conversation: &mut Conversation<'_>) -> Result<Reply, Halt> {
    let blobs = conversation.blobs;
    let surveyed = conversation.need(task.play.tasks(vec![Experiment::Survey]))?;
    let policies = match conversation.recording(&surveyed[0]).await? {
        Recording::Survey(survey) if survey.opening.is_some() && !survey.controls.is_empty() => {
            train(task, &survey, conversation).await?
        }
        // With no state to read or no control to hold, there is nothing to write a policy on.
        _ => Vec::new(),
    };
    Ok(Reply::Done(Output::Policies(blobs.put(&policies).await?)))
}

async fn train(
    task: &CoachTask,
    survey: &Survey,
    conversation: &mut Conversation<'_>,
) -> Result<Vec<Policy>, Halt> {
    let blobs = conversation.blobs;
    let (spec, start) = (blobs.get(&task.play.spec).await?, blobs.put(&survey.start).await?);
    let mut policies = match &task.policies {
        Some(earlier) => blobs.get(earlier).await?,
        None => Vec::new(),
    };
    if policies.is_empty() {
        policies = write("Write policies that play the game", brief(&spec, survey), conversation)
            .await?
            .unwrap_or_default();
    }
    let playbacks = try_out(&mut policies, &task.play, &start, conversation).await?;
    if policies.iter().zip(&playbacks).any(|(policy, playback)| shortfall(policy, playback, &spec).is_some())
    {
        let reports =
            policies.iter().zip(&playbacks).map(|(policy, playback)| report(policy, playback, &spec));
        let parts = brief(&spec, survey).into_iter().chain(reports).collect();
        if let Some(mended) = write("Mend your policies", parts, conversation).await? {
            policies = mended;
            try_out(&mut policies, &task.play, &start, conversation).await?;
        }
    }
    film(&mut policies, &task.play, conversation).await?;
    Ok(policies)
}

async fn write(
    title: &str,
    parts: Vec<Part>,
    conversation: &mut Conversation<'_>,
) -> Result<Option<Vec<Policy>>, Halt> {
    let question =
        Question { title: title.to_owned(), system: prompt("player").to_owned(), parts, workspace: None };
    let accept = |Policies { policies }: Policies| {
        if !(1..=MAX_POLICIES).contains(&policies.len())
            || policies.iter().any(|policy| policy.source.len() > MAX_SOURCE_BYTES)
        {
            return Err(format!(
                "it must have 1 to {MAX_POLICIES} policies of at most {MAX_SOURCE_BYTES} bytes each"
            ));
        }
        let policy = |(number, Written { name, shows, source }): (u32, Written)| {
            // The name labels a clip, so it must be plain and differ from the others.
            let plain: String = name.chars().filter(|c| c.is_alphanumeric() || *c == ' ').take(24).collect();
            Policy {
                name: format!("policy {number} {plain}").trim_end().to_owned(),
                shows,
                source,
                ..Policy::default()
            }
        };
        Ok((1..).zip(policies).map(policy).collect())
    };
    Ok(conversation.ask(ModelRole::Player, question, accept).await?.ok())
}

async fn try_out(
    policies: &mut [Policy],
    play: &PlayTask,
    start: &Key<Tape>,
    conversation: &mut Conversation<'_>,
) -> Result<Vec<Playback>, Halt> {
    let trials = policies
        .iter()
        .map(|policy| Experiment::Policy { source: policy.source.clone(), start: start.clone() });
    let outputs = conversation.need(play.tasks(trials.collect()))?;
    let mut playbacks = Vec::new();
    for (policy, output) in policies.iter_mut().zip(outputs) {
        let (played, playback) = match conversation.recording(output).await? {
            Recording::Policy(played, playback) => (played, playback),
            _ => (
                PolicyPlay { error: Some("the game stopped working".to_owned()), ..PolicyPlay::default() },
                Playback::default(),
            ),
        };
        (policy.played, policy.footage) = (played, None);
        playbacks.push(playback);
    }
    Ok(playbacks)
}

async fn film(
    policies: &mut [Policy],
    play: &PlayTask,
    conversation: &mut Conversation<'_>,
) -> Result<(), Halt> {
    let working: Vec<_> = policies.iter_mut().filter(|policy| policy.played.error.is_none()).collect();
    let mut films = Vec::new();
    for Policy { name, played: PolicyPlay { tape, .. }, .. } in working.iter().map(|policy| &**policy) {
        let ticks = (0, tape.ticks.min(LONGEST_FILM));
        films.push(Experiment::Film {
            tape: conversation.blobs.put(tape).await?,
            ticks,
            label: name.clone(),
        });
    }
    for (policy, output) in working.into_iter().zip(conversation.need(play.tasks(films))?) {
        if let Recording::Footage(footage) = conversation.recording(output).await? {
            policy.footage = Some(footage);
        }
    }
    Ok(())
}

fn brief(spec: &Spec, survey: &Survey) -> Vec<Part> {
    let wanted: String = spec.requirements.iter().filter_map(to_show).collect();
    let json = |value: serde_json::Value| {
        let text = value.to_string();
        text[..text.floor_char_boundary(MAX_STATE_BYTES)].to_owned()
    };
    vec![
        doc_section(&spec.doc),
        section("Requirements that only play can show", &wanted),
        section("The controls, with their keys", &json(serde_json::json!(survey.controls))),
        section("The state at the start", &json(serde_json::json!(survey.opening))),
    ]
}

fn to_show(Requirement { id, text, demand, .. }: &Requirement) -> Option<String> {
    let test = match demand {
        Demand::Holds { cel } => format!("`{cel}` must be true of one whole play"),
        Demand::Measure(target) if target.metric.starts_with("counters.") => {
            format!("`{}` must reach {}", target.metric, target.min.and(Some(target.value))?)
        }
        Demand::Rated { look_for } => {
            format!("a critic must see this in the first minute of a play: {look_for}")
        }
        _ => return None,
    };
    Some(format!("- `{id}` ({text}): {test}\n"))
}

/// Why the policy needs mending, if it does.
fn shortfall(policy: &Policy, playback: &Playback, spec: &Spec) -> Option<String> {
    if let Some(error) = &policy.played.error {
        return Some(format!("It broke {error}"));
    }
    let is_missed = |requirement: &&Requirement| match &requirement.demand {
        Demand::Holds { cel } => {
            playproof_expression::evaluate(cel, &Playtest::default(), Some(playback)) == Ok(false)
        }
        Demand::Measure(target) => {
            let reached =
                target.metric.strip_prefix("counters.").and_then(|name| policy.played.counters.get(name));
            reached.zip(target.min).is_some_and(|(reached, min)| *reached < min)
        }
        _ => false,
    };
    let aimed_at = spec.requirements.iter().filter(|requirement| policy.shows.contains(&requirement.id));
    let missed: Vec<_> = aimed_at.filter(is_missed).map(|requirement| requirement.id.as_str()).collect();
    (!missed.is_empty()).then(|| format!("It did not show {}", missed.join(", ")))
}

fn report(policy: &Policy, playback: &Playback, spec: &Spec) -> Part {
    let verdict = shortfall(policy, playback, spec).unwrap_or("It works; give it again as it is".to_owned());
    let (Policy { name, shows, source, played, .. }, play) = (policy, digest::playback(playback));
    let outcome = if played.error.is_some() {
        String::new()
    } else {
        format!("It won {} of {} episodes. The first: {play}", played.wins, played.episodes)
    };
    section(&format!("Your {name}, for {shows:?}"), &format!("{}\n\n{verdict}.\n{outcome}", fenced(source)))
}
