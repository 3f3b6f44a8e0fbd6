//! A state of play, named by the inputs that lead to it.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use super::Hold;

/// Making one costs nothing. The page saves it the first time that a rollout starts from it, and
/// frees that copy once no snapshot depends on it. It belongs to the simulator that it came from.
#[derive(Clone)]
pub struct Snapshot {
    path: Option<Arc<Link>>,
    /// The latest state on the path that the page holds.
    base: Arc<Mutex<Arc<Saved>>>,
}

struct Link {
    earlier: Option<Arc<Link>>,
    hold: Hold,
    /// The tick at which the hold ends.
    tick: u32,
}

pub(super) struct Saved {
    pub id: u32,
    pub tick: u32,
    pub freed: Sender<u32>,
}

impl Snapshot {
    pub(super) fn root(saved: Saved) -> Self {
        Self { path: None, base: Arc::new(Mutex::new(Arc::new(saved))) }
    }

    pub fn after(&self, holds: &[Hold]) -> Self {
        let (mut path, mut tick) = (self.path.clone(), self.tick());
        for &hold in holds.iter().filter(|hold| hold.ticks > 0) {
            tick += hold.ticks;
            path = Some(Arc::new(Link { earlier: path, hold, tick }));
        }
        Self { path, base: Arc::new(Mutex::new(self.base())) }
    }

    /// Ticks since the simulator's start.
    pub fn tick(&self) -> u32 {
        self.path.as_ref().map_or(0, |link| link.tick)
    }

    /// Everything held since the simulator's start.
    pub fn holds(&self) -> Vec<Hold> {
        self.holds_since(0)
    }

    /// `tick` must be one at which a hold on the path ends.
    pub(super) fn holds_since(&self, tick: u32) -> Vec<Hold> {
        let links = std::iter::successors(self.path.as_deref(), |link| link.earlier.as_deref());
        let mut holds: Vec<Hold> = links.take_while(|link| link.tick > tick).map(|link| link.hold).collect();
        holds.reverse();
        holds
    }

    pub(super) fn base(&self) -> Arc<Saved> {
        self.base.lock().expect("no panic can happen under this lock").clone()
    }

    pub(super) fn rebase(&self, saved: Saved) {
        *self.base.lock().expect("no panic can happen under this lock") = Arc::new(saved);
    }
}

impl Drop for Saved {
    fn drop(&mut self) {
        // With no receiver the page is gone too, and there is nothing to free.
        _ = self.freed.send(self.id);
    }
}

impl Drop for Link {
    /// The default would recurse once for each hold, and overflow the stack on a long play.
    fn drop(&mut self) {
        let mut earlier = self.earlier.take();
        while let Some(mut link) = earlier.and_then(Arc::into_inner) {
            earlier = link.earlier.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::super::Held;
    use super::*;

    const STEP: Hold = Hold { held: Held(1), ticks: 2 };

    #[test]
    fn a_saved_state_is_freed_when_nothing_depends_on_it() {
        let (freed, news) = channel();
        let root = Snapshot::root(Saved { id: 0, tick: 0, freed: freed.clone() });
        let parent = root.after(&[STEP]);
        parent.rebase(Saved { id: 1, tick: 2, freed: freed.clone() });
        let child = parent.after(&[STEP]);
        drop(parent);
        assert_eq!(news.try_recv().ok(), None);
        child.rebase(Saved { id: 2, tick: 4, freed });
        assert_eq!(news.try_recv().ok(), Some(1));
        assert_eq!(child.holds(), [STEP, STEP]);
    }

    #[test]
    fn a_very_long_play_can_be_dropped() {
        let root = Snapshot::root(Saved { id: 0, tick: 0, freed: channel().0 });
        assert_eq!(root.after(&vec![STEP; 500_000]).tick(), 1_000_000);
    }
}
