//! Runs as plain text, readable without colour.

use std::collections::BTreeMap;

use playproof_coordinator::{Progress, Run, Tracked, Version, requirements_met};
use playproof_proto::{
    AssetOutcome, Check, CheckResult, Finding, MATCHES_DOC, Purpose, RunState, Spec, Summary, Task, Until,
    Usage, Wait,
};

use super::harmless::inline;
use crate::home::Home;
use crate::inbox;

/// What passed, what did not, and how to play the game.
pub fn outcome(run: &Run, spec: &Spec, home: &Home) -> String {
    let judged = run.best().map(|best| {
        let confirmed = best.judgement.findings.iter().filter(|finding| finding.is_confirmed());
        [
            play(best),
            brief_checks(&best.judgement.checks),
            findings(confirmed, run, home),
            assets(run, home),
            assumptions(spec),
        ]
    });
    let sections = judged.into_iter().flatten().chain([headline(run, home), next_steps(run, home)]);
    format!("\n{}", paragraphs(sections))
}

/// Every version, check and finding.
pub fn report(run: &Run, spec: &Spec, home: &Home) -> String {
    let judged = run.best().map(|best| {
        let checks = section("Checks", best.judgement.checks.iter().map(check));
        [
            play(best),
            checks,
            findings(best.judgement.findings.iter(), run, home),
            assets(run, home),
            assumptions(spec),
            skipped(spec),
        ]
    });
    paragraphs(
        [headline(run, home), versions(run), usage_by_round(run)]
            .into_iter()
            .chain(judged.into_iter().flatten())
            .chain([next_steps(run, home)]),
    )
}

pub fn status(run: &Run, home: &Home) -> String {
    let jobs = section("Open jobs", Some(open_jobs(run)).filter(|jobs| !jobs.is_empty()).into_iter());
    let waits = section("Waiting", run.waits().map(|(_, waiting)| wait(waiting, home)));
    let failures = run.jobs.values().filter_map(|Tracked { job, progress }| match progress {
        Progress::Failed(cause) => {
            Some(format!("{}: {}, job {}: {}", job.task.stage(), job.task.label(), job.id, inline(cause)))
        }
        _ => None,
    });
    let failed = section("Failed jobs", failures);
    let head = format!("{}\n  trace {}", headline(run, home), run.id.trace_id());
    paragraphs([head, versions(run), failed, jobs, waits, next_steps(run, home)])
}

pub fn runs(runs: &[Summary]) -> String {
    if runs.is_empty() {
        return "No runs yet. Start one with `playproof run DOC` or `playproof test GAME`.".to_owned();
    }
    let row = |run: &str, state: &str, score: &str, time: &str, name: &str| {
        format!("{run:<20}  {state:<11}  {score:>5}  {time:>7}  {name}")
    };
    let rows = runs.iter().map(|summary| {
        let score = summary.score.map_or("-".to_owned(), |score| format!("{score:.2}"));
        let time = format!("{:.1} s", summary.seconds);
        row(&summary.run.to_string(), &summary.state.to_string(), &score, &time, &summary.name)
    });
    std::iter::once(row("RUN", "STATE", "SCORE", "TIME", "INPUT")).chain(rows).collect::<Vec<_>>().join("\n")
}

pub fn requests(requests: &[inbox::Request]) -> String {
    let rows = requests
        .iter()
        .map(|request| format!("{}  {}  {:<8}  {}", request.id, request.run, request.role, request.title));
    if requests.is_empty() { "No request waits.".to_owned() } else { rows.collect::<Vec<_>>().join("\n") }
}

pub fn open_jobs(run: &Run) -> String {
    let mut counts = BTreeMap::<_, BTreeMap<String, usize>>::new();
    for job in run.open_jobs() {
        *counts.entry(job.task.stage()).or_default().entry(job.task.label()).or_default() += 1;
    }
    let label =
        |(label, count): (String, usize)| if count == 1 { label } else { format!("{label} ×{count}") };
    let stages = counts.into_iter().map(|(stage, labels)| {
        format!("{stage}: {}", labels.into_iter().map(label).collect::<Vec<_>>().join(", "))
    });
    stages.collect::<Vec<_>>().join("; ")
}

