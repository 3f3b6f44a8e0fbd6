//! Measures a game's physics by playing it. `docs/metrics.md` defines each metric.

mod jump;
mod keys;
mod lab;
mod run;
mod survey;
mod trace;
mod wall;
mod windows;

use playproof_browser::{Game, PageError};
use playproof_proto::Tape;
use playproof_proto::web::Probes;

use self::lab::Lab;
use crate::roles::Roles;

/// Probes a game that is on the contract. A metric is absent when the level gave no fair trial of it.
pub async fn probe(game: &Game, start: &Tape) -> Result<Probes, PageError> {
    let mut sim = playproof_search::trust(game, start).await?.simulator;
    let roles = Roles::infer(&mut sim).await?;
    let mut lab = Lab::new(sim, roles);
    let sites = survey::survey(&mut lab).await?;

    let speed = run::measure_speed(&mut lab, &sites);
    if let Some(speed) = speed {
        run::measure_dash(&mut lab, &sites, speed).await?;
    }
    if let Some(jump) = jump::measure(&mut lab, &sites).await? {
        if let Some(speed) = speed {
            jump::measure_distance(&mut lab, &sites, &jump, speed).await?;
        }

        windows::measure_coyote_time(&mut lab, &sites, &jump).await?;
        windows::measure_jump_buffer(&mut lab, &sites, &jump).await?;
        wall::measure(&mut lab, &sites, &jump).await?;
        jump::dive(&mut lab, &sites, &jump).await?;
    }
    lab.record_fall_speed();
    let key_ticks = keys::measure(&mut lab, game, &sites).await?;
    Ok(Probes { ticks: lab.sim.ticks() + key_ticks, measurements: lab.measurements })
}
