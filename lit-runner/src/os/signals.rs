//! The signals that end or suspend a run.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

use rustix::process::{Signal, getpid, kill_current_process_group, kill_process};

static INTERRUPTION: AtomicI32 = AtomicI32::new(0);
static IS_SUSPENSION_DUE: AtomicBool = AtomicBool::new(false);
static WAKE: OnceLock<(PipeReader, PipeWriter)> = OnceLock::new();
/// A worker has the runner's pipe too, and must leave it alone.
static IS_WORKER: AtomicBool = AtomicBool::new(false);

/// What a worker gets when the runner dies.
pub(super) const ORPHANED: Signal = Signal::USR2;

#[derive(Clone, Copy)]
enum Action {
    Default,
    Ignore,
    /// The function must be safe in a handler: atomics and plain system calls only.
    Call(extern "C" fn(libc::c_int)),
}

/// Returns whether the signal was ignored until now.
fn on(signal: Signal, action: Action) -> bool {
    let handler = match action {
        Action::Default => libc::SIG_DFL,
        Action::Ignore => libc::SIG_IGN,
        Action::Call(function) => function as libc::sighandler_t,
    };
    // SAFETY: every handler is in this file, and keeps to what `Action::Call` says.
    unsafe { libc::signal(signal.as_raw(), handler) == libc::SIG_IGN }
}

/// Leaves a signal ignored that `nohup` or a shell has made so.
fn unless_ignored(signal: Signal, action: Action) {
    if on(signal, action) {
        on(signal, Action::Ignore);
    }
}

fn wake_pipe() -> Option<&'static (PipeReader, PipeWriter)> {
    WAKE.get().filter(|_| !IS_WORKER.load(Relaxed))
}

extern "C" fn note_interruption(signal: libc::c_int) {
    if let (0, Some((_, writer))) = (INTERRUPTION.swap(signal, Relaxed), wake_pipe()) {
        _ = (&*writer).write(&[0]);
    }
}

extern "C" fn note_suspension(_: libc::c_int) {
    IS_SUSPENSION_DUE.store(true, Relaxed);
}

extern "C" fn end_own_group(_: libc::c_int) {
    _ = kill_current_process_group(Signal::KILL);
}

/// From now on the signals by which people and CI systems end a job are noted instead of ending the process.
pub fn catch_interruptions() -> io::Result<()> {
    _ = WAKE.set(io::pipe()?);
    for signal in [Signal::INT, Signal::TERM] {
        on(signal, Action::Call(note_interruption));
    }
    for signal in [Signal::HUP, Signal::QUIT, Signal::ALARM, Signal::XCPU, Signal::USR1] {
        unless_ignored(signal, Action::Call(note_interruption));
    }
    Ok(())
}

/// The signal that asked this process to stop.
pub fn interruption() -> Option<Signal> {
    Signal::from_named_raw(INTERRUPTION.load(Relaxed))
}

/// Becomes readable at an interruption.
pub fn interruption_fd() -> Option<BorrowedFd<'static>> {
    wake_pipe().map(|(reader, _)| reader.as_fd())
}

/// What a shell reports of a process that `signal` ended.
pub fn exit_code_for(signal: Signal) -> u8 {
    128 + signal.as_raw() as u8
}

pub(super) fn become_worker() {
    IS_WORKER.store(true, Relaxed);
    on(ORPHANED, Action::Call(end_own_group));
    unless_ignored(Signal::TSTP, Action::Default);
    // A worker's group is in the background, where using the terminal would stop it. With these ignored, which its
    // programs inherit, a write or a change of mode goes through and a read fails.
    on(Signal::TTOU, Action::Ignore);
    on(Signal::TTIN, Action::Ignore);
}

/// While this lives, Ctrl-Z is noted instead of stopping the process, so that the tests can be stopped first.
pub struct Suspension(());

impl Suspension {
    pub fn defer() -> Self {
        unless_ignored(Signal::TSTP, Action::Call(note_suspension));
        Suspension(())
    }

    pub fn is_due(&self) -> bool {
        IS_SUSPENSION_DUE.swap(false, Relaxed)
    }

    /// Stops this process, and returns once it is continued.
    pub fn stop(&self) {
        on(Signal::TSTP, Action::Default);
        _ = kill_process(getpid(), Signal::TSTP);
        on(Signal::TSTP, Action::Call(note_suspension));
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        unless_ignored(Signal::TSTP, Action::Default);
    }
}
