//! Results as CSV, in which text stays text.

use csv::{QuoteStyle, WriterBuilder};

use crate::compare::Comparison;
use crate::report::BatchReport;

/// One line for each run. The designs come last, so that the costs add up.
pub fn runs_csv(report: &BatchReport) -> Vec<u8> {
    let header = "batch,run,kind,name,model,judge,seed,state,outcome,counted,score,first_score,rounds,findings,\
                  input_tokens,output_tokens,cached_calls,dollars,work_seconds,seconds,spec,reason";
    let games = report.runs.iter().map(|row| ("game", row));
    let lines = games.chain(report.designs.iter().map(|row| ("design", row))).map(|(kind, row)| {
        vec![
            report.batch.id.to_string(),
            optional(row.run.as_ref()),
            kind.to_owned(),
            text(&row.name),
            text(&row.model),
            text(&report.batch.terms.judge.name),
            row.seed.to_string(),
            row.state.to_string(),
            row.outcome.to_string(),
            u8::from(kind == "game" && row.outcome.is_counted()).to_string(),
            optional(row.score),
            optional(row.scores.first()),
            optional(row.scores.len().checked_sub(1)),
            Vec::from_iter(row.findings.iter().map(ToString::to_string)).join(" "),
            row.usage.input_tokens.to_string(),
            row.usage.output_tokens.to_string(),
            row.usage.cached_calls.to_string(),
            format!("{:.6}", row.usage.dollars),
            format!("{:.1}", row.work_seconds),
            format!("{:.1}", row.seconds),
            optional(row.spec.as_ref()),
            text(&row.reason),
        ]
    });
    write(header, lines)
}

/// One line for each paired doc.
pub fn comparison_csv(comparisons: &[Comparison]) -> Vec<u8> {
    let header = "name,batch_a,model_a,pass_rate_a,score_a,batch_b,model_b,pass_rate_b,score_b,same_spec";
    let lines = comparisons.iter().flat_map(|Comparison { a, b, pairs, .. }| {
        pairs.iter().map(move |pair| {
            let sides = [(a, pair.a), (b, pair.b)].into_iter().flat_map(|(side, mark)| {
                [
                    side.batch.to_string(),
                    text(&side.model),
                    mark.pass_rate.to_string(),
                    mark.score.to_string(),
                ]
            });
            [text(&pair.name)]
                .into_iter()
                .chain(sides)
                .chain([u8::from(pair.same_spec).to_string()])
                .collect()
        })
    });
    write(header, lines)
}

fn write(header: &str, lines: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    // Quotes keep a field whole where a spreadsheet splits at semicolons too.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    for line in std::iter::once(header.split(',').map(str::to_owned).collect()).chain(lines) {
        writer.write_record(line).expect("every line has the header's fields");
    }
    writer.into_inner().expect("memory takes every write")
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Docs, games and models write these fields. An apostrophe keeps a spreadsheet from running one as a formula.
fn text(field: &str) -> String {
    let field = field.replace(char::is_control, " ");
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{field}") } else { field }
}
