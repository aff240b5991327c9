//! The operating system's calls that `std` lacks: signals, `poll`, `fork`, limits, and ending a tree of processes.
//!
//! All of this crate's `unsafe` is here.

use std::io::{self, PipeReader};
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, AtomicU8, Ordering::Relaxed};
use std::time::Duration;

pub type Pid = libc::pid_t;

static INTERRUPTION: AtomicI32 = AtomicI32::new(0);
static WAKE_WRITER: AtomicI32 = AtomicI32::new(-1);
static WAKE_READER: OnceLock<PipeReader> = OnceLock::new();

extern "C" fn note_interruption(signal: libc::c_int) {
    if INTERRUPTION.swap(signal, Relaxed) == 0 {
        // SAFETY: `write` may be called from a signal handler, and fails harmlessly on -1.
        unsafe { libc::write(WAKE_WRITER.load(Relaxed), [0u8].as_ptr().cast(), 1) };
    }
}

extern "C" fn end_own_group(_: libc::c_int) {
    // SAFETY: `kill` may be called from a signal handler.
    unsafe { libc::kill(0, libc::SIGKILL) };
}

fn handle(signal: libc::c_int, handler: extern "C" fn(libc::c_int)) -> libc::sighandler_t {
    // SAFETY: both handlers only touch atomics and make calls that are safe in a handler.
    unsafe { libc::signal(signal, handler as libc::sighandler_t) }
}

/// From now on Ctrl-C, SIGTERM and a hang-up are noted instead of ending the process.
pub fn catch_interruptions() -> io::Result<()> {
    let (reader, writer) = io::pipe()?;
    WAKE_WRITER.store(writer.into_raw_fd(), Relaxed);
    WAKE_READER.get_or_init(|| reader);
    handle(libc::SIGINT, note_interruption);
    handle(libc::SIGTERM, note_interruption);
    if handle(libc::SIGHUP, note_interruption) == libc::SIG_IGN {
        // SAFETY: this only restores what `nohup` asked for.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
    Ok(())
}

/// The signal that asked this process to stop.
pub fn interruption() -> Option<i32> {
    Some(INTERRUPTION.load(Relaxed)).filter(|&signal| signal != 0)
}

/// Becomes readable at an interruption.
pub fn interruption_fd() -> Option<BorrowedFd<'static>> {
    WAKE_READER.get().filter(|_| WAKE_WRITER.load(Relaxed) >= 0).map(std::os::fd::AsFd::as_fd)
}

/// Waits until one of `fds` can be read or is closed, and says which. A signal may end the wait early.
pub fn poll(fds: &[Option<BorrowedFd>], timeout: Option<Duration>) -> io::Result<Vec<bool>> {
    let entry = |fd: &Option<BorrowedFd>| libc::pollfd {
        fd: fd.map_or(-1, |fd| fd.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    };
    let mut entries: Vec<libc::pollfd> = fds.iter().map(entry).collect();
    let milliseconds = timeout.map_or(-1, |timeout| timeout.as_micros().div_ceil(1000).try_into().unwrap_or(i32::MAX));
    // SAFETY: the pointer and length describe `entries`.
    if unsafe { libc::poll(entries.as_mut_ptr(), entries.len() as libc::nfds_t, milliseconds) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(entries.iter().map(|entry| entry.revents != 0).collect())
}

/// Runs `body` in a copy of this process that leads a process group of its own. No other thread may be running.
pub fn fork_group_leader(body: impl FnOnce()) -> io::Result<Pid> {
    // SAFETY: with one thread, the child is a whole and consistent copy. It never returns to the caller's code.
    unsafe {
        let pid = libc::fork();
        if pid < 0 {
            return Err(io::Error::last_os_error());
        }
        // Both sides do this, so that it has happened whichever runs first.
        libc::setpgid(pid, pid);
        if pid > 0 {
            return Ok(pid);
        }
        WAKE_WRITER.store(-1, Relaxed);
        handle(libc::SIGUSR2, end_own_group);
        #[cfg(target_os = "linux")]
        {
            // Keep orphans in our tree, where they can be found, and do not outlive a runner that was killed outright.
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGUSR2);
        }
        body();
        libc::_exit(0)
    }
}

pub fn signal(pid: Pid, signal: libc::c_int) {
    // SAFETY: `kill` touches no memory.
    unsafe { libc::kill(pid, signal) };
}

/// Sends a signal to everything below `pid`, even if it has left the process group. Only Linux can list those.
pub fn signal_descendants(pid: Pid, number: libc::c_int) {
    let mut found = vec![pid];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        for task in std::fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = std::fs::read_to_string(task.path().join("children")).unwrap_or_default();
            found.extend(children.split(' ').filter_map(|child| child.parse::<Pid>().ok()));
        }
        next += 1;
    }
    found[1..].iter().for_each(|&child| signal(child, number));
}

/// Kills the group that our child `pid` leads, and says how the leader ended.
pub fn kill_group(pid: Pid) -> ExitStatus {
    signal_descendants(pid, libc::SIGKILL);
    signal(-pid, libc::SIGKILL);
    let mut status = 0;
    // SAFETY: `status` outlives the call.
    unsafe { libc::waitpid(pid, &mut status, 0) };
    ExitStatus::from_raw(status)
}

