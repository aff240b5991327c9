//! The operating system's calls that `std` lacks.
//!
//! All of this crate's `unsafe` is here. It is what rustix leaves to libc, which is signal handlers and `fork`, and
//! the shared mapping and the hook before `exec`, which are unsafe by nature.

mod limits;
mod note;
mod processes;
mod signals;

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
pub use rustix::process::{Pid, Signal};

pub use limits::Limits;
pub use note::SharedNote;
pub use processes::{
    end_those_stopped_by_terminal, exit_notice, fork_group_leader, kill_group, peak_memory, reap_orphans,
    signal_descendants, signal_group, wait_for,
};
pub use signals::{Suspension, catch_interruptions, exit_code_for, interruption, interruption_fd};

/// Waits until one of `fds` can be read or is closed, and says which. A signal may end the wait early.
pub fn poll(fds: &[Option<BorrowedFd>], timeout: Option<Duration>) -> io::Result<Vec<bool>> {
    let mut entries: Vec<PollFd> = fds.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
    match rustix::event::poll(&mut entries, timeout.and_then(|timeout| timeout.try_into().ok()).as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut events = entries.iter().map(|entry| !entry.revents().is_empty());
    Ok(fds.iter().map(|fd| fd.is_some() && events.next() == Some(true)).collect())
}

pub fn may_write(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}

/// Sends `message` with a copy of `fd` attached.
pub fn send_with_fd(socket: &UnixStream, message: &[u8], fd: BorrowedFd) -> io::Result<()> {
    let (mut space, fds) = ([MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))], [fd]);
    let mut attached = SendAncillaryBuffer::new(&mut space);
    attached.push(SendAncillaryMessage::ScmRights(&fds));
    rustix::net::sendmsg(socket, &[IoSlice::new(message)], &mut attached, SendFlags::empty())?;
    Ok(())
}
