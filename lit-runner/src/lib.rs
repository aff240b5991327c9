//! The lit test runner.
//!
//! `cli` reads the command line into `options`, and `session` strings the stages of a run together: `discovery` finds
//! tests under their `config`s, `selection` picks and orders them, and the `pool`'s worker processes `execute` them, by
//! way of `script` and `shell`. Each result goes to `report`. `python` serves configs and test formats that are written
//! in Python, and `assist` explains, repairs and lints tests.
//!
//! Imports run one way. `tests/layers.rs` gives the order of the modules, and holds them to it.
//!
//! This crate depends on `relit-filecheck` and the support crates. It knows opt-tool only as a [`BuiltinTool`] that
//! the program hands to `run`. Unlike the other tools it owns its process: it forks, and it handles signals.

#![deny(unsafe_code)]

mod assist;
mod cli;
mod config;
mod console;
mod discovery;
mod error;
mod execute;
mod interpreter;
mod names;
mod options;
#[allow(unsafe_code)]
mod os;
mod outcome;
mod paths;
mod pattern;
mod pool;
mod python;
mod reason;
mod report;
mod runtime;
mod script;
mod selection;
mod session;
mod shell;
mod suite;
mod text_file;
mod timing;
mod tools;
mod warm;

use std::path::Path;
use std::process::ExitCode;

use relit_support::Stamp;

pub use tools::BuiltinTool;

/// The whole `main` of lit. `stamp` is that of its program. `more_tools` are built in beside FileCheck, not, count
/// and split-file.
///
/// Started under the name of a built-in tool, it acts as that tool.
pub fn run(stamp: &Stamp, more_tools: &[BuiltinTool]) -> ExitCode {
    let mut tools = tools::standard_tools();
    tools.extend(more_tools);
    let called_as = std::env::args_os().next().unwrap_or_default();
    match Path::new(&called_as).file_name().and_then(|name| tools::find(&tools, name)) {
        Some(tool) => relit_support::run_as_process(|call| tool.run_as_program(call)),
        None => ExitCode::from(cli::main(stamp, &tools)),
    }
}
