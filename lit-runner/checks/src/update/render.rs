//! Writes a line of output as a FileCheck pattern, with its values and blocks captured instead of pinned.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use relit_filecheck::Options;

use super::CheckRun;
use super::noise::{self, Hole, overlap};
use crate::chunks::MARKER;
use crate::language::{Language, Role, Token, decoded_shuffle, indent_of};

/// The text that cannot stand in a pattern as it is.
pub struct Escapes {
    /// What lit, FileCheck or an opt tool would take for a directive.
    reserved: Vec<String>,
    /// Folders that differ from machine to machine, longest first.
    folders: Vec<String>,
}

impl Escapes {
    pub fn new(runs: &[CheckRun], folders: &[&Path], keywords: &[&str]) -> Self {
        let prefixes = runs
            .iter()
            .flat_map(|run| run.options.active_check_prefixes())
            .flat_map(|prefix| [format!("{prefix}:"), format!("{prefix}-")]);
        let fixed = keywords.iter().copied().chain(["COM:", "expected-", MARKER]).map(String::from);
        let mut reserved: Vec<String> = fixed.chain(prefixes).collect();
        reserved.sort();
        reserved.dedup();
        let mut folders: Vec<String> =
            folders.iter().map(|folder| folder.to_string_lossy().into_owned()).filter(|it| it.len() > 1).collect();
        folders.sort_by_key(|path| std::cmp::Reverse(path.len()));
        Escapes { reserved, folders }
    }

    /// The parts of `line` that would be different on another machine.
    pub fn local_details(&self, line: &str) -> Vec<Hole> {
        let folders = self.folders.iter().flat_map(|folder| line.match_indices(folder.as_str()));
        let folders = folders.map(|(at, folder)| (at..at + folder.len(), "{{.*}}".into()));
        noise::build_details(line).into_iter().chain(folders).collect()
    }

    /// The pattern for `line[part]`, with `holes` in place of their parts. Of two that overlap, the first holds.
    pub fn spell(&self, line: &str, part: Range<usize>, holes: Vec<Hole>) -> String {
        let mut kept: Vec<Hole> = Vec::new();
        for (range, text) in holes.into_iter().chain(self.local_details(line)) {
            let at = kept.partition_point(|(other, _)| other.end <= range.start);
            let is_free = kept.get(at).is_none_or(|(other, _)| !overlap(other, &range));
            if is_free && part.start <= range.start && range.end <= part.end {
                kept.insert(at, (range, text));
            }
        }
        let (mut pattern, mut copied) = (String::new(), part.start);
        for (range, text) in kept {
            self.push_literal(&line[copied..range.start], &mut pattern);
            match text.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}")) {
                Some(regex) => push_regex(regex, &mut pattern),
                None => pattern += &text,
            }
            copied = range.end;
        }
        self.push_literal(&line[copied..part.end], &mut pattern);
        pattern
    }

    /// Appends a pattern that matches `text`.
    fn push_literal(&self, mut text: &str, out: &mut String) {
        let reserved: Vec<&String> = self.reserved.iter().filter(|word| text.contains(*word)).collect();
        while let Some(first) = text.chars().next() {
            let brackets = text.find(|c| c != '[' && c != '{').unwrap_or(text.len());
            let (regex, length) = if reserved.iter().any(|word| text.starts_with(*word)) {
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

/// The name of a variable for the value called `name`, without its sigil. A number follows `numbered`.
pub fn variable_name(name: &str, numbered: &str) -> String {
    let variable = name.trim_matches('"').to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.' || c == '_') {
        variable
    } else {
        [numbered, &variable].concat()
    }
}

/// Writes patterns, and knows which FileCheck variable holds which value.
#[derive(Clone)]
pub struct Renderer<'a> {
    pub language: Language,
    escapes: &'a Escapes,
    /// From a value such as `%0` to a use such as `%[[V0]]`.
    pub uses: HashMap<String, String>,
    /// Values that had to be written as they are, because nothing has captured them.
    pub pinned: Vec<String>,
    /// Whether a value that is met before its definition is captured there.
    pub captures_uses: bool,
    /// Names that the test has, and new captures must not take.
    taken: HashSet<String>,
    /// For each name that this has given out, its value.
    given: HashMap<String, String>,
    /// The values that were captured at a use, and whose definition is yet to come.
    awaited: HashSet<String>,
}

impl<'a> Renderer<'a> {
    pub fn new(language: Language, escapes: &'a Escapes, taken: HashSet<String>) -> Self {
        let (uses, pinned, given, awaited) = Default::default();
        Renderer { language, escapes, uses, pinned, captures_uses: false, taken, given, awaited }
    }

    fn capture(&mut self, value: &str) -> String {
        let (sigil, name) = value.split_at(1);
        let mut variable = variable_name(name, "V");
        while self.taken.contains(&variable) || self.given.get(&variable).is_some_and(|other| other != value) {
            variable.push('_');
        }
        self.given.insert(variable.clone(), value.into());
        self.uses.insert(value.into(), format!("{sigil}[[{variable}]]"));
        format!("{sigil}[[{variable}:{}]]", if name.starts_with('"') { "\"[^\"]*\"" } else { "[^ ,]+" })
    }

    /// What stands for `token`, unless its own text does.
    fn stand_in(&mut self, token: &Token, line: &str) -> Option<String> {
        let value = token.key(line).into_owned();
        // In MLIR, each region may define `%0` anew.
        let is_new = token.is_definition() && !self.awaited.remove(&value) && self.language == Language::Mlir;
        let written = match self.uses.get(&value) {
            Some(known) if !is_new => known.clone(),
            _ if token.role == Role::Alias => return None,
            _ if token.role == Role::Label && self.pinned.contains(&value) => return None,
            _ if token.is_definition() => self.capture(&value),
            _ if self.captures_uses => {
                self.awaited.insert(value.clone());
                self.capture(&value)
            }
            _ => {
                self.pinned.push(value);
                return None;
            }
        };
        if value == token.text(line) { Some(written) } else { written.strip_prefix('%').map(String::from) }
    }

    /// The pattern for `line[part]`.
    pub fn render(&mut self, line: &str, part: Range<usize>) -> String {
        let mut tokens = if self.language.has_values() { self.language.tokens(line) } else { Vec::new() };
        tokens.retain(|it| {
            (it.is_local() || it.role == Role::Alias) && part.start <= it.range.start && it.range.end <= part.end
        });
        let holes =
            tokens.iter().filter_map(|token| Some((token.range.clone(), self.stand_in(token, line)?))).collect();
        self.escapes.spell(line, part, holes)
    }

    /// The pattern for `line` under `--match-full-lines`.
    pub fn render_full(&mut self, line: &str, options: &Options) -> String {
        let trimmed = indent_of(line).len()..line.trim_end().len();
        self.render(line, if options.strict_whitespace { 0..line.len() } else { trimmed })
    }

    /// The pattern for `line` from `start` on, without the blanks around it and without a comment behind its code.
    pub fn render_rest(&mut self, line: &str, start: usize) -> String {
        let (code, whole) = (self.language.code(line), line.trim_end().len());
        if self.language == Language::Assembly && line[code.clone()].starts_with(".cfi_") {
            return ".cfi_{{.*}}".into();
        }
        let says_more = self.language == Language::Assembly && decoded_shuffle(line).is_some();
        let end = if code.end > start.max(code.start) && !says_more { code.end } else { whole.max(start) };
        let mut pattern = self.render(line, end - line[start..end].trim_start().len()..end);
        if end == whole {
            anchor_end(line, &mut pattern);
        }
        pattern
    }
}
