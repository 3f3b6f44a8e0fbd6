//! Makes the art that a spec asks for, and puts it into the game.
//!
//! An asset that cannot be made is a result, never an error: the game draws its own art, and the report says why.

mod blender;
mod furnish;
mod glb;
mod picture;
mod plan;
mod purchase;
mod transfer;
mod vendors;

use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use bytes::Bytes;
use playproof_model::Catalog;
use playproof_proto::{
    Asset, AssetOutcome, AssetPlan, AssetRequest, AssetTask, Job, Output, Problem, Recipe, Reply, Shape,
    Task, Until, Wait,
};
use playproof_store::{Store, StoreError};
use tokio::sync::OnceCell;

pub use blender::Blender;
pub use furnish::furnish;
pub use plan::{DEFAULT_LIMIT, check, plan};

use crate::purchase::Buyer;
use crate::vendors::Order;

/// At the longest pause between polls, this is half an hour.
const MAX_WAITS: u32 = 125;
/// What a model is made from.
const CONCEPT: Shape = Shape::Picture { width: 1024, height: 1024 };

#[derive(Debug)]
pub struct Assets {
    catalog: Catalog,
    store: Store,
    blender_path: Option<PathBuf>,
    blender: OnceCell<Blender>,
}

/// Why an asset is not there.
#[derive(Debug)]
enum Halt {
    Wait { reason: String, delay: Duration },
    Failed(String),
    System(anyhow::Error),
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::System(error.into())
    }
}

impl From<Problem> for Halt {
    fn from(Problem { cause, hint }: Problem) -> Self {
        Self::Failed(format!("{cause}; {hint}"))
    }
}

impl Assets {
    pub fn new(catalog: Catalog, store: Store, blender_path: Option<PathBuf>) -> Self {
        Self { catalog, store, blender_path, blender: OnceCell::new() }
    }

    /// Each call works from the beginning; receipts let it pass over what earlier calls have done.
    pub async fn make(&self, job: &Job, task: &AssetTask) -> Result<Reply> {
        let plan = job.direction.assets.as_ref().context("the run has no asset service")?;
        let service = plan.maker(&task.request).map_err(anyhow::Error::msg)?.to_owned();
        let mut buyer = Buyer { catalog: &self.catalog, store: &self.store, job, waits: task.waits, paid: 0 };
        let outcome = match self.produce(&task.request, plan, &mut buyer).await {
            Ok(made) => made,
            Err(Halt::Wait { reason, delay }) if task.waits < MAX_WAITS => {
                let until = Until::Time(now() + delay.as_millis() as u64);
                let task = Task::Asset(AssetTask { waits: task.waits + 1, ..task.clone() });
                return Ok(Reply::Wait(Wait { reason, until, task }));
            }
            Err(Halt::Wait { reason, .. }) => {
                AssetOutcome::Failed { cause: format!("it waited too long for {reason}") }
            }
            Err(Halt::Failed(cause)) => AssetOutcome::Failed { cause: one_line(&cause) },
            Err(Halt::System(error)) => return Err(error),
        };
        let name = task.request.name.clone();
        Ok(Reply::Done(Output::Asset(Asset { name, service, paid_requests: buyer.paid, outcome })))
    }

    async fn produce(
        &self,
        AssetRequest { slot, recipe, .. }: &AssetRequest,
        plan: &AssetPlan,
        buyer: &mut Buyer<'_>,
    ) -> Result<AssetOutcome, Halt> {
        let blobs = self.store.blobs(&buyer.job.run);
        let [pictures, models] =
            [&plan.pictures, &plan.models].map(|name| name.as_deref().unwrap_or_default());
        let prompt = |text: &str| format!("{}\n\n{}", text.trim(), slot.about);

        let Shape::Model { size, triangles } = slot.shape else {
            let shape = slot.shape;
            let raw = match recipe {
                Recipe::Script(script) => self.blender().await?.run_script(script, shape).await?,
                Recipe::Prompt(text) | Recipe::ViaPicture(text) => {
                    buyer.buy(pictures, &Order::Picture { prompt: prompt(text), shape }).await?
                }
            };
            let (png, summary) = off_thread(move || picture::fit(&raw, shape)).await?;
            return Ok(AssetOutcome::Made {
                file: blobs.put_file(png, "png").await?,
                preview: None,
                summary,
            });
        };

        // Found first, so that nothing is bought that could not be finished.
        let blender = self.blender().await?;
        let raw: Bytes = match recipe {
            Recipe::Script(script) => blender.run_script(script, slot.shape).await?,
            Recipe::Prompt(text) => buyer.buy(models, &Order::ModelOfText(prompt(text))).await?,
            Recipe::ViaPicture(text) => {
                let prompt =
                    format!("{}\n\nOne whole object, seen from the front, on plain white.", prompt(text));
                let concept = buyer.buy(pictures, &Order::Picture { prompt, shape: CONCEPT }).await?;
                buyer.buy(models, &Order::ModelOfPicture(concept)).await?
            }
        };
        let finished = blender.finish(raw, size, triangles).await?;
        Ok(AssetOutcome::Made {
            file: blobs.put_file(finished.glb, "glb").await?,
            preview: Some(blobs.put_file(finished.preview, "png").await?),
            summary: finished.summary,
        })
    }

    async fn blender(&self) -> Result<&Blender, Problem> {
        self.blender.get_or_try_init(|| Blender::find(self.blender_path.as_deref())).await
    }
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, Halt> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Halt::System(error.into()))?.map_err(Halt::Failed)
}

/// Causes quote services and scripts, and end up on terminals.
fn one_line(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take(600).collect()
}

/// Milliseconds since the Unix epoch.
fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}