/// A descriptor that becomes readable when `child` ends. Only Linux has one.
pub fn exit_notice(child: &std::process::Child) -> Option<std::os::fd::OwnedFd> {
    // SAFETY: the call takes no memory, and a result that is not negative is a new descriptor of ours.
    #[cfg(target_os = "linux")]
    unsafe {
        let fd = libc::syscall(libc::SYS_pidfd_open, child.id(), 0);
        (fd >= 0).then(|| std::os::fd::FromRawFd::from_raw_fd(fd as i32))
    }
    #[cfg(not(target_os = "linux"))]
    {
        let _ = child;
        None
    }
}

/// Collects the background children that have ended since the last test.
pub fn reap_orphans() {
    // SAFETY: a null status is allowed.
    while unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } > 0 {}
}

/// The most memory that this process has held, in bytes.
pub fn peak_memory() -> u64 {
    // SAFETY: `rusage` is plain data, which the call fills in.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 }
}

pub fn may_write(path: &std::path::Path) -> bool {
    let path = std::ffi::CString::new(path.as_os_str().as_encoded_bytes()).unwrap_or_default();
    // SAFETY: the string outlives the call.
    unsafe { libc::access(path.as_ptr(), libc::W_OK) == 0 }
}

/// The width of the terminal on standard output.
pub fn terminal_width() -> usize {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request fills in a `winsize`.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) };
    if size.ws_col == 0 { 80 } else { size.ws_col.into() }
}

/// Sends `message` with a copy of `fd` attached.
pub fn send_with_fd(socket: &std::os::unix::net::UnixStream, message: &[u8], fd: BorrowedFd) -> io::Result<()> {
    let mut data = libc::iovec { iov_base: message.as_ptr().cast_mut().cast(), iov_len: message.len() };
    let mut control = [0u64; 8];
    // SAFETY: `control` is aligned for a header, and has room for one with one descriptor. All outlive the call.
    let sent = unsafe {
        let mut packet = std::mem::zeroed::<libc::msghdr>();
        (packet.msg_iov, packet.msg_iovlen) = (&raw mut data, 1);
        (packet.msg_control, packet.msg_controllen) = (control.as_mut_ptr().cast(), libc::CMSG_SPACE(4) as _);
        let header = &mut *libc::CMSG_FIRSTHDR(&packet);
        (header.cmsg_level, header.cmsg_type, header.cmsg_len) =
            (libc::SOL_SOCKET, libc::SCM_RIGHTS, libc::CMSG_LEN(4) as _);
        libc::CMSG_DATA(header).cast::<i32>().write_unaligned(fd.as_raw_fd());
        libc::sendmsg(socket.as_raw_fd(), &packet, 0)
    };
    if sent < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// A short text that a forked child writes and its parent can read, even once the child is dead.
#[derive(Clone, Copy)]
pub struct SharedNote(&'static [AtomicU8]);

impl SharedNote {
    const SIZE: usize = 8192;

    pub fn new() -> io::Result<Self> {
        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
        // SAFETY: the mapping is zeroed, never unmapped, and only reached through atomics.
        unsafe {
            match libc::mmap(std::ptr::null_mut(), Self::SIZE, protection, flags, -1, 0) {
                libc::MAP_FAILED => Err(io::Error::last_os_error()),
                start => Ok(SharedNote(std::slice::from_raw_parts(start.cast(), Self::SIZE))),
            }
        }
    }

    pub fn set(self, text: &str) {
        self.0.iter().zip(text.bytes().chain([0])).for_each(|(cell, byte)| cell.store(byte, Relaxed));
    }

    pub fn get(self) -> String {
        let bytes: Vec<u8> = self.0.iter().map(|cell| cell.load(Relaxed)).take_while(|&byte| byte != 0).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    AddressSpace,
    Stack,
    OpenFiles,
    FileSize,
}

/// What `umask` and `ulimit` ask of the programs that a test starts.
#[derive(Clone, Default)]
pub struct Limits {
    pub umask: Option<libc::mode_t>,
    pub resources: Vec<(Limit, libc::rlim_t)>,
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
            for &(limit, amount) in &limits.resources {
                let resource = match limit {
                    Limit::AddressSpace => libc::RLIMIT_AS,
                    Limit::Stack => libc::RLIMIT_STACK,
                    Limit::OpenFiles => libc::RLIMIT_NOFILE,
                    Limit::FileSize => libc::RLIMIT_FSIZE,
                };
                // SAFETY: the structure outlives the call.
                if unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: amount, rlim_max: amount }) } != 0 {
                    return Err(io::Error::last_os_error());
                }
            }
            // SAFETY: `umask` touches no memory.
            limits.umask.map(|mask| unsafe { libc::umask(mask) });
            Ok(())
        };
        // SAFETY: the hook allocates nothing and only makes system calls.
        unsafe { command.pre_exec(apply) };
    }
}
