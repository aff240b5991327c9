//! `.lit_test_times.txt`, in which each suite remembers how long its tests took and which of them failed.
//!
//! A line is the seconds, negative for a failure, and the path. The file only orders tests, so a damaged line is
//! passed over.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::console::Diagnostics;
use crate::outcome::Outcome;
use crate::suite::Test;

const FILE_NAME: &str = ".lit_test_times.txt";

/// The last known time of each test, by its suite's output folder and its path.
#[derive(Default)]
pub struct Times(HashMap<PathBuf, BTreeMap<String, f64>>);

fn read(folder: &Path) -> Option<BTreeMap<String, f64>> {
    let entry = |line: &str| {
        let (seconds, path) = line.split_once(' ')?;
        Some((path.to_owned(), seconds.parse().ok().filter(|seconds: &f64| seconds.is_finite())?))
    };
    Some(String::from_utf8_lossy(&std::fs::read(folder.join(FILE_NAME)).ok()?).lines().filter_map(entry).collect())
}

impl Times {
    fn of_suite(&mut self, test: &Test) -> &mut BTreeMap<String, f64> {
        let suite = &test.suite;
        if !self.0.contains_key(&suite.output_root) {
            self.0.insert(
                suite.output_root.clone(),
                read(&suite.output_root).or_else(|| read(&suite.source_root)).unwrap_or_default(),
            );
        }
        self.0.get_mut(&suite.output_root).expect("it was just added")
    }

    /// Negative if the test failed, and zero if it is new.
    pub fn previous(&mut self, test: &Test) -> f64 {
        self.of_suite(test).get(&test.path).copied().unwrap_or(0.0)
    }

    pub fn record(&mut self, test: &Test, outcome: &Outcome) {
        if outcome.code.was_started() && test.chunk_line.is_none() {
            let seconds = outcome.elapsed.max(1e-6);
            self.of_suite(test).insert(test.path.clone(), if outcome.code.is_failure { -seconds } else { seconds });
        }
    }

    pub fn save(&self, diagnostics: &Diagnostics) {
        for (folder, times) in &self.0 {
            let path = folder.join(FILE_NAME);
            let written = relit_support::replace_file(&path, |file| {
                let mut file = BufWriter::new(file);
                times.iter().try_for_each(|(path, seconds)| writeln!(file, "{seconds:.6e} {path}"))?;
                file.flush()
            });
            if let Err(error) = written {
                diagnostics.warning(relit_support::cannot("save test times to", &path, &error));
            }
        }
    }
}
