//! A line for each stage as it finishes and, on a terminal, a spinner that names the jobs in hand.

use std::io::stderr;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use playproof_coordinator::{Run, requirements_met};
use playproof_proto::{AssetOutcome, Entry, Event, Exchange, Output, Reply, Task, Verdict, Wait};

use super::harmless::inline;
use super::text::counted;
use super::write_line;
use crate::home::Home;

pub struct Progress<'a> {
    home: &'a Home,
    /// Follows the journal entry by entry, so that each line sees the run as it then was.
    run: Run,
    began: Instant,
    spinner: ProgressBar,
}

impl<'a> Progress<'a> {
    pub fn new(run: &Run, home: &'a Home) -> Self {
        write_line(
            stderr(),
            &format!(
                "Run {}: {} (model {}, seed {})",
                run.id, run.request.name, run.request.model, run.request.seed
            ),
        );
        let style = ProgressStyle::with_template("{spinner:>7}  {wide_msg}").expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style);
        spinner.enable_steady_tick(Duration::from_millis(100));
        let progress = Self { home, run: run.clone(), began: Instant::now(), spinner };
        run.waits().for_each(|(_, wait)| progress.announce(wait));
        progress.name_open_jobs();
        progress
    }

    pub fn show(&mut self, entry: &Entry) {
        let finished = match &entry.event {
            Event::Replied { job, reply: Reply::Done(output), .. } => {
                self.run.jobs.get(job).map(|tracked| (tracked.job.clone(), output))
            }
            _ => None,
        };
        let before = self.run.versions.len();
        self.run.apply(entry);
        if let Some((job, output)) = finished.filter(|(job, output)| {
            job.parent.is_none() || matches!(output, Output::Answered(_) | Output::Asset(_))
        }) {
            let number = if matches!(output, Output::Games(_) | Output::Furnished { .. }) {
                self.run.versions.len()
            } else {
                before
            };
            let version = if number == 0 { String::new() } else { format!("v{number}") };
            let seconds = self.began.elapsed().as_secs_f64();
            let said = match output {
                Output::Games(games) if games.len() == 1 => {
                    games[0].notes.iter().map(|note| inline(note)).collect()
                }
                _ => vec![inline(&self.describe(output))],
            };
            let said = said.join(&format!("\n{:23}", ""));
            let line = format!("{seconds:6.1}s  {version:<3} {:<9} {said}", job.task.stage());
            self.spinner.suspend(|| write_line(stderr(), &line));
        }
        if let Event::Replied { reply: Reply::Wait(wait), .. } = &entry.event
            // An asset may poll a hundred times.
            && !matches!(&wait.task, Task::Asset(task) if task.waits % 8 != 1)
        {
            self.announce(wait);
        }
        self.name_open_jobs();
    }

    fn announce(&self, wait: &Wait) {
        let line =
            format!("{:6.1}s  {}", self.began.elapsed().as_secs_f64(), super::text::wait(wait, self.home));
        self.spinner.suspend(|| write_line(stderr(), &line));
    }

    fn describe(&self, output: &Output) -> String {
        match output {
            Output::Spec { title, .. } => format!("read \"{title}\""),
            Output::Games(candidates) => format!("wrote {}", counted(candidates.len(), "candidate")),
            Output::Asset(asset) => asset.to_string(),
            Output::Furnished { assets, .. } if assets.is_empty() => "the spec asks for no assets".to_owned(),
            Output::Furnished { assets, .. } => {
                let made = assets.iter().filter(|asset| matches!(asset.outcome, AssetOutcome::Made { .. }));
                format!("put {} of {} in the game", made.count(), counted(assets.len(), "asset"))
            }
            Output::Policies(_) => "the player's policies are ready".to_owned(),
            Output::Preference { reason, .. } => reason.clone(),
            Output::Answered(Exchange { role, model, usage, .. }) => match usage.cached_calls {
                0 => format!(
                    "{model} answered as the {role}: {} tokens in, {} out",
                    usage.input_tokens, usage.output_tokens
                ),
                _ => format!("the {role}'s answer was in the cache"),
            },
            Output::Smoked(findings) => match findings.first() {
                None => "the smoke test passed".to_owned(),
                Some(finding) => format!("the smoke test failed: {}", finding.summary),
            },
            Output::Played { footage, .. } => {
                format!("played, and filmed {}", counted(footage.len(), "tape"))
            }
            Output::Recorded(_) | Output::Stills(_) => "recorded".to_owned(),
            Output::Media(media) => format!("cut {}", counted(media.clips.len(), "clip")),
            Output::Critique { claims, .. } => format!("raised {}", counted(claims.len(), "claim")),
            Output::Judged(judgement) => {
                let confirmed =
                    judgement.findings.iter().filter(|finding| finding.verdict == Verdict::Confirmed);
                let version = self.run.versions.last().expect("a judgement is of a version");
                let requirements = match requirements_met(&judgement.checks) {
                    (_, 0) => String::new(),
                    (met, asked) => format!("{met} of {asked} requirements met, "),
                };
                let rejection =
                    if version.kept { String::new() } else { format!("; rejected: {}", version.reason) };
                let confirmed = counted(confirmed.count(), "finding");
                format!("{confirmed} confirmed, {requirements}score {:.2}{rejection}", version.score)
            }
            Output::NoFix { reason } => reason.clone(),
        }
    }

    fn name_open_jobs(&self) {
        self.spinner.set_message(super::text::open_jobs(&self.run));
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
