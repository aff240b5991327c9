//! Baselines: text files of known failures, against which a run may only get better.
//!
//! ```text
//! # A comment
//! TESTS: 832 in tensorflow
//! FAIL: tensorflow :: lite/tests/ops.mlir
//! ```

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Entry, Results};
use crate::error::{Error, OrCannot, Result};
use crate::options::{BaselineChoice, Options};
use crate::suite::Suite;

type Scopes = [(Rc<Suite>, String)];

#[derive(Default)]
pub struct Baseline {
    suites: BTreeMap<String, Known>,
    /// Whether every suite in it is expected in a run over whole suites, as for a file named on the command line.
    expects_all_suites: bool,
}

#[derive(Default)]
struct Known {
    /// How many tests the suite had, so that the loss of a passing one shows too.
    tests: usize,
    /// The result code for each path.
    failures: BTreeMap<String, String>,
}

pub struct Comparison {
    pub has_lost_tests: bool,
    pub text: String,
}

/// Whether `path` in `suite` is among what was searched. Merged reports, which have no scopes, cover everything.
fn covers(scopes: &Scopes, suite: &str, path: &str) -> bool {
    scopes.is_empty() || scopes.iter().any(|(other, folder)| other.name == suite && Path::new(path).starts_with(folder))
}

impl Baseline {
    /// The baseline that the command line names, or else those that the suites do.
    pub fn load(scopes: &Scopes, options: &Options) -> Result<Baseline> {
        let mut baseline = Baseline::default();
        if let BaselineChoice::Named(path) = &options.reports.baseline {
            baseline.read(path)?;
            baseline.expects_all_suites = true;
        } else if options.reports.baseline == BaselineChoice::Configured && options.reports.write_baseline.is_none() {
            let files: BTreeSet<&PathBuf> = scopes.iter().filter_map(|(suite, _)| suite.baseline.as_ref()).collect();
            files.into_iter().try_for_each(|path| baseline.read(path))?;
        }
        Ok(baseline)
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let text = std::fs::read_to_string(path).or_cannot("read the baseline", path)?;
        for (index, line) in text.trim_start_matches('\u{feff}').lines().map(str::trim).enumerate() {
            if !line.is_empty() && !line.starts_with('#') && self.add_line(line).is_none() {
                return Err(Error::invalid(
                    path,
                    Some(index + 1),
                    "expected 'FAIL: SUITE :: PATH' or 'TESTS: COUNT in SUITE'",
                ));
            }
        }
        Ok(())
    }

    fn add_line(&mut self, line: &str) -> Option<()> {
        let (code, rest) = line.split_once(": ").filter(|(code, _)| !code.contains(' '))?;
        if code == "TESTS" {
            let (count, suite) = rest.split_once(" in ")?;
            self.suites.entry(suite.into()).or_default().tests = count.parse().ok()?;
        } else {
            let (suite, path) = rest.rsplit_once(" :: ")?;
            self.suites.entry(suite.into()).or_default().failures.insert(path.into(), code.into());
        }
        Some(())
    }

    pub fn lists(&self, suite: &str, path: &str) -> bool {
        self.suites.get(suite).is_some_and(|known| known.failures.contains_key(path))
    }

    pub fn compare(&self, results: &Results, scopes: &Scopes) -> Comparison {
        let mut lost = Vec::new();
        let is_whole_run = self.expects_all_suites && scopes.iter().all(|(_, folder)| folder.is_empty());
        for (suite, known) in &self.suites {
            let present: HashSet<&str> =
                results.entries.iter().filter(|entry| entry.suite == suite).map(|entry| &*entry.path).collect();
            let is_expected = |path: &str| is_whole_run || covers(scopes, suite, path);
            let gone = known.failures.keys().filter(|path| !present.contains(path.as_str()) && is_expected(path));
            lost.extend(gone.map(|path| format!("{suite} :: {path}")));
            if is_expected("") && present.len() < known.tests {
                lost.push(format!("{suite} has {} tests, and had {}", present.len(), known.tests));
            }
        }
        let is_fixed = |entry: &&Entry| entry.outcome.code.is_success() && self.lists(entry.suite, &entry.path);
        let fixed: Vec<String> = results.entries.iter().filter(is_fixed).map(Entry::name).collect();
        let mut text = String::new();
        if !fixed.is_empty() {
            text += &format!(
                "\nNewly Passing Tests ({}), which --write-baseline will record:\n  {}\n",
                fixed.len(),
                fixed.join("\n  ")
            );
        }
        if !lost.is_empty() {
            text += &format!("\nVanished Tests, which the baseline has and this run lacks:\n  {}\n", lost.join("\n  "));
        }
        Comparison { has_lost_tests: !lost.is_empty(), text }
    }
}

/// Records the failures of this run in `path`. What the file says of tests that did not run is kept.
pub fn write(path: &Path, results: &Results, scopes: &Scopes) -> Result<String> {
    if results.interrupted {
        return Err(Error::BaselineKept("the run was cut short"));
    }
    let mut baseline = Baseline::default();
    if path.is_file() {
        baseline.read(path)?;
    }
    for entries in results.entries.chunk_by(|a, b| a.suite == b.suite) {
        let suite = entries[0].suite;
        let known = baseline.suites.entry(suite.into()).or_default();
        let not_run: HashSet<&str> =
            entries.iter().filter(|entry| !entry.outcome.code.was_started()).map(|entry| &*entry.path).collect();
        known.failures.retain(|path, _| not_run.contains(path.as_str()) || !covers(scopes, suite, path));
        let failures = entries.iter().filter(|entry| entry.outcome.code.is_failure);
        known.failures.extend(failures.map(|entry| (entry.path.to_string(), entry.outcome.code.name.into())));
        if covers(scopes, suite, "") {
            known.tests = entries.len();
        }
    }
    let mut text = String::from("# Known failures. `lit --write-baseline` writes this file.\n");
    for (suite, known) in &baseline.suites {
        text += &format!("TESTS: {} in {suite}\n", known.tests);
        text.extend(known.failures.iter().map(|(path, code)| format!("{code}: {suite} :: {path}\n")));
    }
    relit_support::replace_file(path, |file| file.write_all(text.as_bytes())).or_cannot("write", path)?;
    let count: usize = baseline.suites.values().map(|known| known.failures.len()).sum();
    Ok(format!("\nWrote {count} known failures to {}\n", path.display()))
}
