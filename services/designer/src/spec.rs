//! Writes the spec: decides what becomes a requirement, and whether the kit can meet it.

use std::collections::{BTreeMap, BTreeSet};

use playproof_proto::{Demand, Problem, Requirement, SkippedLine, Spec};

use crate::statement::{Look, Origin, Said, Statement};
use crate::targets::{Goal, Goals};
use crate::vocabulary::Vocabulary;
use crate::{consistency, metrics, scale, targets};

/// What the user decided outside the doc.
#[derive(Debug, Clone, Copy)]
pub struct Choices {
    pub template_chosen: bool,
    pub game_supplied: bool,
}

struct Writer<'a> {
    vocabulary: &'a Vocabulary,
    choices: Choices,
    spec: Spec,
    uses_of_id: BTreeMap<String, u32>,
    /// So that a thing said twice on a line is reported once.
    reasons_given: BTreeSet<String>,
}

pub fn write(statements: &[Statement], vocabulary: &Vocabulary, choices: Choices) -> Result<Spec, Problem> {
    let mut writer = Writer {
        vocabulary,
        choices,
        spec: Spec::default(),
        uses_of_id: BTreeMap::new(),
        reasons_given: BTreeSet::new(),
    };
    let scale = scale::find(statements, vocabulary, choices.game_supplied, &mut writer.spec.assumptions)?;
    let asks: Vec<_> = statements
        .iter()
        .filter_map(
            |Statement { origin, said }| {
                if let Said::Ask(ask) = said { Some((&**origin, ask)) } else { None }
            },
        )
        .collect();
    let mut goals = targets::settle(&asks, vocabulary, scale)?;
    consistency::check(&mut goals, &vocabulary.rules)?;
    writer.goals(&goals);
    writer.looks(statements);
    for statement in statements {
        writer.statement(statement);
    }
    let mut spec = writer.spec;
    spec.requirements.sort_by_key(|requirement| requirement.line);
    spec.skipped.sort_by_key(|skipped| skipped.line);
    spec.measure = vocabulary.measure_for(&spec.requirements);
    Ok(spec)
}

