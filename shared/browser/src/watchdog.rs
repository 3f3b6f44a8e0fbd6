//! Decides when a game has hung or eaten too much memory.
//!
//! Time is counted as CPU time, so a busy machine gives the same verdict as an idle one.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::system_info::GetProcessInfoParams;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use crate::cdp::Cdp;

pub(crate) const CHECK_EVERY: Duration = Duration::from_millis(250);
/// CPU seconds that the game may use without finishing a tick.
pub(crate) const TICK_LIMIT: f64 = 5.0;
pub(crate) const BOOT_LIMIT: f64 = 10.0;
/// CPU seconds that each finished tick earns back. A game that keeps costing more has as good as hung.
const EARNED_PER_TICK: f64 = 0.25;
/// Software WebGL is slow through no fault of the game's, so its time counts for less.
const GPU_WEIGHT: f64 = 0.1;
/// Checks in a row that may find neither progress nor work.
const IDLE_CHECKS: u32 = 80;
const MEMORY_LIMIT: u64 = 900 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breach {
    Busy,
    Idle,
    Memory,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Usage {
    cpu: f64,
    /// Of the largest process.
    memory: u64,
    /// One of them wants a core, though a busy machine may give it next to none.
    is_runnable: bool,
}

impl Usage {
    pub async fn measure(browser: &Cdp) -> anyhow::Result<Self> {
        let mut usage = Self::default();
        let mut pids = Vec::new();
        for process in browser.send(GetProcessInfoParams::default()).await?.process_info {
            let weight = match process.r#type.as_str() {
                "renderer" => 1.0,
                "GPU" => GPU_WEIGHT,
                _ => continue,
            };
            usage.cpu += process.cpu_time * weight;
            pids.push(Pid::from_u32(process.id.try_into()?));
        }
        let mut system = System::new();
        let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), false, memory_only);
        usage.memory = system.processes().values().map(sysinfo::Process::memory).max().unwrap_or(0);
        usage.is_runnable = system.processes().values().any(|process| process.status() == ProcessStatus::Run);
        Ok(usage)
    }

    /// Whether what earlier loads left behind could be blamed on the next.
    pub fn is_bloated(&self) -> bool {
        self.memory > MEMORY_LIMIT / 2
    }
}

/// Watches one call.
#[derive(Debug)]
pub(crate) struct Watchdog {
    limit: f64,
    allowance: f64,
    idle_checks: u32,
    last_cpu: Option<f64>,
}

impl Watchdog {
    pub fn new(limit: f64) -> Self {
        Self { limit, allowance: limit, idle_checks: 0, last_cpu: None }
    }

    /// `ticks` is how many have finished since the last check.
    pub fn check(&mut self, usage: Usage, ticks: u64) -> Option<Breach> {
        let spent = (usage.cpu - self.last_cpu.replace(usage.cpu).unwrap_or(usage.cpu)).max(0.0);
        self.allowance = (self.allowance - spent + ticks as f64 * EARNED_PER_TICK).min(self.limit);
        self.idle_checks = match ticks == 0 && spent < 0.015 {
            true => self.idle_checks + u32::from(!usage.is_runnable),
            false => 0,
        };
        if usage.memory > MEMORY_LIMIT {
            Some(Breach::Memory)
        } else if self.allowance <= 0.0 {
            Some(Breach::Busy)
        } else if self.idle_checks >= IDLE_CHECKS {
            Some(Breach::Idle)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first breach in ten minutes of checks that each find this much CPU used and ticks finished.
    fn breach(cpu: f64, ticks: u64) -> Option<Breach> {
        let mut watchdog = Watchdog::new(TICK_LIMIT);
        let usage = |check| Usage { cpu: cpu * f64::from(check), memory: 0, is_runnable: cpu > 0.0 };
        (0..2400).find_map(|check| watchdog.check(usage(check), ticks))
    }

    #[test]
    fn a_long_call_that_keeps_ticking_is_never_stopped() {
        assert_eq!(breach(0.25, 2), None);
        assert_eq!(breach(0.001, 1), None);
    }

    #[test]
    fn an_endless_loop_is_busy_on_a_fast_or_a_loaded_machine() {
        assert_eq!(breach(0.25, 0), Some(Breach::Busy));
        assert_eq!(breach(0.02, 0), Some(Breach::Busy));
    }

    #[test]
    fn ticks_that_each_take_a_second_are_a_hang() {
        assert_eq!(breach(1.0, 1), Some(Breach::Busy));
    }

    #[test]
    fn a_game_that_is_starved_of_cpu_is_not_idle() {
        assert_eq!(breach(0.001, 0), None);
    }

    #[test]
    fn waiting_for_ever_is_idle() {
        assert_eq!(breach(0.0, 0), Some(Breach::Idle));
    }
}
