//! Deals tests to worker processes, and keeps time over them.
//!
//! A worker is a fork of the runner, so it already knows every test, and it leads a process group. Whatever a test
//! does to it costs that test alone: the group is killed, and the next test gets a new worker.

mod queue;
mod worker;

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime};

use crate::error::{Error, Result};
use crate::os::{self, SharedNote, Signal, Suspension};
use crate::outcome::{Code, Outcome};
use crate::runtime::Runtime;
use crate::suite::Test;
use crate::warm::Programs;
use queue::Queue;
use worker::{Reply, Task, Worker};

/// How long a test's programs have between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_millis(500);
/// How often a run that is waiting says so.
const TICK: Duration = Duration::from_millis(100);
/// How often a test that is still running is searched for a program that waits for the terminal.
const PATROL: Duration = Duration::from_secs(1);

/// What a run tells its reporters.
pub enum Event {
    Finished(usize, Outcome),
    /// Nothing more is ready. This test has been running for longest.
    Waiting(usize, Duration),
}

/// Why a run ended.
pub enum Ending {
    Complete,
    /// The receiver of events asked for it.
    Stopped,
    OutOfTime,
    /// With the tests that were running then.
    Interrupted(Vec<(usize, Outcome)>),
}

struct Slot {
    worker: Option<Worker>,
    /// What the worker is doing now.
    note: SharedNote,
    /// The programs that its test has started warm.
    started_warm: Programs,
    /// The result of its test's warm attempt, while the cold one runs.
    warm_result: Option<Code>,
    running: Option<Running>,
}

struct Running {
    index: usize,
    started: Instant,
    start_time: SystemTime,
    deadline: Option<Instant>,
    next_patrol: Instant,
    /// What the test was doing when its time ran out.
    stuck_in: Option<String>,
}

impl Running {
    fn stamp(&self, outcome: &mut Outcome, worker: os::Pid) {
        outcome.elapsed = self.started.elapsed().as_secs_f64();
        outcome.start = self.start_time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        outcome.worker = worker.as_raw_pid();
    }
}

pub struct Pool<'a> {
    pub tests: &'a [Test],
    pub runtime: &'a Runtime,
    pub task: Task,
    pub workers: usize,
}

