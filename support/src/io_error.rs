//! Saying why a file could not be read or written.

use std::io::{self, Write};
use std::path::Path;

/// The system's words for an error, as LLVM prints them: without Rust's `(os error 2)`.
pub fn describe_io_error(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error").map_or(text.as_str(), |(words, _)| words).to_owned()
}

/// A message such as `cannot read 'a.txt': Permission denied`.
pub fn cannot(verb: &str, path: impl AsRef<Path>, error: &io::Error) -> String {
    format!("cannot {verb} '{}': {}", path.as_ref().display(), describe_io_error(error))
}

/// Aborts if `error` is a lack of memory, as any other failed allocation does. Reading and mapping report it as an
/// error instead, and the exit code that followed would satisfy `not`.
pub fn crash_if_out_of_memory(error: &io::Error) {
    if error.kind() == io::ErrorKind::OutOfMemory {
        _ = io::stderr().write_all(b"out of memory\n");
        std::process::abort();
    }
}
