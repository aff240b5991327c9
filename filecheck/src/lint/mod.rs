//! Finds directives that check nothing, or not what they seem to. It needs no input and changes no verdict.
//!
//! ```
//! use relit_filecheck::Options;
//! use relit_filecheck::lint::{self, Rule};
//!
//! let findings = lint::check_file(b"// CHECK: add\n// CHECK-NXET: ret\n", &[Options::default()]);
//! assert_eq!((findings[0].line, findings[0].rule), (2, Rule::MisspelledDirective));
//! ```
//!
//! A line opts out with the word `NOLINT` on it, before any directive, or `NOLINTNEXTLINE` on the line above.

mod heads;
mod patterns;
#[cfg(test)]
mod tests;

use std::ops::Range;

use memchr::memmem;

use crate::parse::scan::{Head, Scanner};
use crate::{Options, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// `CHECK-NXET:` or `CHEKC:`
    MisspelledDirective,
    /// `CHECK-NEXT ret`
    MissingColon,
    /// `AVX-NEXT:`, where no run has the prefix `AVX`. Only its first line is reported.
    UnusedPrefix,
    /// Directives in a file that no run reads. Only the first is reported.
    NoFileCheck,
    /// `{{\d+}}`
    PerlEscape,
    /// `return %[[SUM:.*]]`, where `SUM` is captured above.
    CaptureMeantAsUse,
}

impl Rule {
    /// For reports, such as `missing-colon`.
    pub fn name(self) -> &'static str {
        match self {
            Rule::MisspelledDirective => "misspelled-directive",
            Rule::MissingColon => "missing-colon",
            Rule::UnusedPrefix => "unused-prefix",
            Rule::NoFileCheck => "no-filecheck",
            Rule::PerlEscape => "perl-escape",
            Rule::CaptureMeantAsUse => "capture-meant-as-use",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    /// From 1.
    pub line: usize,
    /// From 1, in bytes.
    pub column: usize,
    pub rule: Rule,
    pub message: String,
    /// The cure, where there is one obvious one.
    pub fix: Option<Fix>,
}

/// Replaces some bytes of the linted text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fix {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

impl Fix {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Fix {
        Fix { start: range.start, end: range.end, text: text.into() }
    }
}

/// Lints `text`, in the order of its lines.
///
/// `runs` has the options of each `FileCheck` command that reads this text as its check file, and is empty if none
/// does. [`FileCheckArgs::parse`](crate::tools::FileCheckArgs::parse) makes them from a command line.
pub fn check_file(text: &[u8], runs: &[Options]) -> Vec<Finding> {
    let distinct = |prefixes_of: fn(&Options) -> Vec<&str>| {
        let mut prefixes: Vec<_> = runs.iter().flat_map(prefixes_of).filter(|prefix| !prefix.is_empty()).collect();
        prefixes.sort_unstable();
        prefixes.dedup();
        prefixes
    };
    let (prefixes, comments) = (distinct(Options::active_check_prefixes), distinct(Options::active_comment_prefixes));
    let mut report = Report { text, findings: Vec::new() };
    let mut patterns = patterns::PatternLint::new(text);
    // The lines that FileCheck understands, by where their directive or comment starts.
    let mut understood = Vec::new();
    let mut scanner = Scanner::new(text, &prefixes, &comments);
    while let Some(found) = scanner.next_head() {
        let rest = scanner.rest_of_line();
        match found.head {
            Head::Directive { kind, is_literal, .. } => {
                let readers = runs.iter().filter(|run| run.active_check_prefixes().contains(&prefixes[found.prefix]));
                patterns.knows_perl_escapes = { readers }.all(|run| run.perl_escapes);
                patterns.visit(found.prefix, kind, is_literal, rest, &mut report)
            }
            Head::Comment => {}
            Head::Misspelled | Head::BadNot | Head::BadCount => continue,
        }
        understood.push(found.start);
    }
    heads::lint(&prefixes, &understood, &mut report);
    report.finish()
}

/// Whether the line that holds `offset` has opted out of all lint.
pub fn opts_out(text: &[u8], offset: usize) -> bool {
    let line_start = |end: usize| memchr::memrchr(b'\n', &text[..end]).map_or(0, |newline| newline + 1);
    let start = line_start(offset);
    let line = &text[start..memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |length| offset + length)];
    let previous = &text[line_start(start.saturating_sub(1))..start];
    memmem::find(previous, b"NOLINTNEXTLINE").is_some()
        || memmem::find_iter(line, b"NOLINT").any(|at| !line[at..].starts_with(b"NOLINTNEXTLINE"))
}

struct Report<'a> {
    text: &'a [u8],
    findings: Vec<(usize, Rule, String, Option<Fix>)>,
}

impl Report<'_> {
    fn add(&mut self, offset: usize, rule: Rule, message: String, fix: Option<Fix>) {
        if !opts_out(self.text, offset) {
            self.findings.push((offset, rule, message, fix));
        }
    }

    fn finish(mut self) -> Vec<Finding> {
        if self.findings.is_empty() {
            return Vec::new();
        }
        self.findings.sort();
        let source = Source::verbatim("", self.text.to_vec());
        let findings = self.findings.into_iter().map(|(offset, rule, message, fix)| {
            let (line, column) = source.position(offset);
            Finding { line, column, rule, message, fix }
        });
        findings.collect()
    }
}
