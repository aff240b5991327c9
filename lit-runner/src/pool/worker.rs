//! A worker process, from both sides. It is sent the index of a test, and answers with a line of JSON.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitStatus;

use serde_json::Value;

use super::Pool;
use crate::os::{self, Pid, SharedNote, Signal};
use crate::outcome::{Code, Outcome};
use crate::runtime::Runtime;
use crate::script::{Announce, CommandLine};
use crate::suite::Test;
use crate::warm::Programs;

/// Built-in tools keep what they intern, so a worker that has grown by this much is replaced.
const MAX_GROWTH: u64 = 256 << 20;

/// What a worker does with a test.
pub type Task = fn(&Test, &Runtime, Announce) -> Outcome;

pub struct Worker {
    pub pid: Pid,
    socket: BufReader<UnixStream>,
    is_dead: bool,
}

pub struct Reply {
    pub outcome: Outcome,
    /// Whether the worker wants to be replaced.
    pub is_last: bool,
}

impl Worker {
    pub fn start(pool: &Pool, note: SharedNote, started_warm: Programs) -> io::Result<Worker> {
        let (ours, theirs) = UnixStream::pair()?;
        let mut ours = Some(ours);
        let pid = os::fork_group_leader(|| {
            ours = None;
            let _ = serve(pool, theirs, note, started_warm);
        })?;
        Ok(Worker { pid, socket: BufReader::new(ours.expect("only the child closes it")), is_dead: false })
    }

    pub fn fd(&self) -> BorrowedFd<'_> {
        self.socket.get_ref().as_fd()
    }

    pub fn assign(&mut self, index: usize, may_start_warm: bool) -> io::Result<()> {
        self.socket.get_mut().write_all(&[&index.to_ne_bytes()[..], &[may_start_warm.into()]].concat())
    }

    /// `None` if the worker has died.
    pub fn reply(&mut self) -> Option<Reply> {
        let mut line = Vec::new();
        self.socket.read_until(b'\n', &mut line).ok()?;
        let json: Value = serde_json::from_slice(&line).ok()?;
        Some(Reply { outcome: Outcome::from_json(&json)?, is_last: json["is_last"] == true })
    }

    /// Ends the test's programs. The worker outlives them, and reports how far the test got.
    pub fn ask_to_stop(&self) {
        self.signal(Signal::TERM);
    }

    pub fn signal(&self, signal: Signal) {
        os::signal_group(self.pid, signal);
    }

    pub fn kill(mut self) -> ExitStatus {
        self.is_dead = true;
        os::kill_group(self.pid)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if !self.is_dead {
            os::kill_group(self.pid);
        }
    }
}

fn serve(pool: &Pool, mut socket: UnixStream, note: SharedNote, started_warm: Programs) -> io::Result<()> {
    // Unwinding would run the destructors of the runner, of which this process is a copy.
    std::panic::set_hook(Box::new(move |panic| {
        note.set(&format!("{}\n{panic}", note.get()));
        std::process::abort();
    }));
    let announce = |line: &CommandLine| {
        note.set(&line.label().map_or(line.text.clone(), |label| format!("{label}: {}", line.text)))
    };
    let (initial_memory, wants_all_output) = (os::peak_memory(), pool.runtime.options.wants_all_output());
    loop {
        let mut assignment = [0; size_of::<usize>() + 1];
        socket.read_exact(&mut assignment)?;
        let [index @ .., may_start_warm] = assignment;
        pool.runtime.warm.begin_test((may_start_warm != 0).then_some(started_warm));
        let mut outcome = (pool.task)(&pool.tests[usize::from_ne_bytes(index)], pool.runtime, &announce);
        if outcome.code != Code::PASS {
            pool.runtime.warm.note_failure(&outcome.output);
        }
        os::reap_orphans();
        let was_stopped = os::interruption().is_some();
        if was_stopped {
            // Its commands were cut short, so neither a pass nor an expected failure means anything.
            outcome.code = Code::FAIL;
        } else if outcome.code.is_success() && !wants_all_output {
            outcome.output = String::new();
        }
        let mut message = outcome.to_message();
        if was_stopped || os::peak_memory() > initial_memory + MAX_GROWTH {
            message["is_last"] = true.into();
        }
        let mut line = serde_json::to_vec(&message)?;
        line.push(b'\n');
        socket.write_all(&line)?;
    }
}
