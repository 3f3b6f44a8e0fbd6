//! The list of runs, filtered, sorted and cut into pages.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use axum::Json;
use axum::extract::{Query, State};
use playproof_proto::{BatchId, RunState, Summary};
use serde::{Deserialize, Serialize};

use crate::Viewer;
use crate::error::ApiResult;

const PAGE_SIZE: usize = 50;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// Words that must each be in the title, name, id or model.
    q: String,
    state: Option<RunState>,
    batch: Option<BatchId>,
    order: Order,
    /// From 1.
    page: usize,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Order {
    #[default]
    Newest,
    Worst,
    Best,
    Slowest,
    Dearest,
}

#[derive(Debug, Serialize)]
pub struct Listing {
    runs: Vec<Summary>,
    total: usize,
    /// How many would match with each state chosen.
    states: BTreeMap<RunState, usize>,
    page: usize,
    pages: usize,
    flags: String,
}

pub async fn list(State(viewer): State<Viewer>, Query(filter): Query<Filter>) -> ApiResult<Json<Listing>> {
    let all = viewer.recent_summaries().await?;
    let query = filter.q.to_lowercase();
    let mut runs: Vec<&Summary> = all.iter().filter(|run| has_words(run, &query)).collect();
    runs.retain(|run| filter.batch.is_none() || run.batch == filter.batch);
    let mut states = BTreeMap::new();
    runs.iter().for_each(|run| *states.entry(run.state).or_default() += 1);
    runs.retain(|run| filter.state.is_none_or(|state| run.state == state));
    match filter.order {
        Order::Newest => {}
        Order::Worst => runs.sort_by(|a, b| by_score(a, b, 1.0)),
        Order::Best => runs.sort_by(|a, b| by_score(a, b, -1.0)),
        Order::Slowest => runs.sort_by(|a, b| b.seconds.total_cmp(&a.seconds)),
        Order::Dearest => runs.sort_by_key(|run| Reverse(run.usage.tokens())),
    }
    let pages = runs.len().div_ceil(PAGE_SIZE).max(1);
    let page = filter.page.clamp(1, pages);
    let shown = runs.iter().skip((page - 1) * PAGE_SIZE).take(PAGE_SIZE).map(|&run| run.clone()).collect();
    Ok(Json(Listing { runs: shown, total: runs.len(), states, page, pages, flags: viewer.flags.to_string() }))
}

fn has_words(run: &Summary, query: &str) -> bool {
    query.is_empty() || {
        let text = format!("{} {} {} {}", run.title, run.name, run.run, run.model).to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    }
}

/// Runs without a score come last in either direction.
fn by_score(a: &Summary, b: &Summary, direction: f64) -> Ordering {
    let rank = |run: &Summary| run.score.map_or(f64::INFINITY, |score| score * direction);
    rank(a).total_cmp(&rank(b))
}
