//! The solver: proves that a game's goal and items can be reached, or says how near it got, and finds
//! the faults on the way. It knows a game only through the contract. See `docs/solver.md`.

mod atlas;
mod body;
mod chart;
mod death_loop;
mod explore;
mod facts;
mod frozen;
mod lab;
mod level;
mod prove;
mod provoke;
mod record;
mod shorten;
mod softlock;
mod solve;
mod state;
mod straighten;
mod suspects;
mod trust;

pub use chart::{legs, retrace};
pub use prove::region;
pub use shorten::shorten;
pub use softlock::is_softlocked;
pub use solve::{ROUTE_INTERVAL, reaches_all, solve};
pub use trust::{Trust, simulator, trust};
