//! `--merge-reports`: joins the JSON reports of shards into the results of one whole run.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::baseline::{Baseline, Source};
use super::{Entry, Results, files, shards};
use crate::console::say;
use crate::error::{Error, Result};
use crate::options::BaselineChoice;
use crate::outcome::{Outcome, TESTS_FAILED, TROUBLE, items, text};
use crate::runtime::Runtime;
use crate::text_file;

struct Report<'a> {
    path: &'a Path,
    json: Value,
}

pub fn run(runtime: &Runtime) -> Result<u8> {
    let options = &runtime.options;
    let reports = options.inputs.iter().map(|path| Report::read(path)).collect::<Result<Vec<_>>>()?;
    let mut results = Results::default();
    let mut sources: Vec<Source> = Vec::new();
    for source in reports.iter().flat_map(|report| shards::read_setting(&report.json["shard"], &mut results)) {
        let is_known =
            |known: &Source| known.suites == source.suites && (known.path == source.path || known.text == source.text);
        if !sources.iter().any(is_known) {
            sources.push(source);
        }
    }
    let baseline = Baseline::inherit(sources, &options.reports)?;
    for (report, source) in reports.iter().zip(1..) {
        // A report that does not hand its baseline on still says how it fared against that.
        let keeps_verdicts = report.json["shard"]["baselines"].is_null()
            && options.reports.baseline == BaselineChoice::Configured
            && options.reports.write_baseline.is_none();
        results.entries.extend(report.entries(source, keeps_verdicts)?);
        for regression in items(&report.json["unmet_baseline"]).filter(|_| keeps_verdicts).map(text) {
            say(format_args!("{}: {regression}", report.path.display()));
            results.regressions.push(regression);
        }
        results.elapsed = results.elapsed.max(report.elapsed());
        results.not_executed |= report.json["not_executed"] == true;
        let errors = items(&report.json["errors"]);
        results
            .errors
            .extend(errors.map(|error| format!("{} ended in an error: {}", report.path.display(), text(error))));
    }
    results.entries.sort_by(|a, b| a.key().cmp(&b.key()));
    let status = if results.errors.is_empty() { TESTS_FAILED } else { TROUBLE };
    if results.errors.is_empty() {
        results.errors = gaps(&reports, &results.entries);
    }
    if !results.errors.is_empty() {
        results.errors.iter().for_each(|error| say(format_args!("lit: error: {error}")));
        files::write_all(&results, &options.reports).into_iter().for_each(|error| runtime.diagnostics.error(error));
        return Ok(status);
    }
    if reports[0].json["shard"].is_null() {
        runtime.diagnostics.warning("these reports are not from shards, so a missing one cannot be noticed");
    }
    let lacks_passes = |report: &&Report| report.json["failures_only"] == true && report.json["shard"].is_null();
    if let Some(report) = reports.iter().find(lacks_passes)
        && (baseline.applies() || options.reports.write_baseline.is_some())
    {
        return Err(Error::invalid(
            report.path,
            None,
            "a baseline needs the passes, and this report has only failures",
        ));
    }
    super::conclude(results, &baseline, runtime)
}

/// What keeps the reports from making up one whole run. `entries` are sorted.
fn gaps(reports: &[Report], entries: &[Entry]) -> Vec<String> {
    let (first, mut gaps) = (&reports[0], Vec::new());
    for Report { path, json } in reports {
        let (shard, path, held) = (&json["shard"], path.display(), items(&json["tests"]).count() as u64);
        gaps.extend(items(&shard["not_run"]).map(|name| format!("'{}' is missing: {path} did not run it", text(name))));
        if json["interrupted"] == true {
            gaps.push(format!("{path} is from an interrupted run"));
        } else if let Some(reported) = shard["reported"].as_u64().filter(|&reported| held < reported) {
            gaps.push(format!("tests are missing from {path}: it holds {held} of its {reported}"));
        }
        if ["digest", "count"].iter().any(|key| shard[key] != first.json["shard"][key]) {
            let first = first.path.display();
            gaps.push(format!("{path} and {first} are shards of different runs: their tests or shard counts differ"));
        }
    }
    let numbers: BTreeSet<u64> = reports.iter().filter_map(|report| report.json["shard"]["number"].as_u64()).collect();
    let count = first.json["shard"]["count"].as_u64().unwrap_or(0);
    let absent = (1..=count).filter(|number| !numbers.contains(number)).take(100);
    gaps.extend(absent.map(|number| format!("shard {number} of {count} is missing")));
    // Distinct shards of one run share no test, but two suites may share a name.
    if numbers.len() < reports.len() {
        let is_doubled = |same: &&[Entry]| same.iter().any(|entry| entry.source != same[0].source);
        let doubled = entries.chunk_by(|a, b| a.key() == b.key()).filter(is_doubled);
        gaps.extend(doubled.map(|same| format!("'{}' is doubled: it is in {} reports", same[0].name(), same.len())));
    }
    gaps
}

impl<'a> Report<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let json: Value = serde_json::from_slice(&text_file::read_bytes(path)?)
            .map_err(|error| Error::invalid(path, None, format!("not a JSON report: {error}")))?;
        if !json["tests"].is_array() {
            return Err(Error::invalid(path, None, "not a report of 'lit -o': it has no \"tests\""));
        }
        Ok(Report { path, json })
    }

    fn elapsed(&self) -> f64 {
        self.json["elapsed"].as_f64().unwrap_or(0.0)
    }

    fn entries(&self, source: u32, keeps_verdicts: bool) -> Result<Vec<Entry<'_>>> {
        // Tests that have no start time are laid end to end, from when the run must have begun.
        let written = self.path.metadata().and_then(|file| file.modified()).ok();
        let written = written.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok()).unwrap_or_default();
        let mut clock = written.as_secs_f64() - self.elapsed();
        let (mut entries, mut parts) = (Vec::new(), Vec::new());
        for test in items(&self.json["tests"]).chain(items(&self.json["shard"]["omitted"])) {
            let ((suite, path), mut outcome) = split_name(test)
                .zip(Outcome::from_json(test))
                .ok_or_else(|| Error::invalid(self.path, None, "a test has no name or no code"))?;
            if let Some(name) = test["micro_result"].as_str() {
                parts.push((name.to_owned(), outcome));
                continue;
            }
            if !parts.is_empty() {
                outcome.details_mut().parts = std::mem::take(&mut parts);
            }
            outcome.start = test["start"].as_f64().unwrap_or(if outcome.code.was_started() { clock } else { 0.0 });
            outcome.worker = test["worker"].as_i64().unwrap_or(0) as i32;
            outcome.is_known_failure = keeps_verdicts && test["known_failure"] == true;
            clock += outcome.elapsed;
            entries.push(Entry { source, ..Entry::new(suite, path.into(), outcome) });
        }
        Ok(entries)
    }
}

/// The suite and the path of a test.
fn split_name(test: &Value) -> Option<(&str, &str)> {
    let name = test["name"].as_str()?;
    match test["suite"].as_str() {
        Some(suite) => Some((suite, name.strip_prefix(suite)?.strip_prefix(" :: ")?)),
        None => name.rsplit_once(" :: "),
    }
}
