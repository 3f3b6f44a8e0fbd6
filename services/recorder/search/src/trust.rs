//! Whether `save`, `load` and `update` can stand in for real play.

use anyhow::anyhow;
use playproof_browser::rollout::{Detail, Held, Hold, Keymap, Method, Opening, Rollout, Simulator, released};
use playproof_browser::{Game, Load, Page, PageError, Watch};
use playproof_proto::web::{ContractLevel, Observation, Point, Sighting};
use playproof_proto::{FindingKind, Input, Step, Tape};

use crate::lab::first_ticks;
use crate::prove::{replay, sighting};

/// Ticks between comparisons.
const INTERVAL: u32 = 5;
const PRESS: u32 = 20;
const PAUSE: u32 = 30;
/// Ticks of real play before the start: for the first frame to pass, and failing that for a countdown.
const LEADS: [u32; 2] = [2, 360];
/// A frame loop that now and then runs no tick, or two, strays by up to this many ticks' travel.
const JITTER: f64 = 3.0;
/// Rounding alone stays within this.
const EXACT: f64 = 0.02;

pub struct Trust {
    pub simulator: Simulator,
    /// Why the game is searched by replay although it offers snapshots.
    pub sightings: Vec<Sighting>,
    /// Real play matched `update` exactly, so a proof that does not replay is the game's fault.
    pub is_exact: bool,
}

/// Opens a game that is not a black box, with snapshots if they can be trusted and with replays if not.
/// `start` is the input that gets past its title screen.
pub async fn trust(game: &Game, start: &Tape) -> Result<Trust, PageError> {
    examine(game, start).await?.ok_or_else(|| anyhow!("a black box cannot be simulated").into())
}

/// What [`trust`] opens, without the check if this game has had it. The simulator is unused in either case,
/// so that results do not depend on which job came first.
pub async fn simulator(game: &Game, start: &Tape) -> Result<Simulator, PageError> {
    let opening = match game.trusted(start) {
        Some(opening) => opening,
        None => trust(game, start).await?.simulator.asked(),
    };
    Simulator::open(game, opening).await
}

/// `None` for a black box.
pub(crate) async fn examine(game: &Game, start: &Tape) -> Result<Option<Trust>, PageError> {
    let trust = compare(game, start).await?;
    if let Some(Trust { simulator, .. }) = &trust {
        game.keep_trusted(start, &simulator.asked());
    }
    Ok(trust)
}

async fn compare(game: &Game, start: &Tape) -> Result<Option<Trust>, PageError> {
    let start = released(start);
    let page = game.open(Load::muted(start.seed)).await?;
    let sound = |simulator, is_exact| Ok(Some(Trust { simulator, sightings: Vec::new(), is_exact }));
    match page.info().level {
        ContractLevel::BlackBox => return Ok(None),
        ContractLevel::Observed => {
            let opening = Opening { tape: start, method: Method::Replays, key_delay: 0 };
            return sound(Simulator::on(page, game, opening).await?, false);
        }
        ContractLevel::Searchable => {}
    }
    match agrees_on_one_page(page, game, &start).await {
        Ok(Some(simulator)) => return sound(simulator, true),
        // What went wrong is told from pages of their own, where no play can have spoilt another.
        Ok(None) | Err(PageError::Game(_)) => {}
        Err(error) => return Err(error),
    }
    let mut last_try = None;
    for lead in LEADS {
        drop(last_try.take());
        let mut page = game.open(Load::muted(start.seed)).await?;
        let opening = Tape { ticks: start.ticks + lead, ..start.clone() };
        let script = every_key(&opening, &Keymap::new(&page.info().controls));
        page.play(&opening, Watch::default()).await?;
        let real = Trace::of_playback(page.play(&script, Watch { sample_every: INTERVAL }).await?, &opening);
        drop(page);

        let snapshots = |key_delay| Opening { tape: opening.clone(), method: Method::Snapshots, key_delay };
        let mut sim = Simulator::open(game, snapshots(0)).await?;
        let saves = match check_saves(&mut sim, &script).await {
            // The search will come upon the hang again, and find the input that causes it.
            Err(PageError::Game(fault)) if fault.kind == FindingKind::Hang => {
                drop(sim);
                return sound(Simulator::open(game, snapshots(0)).await?, false);
            }
            saves => saves?,
        };
        if let Some(difference) = saves {
            drop(sim);
            let summary = format!("After save, other play and load, {difference} differs from straight play");
            return by_replay(
                game,
                start,
                vec![sighting(FindingKind::FalseReport, "save", summary, script, None)],
            )
            .await
            .map(Some);
        }
        for key_delay in [0, 1] {
            if real.gap(&real.simulate(&mut sim, &script, key_delay).await?) < EXACT {
                if key_delay > 0 {
                    drop(sim);
                    sim = Simulator::open(game, snapshots(key_delay)).await?;
                }
                return sound(sim, true);
            }
        }
        last_try = Some(sim);
    }
    let mut sim = last_try.expect("the loop ran");
    let Some(sightings) = blame_keys(game, &mut sim).await? else {
        return sound(sim, false);
    };
    drop(sim);
    by_replay(game, start, sightings).await.map(Some)
}

