use std::collections::BTreeMap;

use super::*;
use crate::{BatchReport, Comparison, Outcome, Side, compare, comparison_csv, report, runs_csv, text};

/// `results` has a word for each doc, with a letter for each of its runs: Passed, Short, Unusable, Budget,
/// provider (Quota), Failed, or Running. A run that passes goes from 0.6 to 1, and a short one stays at 0.5.
fn scripted(id: &str, models: &[&str], seeds: u64, results: &str) -> (Plan, Vec<Summary>) {
    let doc = |(number, _)| input(&format!("{number}.md"), Paper::Read(Key::new("spec".into())));
    let plan = plan(id, "judge", models, seeds, results.split(' ').enumerate().map(doc).collect());
    let summary = |(cell, letter): (crate::Cell, char)| {
        let (state, fault, scores) = match letter {
            'P' => (RunState::Passed, None, vec![0.6, 1.0]),
            'S' => (RunState::Short, None, vec![0.5]),
            'U' => (RunState::Failed, Some(Fault::Unusable), vec![]),
            'B' => (RunState::Stopped, Some(Fault::Budget), vec![0.1]),
            'Q' => (RunState::Failed, Some(Fault::Provider), vec![]),
            'F' => (RunState::Failed, Some(Fault::System), vec![]),
            _ => (RunState::Running, None, vec![]),
        };
        let claims = Verdicts { confirmed: 3, contradicted: 1, unverifiable: 5 };
        let tally = Tally {
            fault,
            spec: Some("spec".into()),
            found: scores.iter().map(|_| FindingKind::Softlock).collect(),
            left: (letter == 'S').then_some(FindingKind::Softlock).into_iter().collect(),
            claims: scores.iter().map(|_| ("judge".to_owned(), claims)).collect(),
            scores,
            ..Tally::default()
        };
        Summary {
            run: cell.run.clone(),
            state,
            reason: String::new(),
            name: cell.input.name.clone(),
            title: String::new(),
            batch: Some(plan.batch.id.clone()),
            model: cell.model_name().into(),
            roles: BTreeMap::new(),
            usage: Usage { calls: 1, input_tokens: 100, dollars: 0.25, ..Usage::default() },
            trace: String::new(),
            started: 0,
            seconds: 2.0,
            target: 0.9,
            best: None,
            score: tally.scores.last().copied(),
            tally: Some(tally),
        }
    };
    let summaries = plan.cells().zip(results.replace(' ', "").chars()).map(summary).collect();
    (plan, summaries)
}

fn reported(id: &str, models: &[&str], seeds: u64, results: &str) -> BatchReport {
    let (plan, summaries) = scripted(id, models, seeds, results);
    report(&plan, &summaries)
}

fn compared(a: &BatchReport, b: &BatchReport) -> Result<Vec<Comparison>, Problem> {
    compare(Side { report: a, model: None }, Side { report: b, model: None })
}

#[track_caller]
fn assert_near(values: impl IntoIterator<Item = f64>, expected: &[f64]) {
    let rounded: Vec<f64> = values.into_iter().map(|value| (value * 1000.0).round() / 1000.0).collect();
    assert_eq!(rounded, expected);
}

#[test]
fn each_doc_weighs_the_same_and_failures_that_are_not_the_models_are_left_out() {
    let report = reported("b", &["m"], 3, "PPP SFQ UPB FQR");
    let standing = &report.models[0];
    assert_eq!((standing.docs, standing.counted), (3, 6));
    // The docs' rates are 1, 0 and 1/2, where pooling the runs would give 4/6.
    assert_near([standing.pass_rate, standing.score].map(|mean| mean.unwrap().value), &[0.5, 0.667]);
    assert_near(standing.score_by_round.iter().map(|mean| mean.value), &[0.467, 0.667]);
    assert_eq!((standing.findings[0].found, standing.findings[0].left), (5, 1));
    use Outcome::*;
    let counts =
        [(Passed, 4), (Short, 1), (Unusable, 1), (Budget, 1), (Provider, 2), (System, 2), (Unfinished, 1)];
    assert_eq!(report.outcomes, counts.into());
    assert_eq!((report.usage.dollars, report.critics[0].contradicted_rate), (3.0, Some(0.25)));
    let text = text::report(&report);
    assert!(text.contains("m      3     4 of 6  50% (13% to 87%)"), "{text}");
}

