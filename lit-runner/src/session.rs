//! One run of lit, from its options to its exit code.

use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use relit_support::{Stamp, replace_file};

use crate::console::{cannot_print, fenced, print, say};
use crate::discovery::{self, Discovered};
use crate::error::{Error, OrCannot, Result};
use crate::options::{Listing, Options, path_variable};
use crate::outcome::{Code, Outcome, TROUBLE};
use crate::pool::{Ending, Event, Pool};
use crate::report::baseline::Baseline;
use crate::report::live::Live;
use crate::report::shards::ShardInfo;
use crate::report::{self, Dealt, Entry, Results, files, listing};
use crate::runtime::Runtime;
use crate::timing::Times;
use crate::tools::BuiltinTool;
use crate::{assist, os, python, selection};

pub fn run(options: Options, stamp: &Stamp, tools: &[BuiltinTool]) -> Result<u8> {
    os::catch_interruptions().map_err(Error::system("catch signals"))?;
    let only_lists = options.listing != Listing::default();
    let only_watches = options.watch && options.watch_round.is_none();
    if !only_lists && !options.lint {
        // A round of `--watch` that has nothing to run leaves the last one's reports.
        if options.watch_round.is_none() {
            void_older_reports(&options);
        }
        files::check_places(&options)?;
    }
    if options.execution.no_execute && options.reports.write_baseline.is_some() {
        return Err(Error::BaselineKept("--no-execute runs nothing"));
    }
    if let Some(path) = path_variable("TEST_SHARD_STATUS_FILE") {
        replace_file(&path, |_| Ok(())).or_cannot("write", &path)?;
    }
    let runtime = Runtime::new(options, stamp, tools)?;
    let options = &runtime.options;
    if options.reports.merge {
        return report::merge::run(&runtime);
    }
    if options.python_on_stdin {
        python::adopt_parent(&runtime)?;
    }
    if only_watches {
        return assist::watch::run(&runtime);
    }
    if options.lint {
        return assist::lint::run(&runtime);
    }
    let found = discover(&runtime).inspect_err(|_| {
        if os::interruption().is_some() && !only_lists {
            files::write_all(&Results { interrupted: true, ..Results::default() }, &options.reports);
        } else if options.watch_round.is_some() {
            void_older_reports(options);
        }
    })?;
    if only_lists {
        return print(&fenced(listing::requested(&found, options)?)).map(|()| 0);
    }
    files::check_places_in(&found, &options.reports)?;
    run_tests(found, &runtime)
}

fn void_older_reports(options: &Options) {
    files::void_older(
        &options.reports.files,
        &options.inputs,
        options.reports.merge,
        "lit ended before it had results",
    );
}

fn discover(runtime: &Runtime) -> Result<Discovered> {
    match (discovery::discover(runtime), runtime.diagnostics.errors.get()) {
        (Ok(found), _) if found.tests.is_empty() => Err(Error::NoTests),
        (found, 0) => found,
        (_, errors) => Err(Error::Reported(errors)),
    }
}