pub fn wait(wait: &Wait, home: &Home) -> String {
    let next = match &wait.until {
        Until::Answered(call) => {
            format!(": {}", home.command(&format!("inbox show {}", inbox::short_id(call))))
        }
        Until::Time(_) => String::new(),
    };
    let who = match &wait.task {
        Task::Ask(ask) => ask.role.to_string(),
        Task::Asset(task) => task.request.name.clone(),
        other => other.stage().to_string(),
    };
    format!("the {who} waits for {}{next}", wait.reason)
}

pub fn how_to_resume(run: &Run, home: &Home) -> Option<String> {
    let state = home.runs.summary(run).state;
    let can_resume = matches!(state, RunState::Stopped | RunState::Interrupted | RunState::Failed);
    can_resume.then(|| format!("Resume:  {}", home.command(&format!("resume {}", run.id))))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn check(check: &Check) -> String {
    let result = match check.result {
        CheckResult::Pass => "pass",
        CheckResult::Fail => "FAIL",
        CheckResult::Unknown => "?",
        CheckResult::NotApplicable => "-",
    };
    let line: String = check.line.iter().map(|line| format!("line {line}: ")).collect();
    let unasked = check.measured.filter(|_| check.result == CheckResult::NotApplicable);
    let value: String =
        unasked.iter().map(|value| format!("{}, ", format!("{value} {}", check.unit).trim_end())).collect();
    format!("{result:<4}  {:<24} {line}{value}{}", inline(&check.id), inline(&check.note))
}

fn headline(run: &Run, home: &Home) -> String {
    let summary = home.runs.summary(run);
    let name = inline(if summary.title.is_empty() { &summary.name } else { &summary.title });
    let mut lines = vec![format!("{}: {name}", summary.state.to_string().to_uppercase())];
    lines.extend(Some(inline(&summary.reason)).filter(|reason| !reason.is_empty()));
    if let Some((best, number)) = run.best().zip(summary.best) {
        let (met, asked) = requirements_met(&best.judgement.checks);
        lines.push(match (&run.request.purpose, asked) {
            (Purpose::Test(_), 0) => format!("score {:.2}", best.score),
            (Purpose::Test(_), _) => format!("score {:.2}; meets {met} of {asked} requirements", best.score),
            (Purpose::Improve(_) | Purpose::Design(_), _) => format!(
                "version {number} scores {:.2} (target {:.2}); built {met} of {asked} requirements",
                best.score, summary.target
            ),
        });
    }
    lines.push(format!("run {}, model {}, {:.1} s", run.id, summary.model, summary.seconds));
    let others = summary.roles.iter().filter(|(_, model)| **model != summary.model);
    lines.extend(others.map(|(role, model)| format!("the {role} is {model}")));
    lines.extend((!run.calls.is_empty()).then(|| usage(summary.usage)));
    lines.join("\n  ")
}

fn usage(usage: Usage) -> String {
    let cost = if usage.dollars > 0.0 { format!(", ${:.4}", usage.dollars) } else { String::new() };
    let calls = counted(usage.calls as usize, "model call");
    format!(
        "{calls} and {} from the cache: {} tokens in, {} out{cost}",
        usage.cached_calls, usage.input_tokens, usage.output_tokens
    )
}

fn usage_by_round(run: &Run) -> String {
    let rounds = run.calls.chunk_by(|a, b| a.round == b.round);
    let row = |calls: &[playproof_proto::Call]| {
        format!("round {}: {}", calls[0].round, usage(calls.iter().map(|call| call.exchange.usage).sum()))
    };
    section("Model calls", rounds.map(row))
}

fn play(version: &Version) -> String {
    let play = &version.judgement.play;
    let facts = format!(
        "Played {} at contract level {}: {:.0} s of game time, {:.0} s filmed",
        play.page, play.contract, play.game_seconds, play.filmed_seconds
    );
    std::iter::once(facts).chain(play.notes.iter().map(|note| inline(note))).collect::<Vec<_>>().join("\n  ")
}

/// Names the checks that pass, and explains the others.
fn brief_checks(checks: &[Check]) -> String {
    let passed = checks.iter().filter(|check| check.result == CheckResult::Pass);
    let (of_doc, stock): (Vec<_>, Vec<_>) = passed.partition(|check| check.criterion == MATCHES_DOC);
    let names: Vec<_> = stock.iter().chain(&of_doc).map(|check| check.id.as_str()).collect();
    let rows = names.chunks(5).map(|names| names.join(", "));
    let missed =
        checks.iter().filter(|check| matches!(check.result, CheckResult::Fail | CheckResult::Unknown));
    let measured = checks.iter().filter(|check| check.result == CheckResult::NotApplicable);
    let measured =
        measured.filter_map(|check| Some(format!("{:<16} {} {}", check.id, check.measured?, check.unit)));
    paragraphs([
        section("Passed", rows),
        section("Measured", measured),
        section("Not passed (? is unknown)", missed.map(check)),
    ])
}

fn findings<'a>(findings: impl Iterator<Item = &'a Finding>, run: &Run, home: &Home) -> String {
    let is_accepted = |id| matches!(&run.request.purpose, Purpose::Test(gate) if gate.accepted.contains(id));
    let entries = findings.map(|finding| {
        let Finding { id, kind, verdict, severity, summary, evidence, .. } = finding;
        let (summary, evidence) = (inline(summary), inline(evidence));
        let accepted = if is_accepted(id) { ", accepted" } else { "" };
        let clip: String =
            finding.clip.iter().map(|clip| format!("\n    clip: {}", home.path_of(clip))).collect();
        format!("{kind} ({verdict}, {severity}{accepted}) [{id}]\n    {summary}\n    {evidence}{clip}")
    });
    section("Findings", entries)
}

