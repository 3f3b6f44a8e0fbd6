//! Plays on from the start of gameplay, favouring the controls that have shown something new.

use std::collections::BTreeSet;

use playproof_browser::PageError;
use playproof_proto::web::Affordances;
use playproof_proto::{TICKS_PER_SECOND, Tape};

use super::gesture::{self, ANY_KEY, Gesture};
use super::viewer::Viewer;

const PLAYS: usize = 3;
const PLAY_TICKS: u32 = 15 * TICKS_PER_SECOND;
const BURST: u32 = 40;
/// Bursts without a new picture after which the game is taken to be over.
const DULL_BURSTS: u32 = 2;

struct Explorer {
    controls: Vec<Gesture>,
    /// How much each control has shown lately.
    appeal: Vec<f64>,
    pictures: BTreeSet<u32>,
    rng: fastrand::Rng,
}

/// The plays, the most varied first.
pub async fn roam(
    viewer: &mut Viewer<'_>,
    start: &Tape,
    controls: &[Gesture],
) -> Result<Vec<Tape>, PageError> {
    let mut controls = controls.to_vec();
    if controls.contains(&Gesture::key(ANY_KEY)) {
        controls.extend(gesture::ARROWS.into_iter().chain(["Space"]).map(Gesture::key));
    }
    // One click stands for all, so that a screen of buttons does not crowd out the keys.
    controls.dedup_by(|a, b| a.name() == b.name());
    let appeal = vec![1.0; controls.len()];
    let rng = fastrand::Rng::with_seed(start.seed);
    let mut explorer = Explorer { controls, appeal, pictures: BTreeSet::new(), rng };
    let mut plays = Vec::new();
    for _ in 0..PLAYS {
        plays.extend(explorer.play(viewer, start).await?);
    }
    plays.sort_by_key(|(variety, _)| std::cmp::Reverse(*variety));
    Ok(plays.into_iter().map(|(_, tape)| tape).collect())
}

impl Explorer {
    async fn play(
        &mut self,
        viewer: &mut Viewer<'_>,
        start: &Tape,
    ) -> Result<Option<(usize, Tape)>, PageError> {
        let Some(mut page) = viewer.open(start).await? else { return Ok(None) };
        let mut tape = start.clone();
        let mut offers = viewer.offers(&mut page).await?;
        let standing_buttons = gesture::start_buttons(&offers);
        let (mut screens, mut pictures) = (BTreeSet::new(), BTreeSet::new());
        let (mut dull, mut restarts, mut last_scene) = (0, 0, None);
        while tape.ticks < start.ticks + PLAY_TICKS && page.tick() == tape.ticks && !viewer.has_hung() {
            let mut buttons = gesture::start_buttons(&offers);
            // "New game" beside the board is no sign that the game is over.
            buttons.retain(|button| dull > 2 * DULL_BURSTS || !standing_buttons.contains(button));
            if dull >= DULL_BURSTS || !buttons.is_empty() {
                let usual =
                    [Gesture::key("Space"), Gesture::key("Enter"), Gesture::centre(), Gesture::key("KeyR")];
                let ways: Vec<_> = buttons.into_iter().chain(usual).collect();
                tape = ways[restarts % ways.len()].after(&tape, 10);
                restarts += 1;
            } else {
                restarts = 0;
            }
            let used = self.burst(&mut tape, &offers, &standing_buttons);

            let known = viewer.screens.len();
            let looks = viewer.play(&mut page, &tape, 5).await?;
            let fresh = looks.iter().filter(|look| self.pictures.insert(look.exact)).count();
            let reward =
                (viewer.screens.len() - known).min(3) as f64 + fresh as f64 / looks.len().max(1) as f64;
            used.into_iter()
                .for_each(|index| self.appeal[index] += 0.3 * (0.2 + reward - self.appeal[index]));
            screens.extend(looks.iter().map(|look| look.coarse));
            let moved = looks.iter().filter(|look| pictures.insert(look.exact)).count();
            dull = if moved > 0 { 0 } else { dull + 1 };
            // A button can only have come or gone if other things are drawn.
            let scene = looks.last().map(|look| look.coarse);
            if std::mem::replace(&mut last_scene, scene) != scene {
                offers = viewer.offers(&mut page).await?;
            }
        }
        Ok(Some((10 * screens.len() + pictures.len(), tape)))
    }

    /// One control held while others are tapped. Returns which were used.
    fn burst(&mut self, tape: &mut Tape, offers: &Affordances, avoided: &[Gesture]) -> Vec<usize> {
        let from = tape.ticks;
        let mut used = Vec::new();
        let mut held = None;
        for (tick, ticks) in [(0, BURST - 2), (self.rng.u32(2..10), 10), (self.rng.u32(21..30), 8)] {
            let Some(index) = self.pick().filter(|index| Some(*index) != held) else { continue };
            let (x, y) = Gesture::anywhere(&mut self.rng);
            let gesture = match &self.controls[index] {
                Gesture::Point(..) => Gesture::Point(x, y),
                Gesture::Click(..) => {
                    let elements =
                        offers.clickables.iter().map(|element| Gesture::Click(element.x, element.y));
                    let elements: Vec<_> = elements.filter(|click| !avoided.contains(click)).collect();
                    self.rng.choice(elements).filter(|_| self.rng.bool()).unwrap_or(Gesture::Click(x, y))
                }
                key => key.clone(),
            };
            match (tick, gesture.is_direction()) {
                (0, false) => continue,
                (0, true) => held = Some(index),
                // Tapping one direction against another that is held only dithers.
                (_, true) if held.is_some() && self.rng.bool() => continue,
                _ => {}
            }
            gesture.add_to(tape, from + tick, ticks);
            used.push(index);
        }
        tape.ticks = from + BURST;
        used
    }

    fn pick(&mut self) -> Option<usize> {
        let mut left = self.rng.f64() * self.appeal.iter().sum::<f64>();
        self.appeal.iter().position(|appeal| {
            left -= appeal;
            left <= 0.0
        })
    }
}
