//! Help with tests beyond their verdicts: explaining, repairing, linting and watching.

pub mod chunks;
mod errors;
pub mod explain;
mod functions;
pub mod lint;
mod reproduce;
pub mod saved_form;
pub mod update;
pub mod watch;

use std::path::{Path, PathBuf};

use relit_filecheck::tools::FileCheckArgs;

use relit_support::cannot;

use crate::execute::create_parent;
use crate::paths;
use crate::shell::Record;

/// Writes a variant of a test among its scratch files, under the test's own name, to be run as `%s`.
fn write_variant(temp_base: &Path, kind: &str, content: &[u8]) -> Result<PathBuf, String> {
    let path = paths::with_suffix(temp_base, kind).join(temp_base.file_name().unwrap_or_default());
    create_parent(&path)?;
    std::fs::write(&path, content).map_err(|error| cannot("write", &path, &error))?;
    Ok(path)
}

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
