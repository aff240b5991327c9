//! What a run found out, in the form that every report reads.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::shards::ShardInfo;
use crate::names;
use crate::outcome::{Code, Outcome};
use crate::suite::{Test, full_name};

#[derive(Default)]
pub struct Results<'a> {
    /// Grouped by suite.
    pub entries: Vec<Entry<'a>>,
    pub scopes: Scopes,
    /// The suites whose passes the summary counts by folder.
    pub area_suites: BTreeSet<String>,
    pub elapsed: f64,
    pub shard: Option<ShardInfo>,
    pub interrupted: bool,
    /// Under `--no-execute`, whose passes mean nothing.
    pub not_executed: bool,
    /// What kept lit from doing all that was asked.
    pub errors: Vec<String>,
    /// How the run falls short of its baseline, other than by new failures.
    pub regressions: Vec<String>,
    /// Whether the exit code is 0 whatever failed, as under `--ignore-fail`.
    pub is_forgiven: bool,
    /// Whether the tests caught fewer mutants than was asked.
    pub misses_mutants: bool,
}

/// A test as reports know it.
pub struct Entry<'a> {
    pub suite: &'a str,
    /// As [`names::show`] gives it.
    pub path: Cow<'a, str>,
    /// Absent for a result that was read from a report.
    pub test: Option<&'a Test>,
    pub outcome: Outcome,
    pub dealt: Dealt,
    /// Which of the merged reports it came from, counting from 1.
    pub source: u32,
}

/// Which shard a test was dealt to. A run without shards has them all.
#[derive(Clone, Copy, PartialEq)]
pub enum Dealt {
    Here,
    Elsewhere,
    /// The filters left it out of all.
    Nowhere,
}

impl<'a> Entry<'a> {
    pub fn new(suite: &'a str, path: Cow<'a, str>, outcome: Outcome) -> Self {
        Entry { suite, path, test: None, outcome, dealt: Dealt::Here, source: 1 }
    }

    /// One entry, or for a batch one for each of its cases. `unselected` is for the cases that the filters left out.
    pub fn of(test: &'a Test, mut outcome: Outcome, dealt: Dealt, unselected: Dealt) -> Vec<Self> {
        let entry =
            |path, outcome, dealt| Entry { test: Some(test), dealt, ..Entry::new(&test.suite.name, path, outcome) };
        let left_out = test.cases().iter().filter(|case| !case.is_selected);
        let mut entries: Vec<Entry> =
            left_out.map(|case| entry(names::show(&case.path), Outcome::new(Code::EXCLUDED, ""), unselected)).collect();
        let has_no_case_to_blame = outcome.code.is_failure || outcome.code == Code::XFAIL || outcome.was_cut_off;
        if outcome.details().is_batch {
            for (path, mut case) in std::mem::take(&mut outcome.details_mut().parts) {
                (case.start, case.worker) = (outcome.start, outcome.worker);
                outcome.start += case.elapsed;
                entries.push(entry(names::show(&path).into_owned().into(), case, dealt));
            }
        } else if test.cases().is_empty() || has_no_case_to_blame {
            entries.push(entry(names::show(&test.path), outcome, dealt));
        } else {
            let selected = test.cases().iter().filter(|case| case.is_selected);
            entries.extend(selected.map(|case| entry(names::show(&case.path), outcome.clone(), dealt)));
        }
        entries
    }

    pub fn name(&self) -> String {
        full_name(self.suite, &self.path)
    }

    pub fn key(&self) -> (&str, &str) {
        (self.suite, &self.path)
    }
}

/// What was searched: for each suite's name, paths in it. The empty path is the whole suite.
#[derive(Default)]
pub struct Scopes(pub BTreeMap<String, BTreeSet<String>>);

impl Scopes {
    pub fn add(&mut self, suite: &str, path: &str) {
        self.0.entry(suite.into()).or_default().insert(names::show(path).into_owned());
    }

    /// Reports that do not say what was searched cover everything.
    pub fn covers(&self, suite: &str, path: &str) -> bool {
        let mut ways = ["", path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[..at]));
        self.0.is_empty() || self.0.get(suite).is_some_and(|searched| ways.any(|way| searched.contains(way)))
    }

    pub fn are_whole_suites(&self) -> bool {
        self.0.values().all(|searched| searched.contains(""))
    }
}
