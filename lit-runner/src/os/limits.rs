//! What `umask` and `ulimit` ask of the programs that a test starts.

use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::fs::Mode;
use rustix::process::{Resource, Rlimit, setrlimit, umask};

#[derive(Clone, Default)]
pub struct Limits {
    pub umask: Option<Mode>,
    /// `None` is no limit.
    pub resources: Vec<(Resource, Option<u64>)>,
}

impl Limits {
    pub fn is_empty(&self) -> bool {
        self.umask.is_none() && self.resources.is_empty()
    }

    pub fn apply_to(&self, command: &mut Command) {
        // A hook would cost `std` its fast way to start a program.
        if self.is_empty() {
            return;
        }
        let limits = self.clone();
        let apply = move || {
            for &(resource, amount) in &limits.resources {
                setrlimit(resource, Rlimit { current: amount, maximum: amount })?;
            }
            limits.umask.map(umask);
            Ok(())
        };
        // SAFETY: the hook allocates nothing and only makes system calls.
        unsafe { command.pre_exec(apply) };
    }
}
