//! What is kept of a command, for explaining or repairing a test.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::stage::{Program, Stage};
use super::{is_file_check, is_python_file_check};

#[derive(Default)]
pub struct Record {
    /// The index of its line in the script.
    pub line: usize,
    pub args: Vec<OsString>,
    pub cwd: PathBuf,
    /// The command's own status, before any `not`.
    pub status: i32,
    pub negated: bool,
    /// Whether it failed, `not` considered, and its line did too.
    pub fails_line: bool,
    /// What FileCheck or diff read from standard input.
    pub input: Vec<u8>,
    pub redirected_input: Option<PathBuf>,
    pub stdout: String,
    pub stderr: String,
    pub is_python_file_check: bool,
    /// The value of `FILECHECK_OPTS`.
    pub file_check_flags: Option<OsString>,
    /// The files that FileCheck or diff was given, as they were then: a later line may write them again.
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

/// Whether `program` compares its input with what the test expects.
pub fn is_comparison(program: &OsStr) -> bool {
    is_file_check(program) || program == "diff"
}

impl Record {
    /// The part of a record that follows from the command alone.
    pub(super) fn new(stage: &Stage, cwd: &Path) -> Self {
        let names = stage.args[1..].iter().filter(|_| is_comparison(&stage.args[0])).map(|arg| {
            arg.to_str()
                .and_then(|arg| arg.strip_prefix('-')?.split_once('='))
                .map_or(Path::new(arg), |(_, value)| value.as_ref())
        });
        let read = |name: &Path| {
            Some((name.to_owned(), std::fs::read(Some(cwd.join(name)).filter(|path| path.is_file())?).ok()?))
        };
        Record {
            args: stage.args.clone(),
            cwd: cwd.to_owned(),
            negated: stage.is_negated(),
            redirected_input: stage.stdin.as_ref().map(|(_, path)| crate::paths::normalize(path)),
            is_python_file_check: matches!(&stage.program, Program::External(path) if is_python_file_check(path)),
            file_check_flags: stage.env.get(OsStr::new("FILECHECK_OPTS")).cloned(),
            files: names.filter_map(read).collect(),
            ..Record::default()
        }
    }

    /// The path that `name` is to this command.
    pub fn resolve(&self, name: impl AsRef<Path>) -> PathBuf {
        crate::paths::normalize(&self.cwd.join(name))
    }

    /// What the command found in a file that it was given, or for `-` on standard input.
    pub fn content_of(&self, name: &Path) -> Option<&[u8]> {
        if name == Path::new("-") || name == Path::new("/dev/stdin") {
            return Some(&self.input);
        }
        self.files.iter().find(|(other, _)| other == name).map(|(_, content)| &content[..])
    }
}
