//! The ops of the `affine` dialect that compute an index from a map.

use relit_eval::{Datum, Operands, OrFault};
use relit_ir::{AffineMap, OpSpec};
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

relit_ir::include_ops!("affine");

impl Mapped {
    fn affine_map(self, ir: &Ir) -> &'static AffineMap {
        self.map(ir).as_affine_map().expect("the verifier has found a map")
    }

    /// The result for these operands. `None` if the map divides by zero or overflows.
    fn evaluate(self, ir: &Ir, operands: &[i64]) -> Option<i64> {
        let map = self.affine_map(ir);
        let (dims, symbols) = operands.split_at_checked(map.dims as usize)?;
        let results = map.evaluate(dims, symbols)?.into_iter();
        if self.is::<Min>(ir) { results.min() } else { results.max() }
    }

    fn verify_operand_count(self, ir: &Ir) -> Verdict {
        let map = self.affine_map(ir);
        let fits = self.map_operands(ir).len() == (map.dims + map.symbols) as usize;
        ensure!(self, ir, fits, "operand count and affine map dimension and symbol count must match");
        Ok(())
    }
}

/// `map(%dims)[%symbols] {attributes}`.
fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, attr) = (parser.position(), parser.attr()?);
    let map = attr.as_affine_map().ok_or_else(|| parser.error_at(position, "invalid kind of attribute specified"))?;
    let dims = parser.operand_list("()")?;
    let symbols = if parser.at("[") { parser.operand_list("[]")? } else { Vec::new() };
    if spec.def == Apply::DEF && (dims.len(), symbols.len()) != (map.dims as usize, map.symbols as usize) {
        return Err(parser.error_at(position, "dimension or symbol index mismatch"));
    }
    spec.operands.extend(parser.resolve_each(&[dims, symbols].concat(), Type::index())?);
    spec.set_attr("map", attr);
    spec.results.push(Type::index());
    parser.optional_attr_dict(spec)
}

fn print(printer: &mut Printer, op: Mapped) {
    let ir = printer.ir;
    let (dims, symbols) = op.map_operands(ir).split_at(op.affine_map(ir).dims as usize);
    printer.text(" ");
    printer.attr(op.map(ir));
    printer.text("(");
    printer.values(dims);
    printer.text(")");
    if !symbols.is_empty() {
        printer.text("[");
        printer.values(symbols);
        printer.text("]");
    }
    printer.attr_dict(op, &["map"]);
}

fn verify_apply(op: Mapped, ir: &Ir) -> Verdict {
    op.verify_operand_count(ir)?;
    ensure!(op, ir, op.affine_map(ir).results.len() == 1, "mapping must produce one value");
    Ok(())
}

fn verify_extremum(op: Mapped, ir: &Ir) -> Verdict {
    op.verify_operand_count(ir)?;
    ensure!(op, ir, !op.affine_map(ir).results.is_empty(), "affine map expect at least one result");
    Ok(())
}

fn compute(op: Mapped, ir: &Ir, args: &Operands) -> relit_eval::Result<Datum> {
    op.evaluate(ir, &args.each_int(op.map_operands(ir))?).map(Datum::index).or_poison("its map has no value there")
}

fn fold_constants(op: Mapped, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let operands: Vec<i64> = constants.iter().map(|&constant| constant?.as_i64()).collect::<Option<_>>()?;
    Some(Attr::index(op.evaluate(ir, &operands)?).into())
}
