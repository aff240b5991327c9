//! Runs the stages of one pipeline.
//!
//! A row of built-in stages is one job, with its pipes in memory. Each outside program is a job too. A lone job of
//! built-ins runs on this thread; otherwise each such job gets a thread, and this one collects the output.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::thread;

use relit_support::{Environment, Invocation, crash_if_out_of_memory, describe_io_error};

use super::builtins::{PIPE_CAPACITY, present_content};
use super::capture::Capture;
use super::spawn;
use super::stage::{Program, Sink, Stage};
use super::state::State;
use super::{Dialect, Observe, Shell, is_comparison};
use crate::os::{self, Pid};

/// As much stack as a process of its own would give a built-in tool.
const TOOL_STACK: usize = 8 << 20;
/// The internal shell lets a writer finish after its reader has gone. This ends one that never would, such as `yes`.
const MAX_UNREAD: usize = 1 << 30;
/// What a pipe can hold. More than this, after every job has ended, comes from a background child.
const MAX_PENDING: usize = 1 << 20;
/// A built-in `cat` of more than this streams through a real pipe.
const MAX_BUFFERED_FILE: u64 = 16 << 20;

#[derive(Default)]
pub struct Finished {
    /// Negative after a signal.
    pub status: i32,
    pub stdout: Capture,
    pub stderr: Capture,
    pub input: Vec<u8>,
}

/// What the threads of a pipeline share.
#[derive(Clone, Copy)]
struct Context<'a> {
    state: &'a State<'a>,
    observing: bool,
    dialect: Dialect,
}

/// A pipe whose content goes to the transcript.
struct Tap {
    pipe: PipeReader,
    stage: usize,
    is_stderr: bool,
    /// A job that has first call on the pipe. We only get what it leaves unread.
    reader: Option<usize>,
    budget: usize,
}

enum Job<'scope> {
    Program(io::Result<Pid>, &'scope Stage<'scope>),
    Thread(thread::ScopedJoinHandle<'scope, Vec<Finished>>),
}

impl<'scope> Job<'scope> {
    /// The job, and a descriptor that becomes readable when it ends.
    fn on_thread(
        scope: &'scope thread::Scope<'scope, '_>,
        work: impl FnOnce() -> Vec<Finished> + Send + 'scope,
    ) -> io::Result<(OwnedFd, Self)> {
        let (ended, ending) = io::pipe()?;
        let thread =
            thread::Builder::new().stack_size(TOOL_STACK).spawn_scoped(scope, move || (work(), drop(ending)).0)?;
        Ok((ended.into(), Job::Thread(thread)))
    }

    fn finish(self) -> Vec<Finished> {
        match self {
            Job::Program(child, stage) => vec![wait(child, stage)],
            Job::Thread(thread) => thread.join().expect("a panic ends the process"),
        }
    }
}

pub fn run(shell: &Shell, state: &State, stages: &[Stage]) -> io::Result<Vec<Finished>> {
    let context = Context { state, observing: shell.observe != Observe::Nothing, dialect: shell.dialect };
    let jobs: Vec<&[Stage]> =
        stages.chunk_by(|a, b| context.is_inline(a) && context.is_inline(b) && !context.streams(a)).collect();
    if jobs.len() == 1 && context.is_inline(&stages[0]) {
        return Ok(context.run_inline(stages, None, None));
    }
    let mut finished: Vec<Finished> = stages.iter().map(|_| Finished::default()).collect();
    thread::scope(|scope| {
        let (mut taps, mut started_jobs, mut running) = (Vec::new(), Vec::new(), Vec::new());
        let (mut input, mut first) = (None::<PipeReader>, 0);
        for (index, &job) in jobs.iter().enumerate() {
            let tap = |pipe, stage, is_stderr| Tap { pipe, stage, is_stderr, reader: None, budget: usize::MAX };
            if let (Some(pipe), Dialect::Lit) = (&input, shell.dialect) {
                taps.push(Tap { reader: Some(index), budget: MAX_UNREAD, ..tap(pipe.try_clone()?, first - 1, false) });
            }
            let is_last = index + 1 == jobs.len();
            let (onward_reader, onward) = io::pipe()?;
            let job_input = input.take();
            let (ended, started) = if context.is_inline(&job[0]) {
                Job::on_thread(scope, move || context.run_inline(job, job_input, (!is_last).then_some(onward)))?
            } else {
                let (errors_reader, errors) = io::pipe()?;
                taps.push(tap(errors_reader, first, true));
                let child = context.spawn(shell, &job[0], job_input, onward, errors);
                match child.as_ref().ok().copied().and_then(os::exit_notice) {
                    Some(ended) => (ended, Job::Program(child, &job[0])),
                    None => Job::on_thread(scope, move || vec![wait(child, &job[0])])?,
                }
            };
            running.push(Some(ended));
            started_jobs.push(started);
            if is_last {
                taps.push(tap(onward_reader, stages.len() - 1, false));
            } else {
                input = Some(onward_reader);
            }
            first += job.len();
        }
        collect(taps, running, &mut finished)?;
        for (slot, result) in finished.iter_mut().zip(started_jobs.into_iter().flat_map(Job::finish)) {
            slot.stdout.push_str(&result.stdout.into_text());
            slot.stderr.push_str(&result.stderr.into_text());
            (slot.status, slot.input) = (result.status, result.input);
        }
        Ok(finished)
    })
}

