//! Runs our program and the peer in turn, so that both meet the same load.

use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::job::{Folder, Job};

/// Runs of each program, unless that would take longer than the limit.
const MIN_RUNS: u32 = 3;
/// `ru_maxrss` counts in these many bytes.
const MEMORY_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub struct Settings {
    pub ours: PathBuf,
    pub peers: PathBuf,
    /// How long a case is repeated.
    pub time: Duration,
    /// The CPU time after which a run is stopped.
    pub limit: Duration,
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub wall: Duration,
    /// User and system time, with that of child processes.
    pub cpu: Duration,
    /// The most memory that any one process had resident, in bytes.
    pub peak_memory: u64,
    /// Whether it was stopped at the limit.
    pub was_stopped: bool,
}

/// The median usage of our program and of the peer.
pub fn compare(job: &Job, folder: &Folder, settings: &Settings) -> io::Result<(Usage, Usage)> {
    let ours = Side::warm_up(job, folder, &settings.ours, Path::new(job.program), settings.limit)?;
    let peer = Side::warm_up(job, folder, &settings.peers, &job.peer, settings.limit)?;
    let mut sides = [ours, peer];
    let start = Instant::now();
    for round in 0.. {
        if round >= MIN_RUNS && start.elapsed() >= settings.time {
            break;
        }
        for side in sides.iter_mut().filter(|side| side.first.cpu * MIN_RUNS < settings.limit || round == 0) {
            if !side.first.was_stopped {
                let usage = side.run(side.command()?)?;
                side.runs.push(usage);
            }
        }
    }
    let [ours, peer] = sides.map(|side| side.median());
    Ok((ours, peer))
}

struct Side<'a> {
    job: &'a Job,
    folder: &'a Folder,
    tools: &'a Path,
    program: PathBuf,
    first: Usage,
    runs: Vec<Usage>,
}

impl<'a> Side<'a> {
    /// The first run fills the caches, is the one with a limit, and gives the peak memory.
    fn warm_up(job: &'a Job, folder: &'a Folder, tools: &'a Path, name: &Path, limit: Duration) -> io::Result<Self> {
        let first = Usage { wall: Duration::ZERO, cpu: Duration::ZERO, peak_memory: 0, was_stopped: false };
        let mut side = Side { job, folder, tools, program: tools.join(name), first, runs: Vec::new() };
        let mut command = side.command()?;
        let limits = [(libc::RLIMIT_CPU, limit.as_secs(), limit.as_secs() + 1), (libc::RLIMIT_CORE, 0, 0)];
        // The hook also makes this a real fork. A plain spawn would start from this process's own peak memory.
        // SAFETY: `setrlimit` is a bare system call, and the hook allocates nothing.
        unsafe {
            command.pre_exec(move || {
                for (resource, rlim_cur, rlim_max) in limits {
                    libc::setrlimit(resource, &libc::rlimit { rlim_cur, rlim_max });
                }
                Ok(())
            });
        }
        // SAFETY: it only gives free memory back, which the child would otherwise inherit as its own.
        #[cfg(target_env = "gnu")]
        unsafe {
            libc::malloc_trim(0);
        }
        side.first = side.run(command)?;
        Ok(side)
    }

    fn command(&self) -> io::Result<Command> {
        let stdin = self.job.stdin.map(|name| File::open(self.folder.path().join(name))).transpose()?;
        let mut command = Command::new(&self.program);
        command.args(&self.job.args).current_dir(self.folder.path()).env("PATH", self.folder.search_path(self.tools)?);
        // `cargo run` sets this, and each program would search its folders at start-up.
        command.env_remove("LD_LIBRARY_PATH").envs(self.job.env.iter().copied());
        command.stdin(stdin.map_or_else(Stdio::null, Stdio::from)).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(command)
    }

    fn run(&self, mut command: Command) -> io::Result<Usage> {
        let fail = |problem: &dyn std::fmt::Display| io::Error::other(format!("{}: {problem}", self.program.display()));
        let start = Instant::now();
        let (status, usage) = command.spawn().and_then(|child| wait(child.id())).map_err(|error| fail(&error))?;
        let wall = start.elapsed();
        let was_stopped = status.signal() == Some(libc::SIGXCPU);
        if !was_stopped && status.code() != Some(self.job.exit_code) {
            return Err(fail(&format_args!("{status}, but the case expects {}", self.job.exit_code)));
        }
        let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
        Ok(Usage { wall, cpu, peak_memory: usage.ru_maxrss as u64 * MEMORY_UNIT, was_stopped })
    }

    fn median(&self) -> Usage {
        let median = |time: fn(&Usage) -> Duration| {
            let mut times: Vec<_> = self.runs.iter().map(time).collect();
            times.sort();
            times.get(times.len() / 2).copied().unwrap_or(time(&self.first))
        };
        Usage { wall: median(|usage| usage.wall), cpu: median(|usage| usage.cpu), ..self.first }
    }
}

/// The standard library's `wait` drops what the child used.
fn wait(process: u32) -> io::Result<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers outlive the call.
    unsafe {
        let mut usage = std::mem::zeroed();
        if libc::wait4(process.cast_signed(), &mut status, 0, &mut usage) < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((ExitStatus::from_raw(status), usage))
    }
}
