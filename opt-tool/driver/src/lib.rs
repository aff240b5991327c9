//! The command line of opt-tool: flags, split files, diagnostics and output.
//!
//! This is the top of the tool. It may depend on every other crate under `opt-tool/`, and is the only one that
//! reads or writes files.

mod aliases;
mod bytecode;
mod chunk;
mod cli;
mod command;
mod convert;
mod diagnostics;
mod diff;
mod distance;
mod evaluate;
mod files;
mod flag;
mod hlo_text;
mod input;
mod listing;
mod model_files;
mod pipelines;
mod process;
mod quoted_module;
mod reduce;
mod registry;
mod summary;
mod tensorflow_import;
mod trace;
mod translations;
mod watch;

use std::io;

pub use aliases::ALIASES;
use cli::{Refusal, Settings};
use input::Input;
use model_files::Loaded;
pub use registry::{DIALECTS, PASSES};
use relit_ir::parallel;
use relit_support::{Invocation, describe_io_error};

/// The input has errors, a pass failed, or a file could not be read or written.
const FAILURE: u8 = 1;
/// The command line was refused, so nothing ran. lit can tell this from a failure that a test expects.
pub const USAGE: u8 = 2;

/// Runs opt-tool.
pub fn run(call: &mut Invocation) -> u8 {
    let environment_flags = call.env.get("OPT_TOOL_OPTS").unwrap_or_default();
    let outcome = match Settings::parse(&aliases::expand(call.args), &environment_flags, call.cwd) {
        Ok(mut settings) => settings.read_inputs(call).and_then(|()| {
            stacker::grow(parallel::STACK_SIZE, || match settings.is_on("mlir-disable-threading") {
                true => parallel::without_threads(|| dispatch(call, &settings)),
                false => dispatch(call, &settings),
            })
        }),
        Err(Refusal::Information(text)) => print(call, &text),
        Err(Refusal::Mistake(message)) => {
            let _ = writeln!(call.stderr, "opt-tool: error: {message}");
            return USAGE;
        }
    };
    outcome.unwrap_or_else(|error| {
        complain(call, &error);
        FAILURE
    })
}

/// A closed pipe ends the run quietly.
fn complain(call: &mut Invocation, error: &io::Error) {
    if error.kind() != io::ErrorKind::BrokenPipe {
        let _ = writeln!(call.stderr, "opt-tool: error: {}", describe_io_error(error));
    }
}

fn print(call: &mut Invocation, text: &str) -> io::Result<u8> {
    call.stdout.write_all(text.as_bytes()).map(|()| 0)
}

/// Transformed IR may take the place of its input. A diff, a description or a report may not.
fn check_report_paths(call: &Invocation, settings: &Settings) -> io::Result<()> {
    let compared = ["read-ir-dump", "diff-with"].into_iter().filter_map(|flag| settings.path(flag));
    let mut files: Vec<_> = compared.chain([settings.input()]).collect();
    let describes = call.args.first().is_some_and(|name| translations::describer(settings, name.as_ref()).is_some());
    if files.len() > 1 || describes || settings.is_on("summary") || reduce::is_wanted(settings) {
        files::check_report_path(call, settings.output(), &files)?;
    }
    files.push(settings.output());
    let mut reports = ["ir-report", "log-patterns"].into_iter().filter_map(|flag| settings.path(flag));
    reports.try_for_each(|report| files::check_report_path(call, report, &files))
}

fn dispatch(call: &mut Invocation, settings: &Settings) -> io::Result<u8> {
    if let Err(error) = check_report_paths(call, settings) {
        complain(call, &error);
        return Ok(USAGE);
    }
    if settings.is_on("list-passes") {
        print(call, &listing::passes())
    } else if settings.is_on("list-upstream-faults") {
        print(call, &listing::upstream_faults())
    } else if let Some(log) = settings.path("list-unfired-patterns") {
        let (_, log) = files::read(call, log)?;
        print(call, &listing::unfired_patterns(&String::from_utf8_lossy(&log)))
    } else if settings.is_on("print-pass-reference") {
        print(call, &listing::pass_reference())
    } else if let Some(script) = settings.completions() {
        call.stdout.write_all(&script).map(|()| 0)
    } else if settings.is_on("show-dialects") {
        print(call, &listing::dialects())
    } else if let Some(folder) = settings.path("link-aliases") {
        let linked = aliases::link_aliases(&call.resolve(folder));
        linked.map(|()| 0).map_err(|error| files::in_context("link into", folder, &error))
    } else if reduce::is_wanted(settings) {
        reduce::reduce(call, settings)
    } else if let Some(log) = settings.path("read-ir-dump") {
        diff::read_dump(call, settings, log)
    } else if let Some(other) = settings.path("diff-with") {
        Ok(diff::compare(call, settings, other))
    } else if let Some(describe) = call.args.first().and_then(|name| translations::describer(settings, name.as_ref())) {
        let (_, bytes) = files::read(call, settings.input())?;
        let described = files::write(call, settings.output(), |out, _| describe(&bytes, out).map(|()| true));
        described.map(|_| 0).map_err(|error| files::in_context("translate", settings.input(), &error))
    } else {
        transform_file(call, settings)
    }
}

fn transform_file(call: &mut Invocation, settings: &Settings) -> io::Result<u8> {
    if settings.is_on("dump-pass-pipeline") {
        writeln!(call.stderr, "Pass Manager with {} passes:\n{}\n", settings.pipeline.stages.len(), settings.pipeline)?;
    }
    let loaded = Loaded::read(call, settings, settings.input())?;
    let style = diff::style(call, settings, call.stderr_is_terminal);
    bytecode::version_line(settings, &loaded.content).map(|line| print(call, &line)).transpose()?;
    let mut outcome = process::Outcome::default();
    files::write(call, settings.output(), |out, stderr| {
        outcome = process::process(settings, &Input::of(&loaded), style, out, stderr)?;
        Ok(outcome.exit_code() == 0)
    })?;
    diff::write_report(call, settings, settings.input(), &outcome.steps)?;
    if let Some(log) = settings.path("log-patterns") {
        files::append(call, log, &outcome.fired.iter().flat_map(|path| [path, "\n"]).collect::<String>())?;
    }
    for (path, bytes) in &outcome.files {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(call.resolve(folder)).map_err(|error| files::in_context("create", folder, &error))?;
        files::check_report_path(call, path, &[settings.input(), settings.output()])?;
        files::write(call, path, |out, _| out.write_all(bytes).map(|()| true))?;
    }
    Ok(outcome.exit_code())
}
