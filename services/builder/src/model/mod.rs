//! Has a model turn the kit's game into the game that the doc describes.

#[cfg(test)]
mod tests;

use playproof_kit::Template;
use playproof_model::{Conversation, Halt, quoted_section, section};
use playproof_patch::{Commission, Files, POLISH, design, guidance};
use playproof_proto::{Candidate, Demand, ModelRole, Output, Reply, Requirement, Spec};

pub async fn build(
    spec: &Spec,
    template: &Template,
    generated: Candidate,
    conversation: &mut Conversation<'_>,
) -> Result<Reply, Halt> {
    let blobs = conversation.blobs;
    let files = Files::load(blobs.get(&generated.game).await?, blobs).await?;
    let unbuilt = spec.requirements.iter().filter(|requirement| !is_built(requirement, template));
    let unbuilt: Vec<_> = unbuilt.map(|requirement| requirement.id.as_str()).collect();
    let work = format!(
        "{}\n\nIt tried the rest, but on a small level it may have placed fewer things than a requirement asks for: \
         compare the counts above with the requirements.",
        if unbuilt.is_empty() { "Nothing is beyond it.".to_owned() } else { unbuilt.join(", ") }
    );
    let mut brief = design(spec);
    brief.extend(quoted_section("What the kit built", generated.notes));
    let work = if template.manifest().needs_model { "Everything. It is only a skeleton." } else { &work };
    brief.push(section("What the kit has not built", work));
    let ids = spec.requirements.iter().map(|requirement| requirement.id.clone());
    let commission = Commission {
        role: ModelRole::Builder,
        title: "Build the game",
        system: guidance("builder", Some(template)),
        files: &files,
        template: Some(template),
        wanted: files.texts().map(|(path, _)| path).filter(|path| template.is_essential(path)).collect(),
        brief,
        ids: ids.chain([POLISH.to_owned()]).collect(),
    };
    Ok(match commission.propose(conversation, vec![None], |_| Ok(())).await?.remove(0) {
        Ok(proposal) => Reply::Done(Output::Games(vec![files.store(proposal, blobs).await?])),
        Err(cause) => Reply::Unusable(format!("the builder's reply was rejected again: {cause}")),
    })
}

fn is_built(requirement: &Requirement, template: &Template) -> bool {
    let Demand::Measure(target) = &requirement.demand else { return false };
    template
        .manifest()
        .metric(&target.metric)
        .is_some_and(|range| (range.min..=range.max).contains(&target.value))
}
