//! From the text of a check file to its directives.

pub(crate) mod blocks;
mod defines;
mod directive;
mod numeric;
mod pattern;
pub(crate) mod scan;
pub(crate) mod variables;

use std::collections::BTreeSet;

use defines::Defines;
pub use directive::{Directive, Kind};
pub(crate) use pattern::Piece;
use pattern::{Pattern, PatternParser, Patterns};
use scan::{Found, Head, Scanner, is_prefix_byte};
use variables::Declaration;
pub(crate) use variables::Variable;

use crate::cursor::{Cursor, Span};
use crate::diagnostic::{Diagnostic, Severity, SyntaxError};
use crate::numeric::Term;
use crate::{Error, Options, Source};

const IMPLICIT_PREFIX: &str = "IMPLICIT-CHECK";
const IMPLICIT_FLAG: &str = "-implicit-check-not='";

/// A parsed check file with its options, ready to check any number of inputs.
#[derive(Debug)]
pub struct CheckFile {
    pub(crate) options: Options,
    source: Source,
    /// Each `--implicit-check-not`, spelled out for diagnostics to point into.
    implicit_sources: Vec<Source>,
    /// The implicit NOTs, then what the file holds, then the end of the input if any NOT or DAG needs it.
    pub(crate) directives: Vec<Directive>,
    pub(crate) patterns: Patterns,
    pub(crate) variables: Vec<Declaration>,
    pub(crate) defines: Defines,
}

impl CheckFile {
    /// `name` is what diagnostics call the file.
    pub fn parse(name: impl Into<String>, text: impl Into<Vec<u8>>, options: Options) -> Result<CheckFile, Error> {
        validate_prefixes(&options)?;
        let source = Source::new(name, text, options.strict_whitespace);
        if source.text().len() > Span::MAX_TEXT {
            return Err(Error::bare(format!("{}: error: a check file must be smaller than 4 GiB", source.name())));
        }
        let (define_source, define_spans) = defines::layout(&options.defines);
        let spell_out = |pattern: &Vec<u8>| [IMPLICIT_FLAG.as_bytes(), pattern, b"'"].concat();
        let implicit_sources: Vec<_> =
            options.implicit_check_not.iter().map(|text| Source::verbatim("command line", spell_out(text))).collect();

        let patterns = PatternParser::new(&options);
        let prefixes = options.active_check_prefixes();
        let mut parser = Parser { options: &options, prefixes, patterns, directives: Vec::new(), has_ordered: false };
        let defines = Defines::parse(&define_source, &define_spans, &mut parser.patterns.variables)?;
        for (index, source) in implicit_sources.iter().enumerate() {
            parser.implicit_not(index, source).map_err(|error| error.locate(source))?;
        }
        parser.file(&source)?;

        let (directives, patterns, variables) = parser.finish();
        Ok(CheckFile { options, source, implicit_sources, directives, patterns, variables, defines })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The directives that are written in the file, in order.
    pub fn directives(&self) -> &[Directive] {
        let has_end = self.directives.last().is_some_and(|last| last.kind == Kind::EndOfInput);
        &self.directives[self.implicit_sources.len()..self.directives.len() - usize::from(has_end)]
    }

    /// The text that holds `directive`: the file, or an `--implicit-check-not` flag.
    pub fn source_of(&self, directive: &Directive) -> &Source {
        if directive.line > 0 { &self.source } else { &self.implicit_sources[directive.origin as usize] }
    }

    pub fn prefix_of(&self, directive: &Directive) -> &str {
        match directive.line {
            0 => IMPLICIT_PREFIX,
            _ => self.options.check_prefixes.get(directive.origin as usize).map_or("CHECK", String::as_str),
        }
    }

    /// What messages call `directive`, such as `CHECK-NEXT`.
    pub fn name_of(&self, directive: &Directive) -> String {
        if directive.kind == Kind::EndOfInput {
            return "implicit EOF".into();
        }
        let suffix = if directive.count > 1 { "-COUNT" } else { directive.kind.suffix() };
        [self.prefix_of(directive), suffix, if directive.is_literal { "{LITERAL}" } else { "" }].concat()
    }

    pub fn pattern_of(&self, directive: &Directive) -> &[u8] {
        self.text_in(directive, directive.text)
    }

    pub(crate) fn text_in(&self, directive: &Directive, span: Span) -> &[u8] {
        &self.source_of(directive).text()[span.range()]
    }

    pub(crate) fn pieces_of(&self, directive: &Directive) -> &[Piece] {
        &self.patterns.pieces[directive.pattern.pieces.range()]
    }

    #[inline]
    pub(crate) fn variables_used_by(&self, piece: &Piece) -> impl Iterator<Item = Variable> + use<'_> {
        let (string, terms) = match *piece {
            Piece::StringUse { variable, .. } => (Some(variable), &[][..]),
            Piece::NumericUse { expression, .. } => (None, &self.patterns.expressions[expression as usize].terms[..]),
            _ => (None, &[][..]),
        };
        let numbers =
            terms.iter().filter_map(|term| if let Term::Variable(used, _) = term { Some(*used) } else { None });
        string.into_iter().chain(numbers)
    }

