//! Writes a line of output as a FileCheck pattern, with its SSA values captured instead of pinned.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use super::CheckRun;
use crate::assist::chunks::MARKER;
use crate::script::KEYWORDS;

/// The text that cannot stand in a pattern as it is.
pub struct Escapes {
    /// What lit, FileCheck or an opt tool would take for a directive.
    reserved: Vec<String>,
    /// Folders that differ from machine to machine, longest first.
    paths: Vec<String>,
}

impl Escapes {
    pub fn new<'a>(runs: &[CheckRun], folders: impl Iterator<Item = &'a Path>) -> Self {
        let prefixes = runs
            .iter()
            .flat_map(|run| run.options.active_check_prefixes())
            .flat_map(|prefix| [format!("{prefix}:"), format!("{prefix}-")]);
        let fixed = KEYWORDS.into_iter().chain(["COM:", "expected-", MARKER]).map(String::from);
        let mut paths: Vec<String> =
            folders.map(|folder| folder.to_string_lossy().into_owned()).filter(|folder| folder.len() > 1).collect();
        paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
        Escapes { reserved: fixed.chain(prefixes).collect(), paths }
    }

    /// Appends a pattern that matches `text`.
    fn push_literal(&self, mut text: &str, out: &mut String) {
        while let Some(first) = text.chars().next() {
            let brackets = text.find(|c| c != '[' && c != '{').unwrap_or(text.len());
            let (regex, length) = if let Some(path) = self.paths.iter().find(|path| text.starts_with(*path)) {
                (".*".into(), path.len())
            } else if self.reserved.iter().any(|word| text.starts_with(word)) {
                (format!("[{first}]"), first.len_utf8())
            } else if text[..brackets].contains("[[") || text[..brackets].contains("{{") {
                (text[..brackets].chars().flat_map(|c| ['\\', c]).collect(), brackets)
            } else {
                out.push(first);
                text = &text[first.len_utf8()..];
                continue;
            };
            push_regex(&regex, out);
            text = &text[length..];
        }
    }
}

fn push_regex(regex: &str, out: &mut String) {
    // `{{{` would open the regex one brace early.
    let brace = if out.ends_with('{') && out.pop().is_some() { r"\{" } else { "" };
    out.extend(["{{", brace, regex, "}}"]);
}

/// Anchors the end of a pattern for `line` if it would also match a longer last word, as `i1` would `i16`.
pub fn anchor_end(line: &str, pattern: &mut String) {
    let end = if line.ends_with([' ', '\t']) { " *$" } else { "$" };
    let line = line.trim_end();
    let is_whole_type = ["i16", "i32", "i64", "f16", "f32", "f64", "index"].iter().any(|name| line.ends_with(name));
    if line.ends_with(|c: char| c.is_alphanumeric() || c == '_') && !is_whole_type {
        push_regex(end, pattern);
    }
}

/// A value or a block, with its `%` or `^`.
pub struct Value {
    pub range: Range<usize>,
    pub is_definition: bool,
}

pub fn values_in(line: &str) -> Vec<Value> {
    let mut values = Vec::new();
    // The results of an op stand alone in front of its `=`.
    let results_end = line.find(" = ").filter(|&end| {
        line[..end].split(',').all(|result| result.trim().starts_with('%') && !result.trim().contains(' '))
    });
    let (mut in_string, mut is_escaped) = (false, false);
    for (start, c) in line.char_indices() {
        in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        if in_string || (c != '%' && c != '^') {
            continue;
        }
        let name = &line[start + 1..];
        let (name, after) =
            name.split_at(name.find(|c: char| !c.is_ascii_alphanumeric() && !"_$.-".contains(c)).unwrap_or(name.len()));
        let is_definition = match c {
            '%' => results_end.is_some_and(|end| start < end) || after.starts_with(": ") || after.starts_with(" = "),
            _ => false,
        };
        if !name.is_empty() {
            values.push(Value { range: start..start + 1 + name.len(), is_definition });
        }
    }
    values
}

/// Which FileCheck variable holds which value.
#[derive(Default, Clone)]
pub struct Variables {
    /// From a value such as `%0` to a use such as `%[[V0]]`.
    pub uses: HashMap<String, String>,
    /// Names that the test has, and new captures must not take.
    pub taken: HashSet<String>,
    /// Values that had to be written as they are, because nothing has captured them.
    pub pinned: Vec<String>,
    /// Whether a value that is met before its definition is captured there.
    pub captures_uses: bool,
    /// For each name that this has given out, its value.
    given: HashMap<String, String>,
}

impl Variables {
    fn capture(&mut self, value: &str) -> String {
        let (sigil, name) = value.split_at(1);
        let mut variable = name.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            variable.insert(0, 'V');
        }
        while self.taken.contains(&variable) || self.given.get(&variable).is_some_and(|other| other != value) {
            variable.push('_');
        }
        self.given.insert(variable.clone(), value.into());
        self.uses.insert(value.into(), format!("{sigil}[[{variable}]]"));
        format!("{sigil}[[{variable}:[^ ,]+]]")
    }
}

/// The pattern for `line[part]`.
pub fn render(line: &str, part: Range<usize>, variables: &mut Variables, escapes: &Escapes) -> String {
    let (mut pattern, mut copied) = (String::new(), part.start);
    for Value { range, is_definition } in
        values_in(line).into_iter().filter(|value| part.start <= value.range.start && value.range.end <= part.end)
    {
        escapes.push_literal(&line[copied..range.start], &mut pattern);
        let value = &line[range.clone()];
        pattern += &match variables.uses.get(value) {
            Some(known) if !is_definition => known.clone(),
            None if !is_definition && !variables.captures_uses => variables.pinned.push_mut(value.into()).clone(),
            _ => variables.capture(value),
        };
        copied = range.end;
    }
    escapes.push_literal(&line[copied..part.end], &mut pattern);
    pattern
}

/// The pattern for all of `line` from `start` on, without the blanks around it.
pub fn render_rest(line: &str, start: usize, variables: &mut Variables, escapes: &Escapes) -> String {
    let end = line.trim_end().len().max(start);
    let mut pattern = render(line, end - line[start..end].trim_start().len()..end, variables, escapes);
    anchor_end(line, &mut pattern);
    pattern
}
