//! Lint baselines: the findings that a suite already has, so that only new ones fail.
//!
//! ```text
//! LINT-BASELINE: 1
//! # A comment
//! [missing-colon] Dialect/ops.mlir :: // CHECK return
//! ```
//!
//! A finding is known by its rule, its file and the text of its line, so it may move within the file. Paths start at
//! the baseline's own folder.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use relit_support::replace_file;

use crate::error::{Error, OrCannot, Result};
use crate::{names, paths, text_file};

const HEADER: &str = "LINT-BASELINE: 1";

pub struct Baseline {
    path: PathBuf,
    /// Each entry, with the comments above each of its occurrences.
    entries: BTreeMap<String, Vec<Vec<String>>>,
    /// The comments at the top, and those that no entry follows.
    comments: Vec<String>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Baseline> {
        let text = text_file::read(path)?;
        let (mut entries, mut comments, mut pending, mut has_header) =
            (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new(), false);
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let problem = match line {
                "" => continue,
                HEADER => {
                    has_header = true;
                    comments.append(&mut pending);
                    continue;
                }
                _ if line.starts_with('#') => {
                    pending.push(line.to_owned());
                    continue;
                }
                _ if has_header && file_of(line).is_some() => {
                    entries.entry(line.to_owned()).or_default().push(std::mem::take(&mut pending));
                    continue;
                }
                _ if has_header => "expected '[RULE] PATH :: TEXT'".into(),
                _ if line.starts_with("LINT-BASELINE:") => "this lint baseline is from a later version of lit".into(),
                _ => format!("this is no lint baseline: one starts with '{HEADER}'"),
            };
            return Err(text_file::error_on_line(path, number, line, problem));
        }
        comments.extend(pending);
        Ok(Baseline { path: paths::absolute(path), entries, comments })
    }

    /// The baseline to be written over, which need not exist. Any other file is refused.
    pub fn to_replace(path: &Path) -> Result<Baseline> {
        if !path.is_file() || relit_support::descriptor_named(path).is_some() {
            return Ok(Baseline { path: paths::absolute(path), entries: BTreeMap::new(), comments: Vec::new() });
        }
        // A test whose lines are all comments reads as a baseline with no entries.
        if relit_support::is_test_file(path) && !text_file::read(path).is_ok_and(|text| text.contains(HEADER)) {
            return Err(Error::WouldReplace { path: path.to_owned(), what: "a test" });
        }
        Baseline::read(path)
            .map_err(|_| Error::WouldReplace { path: path.to_owned(), what: "a file that is no lint baseline" })
    }

    fn name(&self, file: &Path) -> String {
        let folder = self.path.parent().unwrap_or(&self.path);
        let shared = folder.components().zip(file.components()).take_while(|(one, other)| one == other).count();
        let up = folder.components().skip(shared).map(|_| std::path::Component::ParentDir);
        let name = names::encode(up.chain(file.components().skip(shared)).collect::<PathBuf>());
        names::show(&name).replace(" :: ", " :\\: ").replace('\n', "\\n").replace('\r', "\\r")
    }

    /// The entry for a finding of `rule` on a line that reads `line`.
    pub fn entry(&self, file: &Path, rule: &str, line: &str) -> String {
        let words = Vec::from_iter(line.trim_start_matches('\u{feff}').split_whitespace());
        format!("[{rule}] {} :: {}", self.name(file), if words.is_empty() { "-".into() } else { words.join(" ") })
    }

    /// Whether it lists `entry` more often than this has been asked before.
    pub fn take(&mut self, entry: &str) -> bool {
        self.entries.get_mut(entry).and_then(Vec::pop).is_some()
    }

    /// How many of the entries for `files` were not taken.
    pub fn count_left<'a>(&self, files: impl Iterator<Item = &'a PathBuf>) -> usize {
        let names: HashSet<String> = files.map(|file| self.name(file)).collect();
        let left = self.entries.iter().filter(|(entry, _)| file_of(entry).is_some_and(|name| names.contains(name)));
        left.map(|(_, occurrences)| occurrences.len()).sum()
    }

    /// Writes `found` in place of the entries for `files`. Those for other files stay, as long as their file does.
    pub fn write<'a>(mut self, files: impl Iterator<Item = &'a PathBuf>, found: Vec<String>) -> Result<()> {
        let names: HashSet<String> = files.map(|file| self.name(file)).collect();
        let mut lines: Vec<(String, Vec<String>)> = Vec::new();
        for entry in found {
            let comments = self.entries.get_mut(&entry).and_then(Vec::pop).unwrap_or_default();
            lines.push((entry, comments));
        }
        for (entry, occurrences) in self.entries {
            let name = file_of(&entry).unwrap_or_default();
            let is_gone = !name.contains('\\') && !self.path.with_file_name("").join(name).exists();
            if names.contains(name) || is_gone {
                self.comments.extend(occurrences.into_iter().flatten());
            } else {
                lines.extend(occurrences.into_iter().map(|comments| (entry.clone(), comments)));
            }
        }
        lines.sort_by(|(one, _), (other, _)| (file_of(one), one).cmp(&(file_of(other), other)));
        let body = lines.into_iter().flat_map(|(entry, comments)| comments.into_iter().chain([entry]));
        let text: String =
            self.comments.into_iter().chain([HEADER.into()]).chain(body).map(|line| line + "\n").collect();
        Ok(replace_file(&self.path, |file| file.write_all(text.as_bytes())).or_cannot("write", &self.path)?)
    }
}

fn file_of(entry: &str) -> Option<&str> {
    Some(entry.strip_prefix('[')?.split_once("] ")?.1.split_once(" :: ")?.0)
}