    pub(crate) fn variables_defined_by(&self, directive: &Directive) -> impl Iterator<Item = Variable> + use<'_> {
        let pieces = self.pieces_of(directive).iter();
        pieces.filter_map(|piece| if let Piece::EndCapture { variable, .. } = *piece { Some(variable) } else { None })
    }

    /// Whether `directive` must match a whole line.
    pub(crate) fn wants_full_line(&self, directive: &Directive) -> bool {
        self.options.match_full_lines && !directive.is_literal && !matches!(directive.kind, Kind::Not | Kind::Empty)
    }

    /// The implicit NOTs, and all the other directives.
    pub(crate) fn split_implicit(&self) -> (&[Directive], &[Directive]) {
        self.directives.split_at(self.implicit_sources.len())
    }
}

pub(crate) fn validate_prefixes(options: &Options) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    let lists = [
        ("check", &options.check_prefixes, options.active_check_prefixes()),
        ("comment", &options.comment_prefixes, options.active_comment_prefixes()),
    ];
    seen.extend(lists.iter().filter(|(_, given, _)| given.is_empty()).flat_map(|(_, _, defaults)| defaults).copied());
    for (role, given, _) in &lists {
        for prefix in *given {
            let problem = if prefix.is_empty() {
                "not be the empty string".into()
            } else if !prefix.bytes().all(is_prefix_byte) {
                format!(
                    "start with a letter and contain only alphanumeric characters, hyphens, and underscores: '{prefix}'"
                )
            } else if !seen.insert(prefix) {
                format!("be unique among check and comment prefixes: '{prefix}'")
            } else {
                continue;
            };
            return Err(Error::bare(format!("error: supplied {role} prefix must {problem}")));
        }
    }
    Ok(())
}

struct Parser<'a> {
    options: &'a Options,
    prefixes: Vec<&'a str>,
    patterns: PatternParser<'a>,
    directives: Vec<Directive>,
    /// Whether there has been a directive that NEXT or SAME can follow.
    has_ordered: bool,
}

impl<'a> Parser<'a> {
    fn finish(self) -> (Vec<Directive>, Patterns, Vec<Declaration>) {
        (self.directives, self.patterns.patterns, self.patterns.variables.declarations)
    }

    fn implicit_not(&mut self, index: usize, source: &'a Source) -> Result<(), SyntaxError> {
        let text = Cursor::new(source.text(), IMPLICIT_FLAG.len()..source.text().len() - 1);
        self.add(Directive { origin: index as u32, ..bare_directive(Kind::Not, 0, text.pos) }, text, IMPLICIT_PREFIX)
    }

    fn file(&mut self, source: &'a Source) -> Result<(), Error> {
        let text = source.text();
        let mut scanner = Scanner::new(text, &self.prefixes, &self.options.active_comment_prefixes());
        let mut is_used = vec![false; self.prefixes.len()];
        let (mut line, mut counted) = (1, 0);
        while let Some(found) = scanner.next_head() {
            line += memchr::memchr_iter(b'\n', &text[counted..found.start]).count() as u32;
            counted = found.start;
            if found.head == Head::Comment {
                scanner.rest_of_line();
            } else {
                is_used[found.prefix] = true;
                let ends_file = scanner.cursor.is_empty();
                self.directive(&mut scanner, &found, line).map_err(|error| explain_error(error, source, ends_file))?;
                counted = scanner.cursor.pos;
            }
        }
        self.require_prefixes(&is_used, text)?;
        if !self.options.implicit_check_not.is_empty() || self.directives.last().is_some_and(Directive::is_unordered) {
            line += memchr::memchr_iter(b'\n', &text[counted..scanner.cursor.pos]).count() as u32;
            self.directives.push(bare_directive(Kind::EndOfInput, line, scanner.cursor.pos));
        }
        Ok(())
    }

