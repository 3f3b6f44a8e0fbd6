use std::sync::atomic::{AtomicUsize, Ordering};

use playproof_coordinator::{Journal, Run, Runs};
use playproof_store::Store;

use super::*;
use crate::{Outcome, Resumption, load, stop};

struct Bench {
    store: Store,
    runs: Runs,
    plan: Plan,
}

impl Bench {
    /// Of docs that the judge is to read, unless it is `builtin`.
    async fn new(judge: &str, models: &[&str], docs: usize, cap: Option<f64>) -> Self {
        let store = Store::in_memory();
        let blobs = store.batch_blobs(&"b".parse().unwrap());
        let paper = match judge {
            "builtin" => Paper::Read(blobs.put(&Spec::default()).await.unwrap()),
            _ => Paper::Unread(blobs.put_file("A doc", "md").await.unwrap()),
        };
        let inputs = (0..docs).map(|doc| input(&format!("{doc}.md"), paper.clone()));
        let refused = input("bad.md", Paper::Refused(Problem::new("it is bad", "mend it")));
        let mut plan = plan("b", judge, models, 1, inputs.chain([refused]).collect());
        plan.batch.terms.budget.dollars = cap;
        Resumption::fresh(&plan).apply(&store, || ()).await.unwrap();
        Self { runs: Runs::new(store.clone(), "locks".into()), store, plan }
    }

    /// Returns how many runs it created.
    async fn resume(&mut self, amend: impl FnOnce(&mut Terms)) -> Result<usize, Problem> {
        let (mut terms, mut plan) = (self.plan.batch.terms.clone(), self.plan.clone());
        amend(&mut terms);
        plan.amend(terms)?;
        let summaries = plan.summaries(&self.runs).await.unwrap();
        let resumption = Resumption::read(&self.store, &plan, &summaries).await.unwrap();
        resumption.check()?;
        let created = AtomicUsize::new(0);
        resumption.apply(&self.store, || _ = created.fetch_add(1, Ordering::Relaxed)).await.unwrap();
        self.plan.batch = self.store.batch(&plan.batch.id).await.unwrap().unwrap();
        Ok(created.into_inner())
    }

    async fn journal(&self, run: &str) -> Journal {
        Journal::open(&self.store, &run.parse().unwrap()).await.unwrap().unwrap()
    }

    async fn reply(&self, run: &str, reply: Reply) {
        let mut journal = self.journal(run).await;
        let job = journal.run().open_jobs().next().unwrap().id.clone();
        journal.record(Event::Replied { job, reply, worked_ms: 250 }).await.unwrap().unwrap();
    }

    async fn ask(&self, run: &str, input_tokens: u64) {
        let prompt = Key::new("prompt".into());
        let ask = AskTask {
            role: ModelRole::Builder,
            prompt,
            input_tokens,
            max_output: 1000,
            outages: 0,
            rate_limits: 0,
        };
        self.reply(run, Reply::Need(vec![Task::Ask(ask)])).await;
    }

    async fn pay(&self, run: &str, dollars: u64) {
        self.ask(run, dollars * 1000).await;
        let (prompt, answer) = (Key::new("prompt".into()), Key::new("answer".into()));
        let usage = entrant("m").casting.unwrap().usage(dollars * 1000, 0);
        let exchange = Exchange { role: ModelRole::Builder, model: "m".into(), prompt, answer, usage };
        self.reply(run, Reply::Done(Output::Answered(exchange))).await;
    }

    async fn each<T>(&self, value: impl Fn(&Run) -> T) -> Vec<T> {
        let mut values = Vec::new();
        for cell in self.plan.runs() {
            values.push(value(self.journal(&cell.run.to_string()).await.run()));
        }
        values
    }

    async fn allowances(&self) -> Vec<f64> {
        self.each(|run| run.request.budget.dollars.unwrap_or(-1.0)).await
    }

    async fn outcomes(&self) -> Vec<Outcome> {
        load(&self.plan, &self.runs).await.unwrap().runs.iter().map(|row| row.outcome).collect()
    }
}

#[tokio::test]
async fn a_model_only_builds_and_fixes_and_each_doc_is_designed_once() {
    let bench = Bench::new("judge", &["m", "builtin"], 1, None).await;
    let roles = |run: &Run| {
        let cast =
            run.request.direction.cast.iter().map(|(role, casting)| format!("{role}={}", casting.model));
        Vec::from_iter(cast).join(" ")
    };
    assert_eq!(
        bench.each(roles).await,
        [
            "designer=judge builder=m player=judge critic=judge fixer=m reviewer=judge",
            "designer=judge player=judge critic=judge reviewer=judge",
            "designer=judge",
        ]
    );
    assert_eq!(bench.each(|run| run.open_jobs().count()).await, [0, 0, 1]);
    let cells = ["b-1r1", "b-1r2"].map(|run| run.parse().unwrap());
    assert_eq!(bench.journal("b-1d").await.run().request.purpose, Purpose::Design(cells.into()));
}

