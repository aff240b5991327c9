//! The `FileCheck` program.

use std::io::{BufWriter, Write};
use std::path::Path;

use relit_support::{Invocation, describe_io_error};

use super::command_line;
use super::file_check_args::{DumpWhen, FileCheckArgs, NO_VERDICT};
use crate::diagnostic::{Diagnostic, Terminal};
use crate::parse::blocks::STRAY_BRACKET;
use crate::parse::validate_prefixes;
use crate::report::{Report, write_dump_help};
use crate::{CheckFile, Error, Outcome, RunOptions, Source, explain};

const MISMATCH: u8 = 1;

/// The input may well match, so `not` must not take this for a mismatch. Like LLVM's, it refuses to invert 126.
pub const GAVE_UP: u8 = 126;

/// `FileCheck [options] <check-file>`
pub fn file_check(invocation: &mut Invocation) -> u8 {
    let words = command_line::expand_response_files(invocation);
    let mut args = match FileCheckArgs::parse(&words, invocation.env.get("FILECHECK_OPTS").as_deref()) {
        Ok(args) => args,
        Err(exit) => return exit.report(invocation),
    };
    let env = invocation.env;
    let wants_color = |is_terminal| args.color.unwrap_or_else(|| env.wants_color(is_terminal));
    // A stream that cannot be written to changes no verdict, so write errors are dropped throughout.
    if args.dump_when == DumpWhen::Help {
        _ = write_dump_help(&mut Terminal {
            colored: wants_color(invocation.stdout_is_terminal),
            out: invocation.stdout,
        });
        return 0;
    }
    let colored = wants_color(invocation.stderr_is_terminal);
    let loaded = load(&mut args, invocation);
    let mut stderr = BufWriter::new(&mut *invocation.stderr);
    let terminal = &mut Terminal { out: &mut stderr, colored };
    let code = match loaded {
        Ok((checks, input)) => check(&args, &checks, &input, terminal),
        Err(error) => {
            _ = error.write(terminal);
            if let Some(advice) = explain::advice_on(&error).filter(|_| args.explain) {
                _ = writeln!(terminal.out, "{advice}");
            }
            let is_stray_bracket =
                |it: &Diagnostic| matches!(it, Diagnostic::Located { message, .. } if message == STRAY_BRACKET);
            if error.diagnostics.iter().any(is_stray_bracket) { MISMATCH } else { NO_VERDICT }
        }
    };
    _ = stderr.flush();
    code
}

fn load(args: &mut FileCheckArgs, invocation: &mut Invocation) -> Result<(CheckFile, Source), Error> {
    let check_path = args.check_file.as_deref().ok_or_else(|| Error::bare("<check-file> not specified"))?;
    validate_defines(&args.options.defines)?;
    validate_prefixes(&args.options)?;
    let text = read(invocation, check_path, "check")?;
    let checks = CheckFile::parse(display_name(check_path), text, std::mem::take(&mut args.options))?;
    let input = checks.input(display_name(&args.input_file), read(invocation, &args.input_file, "input")?);
    if input.text().is_empty() && !checks.options().allow_empty {
        let words: Vec<_> = invocation.args.iter().map(|arg| arg.to_string_lossy()).collect();
        let (name, command) = (input.name(), words.join(" "));
        return Err(Error::bare(format!("FileCheck error: '{name}' is empty.\nFileCheck command line:  {command}")));
    }
    Ok((checks, input))
}

fn validate_defines(defines: &[Vec<u8>]) -> Result<(), Error> {
    let problems = defines.iter().filter_map(|definition| {
        let missing = match memchr::memchr(b'=', definition) {
            None => "equal sign",
            Some(0) => "variable name",
            Some(_) => return None,
        };
        let definition = String::from_utf8_lossy(definition);
        Some(Diagnostic::Bare(format!("Missing {missing} in command-line definition '-D{definition}'")))
    });
    let diagnostics: Vec<_> = problems.collect();
    if diagnostics.is_empty() { Ok(()) } else { Err(Error { diagnostics }) }
}

fn read(invocation: &mut Invocation, path: &Path, role: &str) -> Result<Vec<u8>, Error> {
    invocation.read_input(path).map_err(|error| {
        Error::bare(format!("Could not open {role} file '{}': {}", path.display(), describe_io_error(&error)))
    })
}

pub(super) fn display_name(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

fn check(args: &FileCheckArgs, checks: &CheckFile, input: &Source, terminal: &mut Terminal) -> u8 {
    let run = checks.run(input, RunOptions { detail: args.detail, keep_going: false });
    if args.explain && !run.passed() {
        _ = terminal.out.write_all(checks.explain(input, terminal.colored).as_bytes());
        if args.dump_when == DumpWhen::Always {
            _ = Report::new(checks, input, &run).write_dump(terminal, &args.dump);
        }
    } else {
        let report = Report::new(checks, input, &run);
        // Remarks go into the dump, if there can be one.
        _ = report.write_messages(terminal, args.dump_when == DumpWhen::Never);
        if args.dump_when == DumpWhen::Always || (args.dump_when == DumpWhen::Fail && !run.passed()) {
            _ = report.write_dump(terminal, &args.dump);
        }
    }
    match run.failures().last() {
        None => 0,
        Some(event) if event.outcome == Outcome::TooComplex => GAVE_UP,
        Some(_) => MISMATCH,
    }
}
