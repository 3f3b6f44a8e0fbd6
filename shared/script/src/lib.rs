//! Runs anyone's JavaScript in QuickJS, with no access to anything and a limit on memory and steps.

mod syntax;

use rquickjs::context::EvalOptions;
use rquickjs::function::Rest;
use rquickjs::loader::{BuiltinLoader, BuiltinResolver};
use rquickjs::{CatchResultExt, CaughtError, Context, Ctx, Function, Module, Object, Runtime, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

pub use syntax::SyntaxCheck;

const MEMORY_LIMIT: usize = 256 << 20;
/// QuickJS asks whether to stop every 10,000 calls and loop turns. Counting those, not seconds, gives the same
/// verdict on any machine.
const SCRIPT_POLLS: u32 = 50_000;
const DATA_POLLS: u32 = 500;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ScriptError(String);

impl From<CaughtError<'_>> for ScriptError {
    fn from(error: CaughtError<'_>) -> Self {
        Self(match &error {
            CaughtError::Exception(exception) => match exception.message().unwrap_or_default().as_str() {
                "interrupted" => "it runs for too long".to_owned(),
                message => {
                    let stack = exception.stack().unwrap_or_default();
                    format!("{message} {}", stack.lines().next().unwrap_or_default().trim()).trim().to_owned()
                }
            },
            CaughtError::Error(_) | CaughtError::Value(_) => error.to_string().trim().to_owned(),
        })
    }
}

impl From<rquickjs::Error> for ScriptError {
    fn from(error: rquickjs::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<serde_json::Error> for ScriptError {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

/// A file of JavaScript.
#[derive(Debug, Clone, Copy)]
pub struct Script<'a> {
    pub path: &'a str,
    pub source: &'a [u8],
}

/// An ES module, with all that it may import and the classic scripts whose globals it uses.
#[derive(Debug)]
pub struct Program<'a> {
    pub module: &'a str,
    pub modules: Vec<Script<'a>>,
    pub preload: Vec<Script<'a>>,
}

impl Program<'_> {
    /// `arguments` is a tuple. A function that the module does not export gives null.
    pub fn call<R: DeserializeOwned>(
        &self,
        function: &str,
        arguments: impl Serialize,
    ) -> Result<R, ScriptError> {
        let runtime = bounded_runtime(SCRIPT_POLLS)?;
        let (mut resolver, mut loader) = (BuiltinResolver::default(), BuiltinLoader::default());
        for Script { path, source } in &self.modules {
            resolver.add_module(*path);
            loader.add_module(*path, *source);
        }
        runtime.set_loader(resolver, loader);
        let arguments = serde_json::to_string(&arguments)?;
        evaluate(&runtime, |ctx| {
            self.preload.iter().try_for_each(|script| script.run(ctx))?;
            let module: Object = Module::import(ctx, self.module)?.finish()?;
            let arguments: Vec<Value> = ctx.json_parse(arguments)?.get()?;
            match module.get::<_, Option<Function>>(function)? {
                Some(function) => function.call((Rest(arguments),)),
                None => Ok(Value::new_null(ctx.clone())),
            }
        })
    }
}

impl Script<'_> {
    /// The value that a classic script gives to a global.
    pub fn read_global(self, name: &str) -> Result<Box<RawValue>, ScriptError> {
        evaluate(&bounded_runtime(DATA_POLLS)?, |ctx| {
            ctx.globals().set("window", ctx.globals())?;
            self.run(ctx)?;
            ctx.eval(name)
        })
    }

    /// Runs a classic script, and calls `function`, an expression that may use its globals.
    pub fn apply<R: DeserializeOwned>(
        self,
        function: &str,
        argument: &impl Serialize,
    ) -> Result<R, ScriptError> {
        let argument = serde_json::to_string(argument)?;
        evaluate(&bounded_runtime(SCRIPT_POLLS)?, |ctx| {
            self.run(ctx)?;
            ctx.eval::<Function, _>(function)?.call((ctx.json_parse(argument)?,))
        })
    }

    fn run(self, ctx: &Ctx<'_>) -> rquickjs::Result<()> {
        let mut options = EvalOptions::default();
        options.strict = false;
        options.filename = Some(self.path.to_owned());
        ctx.eval_with_options(self.source, options)
    }
}

fn bounded_runtime(mut polls: u32) -> Result<Runtime, ScriptError> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_LIMIT);
    runtime.set_interrupt_handler(Some(Box::new(move || {
        polls = polls.saturating_sub(1);
        polls == 0
    })));
    Ok(runtime)
}

fn evaluate<R: DeserializeOwned>(
    runtime: &Runtime,
    script: impl for<'js> FnOnce(&Ctx<'js>) -> rquickjs::Result<Value<'js>>,
) -> Result<R, ScriptError> {
    Context::full(runtime)?.with(|ctx| {
        let json = script(&ctx).and_then(|value| ctx.json_stringify(value)).catch(&ctx)?;
        let json = json.map(|json| json.to_string()).transpose()?;
        Ok(serde_json::from_str(json.as_deref().unwrap_or("null"))?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str) -> Result<String, String> {
        Script { path: "data.js", source: source.as_bytes() }
            .read_global("DATA")
            .map(|json| json.to_string())
            .map_err(|error| error.0)
    }

    #[test]
    fn hand_written_data_is_evaluated_and_keeps_its_order() {
        let source = "// Mine.\nconst wide = n => '#'.repeat(n);\nconst DATA = { z: wide(3), a: [1,], };";
        assert_eq!(read(source).unwrap(), r####"{"z":"###","a":[1]}"####);
        assert_eq!(read("window.DATA = 1").unwrap(), "1");
    }

    #[test]
    fn bad_data_ends_with_its_cause() {
        for (source, cause) in [
            ("const DATA = {\n  a: 1 2 };", "data.js:2"),
            ("const OTHER = 1;", "DATA is not defined"),
            ("for (;;) try { for (;;); } catch {}", "runs for too long"),
            ("const DATA = new Uint8Array(1e9);", "out of memory"),
            ("const DATA = (function deeper() { return deeper() + 1; })();", "stack"),
        ] {
            let error = read(source).unwrap_err();
            assert!(error.contains(cause), "{source}: {error}");
        }
    }
}