fn versions(run: &Run) -> String {
    let entries = run.report().versions.into_iter().map(|version| {
        let fate = if version.kept { "kept" } else { "rejected" };
        let notes: String = version.notes.iter().map(|note| format!("\n      {}", inline(note))).collect();
        format!("v{:<2} {:.2}  {fate}: {}{notes}", version.n, version.score, inline(&version.reason))
    });
    section("Versions", entries)
}

fn assets(run: &Run, home: &Home) -> String {
    let lines = run.assets.iter().map(|asset| match &asset.outcome {
        AssetOutcome::Made { file, preview, .. } => {
            format!("{asset}\n    {}", home.path_of(preview.as_ref().unwrap_or(file)))
        }
        AssetOutcome::Failed { .. } => asset.to_string(),
    });
    let paid = run.assets.iter().map(|asset| asset.paid_requests as usize).sum();
    section(&format!("Assets ({})", counted(paid, "paid request")), lines)
}

fn assumptions(spec: &Spec) -> String {
    section("Assumed", spec.assumptions.iter().map(|text| inline(text)))
}

fn skipped(spec: &Spec) -> String {
    let lines = spec
        .skipped
        .iter()
        .map(|skipped| inline(&format!("line {}: {} ({})", skipped.line, skipped.text, skipped.reason)));
    section("Lines that were not taken as requirements", lines)
}

fn next_steps(run: &Run, home: &Home) -> String {
    let id = &run.id;
    let mut steps = Vec::new();
    if let Some(best) = run.best() {
        if matches!(run.request.purpose, Purpose::Improve(_)) {
            steps.push(format!("Play:    {}", home.command(&format!("play {id}"))));
            steps.push(format!("Export:  {}", home.command(&format!("export {id} --output game"))));
        }
        steps.push(format!("Report:  {}", home.command(&format!("report {id}"))));
        steps.extend(best.media.reel.iter().map(|reel| format!("Reel:    {}", home.path_of(reel))));
    }
    steps.extend(how_to_resume(run, home));
    steps.join("\n")
}

fn section(title: &str, entries: impl Iterator<Item = String>) -> String {
    let body: String = entries.map(|entry| format!("\n  {}", entry.trim_end())).collect();
    if body.is_empty() { body } else { format!("{title}{body}") }
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
