//! The critic, and the two other roles that look at play: the player and the reviewer.

mod builtin;
mod model;

use anyhow::Result;
use playproof_model::{Conversation, conclude};
use playproof_proto::{CoachTask, CritiqueTask, ModelRole, Output, Reply, ReviewTask};

/// A model's claims come first, since its ratings count on their places. The builtin claims are always raised.
pub async fn critique(task: &CritiqueTask, conversation: &mut Conversation<'_>) -> Result<Reply> {
    let critiqued = async {
        let (mut claims, ratings) = match conversation.has(ModelRole::Critic) {
            true => model::critique(task, conversation).await?,
            false => Default::default(),
        };
        claims.extend(builtin::claims(task, conversation.blobs).await?);
        Ok(Reply::Done(Output::Critique { claims, ratings }))
    };
    conclude(critiqued.await)
}

pub async fn coach(task: &CoachTask, conversation: &mut Conversation<'_>) -> Result<Reply> {
    conclude(model::coach(task, conversation).await)
}

pub async fn review(task: &ReviewTask, conversation: &mut Conversation<'_>) -> Result<Reply> {
    conclude(model::review(task, conversation).await)
}
