//! Whether idling, or holding one key, wins.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Method, Opening, Rollout, Simulator};
use playproof_proto::web::{ContractLevel, EventKind, Ruling, Status};
use playproof_proto::{FindingKind, Tape};

use crate::bench::{Bench, shown};

/// How often the game is asked whether it has been won.
const LOOK_EVERY: u32 = 6;
const MAX_CONTROLS: usize = 8;

pub async fn test(
    bench: &mut Bench<'_>,
    start: &Tape,
    ticks: u32,
    level: ContractLevel,
) -> Result<Ruling, PageError> {
    let method = if level == ContractLevel::Searchable { Method::Snapshots } else { Method::Replays };
    let mut sim = Simulator::open(bench.game, Opening { tape: start.clone(), method, key_delay: 0 }).await?;
    let keys = sim.keymap().each().take(MAX_CONTROLS).map(|(held, name)| (held, format!("Holding {name}")));
    let ways: Vec<_> = [(Held::NONE, "Doing nothing".to_owned())].into_iter().chain(keys).collect();
    let rollout = |(held, _): &(Held, String)| {
        Rollout::new(
            &sim.start(),
            vec![Hold { held: *held, ticks: LOOK_EVERY }; ticks.div_ceil(LOOK_EVERY) as usize],
        )
    };
    let rollouts: Vec<_> = ways.iter().map(rollout).collect();
    let outcomes = sim.run(&rollouts, Detail::End).await?;
    let wins = ways.into_iter().zip(outcomes).filter_map(|((held, way), outcome)| {
        let won = outcome.last().filter(|look| look.status == Status::Won)?;
        Some((way, sim.tape(&sim.start().after(&[Hold { held, ticks: won.tick + LOOK_EVERY }]))))
    });
    let wins: Vec<_> = wins.collect();
    bench.tested.ticks += sim.ticks();
    drop(sim);

    for (way, tape) in wins {
        let playback = bench.play(&tape).await?.playback;
        if let Some(win) = playback.events.iter().find(|event| event.kind == EventKind::Win) {
            let tape = tape.cut(win.tick + 1);
            let evidence = format!("a replay with real keys wins after {:.1} s", tape.seconds());
            return Ok(shown(FindingKind::TrivialWin, "win", format!("{way} wins the game"), tape, evidence));
        }
    }
    Ok(Ruling::absent("neither idling nor any one held key wins"))
}
