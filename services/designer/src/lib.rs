//! Turns a design doc into a spec.

use playproof_proto::{Demand, DesignTask, Output, Problem, Reply, Requirement, Spec};
use playproof_store::Blobs;

pub async fn design(task: &DesignTask, blobs: &Blobs) -> anyhow::Result<Reply> {
    let doc = blobs.get_file(&task.doc).await?;
    Ok(match read(str::from_utf8(&doc)?, task.template.as_deref(), task.game_supplied) {
        Ok(spec) => Reply::Done(Output::Spec { spec: blobs.put(&spec).await?, title: spec.title }),
        Err(problem) => Reply::Refused(problem),
    })
}

pub fn read(doc: &str, template: Option<&str>, _game_supplied: bool) -> Result<Spec, Problem> {
    let unread = |(line, text): (u32, &str)| Requirement {
        id: format!("line_{line}"),
        line,
        text: text.to_owned(),
        demand: Demand::Unread { reason: "not read".into() },
    };
    let requirements =
        (1..).zip(doc.lines()).filter(|(_, text)| !text.trim().is_empty()).map(unread).collect();
    Ok(Spec { template: template.map(str::to_owned), requirements, ..Spec::default() })
}
