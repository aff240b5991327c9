//! Workers, and the trees of processes below them.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group};

use super::signals;

/// Runs `body` in a copy of this process that leads a process group of its own. No other thread may be running.
pub fn fork_group_leader(body: impl FnOnce()) -> io::Result<Pid> {
    // SAFETY: with one thread, the child is a whole and consistent copy. It never returns to the caller's code.
    let child = match unsafe { libc::fork() } {
        ..0 => return Err(io::Error::last_os_error()),
        pid => Pid::from_raw(pid),
    };
    // Both sides do this, so that it has happened whichever runs first.
    _ = rustix::process::setpgid(child, child);
    if let Some(child) = child {
        return Ok(child);
    }
    signals::become_worker();
    // Keep orphans in our tree, where they can be found, and do not outlive a runner that was killed outright.
    adopt_orphans(true);
    #[cfg(target_os = "linux")]
    {
        _ = rustix::process::set_parent_process_death_signal(Some(signals::ORPHANED));
    }
    body();
    // SAFETY: this takes no memory. `exit` would run the runner's exit handlers.
    unsafe { libc::_exit(0) }
}

/// Everything below `pid`, even if it has left the process group. Only Linux can list those.
fn descendants(pid: Pid) -> Vec<Pid> {
    let mut found = vec![pid];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        for task in std::fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = std::fs::read_to_string(task.path().join("children")).unwrap_or_default();
            found.extend(children.split(' ').filter_map(|child| Pid::from_raw(child.parse().ok()?)));
        }
        next += 1;
    }
    found.split_off(1)
}

pub fn signal_descendants(pid: Pid, signal: Signal) {
    descendants(pid).into_iter().for_each(|child| _ = kill_process(child, signal));
}

/// Signals the group that `pid` leads, and what has left it.
pub fn signal_group(pid: Pid, signal: Signal) {
    // The leader goes first, so that it knows why its children end. But once it is dead they cannot be listed.
    let below = descendants(pid);
    _ = kill_process_group(pid, signal);
    below.into_iter().for_each(|child| _ = kill_process(child, signal));
}

/// Kills the group that our child `pid` leads, and says how the leader ended.
pub fn kill_group(pid: Pid) -> ExitStatus {
    // What is below it comes to us to be collected, so that none of it is still there when we return.
    adopt_orphans(true);
    let mut killed = descendants(pid);
    killed.retain(|&child| kill_process(child, Signal::KILL).is_ok());
    _ = kill_process_group(pid, Signal::KILL);
    let status = wait_for(pid).unwrap_or_default();
    killed.into_iter().for_each(|child| _ = wait_for(child));
    adopt_orphans(false);
    status
}

/// Only Linux can.
fn adopt_orphans(adopts: bool) {
    #[cfg(target_os = "linux")]
    {
        _ = rustix::process::set_child_subreaper(adopts.then(rustix::process::getpid));
    }
    #[cfg(not(target_os = "linux"))]
    let _ = adopts;
}

pub fn wait_for(child: Pid) -> io::Result<ExitStatus> {
    let ended = rustix::io::retry_on_intr(|| rustix::process::waitpid(Some(child), WaitOptions::empty()))?;
    Ok(ExitStatus::from_raw(ended.map_or(0, |(_, status)| status.as_raw())))
}

/// Kills what has stopped below `pid` to wait for the terminal, as an interactive shell does. It would wait for ever.
pub fn end_those_stopped_by_terminal(pid: Pid) {
    let is_waiting = |child: &Pid| {
        let stat = std::fs::read_to_string(format!("/proc/{child}/stat")).unwrap_or_default();
        // Fields 3 and 52: the state, and the signal that stopped the process.
        let mut fields = stat.rsplit_once(')').unwrap_or_default().1.split_whitespace();
        let (state, signal) = (fields.next(), fields.nth(48).and_then(|it| Signal::from_named_raw(it.parse().ok()?)));
        state == Some("T") && matches!(signal, Some(Signal::TTIN | Signal::TTOU))
    };
    descendants(pid).into_iter().filter(is_waiting).for_each(|child| _ = kill_process(child, Signal::KILL));
}

/// A descriptor that becomes readable when `child` ends. Only Linux has one.
pub fn exit_notice(child: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(child, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    {
        let _ = child;
        None
    }
}

/// Collects the background children that have ended since the last test.
pub fn reap_orphans() {
    while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
}

/// The most memory that this process has held, in bytes.
pub fn peak_memory() -> u64 {
    // SAFETY: `rusage` is plain data, which the call fills in. rustix lacks the call.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 }
}
