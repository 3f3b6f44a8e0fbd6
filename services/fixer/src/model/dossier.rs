//! What the planner and the fixer are told of a version.

use std::collections::BTreeSet;

use playproof_model::{Halt, fenced, quoted_section, section};
use playproof_patch::{Files, POLISH};
use playproof_proto::web::{Playtest, Point, Reach};
use playproof_proto::{
    Check, CheckResult, Demand, Direction, Finding, FixTask, Input, ModelRole, Part, Spec, Tape, Test,
    Verdict,
};
use playproof_store::Blobs;

const MAX_FINDINGS: usize = 24;
const MAX_MATTERS_OF_TASTE: usize = 8;
const MAX_HISTORY: usize = 30;
const LAST_INPUTS: usize = 10;
const HARD_SPOTS: usize = 4;
/// Its note holds a timing, which would make every prompt a new one.
const TIMED_CHECK: &str = "performance";

pub struct Dossier {
    pub parts: Vec<Part>,
    /// What a change may cite.
    pub ids: BTreeSet<String>,
}

impl Dossier {
    /// `None` when the version falls short only in ways that no edit can mend.
    pub async fn gather(
        task: &FixTask,
        spec: &Spec,
        files: &Files,
        direction: &Direction,
        blobs: &Blobs,
    ) -> Result<Option<Self>, Halt> {
        let ranked = |verdict, most| {
            let mut findings: Vec<_> =
                task.base.findings.iter().filter(|finding| finding.verdict == verdict).collect();
            findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
            findings.truncate(most);
            findings
        };
        let confirmed = ranked(Verdict::Confirmed, MAX_FINDINGS);
        let taste = ranked(Verdict::Unverifiable, MAX_MATTERS_OF_TASTE);
        let is_open = |check: &&Check| matches!(check.result, CheckResult::Fail | CheckResult::Unknown);
        let (mut checks, hopeless): (Vec<_>, Vec<_>) =
            task.base.checks.iter().filter(is_open).partition(|check| can_pass(check, spec, direction));
        checks.sort_by_key(|check| check.result);
        let wishes = if task.base.playtest.is_some() { &direction.notes[..] } else { &[] };
        let wishes: Vec<_> = (1..).map(|number| format!("note_{number}")).zip(wishes).collect();
        let has_no_fault = confirmed.is_empty() && checks.is_empty();
        if has_no_fault && wishes.is_empty() && !hopeless.is_empty() {
            return Ok(None);
        }

        let mut evidence = Vec::new();
        for finding in &confirmed {
            let tape = match &finding.tape {
                Some(key) => Some(blobs.get(key).await?),
                None => None,
            };
            evidence.push(describe(finding, tape));
        }
        let play = match &task.base.playtest {
            Some(key) => digest(&blobs.get(key).await?),
            None => Vec::new(),
        };
        let history = &task.history[task.history.len().saturating_sub(MAX_HISTORY)..];
        let parts = [
            quoted_section("Changes kept so far", history.iter().cloned()),
            quoted_section("What play showed", play),
            quoted_section("Confirmed findings, the gravest first", evidence),
            quoted_section("Checks that do not pass", checks.iter().map(|check| describe_check(check))),
            quoted_section(
                "The user's notes, oldest first",
                wishes.iter().map(|(id, note)| format!("{id}: {note:?}")),
            ),
            quoted_section(
                "Matters of taste, which no test confirmed",
                taste.iter().map(|finding| describe(finding, None)),
            ),
            rejections(task, files, blobs).await?,
            has_no_fault.then(|| section("Nothing is wrong", &format!("You may use the id `{POLISH}`."))),
        ];
        let findings = confirmed.iter().chain(&taste).map(|finding| finding.id.clone());
        let mut ids: BTreeSet<_> = findings.chain(checks.iter().map(|check| check.id.clone())).collect();
        ids.extend(wishes.into_iter().map(|(id, _)| id).chain(has_no_fault.then(|| POLISH.to_owned())));
        Ok(Some(Self { parts: parts.into_iter().flatten().collect(), ids }))
    }
}

fn can_pass(check: &Check, spec: &Spec, direction: &Direction) -> bool {
    let requirement = spec.requirements.iter().find(|requirement| requirement.id == check.id);
    requirement.is_none_or(|requirement| match requirement.demand {
        Demand::Measure(_) | Demand::Holds { .. } => true,
        Demand::Rated { .. } => direction.cast.contains_key(&ModelRole::Critic),
        Demand::Unsupported { .. } | Demand::Unread { .. } => false,
    })
}