    fn directive(&mut self, scanner: &mut Scanner<'a>, found: &Found, line: u32) -> Result<(), SyntaxError> {
        let prefix = self.prefixes[found.prefix];
        let spelled = scanner.cursor.since(found.start);
        if scanner.cursor.is_empty() {
            // Where the colon is the file's last byte, LLVM takes all that follows the prefix for the pattern.
            scanner.cursor.pos = found.start + prefix.len();
        }
        let Head::Directive { kind, count, is_literal } = found.head else {
            let (at, message) = match found.head {
                Head::BadNot => (scanner.cursor.pos, format!("unsupported -NOT combo on prefix '{prefix}'")),
                Head::BadCount => {
                    (scanner.cursor.pos, format!("invalid count in -COUNT specification on prefix '{prefix}'"))
                }
                _ => (found.start, format!("misspelled directive '{}'", String::from_utf8_lossy(spelled))),
            };
            return Err(SyntaxError::at(at, message));
        };
        if !self.options.keeps_margins() {
            scanner.cursor.skip_blanks();
        }
        let directive =
            Directive { count, is_literal, origin: found.prefix as u32, ..bare_directive(kind, line, found.start) };
        self.add(directive, scanner.rest_of_line(), prefix)
    }

    /// Parses the pattern of `directive` from `text`, and adds it to the list.
    fn add(&mut self, mut directive: Directive, mut text: Cursor<'a>, prefix: &str) -> Result<(), SyntaxError> {
        if !self.options.keeps_margins() {
            text.trim_end();
        }
        if text.is_empty() != (directive.kind == Kind::Empty) {
            let what = if text.is_empty() { "empty check string" } else { "non-empty check string for empty check" };
            return Err(SyntaxError::at(text.pos, format!("found {what} with prefix '{prefix}:'")));
        }
        directive.text = text.span();
        if !directive.is_literal {
            directive.pattern = self.patterns.parse(text, (directive.line > 0).then_some(directive.line))?;
        }
        let problem = match directive.kind {
            Kind::Label if self.has_variable(directive.pattern) => ":' with variable definition or use".into(),
            Kind::Next | Kind::Same | Kind::Empty if !self.has_ordered => format!("' without previous '{prefix}: line"),
            _ => {
                self.has_ordered |= !directive.is_unordered();
                self.directives.push(directive);
                return Ok(());
            }
        };
        Err(SyntaxError::at(directive.range().start, format!("found '{prefix}{}{problem}", directive.kind.suffix())))
    }

    /// A label may define a number, but nothing else.
    fn has_variable(&self, pattern: Pattern) -> bool {
        self.patterns.patterns.pieces[pattern.pieces.range()].iter().any(|piece| match piece {
            Piece::EndCapture { variable, .. } => self.patterns.variables.declarations[variable.index()].is_string,
            piece => matches!(piece, Piece::StringUse { .. } | Piece::NumericUse { .. }),
        })
    }

    fn require_prefixes(&self, is_used: &[bool], text: &[u8]) -> Result<(), Error> {
        let unused: BTreeSet<_> = self.prefixes.iter().zip(is_used).filter(|(_, used)| !**used).collect();
        let is_tolerated = self.options.allow_unused_prefixes && unused.len() < is_used.len();
        let only_forbids = self.options.check_prefixes.is_empty() && !self.options.implicit_check_not.is_empty();
        if unused.is_empty() || is_tolerated || only_forbids {
            return Ok(());
        }
        let names: Vec<_> = unused.iter().map(|(prefix, _)| format!("'{prefix}:'")).collect();
        let plural = if names.len() > 1 { "es" } else { "" };
        let mut error = Error::bare(format!("error: no check strings found with prefix{plural} {}", names.join(", ")));
        if text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff") {
            error.diagnostics.push(Diagnostic::Bare("note: the check file is in UTF-16; save it as UTF-8".into()));
        }
        Err(error)
    }
}

fn bare_directive(kind: Kind, line: u32, start: usize) -> Directive {
    let (text, pattern) = (Span::new(start..start), Pattern::default());
    Directive { kind, count: 1, is_literal: false, line, origin: 0, start: start as u32, text, pattern }
}

fn explain_error(error: SyntaxError, source: &Source, ends_file: bool) -> Error {
    let mut error = error.locate(source);
    if ends_file {
        let end = source.text().len();
        let note = "the file ends right after this directive; add a line break";
        error.diagnostics.push(Diagnostic::new(Severity::Note, source, end..end, note));
    }
    error
}
