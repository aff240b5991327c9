//! The `dim_numbers` and `window` of a convolution.

use relit_ir::def::Slot;
use relit_ir::{Attr, Dense, Op, Type};
use relit_syntax::{Draft, Parse, Parser, Printer};

use super::{print_integers, slot_attr};
use crate::attributes::{convolution, record};
use crate::stablehlo;

/// The entries of a window, in the order of the directive's arguments.
const KEYS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

pub fn parse_dimensions(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let dialect = draft.spec.def.dialect.unwrap_or(&stablehlo::DIALECT);
    draft.set_attr(slots[0], record::make(dialect, "conv", convolution::parse_layouts(parser)?));
    Ok(())
}

pub fn print_dimensions(printer: &mut Printer, op: Op, slots: &[Slot]) {
    let params = slot_attr(op, printer.ir, slots[0]).and_then(|attr| record::params(attr, "conv"));
    convolution::print_layouts(printer, params.unwrap_or_default());
}

fn parse_padding(parser: &mut Parser) -> Parse<Attr> {
    let pairs = parser.list("[]", |parser| {
        let pair = parser.list("[]", Parser::integer)?;
        let wrong =
            || parser.error(format_args!("Expected array with 2 elements, got {} elements instead", pair.len()));
        if pair.len() == 2 { Ok(pair) } else { Err(wrong()) }
    })?;
    Ok(Dense::from_i64s(Type::tensor(&[pairs.len() as i64, 2], Type::i64()), pairs.concat()).attr())
}

pub fn parse_window(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let (mut is_given, has_arrays) = ([false; 5], draft.spec.def.dialect == Some(&stablehlo::DIALECT));
    while let Some(word) = parser.optional_keyword() {
        let Some(at) = (0..KEYS.len()).find(|&at| KEYS[at] == word && !is_given[at]) else {
            return Err(parser.error(format_args!("Unexpected keyword {word}")));
        };
        is_given[at] = true;
        parser.expect("=")?;
        let value = if word == "pad" {
            parse_padding(parser)?
        } else {
            let (mut values, mut element) = (parser.list("[]", Parser::integer)?, Type::i64());
            if word == "reverse" {
                (values, element) = (values.iter().map(|&value| (value != 0).into()).collect(), Type::i1());
            }
            if has_arrays { Attr::int_array(element, values) } else { Dense::int_vector(element, &values).attr() }
        };
        draft.set_attr(slots[at], value);
        if !parser.eat(",") {
            break;
        }
    }
    Ok(())
}

pub fn print_window(printer: &mut Printer, op: Op, slots: &[Slot]) {
    let ir = printer.ir;
    let entries = KEYS.into_iter().zip(slots).filter_map(|(key, &slot)| Some((key, slot_attr(op, ir, slot)?)));
    printer.commas(entries, |printer, (key, attr)| {
        write!(printer, "{key} = [");
        match attr.as_dense() {
            Some(pairs) if key == "pad" => {
                printer
                    .commas(pairs.i64s().collect::<Vec<_>>().chunks(2), |printer, pair| print_integers(printer, pair));
            }
            Some(flags) if key == "reverse" => printer.commas(flags.i64s(), |printer, flag| printer.number(flag & 1)),
            Some(values) => printer.commas(values.i64s(), |printer, value| printer.number(value)),
            None => printer.array_elements(attr),
        }
        printer.text("]");
    });
}
