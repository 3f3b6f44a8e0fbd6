//! Creating, stopping and resuming a batch's runs. Each can be killed at any point, and repeated.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures::{StreamExt, TryStreamExt, stream};
use playproof_coordinator::{Journal, Run};
use playproof_proto::{
    Event, Fault, File, Game, Key, Paper, Problem, Purpose, RunId, RunState, Source, Spec, Summary,
    TemplateSource, Terms,
};
use playproof_store::{Blobs, PARALLEL_REQUESTS, Result, Store};

use crate::allowance::{self, Account};
use crate::plan::{Cell, Plan};
use crate::row::Outcome;

/// Creates these runs, each with its allowance, and then records that the batch is whole.
async fn create_missing(
    store: &Store,
    plan: &Plan,
    missing: Vec<(Cell<'_>, Option<f64>)>,
    on_created: impl Fn(),
) -> Result<()> {
    let on_created = &on_created;
    let create =
        |(cell, dollars)| async move { create(store, plan, cell, dollars).await.map(|()| on_created()) };
    stream::iter(missing).map(Ok).try_for_each_concurrent(PARALLEL_REQUESTS, create).await?;
    store
        .put_batch(&playproof_proto::Batch { is_submitted: true, earlier_terms: None, ..plan.batch.clone() })
        .await
}

async fn create(store: &Store, plan: &Plan, cell: Cell<'_>, dollars: Option<f64>) -> Result<()> {
    let (from, to) = (store.batch_blobs(&plan.batch.id), store.blobs(&cell.run));
    let frozen =
        async |spec: Spec| Result::Ok(Source::Spec { spec: to.put(&spec).await?, title: spec.title });
    let source = match &cell.input.paper {
        Paper::None => frozen(Spec::default()).await?,
        Paper::Read(spec) => frozen(from.get(spec).await?).await?,
        Paper::Unread(doc) if cell.is_design => Source::Doc(copy_file(doc, &from, &to).await?),
        Paper::Unread(_) => Source::Design(plan.design_of(&cell)),
        Paper::Refused(_) => return Ok(()),
    };
    let game = match &cell.input.game {
        Some(game) => Some(copy_game(game, &from, &to).await?),
        None => None,
    };
    let template = match &cell.input.template {
        Some(TemplateSource::Folder(key)) => {
            Some(TemplateSource::Folder(to.put(&from.get(key).await?).await?))
        }
        other => other.clone(),
    };
    Journal::create(store, cell.run.clone(), plan.request(&cell, source, game, template, dollars))
        .await
        .map(drop)
}

async fn copy_file(key: &Key<File>, from: &Blobs, to: &Blobs) -> Result<Key<File>> {
    let extension = key.as_str().rsplit('.').next().unwrap_or_default();
    to.put_file(from.get_file(key).await?, extension).await
}

/// A file at a time, since many games are copied at once.
async fn copy_game(key: &Key<Game>, from: &Blobs, to: &Blobs) -> Result<(Key<Game>, String)> {
    let mut game = from.get(key).await?;
    for file in game.files.values_mut().chain(game.mapped.values_mut()).chain(&mut game.adapter) {
        *file = copy_file(file, from, to).await?;
    }
    Ok((to.put(&game).await?, game.hash()))
}

/// Returns how many runs it stopped.
pub async fn stop(store: &Store, plan: &Plan) -> Result<usize> {
    let open = open_runs(store).await?;
    let stop = |cell: Cell<'_>| {
        let run = cell.run;
        async move {
            let Some(mut journal) = Journal::open(store, &run).await? else { return Ok(0) };
            Ok(usize::from(journal.record(Event::Stopped).await?.is_some()))
        }
    };
    let stops: Vec<_> = plan.runs().filter(|cell| open.contains(&cell.run)).map(stop).collect();
    let stopped = stream::iter(stops).buffer_unordered(PARALLEL_REQUESTS);
    stopped.try_fold(0, |sum, one| async move { Ok(sum + one) }).await
}

async fn open_runs(store: &Store) -> Result<BTreeSet<RunId>> {
    Ok(store.markers().await?.into_iter().map(|marker| marker.run).collect())
}

impl Plan {
    /// Limits can only rise, since runs that have ended cannot be given fewer rounds.
    pub fn amend(&mut self, terms: Terms) -> std::result::Result<(), Problem> {
        let (new, old) = (&terms.limits, &self.batch.terms.limits);
        if new.rounds < old.rounds || new.plateau < old.plateau {
            let cause =
                format!("the batch's runs have --rounds {} and --plateau {}", old.rounds, old.plateau);
            return Err(Problem::new(cause, "these can only be raised; for lower ones, start a new batch"));
        }
        let before = std::mem::replace(&mut self.batch.terms, terms);
        if before != self.batch.terms {
            self.batch.earlier_terms.get_or_insert(Box::new(before));
        }
        Ok(())
    }
}

/// What going on with a batch takes: its runs that have not ended for good, as they were last read.
#[derive(Debug)]
pub struct Resumption<'a> {
    plan: &'a Plan,
    pending: Vec<Pending<'a>>,
    /// By the runs that have ended for good.
    spent: f64,
    is_cap_new: bool,
}

#[derive(Debug)]
struct Pending<'a> {
    cell: Cell<'a>,
    /// `None` for a run that was never created.
    journal: Option<Journal>,
    account: Account,
}

