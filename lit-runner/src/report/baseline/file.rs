//! The text of a baseline.
//!
//! ```text
//! # A comment
//! VERSION: 2
//! PASS: tensorflow :: lite/tests/fold.mlir
//! FAIL: tensorflow :: lite/tests/ops.mlir  # A comment
//! FAIL: tensorflow :: "a name with a # or a\nline break, as in JSON"
//! ```
//!
//! Version 1 has no `VERSION` line, no quoting and no comments after a test. It lists only failures, and
//! `TESTS: 832 in tensorflow` counts all tests. Version 2 keeps that line while some tests have none of their own.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use crate::error::{Error, Result};
use crate::outcome::Code;
use crate::text_file::{error_on_line, look_alike};

const VERSION: u32 = 2;
const HEADING: &str = "# What passed and what failed. `lit --write-baseline` writes this file, and keeps comments.";
const HEADING_OF_VERSION_1: &str = "# Known failures. `lit --write-baseline` writes this file.";

/// A suite's name and a path in it.
pub type Key = (String, String);

/// The codes of a name. It has several only if suites share their name.
pub type Listed = BTreeMap<Key, Vec<Code>>;

#[derive(Default)]
pub struct BaselineFile {
    pub tests: Listed,
    /// How many tests a suite had, if not all are listed.
    pub counts: BTreeMap<String, usize>,
    pub lists_passes: bool,
    lines: Vec<Line>,
}

/// What a rewritten file keeps of the old one's layout.
enum Line {
    /// Or a blank line.
    Comment(String),
    Version,
    /// With the comment after it.
    Test(Key, String),
}

/// Whether `text` starts a baseline, of results or of lint.
pub fn is_start_of_one(text: &str) -> bool {
    let marks = [HEADING, HEADING_OF_VERSION_1, "VERSION: ", "TESTS: ", "LINT-BASELINE: "];
    text.lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)))
}

impl BaselineFile {
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let lines = || text.lines().flat_map(|line| line.split('\r'));
        let version = lines().find_map(|line| line.trim().strip_prefix("VERSION:")?.trim().parse().ok()).unwrap_or(1);
        if !(1..=VERSION).contains(&version) {
            return Err(Error::invalid(
                path,
                None,
                format!("this baseline is of version {version}, which needs a later lit"),
            ));
        }
        let mut file = BaselineFile { lists_passes: version > 1, ..BaselineFile::default() };
        for (line, number) in lines().zip(1..) {
            let expected = "expected 'PASS: SUITE :: PATH', 'FAIL: SUITE :: PATH' or another result";
            file.add_line(line).ok_or_else(|| error_on_line(path, number, line, expected))?;
        }
        Ok(file)
    }

    fn add_line(&mut self, line: &str) -> Option<()> {
        let text = line.trim();
        if text.is_empty() || text.starts_with('#') {
            self.lines.extend((text != HEADING_OF_VERSION_1).then(|| Line::Comment(line.into())));
            return Some(());
        }
        let (word, rest) = text.split_once(": ").filter(|(word, _)| !word.contains(char::is_whitespace))?;
        match word {
            "VERSION" => {
                rest.trim().parse::<u32>().ok()?;
                self.lines.push(Line::Version);
            }
            "TESTS" => {
                let (count, suite) = rest.split_once(" in ").or_else(|| Some((rest.strip_suffix(" in")?, "")))?;
                let suite = if self.lists_passes { split_name(suite, " #")?.0 } else { suite.into() };
                self.counts.insert(suite, count.parse().ok()?);
            }
            "RUN" => return None,
            _ => {
                let (code, key, comment) =
                    if self.lists_passes { read_test(word, rest) } else { read_old_test(word, rest) }?;
                self.tests.entry(key.clone()).or_default().push(code);
                self.lines.push(Line::Test(key, comment));
            }
        }
        Some(())
    }

    /// The text of this file with other `tests` and `counts`. Old lines keep their order, and comments their place.
    pub fn rewritten(&self, tests: &Listed, counts: &BTreeMap<String, usize>) -> String {
        let mut head = format!("VERSION: {VERSION}\n");
        head.extend(counts.iter().map(|(suite, count)| format!("TESTS: {count} in {}\n", write_name(suite))));
        let has_version = self.lines.iter().any(|line| matches!(line, Line::Version));
        let mut text = if has_version { String::new() } else { format!("{HEADING}\n{}", std::mem::take(&mut head)) };
        let mut added = tests.iter().filter(|(key, _)| !self.tests.contains_key(key)).peekable();
        // The comments since the last blank line belong to the test below them.
        let (mut attached, mut written) = (String::new(), HashSet::new());
        for line in &self.lines {
            match line {
                Line::Comment(comment) => attached.extend([comment, "\n"]),
                Line::Version => attached += &std::mem::take(&mut head),
                Line::Test(key, comment) => {
                    while let Some((key, codes)) = added.next_if(|(added, _)| *added < key) {
                        text += &write_test(key, codes, "");
                    }
                    match tests.get(key).filter(|_| written.insert(key)) {
                        Some(codes) => attached += &write_test(key, codes, comment),
                        None if comment.is_empty() => {}
                        None => attached.extend([comment.trim_start(), "\n"]),
                    }
                }
            }
            if !matches!(line, Line::Comment(comment) if !comment.trim().is_empty()) {
                text += &std::mem::take(&mut attached);
            }
        }
        text += &attached;
        text.extend(added.map(|(key, codes)| write_test(key, codes, "")));
        text
    }
}

