//! Variables from the command line: `-DNAME=text` and `-D#NAME=expression`.

use num_bigint::BigInt;

use super::numeric::NumericParser;
use super::variables::{Variable, Variables, parse_name};
use crate::Source;
use crate::cursor::{Cursor, Span};
use crate::diagnostic::{Diagnostic, Error, SyntaxError};
use crate::numeric::Unevaluable;

/// The values that variables have before any directive matches.
#[derive(Debug, Default)]
pub(crate) struct Defines {
    pub strings: Vec<(Variable, Vec<u8>)>,
    pub numbers: Vec<(Variable, BigInt)>,
}

/// Lays out the definitions as a text for diagnostics to point into. Gives the span of each.
pub(super) fn layout(definitions: &[Vec<u8>]) -> (Source, Vec<Span>) {
    let (mut text, mut spans) = (Vec::new(), Vec::new());
    for (index, definition) in definitions.iter().enumerate() {
        text.extend_from_slice(format!("Global define #{}: ", index + 1).as_bytes());
        let mut start = text.len();
        text.extend_from_slice(definition);
        let mut ending = "\n";
        if let Some(equals) = memchr::memchr(b'=', definition).filter(|_| definition.starts_with(b"#")) {
            text.extend_from_slice(b" (parsed as: [[");
            start = text.len();
            text.extend_from_slice(definition);
            text[start + equals] = b':';
            ending = "]])\n";
        }
        spans.push(Span::new(start..text.len()));
        text.extend_from_slice(ending.as_bytes());
    }
    (Source::verbatim("Global defines", text), spans)
}

impl Defines {
    pub(super) fn parse<'a>(source: &'a Source, spans: &[Span], variables: &mut Variables<'a>) -> Result<Self, Error> {
        let mut defines = Defines::default();
        let mut diagnostics = Vec::new();
        for span in spans {
            let mut text = Cursor::new(source.text(), span.range());
            let result = match text.eat("#") {
                true => defines.number(source, text, variables, &mut diagnostics),
                false => defines.string(text, variables),
            };
            diagnostics.extend(result.err().into_iter().flat_map(|error| error.spaced().locate(source).diagnostics));
        }
        if diagnostics.is_empty() { Ok(defines) } else { Err(Error { diagnostics }) }
    }

    fn string<'a>(&mut self, mut text: Cursor<'a>, variables: &mut Variables<'a>) -> Result<(), SyntaxError> {
        let start = text.pos;
        let whole = text.take_before(b'=').ok_or(SyntaxError::at(start, "missing equal sign in global definition"))?;
        let mut after_name = whole;
        let name = parse_name(&mut after_name)?;
        if name.sees("@") || !after_name.is_empty() {
            let spelled = String::from_utf8_lossy(whole.rest());
            let message = format!("invalid name in string variable definition '{spelled}'");
            return Err(SyntaxError::at(whole.pos, message));
        }
        let was_defined = variables.named(name.rest()).1.is_string;
        let (variable, _) = variables.define_string(name)?;
        // As in LLVM, the first value of a string stays, but the last of a number.
        if !was_defined {
            self.strings.push((variable, text.rest().to_vec()));
        }
        Ok(())
    }

    fn number<'a>(
        &mut self,
        source: &Source,
        text: Cursor<'a>,
        variables: &mut Variables<'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), SyntaxError> {
        let block = NumericParser::new(text, variables, None).block()?;
        let Some((variable, _)) = block.definition.filter(|_| !block.expression.terms.is_empty()) else {
            return Err(SyntaxError::at(text.pos, "a numeric definition needs a name, '=' and a value"));
        };
        let value_of = |wanted| self.numbers.iter().rfind(|(variable, _)| *variable == wanted).map(|(_, value)| value);
        match block.expression.evaluate(value_of) {
            Ok(value) => self.numbers.push((variable, value)),
            Err(problems) => diagnostics.extend(problems.iter().map(|problem| {
                Diagnostic::Bare(match problem {
                    Unevaluable::Undefined(name) => {
                        format!("undefined variable: {}", source.text()[name.range()].escape_ascii())
                    }
                    Unevaluable::Overflow => "overflow error".into(),
                })
            })),
        }
        Ok(())
    }
}
