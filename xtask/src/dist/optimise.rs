//! Makes a WebAssembly module small, as gzip measures it.

use std::ops::Range;

use anyhow::Result;
use wasm_encoder::{NameMap, NameSection, Section};
use wasmparser::{Parser, Payload};
use xshell::Shell;

use super::order::alike_together;
use crate::{at_once::at_once, toolchain::Toolchain};

/// What Rust's target turns on by default.
const FEATURES: [&str; 6] =
    ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext"];
const PASSES: [&str; 9] = [
    // Small functions that repeat themselves compress best.
    "--one-caller-inline-max-function-size=20",
    "--skip-pass=local-cse",
    "--skip-pass=merge-similar-functions",
    // The lowest addresses are the far end of the stack.
    "--low-memory-unused",
    "--strip-debug",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
];

/// All at once, since the wasm-opt of npm uses one core.
pub fn optimise(sh: &Shell, tools: &Toolchain, modules: &[&str]) -> Result<()> {
    // Installs it once, and not in each thread.
    tools.wasm_opt(sh)?.arg("--version").read()?;
    at_once(sh, modules, |sh, module| one(sh, tools, module))
}

fn one(sh: &Shell, tools: &Toolchain, module: &str) -> Result<()> {
    let run = |passes: &[&str]| -> Result<()> {
        let wasm_opt = tools.wasm_opt(sh)?.args(FEATURES.map(|feature| format!("--enable-{feature}")));
        Ok(wasm_opt.args(passes).arg("-o").args([module, module]).run()?)
    };
    run(&PASSES)?;
    sh.write_file(module, named_by_place(sh.read_binary_file(module)?)?)?;
    run(&["--reorder-functions-by-name", "--shrink-level=2", "--strip-debug"])
}

/// The module with each function named by where it should stand, which is how wasm-opt can be given an order.
fn named_by_place(mut module: Vec<u8>) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::<Range<usize>>::new());
    for payload in Parser::new(0).parse_all(&module) {
        match payload? {
            // The glue lends nothing but functions.
            Payload::ImportSection(imports) => imported = imports.count(),
            Payload::CodeSectionEntry(body) => bodies.push(body.range()),
            _ => {}
        }
    }
    let order = alike_together(&bodies.into_iter().map(|body| &module[body]).collect::<Vec<_>>());
    let mut places: Vec<_> = order.into_iter().zip(0..).collect();
    places.sort_unstable();
    let mut names = NameMap::new();
    (imported..).zip(places).for_each(|(index, (_, place))| names.append(index, &format!("f{place:05}")));
    let mut section = NameSection::new();
    section.functions(&names);
    section.append_to(&mut module);
    Ok(module)
}
