//! The command line of opt-tool: flags, split files, diagnostics and output.
//!
//! This is the top of the tool. It may depend on every other crate under `opt-tool/`, and is the only one that
//! reads or writes files.

mod aliases;
mod chunk;
mod cli;
mod diagnostics;
mod input;
mod listing;
mod process;
mod registry;
mod watch;

use std::io;
use std::path::Path;

pub use aliases::ALIASES;
use cli::{Refusal, Settings};
use input::Input;
pub use registry::{DIALECTS, PASSES};
use relit_ir::{Name, parallel};
use relit_support::{Invocation, describe_io_error, replace_file};

/// The input has errors, a pass failed, or a file could not be read or written.
const FAILURE: u8 = 1;
/// The command line was refused, so nothing ran. lit can tell this from a failure that a test expects.
const USAGE: u8 = 2;

/// The first bytes of MLIR's binary format.
const BYTECODE_MAGIC: &[u8] = b"ML\xefR";

/// Runs opt-tool.
pub fn run(call: &mut Invocation) -> u8 {
    let outcome = match Settings::parse(call.args) {
        Ok(settings) => stacker::grow(parallel::STACK_SIZE, || match settings.is_on("mlir-disable-threading") {
            true => parallel::without_threads(|| dispatch(call, &settings)),
            false => dispatch(call, &settings),
        }),
        Err(Refusal::Information(text)) => print(call, &text),
        Err(Refusal::Mistake(message)) => {
            let _ = writeln!(call.stderr, "opt-tool: error: {message}");
            return USAGE;
        }
    };
    outcome.unwrap_or_else(|error| {
        if error.kind() != io::ErrorKind::BrokenPipe {
            let _ = writeln!(call.stderr, "opt-tool: error: {}", describe_io_error(&error));
        }
        FAILURE
    })
}

fn print(call: &mut Invocation, text: &str) -> io::Result<u8> {
    call.stdout.write_all(text.as_bytes()).map(|()| 0)
}

/// Says what was being done to which file when `error` came.
fn in_context(doing: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {doing} '{}': {}", path.display(), describe_io_error(error)))
}

fn dispatch(call: &mut Invocation, settings: &Settings) -> io::Result<u8> {
    if settings.is_on("list-passes") {
        return print(call, &listing::passes());
    }
    if settings.is_on("show-dialects") {
        return print(call, &listing::dialects());
    }
    if let Some(folder) = settings.path("link-aliases") {
        return aliases::link_aliases(&call.resolve(folder))
            .map(|()| 0)
            .map_err(|error| in_context("link into", folder, &error));
    }
    if settings.is_on("dump-pass-pipeline") {
        writeln!(call.stderr, "Pass Manager with {} passes:\n{}\n", settings.pipeline.stages.len(), settings.pipeline)?;
    }

    let standard = Path::new("-");
    let (input_path, output_path) =
        (settings.path("input").unwrap_or(standard), settings.path("o").unwrap_or(standard));
    let bytes = call.read_input(input_path).map_err(|error| in_context("open input file", input_path, &error))?;
    let name =
        if input_path == standard { "<stdin>".into() } else { Name::new(input_path.as_os_str().as_encoded_bytes()) };
    if bytes.starts_with(BYTECODE_MAGIC) {
        return Err(io::Error::other(format!(
            "'{name}' is MLIR bytecode, and opt-tool reads only text; `mlir-opt FILE` converts it"
        )));
    }
    let input = Input::new(name, &bytes);

    let mut succeeded = false;
    if output_path == standard {
        succeeded = process::process(settings, &input, call.stdout, call.stderr)?;
        call.stdout.flush()?;
    } else {
        // A run that fails leaves the file as it was.
        let written = replace_file(&call.resolve(output_path), |out| {
            succeeded = process::process(settings, &input, out, call.stderr)?;
            if succeeded { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
        });
        if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::Interrupted) {
            return Err(in_context("write output file", output_path, &error));
        }
    }
    Ok(if succeeded { 0 } else { FAILURE })
}