#[tokio::test]
async fn every_run_has_its_own_copy_of_what_it_needs() {
    let (store, id) = (Store::in_memory(), "b".parse().unwrap());
    let blobs = store.batch_blobs(&id);
    let files = [("index.html".to_owned(), blobs.put_file("<p>", "bin").await.unwrap())].into();
    let game = Game { entry: "index.html".into(), files, ..Game::default() };
    let folder = TemplateFolder { name: "own".into(), files: Default::default() };
    let fixed = BatchInput {
        game: Some(blobs.put(&game).await.unwrap()),
        template: Some(TemplateSource::Folder(blobs.put(&folder).await.unwrap())),
        ..input("fixed", Paper::Read(blobs.put(&Spec::default()).await.unwrap()))
    };
    let tested = BatchInput { is_test: true, paper: Paper::None, template: None, ..fixed.clone() };
    let plan = plan("b", "builtin", &["m", "n"], 2, vec![fixed, tested]);
    Resumption::fresh(&plan).apply(&store, || ()).await.unwrap();

    assert_eq!(
        Vec::from_iter(plan.runs().map(|cell| cell.model_name().to_owned())),
        ["m", "m", "n", "n", "none", "none"]
    );
    for cell in plan.runs() {
        let request = Journal::open(&store, &cell.run).await.unwrap().unwrap().run().request.clone();
        let (key, hash) = request.game.clone().unwrap();
        let copy = store.blobs(&cell.run).get(&key).await.unwrap();
        assert_eq!((hash, matches!(request.purpose, Purpose::Test(_))), (game.hash(), cell.input.is_test));
        let keys = format!("{request:?} {copy:?}");
        assert_eq!(
            keys.matches("/blobs/").count(),
            keys.matches(&format!("runs/{}/blobs/", cell.run)).count()
        );
    }
}

#[tokio::test]
async fn a_submit_that_was_cut_short_is_completed_and_nothing_is_done_twice() {
    let mut bench = Bench::new("judge", &["m"], 3, Some(30.0)).await;
    for run in ["b-2r1", "b-3d"].map(|run| run.parse().unwrap()) {
        bench.store.remove_run(&run, bench.store.run_contents(&run).await.unwrap()).await.unwrap();
    }
    assert_eq!(bench.resume(|_| ()).await, Ok(2));
    assert_eq!(bench.resume(|_| ()).await, Ok(0));
    assert_eq!(bench.each(|run| run.epoch).await, [0; 6]);
    assert_eq!(bench.allowances().await, [8.0, 8.0, 8.0, 2.0, 2.0, 2.0]);

    // Once the batch is whole, only `gc` takes a run away.
    let run = "b-1r1".parse().unwrap();
    bench.store.remove_run(&run, bench.store.run_contents(&run).await.unwrap()).await.unwrap();
    assert!(bench.resume(|_| ()).await.unwrap_err().cause.contains("has begun to delete"));
}

#[tokio::test]
async fn limits_only_rise_and_a_resume_that_was_cut_short_is_completed_under_its_new_terms() {
    let mut bench = Bench::new("builtin", &["m"], 2, None).await;
    assert!(bench.resume(|terms| terms.limits.rounds -= 1).await.is_err());
    let mut terms = bench.plan.batch.terms.clone();
    terms.limits.rounds += 1;
    // As it is stored before the first run is given the new terms.
    bench.plan.amend(terms.clone()).unwrap();
    bench.resume(|_| ()).await.unwrap();
    let purposes = bench.each(|run| run.request.purpose.clone()).await;
    assert_eq!(purposes, vec![Purpose::Improve(terms.limits); 2]);
    assert_eq!(bench.plan.batch.earlier_terms, None);
}

#[tokio::test]
async fn what_finished_runs_leave_goes_to_those_that_ran_out_and_the_cap_holds() {
    let mut bench = Bench::new("builtin", &["m", "builtin"], 3, Some(30.0)).await;
    assert_eq!(bench.allowances().await, [10.0, -1.0, 10.0, -1.0, 10.0, -1.0]);
    bench.pay("b-1r1", 3).await;
    bench.reply("b-1r1", Reply::Unusable("nonsense".into())).await;
    bench.pay("b-2r1", 8).await;
    bench.ask("b-2r1", 5000).await;
    assert_eq!(bench.outcomes().await[..3], [Outcome::Unusable, Outcome::Unfinished, Outcome::Budget]);

    bench.resume(|_| ()).await.unwrap();
    assert_eq!(bench.allowances().await[2..], [17.0, -1.0, 10.0, -1.0]);
    let refusal = bench.resume(|terms| terms.budget.dollars = Some(20.0)).await.unwrap_err();
    assert!(refusal.cause.contains("$30.00"), "{refusal}");
    bench.resume(|terms| terms.budget.dollars = Some(40.0)).await.unwrap();
    assert_eq!(bench.allowances().await[2..], [22.0, -1.0, 15.0, -1.0]);
}

#[tokio::test]
async fn resume_tries_again_all_that_was_not_the_models_fault_or_the_docs() {
    let mut bench = Bench::new("builtin", &["m"], 5, None).await;
    bench.reply("b-1r1", Reply::Unusable("nonsense".into())).await;
    bench.reply("b-2r1", Reply::Refused(Problem::new("no template", ""))).await;
    bench.reply("b-3r1", Reply::Failed("its worker died".into())).await;
    bench.ask("b-4r1", 1).await;
    bench.reply("b-4r1", Reply::Refused(Problem::new("no key", ""))).await;
    assert_eq!(stop(&bench.store, &bench.plan).await.unwrap(), 1);
    use Outcome::*;
    assert_eq!(bench.outcomes().await, [Unusable, Refused, System, Provider, Unfinished, Refused]);
    bench.resume(|_| ()).await.unwrap();
    assert_eq!(bench.each(Run::is_running).await, [false, false, true, true, true]);
}
