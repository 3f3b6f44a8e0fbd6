//! The two messages between a simulator and `driver/rollout.js`.

use anyhow::{Context, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Buf;
use playproof_proto::web::{Fault, Player, Point, Status};
use serde::{Deserialize, Serialize};

use super::{Catalog, Change, Detail, Hold, Look, Mover, Outcome, Rollout};

/// What the page is to do, as one flat list of numbers.
#[derive(Default, Serialize)]
pub struct Program(Vec<u32>);

impl Program {
    pub fn free(&mut self, id: u32) {
        self.0.extend([0, id]);
    }

    pub fn save(&mut self, id: u32, base: u32, holds: &[Hold]) {
        self.0.extend([1, id, base]);
        self.holds(holds);
    }

    pub fn play(&mut self, from: u32, rollout: &Rollout, detail: Detail) {
        self.0.extend([2, from, (detail as u32) << 1 | u32::from(rollout.until_landed)]);
        self.holds(&rollout.holds);
    }

    fn holds(&mut self, holds: &[Hold]) {
        let holds = holds.iter().filter(|hold| hold.ticks > 0);
        self.0.push(holds.clone().count() as u32);
        self.0.extend(holds.flat_map(|hold| [hold.held.0, hold.ticks]));
    }
}

#[derive(Deserialize)]
pub struct Response {
    /// Base64. `driver/rollout-wire.js` has the layout.
    records: String,
    /// What the page met for the first time.
    pub news: Catalog,
    faults: Vec<Fault>,
    pub ticks: u64,
    pub drew_random_numbers: bool,
}

const END: u8 = 0;
const FAULT: u8 = 1;
const LOOK: u8 = 2;

const WON: u8 = 1;
const LOST: u8 = 2;
const GROUNDED: u8 = 4;
const DIED: u8 = 8;
const HAS_GOAL: u8 = 16;
const NEW_CONSTANTS: u8 = 32;

impl Response {
    /// `catalog` must already hold this response's news.
    pub fn outcomes(&self, catalog: &Catalog) -> anyhow::Result<Vec<Outcome>> {
        let bytes = STANDARD.decode(&self.records)?;
        let mut reader = Reader { bytes: &bytes, catalog, size: (0.0, 0.0), goal: Point::default() };
        let (mut outcomes, mut looks) = (Vec::new(), Vec::new());
        let mut faults = self.faults.iter().cloned();
        while let Ok(tag) = reader.bytes.try_get_u8() {
            match tag {
                LOOK => looks.push(reader.look()?),
                END => outcomes.push(Outcome { looks: std::mem::take(&mut looks), fault: None }),
                FAULT => outcomes.push(Outcome { looks: std::mem::take(&mut looks), fault: faults.next() }),
                _ => bail!("unknown record {tag}"),
            }
        }
        Ok(outcomes)
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    catalog: &'a Catalog,
    /// These seldom change, and are sent only when they do.
    size: (f64, f64),
    goal: Point,
}

impl Reader<'_> {
    fn look(&mut self) -> anyhow::Result<Look> {
        let flags = self.bytes.try_get_u8()?;
        let has = |flag| flags & flag != 0;
        let tick = self.bytes.try_get_u32_le()?;
        let (x, y, vx, vy) = (self.exact()?, self.exact()?, self.exact()?, self.exact()?);
        let before = Point { x: self.rough()?, y: self.rough()? };
        if has(NEW_CONSTANTS) {
            self.size = (self.exact()?, self.exact()?);
            self.goal = Point { x: self.exact()?, y: self.exact()? };
        }
        let mut movers = Vec::new();
        for _ in 0..self.bytes.try_get_u8()? {
            let entity = self.index(self.catalog.entities.len())?;
            movers.push(Mover { entity, x: self.rough()?, y: self.rough()? });
        }
        let mut changes = Vec::new();
        while let Some(change) = self.change()? {
            changes.push(change);
        }
        Ok(Look {
            tick,
            status: match (has(WON), has(LOST)) {
                (true, _) => Status::Won,
                (_, true) => Status::Lost,
                _ => Status::Playing,
            },
            player: Player { x, y, vx, vy, grounded: has(GROUNDED), w: self.size.0, h: self.size.1 },
            before,
            died: has(DIED),
            goal: has(HAS_GOAL).then_some(self.goal),
            changes,
            movers,
        })
    }

    fn change(&mut self) -> anyhow::Result<Option<Change>> {
        let Catalog { items, entities, counters } = self.catalog;
        Ok(Some(match self.bytes.try_get_u8()? {
            0 => return Ok(None),
            1 => Change::Offered(self.index(items.len())?),
            2 => Change::Taken(self.index(items.len())?),
            3 => Change::Appeared(self.index(entities.len())?),
            4 => Change::Gone(self.index(entities.len())?),
            5 => Change::Counter(self.index(counters.len())?, self.exact()?),
            kind => bail!("unknown change {kind}"),
        }))
    }

    fn index(&mut self, known: usize) -> anyhow::Result<usize> {
        let index = self.bytes.try_get_u32_le()? as usize;
        (index < known).then_some(index).context("an index is outside the catalog")
    }

    fn exact(&mut self) -> anyhow::Result<f64> {
        Ok(self.bytes.try_get_f64_le()?)
    }

    fn rough(&mut self) -> anyhow::Result<f64> {
        Ok(self.bytes.try_get_f32_le()?.into())
    }
}
