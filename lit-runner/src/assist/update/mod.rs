//! `--update-tests`: repairs a test from the output that it gets.
//!
//! The work is done on a copy. Each round runs the copy with every command observed, and edits it: first its
//! `expected-*` comments, then the parts that it diffs, then its failing checks, and last the functions that have no
//! checks. The test's own file is replaced only once the copy passes.

mod expectations;
mod generate;
mod goldens;
mod merge;
mod render;
mod repair;
mod sections;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use relit_diff::{Diff, Style};

use super::{CheckedInput, explain};
use relit_support::cannot;

use crate::execute::{self, Job, write_variant};
use crate::outcome::{Code, Outcome};
use crate::paths;
use crate::runtime::Runtime;
use crate::script::Announce;
use crate::shell::{Observe, Record, ScriptRun, is_comparison};
use crate::suite::Test;

/// An edit can move the lines that a tool's output names, which takes another round. This many means it never settles.
const MAX_ROUNDS: usize = 12;

/// Replaces some bytes of a test.
struct Edit {
    range: Range<usize>,
    text: String,
}

/// `source` with edits that do not overlap. Insertions at one place keep their order.
fn apply(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits {
        result.extend([&source[copied..edit.range.start.max(copied)], &edit.text]);
        copied = edit.range.end.max(copied);
    }
    result + &source[copied..]
}

/// A test's text by lines, and its habits.
struct Document<'a> {
    text: &'a str,
    lines: Vec<&'a str>,
    starts: Vec<usize>,
    line_end: &'static str,
}

impl<'a> Document<'a> {
    fn new(text: &'a str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let line_end = if text.split('\n').next().is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" };
        Document { text, lines: text.lines().collect(), starts, line_end }
    }

    /// What starts a comment, such as `// `: what the first RUN line starts with.
    fn comment_leader(&self) -> &'a str {
        let leader = self.lines.iter().find_map(|line| Some(line.split_once("RUN:")?.0)).unwrap_or("// ");
        leader.trim_start_matches(['\u{feff}', ' ', '\t'])
    }

    /// Where the line at `index` starts, or else the end of the text.
    fn start_of(&self, index: usize) -> usize {
        self.starts.get(index).copied().unwrap_or(self.text.len())
    }

    /// Puts `lines` in front of the line at `index`.
    fn insert(&self, index: usize, lines: impl IntoIterator<Item = String>) -> Edit {
        let at = self.start_of(index);
        let lacks_line_end = index >= self.lines.len() && !self.text.ends_with('\n');
        let with_end =
            |line| if lacks_line_end { format!("{}{line}", self.line_end) } else { format!("{line}{}", self.line_end) };
        let at = if at == 0 && self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { at };
        Edit { range: at..at, text: lines.into_iter().map(with_end).collect() }
    }

    /// Replaces a part of the line at `index`.
    fn replace(&self, index: usize, part: Range<usize>, text: String) -> Edit {
        Edit { range: self.starts[index] + part.start..self.starts[index] + part.end, text }
    }
}

/// The variables that `lines` use before they define them, which new checks above must not overwrite.
fn live_variables(lines: &[&str]) -> HashSet<String> {
    let mut is_live = HashMap::new();
    for rest in lines.iter().flat_map(|line| line.split("[[").skip(1)) {
        let end = rest.find([':', ']']).unwrap_or(rest.len());
        is_live.entry(&rest[..end]).or_insert(rest[end..].starts_with(']'));
    }
    is_live.into_iter().filter(|&(_, is_live)| is_live).map(|(name, _)| name.to_owned()).collect()
}

/// One FileCheck command that reads the test as its check file.
struct CheckRun<'a> {
    options: relit_filecheck::Options,
    input: &'a str,
    /// The number of its RUN line.
    run_line: usize,
}

/// A file and its new content.
struct Change {
    path: PathBuf,
    old: String,
    new: String,
}