fn describe(finding: &Finding, tape: Option<Tape>) -> String {
    let Finding { id, severity, subject, summary, evidence, .. } = finding;
    let mut lines = vec![format!("{id} ({severity}; about {subject:?}): {summary}"), evidence.clone()];
    if let Test::Cel(cel) = &finding.test {
        lines.push(format!("Test: {cel}"));
    }
    lines.extend(finding.place.map(|place| format!("Place: {}", point(place))));
    if let Some((tape, tick)) = tape.zip(finding.tick) {
        let steps = tape.cut(tick.saturating_add(1)).steps;
        let last = steps[steps.len().saturating_sub(LAST_INPUTS)..].iter();
        let inputs: Vec<_> = last.map(|step| format!("{} {}", step.tick, input(&step.input))).collect();
        lines.push(format!("It shows at tick {tick}. The last inputs, by tick: [{}]", inputs.join(", ")));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n  ")
}

fn input(input: &Input) -> String {
    match input {
        Input::KeyDown(key) => format!("press {key}"),
        Input::KeyUp(key) => format!("release {key}"),
        Input::PointerMove { x, y } => format!("point at {x},{y}"),
        Input::PointerDown { x, y } => format!("press at {x},{y}"),
        Input::PointerUp { x, y } => format!("release at {x},{y}"),
    }
}

fn describe_check(check: &Check) -> String {
    let note = if check.id == TIMED_CHECK { "a frame must cost less than a tick" } else { &check.note };
    format!("{} ({}): {note} {}", check.id, check.result, check.findings.join(" ")).trim_end().to_owned()
}

fn digest(playtest: &Playtest) -> Vec<String> {
    let level = playtest.search.levels.len().max(1);
    let mut lines = vec![format!("The game's contract: {}", playtest.summary.contract)];
    lines.extend(match &playtest.search.goal {
        Reach::Reached(tape) => Some(format!("The solver won in {:.1} s.", tape.seconds())),
        Reach::Unreachable { nearest, .. } => {
            Some(format!("The solver found no way beyond {} in level {level}.", point(nearest.place)))
        }
        Reach::Undecided { nearest } => {
            Some(format!("The solver gave up, undecided, at {} in level {level}.", point(nearest.place)))
        }
        Reach::NotSearched => None,
    });
    let undecided = playtest.search.items.iter().filter_map(|(item, reach)| {
        let Reach::Undecided { nearest } = reach else { return None };
        Some(format!("The solver gave up on the item {item:?} at {}.", point(nearest.place)))
    });
    lines.extend(undecided.take(MAX_FINDINGS));
    for play in &playtest.personas {
        let spots = play
            .deaths
            .iter()
            .take(HARD_SPOTS)
            .map(|(place, deaths)| format!("{deaths} at {}", point(*place)));
        lines.push(format!(
            "{:?} bot: won {} of {}, and lost its way in {} more. Most deaths: [{}]",
            play.persona,
            play.wins,
            play.episodes,
            play.abandoned,
            Vec::from_iter(spots).join(", ")
        ));
    }
    let metrics = playtest.measurements.iter().filter(|(metric, _)| !metric.starts_with("key."));
    let metrics =
        metrics.map(|(metric, found)| format!("{metric} {}", (found.value * 1000.0).round() / 1000.0));
    lines.push(format!("Metrics: {}", Vec::from_iter(metrics).join(", ")));
    lines
}

/// Every attempt's notes and fate, and the last one's diff.
async fn rejections(task: &FixTask, files: &Files, blobs: &Blobs) -> Result<Option<Part>, Halt> {
    let Some(last) = task.rejected.last() else { return Ok(None) };
    let recent = &task.rejected[task.rejected.len().saturating_sub(MAX_HISTORY)..];
    let attempts =
        recent.iter().map(|attempt| format!("{}\n  Rejected: {}", attempt.notes.join("; "), attempt.reason));
    let diff = files.diff(&Files::load(blobs.get(&last.game).await?, blobs).await?);
    let body =
        format!("{}\n\nThe last of them:\n\n{}", fenced(&Vec::from_iter(attempts).join("\n")), fenced(&diff));
    Ok(Some(section("Rejected attempts, none of which is in the files", &body)))
}

fn point(Point { x, y }: Point) -> String {
    format!("({x:.1}, {y:.1})")
}
