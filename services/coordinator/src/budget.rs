//! Model calls are reserved in the journal before any worker sees them, so budgets hold across a fleet.

use playproof_proto::{AskTask, Purpose, Task, Usage};

use crate::run::Run;

/// With room for less, a reply would only be cut off.
const LEAST_OUTPUT: u64 = 1000;

/// Lowers each call's limit on output to its share of what is left, or says which budget is spent.
pub fn reserve(run: &Run, tasks: &mut [Task]) -> Result<(), String> {
    let mut asks: Vec<&mut AskTask> = tasks
        .iter_mut()
        .filter_map(|task| if let Task::Ask(ask) = task { Some(ask) } else { None })
        .collect();
    if asks.is_empty() {
        return Ok(());
    }
    if let Purpose::Improve(limits) = &run.request.purpose
        && run.running_seconds() >= limits.seconds as f64
    {
        return Err(format!(
            "the time limit of {} s was reached; raise it with --time-limit",
            limits.seconds
        ));
    }
    let cost = |ask: &AskTask, input, output| run.request.direction.cast[&ask.role].usage(input, output);
    let in_flight = run.jobs.values().filter_map(|tracked| match &tracked.job.task {
        Task::Ask(ask) => Some(cost(ask, ask.input_tokens, ask.max_output)),
        _ => None,
    });
    let inputs = asks.iter().map(|ask| cost(ask, ask.input_tokens, 0));
    let committed: Usage = in_flight.chain(inputs).chain([run.usage()]).sum();

    let (budget, count) = (run.request.budget, asks.len() as u64);
    let spent = run.usage();
    for ask in &mut asks {
        // In a batch, a reply that the budget cut off would be counted against the model.
        let least =
            if run.request.batch.is_some() { ask.max_output } else { LEAST_OUTPUT.min(ask.max_output) };
        let by_tokens = budget.tokens.saturating_sub(committed.tokens()) / count;
        if by_tokens < least {
            let (cap, used) = (budget.tokens, spent.tokens());
            return Err(format!(
                "the next call would pass the budget of {cap} tokens ({used} used); raise it with --max-tokens"
            ));
        }
        ask.max_output = ask.max_output.min(by_tokens);
        let Some(cap) = budget.dollars else { continue };
        let (left, each) = ((cap - committed.dollars) / count as f64, cost(ask, 0, 1).dollars);
        if left < each * least as f64 {
            // A share of a batch's cap is no round number.
            let (cap, used) = ((cap * 1e4).round() / 1e4, spent.dollars);
            return Err(format!(
                "the next call would pass the budget of ${cap} (${used:.2} used); raise it with --max-cost"
            ));
        }
        if each > 0.0 {
            ask.max_output = ask.max_output.min((left / each) as u64);
        }
    }
    Ok(())
}
