//! Searches through screens, depth first, for one that plays.

use std::collections::BTreeSet;

use playproof_browser::PageError;
use playproof_proto::Tape;

use super::gameplay::is_gameplay;
use super::gesture::{self, ANY_KEY, Gesture, waited};
use super::scan::{IDLE_TICKS, LEAD_IN, Screen};
use super::viewer::Viewer;

pub enum Arrival {
    /// The way to gameplay, and what works there.
    Gameplay(Tape, Vec<Gesture>),
    /// The way to the deepest screen found.
    Menu { deepest: Tape, has_answered: bool },
}

/// A screen yet to be looked at.
struct Lead {
    tape: Tape,
    /// Tried if `tape` turns out to change nothing.
    fallback: Option<Tape>,
    /// What the screen before shows, when left alone, at the tick that tells whether anything changed.
    unchanged: Option<(u32, u32)>,
    depth: usize,
    /// A second visit, after the keys have led nowhere.
    skips_keys: bool,
}

impl Lead {
    fn to(tape: Tape, depth: usize) -> Self {
        Self { tape, fallback: None, unchanged: None, depth, skips_keys: false }
    }
}

const DEEPEST: usize = 4;
const BRANCHES: usize = 4;
/// Time for a transition to end.
const TRANSITION: u32 = 25;
/// How many screens further to look for a richer set of controls, once something plays.
const SECOND_LOOKS: usize = 2;

pub async fn find_gameplay(viewer: &mut Viewer<'_>, seed: u64) -> Result<Arrival, PageError> {
    let root = Tape { seed, ..Tape::default() };
    let mut leads = vec![Lead::to(root.clone(), 0)];
    let mut found: Option<(Tape, Vec<Gesture>)> = None;
    let mut plausible = None;
    let mut second_looks = 0;
    let mut visited = BTreeSet::new();
    let (mut deepest, mut screens_passed, mut has_answered) = (root, 0, false);

    while let Some(lead) = leads.pop().filter(|_| !viewer.is_spent()) {
        let Some(mut screen) = Screen::look_at(viewer, lead.tape).await? else { continue };
        if lead.unchanged.is_some_and(|(tick, picture)| screen.idle.at(tick) == Some(picture))
            && let Some(tape) = lead.fallback
        {
            leads.push(Lead::to(tape, lead.depth));
            continue;
        }
        let is_still = !screen.idle.moves_after(screen.tape.ticks);
        let picture = screen.idle.at(u32::MAX);
        if is_still && !visited.insert(picture) && !lead.skips_keys {
            continue;
        }
        if lead.depth > screens_passed {
            (deepest, screens_passed) = (screen.tape.clone(), lead.depth);
        }

        if !lead.skips_keys {
            screen.try_keys(viewer).await?;
        }
        let needs_clicks = screen.effects.is_empty() && found.is_none();
        if needs_clicks {
            screen.try_clicks(viewer, gesture::clicks(&screen.offers), BRANCHES).await?;
        } else {
            screen.try_clicks(viewer, gesture::likely_clicks(&screen.offers), 1).await?;
        }
        let gestures = screen.gestures();
        has_answered |= !gestures.is_empty();
        let is_richer = found.as_ref().is_none_or(|(_, known)| {
            gestures
                .iter()
                .any(|new| new.name() != ANY_KEY && known.iter().all(|old| old.name() != new.name()))
        });
        if is_richer && let Some(controls) = controls_that_play(viewer, &screen).await? {
            found = Some((screen.tape.clone(), controls));
            if screen.steers() {
                break;
            }
        }
        if found.is_some() {
            // A start key that also jumps makes the title screen play, though the other controls wait behind it.
            second_looks += 1;
            if second_looks > SECOND_LOOKS || !(is_richer || screen.invites_start()) {
                break;
            }
            leads.clear();
        } else if !is_still && screen.steers() && !screen.invites_start() {
            // Such as a game of three lanes, in which little that a bot does lasts.
            plausible.get_or_insert((screen.tape.clone(), gestures));
        }
        // A key that only mutes the music must not keep the start button from being found.
        if found.is_none() && !needs_clicks {
            leads.push(Lead { skips_keys: true, ..Lead::to(screen.tape.clone(), lead.depth) });
        }
        if lead.depth < DEEPEST {
            leads.extend(next_leads(&screen, lead.depth + 1).into_iter().rev());
        }
    }
    Ok(match found.or(plausible) {
        Some((start, controls)) => Arrival::Gameplay(start, controls),
        None => Arrival::Menu { deepest, has_answered },
    })
}

async fn controls_that_play(
    viewer: &mut Viewer<'_>,
    screen: &Screen,
) -> Result<Option<Vec<Gesture>>, PageError> {
    let mut controls = screen.gestures();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut tried = controls.clone();
    if screen.steers() {
        // Enter would take the trial out of a menu that the arrows steer, and into the game behind it.
        tried.retain(Gesture::is_direction);
    } else if screen.takes_any_key() {
        tried.extend(gesture::ARROWS.into_iter().chain(["Space"]).map(Gesture::key));
    } else if controls.iter().filter(|gesture| matches!(gesture, Gesture::Click(..))).count() > 2 {
        // The scan stops after a few, and a board has more cells than that.
        tried.extend(gesture::clicks(&screen.offers).into_iter().take(40));
    }
    if is_gameplay(viewer, &screen.tape, &tried).await? {
        return Ok(Some(controls));
    }
    if !screen.listens_to(&["move"]) || screen.invites_start() || !screen.idle.moves_after(screen.tape.ticks)
    {
        return Ok(None);
    }
    let places: Vec<_> =
        (0..8).map(|_| Gesture::anywhere(&mut rng)).map(|(x, y)| Gesture::Point(x, y)).collect();
    controls.push(places[0].clone());
    Ok(is_gameplay(viewer, &screen.tape, &places).await?.then_some(controls))
}

/// The likeliest way on first.
fn next_leads(screen: &Screen, depth: usize) -> Vec<Lead> {
    let buttons = gesture::start_buttons(&screen.offers);
    let mut effects: Vec<_> = screen.effects.iter().collect();
    effects.sort_by_key(|effect| (!buttons.contains(&effect.gesture), effect.gesture.is_direction()));
    let ready = waited(&screen.tape, LEAD_IN);
    let last_tick = screen.tape.ticks + IDLE_TICKS - 10;
    let mut leads: Vec<_> = (effects.into_iter().take(BRANCHES))
        .map(|effect| Lead {
            tape: effect.gesture.after(&ready, TRANSITION),
            fallback: Some(waited(&effect.trial, TRANSITION)),
            unchanged: screen.idle.at(last_tick).map(|picture| (last_tick, picture)),
            depth,
            skips_keys: false,
        })
        .collect();
    if leads.is_empty() && screen.idle.moves_after(screen.tape.ticks) {
        // A splash screen, a countdown or a cutscene ends by itself.
        let tape = waited(&screen.tape, IDLE_TICKS);
        leads.push(Lead::to(tape, depth));
    }
    leads
}
