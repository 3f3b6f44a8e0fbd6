//! `stop` and `resume`. Each is an entry in the run's journal.

use anyhow::Result;
use playproof_proto::{Event, RunState};

use crate::Exit;
use crate::drive::Driver;
use crate::home::Home;
use crate::print::Printer;

/// Needs no broker: workers look in the store before they begin a job.
pub async fn stop(run: &str, home: &Home, printer: Printer) -> Result<Exit> {
    let mut journal = home.find(run).await?;
    let was_running = journal.record(Event::Stopped).await?.is_some();
    let run = journal.run();
    printer.print(&run.summary(), || match was_running {
        true => format!("Stopped {}. Go on with `{}`", run.id, home.command(&format!("resume {}", run.id))),
        false => format!("Run {} had ended already: {}", run.id, run.state),
    });
    Ok(Exit::Met)
}

pub async fn resume(run: &str, detach: bool, home: &Home, printer: Printer) -> Result<Exit> {
    let mut journal = home.find(run).await?;
    if !matches!(journal.run().state, RunState::Passed | RunState::Short) {
        let driver = Driver::start(home, &journal.run().id, detach).await?;
        journal.record(Event::Resumed { is_local: driver.is_local() }).await?;
        driver.drive(&mut journal).await?;
    } else {
        // A kill may have come between the last entry and the summary.
        journal.update_index().await?;
    }
    printer.outcome(journal.run(), detach, home).await
}