/// Reads the taps until every job has ended. It does not wait for a pipe that a background child holds open.
fn collect(mut taps: Vec<Tap>, mut running: Vec<Option<OwnedFd>>, finished: &mut [Finished]) -> io::Result<()> {
    let mut buffer = [0; 32 * 1024];
    loop {
        let all_ended = running.iter().all(Option::is_none);
        let watched_taps =
            taps.iter().map(|tap| tap.reader.is_none_or(|job| running[job].is_none()).then(|| tap.pipe.as_fd()));
        let watched: Vec<Option<BorrowedFd>> =
            watched_taps.chain(running.iter().map(|ended| ended.as_ref().map(AsFd::as_fd))).collect();
        let ready = os::poll(&watched, all_ended.then_some(std::time::Duration::ZERO))?;
        if all_ended && !ready.contains(&true) {
            return Ok(());
        }
        let mut ready = ready.into_iter();
        taps.retain_mut(|tap| {
            if ready.next() != Some(true) {
                return true;
            }
            let length = tap.pipe.read(&mut buffer).unwrap_or(0);
            let stage = &mut finished[tap.stage];
            if tap.is_stderr { &mut stage.stderr } else { &mut stage.stdout }.push(&buffer[..length]);
            tap.budget = tap.budget.min(if all_ended { MAX_PENDING } else { usize::MAX }).saturating_sub(length);
            length > 0 && tap.budget > 0
        });
        running.iter_mut().zip(ready).filter(|(_, ready)| *ready).for_each(|(ended, _)| *ended = None);
    }
}

fn wait(child: io::Result<Pid>, stage: &Stage) -> Finished {
    let mut finished = Finished::default();
    finished.status = match child.and_then(os::wait_for) {
        Ok(status) => status_code(status),
        Err(error) => {
            finished.stderr.push_str(&cannot_start(stage, &error));
            NOT_STARTED
        }
    };
    finished
}

/// The status of a program that was found but could not be started. No `not` turns it into success.
pub const NOT_STARTED: i32 = i32::MIN;

pub fn cannot_start(stage: &Stage, error: &io::Error) -> String {
    format!("Could not create process ({}) due to {}\n", stage.args[0].display(), describe_io_error(error))
}

fn status_code(status: std::process::ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| -status.signal().unwrap_or(1))
}

/// One of possibly two handles on a writer, for `2>&1`.
struct Shared<'a>(&'a RefCell<&'a mut dyn Write>);

