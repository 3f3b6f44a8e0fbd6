//! `worker`: serves roles for a shared broker until it is told to stop, then finishes the jobs in hand.

use anyhow::{Result, bail};
use playproof_browser::find_chromium;
use playproof_coordinator::Scope;
use playproof_proto::{Problem, Stage};
use playproof_queue::Role;

use crate::drive::on_interrupt;
use crate::home::{Home, fleet_queue};
use crate::print::Printer;
use crate::{Exit, casting, roles};

pub async fn worker(names: &[String], home: &Home, printer: Printer) -> Result<Exit> {
    let Some(queue) = fleet_queue(&home.settings).await? else {
        let hint = "start one with `nats-server --jetstream --addr 127.0.0.1`, and pass --nats nats://127.0.0.1:4222";
        bail!(Problem::new("a worker needs a NATS server", hint));
    };
    let is_named = |role: &Role| names.iter().any(|name| name == "all" || *name == role.to_string());
    let roles: Vec<Role> = Role::all().filter(is_named).collect();
    if roles.contains(&Role::Worker(Stage::Recorder)) {
        find_chromium(&home.browser_settings())?;
    }
    let catalog = casting::catalog(&home.settings)?;
    home.check_store().await?;
    let shutdown = on_interrupt()?;
    printer.note(&format!("Working as {}", roles.iter().map(Role::to_string).collect::<Vec<_>>().join(", ")));
    roles::serve(&roles, Scope::Fleet, catalog, &queue, home, &shutdown).await;
    Ok(Exit::Met)
}
