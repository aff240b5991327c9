//! The FileCheck commands of a test, and what each makes of it.

use std::cmp::Reverse;
use std::ops::Range;

use relit_filecheck::written::{self, Written};
use relit_filecheck::{CheckFile, Detail, Event, Kind, Options, Outcome, Run, RunOptions, Source};

use super::Refusal;
use crate::language::Language;

/// One FileCheck command that reads the test as its check file.
pub struct CheckRun<'a> {
    pub(super) options: Options,
    pub(super) input: &'a str,
    pub(super) language: Language,
    /// The number of its RUN line.
    pub(super) run_line: usize,
}

impl<'a> CheckRun<'a> {
    pub fn new(options: Options, input: &'a str, run_line: usize) -> Self {
        let language = Language::of(&Vec::from_iter(input.lines()));
        CheckRun { options: Options { allow_unused_prefixes: true, ..options }, input, language, run_line }
    }

    pub(super) fn directives<'t>(&'t self, text: &'t str) -> Vec<Written<'t>> {
        written::directives(text, &self.options.active_check_prefixes(), &self.options.active_comment_prefixes())
    }

    /// A command that only forbids does not.
    pub(super) fn needs_directives(&self) -> bool {
        self.options.implicit_check_not.is_empty() || !self.options.check_prefixes.is_empty()
    }

    pub(super) fn has_prefix(&self, prefix: &str) -> bool {
        self.options.active_check_prefixes().contains(&prefix)
    }
}

/// The indices of the runs that read `prefix`.
pub fn readers(runs: &[CheckRun], prefix: &str) -> Vec<usize> {
    (0..runs.len()).filter(|&index| runs[index].has_prefix(prefix)).collect()
}

/// Finds as few prefixes as it can that are read by just the runs in `wanting`, and checks for each.
/// `agree` gives checks that are right for all of some runs, if there are any.
pub fn share_prefixes<'r, T>(
    runs: &'r [CheckRun],
    mut wanting: Vec<usize>,
    preferred: &str,
    mut agree: impl FnMut(&[usize]) -> Option<T>,
) -> Result<Vec<(&'r str, T)>, Refusal> {
    let mut shared = Vec::new();
    while let Some(&first) = wanting.first() {
        let prefixes = runs[first].options.active_check_prefixes().into_iter();
        let mut choices: Vec<_> = prefixes.map(|prefix| (prefix, readers(runs, prefix))).collect();
        choices.sort_by_key(|(prefix, readers)| (Reverse(readers.len()), *prefix != preferred));
        let mut fitting = choices.iter().filter(|(_, readers)| readers.iter().all(|run| wanting.contains(run)));
        let Some((prefix, readers, checks)) = fitting.find_map(|(prefix, it)| Some((*prefix, it, agree(it)?))) else {
            let (prefix, readers) = &choices[choices.len() - 1];
            let differs =
                |&other: &usize| other != first && (!wanting.contains(&other) || agree(&[first, other]).is_none());
            let other = readers.iter().copied().find(differs).unwrap_or(readers[readers.len() - 1]);
            return Err(Refusal {
                line: runs[first].run_line,
                reason: disagreement(&runs[first], &runs[other], prefix),
            });
        };
        wanting.retain(|run| !readers.contains(run));
        shared.push((prefix, checks));
    }
    Ok(shared)
}

pub fn disagreement(one: &CheckRun, other: &CheckRun, prefix: &str) -> String {
    let (first, second) = (one.run_line.min(other.run_line), one.run_line.max(other.run_line));
    format!(
        "the RUN lines {first} and {second} share the prefix {prefix}, and their output disagrees. Give each a prefix of its own too"
    )
}

/// One FileCheck command's view of the test.
pub struct Checked {
    pub checks: CheckFile,
    pub input: Source,
    pub run: Run,
    pub language: Language,
}

impl Checked {
    /// `Ok(None)` if the test has no directive for this command.
    pub fn new(text: &str, run: &CheckRun) -> Result<Option<Checked>, Refusal> {
        Checked::with_detail(text, run, Detail::Matches)
    }

    pub fn with_detail(text: &str, run: &CheckRun, detail: Detail) -> Result<Option<Checked>, Refusal> {
        let checks = match CheckFile::parse("", text, run.options.clone()).map_err(|error| error.to_string()) {
            Ok(checks) => checks,
            Err(error) if error.contains("no check strings found") => return Ok(None),
            Err(error) => {
                let (place, message) = error.split_once("error: ").unwrap_or(("", &error));
                let line = place.split(':').nth(1).and_then(|line| line.parse().ok()).unwrap_or(run.run_line);
                let reason = format!("FileCheck refuses this: {}", message.lines().next().unwrap_or_default());
                return Err(Refusal { line, reason });
            }
        };
        let input = checks.input("<stdin>", run.input);
        let language = run.language;
        let run = checks.run(&input, RunOptions { detail, keep_going: true });
        Ok(Some(Checked { checks, input, run, language }))
    }

    /// The index of the input line that holds `offset`.
    pub fn line_index(&self, offset: usize) -> usize {
        self.input.line_number(offset) - 1
    }

    /// For each directive that matched: the number of its line, and the index of the input line. In order.
    pub fn matches(&self) -> Vec<(usize, usize, &Event)> {
        let found = self.run.events.iter().filter_map(|event| match &event.outcome {
            Outcome::Found(range) => Some((event.directive.line()?, self.line_index(range.start), event)),
            _ => None,
        });
        let mut found: Vec<_> = found.filter(|(_, _, event)| event.directive.kind != Kind::EndOfInput).collect();
        found.sort_by_key(|&(line, index, _)| (line, index));
        found
    }

    /// The input in FileCheck's canonical form, in which all ranges count.
    pub fn output(&self) -> &str {
        str::from_utf8(self.input.text()).unwrap_or_default()
    }

    /// The name of each variable that `event` captured, and where its value is in the output.
    pub fn captures(&self, event: &Event, output: &str) -> Vec<(String, Range<usize>)> {
        let source = self.checks.source_of(&event.directive).text();
        let whole = event.captures.iter().filter(|capture| output.get(capture.value.clone()).is_some());
        let name = |range: &Range<usize>| String::from_utf8_lossy(&source[range.clone()]).into_owned();
        whole.map(|capture| (name(&capture.name), capture.value.clone())).collect()
    }

    pub fn failing_lines(&self) -> impl Iterator<Item = usize> {
        self.run.failures().map(|event| event.directive.line().unwrap_or(usize::MAX))
    }
}
