//! Everything that shows results: on the terminal as they come, in the summary, and in report files.

pub mod baseline;
pub mod github;
mod html;
mod json;
mod junit;
pub mod listing;
pub mod live;
pub mod shards;
mod summary;

use std::io::{BufWriter, Write};
use std::rc::Rc;

use relit_support::cannot;

use crate::console::{print, say};
use crate::error::Result;
use crate::options::{BaselineChoice, Format, ReportFile};
use crate::outcome::{Outcome, TESTS_FAILED, TROUBLE};
use crate::runtime::Runtime;
use crate::suite::{Suite, Test};
use baseline::Baseline;
use shards::ShardInfo;

/// A test as reports know it.
pub struct Entry<'a> {
    pub suite: &'a str,
    pub path: std::borrow::Cow<'a, str>,
    /// Absent for a result that was read from a report.
    pub test: Option<&'a Test>,
    pub outcome: Outcome,
    /// False if another shard has this test.
    pub in_shard: bool,
}

impl<'a> Entry<'a> {
    /// One entry, or for a batch one for each of its cases.
    pub fn of(test: &'a Test, mut outcome: Outcome, in_shard: bool) -> Vec<Self> {
        let entry = |path, outcome| Entry { suite: &test.suite.name, path, test: Some(test), outcome, in_shard };
        if !outcome.details().is_batch {
            return vec![entry(test.path.as_str().into(), outcome)];
        }
        let parts = std::mem::take(&mut outcome.details_mut().parts);
        let case = |(path, mut case): (String, Outcome)| {
            (case.start, case.worker) = (outcome.start, outcome.worker);
            outcome.start += case.elapsed;
            entry(path.into(), case)
        };
        parts.into_iter().map(case).collect()
    }

    pub fn name(&self) -> String {
        format!("{} :: {}", self.suite, self.path)
    }
}

#[derive(Default)]
pub struct Results<'a> {
    /// Grouped by suite.
    pub entries: Vec<Entry<'a>>,
    pub elapsed: f64,
    pub shard: Option<ShardInfo>,
    pub interrupted: bool,
}

/// `text` for an attribute or an element, in XML or HTML.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    relit_diff::escape_html(text, &mut escaped);
    escaped
}

/// Writes each report that was asked for. One that cannot be written is an error of the run.
pub fn write_files(results: &Results, runtime: &Runtime) {
    let failures_only = runtime.options.reports.failures_only;
    let is_reported = |entry: &&Entry| entry.in_shard && (!failures_only || entry.outcome.code.is_failure);
    for ReportFile { format, path, .. } in &runtime.options.reports.files {
        let entries: Vec<&Entry> = results.entries.iter().filter(is_reported).collect();
        let written = relit_support::replace_file(path, |file| {
            let mut out = BufWriter::new(file);
            match format {
                Format::Json => json::write_results(&mut out, &entries, results),
                Format::JUnit => junit::write(&mut out, &entries, results),
                Format::Html => html::write(&mut out, &entries, results),
                Format::ResultDb => json::write_result_db(&mut out, &entries, results),
                Format::TimeTrace => json::write_time_trace(&mut out, &entries),
            }?;
            out.flush()
        });
        if let Err(error) = written {
            runtime.diagnostics.error(cannot("write", path, &error));
        }
    }
}

/// Writes the reports, prints the summary, and gives the exit code. `scopes` are the parts of suites that were searched.
pub fn conclude(
    results: &mut Results,
    baseline: &Baseline,
    scopes: &[(Rc<Suite>, String)],
    runtime: &Runtime,
) -> Result<u8> {
    let (options, diagnostics) = (&runtime.options, &runtime.diagnostics);
    for entry in &mut results.entries {
        entry.outcome.is_known_failure = entry.outcome.code.is_failure && baseline.lists(entry.suite, &entry.path);
    }
    write_files(results, runtime);
    let comparison = baseline.compare(results, scopes);
    let mut has_failed =
        comparison.has_lost_tests || results.entries.iter().any(|entry| entry.outcome.is_new_failure());
    let mut text = summary::render(results, options) + &comparison.text;
    if let Some(path) = &options.reports.write_baseline {
        text += &baseline::write(path, results, scopes)?;
        // Every failure is now a known one, unless there was an older baseline to answer to.
        has_failed &= matches!(options.reports.baseline, BaselineChoice::Named(_));
    }
    let printed = print(&text);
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
