//! One run of lit, from its arguments to its exit code.

use std::ops::ControlFlow;
use std::time::Instant;

use relit_support::Stamp;

use crate::console::{cannot_print, print, say};
use crate::discovery::{self, Discovered};
use crate::error::{Error, OrCannot, Result};
use crate::options::{Options, variable};
use crate::outcome::{Code, Outcome, TROUBLE};
use crate::pool::{Ending, Event, Pool};
use crate::report::baseline::Baseline;
use crate::report::live::Live;
use crate::report::shards::{self, ShardInfo};
use crate::report::{self, Entry, Results, listing};
use crate::runtime::Runtime;
use crate::timing::Times;
use crate::tools::BuiltinTool;
use crate::{assist, os, python, selection};

pub fn run(options: Options, stamp: &Stamp, tools: &[BuiltinTool]) -> Result<u8> {
    os::catch_interruptions().map_err(Error::system("catch signals"))?;
    let runtime = Runtime::new(options, stamp, tools)?;
    let options = &runtime.options;
    if options.reports.merge {
        return shards::merge(&runtime);
    }
    if options.python_on_stdin {
        python::adopt_parent(&runtime)?;
    }
    if options.watch && options.watch_round.is_none() {
        return assist::watch::run(&runtime);
    }
    if options.lint {
        return assist::lint::run(&runtime);
    }
    let mut found = match discovery::discover(&runtime) {
        Ok(found) if found.tests.is_empty() => Err(Error::NoTests),
        _ if runtime.diagnostics.errors.get() > 0 => Err(Error::Reported(runtime.diagnostics.errors.get())),
        found => found,
    }
    .inspect_err(|_| {
        // An earlier run's report must not pass for this one's.
        if os::interruption().is_some() {
            report::write_files(&Results { interrupted: true, ..Results::default() }, &runtime);
        }
    })?;
    if let Some(text) = listing::requested(&found, options)? {
        return print(&text).map(|()| 0);
    }

    selection::mark_expectations(&mut found.tests, &runtime);
    run_tests(&found, &runtime)
}

fn run_tests(found: &Discovered, runtime: &Runtime) -> Result<u8> {
    let (tests, options) = (&found.tests, &runtime.options);
    let baseline = Baseline::load(&found.scopes, options)?;
    let _locks = runtime.lock_output_folders(found.scopes.iter().map(|(suite, _)| &*suite.output_root));
    let mut times = Times::default();
    let mut selected = selection::filter(tests, &mut times, runtime)?;
    if selected.is_empty() {
        let start = format!("error: filter did not match any tests (of {} discovered).  ", tests.len());
        if !options.selection.allow_empty {
            say(start + "Use '--allow-empty-runs' to suppress this error.");
            return Ok(TROUBLE);
        }
        say(start + "Suppressing error because '--allow-empty-runs' was specified.");
    }
    if let Some(state_file) = &options.watch_round {
        assist::watch::keep_affected(&mut selected, found, state_file, runtime)?;
        if selected.is_empty() {
            return Ok(assist::watch::NOTHING_AFFECTED);
        }
    }
    let shard =
        options.selection.shard.map(|shard| ShardInfo::new(shard, selected.iter().map(|&index| tests[index].name())));
    selection::keep_shard(&mut selected, runtime);
    if let Some(path) = variable("TEST_SHARD_STATUS_FILE") {
        std::fs::write(&path, "").or_cannot("write", &path)?;
    }
    if selected.is_empty() && shard.is_some() {
        say("warning: shard does not contain any tests.  Consider decreasing the number of shards.");
    }
    let mut outcomes = vec![Outcome::new(Code::EXCLUDED, ""); tests.len()];
    let mut in_shard = vec![shard.is_none(); tests.len()];
    selected.iter().for_each(|&index| in_shard[index] = true);
    selection::order(&mut selected, tests, &mut times, runtime);
    selected.iter().for_each(|&index| outcomes[index].code = Code::SKIPPED);

    let started = Instant::now();
    let output_error = run_selected(found, &selected, &baseline, &mut outcomes, runtime)?;
    let elapsed = started.elapsed().as_secs_f64();
    if options.execution.records_times {
        selected.iter().for_each(|&index| times.record(&tests[index], &outcomes[index]));
        times.save(&runtime.diagnostics);
    }
    drop(times);

    let entries = tests
        .iter()
        .zip(outcomes)
        .zip(in_shard)
        .flat_map(|((test, outcome), in_shard)| Entry::of(test, outcome, in_shard));
    let interrupted = os::interruption().is_some() || output_error.is_some();
    let mut results = Results { entries: entries.collect(), elapsed, shard, interrupted };
    let status = report::conclude(&mut results, &baseline, &found.scopes, runtime);
    match output_error {
        Some(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(os::exit_code_for(os::Signal::PIPE)),
        Some(error) => Err(cannot_print(error)),
        None => status,
    }
}

/// Fills in `outcomes`, and shows them as they come. Returns the error that made standard output useless, if any.
fn run_selected(
    found: &Discovered,
    selected: &[usize],
    baseline: &Baseline,
    outcomes: &mut [Outcome],
    runtime: &Runtime,
) -> Result<Option<std::io::Error>> {
    let (tests, options) = (&found.tests, &runtime.options);
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let workers = options.execution.workers.unwrap_or_else(cores).min(selected.len());
    if selected.iter().any(|&index| tests[index].python.is_some()) {
        python::prepare_for_workers(runtime)?;
    }
    let mut live = Live::new(options, selected.len());
    let mut output_error = live.start(tests.len(), workers).err();
    let mut failures_left = options.execution.max_failures.unwrap_or(u64::MAX);
    // An update writes the test's files, so it cannot be run a second time.
    if options.execution.warm_start.is_some() && !options.update_tests {
        runtime.warm.enable(workers, runtime.scratch(), options.debug).map_err(Error::system("prepare warm starts"))?;
    }
    let task = if options.update_tests { assist::update::execute } else { assist::explain::execute };
    let ending = Pool { tests, runtime, task, workers }.run(selected, &mut |event| {
        let shown = match event {
            Event::Waiting(index, running_for) => live.waiting(&tests[index], running_for),
            Event::Finished(index, mut outcome) => {
                outcome.is_known_failure =
                    outcome.code.is_failure && baseline.lists(&tests[index].suite.name, &tests[index].path);
                failures_left -= u64::from(outcome.is_new_failure());
                let shown = live.finished(&tests[index], &outcome);
                if options.reports.files.is_empty() && outcome.code != Code::UNSUPPORTED {
                    outcome.discard_text();
                }
                outcomes[index] = outcome;
                shown
            }
        };
        output_error = output_error.take().or(shown.err());
        if failures_left == 0 || output_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let output_error = output_error.or(live.finish().err());
    match ending {
        Ending::Interrupted => say("  interrupted by user, skipping remaining tests"),
        Ending::OutOfTime => say("warning: reached timeout, skipping remaining tests"),
        Ending::Stopped if failures_left == 0 => {
            say("warning: reached maximum number of test failures, skipping remaining tests")
        }
        _ => {}
    }
    Ok(output_error)
}