/// Runs a test, and updates it if it needs that.
pub fn execute(test: &Test, runtime: &Runtime, announce: Announce) -> Outcome {
    let mut outcome = explain::execute(test, runtime, announce);
    // A passing test may have a function with no checks.
    if !matches!(outcome.code, Code::FAIL | Code::PASS) || runtime.options.execution.no_execute {
        return outcome;
    }
    let report = match update(test, runtime, announce) {
        Ok(changes) if changes.is_empty() => return outcome,
        Ok(changes) => {
            let is_dry = runtime.options.dry_run;
            if !is_dry {
                outcome = Outcome::new(Code::PASS, "");
            }
            let style = if runtime.options.display.color { Style::Color } else { Style::Plain };
            changes.iter().map(|change| describe(change, is_dry, style)).collect()
        }
        Err(reason) => format!("{}Not updated: {reason}\n", outcome.details().explanation),
    };
    outcome.details_mut().explanation = report;
    outcome
}

fn describe(change: &Change, is_dry: bool, style: Style) -> String {
    let path = paths::shorten(&change.path).display();
    let mut text = format!("--- {path}\n+++ {path}\n");
    let (old, new) = (change.old.replace("\r\n", "\n"), change.new.replace("\r\n", "\n"));
    relit_diff::write_terminal(&Diff::new(&old, &new).hunks(2), style, &mut text);
    text + &format!("{} {path}\n", if is_dry { "Would update" } else { "Updated" })
}

/// The changes with which the test passes. They have been written, unless this is a dry run.
fn update(test: &Test, runtime: &Runtime, announce: Announce) -> Result<Vec<Change>, String> {
    if test.python.is_some() || test.chunk_line.is_some() {
        return Err("only whole files with plain RUN lines can be updated".into());
    }
    let original = String::from_utf8(execute::read_source(test)?).map_err(|_| "the file is not UTF-8")?;
    let mut job = Job::for_test(test, runtime)?;
    let mut text = original.clone();
    for _ in 0..MAX_ROUNDS {
        let subject = write_variant(&job.temp_base, ".update", text.as_bytes())?;
        job.prepare(test, &execute::parse(text.as_bytes(), &test.config)?, &subject)?;
        let run = job.run(Observe::Everything, announce)?;
        let source_path = test.source_path();
        let shown_path = paths::shorten(&source_path).to_string_lossy();
        let round = Round { job: &job, run: &run, subject: &subject, original: &original, shown_path: &shown_path };
        let edited = round.edit(&text).map_err(|reason| reason.replace(&*subject.to_string_lossy(), &shown_path))?;
        if edited != text {
            text = edited;
            continue;
        }
        let mut changes = goldens::update_files(&run.records, test);
        if run.status != 0 && changes.is_empty() {
            return Err(round.obstacle());
        }
        changes.extend((text != original).then(|| Change { path: source_path.clone(), old: original, new: text }));
        if !runtime.options.dry_run && !changes.is_empty() {
            commit(&changes, || explain::execute(test, runtime, announce).code == Code::PASS)?;
        }
        return Ok(changes);
    }
    Err("its output changes with every edit or every run".into())
}

/// Writes the changes, and takes them back unless the test then passes.
fn commit(changes: &[Change], passes: impl Fn() -> bool) -> Result<(), String> {
    let write = |path: &Path, from: &str, to: &str| {
        if std::fs::read(path).is_ok_and(|content| content != from.as_bytes()) {
            return Err(format!("'{}' was edited while the test ran", path.display()));
        }
        relit_support::replace_file(path, |file| file.write_all(to.as_bytes()))
            .map_err(|error| cannot("write", path, &error))
    };
    let written = changes.iter().try_for_each(|change| write(&change.path, &change.old, &change.new));
    let kept =
        written.and_then(|()| if passes() { Ok(()) } else { Err("the test still failed with the changes".into()) });
    if kept.is_err() {
        changes.iter().for_each(|change| drop(write(&change.path, &change.new, &change.old)));
    }
    kept
}

