//! Which keys work which control, and how soon, by real key events.

use playproof_browser::rollout::Held;
use playproof_browser::{Game, Load, PageError, Watch};
use playproof_proto::web::{Controls, Measurement, Player};
use playproof_proto::{Input, Step, Tape};

use super::lab::{Lab, RATE};
use super::survey::Site;
use super::trace::Stance;
use crate::holds::{hold, idle};
use crate::roles::{Control, Role, STILL};

/// Keys that a doc may well name although the game does not declare them.
const USUAL_KEYS: [&str; 15] = [
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "KeyA",
    "KeyD",
    "KeyW",
    "KeyS",
    "Space",
    "KeyZ",
    "KeyX",
    "KeyC",
    "KeyJ",
    "KeyK",
    "ShiftLeft",
];
const PRESS: u32 = 20;

/// One page in which keys are tried one after another.
struct Keyboard<'a> {
    game: &'a Game,
    /// Leads to the stance.
    approach: Tape,
    ticks: u64,
}

/// Returns the ticks played.
pub async fn measure(lab: &mut Lab, game: &Game, sites: &[Site]) -> Result<u64, PageError> {
    let declared = lab.sim.keymap().declared().clone();
    let mut ticks = 0;
    let mut moving = Vec::new();
    for control in lab.roles.0.clone() {
        let Some(stance) = witness(lab, sites, &control).await? else { continue };
        let mut keyboard = Keyboard { game, approach: lab.sim.tape(&stance.at), ticks: 0 };
        let untouched = lab.trace(&stance, &[idle(PRESS)]).await?.bodies;
        for code in &declared[&control.name] {
            let (tape, bodies) = keyboard.press(&[code]).await?;
            let delay = answer(control.role, &bodies, &untouched);
            record(lab, &control, code, delay.is_some(), &tape);
            if let Some(delay) = delay.map(|ticks| f64::from(ticks) / RATE)
                && lab.measurements.get("input_delay").is_none_or(|known| delay < known.value)
            {
                lab.measurements.insert("input_delay".into(), Measurement { value: delay, tape: Some(tape) });
            }
        }
        ticks += keyboard.ticks;
        moving.push(control);
    }
    if let Some(site) = sites.iter().find(|site| site.runs.iter().all(|run| !run.trace.is_stopped(6))) {
        let mut keyboard = Keyboard { game, approach: lab.sim.tape(&site.stance.at), ticks: 0 };
        try_undeclared(lab, &mut keyboard, &site.stance, &declared, &moving).await?;
        ticks += keyboard.ticks;
    }
    Ok(ticks)
}

/// A stance in which the control moves the player. One that should but does nowhere is tried at the first.
async fn witness(lab: &mut Lab, sites: &[Site], control: &Control) -> Result<Option<Stance>, PageError> {
    for site in sites.iter().take(lab.tries(8, 2)) {
        let pressed = lab.trace(&site.stance, &[hold(control.held, PRESS)]).await?;
        let untouched = lab.trace(&site.stance, &[hold(Held::NONE, PRESS)]).await?;
        if answer(control.role, &pressed.bodies, &untouched.bodies).is_some() {
            return Ok(Some(site.stance.clone()));
        }
    }
    let should_move = matches!(control.role, Role::Left | Role::Right | Role::Jump);
    Ok(sites.first().filter(|_| should_move).map(|site| site.stance.clone()))
}

async fn try_undeclared(
    lab: &mut Lab,
    keyboard: &mut Keyboard<'_>,
    stance: &Stance,
    declared: &Controls,
    controls: &[Control],
) -> Result<(), PageError> {
    let untouched = lab.trace(stance, &[idle(PRESS)]).await?.bodies;
    let is_declared = |code: &&str| declared.values().flatten().any(|known| known == code);
    let spare: Vec<_> = USUAL_KEYS.into_iter().filter(|code| !is_declared(code)).collect();
    // They go down a tick apart, so that a left and a right cannot cancel out. Mostly none does anything.
    let (tape, bodies) = keyboard.press(&spare).await?;
    let any_works = answer(Role::Other, &bodies, &untouched).is_some();
    for code in spare {
        let (tape, bodies) =
            if any_works { keyboard.press(&[code]).await? } else { (tape.clone(), bodies.clone()) };
        let is_directed =
            |control: &&Control| !any_works || !matches!(control.role, Role::Dash | Role::Other);
        for control in controls.iter().filter(is_directed) {
            record(lab, control, code, answer(control.role, &bodies, &untouched).is_some(), &tape);
        }
    }
    // A key that was seen to work one control, and is declared for no other, does not work those.
    for (name, codes) in declared {
        for code in codes {
            let shown =
                lab.measurements.get(&format!("key.{name}.{code}")).filter(|shown| shown.value == 1.0);
            let Some(tape) = shown.and_then(|shown| shown.tape.clone()) else { continue };
            for other in controls.iter().filter(|other| !declared[&other.name].contains(code)) {
                record(lab, other, code, false, &tape);
            }
        }
    }
    Ok(())
}

fn record(lab: &mut Lab, control: &Control, code: &str, works: bool, tape: &Tape) {
    // A doc speaks of the jump whatever the game calls it.
    let role = [(Role::Left, "left"), (Role::Right, "right"), (Role::Jump, "jump"), (Role::Dash, "dash")]
        .into_iter()
        .find_map(|(role, name)| (role == control.role).then_some(name));
    for name in role.into_iter().chain([control.name.as_str()]) {
        let measurement = Measurement { value: f64::from(u8::from(works)), tape: Some(tape.clone()) };
        lab.measurements.insert(format!("key.{name}.{code}"), measurement);
    }
}

/// The first tick in which the player is off its idle path in the way that the role moves it.
fn answer(role: Role, pressed: &[Player], untouched: &[Player]) -> Option<u32> {
    let has_moved = |(a, b): (&Player, &Player)| match role {
        Role::Left => a.x < b.x - STILL,
        Role::Right => a.x > b.x + STILL,
        Role::Jump | Role::Up => a.y > b.y + STILL,
        Role::Down => a.y < b.y - STILL,
        Role::Dash | Role::Other => (a.x - b.x).hypot(a.y - b.y) > STILL,
    };
    pressed.iter().zip(untouched).position(has_moved).map(|tick| tick as u32)
}

impl Keyboard<'_> {
    /// The player from the stance on, after each tick.
    async fn press(&mut self, codes: &[&str]) -> Result<(Tape, Vec<Player>), PageError> {
        let mut page = self.game.open(Load::muted(self.approach.seed)).await?;
        let mut tape = playproof_browser::rollout::released(&self.approach);
        page.play(&tape, Watch::default()).await?;
        let first = page.observe().await?.and_then(|seen| seen.player);
        let from = tape.ticks;
        let down =
            codes.iter().zip(from..).map(|(code, tick)| Step { tick, input: Input::KeyDown((*code).into()) });
        tape.steps.extend(down);
        tape.ticks += PRESS;
        let playback = page.play(&tape, Watch { sample_every: 1 }).await?;
        self.ticks += u64::from(tape.ticks);
        let later = playback.samples.into_iter().filter(|sample| sample.tick > from);
        Ok((tape, first.into_iter().chain(later.filter_map(|sample| sample.state.player)).collect()))
    }
}
