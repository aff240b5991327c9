//! Updates the expected side of a failing `diff`: a split-file part of the test, or a file among the sources.

use std::path::{Path, PathBuf};

use relit_filecheck::tools::split_parts;

use super::{Change, Document, Edit};
use crate::paths;
use crate::shell::{DiffArgs, Record};
use crate::suite::Test;

/// A failed comparison, seen from one of its two sides.
struct Mismatch<'a> {
    path: PathBuf,
    expected: &'a str,
    actual: &'a str,
    actual_path: PathBuf,
}

fn resolve(record: &Record, name: impl AsRef<Path>) -> PathBuf {
    paths::normalize(&record.cwd.join(name))
}

/// Those that could be mended by writing the expected side. A file that another command reads is an input, and never is.
fn mismatches(records: &[Record]) -> Vec<Mismatch<'_>> {
    let is_input = |path: &Path| {
        let mut others = records.iter().filter(|record| record.args[0] != "diff");
        others.any(|record| {
            record.args.iter().any(|arg| resolve(record, arg) == path)
                || record.redirected_input.as_deref() == Some(path)
        })
    };
    let mut found = Vec::new();
    for record in records.iter().filter(|record| record.args[0] == "diff" && record.fails_line && !record.negated) {
        let Ok(DiffArgs { operands, .. }) = DiffArgs::parse(&record.args) else { continue };
        let text = |side: usize| str::from_utf8(record.content_of(operands[side].as_ref())?).ok();
        for (side, other) in [(0, 1), (1, 0)] {
            let path = resolve(record, &operands[side]);
            if let (Some(expected), Some(actual), false) =
                (text(side), text(other), operands[side] == "-" || is_input(&path))
            {
                found.push(Mismatch { path, expected, actual, actual_path: resolve(record, &operands[other]) });
            }
        }
    }
    found
}

pub fn update_parts(document: &Document, records: &[Record], subject: &Path) -> Vec<Edit> {
    let splits_subject = |record: &&Record| {
        Path::new(&record.args[0]).ends_with("split-file")
            && record.args.iter().any(|arg| resolve(record, arg) == subject)
    };
    let folders: Vec<PathBuf> = records
        .iter()
        .filter(splits_subject)
        .flat_map(|record| record.args[1..].iter().map(|arg| resolve(record, arg)))
        .collect();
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
    for mismatch in mismatches(records) {
        let part = part_at(&mismatch.path, mismatch.expected)
            .filter(|_| part_at(&mismatch.actual_path, mismatch.actual).is_none());
        if let Some(part) = part.filter(|part| edits.iter().all(|edit| edit.range != part.content)) {
            let text = mismatch.actual.lines().flat_map(|line| [line, document.line_end]).collect();
            edits.push(Edit { range: part.content.clone(), text });
        }
    }
    edits
}

pub fn update_files(records: &[Record], test: &Test) -> Vec<Change> {
    let scratch = test.exec_paths().1;
    let is_source = |path: &Path| {
        path.starts_with(&test.suite.source_root)
            && scratch.parent().is_some_and(|scratch| !path.starts_with(scratch))
            && path.is_file()
    };
    let mut changes: Vec<Change> = Vec::new();
    for Mismatch { path, expected, actual, actual_path } in mismatches(records) {
        // Where tests run among their sources, only `%t` and a pipe are sure to be output.
        let is_output =
            actual_path.ends_with("-") || scratch.parent().is_some_and(|scratch| actual_path.starts_with(scratch));
        if is_source(&path)
            && is_output
            && path != test.source_path()
            && changes.iter().all(|change| change.path != path)
        {
            changes.push(Change { path, old: expected.into(), new: actual.into() });
        }
    }
    changes
}
