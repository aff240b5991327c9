//! Matches one directive's pattern at a time, and holds the values of the variables.

use std::ops::Range;

use num_bigint::BigInt;

use super::{Capture, Outcome, Substitution};
use crate::cursor::Span;
use crate::numeric::Unevaluable;
use crate::parse::{Piece, Variable};
use crate::regex::syntax::{Assertion, UNBOUNDED};
use crate::regex::{ByteSet, Haystack, Program, Searcher, TooComplex};
use crate::{CheckFile, Directive, Kind};

#[derive(Clone, Default, PartialEq)]
pub(super) enum Value<'a> {
    #[default]
    Undefined,
    Text(&'a [u8]),
    Number(Box<BigInt>),
    /// Its directive failed, in a run that keeps going. It stands for any text, so that no failure follows from it.
    Unknown,
}

pub(super) struct Matcher<'a> {
    checks: &'a CheckFile,
    input: &'a [u8],
    haystack: Haystack<'a>,
    values: Vec<Value<'a>>,
    /// The variables that the next label will undefine under `--enable-var-scope`.
    locals: Vec<Variable>,
    /// The pattern of the last search that needed a program.
    pub program: Program,
    searcher: Searcher,
    has_spanned_lines: bool,
}

/// The allocations that one matcher hands to the next.
pub(super) type Scratch = (Program, Searcher);