/// One observed run of the copy.
struct Round<'a> {
    job: &'a Job<'a>,
    run: &'a ScriptRun,
    subject: &'a Path,
    original: &'a str,
    shown_path: &'a str,
}

impl Round<'_> {
    /// `text` with the first kind of edit that it needs, if any.
    fn edit(&self, text: &str) -> Result<String, String> {
        let (document, records) = (Document::new(text), &self.run.records);
        let locate = |(line, reason): (usize, String)| {
            format!("{}:{}: {reason}", self.shown_path, self.original_line(text, line))
        };
        let edits = expectations::repair(&document, records, self.subject).map_err(locate)?;
        if !edits.is_empty() {
            return Ok(apply(text, edits));
        }
        // The output of a tool that failed is nothing to write checks from.
        if self.failed_tool().is_some() {
            return Err(self.obstacle());
        }
        let edits = goldens::update_parts(&document, records, self.subject);
        if !edits.is_empty() {
            return Ok(apply(text, edits));
        }
        let mut runs = Vec::new();
        for (record, checked) in records.iter().filter_map(|record| Some((record, CheckedInput::of(record)?))) {
            let input = str::from_utf8(checked.input).ok().filter(|input| !input.is_empty() && !input.contains('\0'));
            if let Some(input) = input.filter(|_| checked.check_path == self.subject) {
                let options = relit_filecheck::Options { allow_unused_prefixes: true, ..checked.options };
                runs.push(CheckRun { options, input, run_line: self.job.lines[record.line].number().unwrap_or(0) });
            }
        }
        let machine_paths = [self.subject.parent(), self.job.temp_base.parent(), Some(&self.job.cwd)];
        let escapes = render::Escapes::new(&runs, machine_paths.into_iter().flatten());
        let nearly = sections::repair_each(&document, &runs, &escapes);
        let repaired =
            repair::repair(&nearly, &runs, &escapes, &HashSet::new()).map_err(|(edited, line, reason)| {
                format!("{}:{}: {reason}", self.shown_path, self.original_line(&edited, line))
            })?;
        if repaired != text {
            return Ok(repaired);
        }
        Ok(apply(text, generate::missing_checks(&document, &runs, &escapes)?))
    }

    /// The number in the user's file of the line numbered `line` in `edited`.
    fn original_line(&self, edited: &str, line: usize) -> usize {
        let pairs = relit_diff::align(&Vec::from_iter(self.original.lines()), &Vec::from_iter(edited.lines()));
        pairs.iter().rfind(|&&(_, new)| new < line).map_or(line, |&(old, new)| old + line - new)
    }

    fn failed_tool(&self) -> Option<&Record> {
        self.run.records.iter().find(|record| record.fails_line && (record.negated || !is_comparison(&record.args[0])))
    }

    /// Why a test that fails has nothing that we can edit.
    fn obstacle(&self) -> String {
        let line = self.run.failed_line.and_then(|index| self.job.lines[index].number()).unwrap_or(1);
        let Some(record) = self.failed_tool().or(self.run.records.iter().find(|record| record.fails_line)) else {
            return match self.run.records.is_empty() && self.job.dialect == crate::shell::Dialect::Bash {
                true => "its RUN lines need bash itself, where lit cannot see what each command prints".into(),
                false => format!("{}:{line}: this RUN line could not run", self.shown_path),
            };
        };
        let line = self.job.lines[record.line].number().unwrap_or(1);
        let message = record.stderr.lines().next().map(|message| format!(": {message}")).unwrap_or_default();
        let message = message.replace(&*self.subject.to_string_lossy(), self.shown_path);
        format!(
            "{}:{line}: '{}' fails, and no edit of a check would mend that{message}",
            self.shown_path,
            record.args[0].display()
        )
    }
}
