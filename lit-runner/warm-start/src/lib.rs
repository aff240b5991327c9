//! Starts a program once, stops it just before `main`, and forks it for each command.
//!
//! Most of a short compiler run goes to loading libraries and running their constructors. A *parent* is a process that
//! has done that, and is held there by the library in `preload/`. Its forks are children of the caller, in the caller's
//! process group, so they are waited for and signalled like any other.
//!
//! [`WarmStart::start`] either gives such a process or has run nothing of the command, which the caller then starts
//! *cold*, in the usual way. Without Linux and glibc it is always cold.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::fd::BorrowedFd;
use std::path::Path;

use rustix::fs::Mode;

#[cfg_attr(can_start_warm, path = "linux/mod.rs")]
#[cfg_attr(not(can_start_warm), path = "elsewhere.rs")]
mod system;

pub use system::WarmStart;

/// A command to start.
pub struct Launch<'a> {
    /// An absolute path.
    pub program: &'a Path,
    /// With the program's name first.
    pub args: &'a [OsString],
    pub env: &'a BTreeMap<OsString, OsString>,
    pub folder: &'a Path,
    pub streams: [BorrowedFd<'a>; 3],
    /// `None` for the caller's.
    pub umask: Option<Mode>,
    /// Whether the user asked for this program. Others start warm if they are built on LLVM, and called often.
    pub is_named: bool,
}

pub struct Settings {
    /// How many forks of this process will start programs side by side. They divide the memory for parents.
    pub workers: usize,
    /// How many tests they will run in all.
    pub tests: usize,
    /// The variables in which commands may differ and still share a parent. The parent does not get them.
    pub per_test_variables: &'static [&'static str],
    /// Told, once, why a program that was to start warm will not.
    pub on_refusal: fn(&Path, &str),
}
