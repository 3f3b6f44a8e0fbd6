//! Limits on a sandbox's processes together. The kernel has them only in cgroups, which need privileges.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Error;

pub const MAX_PROCESSES: usize = 64;
const CHECK_EVERY: Duration = Duration::from_millis(200);

/// Returns only at a breach.
pub async fn watch(root: u32, memory: u64) -> Error {
    loop {
        tokio::time::sleep(CHECK_EVERY).await;
        let mut system = System::new();
        let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, memory_only);
        // Orphans pass to the sandbox's first process, so none leaves this family.
        let (mut unvisited, mut count, mut used) = (vec![Pid::from_u32(root)], 0, 0);
        while let Some(parent) = unvisited.pop() {
            for child in system.processes().values().filter(|process| process.parent() == Some(parent)) {
                unvisited.push(child.pid());
                count += 1;
                used += child.memory();
            }
            if count > MAX_PROCESSES {
                return Error::Processes;
            }
        }
        if used > memory {
            return Error::Memory(memory);
        }
    }
}