impl Write for Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Context<'_> {
    fn keeps_input(self, stage: &Stage) -> bool {
        // One that is meant to fail may leave its input unread, which under bash its writer must notice.
        self.observing && is_comparison(&stage.args[0]) && !(self.dialect == Dialect::Bash && stage.is_negated())
    }

    fn is_inline(self, stage: &Stage) -> bool {
        !matches!(stage.program, Program::External(_)) || self.keeps_input(stage)
    }

    fn streams(self, stage: &Stage) -> bool {
        let is_large = |name| {
            std::fs::metadata(self.state.cwd.join(name)).is_ok_and(|it| !it.is_file() || it.len() > MAX_BUFFERED_FILE)
        };
        stage.args[0] == "cat" && (stage.args.len() == 1 || stage.args[1..].iter().any(is_large))
    }

    fn spawn(
        self,
        shell: &Shell,
        stage: &Stage,
        input: Option<PipeReader>,
        onward: PipeWriter,
        errors: PipeWriter,
    ) -> io::Result<Pid> {
        let Program::External(program) = &stage.program else { unreachable!("built-ins run inline") };
        let [stdout, stderr] = stage.outputs.each_ref().map(|sink| match sink {
            Sink::Onward => onward.as_fd(),
            Sink::Errors => errors.as_fd(),
            Sink::File(file) => file.as_fd(),
        });
        let nothing;
        let stdin = match (&stage.stdin, &input) {
            (Some((file, _)), _) => file.as_fd(),
            (None, Some(pipe)) => pipe.as_fd(),
            (None, None) => {
                nothing = File::open("/dev/null")?;
                nothing.as_fd()
            }
        };
        spawn::start(shell, program, stage, self.state, [stdin, stdout, stderr])
    }

    /// Runs `stages` one after the other. Without `output`, the last one's output is captured.
    fn run_inline(
        self,
        stages: &[Stage],
        mut input: Option<PipeReader>,
        mut output: Option<PipeWriter>,
    ) -> Vec<Finished> {
        let mut carried = Vec::new();
        let mut ended: Vec<Finished> = Vec::with_capacity(stages.len());
        for (index, stage) in stages.iter().enumerate() {
            let mut finished = Finished::default();
            let (piped, mut pipe) = (std::mem::take(&mut carried), input.take());
            let (mut from_memory, mut from_file) =
                (&piped[..], stage.stdin.as_ref().map(|(file, _)| present_content(file)));
            let stdin: &mut dyn Read = match (&mut from_file, &mut pipe) {
                (Some(file), _) => file,
                (None, Some(pipe)) => pipe,
                (None, None) => &mut from_memory,
            };
            let onward: &mut dyn Write = match &mut output {
                _ if index + 1 < stages.len() => &mut carried,
                Some(pipe) => pipe,
                None => &mut finished.stdout,
            };
            let (onward, errors) = (RefCell::new(onward), RefCell::new(&mut finished.stderr as &mut dyn Write));
            let [mut stdout, mut stderr] = stage.outputs.each_ref().map(|sink| -> Box<dyn Write> {
                match sink {
                    Sink::Onward => Box::new(Shared(&onward)),
                    Sink::Errors => Box::new(Shared(&errors)),
                    Sink::File(file) => Box::new(&**file),
                }
            });
            let mut kept = Vec::new();
            let status = if self.keeps_input(stage)
                && stdin.read_to_end(&mut kept).inspect_err(crash_if_out_of_memory).is_ok()
            {
                self.call(stage, &mut &kept[..], &mut stdout, &mut stderr)
            } else {
                self.call(stage, stdin, &mut stdout, &mut stderr)
            };
            drop((stdout, stderr));
            // A real pipe would not have taken all that, so its writer would have met a reader that had gone.
            if let Some(writer) = ended.last_mut().filter(|writer| writer.status == 0)
                && self.dialect == Dialect::Bash
                && from_memory.len() > PIPE_CAPACITY
            {
                writer.status = if stages[index - 1].args[0] == "echo" { -os::Signal::PIPE.as_raw() } else { 1 };
            }
            ended.push(Finished { status, input: kept, ..finished });
        }
        ended
    }

    fn call(self, stage: &Stage, stdin: &mut dyn Read, stdout: &mut dyn Write, stderr: &mut dyn Write) -> i32 {
        match &stage.program {
            Program::InProcess(tool) => i32::from(tool(&mut Invocation {
                args: &stage.args,
                env: Environment::Given(&stage.env),
                cwd: &self.state.cwd,
                stdin,
                stdout,
                stderr,
                stdout_is_terminal: false,
                stderr_is_terminal: false,
            })),
            Program::External(program) => self.feed(stage, program, stdin, stdout, stderr).unwrap_or_else(|error| {
                let _ = stderr.write_all(cannot_start(stage, &error).as_bytes());
                NOT_STARTED
            }),
            Program::Unstartable { status, message } => {
                let _ = writeln!(stderr, "{message}");
                *status
            }
            Program::ChangeState(_) => unreachable!("these are never part of a pipeline"),
        }
    }

    /// Runs an outside program on input that we have already read.
    fn feed(
        self,
        stage: &Stage,
        program: &Path,
        stdin: &mut dyn Read,
        stdout: &mut dyn Write,
        stderr: &mut dyn Write,
    ) -> io::Result<i32> {
        let (mut input, mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        io::copy(stdin, &mut input)?;
        input.rewind()?;
        let streams = [input.as_fd(), output.as_fd(), errors.as_fd()];
        let status = os::wait_for(spawn::start_cold(self.dialect, program, stage, self.state, streams)?)?;
        output.rewind().and_then(|()| io::copy(&mut output, stdout))?;
        errors.rewind().and_then(|()| io::copy(&mut errors, stderr))?;
        Ok(status_code(status))
    }
}
