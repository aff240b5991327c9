//! `--update-tests` and `--add-checks`: edit a test from the output that it gets.
//!
//! Each round looks at a run in which every command was observed, and makes the first kind of edit that is due: to the
//! `expected-*` comments, to the parts that the test diffs, to its failing checks, and last for its missing checks.
//! The next round runs an edited copy. The test's own file is replaced only once the copy passes.

mod clang_verify;
mod expectations;
mod golden_readers;
mod goldens;

use std::path::Path;

use relit_checks::update::{CheckRun, Checks, Refusal};
use relit_checks::{Document, apply};

use super::changes::{self, Change};
use super::{CheckedInput, explain};
use crate::execute::Executed;
use crate::outcome::{Code, Outcome};
use crate::runtime::Runtime;
use crate::script::{Announce, KEYWORDS};
use crate::shell::{Observe, Record, is_comparison};
use crate::suite::Test;
use crate::{paths, python};

/// An edit can move the lines that a tool's output names, which takes another round. This many means it never settles.
const MAX_ROUNDS: usize = 12;

/// Runs a test, and updates it if it needs that.
pub fn execute(test: &Test, runtime: &Runtime, announce: Announce) -> Outcome {
    let options = &runtime.options;
    let run = || explain::execute_observed(test, runtime, Observe::Everything, announce);
    let (mut outcome, mut executed) = run();
    let mut report = String::new();
    // The suite's own updaters know its tests best. They write files, so a dry run leaves them out.
    if outcome.code == Code::FAIL && options.update_tests && !options.dry_run {
        match python::call_updaters(test, &outcome, executed.as_ref(), runtime, announce) {
            Ok(None) => {}
            Ok(Some(message)) => (report, (outcome, executed)) = (format!("{}\n", message.trim_end()), run()),
            Err(error) => return error.into(),
        }
    }
    let is_due = outcome.code == Code::FAIL || (outcome.code == Code::PASS && options.add_checks);
    if is_due && report.is_empty() && !options.execution.no_execute {
        report = match update(test, executed, runtime, announce) {
            Ok(changes) => {
                if !options.dry_run && !changes.is_empty() {
                    outcome = Outcome::new(Code::PASS, "");
                }
                let verb = if options.dry_run { "Would update" } else { "Updated" };
                let describe =
                    |it: &Change| format!("{}{verb} {}\n", it.diff(options), paths::shorten(&it.path).display());
                changes.iter().map(describe).collect()
            }
            Err(reason) => format!("{}Not updated: {reason}\n", outcome.details().explanation),
        };
    }
    if !report.is_empty() {
        outcome.details_mut().explanation = report;
    }
    outcome
}

/// The changes with which the test passes. They have been written, unless this is a dry run.
fn update<'a>(
    test: &'a Test,
    executed: Option<Executed<'a>>,
    runtime: &'a Runtime,
    announce: Announce,
) -> Result<Vec<Change>, String> {
    let whole = executed.filter(|_| test.chunk_line.is_none());
    let mut executed = whole.ok_or("only whole files with plain RUN lines can be updated")?;
    let original = String::from_utf8(executed.source.clone()).map_err(|_| "the file is not UTF-8")?;
    let (path, mut text) = (test.source_path(), original.clone());
    for _ in 0..MAX_ROUNDS {
        let locate = |Refusal { line, reason }| {
            let (shown, line) =
                (paths::shorten(&path).to_string_lossy(), Document::new(&original).line_before_edits(&text, line));
            format!("{shown}:{line}: {}", reason.replace(&*executed.subject.to_string_lossy(), &shown))
        };
        let round = Round { executed: &executed, records: &executed.run.records, document: Document::new(&text) };
        let edited = round.edit().map_err(locate)?;
        if edited == text {
            let mut changes = round.expected_files().map_err(locate)?;
            changes.extend((text != original).then_some(Change { path, old: original, new: text }));
            return changes::commit(&changes, test, runtime, announce).map(|()| changes);
        }
        executed = changes::run_copy(test, &edited, runtime, Observe::Everything, announce)?;
        text = edited;
    }
    Err("its output changes with every edit or every run".into())
}

/// One observed run of the test, or of a copy.
struct Round<'a> {
    executed: &'a Executed<'a>,
    records: &'a [Record],
    document: Document<'a>,
}

