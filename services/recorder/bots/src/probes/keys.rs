//! Which keys work which control, and how soon, by real key events.

use playproof_browser::{Game, Load, Page, PageError, Watch};
use playproof_proto::web::{Measurement, Player};
use playproof_proto::{Input, Step, Tape};

use super::lab::{Lab, RATE};
use super::survey::Site;
use super::trace::Stance;
use crate::holds::{hold, idle};
use crate::roles::{Control, Role, STILL};

/// Keys that a doc may well name although the game does not declare them.
const USUAL_KEYS: &str =
    "ArrowLeft ArrowRight ArrowUp ArrowDown KeyA KeyD KeyW KeyS Space KeyZ KeyX KeyC KeyJ KeyK ShiftLeft";
const PRESS: u32 = 20;
/// A key that answers at once is let go early, so that the player stays near the stance.
const TAP: u32 = 3;
const SETTLE: u32 = 60;

/// Tries keys one after another on one page for as long as that is fair, since loads are most of the cost.
struct Keyboard<'a> {
    game: &'a Game,
    live: Option<(Page, Tape)>,
    ticks: u64,
}

struct Trial {
    tape: Tape,
    /// The player after each tick, with the moment of the press at 0.
    pressed: Vec<Player>,
    untouched: Vec<Player>,
}

/// The way to a stance, and what the player does there with no key down.
struct Idling {
    tape: Tape,
    bodies: Vec<Player>,
}

impl Idling {
    async fn at(lab: &mut Lab, stance: &Stance) -> Result<Self, PageError> {
        Ok(Self { bodies: lab.trace(stance, &[idle(PRESS)]).await?.bodies, tape: lab.sim.tape(&stance.at) })
    }
}

/// Returns the ticks played.
pub async fn measure(lab: &mut Lab, game: &Game, sites: &[Site]) -> Result<u64, PageError> {
    let declared = lab.sim.keymap().declared().clone();
    let mut witnessed = Vec::new();
    for control in lab.roles.0.clone() {
        witnessed.extend(witness(lab, sites, &control).await?.map(|idling| (control, idling)));
    }
    let open = match sites.iter().find(|site| site.runs.iter().all(|run| !run.trace.is_stopped(6))) {
        Some(site) => Some(Idling::at(lab, &site.stance).await?),
        None => None,
    };
    lab.sim.close();

    let mut keyboard = Keyboard { game, live: None, ticks: 0 };
    let (mut controls, mut working) = (Vec::new(), Vec::new());
    for (control, idling) in witnessed {
        for code in &declared[&control.name] {
            // The player may have strayed to where the control cannot work, so only a fresh load can say no.
            let trial = match keyboard.go_on(&[code], TAP).await? {
                Some(trial) if trial.answer(control.role).is_some() => trial,
                _ => keyboard.start_at(&idling, &[code]).await?,
            };
            let delay = trial.answer(control.role).map(|ticks| f64::from(ticks) / RATE);
            record(lab, &control, code, delay.is_some(), &trial.tape);
            let Some(value) = delay else { continue };
            if lab.measurements.get("input_delay").is_none_or(|known| value < known.value) {
                lab.measurements
                    .insert("input_delay".into(), Measurement { value, tape: Some(trial.tape.clone()) });
            }
            working.push((code, trial.tape));
        }
        controls.push(control);
    }
    // A key that was seen to work one control does not work those that it is not declared for.
    for (code, tape) in working {
        for other in controls.iter().filter(|other| !declared[&other.name].contains(code)) {
            record(lab, other, code, false, &tape);
        }
    }
    if let Some(idling) = open {
        let is_spare = |code: &&str| !declared.values().flatten().any(|known| known == code);
        let spare = USUAL_KEYS.split(' ').filter(is_spare).collect();
        try_undeclared(lab, &mut keyboard, &idling, spare, &controls).await?;
    }
    Ok(keyboard.ticks)
}

/// A stance in which the control moves the player. One that should but does nowhere is tried at the first.
async fn witness(lab: &mut Lab, sites: &[Site], control: &Control) -> Result<Option<Idling>, PageError> {
    let mut first = None;
    for site in sites.iter().take(lab.tries(8, 2)) {
        let idling = Idling::at(lab, &site.stance).await?;
        let pressed = lab.trace(&site.stance, &[hold(control.held, PRESS)]).await?.bodies;
        let trial = Trial { tape: Tape::default(), pressed, untouched: idling.bodies.clone() };
        if trial.answer(control.role).is_some() {
            return Ok(Some(idling));
        }
        first.get_or_insert(idling);
    }
    Ok(first.filter(|_| matches!(control.role, Role::Left | Role::Right | Role::Jump)))
}

