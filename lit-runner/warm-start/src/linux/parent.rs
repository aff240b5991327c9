//! One process that waits before `main`, from lit's side.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IoSlice, Seek};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use relit_warm_preload::protocol::{Fork, Layout, MAX_TEXT, MAX_WORDS, OUR_BIND_NOW, READY, Request, SAME_UMASK};
use rustix::fs::{Mode, OFlags};
use rustix::io::retry_on_intr;
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{self, AddressFamily, RecvFlags, SendFlags, SocketFlags, SocketType};
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions};

use super::huge_pages::{self, Code, HugePages};
use super::proc::{self, Mapping, Process};
use super::{Refusal, memory_file};
use crate::Launch;

/// A program that takes longer to reach `main` may be waiting for something that only a cold start has.
const START_TIME: Duration = Duration::from_secs(10);

/// A command in the form that a parent takes.
pub struct Command<'a> {
    launch: &'a Launch<'a>,
    text: Vec<u8>,
    folder: OwnedFd,
}

impl<'a> Command<'a> {
    /// `None` if it is too long, or has a fault that a cold start should report.
    pub fn new(launch: &'a Launch<'a>) -> Option<Self> {
        let mut text = Vec::new();
        for arg in launch.args {
            text.extend([arg.as_bytes(), b"\0"].concat());
        }
        for (name, value) in launch.env {
            text.extend([name.as_bytes(), b"=", value.as_bytes(), b"\0"].concat());
        }
        let words = launch.args.len() + launch.env.len();
        if text.len() > MAX_TEXT || words > MAX_WORDS || memchr::memchr_iter(0, &text).count() != words {
            return None;
        }
        // To look up `.` takes the same permission as to enter the folder.
        let folder = rustix::fs::open(launch.folder.join("."), OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
        Some(Command { launch, text, folder })
    }
}

/// After either, nothing of the command has run.
pub enum ForkError {
    ParentDied,
    ChildGaveUp,
}

/// A child process that ends when this is dropped. Its number would not do, since the worker may have collected it.
struct Owned(OwnedFd);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = process::pidfd_send_signal(&self.0, Signal::KILL);
        let _ = retry_on_intr(|| process::waitid(WaitId::PidFd(self.0.as_fd()), WaitIdOptions::EXITED));
    }
}

pub struct Parent {
    _process: Owned,
    socket: OwnedFd,
    layout: Layout,
    memory: u64,
    /// What has yet to move to huge pages.
    code: Vec<Code>,
}

impl Parent {
    /// Runs the program up to `main`, with no arguments. Also gives the libraries that it loaded.
    ///
    /// With `binds_now` the loader looks up every function at once, which each fork would otherwise do for itself.
    pub fn start(
        launch: &Launch,
        variables: &[(&OsString, &OsString)],
        preloaded: &Path,
        binds_now: bool,
    ) -> Result<(Parent, Vec<PathBuf>), Refusal> {
        let (socket, theirs) = net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)
            .map_err(io::Error::from)?;
        let streams = [Tripwire::new("output")?, Tripwire::new("errors")?];
        // This is how a cold start is made too, so the program inherits the same signal state and descriptors.
        let mut child = std::process::Command::new(launch.program)
            .arg0(&launch.args[0])
            .env_clear()
            .envs(binds_now.then_some(("LD_BIND_NOW", OUR_BIND_NOW)))
            .envs(variables.iter().copied())
            .env("LD_PRELOAD", preloaded)
            .current_dir(launch.folder)
            .stdin(theirs)
            .stdout(streams[0].0.try_clone()?)
            .stderr(streams[1].0.try_clone()?)
            .spawn()?;
        let owned = process::pidfd_open(Pid::from_child(&child), PidfdFlags::empty()).map(Owned).or_else(|error| {
            child.kill().and_then(|()| child.wait())?;
            Err(io::Error::from(error))
        })?;