fn run_tests(mut found: Discovered, runtime: &Runtime) -> Result<u8> {
    let options = &runtime.options;
    let baseline = Baseline::load(found.scopes.iter().map(|(suite, _)| suite), &options.reports)?;
    let _locks = runtime.lock_output_folders(found.scopes.iter().map(|(suite, _)| &*suite.output_root));
    let mut times = Times::default();
    selection::mark_expectations(&mut found.tests, runtime);
    let mut selected = selection::filter(&mut found.tests, &mut times, runtime)?;
    let tests = &found.tests;
    if selected.is_empty() {
        let start = format!("error: filter did not match any tests (of {} discovered).  ", tests.len());
        if !options.selection.allow_empty {
            say(start + "Use '--allow-empty-runs' to suppress this error.");
            return Ok(TROUBLE);
        }
        say(start + "Suppressing error because '--allow-empty-runs' was specified.");
    }
    if let Some(state_file) = &options.watch_round {
        assist::watch::keep_affected(&mut selected, &found, state_file, runtime)?;
        if selected.is_empty() {
            return Ok(assist::watch::NOTHING_AFFECTED);
        }
    }
    let names = selected.iter().map(|&index| tests[index].name());
    let shard = options.selection.shard.map(|shard| ShardInfo::new(shard, names, baseline.sources()));
    let unselected = if shard.is_some() { Dealt::Nowhere } else { Dealt::Here };
    let mut deals = vec![unselected; tests.len()];
    selected.iter().for_each(|&index| deals[index] = Dealt::Elsewhere);
    selection::keep_shard(&mut selected, runtime);
    selected.iter().for_each(|&index| deals[index] = Dealt::Here);
    if selected.is_empty() && shard.is_some() {
        say("warning: shard does not contain any tests.  Consider decreasing the number of shards.");
    }
    selection::order(&mut selected, tests, &mut times, runtime);
    let mut outcomes = vec![Outcome::new(Code::EXCLUDED, ""); tests.len()];
    selected.iter().for_each(|&index| outcomes[index].code = Code::SKIPPED);

    let started = Instant::now();
    let output_error = run_selected(&found, &selected, &baseline, &mut outcomes, runtime)?;
    let elapsed = started.elapsed().as_secs_f64();
    if options.execution.records_times {
        selected.iter().for_each(|&index| times.record(&tests[index], &outcomes[index]));
        times.save(&runtime.diagnostics);
    }
    drop(times);

    let mutants = options.mutation.as_ref().map(|mutation| assist::mutate::Summary::new(mutation, tests, &outcomes));
    let triage = options.triage.map(|kind| assist::triage::Triager::new(kind, tests, &outcomes));
    let entries = tests.iter().zip(outcomes).zip(deals);
    let mut results = Results {
        entries: entries.flat_map(|((test, outcome), dealt)| Entry::of(test, outcome, dealt, unselected)).collect(),
        elapsed,
        shard,
        interrupted: os::interruption().is_some() || output_error.is_some(),
        not_executed: options.execution.no_execute,
        misses_mutants: mutants.as_ref().is_some_and(|mutants| mutants.missed_threshold().is_some()),
        ..Results::default()
    };
    for (suite, path) in &found.scopes {
        results.scopes.add(&suite.name, path);
        results.area_suites.extend(suite.shows_areas.then(|| suite.name.clone()));
    }
    let status = report::conclude(results, &baseline, runtime)
        .and_then(|status| Ok(status.max(mutants.map_or(Ok(0), |mutants| mutants.conclude(options))?)))
        .and_then(|status| Ok(status.max(triage.map_or(Ok(0), |triage| triage.run(runtime))?)));
    match output_error {
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(os::exit_code_for(os::Signal::PIPE)),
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
) -> Result<Option<io::Error>> {
    let (tests, options) = (&found.tests, &runtime.options);
    let workers = options.execution.worker_count().min(selected.len());
    let runs_python = selected.iter().any(|&index| tests[index].python.is_some());
    if runs_python || (options.update_tests && runtime.has_test_updaters.get()) {
        python::prepare_for_workers(runtime)?;
    }
    let mut live = Live::new(options, selected.len(), runs_python);
    let mut output_error = live.start(tests.len(), workers).err();
    let mut failures_left = options.execution.max_failures.unwrap_or(u64::MAX);
    // An update writes the test's files, so it cannot be run a second time.
    if options.execution.warm_start.is_some() && !options.edits_tests() {
        runtime
            .warm
            .enable(workers, selected.len(), runtime.scratch(), options.debug)
            .map_err(Error::system("prepare warm starts"))?;
    }
    let task = match options.mutation {
        Some(_) => assist::mutate::execute,
        None if options.edits_tests() => assist::update::execute,
        None => assist::explain::execute,
    };
    let pool = Pool { tests, runtime, task, workers };
    let ending = assist::repeat::run(&pool, selected, options.execution.repeat, &mut |event| {
        let shown = match event {
            Event::Waiting(index, running_for) => live.waiting(&tests[index], running_for),
            Event::Finished(index, mut outcome) => {
                outcome.is_known_failure = baseline.knows(&tests[index], &outcome);
                assist::explain::complete(&mut outcome, &tests[index], options);
                failures_left = failures_left.saturating_sub(outcome.is_new_failure().into());
                let shown = live.finished(&tests[index], &outcome);
                if options.reports.files.is_empty() {
                    outcome.discard_text();
                }
                outcomes[index] = outcome;
                shown
            }
        };
        output_error = output_error.take().or(shown.err());
        if failures_left == 0 || output_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let output_error = output_error.or(live.finish().err());
    match ending? {
        Ending::Interrupted(cut_off) => {
            for (index, outcome) in cut_off {
                // It may have failed in an earlier round.
                if !outcomes[index].code.is_failure {
                    outcomes[index] = outcome;
                }
            }
            say("  interrupted by user, skipping remaining tests");
        }
        Ending::OutOfTime => say("warning: reached timeout, skipping remaining tests"),
        Ending::Stopped if failures_left == 0 => {
            say("warning: reached maximum number of test failures, skipping remaining tests")
        }
        _ => {}
    }
    Ok(output_error)
}
