//! Parses the pattern of one directive into pieces.

use std::borrow::Cow;
use std::cell::LazyCell;

use hashbrown::HashMap;

use super::blocks::{Block, next_block};
use super::numeric::{NumericBlock, NumericParser};
use super::variables::{Variable, Variables, parse_name};
use crate::Options;
use crate::cursor::{Cursor, Span, is_blank};
use crate::diagnostic::SyntaxError;
use crate::numeric::Expression;
use crate::regex::escapes::to_posix;
use crate::regex::syntax::Regex;

/// Spans point into the text that holds the directive. Groups are numbered from 0 across the whole pattern.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece {
    Text(Span),
    /// An index into [`Patterns::regexes`]. `is_wrapped` if it counts as a group itself, the one before its own.
    Regex {
        regex: u32,
        first_group: u32,
        is_wrapped: bool,
    },
    /// The pieces from here to the matching `EndCapture` define a variable.
    StartCapture {
        group: u32,
    },
    EndCapture {
        group: u32,
        variable: Variable,
        name: Span,
    },
    /// A use of a variable that the same pattern defined.
    BackReference {
        group: u32,
    },
    StringUse {
        variable: Variable,
        name: Span,
    },
    /// An index into [`Patterns::expressions`].
    NumericUse {
        expression: u32,
        text: Span,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pattern {
    /// A range of [`Patterns::pieces`]. Empty for a pattern that is nothing but text.
    pub pieces: Span,
    pub groups: u32,
    pub has_back_reference: bool,
}

/// The parts of all patterns of a check file. They share these lists, which saves allocations.
#[derive(Debug, Default)]
pub(crate) struct Patterns {
    pub pieces: Vec<Piece>,
    /// Each distinct regex, with its text.
    pub regexes: Vec<(Regex, Box<[u8]>)>,
    pub expressions: Vec<Expression>,
}

pub(super) struct PatternParser<'a> {
    pub patterns: Patterns,
    pub variables: Variables<'a>,
    options: &'a Options,
    regex_by_text: HashMap<Cow<'a, [u8]>, u32>,
    /// The pattern being parsed. The start of its pieces tells it from all others.
    current: Pattern,
}

impl<'a> PatternParser<'a> {
    pub fn new(options: &'a Options) -> PatternParser<'a> {
        let (patterns, regex_by_text, current) = Default::default();
        PatternParser { patterns, variables: Variables::new(), options, regex_by_text, current }
    }

    /// `line` is `None` for a pattern from the command line.
    pub fn parse(&mut self, mut text: Cursor<'a>, line: Option<u32>) -> Result<Pattern, SyntaxError> {
        let (first_piece, whole) = (self.patterns.pieces.len(), text.span());
        self.current = Pattern { pieces: Span::new(first_piece..first_piece), ..Pattern::default() };
        let last_bar = LazyCell::new(move || memchr::memrchr(b'|', text.rest()).map(|at| text.pos + at));
        while !text.is_empty() {
            match next_block(&mut text)? {
                Block::Text(plain) if plain.span() == whole => break,
                Block::Text(plain) => self.patterns.pieces.push(Piece::Text(plain.span())),
                Block::Regex(body) => {
                    // LLVM puts a regex in parentheses if any `|` follows, which shifts the meaning of `\1`.
                    self.regex(Cow::Borrowed(body.rest()), body.pos, *last_bar >= Some(body.pos))?;
                }
                Block::Substitution(body) => self.substitution(body, line)?,
            }
        }
        Ok(Pattern { pieces: Span::new(first_piece..self.patterns.pieces.len()), ..self.current })
    }

    fn regex(&mut self, text: Cow<'a, [u8]>, position: usize, is_wrapped: bool) -> Result<(), SyntaxError> {
        let index = match self.regex_by_text.get(&text) {
            Some(&index) => index,
            None => {
                let translated = self.options.perl_escapes.then(|| to_posix(&text)).flatten();
                let regex = Regex::parse(translated.as_deref().unwrap_or(&text), self.options.ignore_case)
                    .map_err(|cause| SyntaxError::at(position, format!("invalid regex: {cause}")))?;
                let index = self.patterns.regexes.len() as u32;
                self.patterns.regexes.push((regex, text[..].into()));
                self.regex_by_text.insert(text, index);
                index
            }
        };
        let (regex, _) = &self.patterns.regexes[index as usize];
        let first_group = self.current.groups + u32::from(is_wrapped);
        self.current.groups = first_group + regex.groups;
        self.current.has_back_reference |= regex.has_back_reference;
        self.patterns.pieces.push(Piece::Regex { regex: index, first_group, is_wrapped });
        Ok(())
    }

    fn substitution(&mut self, mut body: Cursor<'a>, line: Option<u32>) -> Result<(), SyntaxError> {
        if body.eat("#") {
            let block = NumericParser::new(body, &mut self.variables, line).block().map_err(SyntaxError::spaced)?;
            return self.numeric(block, body.span());
        }
        let whole = body;
        let name_end = body.rest().iter().position(|&byte| byte == b':' || is_blank(byte));
        if let Some(blank) = name_end.filter(|&at| body.rest()[at] != b':') {
            return Err(SyntaxError::at(body.pos + blank, "unexpected whitespace"));
        }
        let name = parse_name(&mut body).map_err(SyntaxError::spaced)?;
        if name_end.is_some() {
            if name.sees("@") || !body.eat(":") {
                return Err(SyntaxError::at(name.pos, "invalid name in string variable definition"));
            }
            return self.string_definition(name, body);
        }
        if name.sees("@") {
            let block =
                NumericParser::new(whole, &mut self.variables, line).line_expression().map_err(SyntaxError::spaced)?;
            return self.numeric(block, whole.span());
        }
        if !body.is_empty() {
            return Err(SyntaxError::at(name.pos, "invalid name in string variable use"));
        }
        let (variable, declaration) = self.variables.named(name.rest());
        self.patterns.pieces.push(match declaration.last_capture {
            Some((pattern, group)) if pattern == self.current.pieces.start() => {
                self.current.has_back_reference = true;
                Piece::BackReference { group }
            }
            _ => Piece::StringUse { variable, name: name.span() },
        });
        Ok(())
    }

    fn string_definition(&mut self, name: Cursor<'a>, regex: Cursor<'a>) -> Result<(), SyntaxError> {
        let group = self.start_capture();
        let (variable, declaration) = self.variables.define_string(name)?;
        declaration.last_capture = Some((self.current.pieces.start(), group));
        if !regex.is_empty() {
            self.regex(Cow::Borrowed(regex.rest()), regex.pos, false)?;
        }
        self.patterns.pieces.push(Piece::EndCapture { group, variable, name: name.span() });
        Ok(())
    }

    fn numeric(&mut self, block: NumericBlock, text: Span) -> Result<(), SyntaxError> {
        let capture = block.definition.map(|definition| (self.start_capture(), definition));
        if block.expression.terms.is_empty() {
            self.regex(Cow::Owned(block.expression.format.wildcard().into_bytes()), text.start(), false)?;
        } else {
            self.patterns.pieces.push(Piece::NumericUse { expression: self.patterns.expressions.len() as u32, text });
            self.patterns.expressions.push(block.expression);
        }
        if let Some((group, (variable, name))) = capture {
            self.patterns.pieces.push(Piece::EndCapture { group, variable, name });
        }
        Ok(())
    }

    fn start_capture(&mut self) -> u32 {
        let group = self.current.groups;
        self.current.groups += 1;
        self.patterns.pieces.push(Piece::StartCapture { group });
        group
    }
}