impl Writer<'_> {
    fn goals(&mut self, goals: &Goals) {
        let rules = &self.vocabulary.rules;
        for (metric, goal) in &goals.by_metric {
            self.require(&metrics::id(metric), goal.origin, self.demand(goal));
            let moot = rules.not_applicable_with.get(*metric).filter(|_| goal.is_present());
            let moot = moot.or(rules.not_applicable_without.get(*metric).filter(|_| goal.is_absent()));
            self.spec.not_applicable.extend(moot.into_iter().flatten().cloned());
        }
        let lines: BTreeMap<_, _> = goals.uneven.iter().map(|origin| (origin.line, *origin)).collect();
        for (line, origin) in lines {
            self.cannot_build(
                &format!("line {line}"),
                origin,
                "contents that differ from one part of the game to another: it spreads everything evenly",
            );
        }
    }

    fn demand(&self, goal: &Goal) -> Demand {
        if self.choices.game_supplied {
            return Demand::Measure(goal.target(self.vocabulary, None));
        }
        let range = self.vocabulary.template.manifest().metric(&goal.ask.metric);
        let target = goal.target(self.vocabulary, range);
        let (kit, id) = (self.vocabulary.template.name(), metrics::id(&target.metric));
        let shown = |value: f64| (value * target.unit.scale * 1000.0).round() / 1000.0;
        match range {
            Some(range) if (range.min..=range.max).contains(&target.value) => Demand::Measure(target),
            Some(range) => {
                let (min, max, asked) = (shown(range.min), shown(range.max), shown(target.value));
                let range = format!("{min} to {max} {}", target.unit.name);
                Demand::Unsupported {
                    reason: format!("{kit} builds {id} from {}, not {asked}", range.trim_end()),
                }
            }
            None => Demand::Unsupported { reason: format!("{kit} cannot build {id}") },
        }
    }

    /// The kit draws one look for each key, so a second one is something that the game will lack.
    fn looks(&mut self, statements: &[Statement]) {
        let mut looks: Vec<_> = statements
            .iter()
            .filter_map(
                |Statement { origin, said }| {
                    if let Said::Look(look) = said { Some((origin, look)) } else { None }
                },
            )
            .collect();
        looks.sort_by_key(|(_, look)| look.hint);
        let mut chosen: BTreeMap<&str, &Look> = BTreeMap::new();
        for (origin, look @ Look { key, value, .. }) in looks {
            if self.choices.game_supplied {
                if !look.hint {
                    self.skip(origin, format!("a look, not checked: {key} {value}"));
                }
            } else if let Some(first) = chosen.get(key.as_str()) {
                if first.value != *value && !look.hint {
                    let name = |look: &Look| look.stands_for.clone().unwrap_or(look.value.clone());
                    self.cannot_build(
                        &format!("second {key}"),
                        origin,
                        &format!("more than one {key} in a game: {} as well as {}", look.value, name(first)),
                    );
                }
            } else {
                chosen.insert(key, look);
                self.spec.style.insert(key.clone(), value.clone());
                let stand_in = look.stands_for.as_ref().map(|words| {
                    format!("line {}: the kit's {value} stands in for \"{words}\"", origin.line)
                });
                self.spec.assumptions.extend(stand_in);
            }
        }
    }

    fn statement(&mut self, Statement { origin, said }: &Statement) {
        let Choices { template_chosen, game_supplied } = self.choices;
        let kit = self.vocabulary.template.name();
        match said {
            Said::Given(what) if game_supplied => {
                self.unread(origin, format!("no metric shows whether the game has {what}"))
            }
            Said::Given(what) => self.skip(origin, format!("not measured: every {kit} game has {what}")),
            Said::Lacks(what) => self.cannot_build(what, origin, what),
            Said::Engine(name) if template_chosen || game_supplied => {
                self.skip(
                    origin,
                    format!(
                        "\"{name}\" gives way to the {} that you chose",
                        if game_supplied { "game" } else { "template" }
                    ),
                );
            }
            Said::Engine(name) => self.cannot_build(
                "engine",
                origin,
                &format!("for another engine or language (\"{name}\"): its games are plain JavaScript. Pass --template {kit} to accept that"),
            ),
            Said::OtherGenre(genre) => self.cannot_build("genre", origin, &format!("a {genre} game")),
            Said::Unread(reason) => self.unread(origin, reason.clone()),
            Said::Skipped(reason) => self.skip(origin, reason.clone()),
            Said::Ask(_) | Said::Look(_) | Said::Genre | Said::TileSize(_) | Said::FrameRate(_) => {}
        }
    }

    fn cannot_build(&mut self, name: &str, origin: &Origin, what: &str) {
        if !self.reasons_given.insert(format!("{} {name}", origin.line)) {
            return;
        }
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !["", "a", "an"].contains(word));
        let id = words
            .take_while(|word| !["or", "and", "that", "such"].contains(word))
            .collect::<Vec<_>>()
            .join("_")
            .to_lowercase();
        let demand = if self.choices.game_supplied {
            Demand::Unread {
                reason: format!("no metric measures {}", what.split(':').next().unwrap_or(what)),
            }
        } else {
            Demand::Unsupported { reason: format!("{} cannot build {what}", self.vocabulary.template.name()) }
        };
        self.require(&id, origin, demand);
    }

    fn unread(&mut self, origin: &Origin, reason: String) {
        self.require(&format!("line_{}", origin.line), origin, Demand::Unread { reason });
    }

    fn require(&mut self, id: &str, origin: &Origin, demand: Demand) {
        let uses = self.uses_of_id.entry(id.to_owned()).and_modify(|uses| *uses += 1).or_insert(1);
        let id = if *uses == 1 { id.to_owned() } else { format!("{id}_{uses}") };
        self.spec.requirements.push(Requirement { id, line: origin.line, text: origin.text.clone(), demand });
    }

    fn skip(&mut self, origin: &Origin, reason: String) {
        if !self.reasons_given.insert(format!("{} {} {reason}", origin.line, origin.text.len())) {
            return;
        }
        self.spec.skipped.push(SkippedLine { line: origin.line, text: origin.text.clone(), reason });
    }
}
