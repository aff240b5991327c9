//! `--lint --fix`: applies each obvious cure with which the test still passes.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use relit_checks::{Edit, apply};

use super::{Files, lint_file, usage};
use crate::assist::changes::{self, Change};
use crate::assist::explain;
use crate::console::{fenced, print};
use crate::error::{Error, Result};
use crate::execute;
use crate::outcome::{Code, Outcome};
use crate::paths;
use crate::pool::{Ending, Event, Pool};
use crate::runtime::Runtime;
use crate::script::Announce;
use crate::shell::Observe;
use crate::suite::Test;

const MAY_BE_A_BUG: &str = "with its cure the test does not pass, so this may hide a real bug";

/// Fixes what it can. Gives, for each file, why the findings that have a cure and are still there did not get it.
pub fn run(tests: &[Test], files: &Files, runtime: &Runtime) -> Result<BTreeMap<PathBuf, String>> {
    let mut obstacles = BTreeMap::new();
    let mut selected = Vec::new();
    for (index, path) in tests.iter().map(Test::source_path).enumerate() {
        let Some(usage) = files.get(&path) else { continue };
        let has_cure =
            std::fs::read(&path).is_ok_and(|text| lint_file(&path, &text, usage).iter().any(|it| it.fix.is_some()));
        selected.extend((has_cure && !usage.is_shared).then_some(index));
    }
    let _locks = runtime.lock_output_folders(selected.iter().map(|&index| &*tests[index].suite.output_root));
    let workers = runtime.options.execution.worker_count().min(selected.len());
    let mut shown = BTreeMap::new();
    let ending = Pool { tests, runtime, task: execute, workers }.run(&selected, &mut |event| {
        if let Event::Finished(index, outcome) = event {
            let (path, details) = (tests[index].source_path(), outcome.details());
            let obstacle = details.findings.first().map(|(_, reason)| reason.clone());
            obstacles.insert(path.clone(), obstacle.unwrap_or_else(|| not_passing(&outcome)));
            shown.insert(path, details.explanation.clone());
        }
        ControlFlow::Continue(())
    })?;
    print(&fenced(shown.into_values().collect()))?;
    if matches!(ending, Ending::Interrupted(_)) { Err(Error::Interrupted) } else { Ok(obstacles) }
}

fn not_passing(outcome: &Outcome) -> String {
    format!("the test's result is {}, so no cure can be tried", outcome.code.name)
}

/// In a worker. The explanation has what was fixed, and the first finding says why the rest was not.
fn execute(test: &Test, runtime: &Runtime, announce: Announce) -> Outcome {
    let mut outcome = Outcome::new(Code::PASS, "");
    let obstacle = match fix(test, runtime, announce) {
        Ok(report) => {
            outcome.details_mut().explanation = report;
            if runtime.options.dry_run { String::new() } else { MAY_BE_A_BUG.into() }
        }
        Err(obstacle) => obstacle,
    };
    outcome.details_mut().findings.push((1, obstacle));
    outcome
}

fn fix(test: &Test, runtime: &Runtime, announce: Announce) -> Result<String, String> {
    if test.python.is_some() || test.chunk_line.is_some() || runtime.options.execution.no_execute {
        return Err("a cure can only be tried by running a whole file with plain RUN lines".into());
    }
    let path = test.source_path();
    let old = String::from_utf8(execute::read_source(test)?).map_err(|_| "the file is not UTF-8")?;
    let before = explain::execute(test, runtime, announce);
    if before.code != Code::PASS {
        return Err(not_passing(&before));
    }
    let findings = lint_file(&path, old.as_bytes(), &usage::of(std::slice::from_ref(test), runtime)[&path]);
    let cures =
        findings.into_iter().filter_map(|it| it.fix).map(|fix| Edit { range: fix.start..fix.end, text: fix.text });
    let passes = |edits: &[Edit]| {
        let text = apply(&old, edits.to_vec());
        // A cured `REQUIRES:` or `XFAIL:` may take the test out of the run.
        let is_run = execute::parse(text.as_bytes(), &test.config).is_ok_and(|script| {
            execute::expects_failure(test.expectation, &script.xfails, &test.config.features).is_ok_and(|it| !it)
                && execute::reason_to_skip(&script, &test.config, false).is_ok_and(|reason| reason.is_none())
        });
        is_run && changes::run_copy(test, &text, runtime, Observe::Nothing, announce).is_ok_and(|it| it.run.status == 0)
    };
    let mut kept = Vec::new();
    keep_passing(&Vec::from_iter(cures), &mut kept, &passes);
    if kept.is_empty() {
        return if passes(&[]) {
            Ok(String::new())
        } else {
            Err("a copy of the test fails, so no cure can be tried".into())
        };
    }
    let (count, change) = (kept.len(), Change { path, new: apply(&old, kept), old });
    changes::commit(std::slice::from_ref(&change), test, runtime, announce)?;
    let (verb, shown) =
        (if runtime.options.dry_run { "Would fix" } else { "Fixed" }, paths::shorten(&change.path).display());
    Ok(format!("{}{verb} {count} findings in {shown}\n", change.diff(&runtime.options)))
}

/// Adds to `kept` those of `cures` with which the test passes. Most do, so it tries all at once and then halves.
fn keep_passing(cures: &[Edit], kept: &mut Vec<Edit>, passes: &dyn Fn(&[Edit]) -> bool) {
    if !cures.is_empty() && passes(&[kept, cures].concat()) {
        kept.extend_from_slice(cures);
    } else if cures.len() > 1 {
        let (first, second) = cures.split_at(cures.len() / 2);
        keep_passing(first, kept, passes);
        keep_passing(second, kept, passes);
    }
}
