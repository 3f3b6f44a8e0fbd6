//! The YAML block that states a design exactly, in no language.

use std::ops::Range;

use playproof_kit::Template;
use playproof_proto::{AssetRequest, Problem, Recipe};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;

use crate::amount::{Amount, Bound};
use crate::metrics::{self, Sort};
use crate::statement::{Ask, Look, Origin, Said, Statement, Want};
use crate::units::Dimension;
use crate::vocabulary::Vocabulary;
use crate::{keys, tokens};

/// Keys that other tools put there.
const ABOUT_THE_DOC: [&str; 9] =
    ["author", "authors", "created", "date", "draft", "status", "tags", "updated", "version"];
const SETTINGS: [&str; 7] = ["title", "template", "prose", "tile_size", "frame_rate", "controls", "assets"];

#[derive(Debug, Default)]
pub struct FrontMatter {
    /// Nested keys are joined with a dot.
    fields: Vec<Field>,
}

#[derive(Debug)]
struct Field {
    line: u32,
    key: String,
    value: String,
}

/// Returns the doc with the block blanked out, so that its lines keep their numbers.
pub fn split(doc: &str) -> Result<(FrontMatter, String), Problem> {
    let mut lines: Vec<_> = doc.lines().collect();
    let Some(block) = find(&lines) else { return Ok((FrontMatter::default(), lines.join("\n"))) };
    let yaml = "\n".repeat(block.start + 1) + &lines[block.start + 1..block.end - 1].join("\n");
    let top: Value = serde_saphyr::from_str(&yaml).map_err(|error| {
        Problem::new(
            format!("the front matter is not valid YAML: {}", error.without_snippet()),
            "write one `key: value` on each line, each key once",
        )
    })?;
    let mut fields = Vec::new();
    top.flatten("", block.start as u32 + 2, &mut fields);
    lines[block].fill("");
    Ok((FrontMatter { fields }, lines.join("\n")))
}

/// After a title `---` may be a mere rule, so there the block must look like YAML throughout.
fn find(lines: &[&str]) -> Option<Range<usize>> {
    let is_fence = |line: &&str| line.trim_end() == "---";
    let open = (0..lines.len()).find(|&at| {
        is_fence(&lines[at]) && lines.get(at + 1).is_some_and(|next| !next.trim().is_empty() || at == 0)
    })?;
    let close = open + 1 + lines[open + 1..].iter().position(is_fence)?;
    let before =
        lines[..open].iter().filter(|line| !line.trim().is_empty() && !line.starts_with(['=', '-'])).count();
    let mut inside =
        lines[open + 1..close].iter().filter(|line| !line.trim().is_empty() && !line.starts_with([' ', '#']));
    let is_field = |line: &&str| line.split_once(':').is_some_and(|(key, _)| !key.contains(' '));
    let is_yaml = match before {
        0 => inside.next().is_some_and(is_field),
        1..=2 => {
            inside.clone().count() > 0
                && inside.all(|line| is_field(line) && line.starts_with(char::is_lowercase))
        }
        _ => false,
    };
    is_yaml.then_some(open..close + 1)
}

impl FrontMatter {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.key == key).map(|field| field.value.as_str())
    }

    /// How many of its fields this template does not take.
    pub fn misreadings(&self, vocabulary: &Vocabulary) -> usize {
        self.fields.iter().filter(|field| field.read(vocabulary).is_err()).count()
    }

    pub fn assets(&self, template: &Template) -> Vec<Result<AssetRequest, Problem>> {
        let fields: Vec<_> = self.fields.iter().filter(|field| field.is_asset()).collect();
        let read = |(index, field): (usize, &&Field)| {
            let is_repeated = fields[..index].iter().any(|earlier| earlier.slot() == field.slot());
            if is_repeated {
                Err(field.bad_asset("an asset is made in one way only"))
            } else {
                field.asset(template)
            }
        };
        fields.iter().enumerate().map(read).collect()
    }

    pub fn statements(&self, vocabulary: &Vocabulary) -> Result<Vec<Statement>, Problem> {
        let mut statements = Vec::new();
        for field in &self.fields {
            let origin = Origin { line: field.line, text: format!("{}: {}", field.key, field.value) };
            statements.extend(
                field
                    .read(vocabulary)?
                    .into_iter()
                    .map(|said| Statement { origin: origin.clone().into(), said }),
            );
        }
        Ok(statements)
    }
}

