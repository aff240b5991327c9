//! Parses what stands between `[[#` and `]]`: `%format, NAME: == expression`, each part optional.

use num_bigint::BigInt;

use super::variables::{Variable, Variables, parse_name};
use crate::cursor::{Cursor, Span};
use crate::diagnostic::SyntaxError;
use crate::numeric::{Conversion, Expression, Format, Operator, Term};

const MAX_NESTING: usize = 200;
/// Each digit of precision is a byte of every value, so it needs some limit.
const MAX_PRECISION: u32 = 1 << 20;

pub(super) struct NumericBlock {
    /// The variable that it defines, and that variable's name.
    pub definition: Option<(Variable, Span)>,
    /// Without terms, if any number will do.
    pub expression: Expression,
}

pub(super) struct NumericParser<'a, 'v> {
    cursor: Cursor<'a>,
    variables: &'v mut Variables<'a>,
    /// `None` on the command line.
    line: Option<u32>,
    terms: Vec<Term>,
    nesting: usize,
    /// The first clash between the formats of two operands. It only matters if no format is given.
    format_conflict: Option<SyntaxError>,
}

/// A parsed operand or operation, whose terms are already emitted.
#[derive(Clone, Copy)]
struct Operand<'a> {
    /// What messages call it.
    text: Cursor<'a>,
    format: Option<Format>,
}

type Parsed<'a> = Result<Operand<'a>, SyntaxError>;

fn fail<T>(at: Cursor, message: impl Into<String>) -> Result<T, SyntaxError> {
    Err(SyntaxError::at(at.pos, message))
}

fn quote(text: Cursor) -> String {
    format!("'{}'", String::from_utf8_lossy(text.rest()))
}

impl<'a, 'v> NumericParser<'a, 'v> {
    pub fn new(cursor: Cursor<'a>, variables: &'v mut Variables<'a>, line: Option<u32>) -> Self {
        NumericParser { cursor, variables, line, terms: Vec::new(), nesting: 0, format_conflict: None }
    }

    pub fn block(mut self) -> Result<NumericBlock, SyntaxError> {
        let has_format = self.cursor.rest().iter().find(|&&byte| byte == b',' || byte == b'(') == Some(&b',');
        let specification = has_format.then(|| self.cursor.take_before(b',')).flatten();
        let (explicit, precision) = specification.map_or(Ok((None, 0)), parse_format)?;
        let name = self.cursor.take_before(b':');
        self.cursor.skip_blanks();
        let has_constraint = self.cursor.eat("==");
        self.cursor.skip_blanks();
        let mut implicit = None;
        if !self.cursor.is_empty() {
            self.cursor.trim_end();
            let start = self.cursor;
            let mut left = self.operand(!has_constraint)?;
            while !self.cursor.is_empty() {
                left = self.operation(start, left)?;
            }
            implicit = left.format;
        } else if has_constraint {
            return fail(self.cursor, "empty numeric expression should not have a constraint");
        }
        if let Some(conflict) = self.format_conflict.take().filter(|_| explicit.is_none()) {
            return Err(conflict);
        }
        let format = explicit.or(implicit).unwrap_or(Format { precision, ..Format::default() });
        let definition = name.map(|name| self.define(name, format)).transpose()?;
        Ok(NumericBlock { definition, expression: Expression { terms: self.terms, format } })
    }

    /// The older form without `#`: `@LINE`, `@LINE+n` or `@LINE-n`.
    pub fn line_expression(mut self) -> Result<NumericBlock, SyntaxError> {
        let name = parse_name(&mut self.cursor)?;
        if self.cursor.sees("(") {
            return fail(name, "unexpected function call");
        }
        self.variable(name)?;
        if !self.cursor.is_empty() {
            let operator = self.operator()?;
            if self.cursor.sees("(") {
                return fail(self.cursor, "parenthesized expression not permitted here");
            }
            self.number(true, false)?;
            self.terms.push(Term::Apply(operator));
        }
        if !self.cursor.is_empty() {
            return fail(self.cursor, format!("unexpected characters at end of expression {}", quote(self.cursor)));
        }
        Ok(NumericBlock { definition: None, expression: Expression { terms: self.terms, format: Format::default() } })
    }

