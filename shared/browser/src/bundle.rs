//! Joins the driver's ES modules into one script.
//!
//! They cannot be loaded as modules, because each load of a game needs their state anew. Only
//! `import { a, b } from "./earlier.js"` and `export` before a declaration are understood.

use std::sync::LazyLock;

use regex::Regex;

macro_rules! modules {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../driver/", $name, ".js")))),*] };
}

/// Each may import only from those before it.
pub(crate) const MODULES: &[(&str, &str)] = modules![
    "stage",
    "hash",
    "clock",
    "faults",
    "loads",
    "calls",
    "time",
    "random",
    "dom",
    "assets",
    "storage",
    "messages",
    "workers",
    "audio",
    "animations",
    "observers",
    "manners",
    "drawing",
    "canvas2d",
    "uniforms",
    "webgl",
    "ticks",
    "keys",
    "input",
    "looks",
    "affordances",
    "iterplay",
    "contract",
    "phaser",
    "watcher",
    "play",
    "policy",
    "holds",
    "turns",
    "boot",
    "rollout-scene",
    "rollout-wire",
    "rollout",
    "film-rects",
    "film-pixels",
    "film-survey",
    "film-camera",
    "film-slate",
    "film-encoder",
    "film",
];

/// Defines `createDriver(settings)` in the stage page.
pub(crate) static DRIVER: LazyLock<String> = LazyLock::new(|| bundle(MODULES));

pub(crate) fn bundle(modules: &[(&str, &str)]) -> String {
    let import =
        Regex::new(r#"(?m)^import (\{[^}]*\}) from "\./([a-z0-9-]+)\.js";"#).expect("a valid pattern");
    let export = Regex::new(r"(?m)^export ((?:const|class|function|async function) ([A-Za-z0-9_]+))")
        .expect("a valid pattern");
    let mut script =
        String::from("globalThis.createDriver = (driverSettings) => { 'use strict'; const modules = {};\n");
    for (name, source) in modules {
        let exported: Vec<_> = export.captures_iter(source).map(|found| found[2].to_owned()).collect();
        let source = import.replace_all(source, r#"const $1 = modules["$2"];"#);
        let source = export.replace_all(&source, "$1");
        script += &format!(
            "modules['{name}'] = (() => {{\n{source}\nreturn {{ {} }}; }})();\n",
            exported.join(", ")
        );
    }
    script + "return modules.calls.driver; };\n//# sourceURL=playproof-driver"
}
