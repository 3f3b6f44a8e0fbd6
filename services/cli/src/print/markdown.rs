//! A run as a pull-request comment. What docs, games and models wrote stays text: no markup, mention or link.

use playproof_coordinator::{Run, Version, requirements_met};
use playproof_proto::{Check, CheckResult, Finding, Purpose, RunState, Summary, Verdict};

use super::text::counted;

/// With these a comment stays under GitHub's 65,536 characters.
const MOST_ROWS: usize = 20;
const LONGEST_TEXT: usize = 240;
/// Shows nothing, and keeps a name or an address from being recognised.
const JOINER: char = '\u{2060}';

pub fn markdown(run: &Run, summary: &Summary) -> String {
    let name = if summary.title.is_empty() { &summary.name } else { &summary.title };
    let sign = match summary.state {
        RunState::Passed => "✅",
        RunState::Short | RunState::Failed => "❌",
        RunState::Running | RunState::Waiting | RunState::Interrupted | RunState::Stopped => "⏳",
    };
    let mut parts = vec![format!("### {sign} Playproof: {} ({})", text(name), summary.state)];
    parts.extend((!summary.reason.is_empty()).then(|| format!("Why: {}.", text(&summary.reason))));
    let mut facts = vec![format!("Run `{}`", run.id), format!("model {}", text(&summary.model))];
    if let Some(best) = run.best() {
        parts.extend([standing(run, summary, best), findings(run, best), checks(best), versions(run)]);
        let play = &best.judgement.play;
        parts.push(list("Notes on the play", play.notes.iter().map(|note| text(note)).collect()));
        facts.push(format!("{:.0} s of game time played in {:.0} s", play.game_seconds, summary.seconds));
    }
    parts.push(format!("_{}._", facts.join(", ")));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn standing(run: &Run, summary: &Summary, best: &Version) -> String {
    let checks = &best.judgement.checks;
    let count = |result| checks.iter().filter(|check| check.result == result).count();
    let (met, asked) = requirements_met(checks);
    let mut facts = vec![match run.request.purpose {
        Purpose::Test(_) => format!("**Score {:.2}**", best.score),
        _ => format!("**Score {:.2}** (target {:.2})", best.score, summary.target),
    }];
    let applying = checks.len() - count(CheckResult::NotApplicable);
    facts.push(format!("{} of {} pass", count(CheckResult::Pass), counted(applying, "check")));
    facts.extend((asked > 0).then(|| format!("{met} of {} met", counted(asked, "requirement"))));
    let contradicted =
        best.judgement.findings.iter().filter(|found| found.verdict == Verdict::Contradicted).count();
    facts.extend(
        (contradicted > 0).then(|| format!("{} contradicted by telemetry", counted(contradicted, "claim"))),
    );
    facts.join(" · ")
}

fn findings(run: &Run, best: &Version) -> String {
    let is_accepted = |id| matches!(&run.request.purpose, Purpose::Test(gate) if gate.accepted.contains(id));
    let standing = best.judgement.findings.iter().filter(|finding| finding.verdict != Verdict::Contradicted);
    let rows = standing.map(|Finding { id, kind, verdict, severity, summary, evidence, .. }| {
        let accepted = if is_accepted(id) { ", accepted" } else { "" };
        [format!("`{kind}`"), format!("{verdict}, {severity}{accepted}"), text(summary), text(evidence)]
    });
    table(["Finding", "Verdict", "What happens", "Evidence"], rows.collect())
}

fn checks(best: &Version) -> String {
    let missed = best
        .judgement
        .checks
        .iter()
        .filter(|check| matches!(check.result, CheckResult::Fail | CheckResult::Unknown));
    let rows = missed.map(|Check { id, result, line, note, .. }| {
        [text(id), result.to_string(), line.map(|line| line.to_string()).unwrap_or_default(), text(note)]
    });
    table(["Check", "Result", "Doc line", "Why"], rows.collect())
}

fn versions(run: &Run) -> String {
    let versions = run.report().versions;
    let rows = versions.iter().filter(|_| versions.len() > 1).map(|version| {
        let fate = if version.kept { "kept" } else { "rejected" };
        let outcome = format!("{fate}: {}", text(&version.reason));
        [version.n.to_string(), format!("{:.2}", version.score), outcome, text(&version.notes.join("; "))]
    });
    table(["Version", "Score", "Outcome", "Changes"], rows.collect())
}

fn table(headings: [&str; 4], rows: Vec<[String; 4]>) -> String {
    let line = |cells: &[String; 4]| format!("| {} |", cells.join(" | "));
    let head = format!("{}\n|---|---|---|---|\n", line(&headings.map(str::to_owned)));
    some_of(head, rows.iter().map(line).collect())
}

fn list(title: &str, entries: Vec<String>) -> String {
    some_of(format!("{title}:\n"), entries.iter().map(|entry| format!("- {entry}")).collect())
}

fn some_of(head: String, lines: Vec<String>) -> String {
    match lines.split_at_checked(MOST_ROWS) {
        _ if lines.is_empty() => String::new(),
        Some((shown, rest)) if !rest.is_empty() => {
            format!("{head}{}\n\nAnd {} more.", shown.join("\n"), rest.len())
        }
        _ => head + &lines.join("\n"),
    }
}

/// One line that renders as it was written. It has at most `LONGEST_TEXT` characters, escapes included.
fn text(written: &str) -> String {
    let words = written.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line: Vec<char> =
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").chars().collect();
    let mut escaped = Vec::new();
    for (index, &letter) in line.iter().enumerate() {
        if escaped.len() >= LONGEST_TEXT {
            escaped.push('…');
            break;
        }
        let (before, next) = (&line[..index], line.get(index + 1).copied().unwrap_or(' '));
        let is_inside_a_word =
            before.last().is_some_and(|last| last.is_alphanumeric()) && next.is_alphanumeric();
        let begins_a_block = before.iter().all(char::is_ascii_digit) && "#+-=.)".contains(letter);
        match letter {
            '<' => escaped.extend("&lt;".chars()),
            '&' => escaped.extend("&amp;".chars()),
            '_' if is_inside_a_word => escaped.push(letter),
            _ if begins_a_block || r"\`*_[]>|~$".contains(letter) => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
        let is_after = |start: &str| {
            before.len() >= start.len()
                && String::from_iter(&before[index - start.len()..]).eq_ignore_ascii_case(start)
        };
        if next != ' '
            && ("@#:!".contains(letter)
                || letter == '.' && is_after("www")
                || letter == '-' && is_after("gh"))
        {
            escaped.push(JOINER);
        }
    }
    escaped.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::*;

    #[test]
    fn whatever_a_game_writes_renders_as_text_and_names_nobody() {
        for written in [
            "<img src=x onerror=alert(1)> &lt;b&gt; <!-- hidden -->",
            "[a](https://example.com) ![b](c) www.example.com `code` **bold** _lean_ ~~gone~~ $x$ a_b",
            "@team/all fixes #12 and GH-3 :tada: a@example.com",
            r"a | b \| c \",
            "# heading",
            "1. list",
            "---",
        ] {
            let page = list("Notes", vec![text(written)])
                + "\n\n"
                + &table(["a"; 4], vec![[(); 4].map(|()| text(written))]);
            let (mut shown, mut lists) = (String::new(), 0);
            for event in Parser::new_ext(&page, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
                match event {
                    Event::Text(words) => shown += &words,
                    Event::Start(Tag::List(_)) => lists += 1,
                    Event::Start(
                        Tag::Paragraph
                        | Tag::Item
                        | Tag::Table(_)
                        | Tag::TableHead
                        | Tag::TableRow
                        | Tag::TableCell,
                    )
                    | Event::End(_) => {}
                    other => panic!("{written} gives {other:?}"),
                }
            }
            assert_eq!(
                (shown.replace(JOINER, ""), lists),
                (format!("Notes:{written}aaaa{}", written.repeat(4)), 1)
            );
            for sign in ["@team", "@example", "#12", "GH-3", ":tada", "://", "www.e"] {
                assert!(!shown.contains(sign), "{sign} in {shown}");
            }
        }
        assert_eq!(text("two\r\n\u{1b}lines"), "two lines");
        assert!(text(&"<".repeat(9000)).chars().count() < LONGEST_TEXT + 8);
    }
}
