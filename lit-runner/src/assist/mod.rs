//! Help with tests beyond their verdicts: explaining, reducing, repairing, mutating, linting and watching.

mod changes;
mod chunks;
mod errors;
pub mod explain;
pub mod lint;
pub mod mutate;
pub mod repeat;
mod reproduce;
pub mod triage;
pub mod update;
pub mod watch;

use std::path::PathBuf;

use relit_filecheck::tools::FileCheckArgs;

use crate::error::FileError;
use crate::execute::Unresolved;
use crate::script::ScriptError;
use crate::shell::Record;

/// Lint and repair give their reasons as text for people, and quote these errors in them.
macro_rules! quotable {
    ($($error:ty),*) => {
        $(impl From<$error> for String {
            fn from(error: $error) -> String {
                error.to_string()
            }
        })*
    };
}
quotable!(FileError, ScriptError, Unresolved);

const NEEDS_BASH: &str = "the RUN lines need bash itself, where lit cannot see what each command prints";

/// What a FileCheck command was given.
struct CheckedInput<'a> {
    options: relit_filecheck::Options,
    check_path: PathBuf,
    checks: &'a [u8],
    /// `None` for a pipe.
    input_path: Option<PathBuf>,
    input: &'a [u8],
}

impl<'a> CheckedInput<'a> {
    /// `None` for any other command, and for a FileCheck that is meant to fail.
    fn of(record: &'a Record) -> Option<Self> {
        if record.negated || !crate::shell::is_file_check(&record.args[0]) {
            return None;
        }
        let args = FileCheckArgs::parse(&record.args, record.file_check_flags.as_deref()).ok()?;
        let check_file = args.check_file?;
        let (checks, input) = (record.content_of(&check_file)?, record.content_of(&args.input_file)?);
        let is_stdin = args.input_file.as_os_str() == "-";
        Some(CheckedInput {
            options: relit_filecheck::Options { perl_escapes: record.is_python_file_check, ..args.options },
            check_path: record.resolve(check_file),
            checks,
            input_path: if is_stdin { record.redirected_input.clone() } else { Some(record.resolve(args.input_file)) },
            input,
        })
    }

    /// Its input, if that is text.
    fn text(&self) -> Option<&'a str> {
        str::from_utf8(self.input).ok().filter(|text| !text.contains('\0'))
    }
}