fn standard_code(word: &str) -> Option<Code> {
    Code::STANDARD.into_iter().find(|code| code.name == word)
}

fn read_test(word: &str, rest: &str) -> Option<(Code, Key, String)> {
    let (suite, rest) = split_name(rest, " :: ")?;
    let (path, comment) = split_name(rest.strip_prefix(" :: ")?, " #")?;
    let code = standard_code(word).filter(|_| comment.is_empty() || comment.trim_start().starts_with('#'))?;
    Some((code, (suite, path), comment.into()))
}

/// In version 1 any word names a failure. It never wrote `PASS`, so there that can only mean what it says.
fn read_old_test(word: &str, rest: &str) -> Option<(Code, Key, String)> {
    let (suite, path) = rest.rsplit_once(" :: ")?;
    let code = standard_code(word).filter(|code| code.is_failure || *code == Code::PASS).unwrap_or(Code::FAIL);
    Some((code, (suite.into(), path.into()), String::new()))
}

/// The name that `text` starts with, and the rest. Unless it is quoted, it goes up to `end`.
fn split_name<'a>(text: &'a str, end: &str) -> Option<(String, &'a str)> {
    let text = text.trim_ascii_start();
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        return Some((strings.next()?.ok()?, &text[strings.byte_offset()..]));
    }
    let (name, rest) = text.split_at(text.find(end).unwrap_or(text.len()));
    let plain = name.trim_ascii_end();
    look_alike(plain).is_none().then(|| (plain.into(), if end == " #" { &text[plain.len()..] } else { rest }))
}

fn write_name(name: &str) -> std::borrow::Cow<'_, str> {
    let is_plain = !name.is_empty()
        && name.trim() == name
        && !name.contains(|c: char| c.is_control() || c == '"' || c == '#')
        && !name.contains(" ::")
        && !name.starts_with("::")
        && look_alike(name).is_none();
    if is_plain { name.into() } else { serde_json::Value::from(name).to_string().into() }
}

fn write_test((suite, path): &Key, codes: &[Code], comment: &str) -> String {
    let comments = [comment].into_iter().chain(std::iter::repeat(""));
    let line = |(code, comment): (&Code, &str)| {
        format!("{}: {} :: {}{comment}\n", code.name, write_name(suite), write_name(path))
    };
    codes.iter().zip(comments).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces =
            ["a", " ", " :: ", "::", "#", " #", "\"", "\\", "\n", "\r", "\u{a0}", "“", "é", " in ", "\u{85}", ": "];
        let mut name = || (0..random.usize(..4)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let tests: Listed = (0..3000).map(|_| ((name(), name()), vec![Code::PASS, Code::FAIL])).collect();
        let counts = (0..300).map(|count| (name(), count)).collect();
        let text = BaselineFile::default().rewritten(&tests, &counts);
        let read = BaselineFile::parse("k".as_ref(), &text).unwrap();
        assert!(read.tests == tests && read.counts == counts);
        assert_eq!(read.rewritten(&tests, &counts), text);
    }
}
