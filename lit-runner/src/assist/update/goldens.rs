//! Updates the expected side of a failing `diff`: a split-file part of the test, or a file among the sources.

use std::path::{Path, PathBuf};

use relit_checks::Edit;
use relit_checks::update::Refusal;
use relit_filecheck::tools::split_parts;

use super::Round;
use super::golden_readers::{is_read_by, other_reader};
use crate::assist::changes::Change;
use crate::paths;
use crate::shell::{DiffArgs, Record};

/// A failed comparison, seen from one of its two sides.
struct Mismatch<'a> {
    record: &'a Record,
    path: PathBuf,
    expected: &'a str,
    actual: &'a str,
    actual_path: PathBuf,
}

fn mismatches<'a>(round: &'a Round) -> Vec<Mismatch<'a>> {
    let mut found = Vec::new();
    for record in round.failed().filter(|record| record.args[0] == "diff" && !record.negated) {
        let Ok(DiffArgs { operands, .. }) = DiffArgs::parse(&record.args) else { continue };
        let text = |side: usize| str::from_utf8(record.content_of(operands[side].as_ref())?).ok();
        for (side, other) in [(0, 1), (1, 0)].into_iter().filter(|&(side, _)| operands[side] != "-") {
            let (path, actual_path) = (record.resolve(&operands[side]), record.resolve(&operands[other]));
            found.extend(text(side).zip(text(other)).map(|(expected, actual)| Mismatch {
                record,
                path,
                expected,
                actual,
                actual_path,
            }));
        }
    }
    found
}

impl Mismatch<'_> {
    /// What the expected side is to say, with `line_end`. The error is why it must not be written.
    fn new_content(&self, round: &Round, line_end: &str) -> Result<String, Refusal> {
        let refuse = |reason: String| Err(round.refusal(self.record, reason));
        let name = self.path.file_name().unwrap_or_default().display();
        let mut others = round.records.iter().filter(|record| record.args[0] != "diff");
        if let Some(reader) = others.find(|record| is_read_by(record, &self.path)) {
            return refuse(format!("'diff' fails, but '{name}' is also an input of '{}'", reader.args[0].display()));
        }
        if self.actual.trim().is_empty() {
            return refuse(format!("the tool printed nothing, and '{name}' is not emptied for that"));
        }
        let with_end = |line: &str| match line.strip_suffix('\n') {
            Some(text) => [text.strip_suffix('\r').unwrap_or(text), line_end].concat(),
            None => line.to_owned(),
        };
        let content: String = self.actual.split_inclusive('\n').map(with_end).collect();
        let is_exact = !self.record.args[1..]
            .iter()
            .any(|arg| arg != "-" && arg != "-u" && arg.to_string_lossy().starts_with('-'));
        if content != self.actual && is_exact {
            return refuse(format!("'{name}' has other line ends than the output; give diff --strip-trailing-cr"));
        }
        Ok(content)
    }
}

pub fn update_parts(round: &Round) -> Result<Vec<Edit>, Refusal> {
    let document = &round.document;
    let splits_subject = |record: &&Record| {
        Path::new(&record.args[0]).ends_with("split-file")
            && record.args.iter().any(|arg| round.is_subject(record, arg))
    };
    let splitters = round.records.iter().filter(splits_subject);
    let folders: Vec<PathBuf> = splitters.flat_map(|it| it.args[1..].iter().map(|arg| it.resolve(arg))).collect();
    let parts = split_parts(document.text.as_bytes()).unwrap_or_default();
    let part_at = |path: &Path, content: &str| {
        // With `--leading-lines` a part starts with as many empty lines as were above it.
        let is_untouched = |written: &str| {
            written.trim_start_matches('\n').replace('\r', "") == content.trim_start_matches('\n').replace('\r', "")
                || content == format!("{written}\n")
        };
        parts.iter().find(|part| {
            folders.iter().any(|folder| folder.join(part.name) == path)
                && is_untouched(&document.text[part.content.clone()])
        })
    };
    let mut edits: Vec<Edit> = Vec::new();
    for mismatch in mismatches(round) {
        let part = part_at(&mismatch.path, mismatch.expected)
            .filter(|_| part_at(&mismatch.actual_path, mismatch.actual).is_none());
        if let Some(part) = part.filter(|part| edits.iter().all(|edit| edit.range != part.content)) {
            let mut text = mismatch.new_content(round, document.line_end)?;
            text.extend((!text.ends_with('\n')).then_some(document.line_end));
            edits.push(Edit { range: part.content.clone(), text });
        }
    }
    Ok(edits)
}

pub fn update_files(round: &Round) -> Result<Vec<Change>, Refusal> {
    let test = round.executed.test;
    let is_scratch =
        |path: &Path| round.executed.job.temp_base.parent().is_some_and(|scratch| path.starts_with(scratch));
    let mut changes: Vec<Change> = Vec::new();
    for mismatch in mismatches(round) {
        let path = &mismatch.path;
        let is_source = path.starts_with(&test.suite.source_root) && !is_scratch(path) && path.is_file();
        // Where tests run among their sources, only `%t` and a pipe are sure to be output.
        let is_output = mismatch.actual_path.ends_with("-") || is_scratch(&mismatch.actual_path);
        if !is_source || !is_output || *path == test.source_path() || changes.iter().any(|change| change.path == *path)
        {
            continue;
        }
        // An empty file has no line ends of its own.
        let sample = if mismatch.expected.contains('\n') { mismatch.expected } else { mismatch.actual };
        let new = mismatch.new_content(round, relit_checks::Document::new(sample).line_end)?;
        if let Some(reader) = other_reader(path, test) {
            let [path, reader] = [path, &reader].map(|path| paths::shorten(path).display());
            return Err(round.refusal(mismatch.record, format!("'diff' fails, but '{reader}' reads '{path}' too")));
        }
        changes.push(Change { path: mismatch.path, old: mismatch.expected.into(), new });
    }
    Ok(changes)
}
