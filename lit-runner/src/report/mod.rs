//! Everything that shows results: on the terminal as they come, in the summary, and in report files.

pub mod baseline;
mod causes;
pub mod files;
pub mod github;
mod html;
mod json;
mod junit;
pub mod listing;
pub mod live;
pub mod merge;
mod progress;
mod results;
pub mod shards;
mod summary;

use crate::console::{fenced, print, say};
use crate::error::{Error, Result};
use crate::outcome::{TESTS_FAILED, TROUBLE};
use crate::runtime::Runtime;
use baseline::Baseline;
pub use results::{Dealt, Entry, Results};

/// Judges the run by its baseline, writes the reports, prints the summary, and gives the exit code.
pub fn conclude(mut results: Results, baseline: &Baseline, runtime: &Runtime) -> Result<u8> {
    let (options, diagnostics) = (&runtime.options, &runtime.diagnostics);
    for entry in &mut results.entries {
        entry.outcome.is_known_failure |=
            entry.outcome.code.is_failure && baseline.accepts_failure(entry.suite, &entry.path);
    }
    for path in baseline.lacking_passes().filter(|_| options.reports.write_baseline.is_none()) {
        diagnostics.note(format_args!(
            "{} does not say which tests passed, so one may stop running unnoticed; --write-baseline adds that",
            path.display()
        ));
    }
    let comparison = baseline.compare(&results);
    let mut text = summary::render(&results, options) + &comparison.text;
    results.regressions.extend(comparison.regressions);
    let mut has_failed =
        !results.regressions.is_empty() || results.entries.iter().any(|it| it.outcome.is_new_failure());
    if diagnostics.errors.get() > 0 {
        results.errors.push(Error::Reported(diagnostics.errors.get()).to_string());
    }
    if let Some(path) = &options.reports.write_baseline {
        if has_failed && baseline.is_from(path) {
            text += &format!(
                "\nThe run fails against {}, so that stays as it is. To accept this, write it with --no-baseline in \
                 place of any --baseline.\n",
                path.display()
            );
        } else {
            match baseline::write(path, &results, options) {
                Ok(note) => text += &note,
                Err(error) => {
                    diagnostics.error(&error);
                    results.errors.push(error.to_string());
                }
            }
            // Every failure is now a known one, unless there was another baseline to answer to.
            has_failed &= baseline.applies();
        }
    }
    results.is_forgiven = results.errors.is_empty() && (!has_failed || options.reports.ignore_failures);
    files::write_all(&results, &options.reports).into_iter().for_each(|error| diagnostics.error(error));
    let printed = print(&fenced(text));
    if diagnostics.errors.get() > 0 {
        say(format_args!("\n{} error(s) in tests", diagnostics.errors.get()));
        return Ok(TROUBLE);
    }
    if diagnostics.warnings.get() > 0 {
        say(format_args!("\n{} warning(s) in tests", diagnostics.warnings.get()));
    }
    if has_failed && options.reports.ignore_failures {
        say("\nExiting with status 0 instead of 1 because '--ignore-fail' was specified.");
        has_failed = false;
    }
    printed.map(|()| if has_failed { TESTS_FAILED } else { 0 })
}
