//! The batches, one batch's results, and two side by side.

use anyhow::Result;
use axum::Json;
use axum::extract::{Path, Query, State};
use playproof_batch::{BatchReport, Comparison, Plan, Side, load};
use playproof_proto::{BatchId, Problem};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::ApiResult;
use crate::{Bundle, Viewer};

/// Each is a batch, perhaps with `:MODEL`.
#[derive(Debug, Deserialize)]
pub struct Sides {
    a: String,
    b: String,
}

pub async fn list(State(viewer): State<Viewer>) -> ApiResult<Json<Value>> {
    let (batches, summaries) = (viewer.store.batches().await?, viewer.recent_summaries().await?);
    let batches = playproof_batch::overviews(batches, &summaries);
    Ok(Json(json!({ "batches": batches, "flags": &*viewer.flags })))
}

pub async fn show(State(viewer): State<Viewer>, Path(batch): Path<String>) -> ApiResult<Json<BatchReport>> {
    Ok(Json(report(&viewer, &batch).await?))
}

pub async fn compare(
    State(viewer): State<Viewer>,
    Query(sides): Query<Sides>,
) -> ApiResult<Json<Vec<Comparison>>> {
    let ((a, model_a), (b, model_b)) = (Side::split(&sides.a), Side::split(&sides.b));
    let (a, b) = (report(&viewer, a).await?, report(&viewer, b).await?);
    Ok(Json(playproof_batch::compare(
        Side { report: &a, model: model_a },
        Side { report: &b, model: model_b },
    )?))
}

async fn report(viewer: &Viewer, name: &str) -> Result<BatchReport> {
    let plan = match name.parse::<BatchId>() {
        Ok(id) => Plan::open(&viewer.store, &id).await?,
        Err(_) => None,
    };
    let plan =
        plan.ok_or_else(|| Problem::new(format!("there is no batch `{name}`"), "it may have been deleted"))?;
    Ok(load(&plan, &viewer.runs).await?)
}

pub fn batch_file(report: &BatchReport) -> Result<Bundle> {
    file(format!("batches/{}", report.batch.id), report)
}

pub fn comparison_file(comparisons: &[Comparison]) -> Result<Bundle> {
    file("compare".to_owned(), &comparisons)
}

fn file(route: String, document: &impl serde::Serialize) -> Result<Bundle> {
    let mut bundle = Bundle::new(route.clone());
    bundle.add(route, document)?;
    Ok(bundle)
}
