//! `batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGH, HIGH], algorithm = <...>`.

use relit_ir::def::Slot;
use relit_ir::text::comma_list;
use relit_ir::{Attr, Op};
use relit_syntax::{Draft, Parse, Parser, Printer};

use super::{expect_key, print_integers, slot_attr};
use crate::DotDimensions;
use crate::stablehlo::{DIALECT, DOT_ALGORITHM_ATTR, PRECISION_ENUM};

fn parse_pair(parser: &mut Parser, key: &str) -> Parse<(Vec<i64>, Vec<i64>)> {
    expect_key(parser, key)?;
    let (lhs, ()) = (parser.list("[]", Parser::integer)?, parser.expect("x")?);
    Ok((lhs, parser.list("[]", Parser::integer)?))
}

fn print_pair(printer: &mut Printer, key: &str, lhs: &[i64], rhs: &[i64]) {
    printer.text(key);
    print_integers(printer, lhs);
    printer.text(" x ");
    print_integers(printer, rhs);
}

pub fn parse_dimensions(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let mut axes = DotDimensions::default();
    if parser.at("batching_dims") {
        (axes.lhs_batching_dimensions, axes.rhs_batching_dimensions) = parse_pair(parser, "batching_dims")?;
        parser.expect(",")?;
    }
    (axes.lhs_contracting_dimensions, axes.rhs_contracting_dimensions) = parse_pair(parser, "contracting_dims")?;
    draft.set_attr(slots[0], axes.attr(&DIALECT));
    Ok(())
}

pub fn print_dimensions(printer: &mut Printer, op: Op, slots: &[Slot]) {
    let axes: DotDimensions = slot_attr(op, printer.ir, slots[0]).and_then(Attr::read).unwrap_or_default();
    if !axes.lhs_batching_dimensions.is_empty() {
        print_pair(printer, "batching_dims = ", &axes.lhs_batching_dimensions, &axes.rhs_batching_dimensions);
        printer.text(", ");
    }
    print_pair(printer, "contracting_dims = ", &axes.lhs_contracting_dimensions, &axes.rhs_contracting_dimensions);
}

fn precision(parser: &mut Parser) -> Parse<Attr> {
    let position = parser.position();
    let value = parser.keyword().and_then(|word| {
        PRECISION_ENUM.value_of(word).ok_or_else(|| {
            let cases = comma_list(PRECISION_ENUM.cases.iter().map(|(name, _)| name));
            parser.error_at(position, format_args!("expected ::mlir::stablehlo::Precision to be one of: {cases}"))
        })
    });
    let failed =
        "failed to parse StableHLO_PrecisionAttr parameter 'value' which is to be a `::mlir::stablehlo::Precision`";
    value.map(|value| PRECISION_ENUM.attr(value)).map_err(|error| error.then(parser.error(failed)))
}

/// The precisions and, given a second slot, the algorithm. Each is optional, and comes after a comma.
pub fn parse_precision(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    if !parser.eat(",") {
        return Ok(());
    }
    let algorithm = slots.get(1).copied();
    if algorithm.is_none() || !parser.at("algorithm") {
        expect_key(parser, "precision")?;
        draft.set_attr(slots[0], Attr::array(parser.list("[]", precision)?));
        if algorithm.is_none() || !parser.eat(",") {
            return Ok(());
        }
    }
    expect_key(parser, "algorithm")?;
    draft.set_attr(slots[1], parser.stripped_attr(&DOT_ALGORITHM_ATTR)?);
    Ok(())
}

pub fn print_precision(printer: &mut Printer, op: Op, slots: &[Slot]) {
    if let Some(precisions) = slot_attr(op, printer.ir, slots[0]).and_then(Attr::as_array) {
        let names = precisions.iter().filter_map(|&attr| Some(PRECISION_ENUM.spell(PRECISION_ENUM.read(attr)?)));
        write!(printer, ", precision = [{}]", comma_list(names));
    }
    if let Some(algorithm) = slots.get(1).and_then(|&slot| slot_attr(op, printer.ir, slot)) {
        printer.text(", algorithm = ");
        printer.attr_stripped(algorithm);
    }
}
