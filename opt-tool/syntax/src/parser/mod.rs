//! The parser's state, and what every part of it uses: tokens, lists and errors.

mod affine;
mod ahead;
mod attrs;
mod dialects;
mod elements;
mod file;
mod locations;
mod numbers;
mod ops;
mod regions;
mod types;
mod values;

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

pub use file::{ExternalResources, ParsedFile, parse_file, root_of};
pub use regions::Argument;
use relit_ir::{Attr, Diagnostic, Ir, Location, MAX_NESTING, Map, Name, NamedAttr, OpDef, Resource, Type};
pub use values::OperandRef;

use crate::lexer::{Lexer, Token, TokenKind, unescape};

pub type Parse<T> = Result<T, Diagnostic>;

/// Text to parse: a file, or a stretch of one.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: Name,
    /// Starts at the beginning of line `first_line`, so that columns come out right.
    pub text: &'a [u8],
    pub first_line: u32,
    /// Where in that line to start.
    pub start: usize,
}

impl<'a> Source<'a> {
    pub fn new(file: impl Into<Name>, text: &'a [u8]) -> Source<'a> {
        Source { file: file.into(), text, first_line: 1, start: 0 }
    }
}

#[derive(Clone, Copy, Default)]
pub struct ParseOptions {
    pub allow_unregistered_dialects: bool,
    /// The file must hold exactly one op, which is not wrapped in a module.
    pub no_implicit_module: bool,
}

/// A position in the text whose line is known, to count on from.
#[derive(Clone, Copy)]
struct Bookmark {
    offset: usize,
    line: u32,
    line_start: usize,
}

pub struct Parser<'a> {
    pub ir: &'a mut Ir,
    lexer: Lexer<'a>,
    token: Token,
    /// Where the last token that was consumed ended.
    previous_end: usize,
    options: ParseOptions,
    file: Location,
    bookmark: Cell<Bookmark>,
    depth: usize,
    /// The op whose custom syntax is being parsed. Its errors name it.
    custom_op: Option<&'static str>,
    /// Whether that syntax has ended in a [`Parser::wrapped_op`].
    has_wrapped_op: bool,
    default_dialect: &'static str,
    op_defs: Map<&'a [u8], &'static OpDef>,
    known_types: Map<&'a [u8], Type>,
    known_entries: Map<&'a [u8], NamedAttr>,
    type_aliases: Cow<'a, Map<&'a [u8], Type>>,
    attr_aliases: Cow<'a, Map<&'a [u8], Attr>>,
    distinct_attrs: Map<u64, Attr>,
    resources: Map<Name, Resource>,
    values: values::ValueNames<'a>,
    blocks: Vec<regions::BlockNames<'a>>,
    late_locations: Vec<locations::LateLocation>,
    may_parse_ahead: bool,
}

impl<'a> Parser<'a> {
    pub fn new(ir: &'a mut Ir, source: Source<'a>, options: ParseOptions) -> Parser<'a> {
        let mut lexer = Lexer { text: source.text, problem: "" };
        Parser {
            ir,
            token: lexer.token_at(source.start),
            previous_end: source.start,
            lexer,
            options,
            file: Location::file(source.file),
            bookmark: Cell::new(Bookmark { offset: 0, line: source.first_line, line_start: 0 }),
            depth: 0,
            custom_op: None,
            has_wrapped_op: false,
            default_dialect: "builtin",
            op_defs: Map::new(),
            known_types: Map::new(),
            known_entries: Map::new(),
            type_aliases: Cow::default(),
            attr_aliases: Cow::default(),
            distinct_attrs: Map::new(),
            resources: Map::new(),
            values: values::ValueNames::default(),
            blocks: Vec::new(),
            late_locations: Vec::new(),
            may_parse_ahead: true,
        }
    }
}

/// Tokens. `at`, `eat` and `expect` take punctuation and keywords alike.
impl<'a> Parser<'a> {
    #[inline]
    pub fn kind(&self) -> TokenKind {
        self.token.kind
    }

