//! What an event does to a run's jobs. No I/O, clock or randomness: any coordinator decides alike.

use playproof_proto::{Change, Designed, Entry, Event, Job, JobId, Reply, Request, RunState, Task};

use crate::budget;
use crate::run::{Progress, Run, Tracked};

/// Limits on needs keep a faulty stage from opening jobs for ever.
const MAX_NEEDS_IN_A_ROW: usize = 16;
const MAX_NEED_NESTING: usize = 3;
const MAX_TASKS_IN_A_NEED: usize = 256;

/// `None` for an event that changes nothing: a repeated or late reply, or a stop after the end.
pub fn decide(run: &Run, event: Event, at: u64) -> Option<Entry> {
    let mut draft = Draft { run: run.clone(), changes: Vec::new() };
    draft.run.apply(&Entry { at, event: event.clone(), changes: Vec::new() });
    match (&event, run.state) {
        _ if run.is_deleted => return None,
        (Event::Deleted, RunState::Running) => return None,
        (Event::Deleted, _) => {}
        (Event::Submitted(_), _) => draft.begin(),
        (Event::Replied { job, reply, .. }, RunState::Running) => {
            draft.replied(run.open_jobs().find(|open| open.id == *job)?, reply);
        }
        (Event::Woken(job), RunState::Running) => draft.wake(job)?,
        (Event::Designed(designed), RunState::Running) if run.awaited_design().is_some() => match designed {
            Designed::Spec { spec, title } => draft.freeze(spec.clone(), title.clone()),
            Designed::Nothing { state, reason, .. } => draft.end(*state, reason),
        },
        (Event::Designed(_), _) => return None,
        // Its result stays in the store, and is applied if the run is resumed.
        (Event::Replied { .. } | Event::Woken(_), _) => return None,
        (Event::Stopped, RunState::Running) => draft.end(RunState::Stopped, "it was stopped on request"),
        (Event::Stopped, _) => return None,
        (Event::Resumed(request), _) if revises(&run.request, request) => draft.revise(),
        (Event::Resumed(request), RunState::Passed | RunState::Short)
            if (&request.purpose, request.budget) == (&run.request.purpose, run.request.budget) =>
        {
            return None;
        }
        // A run that passed while it was polishing may have ended in the middle of a round.
        (Event::Resumed(_), RunState::Passed | RunState::Short) if run.jobs.is_empty() => {
            draft.after_judging()
        }
        (Event::Resumed(_), _) => draft.retry_failed_jobs(),
    }
    Some(Entry { at, event, changes: draft.changes })
}

fn revises(old: &Request, new: &Request) -> bool {
    old.source != new.source || old.direction.notes != new.direction.notes
}

/// A copy of the run that takes each change as it is decided, so that later steps see earlier ones.
pub(crate) struct Draft {
    pub run: Run,
    changes: Vec<Change>,
}

impl Draft {
    pub fn start(&mut self, task: Task) {
        self.open(Job::new(self.run.id.clone(), task, self.run.request.direction.clone(), None));
    }

    pub fn end(&mut self, state: RunState, reason: &str) {
        self.change(Change::Ended { state, reason: reason.to_owned() });
    }

    pub fn change(&mut self, change: Change) {
        self.run.apply_change(change.clone());
        self.changes.push(change);
    }

    fn replied(&mut self, job: &Job, reply: &Reply) {
        match (reply, &job.parent) {
            (Reply::Done(output), None) => self.advance(output.clone()),
            (Reply::Done(_), Some((parent, _))) => self.continue_if_answered(parent),
            (Reply::Need(tasks), _) => self.open_needs(job, tasks.clone()),
            (Reply::Wait(_), _) => {}
            (Reply::Refused(problem), _) => self.fail(job, &format!("{problem}; {}", problem.hint)),
            (Reply::Failed(cause) | Reply::Unusable(cause), _) => self.fail(job, cause),
        }
    }

    fn open_needs(&mut self, job: &Job, mut tasks: Vec<Task>) {
        let parents =
            std::iter::successors(job.parent.as_ref(), |(id, _)| self.run.jobs[id].job.parent.as_ref());
        let is_runaway = job.answers.len() >= MAX_NEEDS_IN_A_ROW + job.retry as usize
            || parents.count() >= MAX_NEED_NESTING
            || tasks.len() > MAX_TASKS_IN_A_NEED;
        if is_runaway {
            return self.fail(job, "it asked for more work than the limit allows");
        }
        if let Err(reason) = budget::reserve(&self.run, &mut tasks) {
            return self.end_early(RunState::Stopped, &reason);
        }
        for (index, task) in tasks.into_iter().enumerate() {
            self.open(Job::new(job.run.clone(), task, job.direction.clone(), Some((job.id.clone(), index))));
        }
        self.continue_if_answered(&job.id);
    }

    /// Outputs combine in the order asked for, never in the order of arrival.
    fn continue_if_answered(&mut self, id: &JobId) {
        let Tracked { job, progress: Progress::Needing(outputs) } = self.run.jobs[id].clone() else { return };
        if let Some(outputs) = outputs.into_iter().collect() {
            self.replace(id, job.answered(outputs));
        }
    }

    fn wake(&mut self, id: &JobId) -> Option<()> {
        let Tracked { job, progress: Progress::Waiting(wait) } = self.run.jobs.get(id)?.clone() else {
            return None;
        };
        self.replace(id, Job { task: wait.task, ..job }.retried());
        Some(())
    }

    fn retry_failed_jobs(&mut self) {
        let jobs = self.run.jobs.clone();
        let parents: Vec<_> =
            jobs.values().filter_map(|child| child.job.parent.as_ref()).map(|(id, _)| id).collect();
        for (id, Tracked { job, progress }) in &jobs {
            // A need without jobs was past the limits or the budget.
            let was_denied = matches!(progress, Progress::Needing(_)) && !parents.contains(&id);
            if was_denied || matches!(progress, Progress::Failed(_)) {
                self.replace(id, job.clone().retried());
            }
        }
    }

    fn fail(&mut self, job: &Job, cause: &str) {
        self.end_early(RunState::Failed, &format!("the {} failed: {cause}", job.task.stage()));
    }

    fn replace(&mut self, old: &JobId, new: Job) {
        self.change(Change::Replaced(old.clone()));
        self.open(new);
    }

    fn open(&mut self, job: Job) {
        self.change(Change::Opened(Box::new(job)));
    }
}
