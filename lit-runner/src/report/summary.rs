//! The text that ends a run.

use std::collections::BTreeMap;

use anstyle::Style;

use super::live::{shown_name, style_of};
use super::{Entry, Results, causes};
use crate::console::paint;
use crate::options::Options;
use crate::outcome::Code;
use crate::reason;

const KNOWN_FAILURE: Code = Code { name: "KNOWN", label: "Known Failures", is_failure: false };
const RULE: &str = "--------------------------------------------------------------------------";

/// The entries under each result code that has any, in the order of the summary.
pub fn group<'a>(entries: impl Iterator<Item = &'a Entry<'a>>) -> Vec<(Code, Vec<&'a Entry<'a>>)> {
    let mut groups: Vec<(Code, Vec<&Entry>)> = Code::STANDARD.iter().map(|&code| (code, Vec::new())).collect();
    for entry in entries {
        let code = if entry.outcome.is_known_failure { KNOWN_FAILURE } else { entry.outcome.code };
        match groups.iter_mut().find(|(other, _)| *other == code) {
            Some((_, group)) => group.push(entry),
            None => groups.push((code, vec![entry])),
        }
    }
    groups.retain(|(_, group)| !group.is_empty());
    groups
}

pub fn render(results: &Results, options: &Options) -> String {
    let display = &options.display;
    let mut groups = group(results.entries.iter());
    let mut text = if options.display.times { times(results) } else { String::new() };
    for (code, entries) in &groups {
        if code.is_failure || display.listed_codes.contains(code) {
            text += &format!("********************\n{} Tests ({}):\n", code.label, entries.len());
            for entry in entries {
                let test = entry.test.filter(|test| test.path == entry.path);
                text += &format!("  {}", test.map_or_else(|| entry.name(), |test| shown_name(test, options)));
                if display.explain && code.is_failure {
                    text +=
                        &paint(display.color, Style::new().dimmed(), &format!("  # {}", reason::of(&entry.outcome)));
                }
                text += "\n";
            }
            text += "\n";
        }
    }
    if display.explain {
        text += &failures_by_cause(results);
        text += &skip_reasons(results);
    }
    if display.terse {
        groups.retain(|(code, _)| code.is_failure);
    } else {
        text += &format!("\nTesting Time: {:.2}s\n", results.elapsed);
    }
    let total = results.entries.len();
    text += &format!("\nTotal Discovered Tests: {total}\n");
    let label_width = groups.iter().map(|(code, _)| code.label.len()).max().unwrap_or(0);
    let count_width = groups.iter().map(|(_, entries)| entries.len().to_string().len()).max().unwrap_or(0);
    for (code, entries) in &groups {
        let (label, count) = (code.label, entries.len());
        let line =
            format!("  {label:label_width$}: {count:count_width$} ({:.2}%)", 100.0 * count as f64 / total as f64);
        text += &(paint(display.color, style_of(*code), &line) + "\n");
    }
    text + &areas(results, options)
}

fn failures_by_cause(results: &Results) -> String {
    let failures = Vec::from_iter(results.entries.iter().filter(|entry| entry.outcome.is_new_failure()));
    if failures.len() < 2 {
        return String::new();
    }
    let groups = causes::group(&failures);
    let width = groups[0].1.len().to_string().len();
    let lines = groups.iter().map(|(cause, entries)| format!("  {:width$}  {cause}\n", entries.len()));
    format!("Failures by cause:\n{}\n", String::from_iter(lines))
}

fn skip_reasons(results: &Results) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for entry in results.entries.iter().filter(|entry| entry.outcome.code == Code::UNSUPPORTED) {
        *counts.entry(entry.outcome.output.lines().next().unwrap_or("no reason given")).or_default() += 1;
    }
    counts.iter().map(|(reason, count)| format!("{count} unsupported: {reason}\n")).collect()
}

/// Passes in each top folder of the suites that ask for it.
fn areas(results: &Results, options: &Options) -> String {
    let everywhere = options.display.areas;
    let is_counted =
        |entry: &&Entry| entry.outcome.code.was_started() && (everywhere || results.area_suites.contains(entry.suite));
    let mut suites: BTreeMap<&str, BTreeMap<&str, (usize, usize)>> = BTreeMap::new();
    for entry in results.entries.iter().filter(is_counted) {
        let area = entry.path.split_once('/').map_or(".", |(area, _)| area);
        let (passed, total) = suites.entry(entry.suite).or_default().entry(area).or_default();
        (*passed, *total) = (*passed + usize::from(entry.outcome.code.is_success()), *total + 1);
    }
    let mut text = String::new();
    for (suite, areas) in suites {
        let all = areas.values().fold((0, 0), |sum, area| (sum.0 + area.0, sum.1 + area.1));
        let (name_width, width) = (areas.keys().map(|name| name.len()).fold(5, usize::max), all.1.to_string().len());
        text += &format!("\nPasses by area in {suite}:\n");
        for (name, (passed, total)) in areas.into_iter().chain([("total", all)]) {
            text += &format!(
                "  {name:name_width$}  {passed:width$} of {total:width$} ({:.1}%)\n",
                100.0 * passed as f64 / total as f64
            );
        }
    }
    text
}

/// The slowest tests, and a histogram.
fn times(results: &Results) -> String {
    const BAR: usize = 40;
    let mut timed: Vec<&Entry> = results.entries.iter().filter(|entry| entry.outcome.elapsed > 0.0).collect();
    timed.sort_by(|a, b| b.outcome.elapsed.total_cmp(&a.outcome.elapsed));
    let Some(longest) = timed.first().map(|entry| entry.outcome.elapsed) else { return String::new() };
    let mut text = format!("Slowest Tests:\n{RULE}\n");
    text.extend(timed.iter().take(20).map(|entry| format!("{:.2}s: {}\n", entry.outcome.elapsed, entry.name())));
    // The widest round step that gives more than ten rows.
    let mut steps = (-9..9).rev().flat_map(|power| [5.0, 2.5, 2.0, 1.0].map(|step| step * 10f64.powi(power)));
    let step = steps.find(|step| (longest / step).ceil() > 10.0).unwrap_or(longest);
    let rows = ((longest / step).ceil() as usize).min(100);
    let mut counts = vec![0; rows];
    timed.iter().for_each(|entry| counts[((entry.outcome.elapsed / step) as usize).min(rows - 1)] += 1);
    let decimals = (3.0 - longest.log10().ceil()).max(0.0) as usize;
    let (width, count_width) = (format!("{:.decimals$}", step * rows as f64).len(), timed.len().to_string().len());
    let (range_width, counts_width) = (2 * width + 1, 2 * count_width + 1);
    let heading = format!("[{:^range_width$}] :: [{:^BAR$}] :: [{:^counts_width$}]", "Range", "Percentage", "Count");
    text += &format!("\nTests Times:\n{RULE}\n{heading}\n{RULE}\n");
    for (row, count) in counts.iter().enumerate().rev() {
        let (from, to, bar) = (row as f64 * step, (row + 1) as f64 * step, "*".repeat(BAR * count / timed.len()));
        text += &format!(
            "[{from:width$.decimals$}s,{to:width$.decimals$}s) :: [{bar:BAR$}] :: [{count:count_width$}/{}]\n",
            timed.len()
        );
    }
    text + RULE + "\n"
}
