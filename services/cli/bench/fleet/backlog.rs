//! What a long queue costs to submit, reconcile and list.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::site::{Site, new_broker, peak_megabytes, time};
use crate::{median, row};

const WORK: [&str; 3] = ["Submit", "Reconcile, after a wiped broker,", "List"];

pub async fn backlog(program: &Path) -> Result<()> {
    let mut small = Vec::new();
    for _ in 0..3 {
        small.push(costs(program, 1_000).await?.0);
    }
    let (large, megabytes) = costs(program, 10_000).await?;
    for (index, work) in WORK.into_iter().enumerate() {
        let (large, small) = (large[index], median(small.iter().map(|costs| costs[index]).collect()));
        let measured = format!("**{:.1}×**: {large:.2} s against {small:.2} s", large / small);
        row(&format!("{work} 10,000 runs against 1,000"), &measured, "≤ 12×", Some(large <= 12.0 * small));
    }
    row(
        "A coordinator's memory with 10,000 runs",
        &format!("**{megabytes:.0} MB**"),
        "< 200 MB",
        Some(megabytes < 200.0),
    );
    Ok(())
}

/// The seconds for each of [`WORK`], and the coordinator's peak memory.
async fn costs(program: &Path, runs: u64) -> Result<([f64; 3], f64)> {
    let mut site = Site::new(program).await?;
    let brief = |number| json!({ "brief": format!("# Walk {number}\n\nA platformer with {} coins.", 3 + number % 9) });
    let briefs: Vec<_> = (0..runs).map(|number| brief(number).to_string()).collect();
    std::fs::write(site.folder.path().join("briefs.jsonl"), briefs.join("\n"))?;
    let submit = time(&mut site.command("batch briefs.jsonl --detach", None)).await?;
    ensure!(site.store.markers().await?.len() as u64 == runs, "some briefs were refused");

    site.broker = new_broker().await?;
    let queue = site.broker.connect().await?;
    let (began, coordinator) = (Instant::now(), site.command("worker coordinator", None).spawn()?);
    while queue.depths().await?.iter().map(|depth| depth.waiting).sum::<u64>() < runs {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let reconcile = began.elapsed().as_secs_f64();
    let mut lists = Vec::new();
    for _ in 0..3 {
        lists.push(time(&mut site.command("status --json", None)).await?);
    }
    Ok(([submit, reconcile, median(lists)], peak_megabytes(&coordinator)?))
}
