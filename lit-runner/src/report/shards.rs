//! What a shard's JSON report says of the whole run, and `--merge-reports`, which joins the shards by it.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::baseline::Baseline;
use super::{Entry, Results};
use crate::console::say;
use crate::error::{Error, OrCannot, Result};
use crate::options::Shard;
use crate::outcome::{Code, Outcome, TESTS_FAILED, items, texts};
use crate::runtime::Runtime;

pub struct ShardInfo {
    shard: Shard,
    /// Of the names of the tests in all shards together. Shards that differ in it were not dealt from one deck.
    digest: u64,
}

impl ShardInfo {
    pub fn new(shard: Shard, names: impl Iterator<Item = String>) -> Self {
        // FNV-1a, because the value is stored, and `std` does not promise its hashers' values.
        let bytes = names.flat_map(|name| name.into_bytes().into_iter().chain([b'\n']));
        let digest =
            bytes.fold(0xcbf29ce484222325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3));
        ShardInfo { shard, digest }
    }

    /// `reported` is how many results the report holds.
    pub fn to_json(&self, results: &Results, reported: usize) -> Value {
        // A test that `--exclude-xfail` left out has a reason, and counts as dealt with.
        let was_not_run = |entry: &&Entry| {
            let outcome = &entry.outcome;
            entry.in_shard
                && (outcome.code == Code::SKIPPED || outcome.code == Code::EXCLUDED)
                && outcome.output.is_empty()
        };
        json!({
            "number": self.shard.number,
            "count": self.shard.count,
            "digest": format!("{:016x}", self.digest),
            "reported": reported,
            "not_run": results.entries.iter().filter(was_not_run).map(Entry::name).collect::<Vec<_>>(),
        })
    }
}

fn read(path: &Path) -> Result<Value> {
    let bytes = std::fs::read(path).or_cannot("read", path)?;
    let report = serde_json::from_slice::<Value>(&bytes)
        .map_err(|error| Error::invalid(path, None, format!("not a JSON report: {error}")))?;
    if report["tests"].is_array() {
        Ok(report)
    } else {
        Err(Error::invalid(path, None, "not a report of 'lit -o': it has no \"tests\""))
    }
}

pub fn merge(runtime: &Runtime) -> Result<u8> {
    let paths = &runtime.options.inputs;
    let reports = paths.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let (mut results, mut faults) = (Results::default(), Vec::new());
    for (file, report) in paths.iter().zip(&reports) {
        let (shard, path) = (&report["shard"], file.display());
        for test in items(&report["tests"]) {
            let name = test["name"].as_str().and_then(|name| name.rsplit_once(" :: "));
            let ((suite, test_path), outcome) = name
                .zip(Outcome::from_json(test))
                .ok_or_else(|| Error::invalid(file, None, "a test has no name or no code"))?;
            results.entries.push(Entry { suite, path: test_path.into(), test: None, outcome, in_shard: true });
        }
        results.elapsed = results.elapsed.max(report["elapsed"].as_f64().unwrap_or(0.0));
        faults.extend(
            texts::<Vec<_>>(&shard["not_run"])
                .into_iter()
                .map(|name| format!("'{name}' is missing: {path} did not run it")),
        );
        let held = items(&report["tests"]).count() as u64;
        if report["interrupted"] == true {
            faults.push(format!("{path} is from an interrupted run"));
        } else if let Some(reported) = shard["reported"].as_u64().filter(|&reported| held < reported) {
            faults.push(format!("tests are missing from {path}: it holds {held} of its {reported}"));
        }
        if ["digest", "count"].iter().any(|key| shard[key] != reports[0]["shard"][key]) {
            faults.push(format!(
                "{path} and {} are shards of different runs: their tests or shard counts differ",
                paths[0].display()
            ));
        }
    }
    let numbers: BTreeSet<u64> = reports.iter().filter_map(|report| report["shard"]["number"].as_u64()).collect();
    match reports[0]["shard"]["count"].as_u64() {
        Some(count) => {
            let absent = (1..=count).filter(|number| !numbers.contains(number)).take(100);
            faults.extend(absent.map(|number| format!("shard {number} of {count} is missing")));
        }
        None => runtime.diagnostics.warning("these reports are not from shards, so a missing one cannot be noticed"),
    }
    results.entries.sort_by(|a, b| (a.suite, &a.path).cmp(&(b.suite, &b.path)));
    let doubled = results.entries.chunk_by(|a, b| a.suite == b.suite && a.path == b.path).filter(|same| same.len() > 1);
    faults.extend(doubled.map(|same| format!("'{}' is doubled: it is in {} reports", same[0].name(), same.len())));
    if !faults.is_empty() {
        faults.iter().for_each(|fault| say(format_args!("lit: error: {fault}")));
        return Ok(TESTS_FAILED);
    }
    super::conclude(&mut results, &Baseline::load(&[], &runtime.options)?, &[], runtime)
}