    /// The text of the next token.
    #[inline]
    pub fn spelling(&self) -> &'a [u8] {
        &self.lexer.text[self.token.start..self.token.end]
    }

    /// Where the next token starts, for [`Parser::error_at`].
    #[inline]
    pub fn position(&self) -> usize {
        self.token.start
    }

    /// Consumes the next token and returns its text.
    #[inline]
    pub fn advance(&mut self) -> &'a [u8] {
        let spelling = self.spelling();
        if self.token.kind != TokenKind::Invalid {
            self.seek(self.token.end);
        }
        spelling
    }

    /// Goes on from another position.
    #[inline(never)]
    pub fn seek(&mut self, position: usize) {
        self.previous_end = position;
        self.token = self.lexer.token_at(position);
    }

    #[inline(always)]
    pub fn at(&self, token: &str) -> bool {
        relit_ir::same_bytes(token.as_bytes(), self.spelling())
    }

    #[inline(always)]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.at(token);
        if found {
            self.seek(self.token.end);
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, token: &str) -> Parse<()> {
        if self.eat(token) { Ok(()) } else { Err(self.missing(token)) }
    }

    #[cold]
    fn missing(&self, token: &str) -> Diagnostic {
        let message = format_args!("expected '{token}'");
        if token.starts_with(char::is_alphabetic) { self.error(message) } else { self.unexpected(message) }
    }

    /// Like [`Parser::expect`], with words that follow `expected 'token'` in the error.
    #[inline(always)]
    pub fn expect_in(&mut self, token: &str, context: &str) -> Parse<()> {
        if self.eat(token) { Ok(()) } else { Err(self.missing_in(token, context)) }
    }

    #[cold]
    fn missing_in(&self, token: &str, context: &str) -> Diagnostic {
        self.unexpected(format_args!("expected '{token}'{context}"))
    }

    /// The text of the next token, if it is of this kind.
    #[inline]
    fn eat_kind(&mut self, kind: TokenKind) -> Option<&'a [u8]> {
        (self.token.kind == kind).then(|| self.advance())
    }

    pub fn optional_keyword(&mut self) -> Option<&'a str> {
        self.eat_kind(TokenKind::Word).map(ascii)
    }

    pub fn keyword(&mut self) -> Parse<&'a str> {
        self.optional_keyword().ok_or_else(|| self.error("expected valid keyword"))
    }

    /// The bytes that a string literal stands for.
    pub fn optional_string(&mut self) -> Option<Cow<'a, [u8]>> {
        self.eat_kind(TokenKind::String).map(|text| unescape(&text[1..text.len() - 1]))
    }

    pub fn string(&mut self) -> Parse<Name> {
        self.optional_string().map(Name::new).ok_or_else(|| self.error("expected string"))
    }

    pub fn optional_keyword_or_string(&mut self) -> Option<Name> {
        self.eat_kind(TokenKind::Word).map(Name::new).or_else(|| self.optional_string().map(Name::new))
    }

    /// The name in `@name`.
    pub fn optional_symbol_name(&mut self) -> Option<Name> {
        self.eat_kind(TokenKind::Symbol).map(|text| match text {
            [_, b'"', quoted @ .., b'"'] => Name::new(unescape(quoted)),
            _ => Name::new(&text[1..]),
        })
    }

    pub fn symbol_name(&mut self) -> Parse<Name> {
        self.optional_symbol_name().ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }
}

/// Lists.
impl Parser<'_> {
    /// One or more items with commas between.
    #[inline]
    pub fn commas<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items between a pair of brackets, such as `"[]"`.
    #[inline]
    pub fn list<T>(&mut self, brackets: &str, item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        self.list_in(brackets, "", item)
    }

    #[inline]
    fn list_in<T>(&mut self, brackets: &str, context: &str, item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let (open, close) = brackets.split_at(1);
        self.expect_in(open, context)?;
        let items = if self.at(close) { Vec::new() } else { self.commas(item)? };
        self.expect_in(close, context)?;
        Ok(items)
    }

    /// Items up to and including `close`, whose opening bracket has been consumed.
    fn list_until<T>(&mut self, close: &str, item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let items = if self.at(close) { Vec::new() } else { self.commas(item)? };
        if self.eat(close) { Ok(items) } else { Err(self.unexpected(format_args!("expected ',' or '{close}'"))) }
    }

    /// One item between a pair of brackets, such as `"<>"`.
    pub fn between<T>(&mut self, brackets: &str, item: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let (open, close) = brackets.split_at(1);
        self.expect(open)?;
        let inside = item(self)?;
        self.expect(close)?;
        Ok(inside)
    }

    /// Runs one level of a recursive rule, unless that would be too deep.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.too_deep(self.position()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}