    fn define(&mut self, mut text: Cursor<'a>, format: Format) -> Result<(Variable, Span), SyntaxError> {
        text.skip_blanks();
        let name = parse_name(&mut text)?;
        if name.sees("@") {
            return fail(name, "definition of pseudo numeric variable unsupported");
        }
        let (variable, declaration) = self.variables.named(name.rest());
        if declaration.is_string {
            return fail(name, format!("string variable with name {} already exists", quote(name)));
        }
        text.skip_blanks();
        if !text.is_empty() {
            return fail(text, "unexpected characters after numeric variable name");
        }
        match declaration.format {
            Some(previous) if previous != format => {
                return fail(text, "format different from previous variable definition");
            }
            Some(_) => {}
            None => (declaration.format, declaration.numeric_definition_line) = (Some(format), self.line),
        }
        Ok((variable, name.span()))
    }

    fn operand(&mut self, may_be_constraint: bool) -> Parsed<'a> {
        if self.cursor.eat("(") {
            return self.nested(Self::parenthesized);
        }
        let Ok(name) = parse_name(&mut self.cursor) else { return self.number(false, may_be_constraint) };
        let mut ahead = self.cursor;
        ahead.skip_blanks();
        if !ahead.eat("(") {
            return self.variable(name);
        }
        self.cursor = ahead;
        self.nested(|parser| parser.call(name))
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        if self.nesting == MAX_NESTING {
            return fail(self.cursor, format!("expression is nested more than {MAX_NESTING} deep"));
        }
        self.nesting += 1;
        self.cursor.skip_blanks();
        let operand = parse(self);
        self.nesting -= 1;
        operand
    }

    fn variable(&mut self, name: Cursor<'a>) -> Parsed<'a> {
        let (variable, declaration) = self.variables.named(name.rest());
        if name.sees("@") && variable != Variable::LINE {
            return fail(name, format!("invalid pseudo numeric variable {}", quote(name)));
        }
        if self.line.is_some() && declaration.numeric_definition_line == self.line {
            return fail(name, format!("numeric variable {} defined earlier in the same CHECK directive", quote(name)));
        }
        self.terms.push(Term::Variable(variable, name.span()));
        Ok(Operand { text: name, format: Some(*declaration.format.get_or_insert_default()) })
    }

    fn number(&mut self, only_decimal: bool, may_be_constraint: bool) -> Parsed<'a> {
        let mut start = self.cursor;
        let is_negative = self.cursor.eat("-");
        let radix = if only_decimal { 10 } else { eat_radix(&mut self.cursor) };
        let digits = self.cursor.take_while(|byte| char::from(byte).is_digit(radix));
        // LLVM reads a bare `0x` as 0, unless it ends the expression.
        let fallback = (radix != 10 && !self.cursor.is_empty()).then_some(BigInt::ZERO);
        let Some(number) = BigInt::parse_bytes(digits, radix).or(fallback) else {
            let alternative = if may_be_constraint { "matching constraint or " } else { "" };
            return fail(start, format!("invalid {alternative}operand format"));
        };
        self.terms.push(Term::Number(if is_negative { -number } else { number }));
        Ok(Operand { text: start.take(self.cursor.pos - start.pos), format: None })
    }

    fn operator(&mut self) -> Result<Operator, SyntaxError> {
        let at = self.cursor.pos;
        let operator = match self.cursor.bump().unwrap_or_default() {
            b'+' => Operator::Add,
            b'-' => Operator::Sub,
            other => return Err(SyntaxError::at(at, format!("unsupported operation '{}'", char::from(other)))),
        };
        self.cursor.skip_blanks();
        if self.cursor.is_empty() { fail(self.cursor, "missing operand in expression") } else { Ok(operator) }
    }

    /// Reads an operator and its right operand. Messages quote the operation from `start`.
    fn operation(&mut self, mut start: Cursor<'a>, left: Operand<'a>) -> Parsed<'a> {
        self.cursor.skip_blanks();
        let operator = self.operator()?;
        let right = self.operand(false)?;
        Ok(self.apply(operator, left, right, start.take(self.cursor.pos - start.pos)))
    }

    fn apply(&mut self, operator: Operator, left: Operand, right: Operand, text: Cursor<'a>) -> Operand<'a> {
        self.terms.push(Term::Apply(operator));
        if let (Some(first), Some(second), None) = (left.format, right.format, &self.format_conflict)
            && first != second
        {
            let message = format!(
                "implicit format conflict between {} ({first}) and {} ({second}), need an explicit format specifier",
                quote(left.text),
                quote(right.text)
            );
            self.format_conflict = Some(SyntaxError::at(text.pos, message));
        }
        Operand { text, format: left.format.or(right.format) }
    }

    /// Skips blanks, and tells whether an operator must come next, as none of `closers` does.
    fn continues(&mut self, closers: &[u8]) -> bool {
        self.cursor.skip_blanks();
        self.cursor.peek().is_some_and(|next| !closers.contains(&next))
    }

    fn parenthesized(&mut self) -> Parsed<'a> {
        if self.cursor.is_empty() {
            return fail(self.cursor, "missing operand in expression");
        }
        let mut left = self.operand(false)?;
        while self.continues(b")") {
            left = self.operation(self.cursor, left)?;
        }
        if self.cursor.eat(")") { Ok(left) } else { fail(self.cursor, "missing ')' at end of nested expression") }
    }

    fn call(&mut self, name: Cursor<'a>) -> Parsed<'a> {
        let Some(operator) = Operator::named(name.rest()) else {
            return fail(name, format!("call to undefined function {}", quote(name)));
        };
        let mut arguments = Vec::new();
        while self.continues(b")") {
            if self.cursor.sees(",") {
                return fail(self.cursor, "missing argument");
            }
            let start = self.cursor;
            let mut argument = self.operand(false)?;
            while self.continues(b",)") {
                argument = self.operation(start, argument)?;
            }
            arguments.push(argument);
            if self.cursor.eat(",") && !self.continues(b")") && !self.cursor.is_empty() {
                return fail(self.cursor, "missing argument");
            }
        }
        if !self.cursor.eat(")") {
            return fail(self.cursor, "missing ')' at end of call expression");
        }
        match arguments[..] {
            [left, right] => Ok(self.apply(operator, left, right, self.cursor)),
            _ => fail(name, format!("function {} takes 2 arguments but {} given", quote(name), arguments.len())),
        }
    }
}

