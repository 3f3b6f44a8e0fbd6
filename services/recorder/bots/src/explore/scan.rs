//! Finds which gestures do something on a screen.
//!
//! One play tries many, a slot each, and is compared with a play that presses nothing. Only a gesture that
//! changes the picture for good hides the later ones, and costs another load.

use playproof_browser::PageError;
use playproof_proto::Tape;
use playproof_proto::web::Affordances;

use super::gesture::{self, ANY_KEY, Gesture, waited};
use super::viewer::{Pictures, Viewer};

pub struct Screen {
    /// Leads to it.
    pub tape: Tape,
    pub offers: Affordances,
    pub effects: Vec<Effect>,
    /// What it draws when left alone.
    pub idle: Pictures,
}

pub struct Effect {
    pub gesture: Gesture,
    /// Everything that was pressed up to the change, in case that an earlier press was its slow cause.
    pub trial: Tape,
}

/// Lets a screen fade in before anything is tried on it.
pub const LEAD_IN: u32 = 20;
const KEY_SLOT: u32 = 14;
const CLICK_SLOT: u32 = 8;
/// A change this long after the last slot still counts.
const LINGER: u32 = 60;

pub const IDLE_TICKS: u32 = LEAD_IN + 22 * KEY_SLOT + LINGER;

impl Screen {
    pub async fn look_at(viewer: &mut Viewer<'_>, tape: Tape) -> Result<Option<Self>, PageError> {
        let Some(mut page) = viewer.open(&waited(&tape, LEAD_IN)).await? else { return Ok(None) };
        let offers = viewer.offers(&mut page).await?;
        let idle = viewer.watch_on(&mut page, &waited(&tape, IDLE_TICKS)).await?;
        Ok(Some(Self { tape, offers, effects: Vec::new(), idle }))
    }

    pub fn gestures(&self) -> Vec<Gesture> {
        self.effects.iter().map(|effect| effect.gesture.clone()).collect()
    }

    pub fn steers(&self) -> bool {
        self.effects.iter().filter(|effect| effect.gesture.is_direction()).count() >= 2
    }

    pub fn takes_any_key(&self) -> bool {
        self.effects.iter().any(|effect| effect.gesture == Gesture::key(ANY_KEY))
    }

    pub fn invites_start(&self) -> bool {
        self.offers.text.iter().any(|line| gesture::invites_start(line))
    }

    pub fn listens_to(&self, kinds: &[&str]) -> bool {
        self.offers.listens.iter().any(|event| kinds.iter().any(|kind| event.contains(kind)))
    }

    pub async fn try_keys(&mut self, viewer: &mut Viewer<'_>) -> Result<(), PageError> {
        if !self.listens_to(&["key"]) {
            return Ok(());
        }
        let keys = [vec![Gesture::key(ANY_KEY)], gesture::keys(&self.offers)].concat();
        self.scan(viewer, &keys, KEY_SLOT, self.idle.clone(), 8).await
    }

    pub async fn try_clicks(
        &mut self,
        viewer: &mut Viewer<'_>,
        clicks: Vec<Gesture>,
        passes: usize,
    ) -> Result<(), PageError> {
        if !self.listens_to(&["click", "mouse", "pointer", "touch"]) && self.offers.clickables.is_empty() {
            return Ok(());
        }

        // The comparison hovers in the same places, so a highlight is not taken for an effect.
        let hovering = self.schedule(&clicks, CLICK_SLOT, &vec![false; clicks.len()]);
        let hovered = viewer.watch(&waited(&self.tape, LEAD_IN), &hovering).await?;
        self.scan(viewer, &clicks, CLICK_SLOT, hovered, passes).await
    }

    async fn scan(
        &mut self,
        viewer: &mut Viewer<'_>,
        gestures: &[Gesture],
        slot: u32,
        untouched: Pictures,
        passes: usize,
    ) -> Result<(), PageError> {
        let mut untried = vec![true; gestures.len()];
        for _ in 0..passes {
            if !untried.contains(&true) || viewer.is_spent() {
                break;
            }
            let trial = self.schedule(gestures, slot, &untried);
            let seen = viewer.watch_against(&waited(&self.tape, LEAD_IN), &trial, &untouched).await?;
            let pressed: Vec<_> = (0..gestures.len()).filter(|&index| untried[index]).collect();
            for (order, &index) in pressed.iter().enumerate() {
                let from = self.slot_start(index, slot);
                // What follows an earlier effect is in doubt even if the picture recovers: a jump hides a jump.
                if from > seen.end() || (order > 0 && seen.differs(&untouched, from..=from)) {
                    break;
                }
                untried[index] = false;
                let until = pressed.get(order + 1).map_or(trial.ticks, |&next| self.slot_start(next, slot));
                if seen.differs(&untouched, from + 1..=until.min(seen.end())) {
                    let trial = trial.cut(from + slot);
                    self.effects.retain(|known| known.gesture != gestures[index]);
                    self.effects.push(Effect { gesture: gestures[index].clone(), trial });
                }
            }
            if self.takes_any_key() && slot == KEY_SLOT {
                break;
            }
        }
        Ok(())
    }

    fn slot_start(&self, index: usize, slot: u32) -> u32 {
        self.tape.ticks + LEAD_IN + index as u32 * slot
    }

    fn schedule(&self, gestures: &[Gesture], slot: u32, pressed: &[bool]) -> Tape {
        let mut tape = self.tape.clone();
        for (index, gesture) in gestures.iter().enumerate() {
            if let Some(gesture) = if pressed[index] { Some(gesture.clone()) } else { gesture.unpressed() } {
                gesture.add_to(&mut tape, self.slot_start(index, slot), slot / 2);
            }
        }
        tape.ticks = self.slot_start(gestures.len(), slot) + LINGER;
        tape
    }
}
