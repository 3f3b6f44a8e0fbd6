//! Checks anyone's JavaScript without running it.

use rquickjs::{CatchResultExt, CaughtError, Context, Ctx, Module};

use crate::{DATA_POLLS, Script, ScriptError, bounded_runtime};

/// The scripts of one page. Classic scripts share their globals, so a name declared twice is an error too.
pub struct SyntaxCheck(Context);

impl SyntaxCheck {
    pub fn new() -> Result<Self, ScriptError> {
        Ok(Self(Context::full(&bounded_runtime(DATA_POLLS)?)?))
    }

    pub fn script(&self, path: &str, source: &str) -> Result<(), ScriptError> {
        let source = source.strip_prefix("#!").map_or(source.to_owned(), |rest| format!("//{rest}"));
        // The whole script is parsed and its globals are declared before its first statement runs.
        self.check(|ctx| Script { path, source: format!("throw 0;{source}").as_bytes() }.run(ctx))
    }

    pub fn module(&self, path: &str, source: &str) -> Result<(), ScriptError> {
        self.check(|ctx| Module::declare(ctx.clone(), path, source).map(drop))
    }

    /// Any other error, such as an import that is not there, comes after parsing.
    fn check(&self, compile: impl FnOnce(&Ctx<'_>) -> rquickjs::Result<()>) -> Result<(), ScriptError> {
        self.0.with(|ctx| match compile(&ctx).catch(&ctx) {
            Err(CaughtError::Exception(error))
                if error.get::<_, String>("name").is_ok_and(|name| name == "SyntaxError") =>
            {
                Err(CaughtError::Exception(error).into())
            }
            _ => Ok(()),
        })
    }
}
