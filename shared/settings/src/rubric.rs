//! A rubric file: changes to the default target and weights, and checks of the user's own.

use std::collections::BTreeMap;
use std::path::Path;

use playproof_proto::{CustomCheck, Problem, Rubric};
use serde::Deserialize;

use crate::read_text;

const DEFAULT_CHECK_WEIGHT: f64 = 10.0;
const MAX_CHECKS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct RubricFile {
    target: Option<f64>,
    weights: BTreeMap<String, f64>,
    checks: Vec<CheckEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckEntry {
    id: String,
    cel: String,
    weight: Option<f64>,
}

pub fn read_rubric(path: &Path) -> Result<Rubric, Problem> {
    parse(&read_text(path, "rubric")?).map_err(|cause| {
        let hint = "a rubric is YAML with any of `target` (0 to 1), `weights` (criterion: number) and `checks` (id, cel, weight)";
        Problem::new(format!("the rubric {} is not valid: {cause}", path.display()), hint)
    })
}

fn parse(text: &str) -> Result<Rubric, String> {
    let file: Option<RubricFile> =
        serde_saphyr::from_str(text).map_err(|error| error.without_snippet().to_string())?;
    let file = file.ok_or("it is empty")?;
    let mut rubric = Rubric::default();
    rubric.target = file.target.unwrap_or(rubric.target);
    if !(0.0..=1.0).contains(&rubric.target) {
        return Err(format!("the target is {}, and must be from 0 to 1", rubric.target));
    }
    if file.checks.len() > MAX_CHECKS {
        return Err(format!("it has more than {MAX_CHECKS} checks"));
    }
    for CheckEntry { id, cel, weight } in file.checks {
        if rubric.weights.insert(id.clone(), weight.unwrap_or(DEFAULT_CHECK_WEIGHT)).is_some() {
            return Err(format!("the id `{id}` is taken"));
        }
        rubric.checks.push(CustomCheck { id, cel });
    }
    for (name, weight) in file.weights {
        let criterion =
            |known: &&String| known.eq_ignore_ascii_case(&name.replace([' ', '-'], "_")) || **known == name;
        let Some(criterion) = rubric.weights.keys().find(criterion).cloned() else {
            let known: Vec<_> = rubric.weights.into_keys().collect();
            return Err(format!("`{name}` is not a criterion; they are {}", known.join(", ")));
        };
        rubric.weights.insert(criterion, weight);
    }
    if let Some((name, weight)) = rubric.weights.iter().find(|(_, weight)| !(0.0..=1e9).contains(*weight)) {
        return Err(format!("the weight of `{name}` is {weight}, and must be from 0 to a billion"));
    }
    if rubric.weights.values().all(|weight| *weight == 0.0) {
        return Err("every weight is 0".to_owned());
    }
    Ok(rubric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_what_it_names() {
        let text = "target: 0.8\r\nweights:\r\n  Fair difficulty: 0\r\nchecks:\r\n  - {id: quick, cel: 'true', weight: 3}\r\n";
        let rubric = parse(text).unwrap();
        assert_eq!(rubric.target, 0.8);
        let weights = ["fair_difficulty", "completable", "quick"].map(|name| rubric.weights[name]);
        assert_eq!(weights, [0.0, 20.0, 3.0]);
        assert_eq!(rubric.checks[0].id, "quick");
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("", "empty"),
            ("taget: 1", "taget"),
            ("target: 90", "from 0 to 1"),
            ("target: 0,9", "line 1"),
            ("weights: {fun: 3}", "`fun` is not a criterion"),
            ("weights: {feel: -1}", "`feel` is -1"),
            ("checks: [{id: feel, cel: 'true'}]", "`feel` is taken"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
