//! The three JSON reports: results, ResultDB and the time trace.

use std::io::{self, Write};

use base64::Engine;
use serde_json::{Value, json};

use super::{Entry, Results};
use crate::options::LLVM_VERSION;
use crate::outcome::{Code, Outcome};

/// Writes the object `head` with one more key, whose list is written an item at a time to bound memory.
fn write_with_list(out: &mut dyn Write, head: &Value, key: &str, items: impl Iterator<Item = Value>) -> io::Result<()> {
    let indented = |value: &Value, indent: &str| format!("{value:#}").replace('\n', indent);
    writeln!(out, "{{")?;
    for (name, value) in head.as_object().into_iter().flatten() {
        writeln!(out, "  \"{name}\": {},", indented(value, "\n  "))?;
    }
    write!(out, "  \"{key}\": [")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}\n    {}", if index > 0 { "," } else { "" }, indented(&item, "\n    "))?;
    }
    writeln!(out, "\n  ]\n}}")
}

fn started<'a>(entries: &'a [&'a Entry<'a>]) -> impl Iterator<Item = &'a Entry<'a>> {
    entries.iter().copied().filter(|entry| entry.outcome.code.was_started())
}

/// One item of `tests`.
pub fn result(entry: &Entry, outcome: &Outcome) -> Value {
    let mut json = outcome.to_json();
    json["name"] = entry.name().into();
    if entry.name().rsplit_once(" :: ") != Some(entry.key()) {
        json["suite"] = entry.suite.into();
    }
    if outcome.start > 0.0 {
        (json["start"], json["worker"]) = (outcome.start.into(), outcome.worker.into());
    }
    json
}

pub fn write_results(
    out: &mut dyn Write,
    results: &Results,
    is_reported: &dyn Fn(&Entry) -> bool,
    failures_only: bool,
) -> io::Result<()> {
    let is_listed = |entry: &Entry| is_reported(entry) && entry.outcome.code.was_started();
    let mut head = json!({ "__version__": LLVM_VERSION, "elapsed": results.elapsed });
    if let Some(shard) = &results.shard {
        head["shard"] = shard.to_json(results, &is_listed);
    }
    let marks = [
        ("interrupted", results.interrupted),
        ("not_executed", results.not_executed),
        ("failures_only", failures_only),
    ];
    marks.into_iter().filter(|&(_, is_set)| is_set).for_each(|(key, _)| head[key] = true.into());
    let lists = [("errors", &results.errors), ("unmet_baseline", &results.regressions)];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).for_each(|(key, list)| head[key] = json!(list));
    let items = results.entries.iter().filter(|entry| is_listed(entry)).flat_map(|entry| {
        let part = move |(name, part): &(String, Outcome)| {
            let mut json = part.to_json();
            (json["name"], json["micro_result"]) = (format!("{}:{name}", entry.name()).into(), name.as_str().into());
            json
        };
        entry.outcome.details().parts.iter().map(part).chain([result(entry, &entry.outcome)])
    });
    write_with_list(out, &head, "tests", items)
}

pub fn write_result_db(out: &mut dyn Write, entries: &[&Entry], results: &Results) -> io::Result<()> {
    let item = |entry: &Entry| {
        let outcome = &entry.outcome;
        let status = match outcome.code {
            Code::FAIL | Code::XFAIL => "FAIL",
            Code::UNRESOLVED | Code::TIMEOUT => "ABORT",
            Code::UNSUPPORTED => "SKIP",
            code if code.is_failure && code != Code::XPASS => "FAIL",
            _ => "PASS",
        };
        let start = std::time::UNIX_EPOCH + std::time::Duration::from_secs_f64(outcome.start.clamp(0.0, 1e11));
        let contents = base64::prelude::BASE64_STANDARD.encode(&outcome.output);
        json!({
            "artifacts": { "artifact-content-in-request": { "contents": contents } },
            "duration": format!("{:.9}s", outcome.elapsed),
            "expected": !outcome.is_new_failure(),
            "start_time": humantime::format_rfc3339_micros(start).to_string(),
            "status": status,
            "summary_html": "<p><text-artifact artifact-id=\"artifact-content-in-request\"></p>",
            "testId": entry.name(),
        })
    };
    write_with_list(
        out,
        &json!({ "__version__": LLVM_VERSION, "elapsed": results.elapsed }),
        "tests",
        started(entries).map(item),
    )
}

pub fn write_time_trace(out: &mut dyn Write, entries: &[&Entry]) -> io::Result<()> {
    let first = started(entries).map(|entry| entry.outcome.start).fold(f64::INFINITY, f64::min);
    let event = |entry: &Entry| {
        let (start, duration) = (((entry.outcome.start - first) * 1e6) as u64, (entry.outcome.elapsed * 1e6) as u64);
        json!({ "dur": duration, "name": entry.name(), "ph": "X", "pid": entry.outcome.worker, "tid": entry.source, "ts": start })
    };
    write_with_list(out, &json!({}), "traceEvents", started(entries).map(event))
}
