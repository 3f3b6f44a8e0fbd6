//! A batch's cap on cost holds because its runs' own caps never add up to more.

use playproof_proto::Problem;

/// Less than this is rounding.
const NOTHING: f64 = 1e-9;

#[derive(Debug, Clone, Copy)]
pub struct Account {
    /// What the run has spent if it has ended for good, and otherwise what it may already spend.
    pub held: f64,
    /// Its claim on the rest.
    pub parts: f64,
}

/// Each account's new allowance. None is lowered, since a call may be on its way under the old one.
pub fn share(cap: f64, accounts: &[Account]) -> Vec<f64> {
    let free = (cap - accounts.iter().map(|account| account.held).sum::<f64>()).max(0.0);
    let parts: f64 = accounts.iter().map(|account| account.parts).sum();
    let each = if parts > 0.0 && free > NOTHING { free / parts } else { 0.0 };
    accounts.iter().map(|account| account.held + account.parts * each).collect()
}

pub fn check_cap(cap: f64, accounts: &[Account]) -> Result<(), Problem> {
    let held: f64 = accounts.iter().map(|account| account.held).sum();
    if cap + NOTHING >= held {
        return Ok(());
    }
    Err(Problem::new(
        format!("the batch has spent or handed out ${held:.2} already, which is more than ${cap}"),
        "--max-cost is for the whole batch, and not for what is left of it",
    ))
}
