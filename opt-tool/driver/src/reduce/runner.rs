//! Running a command on one module after another, until Ctrl-C.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use relit_support::{Environment, Invocation};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use crate::{files, translations};

/// A run is taken to hang once it has had this many times as long as the first, and a little more.
const PATIENCE: u32 = 10;
const SPARE_TIME: Duration = Duration::from_secs(2);
const LONGEST_NAP: Duration = Duration::from_millis(50);

pub struct Runner {
    folder: TempDir,
    /// Where each module is written. It has the format of the input, if that can be written.
    pub candidate: PathBuf,
    time_limit: Duration,
    is_interrupted: Arc<AtomicBool>,
}

pub struct Ran {
    pub status: ExitStatus,
    pub errors: String,
}

impl Runner {
    pub fn new(call: &Invocation, input: &Path) -> io::Result<Runner> {
        let folder =
            tempfile::tempdir_in(call.env.get("TMPDIR").map_or_else(std::env::temp_dir, |it| call.resolve(it)))?;
        let is_writable = translations::exporter_for(input).is_some();
        let extension = input.extension().filter(|_| is_writable).unwrap_or(OsStr::new("mlir"));
        let candidate = std::path::absolute(folder.path())?.join("candidate").with_extension(extension);
        let is_interrupted = Arc::default();
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&is_interrupted))?;
        Ok(Runner { folder, candidate, time_limit: Duration::ZERO, is_interrupted })
    }

    /// `None` if it hangs. After Ctrl-C, an error of the kind `Interrupted`.
    pub fn run(&mut self, command: &mut Command, call: &Invocation, module: &[u8]) -> io::Result<Option<Ran>> {
        fs::write(&self.candidate, module)?;
        let log = self.folder.path().join("errors");
        if let Environment::Given(variables) = call.env {
            command.env_clear().envs(variables);
        }
        command.current_dir(call.resolve(".")).process_group(0);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        let start = Instant::now();
        let mut child =
            command.spawn().map_err(|error| files::in_context("run", command.get_program().as_ref(), &error))?;
        let status = loop {
            let is_late = !self.time_limit.is_zero() && start.elapsed() > self.time_limit;
            match (child.try_wait()?, self.is_interrupted.load(Ordering::Relaxed)) {
                (Some(status), false) => break status,
                (None, false) if !is_late => std::thread::sleep((start.elapsed() / 8).min(LONGEST_NAP)),
                (_, is_interrupted) => {
                    let _may_have_ended = kill_process_group(Pid::from_child(&child), Signal::KILL);
                    child.wait()?;
                    return if is_interrupted { Err(io::ErrorKind::Interrupted.into()) } else { Ok(None) };
                }
            }
        };
        if self.time_limit.is_zero() {
            self.time_limit = start.elapsed() * PATIENCE + SPARE_TIME;
        }
        Ok(Some(Ran { status, errors: String::from_utf8_lossy(&fs::read(log)?).into_owned() }))
    }
}