impl Field {
    fn read(&self, vocabulary: &Vocabulary) -> Result<Vec<Said>, Problem> {
        let manifest = vocabulary.template.manifest();
        let key = self.key.as_str();
        if self.is_asset() {
            return self.asset(&vocabulary.template).map(|_| Vec::new());
        }
        let looks = vocabulary.looks(key.trim_start_matches("style."));
        let control =
            key.strip_prefix("controls.").filter(|name| manifest.metric(&format!("key.{name}.")).is_some());
        let metric = manifest.metrics.keys().find(|metric| *metric == key || metrics::id(metric) == key);
        let positive = || {
            self.amount()
                .map(|amount| amount.value)
                .filter(|value| *value > 0.0)
                .ok_or_else(|| self.expected("a number above 0"))
        };
        Ok(vec![match (key, control, metric) {
            (_, Some(control), _) => {
                return self.value.split(", ").map(|name| self.binding(control, name)).collect();
            }
            (_, _, Some(metric)) => Said::Ask(Ask::new(metric, self.want(vocabulary.sort(metric))?)),
            ("title" | "template", ..) => return Ok(Vec::new()),
            ("prose", ..) if ["read", "skip"].contains(&self.value.as_str()) => return Ok(Vec::new()),
            ("prose", ..) => return Err(self.expected("read or skip")),
            ("tile_size", ..) => Said::TileSize(positive()?),
            ("frame_rate", ..) => Said::FrameRate(positive()?),
            _ if ABOUT_THE_DOC.contains(&key) => Said::Skipped("about the doc".into()),
            _ if looks.contains(&self.value.to_lowercase().as_str()) => {
                let key = key.trim_start_matches("style.").to_owned();
                Said::Look(Look { key, value: self.value.to_lowercase(), stands_for: None, hint: false })
            }
            _ if !looks.is_empty() => return Err(self.expected(&format!("one of {}", looks.join(", ")))),
            _ => {
                let ids = manifest
                    .metrics
                    .keys()
                    .filter(|metric| !metric.ends_with('*'))
                    .map(|metric| metrics::id(metric));
                let known: Vec<_> =
                    SETTINGS.map(String::from).into_iter().chain(["style".into()]).chain(ids).collect();
                let cause = format!("line {}: the front matter has no key `{key}`", self.line);
                return Err(Problem::new(cause, format!("the keys are {}", known.join(", "))));
            }
        }])
    }

    fn is_asset(&self) -> bool {
        self.key.split('.').next() == Some("assets")
    }

    fn slot(&self) -> Option<&str> {
        self.key.split('.').nth(1)
    }

    fn asset(&self, template: &Template) -> Result<AssetRequest, Problem> {
        let text = self.value.clone();
        let (name, recipe) = match Vec::from_iter(self.key.split('.'))[1..] {
            [name] | [name, "prompt"] => (name, Recipe::Prompt(text)),
            [name, "via_picture"] => (name, Recipe::ViaPicture(text)),
            [name, "script"] => (name, Recipe::Script(text)),
            _ => return Err(self.bad_asset(&format!("`{}` is no way to ask for an asset", self.key))),
        };
        crate::assets::request(name, recipe, template).map_err(|cause| self.bad_asset(&cause))
    }

    fn bad_asset(&self, cause: &str) -> Problem {
        let hint = "under `assets`, write `SLOT: a prompt`, `SLOT: { via_picture: a prompt }` or `SLOT: { script: Python }`";
        Problem::new(format!("line {}: {cause}", self.line), hint)
    }

    fn binding(&self, control: &str, name: &str) -> Result<Said, Problem> {
        let is_code = ["Key", "Digit", "Arrow", "Numpad", "Shift", "Control", "Alt"].iter().any(|start| {
            name.strip_prefix(start)
                .is_some_and(|rest| !rest.is_empty() && rest.chars().all(|c| c.is_ascii_alphanumeric()))
        });
        let code = match &keys::codes(&name.to_lowercase())[..] {
            [code] => code.clone(),
            _ if is_code => name.to_owned(),
            _ => return Err(self.expected("keys such as Space, W or ArrowUp")),
        };
        Ok(Said::Ask(Ask::new(&format!("key.{control}.{code}"), Want::Some)))
    }

    fn want(&self, sort: Sort) -> Result<Want, Problem> {
        let fits = |amount: &Amount| match sort {
            Sort::Quantity(dimension) => [dimension, Dimension::Number].contains(&amount.dimension()),
            Sort::Count | Sort::Number => amount.unit.is_none() && amount.value.fract() == 0.0,
            Sort::Feature | Sort::Counter => false,
        };
        let flag = |value| Some(Amount::count(value, Bound::Exactly));
        match (self.value.to_lowercase().as_str(), self.amount().filter(fits)) {
            (_, Some(amount)) => Ok(Want::Amount(amount)),
            ("true" | "yes", _) => Ok(Want::Some),
            ("false" | "no", _) => Ok(Want::None),
            _ if self.amount() == flag(1.0) => Ok(Want::Some),
            _ if self.amount() == flag(0.0) => Ok(Want::None),
            _ => Err(self.expected(&match sort {
                Sort::Quantity(dimension) => {
                    format!("a {}, such as `3`, `3 to 4` or `at least 3`", &dimension.slot()[1..])
                }
                Sort::Count | Sort::Number => "a whole number, such as `3`, `3 to 4` or `at least 3`".into(),
                Sort::Feature | Sort::Counter => "true or false".into(),
            })),
        }
    }

    fn amount(&self) -> Option<Amount> {
        let [token] = &tokens::tokenize(&self.value)[..] else { return None };
        token.amount
    }

    fn expected(&self, what: &str) -> Problem {
        Problem::new(
            format!("line {}: `{}` cannot be `{}`", self.line, self.key, self.value),
            format!("give {what}"),
        )
    }
}

/// YAML with the line of each key. Everything but a map is kept as text.
enum Value {
    Text(String),
    Map(Vec<(Spanned<String>, Value)>),
}

impl Value {
    fn flatten(self, path: &str, line: u32, fields: &mut Vec<Field>) {
        match self {
            Self::Text(value) => fields.push(Field { line, key: path.to_owned(), value }),
            Self::Map(entries) => {
                for (key, value) in entries {
                    let path = format!("{path}.{}", key.value.to_lowercase().replace([' ', '-'], "_"));
                    value.flatten(path.trim_start_matches('.'), key.referenced.line() as u32, fields);
                }
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Text(String::new()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::Text(value.to_owned()))
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let items: Result<Vec<String>, _> = std::iter::from_fn(|| list.next_element().transpose()).collect();
        Ok(Value::Text(items?.join(", ")))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Map)
    }
}
