//! Which control is which: by name where the name says so, otherwise by what it does.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Rollout, Simulator, Snapshot};
use playproof_proto::web::Player;

use crate::holds::{hold, idle};

/// Movement below this is rounding, in any world unit.
pub const STILL: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Left,
    Right,
    /// Moves up for as long as it is held, as in a game seen from above.
    Up,
    Down,
    Jump,
    Dash,
    Other,
}

#[derive(Debug, Clone)]
pub struct Control {
    pub name: String,
    pub held: Held,
    pub role: Role,
}

#[derive(Debug, Clone)]
pub struct Roles(pub Vec<Control>);

impl Roles {
    pub async fn infer(sim: &mut Simulator) -> Result<Self, PageError> {
        let keymap = sim.keymap();
        let control = |name: &String| {
            Some(Control { name: name.clone(), held: keymap.held(name)?, role: role_by_name(name) })
        };
        let mut roles = Self(keymap.names().iter().filter_map(control).collect());

        // A wall beside the start hides one direction, so the second pass steps away from it.
        let settled = sim.start().after(&[idle(45)]);
        roles.try_unknown(sim, &settled).await?;
        if let [only] = roles.directions()[..] {
            roles.try_unknown(sim, &settled.after(&[hold(only, 12), idle(20)])).await?;
        }
        Ok(roles)
    }

    async fn try_unknown(&mut self, sim: &mut Simulator, from: &Snapshot) -> Result<(), PageError> {
        if self.0.iter().all(|control| control.role != Role::Other) {
            return Ok(());
        }
        let untouched = path(sim, from, vec![idle(TRIAL)]).await?;
        for index in 0..self.0.len() {
            let Control { held, role: Role::Other, .. } = self.0[index] else { continue };
            let pressed = path(sim, from, vec![hold(held, PRESS), idle(TRIAL - PRESS)]).await?;
            let tapped = path(sim, from, vec![hold(held, 2), idle(TRIAL - 2)]).await?;
            let role = role_by_effect(&offsets(&pressed, &untouched), &offsets(&tapped, &untouched));
            if self.get(role).is_none() {
                self.0[index].role = role;
            }
        }
        Ok(())
    }

    pub fn get(&self, role: Role) -> Option<Held> {
        self.0.iter().find(|control| control.role == role).map(|control| control.held)
    }

    /// Right and left, as far as the game has them.
    pub fn directions(&self) -> Vec<Held> {
        [Role::Right, Role::Left].into_iter().filter_map(|role| self.get(role)).collect()
    }

    pub fn opposite(&self, direction: Held) -> Held {
        self.directions().into_iter().find(|other| !direction.contains(*other)).unwrap_or(Held::NONE)
    }
}

const PRESS: u32 = 12;
const TRIAL: u32 = 90;

async fn path(sim: &mut Simulator, from: &Snapshot, holds: Vec<Hold>) -> Result<Vec<Player>, PageError> {
    let outcomes = sim.run(&[Rollout::new(from, holds)], Detail::Ticks).await?;
    let looks = outcomes.into_iter().flat_map(|outcome| outcome.looks);
    Ok(looks.take_while(|look| !look.died).map(|look| look.player).collect())
}

fn offsets(path: &[Player], untouched: &[Player]) -> Vec<(f64, f64)> {
    path.iter().zip(untouched).map(|(a, b)| (a.x - b.x, a.y - b.y)).collect()
}

fn role_by_name(name: &str) -> Role {
    // "up" is not here: it is as often the jump as a direction.
    let names = [
        ("jump", Role::Jump),
        ("dash", Role::Dash),
        ("left", Role::Left),
        ("right", Role::Right),
        ("down", Role::Down),
    ];
    let name = name.to_lowercase();
    names.into_iter().find(|(word, _)| name.contains(word)).map_or(Role::Other, |(_, role)| role)
}

/// From how a press and a tap move the player away from where idling leaves it.
fn role_by_effect(pressed: &[(f64, f64)], tapped: &[(f64, f64)]) -> Role {
    let at_release = |offsets: &[(f64, f64)]| offsets.get(PRESS as usize).copied().unwrap_or_default();
    let (x, y) = at_release(pressed);
    if y > STILL {
        let comes_down = pressed.windows(2).any(|pair| pair[1].1 < pair[0].1 - STILL);
        return if comes_down { Role::Jump } else { Role::Up };
    }
    if x.abs() > STILL {
        let a_tap_does_as_much = at_release(tapped).0.abs() > 0.9 * x.abs();
        return match (a_tap_does_as_much, x > 0.0) {
            (true, _) => Role::Dash,
            (false, true) => Role::Right,
            (false, false) => Role::Left,
        };
    }
    if y < -STILL { Role::Down } else { Role::Other }
}
