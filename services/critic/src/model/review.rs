//! The reviewer: a blind comparison, asked in both orders because models favour a position.

use playproof_kit::prompt;
use playproof_model::{Conversation, Halt, Question, section};
use playproof_proto::{Contender, ModelRole, Output, Part, Reply, ReviewTask};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{digest, doc_section, films};

const CLIPS_OF_EACH: usize = 2;
const MAX_REASON: usize = 300;

#[derive(Deserialize, JsonSchema)]
struct Review {
    /// What you saw in A's footage or figures, with clip and tick
    evidence_from_a: String,
    /// The same for B
    evidence_from_b: String,
    /// One sentence on the difference that decides, which names neither A nor B
    reason: String,
    winner: Winner,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
enum Winner {
    A,
    B,
    #[serde(rename = "tie")]
    Tie,
}

pub async fn review(task: &ReviewTask, conversation: &mut Conversation<'_>) -> Result<Reply, Halt> {
    let doc = conversation.blobs.get(&task.spec).await?.doc;
    let mut questions = Vec::new();
    for (title, order) in [
        ("Compare two versions", [&task.best, &task.candidate]),
        ("Compare two more versions", [&task.candidate, &task.best]),
    ] {
        let mut parts = vec![doc_section(&doc)];
        for (name, contender) in ["A", "B"].into_iter().zip(order) {
            parts.extend(exhibit(name, contender, conversation).await?);
        }
        questions.push(Question {
            title: title.to_owned(),
            system: prompt("reviewer").to_owned(),
            parts,
            workspace: None,
        });
    }
    let accept = |review: Review| match review.evidence_from_a.trim().is_empty()
        || review.evidence_from_b.trim().is_empty()
    {
        true => Err("it must cite evidence from both versions".to_owned()),
        false => Ok((review.winner, review.reason.chars().take(MAX_REASON).collect::<String>())),
    };
    let (prefers_candidate, reason) =
        match &conversation.ask_all(ModelRole::Reviewer, questions, accept).await?[..] {
            [Ok((Winner::B, reason)), Ok((Winner::A, _))] => {
                (true, format!("the reviewer preferred it in both orders: {reason}"))
            }
            [Ok((Winner::A, reason)), Ok((Winner::B, _))] => {
                (false, format!("the reviewer preferred the earlier version: {reason}"))
            }
            [Ok((Winner::Tie, _)), Ok((Winner::Tie, _))] => (false, "the reviewer saw a tie".to_owned()),
            [Ok(_), Ok(_)] => (false, "the reviewer's verdict changed with the order".to_owned()),
            _ => (false, "the reviewer gave no usable reply".to_owned()),
        };
    Ok(Reply::Done(Output::Preference { prefers_candidate, reason }))
}

/// Nothing here tells which version is the newer.
async fn exhibit(
    name: &str,
    Contender { version, media }: &Contender,
    conversation: &mut Conversation<'_>,
) -> Result<Vec<Part>, Halt> {
    let figures = match &version.playtest {
        Some(playtest) => digest::playtest(&conversation.blobs.get(playtest).await?),
        None => String::new(),
    };
    let clips = &media.clips[..media.clips.len().min(CLIPS_OF_EACH)];
    let films = films(clips, &version.game, &format!("{name}: "), conversation).await?;
    Ok([vec![section(&format!("Version {name}"), &figures)], films].concat())
}

#[cfg(test)]
mod tests {
    use playproof_model::Rehearsal;
    use playproof_proto::{Game, Media, Reviewed, Spec, Task};
    use serde_json::json;

    use super::*;

    #[tokio::test]
    async fn only_a_win_in_both_orders_replaces_the_best_version() {
        let mut rehearsal = Rehearsal::new(&[ModelRole::Reviewer]);
        let game = rehearsal.blobs.put(&Game::default()).await.unwrap();
        let version = Reviewed { game, playtest: None, checks: Vec::new(), findings: Vec::new() };
        let best = Contender { version, media: Media::default() };
        let spec = rehearsal.blobs.put(&Spec::default()).await.unwrap();
        let task = ReviewTask { spec, candidate: best.clone(), best };
        // The candidate is B in the first order, and A in the second. An empty winner cites no evidence.
        for (winners, expected) in [
            (&["B", "A"][..], true),
            (&["A", "B"], false),
            (&["B", "B"], false),
            (&["B", "tie"], false),
            (&["B", "", ""], false),
        ] {
            let reply = |winner: &&str| {
                let named = if winner.is_empty() { "A" } else { winner };
                json!({ "evidence_from_a": winner, "evidence_from_b": winner, "reason": "", "winner": named })
            };
            let replies: Vec<_> = winners.iter().map(reply).collect();
            let stage = async |conversation: &mut Conversation<'_>| crate::review(&task, conversation).await;
            let reply = rehearsal.perform(Task::Review(task.clone()), &replies, stage).await.unwrap();
            let Reply::Done(Output::Preference { prefers_candidate, .. }) = reply else {
                panic!("{reply:?}")
            };
            assert_eq!(prefers_candidate, expected, "{winners:?}");
        }
    }
}
