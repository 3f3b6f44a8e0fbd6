//! CEL over telemetry. Models and users write the expressions, so their cost is bounded.

use std::collections::BTreeMap;
use std::sync::Arc;

use cel::common::ast::{ComprehensionExpr, EntryExpr, Expr, IdedExpr, operators};
use cel::{Context, Env, Program, RuntimeOptions, Value};
use playproof_proto::web::{Observation, Playback, Playtest};
use serde::Serialize;

const MAX_LENGTH: usize = 1000;
const STACK_BYTES: usize = 64 << 20;
const MAX_ITERATIONS: u64 = 200_000;
const TAPE_VARIABLES: [&str; 5] = ["samples", "events", "faults", "end", "ticks"];
const METRICS: &str = "metrics";

/// Says what is wrong with an expression, without running it.
pub fn check_expression(cel: &str) -> Result<(), String> {
    with_deep_stack(|| compile(cel).map(drop))
}

/// Whether it reads the telemetry of a tape, and so needs a replay.
pub fn needs_replay(cel: &str) -> bool {
    let reads_a_tape =
        |program: Program| TAPE_VARIABLES.iter().any(|name| program.references().has_variable(name));
    with_deep_stack(|| compile(cel).map(reads_a_tape)) == Ok(true)
}

pub fn evaluate(cel: &str, playtest: &Playtest, playback: Option<&Playback>) -> Result<bool, String> {
    with_deep_stack(|| run(cel, playtest, playback))
}

/// The parser recurses further than a worker's stack allows before its own depth limit stops it.
fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, String> + Send) -> Result<T, String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let finished = thread.map_err(|error| format!("the expression could not be run: {error}"))?.join();
        finished.unwrap_or_else(|_| Err("the expression could not be run".to_owned()))
    })
}

fn run(cel: &str, playtest: &Playtest, playback: Option<&Playback>) -> Result<bool, String> {
    let program = compile(cel)?;
    let mut context = Context::with_env(Arc::new(environment()));
    let metrics: BTreeMap<_, _> =
        playtest.measurements.iter().map(|(name, found)| (name, found.value)).collect();
    add(&mut context, METRICS, &metrics)?;
    if let Some(playback) = playback {
        let samples: Vec<_> =
            playback.samples.iter().map(|sample| State::new(sample.tick, &sample.state)).collect();
        let end = playback.end.as_ref().ok_or("the game reports no state for the expression to read")?;
        add(&mut context, "samples", &samples)?;
        add(&mut context, "events", &playback.events)?;
        add(&mut context, "faults", &playback.faults)?;
        add(&mut context, "end", &State::new(playback.ticks, end))?;
        add(&mut context, "ticks", &playback.ticks)?;
    }
    match program.execute(&context) {
        Ok(Value::Bool(value)) => Ok(value),
        Ok(_) => Err("the expression gives neither true nor false".to_owned()),
        Err(error) => Err(format!("the expression failed: {error}").chars().take(200).collect()),
    }
}

#[derive(Serialize)]
struct State<'a> {
    tick: u32,
    #[serde(flatten)]
    state: &'a Observation,
}

impl<'a> State<'a> {
    fn new(tick: u32, state: &'a Observation) -> Self {
        Self { tick, state }
    }
}

fn add(context: &mut Context, name: &str, value: &impl Serialize) -> Result<(), String> {
    let value = cel::to_value(value).map_err(|error| error.to_string())?;
    context.add_variable_from_value(name, signed(value));
    Ok(())
}

/// CEL does no arithmetic across integer types, and `tick + 1` has a signed 1.
fn signed(value: Value) -> Value {
    match value {
        Value::UInt(number) => Value::Int(number as i64),
        Value::List(items) => Value::List(Arc::new(items.iter().cloned().map(signed).collect())),
        Value::Map(fields) => {
            let map = fields.map.iter().map(|(key, value)| (key.clone(), signed(value.clone()))).collect();
            Value::Map(cel::objects::Map { map: Arc::new(map) })
        }
        other => other,
    }
}

fn environment() -> Env {
    let mut env = Env::stdlib();
    env.set_options(RuntimeOptions::default().with_max_iterations(MAX_ITERATIONS));
    env
}

fn compile(cel: &str) -> Result<Program, String> {
    if cel.len() > MAX_LENGTH {
        return Err(format!("the expression is longer than {MAX_LENGTH} bytes"));
    }
    let env = environment();
    let not_cel = |errors: cel::ParseErrors| match errors.errors.first() {
        Some(error) => format!("the expression is not valid CEL at column {}: {}", error.pos.1, error.msg),
        None => "the expression is not valid CEL".to_owned(),
    };
    let program = env.compile(cel).map_err(not_cel)?;
    let references = program.references();
    let mut variables = references.variables();
    variables.sort_unstable();
    let known = || format!("{}, {METRICS}", TAPE_VARIABLES.join(", "));
    if let Some(name) = variables.iter().find(|name| **name != METRICS && !TAPE_VARIABLES.contains(name)) {
        return Err(format!("the expression names `{name}`, which is not one of {}", known()));
    }
    if variables.is_empty() {
        return Err(format!("the expression says nothing about the game: it reads none of {}", known()));
    }
    if loops_over_built_values(program.expression()) {
        return Err("a loop may run only over telemetry, a filter of it, or a list of constants".to_owned());
    }
    Ok(program)
}

/// Looping over what another loop built can double a value at each step, which no iteration budget stops.
fn loops_over_built_values(node: &IdedExpr) -> bool {
    let children: Vec<&IdedExpr> = match &node.expr {
        Expr::Comprehension(each) if !is_plain_range(&each.iter_range) => return true,
        Expr::Comprehension(each) => vec![&each.iter_range, &each.loop_step],
        Expr::Call(call) => call.target.as_deref().into_iter().chain(&call.args).collect(),
        Expr::List(list) => list.elements.iter().collect(),
        Expr::Select(select) => vec![&select.operand],
        Expr::Map(map) => {
            let parts = map.entries.iter().flat_map(|entry| match &entry.expr {
                EntryExpr::MapEntry(entry) => vec![&entry.key, &entry.value],
                EntryExpr::StructField(field) => vec![&field.value],
            });
            parts.collect()
        }
        Expr::Ident(_) | Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => Vec::new(),
    };
    children.into_iter().any(loops_over_built_values)
}

fn is_plain_range(node: &IdedExpr) -> bool {
    match &node.expr {
        Expr::Ident(_) => true,
        Expr::Select(select) => is_plain_range(&select.operand),
        Expr::Call(call) => {
            call.func_name == operators::INDEX && call.args.first().is_some_and(is_plain_range)
        }
        Expr::List(list) => list.elements.iter().all(|element| matches!(element.expr, Expr::Literal(_))),
        Expr::Comprehension(each) => is_filter(each),
        _ => false,
    }
}

/// `filter` expands to a loop whose step is `test ? result + [element] : result`.
fn is_filter(each: &ComprehensionExpr) -> bool {
    fn second_argument(node: &IdedExpr) -> Option<&IdedExpr> {
        if let Expr::Call(call) = &node.expr { call.args.get(1) } else { None }
    }
    let appended = second_argument(&each.loop_step).and_then(second_argument).map(|node| &node.expr);
    matches!(appended, Some(Expr::List(list)) if list.elements.iter().all(|kept| matches!(kept.expr, Expr::Ident(_))))
}