async fn try_undeclared(
    lab: &mut Lab,
    keyboard: &mut Keyboard<'_>,
    idling: &Idling,
    codes: Vec<&str>,
    controls: &[Control],
) -> Result<(), PageError> {
    // Mostly none does anything, and one trial shows it.
    let together = keyboard.start_at(idling, &codes).await?;
    for code in codes {
        let alone = match together.answer(Role::Other) {
            Some(_) => Some(keyboard.start_at(idling, &[code]).await?),
            None => None,
        };
        let trial = alone.as_ref().unwrap_or(&together);
        for control in controls {
            let works = trial.answer(control.role).is_some();
            // Any movement would pass for a dash.
            if !works || !matches!(control.role, Role::Dash | Role::Other) {
                record(lab, control, code, works, &trial.tape);
            }
        }
    }
    Ok(())
}

fn record(lab: &mut Lab, control: &Control, code: &str, works: bool, tape: &Tape) {
    // A doc speaks of the jump whatever the game calls it.
    let roles = [(Role::Left, "left"), (Role::Right, "right"), (Role::Jump, "jump"), (Role::Dash, "dash")];
    let role = roles.into_iter().find_map(|(role, name)| (role == control.role).then_some(name));
    for name in role.into_iter().chain([control.name.as_str()]) {
        let measurement = Measurement { value: f64::from(u8::from(works)), tape: Some(tape.clone()) };
        lab.measurements.insert(format!("key.{name}.{code}"), measurement);
    }
}

impl Trial {
    /// The first tick in which the player is off its idle path in the way that the role moves it.
    fn answer(&self, role: Role) -> Option<u32> {
        // The two may have begun a step apart.
        let apart = self.pressed.first()?.x - self.untouched.first()?.x;
        let has_moved = |(a, b): (&Player, &Player)| match role {
            Role::Left => a.x - apart < b.x - STILL,
            Role::Right => a.x - apart > b.x + STILL,
            Role::Jump | Role::Up => a.y > b.y + STILL,
            Role::Down => a.y < b.y - STILL,
            Role::Dash | Role::Other => (a.x - apart - b.x).hypot(a.y - b.y) > STILL,
        };
        self.pressed.iter().zip(&self.untouched).position(has_moved).map(|tick| tick as u32)
    }
}

impl Keyboard<'_> {
    async fn start_at(&mut self, idling: &Idling, codes: &[&str]) -> Result<Trial, PageError> {
        let (mut tape, untouched) = (idling.tape.clone(), idling.bodies.clone());
        self.live = None;
        let mut page = self.game.open(Load::muted(tape.seed)).await?;
        page.play(&tape, Watch::default()).await?;
        let pressed = press(&mut page, &mut tape, codes, PRESS).await?;
        self.ticks += u64::from(tape.ticks);
        self.live = Some((page, tape.clone()));
        Ok(Trial { tape, pressed, untouched })
    }

    /// `None` unless the player comes to rest where the last trial left it.
    async fn go_on(&mut self, codes: &[&str], ticks: u32) -> Result<Option<Trial>, PageError> {
        let Some((page, tape)) = &mut self.live else { return Ok(None) };
        tape.ticks += SETTLE;
        page.play(tape, Watch::default()).await?;
        let resting = press(page, tape, &[], ticks).await?;
        let pressed = press(page, tape, codes, ticks).await?;
        self.ticks += u64::from(SETTLE + 2 * ticks);
        let is_at_rest = resting.windows(2).all(|pair| pair[0] == pair[1]);
        Ok(is_at_rest.then(|| Trial { tape: tape.clone(), pressed, untouched: resting }))
    }
}

/// The keys go down a tick apart, so that a left and a right cannot cancel out.
async fn press(
    page: &mut Page,
    tape: &mut Tape,
    codes: &[&str],
    ticks: u32,
) -> Result<Vec<Player>, PageError> {
    let from = tape.ticks;
    tape.ticks += ticks;
    for (code, tick) in codes.iter().zip(from..) {
        tape.steps.push(Step { tick, input: Input::KeyDown((*code).into()) });
    }
    for code in codes {
        tape.steps.push(Step { tick: tape.ticks, input: Input::KeyUp((*code).into()) });
    }
    let first = page.observe().await?.and_then(|seen| seen.player);
    let samples = page.play(tape, Watch { sample_every: 1 }).await?.samples;
    let later = samples.into_iter().filter(|sample| sample.tick > from);
    Ok(first.into_iter().chain(later.filter_map(|sample| sample.state.player)).collect())
}