impl Round<'_> {
    /// The text with the first kind of edit that it needs, if any.
    fn edit(&self) -> Result<String, Refusal> {
        let Executed { job, subject, test, .. } = self.executed;
        let (options, text) = (&job.runtime.options, self.document.text);
        let runs = self.check_runs();
        let source = test.source_path();
        let folders = [subject.parent(), source.parent(), job.temp_base.parent(), Some(&job.cwd)];
        let mut checks = Checks::new(text, &runs, &Vec::from_iter(folders.into_iter().flatten()), &KEYWORDS);
        let fails_checks = self.failed().any(|record| CheckedInput::of(record).is_some());
        if options.update_tests {
            let mut edits = expectations::repair(self, &checks, fails_checks)?;
            edits.extend(clang_verify::repair(self)?);
            if !edits.is_empty() {
                return Ok(apply(text, edits));
            }
        }
        // The output of a tool that failed is nothing to write checks from.
        if let Some(record) = self.failed().find(|record| record.negated || !is_comparison(&record.args[0])) {
            return Err(self.obstacle(record));
        }
        if let Some(refusal) = self.failed().find_map(|record| self.uneditable(record)) {
            return Err(refusal);
        }
        let mut edited = text.to_owned();
        if options.update_tests {
            edited = apply(text, goldens::update_parts(self)?);
        }
        if edited == text && fails_checks {
            edited = checks.repair()?;
        }
        match edited == text {
            true => checks.add_missing(options.add_checks),
            false if options.update_tests => Ok(edited),
            false => Err(self.needs_update()),
        }
    }

    /// The new content of the files that the test fails to match. With it, the test should pass.
    fn expected_files(&self) -> Result<Vec<Change>, Refusal> {
        let Executed { job, run, .. } = self.executed;
        let refuse = |reason: &str| {
            let line = run.failed_line.and_then(|index| job.lines[index].number()).unwrap_or(1);
            Err(Refusal { line, reason: reason.into() })
        };
        match self.failed().next() {
            _ if self.records.is_empty() && self.executed.needed_bash() => refuse(super::NEEDS_BASH),
            _ if run.status == 0 => Ok(Vec::new()),
            None => refuse("this RUN line could not run"),
            Some(_) if !job.runtime.options.update_tests => Err(self.needs_update()),
            Some(record) => match goldens::update_files(self)? {
                changes if changes.is_empty() => Err(self.obstacle(record)),
                changes => Ok(changes),
            },
        }
    }

    fn failed(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.fails_line)
    }

    /// Blames the RUN line of `record`.
    fn refusal(&self, record: &Record, reason: impl Into<String>) -> Refusal {
        Refusal { line: self.executed.job.lines[record.line].number().unwrap_or(1), reason: reason.into() }
    }

    fn needs_update(&self) -> Refusal {
        let line = self.failed().next().map_or(1, |record| self.refusal(record, "").line);
        Refusal { line, reason: "the test fails, and only --update-tests repairs it".into() }
    }

    fn is_subject(&self, record: &Record, name: impl AsRef<Path>) -> bool {
        record.resolve(name) == self.executed.subject
    }

    /// The FileCheck commands that read the test itself.
    fn check_runs(&self) -> Vec<CheckRun<'_>> {
        let runs = self.records.iter().filter_map(|record| {
            let checked = CheckedInput::of(record).filter(|it| it.check_path == self.executed.subject)?;
            let input = checked.text()?;
            Some(CheckRun::new(checked.options, input, self.refusal(record, "").line))
        });
        runs.collect()
    }

    /// Why no edit of the test can help a FileCheck that failed.
    fn uneditable(&self, record: &Record) -> Option<Refusal> {
        let checked = CheckedInput::of(record)?;
        let reason = match checked.text() {
            _ if checked.check_path != self.executed.subject => "the failing checks are not in the test's own file",
            None => "the output is not UTF-8 text",
            Some(text) if text.trim().is_empty() => "the command in front of FileCheck printed nothing",
            Some(_) => return None,
        };
        Some(self.refusal(record, reason))
    }

    fn obstacle(&self, record: &Record) -> Refusal {
        let name = record.args[0].display();
        if record.negated && record.status == 0 {
            return self.refusal(record, format!("'{name}' succeeds, but `not` expects it to fail"));
        }
        // With `2>&1`, what the tool said went to the next command.
        let piped = self
            .records
            .iter()
            .filter(|other| other.line == record.line)
            .map(|it| str::from_utf8(&it.input).unwrap_or_default());
        let lines = || [record.stderr.as_str()].into_iter().chain(piped.clone()).flat_map(str::lines);
        let message = lines().find(|line| line.contains("error")).or(record.stderr.lines().next());
        let message = message.map(|message| format!(": {message}")).unwrap_or_default();
        self.refusal(record, format!("'{name}' fails, and no edit of a check would mend that{message}"))
    }
}