impl<'a> Parser<'a> {
    /// Skips `parse` if the text from here to `end` has been parsed before. Most types and attributes of a file are
    /// repeats, and the same text always means the same, since aliases cannot be redefined. `end` is only a guess:
    /// text is remembered if parsing really ended there.
    #[inline]
    fn remembering<T: Copy>(
        &mut self,
        end: Option<usize>,
        memory: impl Fn(&mut Self) -> &mut Map<&'a [u8], T>,
        parse: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<T> {
        /// Starting afresh at this size keeps text that never repeats from filling the processor's cache.
        const CAPACITY: usize = 3500;
        let Some(end) = end else { return parse(self) };
        let text = &self.lexer.text[self.position()..end];
        if let Some(&known) = memory(self).get(text) {
            self.seek(end);
            return Ok(known);
        }
        let parsed = parse(self)?;
        if self.previous_end == end {
            let memory = memory(self);
            if memory.len() >= CAPACITY {
                memory.clear();
            }
            memory.insert(text, parsed);
        }
        Ok(parsed)
    }
}

/// Positions and errors.
impl Parser<'_> {
    pub fn location_at(&self, offset: usize) -> Location {
        let text = self.lexer.text;
        let Bookmark { offset: known, mut line, mut line_start } = self.bookmark.get();
        if offset >= known {
            for newline in memchr::memchr_iter(b'\n', &text[known..offset]) {
                (line, line_start) = (line + 1, known + newline + 1);
            }
        } else if offset < line_start {
            line -= memchr::memchr_iter(b'\n', &text[offset..known]).count() as u32;
            line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |newline| newline + 1);
        }
        self.bookmark.set(Bookmark { offset, line, line_start });
        self.file.at(line, (offset - line_start + 1) as u32)
    }

    /// An error at the next token. In an op's custom syntax, it names the op.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.position(), message)
    }

    pub fn error_at(&self, position: usize, message: impl Display) -> Diagnostic {
        match self.custom_op {
            Some(name) => self.fail_at(position, format_args!("custom op '{name}' {message}")),
            None => self.fail_at(position, message),
        }
    }

    /// An error of the core grammar at the next token.
    fn fail(&self, message: impl Display) -> Diagnostic {
        self.fail_at(self.next_position(), message)
    }

    /// Where the next token starts or, at the end of the text, its last character: the end is on no line.
    fn next_position(&self) -> usize {
        self.position().saturating_sub(usize::from(self.token.kind == TokenKind::End))
    }

    fn fail_at(&self, position: usize, message: impl Display) -> Diagnostic {
        self.fail_with(position, message.to_string())
    }

    #[cold]
    fn fail_with(&self, position: usize, message: String) -> Diagnostic {
        match self.token.kind {
            TokenKind::Invalid => Diagnostic::error(self.location_at(self.token.start), self.lexer.problem),
            _ => Diagnostic::error(self.location_at(position), message),
        }
    }

    /// An error about something missing, placed at the end of what came before: the next token may be lines away.
    pub fn unexpected(&self, message: impl Display) -> Diagnostic {
        self.fail_at(self.end_of_previous_token(), message)
    }

    fn end_of_previous_token(&self) -> usize {
        let next = self.next_position();
        let mut before = &self.lexer.text[..next];
        loop {
            while let [rest @ .., b' ' | b'\t'] = before {
                before = rest;
            }
            match before {
                [] => return next,
                [rest @ .., b'\n' | b'\r'] => before = rest,
                _ => return before.len(),
            }
            let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |newline| newline + 1);
            if let Some(comment) = memchr::memmem::find(&before[line_start..], b"//") {
                before = &before[..line_start + comment];
            }
        }
    }

    fn too_deep(&self, position: usize) -> Diagnostic {
        self.fail_at(position, format_args!("nesting is deeper than the limit of {MAX_NESTING} levels"))
    }
}

/// The text of a token that holds only ASCII: any but a string.
fn ascii(spelling: &[u8]) -> &str {
    str::from_utf8(spelling).unwrap_or_default()
}