/// Most games pass, and need only one load to show it: save, play with real keys, load, and compare.
async fn agrees_on_one_page(page: Page, game: &Game, start: &Tape) -> Result<Option<Simulator>, PageError> {
    let opening = Tape { ticks: start.ticks + LEADS[0], ..start.clone() };
    let script = every_key(&opening, &Keymap::new(&page.info().controls));
    let mut sim =
        Simulator::on(page, game, Opening { tape: opening.clone(), method: Method::Snapshots, key_delay: 0 })
            .await?;
    let first = sim.play(&opening, Watch::default()).await?.end;
    let real = Trace::of_playback(sim.play(&script, Watch { sample_every: INTERVAL }).await?, &opening);
    let agrees = first == Some(sim.inspect(&sim.start()).await?.0)
        && check_saves(&mut sim, &script).await?.is_none()
        && real.gap(&real.simulate(&mut sim, &script, 0).await?) < EXACT;
    Ok(agrees.then_some(sim))
}

pub(crate) async fn by_replay(game: &Game, tape: Tape, sightings: Vec<Sighting>) -> Result<Trust, PageError> {
    let simulator = Simulator::open(game, Opening { tape, method: Method::Replays, key_delay: 0 }).await?;
    Ok(Trust { simulator, sightings, is_exact: false })
}

/// Presses each declared key alone, then each control while running, which a dash may need.
fn every_key(opening: &Tape, keymap: &Keymap) -> Tape {
    let alone = keymap.declared().values().flatten().map(|code| vec![code.as_str()]);
    let partners = ["left", "right"].into_iter().filter_map(|name| keymap.declared().get(name)?.first());
    let together = partners.flat_map(|partner| {
        keymap
            .codes()
            .iter()
            .filter(move |code| *code != partner)
            .map(move |code| vec![partner.as_str(), code])
    });
    alone.chain(together).take(40).fold(opening.clone(), |tape, codes| pressing(tape, &codes))
}

fn pressing(mut tape: Tape, codes: &[&str]) -> Tape {
    let tick = tape.ticks;
    tape.steps.extend(codes.iter().map(|&code| Step { tick, input: Input::KeyDown(code.into()) }));
    tape.steps
        .extend(codes.iter().map(|&code| Step { tick: tick + PRESS, input: Input::KeyUp(code.into()) }));
    tape.ticks += PRESS + PAUSE;
    tape
}

/// What the tape holds after the simulator's opening.
fn holds_after_opening(sim: &Simulator, tape: &Tape) -> Vec<Hold> {
    let opened = sim.opening().tape.ticks;
    let steps = tape.steps.iter().filter(|step| step.tick >= opened);
    let steps = steps.map(|step| Step { tick: step.tick - opened, ..step.clone() }).collect();
    sim.keymap().holds(&Tape { seed: tape.seed, ticks: tape.ticks - opened, steps })
}

/// Names what a detour between a save and its load changed, if anything.
async fn check_saves(sim: &mut Simulator, script: &Tape) -> Result<Option<&'static str>, PageError> {
    let holds = holds_after_opening(sim, script);
    let (straight, _) = sim.inspect(&sim.start().after(&holds)).await?;
    let mut random = fastrand::Rng::with_seed(script.seed);
    let controls: Vec<Held> = sim.keymap().each().map(|(held, _)| held).collect();
    let mut pick = || random.choice(&controls).copied().unwrap_or_default();
    let mut at = sim.start();
    for stretch in holds.chunks(3) {
        let base = pick();
        let wander = (0..8).map(|_| Hold { held: base | pick(), ticks: 25 }).collect();
        sim.run(&[Rollout::new(&at, wander)], Detail::End).await?;
        at = at.after(stretch);
    }
    Ok(difference(&straight, &sim.inspect(&at).await?.0))
}

pub(crate) fn difference(a: &Observation, b: &Observation) -> Option<&'static str> {
    let parts = [
        (a.player != b.player, "the player"),
        (a.status != b.status, "the status"),
        (a.items != b.items, "an item"),
        (a.entities != b.entities, "an entity"),
        (a.counters != b.counters, "a counter"),
    ];
    parts.into_iter().find(|(differs, _)| *differs).map(|(_, part)| part)
}