impl<'a> Resumption<'a> {
    /// Of a new batch, which has no run yet.
    pub fn fresh(plan: &'a Plan) -> Self {
        let pending =
            |cell| Pending { account: Account { held: 0.0, parts: plan.parts(&cell) }, cell, journal: None };
        Self { plan, pending: plan.runs().map(pending).collect(), spent: 0.0, is_cap_new: false }
    }

    pub async fn read(store: &Store, plan: &'a Plan, summaries: &[Summary]) -> Result<Self> {
        let terms = &plan.batch.terms;
        let before = plan.batch.earlier_terms.as_deref().unwrap_or(terms);
        let (is_cap_new, are_limits_new) =
            (terms.budget.dollars != before.budget.dollars, terms.limits != before.limits);
        let summaries: HashMap<_, _> = summaries.iter().map(|summary| (&summary.run, summary)).collect();
        let open = open_runs(store).await?;
        let (mut reads, mut spent) = (Vec::new(), 0.0);
        for cell in plan.runs() {
            let summary = summaries.get(&cell.run);
            let is_over = summary.is_some_and(|summary| match (Outcome::of(summary), plan.purpose(&cell)) {
                (Outcome::Short, Purpose::Improve(_)) => !are_limits_new,
                (Outcome::Passed, Purpose::Improve(limits)) => !(are_limits_new && limits.polish),
                // Asking a model again until it gets it right would flatter it.
                (outcome, _) => outcome.is_counted() || outcome == Outcome::Refused,
            });
            match summary {
                Some(summary) if is_over => {
                    spent += summary.usage.dollars;
                    // A kill came between its last entry and its summary.
                    if open.contains(&cell.run)
                        && let Some(mut journal) = Journal::open(store, &cell.run).await?
                    {
                        journal.update_index().await?;
                    }
                }
                _ => reads.push(async move {
                    let journal = Journal::open(store, &cell.run).await?;
                    let account = account(journal.as_ref().map(Journal::run), plan.parts(&cell), is_cap_new);
                    Result::Ok(Pending { cell, journal, account })
                }),
            }
        }
        let pending = stream::iter(reads).buffered(PARALLEL_REQUESTS).try_collect().await?;
        Ok(Self { plan, pending, spent, is_cap_new })
    }

    pub fn runs(&self) -> BTreeSet<RunId> {
        self.pending.iter().map(|pending| pending.cell.run.clone()).collect()
    }

    pub fn missing(&self) -> usize {
        self.pending.iter().filter(|pending| pending.journal.is_none()).count()
    }

    /// Refuses a batch that has lost runs, and a new cap that is below what has been handed out.
    pub fn check(&self) -> std::result::Result<(), Problem> {
        if self.plan.batch.is_submitted && self.missing() > 0 {
            let cause = format!("`gc` has begun to delete batch {}", self.plan.batch.id);
            return Err(Problem::new(cause, "start a new batch"));
        }
        let cap = self.plan.batch.terms.budget.dollars.filter(|_| self.is_cap_new);
        cap.map_or(Ok(()), |cap| allowance::check_cap(cap, &self.accounts()))
    }

    /// A run that a fleet is working on, and whose terms are the same, is left alone.
    pub async fn apply(self, store: &Store, on_created: impl Fn()) -> Result<()> {
        let plan = self.plan;
        // First, so that a resume which is cut short is completed under the same terms.
        if plan.batch.earlier_terms.is_some() {
            store.put_batch(&plan.batch).await?;
        }
        let shares = plan.batch.terms.budget.dollars.map(|cap| allowance::share(cap, &self.accounts()));
        let (mut missing, mut by_turn) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, Pending { cell, journal, .. }) in self.pending.into_iter().enumerate() {
            let dollars = shares.as_ref().map(|shares| shares[index]).filter(|_| plan.parts(&cell) > 0.0);
            match journal {
                // Designs go first, or a run would take its design's old failure for its own again.
                Some(journal) => by_turn.entry(!cell.is_design).or_default().push((cell, journal, dollars)),
                None => missing.push((cell, dollars)),
            }
        }
        let resume = |(cell, mut journal, dollars): (Cell<'a>, Journal, _)| async move {
            let mut request = journal.run().request.clone();
            request.purpose = plan.purpose(&cell);
            (request.budget.tokens, request.budget.dollars) = (plan.batch.terms.budget.tokens, dollars);
            request.is_local = plan.batch.is_local;
            if request.is_local || !journal.run().is_running() || request != journal.run().request {
                journal.record(Event::Resumed(Box::new(request))).await?;
            }
            Result::Ok(())
        };
        for runs in by_turn.into_values() {
            stream::iter(runs).map(Ok).try_for_each_concurrent(PARALLEL_REQUESTS, resume).await?;
        }
        create_missing(store, plan, missing, on_created).await
    }

    /// One for each pending run, and then one for all the others.
    fn accounts(&self) -> Vec<Account> {
        let pending = self.pending.iter().map(|pending| pending.account);
        pending.chain([Account { held: self.spent, parts: 0.0 }]).collect()
    }
}

/// What finished runs left over goes to those that ran out, or have nothing yet. A new cap is shared by all.
fn account(run: Option<&Run>, parts: f64, is_cap_new: bool) -> Account {
    let Some(run) = run else { return Account { held: 0.0, parts } };
    let has_finished = matches!(run.state, RunState::Passed | RunState::Short);
    let allowance = run.request.budget.dollars.filter(|_| !has_finished);
    let wants_more = is_cap_new || allowance.is_none() || run.fault == Some(Fault::Budget);
    Account {
        held: allowance.unwrap_or(0.0).max(run.usage().dollars),
        parts: if wants_more { parts } else { 0.0 },
    }
}
