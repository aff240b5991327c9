//! Help with tests beyond their verdicts: explaining, repairing, linting and watching.

pub mod chunks;
mod errors;
pub mod explain;
mod functions;
pub mod lint;
mod reproduce;
pub mod update;
pub mod watch;

use std::path::PathBuf;

use relit_filecheck::tools::FileCheckArgs;

use crate::error::FileError;
use crate::execute::Unresolved;
use crate::paths;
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

/// What a FileCheck command was given.
struct CheckedInput<'a> {
    options: relit_filecheck::Options,
    check_path: PathBuf,
    checks: &'a [u8],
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
        Some(CheckedInput {
            options: args.options,
            check_path: paths::normalize(&record.cwd.join(check_file)),
            checks,
            input,
        })
    }
}
