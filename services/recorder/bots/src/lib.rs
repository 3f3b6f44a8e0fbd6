//! Bots that play a game without knowing how it was made: probes that measure its physics, personas that
//! measure its difficulty, and an explorer for games that expose nothing. `docs/bots.md` describes them.

mod explore;
mod holds;
mod personas;
mod probes;
mod roles;
mod stats;

use std::sync::{Mutex, MutexGuard};

use playproof_proto::Tape;
use playproof_proto::web::{Fault, Sighting};

pub use self::explore::{explore, start_sequence};
pub use self::personas::play;
pub use self::probes::probe;
pub use self::stats::wilson;

fn sighting(fault: &Fault, tape: Tape) -> Sighting {
    Sighting {
        kind: fault.kind,
        subject: fault.message.clone(),
        summary: fault.message.clone(),
        tape,
        place: None,
    }
}

/// Episodes take turns on one task. Their locks exist only to make that task `Send`.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a panic under this lock ends the task that owns it")
}