#[test]
fn a_batch_is_in_the_state_of_the_run_that_most_needs_attention() {
    use RunState::*;
    for (results, state) in
        [("P P", Passed), ("P U", Short), ("S Q", Failed), ("F B", Stopped), ("B R", Running)]
    {
        assert_eq!(reported("b", &["m"], 1, results).state, state, "{results}");
    }
    assert_eq!(report(&scripted("b", &["m"], 1, "P").0, &[]).state, Interrupted);
}

#[test]
fn a_report_warns_of_a_model_that_marks_itself_and_of_unequal_docs() {
    assert_eq!(reported("b", &["m", "n"], 1, "PS SP").caveats, [""; 0]);
    assert!(reported("b", &["m", "judge"], 1, "PS").caveats[0].contains("marks its own exam"));
    assert!(reported("b", &["m"], 1, "P B Q S").caveats[0].contains("passes 1 of 4"));
    assert!(reported("b", &["m", "n"], 1, "PS FP").caveats[0].contains("different docs"));
}

#[test]
fn a_comparison_takes_only_the_docs_that_both_sides_have() {
    let (a, b) = (reported("a", &["m"], 1, "S S P P F P"), reported("b", &["n"], 1, "P P S P P"));
    let comparison = compared(&a, &b).unwrap().remove(0);
    assert_eq!((comparison.pairs.len(), comparison.better, comparison.worse), (4, 2, 1));
    assert_eq!([&comparison.a.unpaired[..], &comparison.b.unpaired], [["5.md"], ["4.md"]]);
    assert_near(
        [comparison.a.pass_rate.unwrap().value, comparison.pass_rate.value, comparison.score.value],
        &[0.5, 0.25, 0.125],
    );
    let text = text::comparison(&comparison);
    assert!(
        text.contains("no clear difference in pass rate") && text.contains("The exams are the same"),
        "{text}"
    );
    let csv = String::from_utf8(comparison_csv(&[comparison])).unwrap();
    assert_eq!(csv.lines().nth(1), Some(r#""0.md","a","m",0,0.5,"b","n",1,1,1"#));
    assert!(compared(&a, &reported("c", &["m"], 1, "F")).unwrap_err().cause.contains("no doc"));
}

#[test]
fn a_comparison_says_how_the_exams_differ() {
    let (mut plan, mut summaries) = scripted("b", &["m"], 1, "P P");
    plan.batch.terms.judge = entrant("other");
    plan.batch.terms.rubric.target = 0.5;
    summaries[1].tally.as_mut().unwrap().spec = Some("edited".into());
    let comparison =
        compared(&reported("a", &["m"], 1, "P P"), &report(&plan, &summaries)).unwrap().remove(0);
    assert_eq!(
        comparison.exam_differences,
        ["the judge differs: judge against other", "the rubric differs", "the spec differs for 1 of 2 docs"]
    );
}

#[test]
fn models_meet_by_name_unless_one_side_has_only_one() {
    let (both, others) = (reported("a", &["m", "n"], 1, "PS"), reported("b", &["n", "o"], 1, "PP"));
    let meetings = |a: (&BatchReport, Option<&str>), b: (&BatchReport, Option<&str>)| {
        let all = compare(Side { report: a.0, model: a.1 }, Side { report: b.0, model: b.1 });
        all.map(|all| {
            Vec::from_iter(all.iter().map(|one| format!("{}{}", one.a.model, one.b.model))).join(" ")
        })
        .ok()
    };
    assert_eq!(meetings((&both, None), (&others, None)).unwrap(), "nn");
    assert_eq!(meetings((&both, Some("m")), (&others, None)).unwrap(), "mn mo");
    assert_eq!(meetings((&both, Some("m")), (&both, None)).unwrap(), "mn");
    assert_eq!(meetings((&both, None), (&both, None)), None);
    assert_eq!(meetings((&both, Some("o")), (&others, None)), None);
    assert_eq!(Side::split("a:openai/qwen3:8b"), ("a", Some("openai/qwen3:8b")));
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "' @SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("a;=1\n\"b\",c", "a;=1 \"b\",c"),
        ("größe.md", "größe.md"),
    ] {
        let (mut plan, mut summaries) = scripted("b", &["m"], 1, "P");
        (plan.inputs[0].name, summaries[0].reason) = (name.into(), name.into());
        let bytes = runs_csv(&report(&plan, &summaries));
        let record: BTreeMap<String, String> =
            csv::Reader::from_reader(&bytes[..]).deserialize().next().unwrap().unwrap();
        assert_eq!([&record["name"], &record["reason"], &record["first_score"]], [cell, cell, "0.6"]);
    }
}
