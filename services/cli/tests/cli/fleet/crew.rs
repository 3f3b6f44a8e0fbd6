//! Worker processes behind relays, each started again when it dies, as an orchestrator would.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};

use super::relay::{Relay, Traps};
use super::{Fleet, variables};
use crate::harness::Running;

const RESTART_DELAY: Duration = Duration::from_millis(500);

pub struct Crew {
    pub members: Vec<Member>,
    pub traps: Arc<Traps>,
}

pub struct Member {
    roles: &'static str,
    pub process: Option<Running>,
    id: Arc<AtomicU32>,
    variables: Vec<(&'static str, String)>,
    restart_at: Instant,
}

impl Crew {
    pub fn new(fleet: &Fleet, roles: &[&'static str]) -> Self {
        let traps = Arc::<Traps>::default();
        let member = |roles: &&'static str| {
            let id = Arc::<AtomicU32>::default();
            let relay = |is_for_store| Relay { traps: traps.clone(), worker: id.clone(), is_for_store };
            let variables = variables(
                relay(true).to(fleet.minio.port),
                fleet.nats.iter().map(|node| relay(false).to(node.port)),
            );
            Member { roles, process: None, id, variables, restart_at: Instant::now() }
        };
        Self { members: roles.iter().map(member).collect(), traps }
    }

    pub fn tend(&mut self, fleet: &Fleet) {
        for member in &mut self.members {
            if member.process.take_if(Running::has_ended).is_some() {
                member.id.store(0, SeqCst);
                member.restart_at = Instant::now() + RESTART_DELAY;
            }
            if member.process.is_none() && member.restart_at < Instant::now() {
                let mut command = fleet.command(&format!("worker {} --slots 2", member.roles));
                let process = fleet.start_apart(command.envs(member.variables.clone()));
                member.id.store(process.id(), SeqCst);
                member.process = Some(process);
            }
        }
    }
}