/// Tries each key from a fresh load. `None` when every one does about what `update` does.
async fn blame_keys(game: &Game, sim: &mut Simulator) -> Result<Option<Vec<Sighting>>, PageError> {
    let (opening, keymap) = (sim.opening().tape.clone(), sim.keymap().clone());
    let partner = keymap.declared().get("right").and_then(|codes| codes.first()).map(String::as_str);
    let mut baselines = Vec::new();
    for codes in [Some(Vec::new()), partner.map(|code| vec![code])].into_iter().flatten() {
        let (real, simulated) = both_ways(game, sim, &pressing(opening.clone(), &codes)).await?;
        baselines.push((codes, real, simulated));
    }
    let (mut ignored, mut unlike, mut has_responded) = (Vec::<Sighting>::new(), None, false);
    let mut moving = sim.start();
    let keys: Vec<_> = keymap
        .declared()
        .iter()
        .flat_map(|(name, codes)| codes.iter().map(move |code| (name, code)))
        .collect();
    for (name, code) in keys {
        for (others, real_without, simulated_without) in &baselines {
            let tape = pressing(opening.clone(), &[others.as_slice(), &[code]].concat());
            let (real, simulated) = both_ways(game, sim, &tape).await?;
            let (works, should_work) =
                (real.places != real_without.places, simulated.places != simulated_without.places);
            has_responded |= works;
            if should_work && !works && ignored.last().is_none_or(|last| last.subject != *name) {
                moving = sim.start().after(&first_ticks(&holds_after_opening(sim, &tape), INTERVAL));
                let summary = format!("The {code} key does nothing, though `update` responds to \"{name}\"");
                ignored.push(sighting(
                    FindingKind::InputIgnored,
                    name,
                    summary,
                    tape,
                    real.places.last().copied(),
                ));
            } else if works && real.gap(&simulated) > JITTER {
                unlike.get_or_insert((name, tape));
            }
            if works || should_work {
                break;
            }
        }
    }
    if ignored.is_empty() && unlike.is_none() {
        return Ok(None);
    }
    // Behind a title screen that was never passed, no key works and the game's own loop stands still.
    if !has_responded && sim.idle_from(&moving, PAUSE).await? == Some(sim.inspect(&moving).await?.0) {
        return Ok(Some(Vec::new()));
    }
    if let Some((name, tape)) = unlike.filter(|_| ignored.is_empty())
        && !sim.draws_random_numbers()
        && is_repeatable(game, &tape).await?
    {
        let summary = format!("With \"{name}\" held, `update` moves the player differently from real play");
        ignored.push(sighting(FindingKind::FalseReport, "update", summary, tape, None));
    }
    Ok(Some(ignored))
}

/// A game that differs from itself is nondeterministic, which is another finding.
pub(crate) async fn is_repeatable(game: &Game, tape: &Tape) -> Result<bool, PageError> {
    Ok(replay(game, tape).await?.end == replay(game, tape).await?.end)
}

async fn both_ways(game: &Game, sim: &mut Simulator, tape: &Tape) -> Result<(Trace, Trace), PageError> {
    let opening = &sim.opening().tape;
    let mut page = game.open(Load::muted(tape.seed)).await?;
    page.play(opening, Watch::default()).await?;
    let real = Trace::of_playback(page.play(tape, Watch { sample_every: INTERVAL }).await?, opening);
    let simulated = real.simulate(sim, tape, 0).await?;
    Ok((real, simulated))
}

/// Where the player was at some ticks after the opening.
struct Trace {
    ticks: Vec<u32>,
    places: Vec<Point>,
}

impl Trace {
    fn of_playback(playback: playproof_proto::web::Playback, opening: &Tape) -> Self {
        // What follows an error is no fair comparison: the real frame may have been cut short.
        let is_sound = |tick: u32| {
            playback.faults.iter().all(|fault| tick < fault.tick || fault.tick <= opening.ticks + 1)
        };
        let samples =
            playback.samples.iter().filter(|sample| sample.tick > opening.ticks && is_sound(sample.tick));
        let (ticks, places) = samples
            .map(|sample| {
                let player = sample.state.player.unwrap_or_default();
                (sample.tick - opening.ticks, Point { x: player.x, y: player.y })
            })
            .unzip();
        Self { ticks, places }
    }

    /// The same ticks by `update`, with every control `key_delay` ticks late.
    async fn simulate(&self, sim: &mut Simulator, tape: &Tape, key_delay: u32) -> Result<Self, PageError> {
        let mut holds = vec![Hold { held: Held::NONE, ticks: key_delay }];
        holds.extend(holds_after_opening(sim, tape));
        holds.retain(|hold| hold.ticks > 0);
        let stay = |&ticks: &u32| Rollout::new(&sim.start().after(&first_ticks(&holds, ticks)), Vec::new());
        let rollouts: Vec<Rollout> = self.ticks.iter().map(stay).collect();
        let outcomes = sim.run(&rollouts, Detail::End).await?;
        let places = outcomes.iter().map_while(|outcome| Some(outcome.last()?.place())).collect();
        Ok(Self { ticks: self.ticks.clone(), places })
    }

    /// The widest difference, in ticks of travel at the fastest that either moved.
    fn gap(&self, other: &Self) -> f64 {
        let apart = |a: &Point, b: &Point| (a.x - b.x).hypot(a.y - b.y);
        let steps = [self, other].into_iter().flat_map(|trace| trace.places.windows(2));
        let mut steps: Vec<f64> = steps
            .map(|pair| apart(&pair[0], &pair[1]) / f64::from(INTERVAL))
            .filter(|&step| step > 0.0)
            .collect();
        steps.sort_by(f64::total_cmp);
        // Not the very fastest, which may be a respawn.
        let speed = steps.get(steps.len() * 4 / 5).copied().unwrap_or(f64::MIN_POSITIVE);
        self.places.iter().zip(&other.places).map(|(a, b)| apart(a, b) / speed).fold(0.0, f64::max)
    }
}