impl<'a> Matcher<'a> {
    pub fn new(checks: &'a CheckFile, input: &'a [u8]) -> Matcher<'a> {
        let haystack = Haystack::new(input, checks.options.ignore_case);
        let values = vec![Value::Undefined; checks.variables.len()];
        let (locals, program, searcher) = Default::default();
        let mut matcher =
            Matcher { checks, input, haystack, values, locals, program, searcher, has_spanned_lines: false };
        for (variable, text) in &checks.defines.strings {
            matcher.define(*variable, Value::Text(text));
        }
        for (variable, number) in &checks.defines.numbers {
            matcher.define(*variable, Value::Number(Box::new(number.clone())));
        }
        matcher
    }

    /// A matcher for another input, with the variables that `earlier` has.
    pub fn continuing(earlier: &Matcher<'a>, input: &'a [u8], (program, searcher): Scratch) -> Matcher<'a> {
        let (checks, values, locals) = (earlier.checks, earlier.values.clone(), earlier.locals.clone());
        let haystack = Haystack::new(input, checks.options.ignore_case);
        Matcher { checks, input, haystack, values, locals, program, searcher, has_spanned_lines: false }
    }

    pub fn into_scratch(self) -> Scratch {
        (self.program, self.searcher)
    }

    pub fn value(&self, variable: Variable) -> &Value<'a> {
        &self.values[variable.index()]
    }

    /// Whether a pattern that can match a line break was searched for since the last call.
    pub fn take_has_spanned_lines(&mut self) -> bool {
        std::mem::take(&mut self.has_spanned_lines)
    }

    pub fn clear_local_variables(&mut self) {
        self.locals.drain(..).for_each(|variable| self.values[variable.index()] = Value::Undefined);
    }

    /// Finds the first match within `range` and defines its variables. The error is how the search failed.
    pub fn find(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>, Outcome> {
        let found = self.probe(directive, range)?;
        for piece in self.checks.pieces_of(directive) {
            if let Piece::EndCapture { group, variable, .. } = *piece {
                self.define_from_input(variable, self.searcher.group(group));
            }
        }
        Ok(found)
    }

    /// Makes the variables that `directive` would have defined stand for any text.
    pub fn give_up_on(&mut self, directive: &Directive) {
        for variable in self.checks.variables_defined_by(directive) {
            self.define(variable, Value::Unknown);
        }
    }

    /// Like [`Matcher::find`], but defines nothing.
    #[inline]
    pub fn probe(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>, Outcome> {
        if directive.kind == Kind::EndOfInput {
            return Ok(range.end..range.end);
        }
        if self.is_plain_text(directive) {
            let text = self.checks.pattern_of(directive);
            return self.haystack.find(text, range).map(|start| start..start + text.len()).ok_or(Outcome::NotFound);
        }
        self.compile(directive)?;
        let found = self.searcher.find(&self.program, &self.haystack, range);
        let found = found.map_err(|TooComplex| Outcome::TooComplex)?.ok_or(Outcome::NotFound)?;
        // An EMPTY matches the line break before its line, which is not part of it.
        Ok(found.start + usize::from(directive.kind == Kind::Empty)..found.end)
    }

    /// More than half of all directives are. DAGs are left out, as they are told apart by their programs.
    fn is_plain_text(&self, directive: &Directive) -> bool {
        directive.pattern.pieces.range().is_empty()
            && !matches!(directive.kind, Kind::Empty | Kind::Dag)
            && !self.checks.options.ignore_case
            && !self.checks.wants_full_line(directive)
    }

    /// What the last match, which was one of `directive`, defined.
    pub fn captures(&self, directive: &Directive) -> Vec<Capture> {
        let mut defined = hashbrown::HashSet::new();
        let captures = self.checks.pieces_of(directive).iter().rev().filter_map(|piece| match *piece {
            Piece::EndCapture { group, variable, name } if defined.insert(variable) => {
                Some(Capture { name: name.range(), value: self.searcher.group(group) })
            }
            _ => None,
        });
        let mut captures: Vec<_> = captures.collect();
        captures.reverse();
        captures
    }

    pub fn substitutions(&self, directive: &Directive) -> Vec<Substitution> {
        let substitutions = self.checks.pieces_of(directive).iter().filter_map(|piece| match *piece {
            Piece::StringUse { variable, name } => {
                Some(Substitution { name: name.range(), value: self.text(variable)?.to_vec(), is_numeric: false })
            }
            Piece::NumericUse { expression, text } => {
                Some(Substitution { name: text.range(), value: self.spell(expression).ok()?.into(), is_numeric: true })
            }
            _ => None,
        });
        substitutions.collect()
    }

    fn define_from_input(&mut self, variable: Variable, range: Range<usize>) {
        let text = &self.input[range];
        let value = match self.checks.variables[variable.index()].format {
            Some(format) => format.read(text).map_or(Value::Unknown, |number| Value::Number(Box::new(number))),
            None => Value::Text(text),
        };
        self.define(variable, value);
    }

    fn define(&mut self, variable: Variable, value: Value<'a>) {
        let previous = std::mem::replace(&mut self.values[variable.index()], value);
        if self.checks.options.enable_var_scope
            && matches!(previous, Value::Undefined)
            && !self.checks.variables[variable.index()].is_global
        {
            self.locals.push(variable);
        }
    }

    fn text(&self, variable: Variable) -> Option<&'a [u8]> {
        if let Value::Text(text) = self.values[variable.index()] { Some(text) } else { None }
    }

    fn spell(&self, expression: u32) -> Result<String, Vec<Unevaluable>> {
        let expression = &self.checks.patterns.expressions[expression as usize];
        let value = expression.evaluate(|variable| match &self.values[variable.index()] {
            Value::Number(number) => Some(&**number),
            _ => None,
        })?;
        expression.format.spell(&value).ok_or_else(|| vec![Unevaluable::Overflow])
    }

    /// Builds the program for `directive` with the present values of its variables.
    fn compile(&mut self, directive: &Directive) -> Result<(), Outcome> {
        let checks = self.checks;
        let pattern = directive.pattern;
        self.program.restart(pattern.groups, pattern.has_back_reference, checks.options.ignore_case);
        let wants_full_line = checks.wants_full_line(directive);
        if wants_full_line {
            self.program.assert(Assertion::LineStart);
            self.allow_margin();
        }
        let mut problems = Vec::new();
        match checks.pieces_of(directive) {
            [] if directive.kind == Kind::Empty => self.program.text(b"\n"),
            [] => self.program.text(checks.pattern_of(directive)),
            pieces => pieces.iter().for_each(|&piece| self.compile_piece(directive, piece, &mut problems)),
        }
        if wants_full_line {
            self.allow_margin();
        }
        if wants_full_line || directive.kind == Kind::Empty {
            self.program.assert(Assertion::LineEnd);
        }
        self.program.finish();
        self.has_spanned_lines |= self.program.spans_lines && directive.kind != Kind::Empty;
        if problems.is_empty() { Ok(()) } else { Err(Outcome::Invalid(problems)) }
    }

    fn allow_margin(&mut self) {
        if !self.checks.options.strict_whitespace {
            self.program.run(ByteSet::of(*b" "), 0, UNBOUNDED);
        }
    }

    fn compile_piece(&mut self, directive: &Directive, piece: Piece, problems: &mut Vec<(Range<usize>, String)>) {
        let checks = self.checks;
        let undefined = |name: Span| {
            (name.range(), format!("undefined variable: {}", checks.text_in(directive, name).escape_ascii()))
        };
        match piece {
            _ if checks.variables_used_by(&piece).any(|used| matches!(self.values[used.index()], Value::Unknown)) => {
                // A NOT must not find what it might never have meant.
                let set = if directive.kind == Kind::Not { ByteSet::default() } else { ByteSet::NOT_NEWLINE };
                self.program.run(set, u32::from(directive.kind == Kind::Not), UNBOUNDED);
            }
            Piece::Text(span) => self.program.text(checks.text_in(directive, span)),
            Piece::Regex { regex, first_group, is_wrapped } => {
                let wrapper = (is_wrapped && directive.pattern.has_back_reference).then(|| first_group - 1);
                wrapper.inspect(|&group| self.program.open_group(group));
                self.program.regex(&checks.patterns.regexes[regex as usize].0, first_group);
                wrapper.inspect(|&group| self.program.close_group(group));
            }
            Piece::StartCapture { group } => self.program.open_group(group),
            Piece::EndCapture { group, .. } => self.program.close_group(group),
            Piece::BackReference { group } => self.program.back_reference(group),
            Piece::StringUse { variable, name } => match self.text(variable) {
                Some(text) => self.program.text(text),
                None => problems.push(undefined(name)),
            },
            Piece::NumericUse { expression, text } => {
                if directive.line > 0 && checks.variables_used_by(&piece).any(|used| used == Variable::LINE) {
                    self.values[Variable::LINE.index()] = Value::Number(Box::new(directive.line.into()));
                }
                match self.spell(expression) {
                    Ok(spelled) => self.program.text(spelled.as_bytes()),
                    Err(causes) => problems.extend(causes.into_iter().map(|cause| match cause {
                        Unevaluable::Undefined(name) => undefined(name),
                        Unevaluable::Overflow => {
                            (text.range(), "unable to substitute variable or numeric expression: overflow error".into())
                        }
                    })),
                }
            }
        }
    }
}