        let mut libraries = wait_until_ready(&socket)
            .ok_or("it does not reach main, or it sets a timer or changes its environment before that")?;
        // The kernel's own library has a name but no file.
        libraries.retain(|path| path != preloaded && launch.folder.join(path).exists());
        let process = Process::new(child.id());
        let mappings = process.mappings()?;
        check_forkable(child.id(), launch.folder, &streams, &mappings)?;
        let parent = Parent {
            _process: owned,
            socket,
            layout: process.layout()?,
            memory: mappings.iter().map(|mapping| mapping.private_memory).sum(),
            code: huge_pages::movable_code(&mappings, process.link("exe").as_deref()),
        };
        Ok((parent, libraries))
    }

    /// In bytes, without the files that it shares with other processes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Gives the child's process id.
    pub fn fork(&self, Command { launch, text, folder }: &Command) -> Result<i32, ForkError> {
        let request = Request::Fork(Fork {
            arguments: launch.args.len() as u64,
            variables: launch.env.len() as u64,
            umask: launch.umask.map_or(SAME_UMASK, |mask| mask.bits().into()),
            layout: self.layout,
        });
        let [stdin, stdout, stderr] = launch.streams;
        self.send(&request, text, &[stdin, stdout, stderr, folder.as_fd()]).map_err(|_| ForkError::ParentDied)?;
        // A child holds the socket until it has answered. So if that closes, there is no child.
        let mut pid = [0; size_of::<i32>()];
        match retry_on_intr(|| net::recv(&self.socket, &mut pid, RecvFlags::empty())) {
            Ok((0, _)) | Err(_) => Err(ForkError::ParentDied),
            Ok(_) if pid == [0; _] => Err(ForkError::ChildGaveUp),
            Ok(_) => Ok(i32::from_ne_bytes(pid)),
        }
    }

    /// Has the parent run its large libraries from `pages`. If another worker is busy there, a later call goes on.
    pub fn move_code(&mut self, pages: &HugePages) {
        if self.code.is_empty() {
            return;
        }
        let Some(locked) = pages.try_lock() else { return };
        for remap in std::mem::take(&mut self.code).iter().filter_map(|code| locked.copy_of(code).ok()) {
            // If the parent has died, the next fork finds that out.
            let _ = self.send(&Request::Remap(remap), &[], &[pages.as_fd()]);
        }
    }

    fn send(&self, request: &Request, text: &[u8], files: &[BorrowedFd]) -> rustix::io::Result<usize> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut attachment = net::SendAncillaryBuffer::new(&mut space);
        attachment.push(net::SendAncillaryMessage::ScmRights(files));
        let parts = [IoSlice::new(request.as_bytes()), IoSlice::new(text)];
        retry_on_intr(|| net::sendmsg(&self.socket, &parts, &mut attachment, SendFlags::NOSIGNAL))
    }
}

/// The libraries that the parent names.
fn wait_until_ready(socket: &OwnedFd) -> Option<Vec<PathBuf>> {
    set_socket_timeout(socket, Timeout::Recv, Some(START_TIME)).ok()?;
    let (mut libraries, mut buffer) = (Vec::new(), [0; libc::PATH_MAX as usize]);
    loop {
        let (length, _) = retry_on_intr(|| net::recv(socket, &mut buffer, RecvFlags::empty())).ok()?;
        match &buffer[..length] {
            [] => return None,
            READY => return set_socket_timeout(socket, Timeout::Recv, None).ok().map(|()| libraries),
            path => libraries.push(OsStr::from_bytes(path).into()),
        }
    }
}

/// A stream for the parent that shows whether it was read or written.
struct Tripwire(File);

impl Tripwire {
    fn new(name: &str) -> io::Result<Tripwire> {
        let file = memory_file(name)?;
        file.set_len(1)?;
        Ok(Tripwire(file))
    }

    /// Whether it is untouched, and still the process's `descriptor`.
    fn is_intact(&self, process: &Process, descriptor: &str) -> bool {
        (&self.0).stream_position().is_ok_and(|position| position == 0)
            && self.0.metadata().is_ok_and(|file| file.len() == 1)
            && process.link(descriptor) == proc::path_of(&self.0).read_link().ok()
    }
}

/// Refuses a parent whose constructors did something that its forks would lack, or would share with each other.
fn check_forkable(pid: u32, folder: &Path, streams: &[Tripwire; 2], mappings: &[Mapping]) -> Result<(), Refusal> {
    let (parent, worker) = (Process::new(pid), Process::new(std::process::id()));
    let (status, own_status) = (parent.read("status")?, worker.read("status")?);
    let differs = |name| proc::value(&status, name) != proc::value(&own_status, name);
    let lists_some = |name: &str| parent.read(name).is_ok_and(|list| !list.is_empty());
    let is_shared = |mapping: &Mapping| mapping.permissions.contains('w') && mapping.permissions.contains('s');
    let not_inherited = parent.descriptors()?.into_iter().filter(|name| parent.link(name) != worker.link(name));
    let [output, errors] = streams;
    let deeds = [
        (proc::value(&status, "Threads") != Some("1"), "starts a thread"),
        (lists_some(&format!("task/{pid}/children")), "starts a process"),
        (lists_some("timers"), "sets a timer"),
        (!output.is_intact(&parent, "fd/0") || !output.is_intact(&parent, "fd/1"), "uses a standard stream"),
        (!errors.is_intact(&parent, "fd/2"), "uses a standard stream"),
        // The three streams and the socket are ours.
        (not_inherited.count() > 4, "opens a file and keeps it"),
        (
            mappings.iter().any(|mapping| is_shared(mapping) || mapping.is_left_behind),
            "maps memory that no fork can own",
        ),
        (parent.link("cwd") != folder.canonicalize().ok(), "changes its folder"),
        (differs("Umask") || differs("NSpgid"), "changes its umask or its process group"),
    ];
    deeds
        .iter()
        .find(|(was_done, _)| *was_done)
        .map_or(Ok(()), |(_, deed)| Err(Refusal(format!("it {deed} before main"))))
}
