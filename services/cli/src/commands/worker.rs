//! `worker`: serves roles for a shared broker until it is told to stop, then finishes the jobs in hand.

use std::net::SocketAddr;

use anyhow::{Result, bail};
use playproof_coordinator::Scope;
use playproof_proto::{Problem, Stage};
use playproof_queue::Role;
use tokio::net::TcpListener;

use crate::args::WorkerArgs;
use crate::commands::doctor::try_browser;
use crate::drive::on_interrupt;
use crate::health::Health;
use crate::home::{Home, fleet_queue};
use crate::print::Printer;
use crate::{Exit, casting, roles};

pub async fn worker(args: WorkerArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let Some(queue) = fleet_queue(&home.settings).await? else {
        let hint = "start one with `nats-server --jetstream --addr 127.0.0.1`, and pass --nats nats://127.0.0.1:4222";
        bail!(Problem::new("a worker needs a NATS server", hint));
    };
    let is_named = |role: &Role| args.roles.iter().any(|name| name == "all" || *name == role.to_string());
    let roles: Vec<Role> = Role::all().filter(is_named).collect();
    // A recorder that cannot draw would blame every game for a blank screen.
    if roles.contains(&Role::Worker(Stage::Recorder)) {
        printer.note(&format!("Playing in {}", try_browser(&home.settings).await?));
    }
    let catalog = casting::catalog(&home.settings)?;
    home.check_store().await?;
    home.check_fleet(&queue).await?;
    let (announcer, identity) = (queue.clone(), home.store.identity().await?);
    tokio::spawn(async move { announcer.announce_store(identity).await });
    let shutdown = on_interrupt()?;
    if let Some(address) = args.listen {
        let (queue, store, shutdown) = (queue.clone(), home.store.clone(), shutdown.clone());
        let health = Health { queue, store, shutdown, reports_depths: roles.contains(&Role::Coordinator) };
        let listener = listen(address).await?;
        printer.note(&format!("Serving health and metrics at http://{}", listener.local_addr()?));
        tokio::spawn(axum::serve(listener, health.router()).into_future());
    }
    printer.note(&format!("Working as {}", roles.iter().map(Role::to_string).collect::<Vec<_>>().join(", ")));
    roles::serve(&roles, Scope::Fleet, catalog, &queue, home, &shutdown).await;
    Ok(Exit::Met)
}

async fn listen(address: SocketAddr) -> Result<TcpListener, Problem> {
    let hint = "give --listen a free port on one of this machine's addresses";
    TcpListener::bind(address)
        .await
        .map_err(|error| Problem::new(format!("cannot listen on {address}: {error}"), hint))
}
