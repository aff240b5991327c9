//! Report files: where they may go, writing them, and keeping an older one from passing for this run's.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use relit_support::{descriptor_named, is_same_file, is_test_file, replace_file};

use super::{Dealt, Entry, Results, baseline, html, json, junit};
use crate::discovery::Discovered;
use crate::error::{Error, FileError, OrCannot, Result};
use crate::options::{BaselineChoice, Format, Options, ReportFile, Reports};
use crate::outcome::{Code, Outcome};
use crate::{names, paths};

/// The first bytes of a plain file. Nothing for any other.
fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() && descriptor_named(path).is_none() {
        _ = File::open(path).and_then(|file| file.take(512).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).into_owned()
}

fn is_report(start: &str) -> bool {
    let marks = ["\"__version__\"", "\"traceEvents\"", "<testsuites", "<title>lit results<"];
    start.starts_with(['{', '<']) && marks.iter().any(|mark| start.contains(mark))
}

/// As in `lit --merge-reports -o shard-*.json`, where the name of the output was forgotten.
fn is_shard_to_merge(start: &str, is_merge: bool) -> bool {
    is_merge && start.contains("\n  \"shard\": {")
}

fn names_any(paths: &[PathBuf], file: &Path) -> bool {
    file.is_file() && paths.iter().any(|path| is_same_file(path, file))
}

/// Puts a report that says `cause` in the place of each older one. A run does this first, so however it ends, no
/// earlier results pass for its own.
pub fn void_older(files: &[ReportFile], inputs: &[PathBuf], is_merge: bool, cause: &str) {
    let results = Results { interrupted: true, errors: vec![cause.into()], ..Results::default() };
    for file in files.iter().filter(|file| !file.is_unique) {
        let start = start_of(&file.path);
        // Only a merge has reports among its inputs.
        if is_report(&start) && !is_shard_to_merge(&start, is_merge) && !(is_merge && names_any(inputs, &file.path)) {
            // The run's own report will fail in the same way, and say so.
            _ = write(file, &results, false);
        }
    }
}

/// Refuses to put a report or a baseline over a file that the command line names, or over a test.
pub fn check_places(options: &Options) -> Result<()> {
    let reports = &options.reports;
    let refuse = |path: &Path, what| Err(Error::WouldReplace { path: path.to_owned(), what });
    let is_input = |path: &Path| names_any(&options.inputs, path) || names_any(&options.argument_files, path);
    let mut baselines = Vec::from_iter(&reports.write_baseline);
    if let BaselineChoice::Named(path) = &reports.baseline {
        baselines.push(path);
    }
    for ReportFile { path, format, .. } in replacing(reports) {
        let start = start_of(path);
        let is_rival = |other: &ReportFile| other.format != *format && is_same_file(&other.path, path);
        if is_test_file(path) {
            return refuse(path, "a test");
        } else if (!is_report(&start) || reports.merge) && is_input(path) {
            return refuse(path, "an input");
        } else if is_shard_to_merge(&start, reports.merge) {
            return refuse(path, "a shard's report");
        } else if baselines.iter().any(|baseline| is_same_file(baseline, path)) || baseline::is_start_of_one(&start) {
            return refuse(path, "a baseline");
        } else if replacing(reports).any(is_rival) {
            return refuse(path, "another report of this run");
        }
    }
    match &reports.write_baseline {
        Some(path) if is_input(path) => refuse(path, "an input"),
        Some(path) => baseline::check_place(path),
        None => Ok(()),
    }
}

/// Refuses to put a report over what belongs to the suites that were found.
pub fn check_places_in(found: &Discovered, reports: &Reports) -> Result<()> {
    for ReportFile { path, .. } in replacing(reports) {
        let start = start_of(path);
        if start.is_empty() || is_report(&start) {
            continue;
        }
        let real = paths::absolute(path);
        let name = names::encode(real.file_name().unwrap_or_default());
        let mut suites = found.scopes.iter().map(|(suite, _)| suite);
        let below = |root: &Path| real.strip_prefix(root).ok();
        let is_test = found.tests.iter().any(|test| {
            (test.config.is_test_file(&name) && below(&test.suite.source_root).is_some())
                || is_same_file(&test.source_path(), path)
        });
        let what = if is_test {
            "a test"
        } else if names_any(&found.config_files, path) {
            "a config"
        } else if suites.clone().any(|suite| suite.baseline.as_ref().is_some_and(|file| is_same_file(file, path))) {
            "a baseline"
        } else if suites.any(|suite| below(&suite.source_root).is_some_and(|it| it.iter().any(|step| step == "Inputs")))
        {
            "an input of the tests"
        } else {
            continue;
        };
        return Err(Error::WouldReplace { path: path.clone(), what });
    }
    Ok(())
}

/// The reports that take the place of whatever their paths name.
fn replacing(reports: &Reports) -> impl Iterator<Item = &ReportFile> {
    reports.files.iter().filter(|file| !file.is_unique && descriptor_named(&file.path).is_none())
}

/// Writes each report that was asked for, and returns what went wrong.
pub fn write_all(results: &Results, reports: &Reports) -> Vec<FileError> {
    reports.files.iter().filter_map(|file| write(file, results, reports.failures_only).err()).collect()
}

fn write(file: &ReportFile, results: &Results, failures_only: bool) -> Result<(), FileError> {
    let is_reported = |entry: &Entry| {
        entry.dealt == Dealt::Here && (!failures_only || entry.outcome.code.is_failure || entry.outcome.was_cut_off)
    };
    let stand_in = stand_in_for_run(results).filter(|_| !matches!(file.format, Format::Json | Format::TimeTrace));
    let entries: Vec<&Entry> = results.entries.iter().filter(|entry| is_reported(entry)).chain(&stand_in).collect();
    let path =
        if file.is_unique { reserve_name(&file.path).or_cannot("write", &file.path)? } else { file.path.clone() };
    let written = replace_file(&path, |out| {
        let mut out = BufWriter::new(out);
        match file.format {
            Format::Json => json::write_results(&mut out, results, &is_reported, failures_only),
            Format::JUnit => junit::write(&mut out, &entries, results),
            Format::Html => html::write(&mut out, &entries, results),
            Format::ResultDb => json::write_result_db(&mut out, &entries, results),
            Format::TimeTrace => json::write_time_trace(&mut out, &entries),
        }?;
        out.flush()
    });
    written.or_cannot("write", &path)
}

/// A failing test for what went wrong with the run as a whole. Most formats have no other place for that.
fn stand_in_for_run(results: &Results) -> Option<Entry<'static>> {
    let mut problems = [&results.errors[..], &results.regressions].concat();
    if problems.is_empty() && results.interrupted && !results.entries.iter().any(|entry| entry.outcome.was_cut_off) {
        problems.push("the run was interrupted".into());
    }
    let mut outcome = Outcome::new(Code::UNRESOLVED, problems.join("\n"));
    outcome.was_cut_off = true;
    outcome.start = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
    (!problems.is_empty()).then(|| Entry::new("lit", "run".into(), outcome))
}

/// Makes an empty `r.XXXXXX.xml` beside `r.xml`.
fn reserve_name(path: &Path) -> std::io::Result<PathBuf> {
    let prefix = paths::with_suffix(path.file_stem().unwrap_or_default().as_ref(), ".");
    let suffix = path.extension().map(|extension| [".".as_ref(), extension].join(std::ffi::OsStr::new("")));
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut names = tempfile::Builder::new();
    let suffix = suffix.unwrap_or_default();
    Ok(names.prefix(&prefix).suffix(&suffix).make_in(folder, |name| File::create_new(name))?.keep()?.1)
}