impl Pool<'_> {
    /// Runs the tests at the indices `selected`, starting them in that order.
    pub fn run(&self, selected: &[usize], receive: &mut dyn FnMut(Event) -> ControlFlow<()>) -> Result<Ending> {
        let queue = Queue::new(self.tests, selected, &self.runtime.parallelism_groups.borrow())?;
        let new_slot = |_| {
            let (note, started_warm) = (SharedNote::new()?, Programs::new()?);
            Ok(Slot { worker: None, note, started_warm, warm_result: None, running: None })
        };
        let ending = (0..self.workers).map(new_slot).collect::<io::Result<Vec<_>>>().and_then(|mut slots| {
            let ending = self.drive(&mut slots, queue, receive);
            stop_running_tests(&slots);
            ending
        });
        ending.map_err(Error::system("run a worker process"))
    }

    fn drive(
        &self,
        slots: &mut [Slot],
        mut queue: Queue,
        receive: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> io::Result<Ending> {
        let mut end = self.runtime.options.execution.max_time.and_then(|time| Instant::now().checked_add(time));
        let suspension = Suspension::defer();
        loop {
            if let Some(signal) = os::interruption() {
                return Ok(Ending::Interrupted(slots.iter().filter_map(|slot| cut_off(slot, signal)).collect()));
            }
            if suspension.is_due() {
                let pause = suspend(slots, &suspension);
                end = end.and_then(|end| end.checked_add(pause));
            }
            for slot in slots.iter_mut().filter(|slot| slot.running.is_none()) {
                let Some(index) = queue.next() else { break };
                self.start(slot, index)?;
            }
            let running = || slots.iter().filter_map(|slot| slot.running.as_ref());
            let Some(oldest) = running().min_by_key(|running| running.started) else { return Ok(Ending::Complete) };
            let now = Instant::now();
            if end.is_some_and(|end| end <= now) {
                return Ok(Ending::OutOfTime);
            }
            if receive(Event::Waiting(oldest.index, now - oldest.started)).is_break() {
                return Ok(Ending::Stopped);
            }
            let wake = running().filter_map(|running| running.deadline).chain(end).fold(now + TICK, Instant::min);
            let busy = slots.iter().map(|slot| slot.running.as_ref().and(slot.worker.as_ref()).map(Worker::fd));
            let watched: Vec<_> = busy.chain([os::interruption_fd()]).collect();
            let ready = os::poll(&watched, Some(wake.saturating_duration_since(now)))?;
            if os::interruption().is_some() {
                // The same signal may have reached the tests, whose results then mean nothing.
                continue;
            }
            for (slot, is_ready) in slots.iter_mut().zip(ready) {
                if let Some((index, outcome)) = self.check(slot, is_ready) {
                    if self.reruns_cold(slot, index, outcome.code) {
                        self.start(slot, index)?;
                        continue;
                    }
                    queue.release(index);
                    if receive(Event::Finished(index, outcome)).is_break() {
                        return Ok(Ending::Stopped);
                    }
                }
            }
        }
    }

    fn start(&self, slot: &mut Slot, index: usize) -> io::Result<()> {
        slot.note.set("");
        let may_start_warm = slot.warm_result.is_none();
        if slot.worker.as_mut().is_none_or(|worker| worker.assign(index, may_start_warm).is_err()) {
            slot.worker.insert(Worker::start(self, slot.note, slot.started_warm)?).assign(index, may_start_warm)?;
        }
        let started = Instant::now();
        let timeout = self
            .runtime
            .timeout(&self.tests[index].config)
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let deadline = timeout.and_then(|timeout| started.checked_add(timeout));
        slot.running = Some(Running {
            index,
            started,
            start_time: SystemTime::now(),
            deadline,
            next_patrol: started + PATROL,
            stuck_in: None,
        });
        Ok(())
    }

    /// Whether the slot's test must run again. Of a test that started a program warm, only a pass is reported.
    fn reruns_cold(&self, slot: &mut Slot, index: usize, code: Code) -> bool {
        let (test, programs) = (&self.tests[index], slot.started_warm.list());
        match slot.warm_result.take() {
            None if ![Code::PASS, Code::FLAKYPASS].contains(&code) && !programs.is_empty() => {
                self.runtime.warm.undo_attempt(&test.exec_paths().1);
                slot.warm_result = Some(code);
                return true;
            }
            Some(warm) if warm != code && code != Code::FLAKYPASS => {
                self.runtime.warm.distrust(&programs);
                self.runtime.diagnostics.note(format_args!(
                    "'{}' gave {} with warm start and {} without, so from here on these start cold: {}",
                    test.name(),
                    warm.name,
                    code.name,
                    programs.join(", ")
                ));
            }
            _ => {}
        }
        slot.started_warm.clear();
        false
    }

    /// The result of the slot's test, if it has one by now.
    fn check(&self, slot: &mut Slot, is_ready: bool) -> Option<(usize, Outcome)> {
        let (running, worker) = (slot.running.as_mut()?, slot.worker.as_mut()?);
        let pid = worker.pid;
        if !is_ready {
            if running.next_patrol <= Instant::now() {
                os::end_those_stopped_by_terminal(pid);
                running.next_patrol = Instant::now() + PATROL;
            }
            running.deadline.filter(|&deadline| deadline <= Instant::now())?;
            if running.stuck_in.is_none() {
                (running.stuck_in, running.deadline) = (Some(slot.note.get()), Some(Instant::now() + GRACE));
                worker.ask_to_stop();
                return None;
            }
        }
        let reply = if is_ready { worker.reply() } else { None };
        let running = slot.running.take()?;
        let must_go = running.stuck_in.is_some() || reply.as_ref().is_none_or(|reply| reply.is_last);
        let status = slot.worker.take_if(|_| must_go).map(Worker::kill);
        let mut outcome = match (&running.stuck_in, reply) {
            (Some(command), reply) => {
                let seconds = self.runtime.timeout(&self.tests[running.index].config).unwrap_or_default();
                let repeat = reply.as_ref().map(|reply| reply.outcome.details().diagnosis.command.clone());
                let log = reply.map(|reply| reply.outcome.output).unwrap_or_default();
                let log = log.split_once("\n\n").map_or("", |(_, log)| log);
                let place = if command.is_empty() { String::new() } else { format!("Stuck in {command}\n") };
                let mut outcome = Outcome::new(
                    Code::TIMEOUT,
                    format!("Exit Code: -9\nTimeout: Reached timeout of {seconds} seconds\n{place}\n{log}"),
                );
                outcome.details_mut().diagnosis.command = repeat.unwrap_or_default();
                outcome
            }
            (None, Some(Reply { outcome, .. })) => outcome,
            (None, None) => {
                let status = status.map(|status| status.to_string()).unwrap_or_default();
                Outcome::new(
                    Code::FAIL,
                    format!("The worker process that ran this test died ({status}) in {}\n", slot.note.get()),
                )
            }
        };
        running.stamp(&mut outcome, pid);
        Some((running.index, outcome))
    }
}

fn cut_off(slot: &Slot, signal: Signal) -> Option<(usize, Outcome)> {
    let running = slot.running.as_ref()?;
    let place = Some(slot.note.get()).filter(|command| !command.is_empty()).map(|command| format!(" in {command}"));
    let mut outcome =
        Outcome::new(Code::SKIPPED, format!("Cut off by signal {}{}\n", signal.as_raw(), place.unwrap_or_default()));
    outcome.was_cut_off = true;
    running.stamp(&mut outcome, slot.worker.as_ref()?.pid);
    Some((running.index, outcome))
}

/// Carries out Ctrl-Z, which reaches only the runner's process group. The time stopped counts against no limit.
fn suspend(slots: &mut [Slot], suspension: &Suspension) -> Duration {
    let workers = || slots.iter().filter_map(|slot| slot.worker.as_ref());
    let stopped = Instant::now();
    workers().for_each(|worker| worker.signal(Signal::STOP));
    suspension.stop();
    workers().for_each(|worker| worker.signal(Signal::CONT));
    let pause = stopped.elapsed();
    for running in slots.iter_mut().filter_map(|slot| slot.running.as_mut()) {
        running.started += pause;
        running.deadline = running.deadline.and_then(|deadline| deadline.checked_add(pause));
    }
    pause
}

/// Gives the tests that are still running a moment to clean up. Dropping the slots then kills what is left.
fn stop_running_tests(slots: &[Slot]) {
    let busy = || slots.iter().filter(|slot| slot.running.is_some()).filter_map(|slot| slot.worker.as_ref());
    busy().for_each(Worker::ask_to_stop);
    let end = Instant::now() + GRACE;
    for worker in busy() {
        let _ = os::poll(&[Some(worker.fd())], Some(end.saturating_duration_since(Instant::now())));
    }
}