fn eat_radix(cursor: &mut Cursor) -> u32 {
    match () {
        () if cursor.eat("0x") || cursor.eat("0X") => 16,
        () if cursor.eat("0b") || cursor.eat("0B") => 2,
        () if cursor.eat("0o") => 8,
        () if cursor.peek_at(1).is_some_and(|byte| byte.is_ascii_digit()) && cursor.eat("0") => 8,
        () => 10,
    }
}

/// The format, if it has a conversion letter, and the precision in any case.
fn parse_format(mut text: Cursor) -> Result<(Option<Format>, u32), SyntaxError> {
    const INVALID: &str = "invalid matching format specification in expression";
    text.skip_blanks();
    text.trim_end();
    if !text.eat("%") {
        return fail(text, INVALID);
    }
    let flags = text.pos;
    let alternate = text.eat("#");
    let precision = if text.eat(".") { text.number().filter(|&digits| digits <= MAX_PRECISION) } else { Some(0) };
    let Some(precision) = precision else { return fail(text, "invalid precision in format specifier") };
    let conversion = match text.bump() {
        None => None,
        Some(b'u') => Some(Conversion::Unsigned),
        Some(b'd') => Some(Conversion::Signed),
        Some(b'x') => Some(Conversion::LowerHex),
        Some(b'X') => Some(Conversion::UpperHex),
        Some(_) => return Err(SyntaxError::at(text.pos - 1, "invalid format specifier in expression")),
    };
    let format = conversion.map(|conversion| Format { conversion, precision, alternate });
    if alternate && format.is_none_or(|format| format.radix() != 16) {
        return Err(SyntaxError::at(flags, "alternate form only supported for hex values"));
    }
    text.skip_blanks();
    if text.is_empty() { Ok((format, precision)) } else { fail(text, INVALID) }
}
