//! Any function of one quantized number, as a table.

use relit_core_dialects::quant::Storage;
use relit_ir::tensor::{Element, Tensor};

use super::*;

/// A table for 16 bits has an entry for each so many inputs, and interpolates between them.
pub(super) const SPAN: i64 = 128;

/// Looks up the stored integers of `x`. Those of 16 bits give `i32`, with 7 bits of fraction.
pub(super) fn look_up(x: Value, entries: impl IntoIterator<Item = i64>, output: Type, ir: &mut Ir) -> Value {
    let bits = stored_type(x.ty(ir)).bit_width().unwrap_or(8);
    let element = Quantized::per_tensor(Storage::new(bits, true), Type::f32(), 1.0, 0);
    let table = integers(&[if bits == 8 { 256 } else { 513 }], element.ty(), entries, ir);
    tosa::Table::new(x, table).element(output).value(ir)
}

/// The entries for a function that is given at each entry's input and halfway to the next. Each is moved by half the
/// error that interpolating makes there.
pub(super) fn interpolating(function: impl Fn(i64) -> f64) -> Vec<i64> {
    let entry = |at: i64| {
        let here = function(at * SPAN);
        let error =
            if at < 512 { (here + function((at + 1) * SPAN)) / 2.0 - function(at * SPAN + SPAN / 2) } else { 0.0 };
        (here - error / 2.0).round().clamp(i16::MIN.into(), i16::MAX.into()) as i64
    };
    (0..=512).map(entry).collect()
}

/// Whether interpolating between `entries` gives each of `results`, to within a step of the input and one of the output.
fn is_faithful(entries: &[i64], results: &[i64]) -> bool {
    (0..results.len()).all(|at| {
        let (pair, fraction) = (&entries[at / SPAN as usize..], at as i64 % SPAN);
        let found = (pair[0] * SPAN + (pair[1] - pair[0]) * fraction + SPAN / 2).div_euclid(SPAN);
        let near = &results[at.saturating_sub(1)..results.len().min(at + 2)];
        near.iter().any(|&it| it <= found + 1) && near.iter().any(|&it| it >= found - 1)
    })
}

/// Tabulates an op that maps real numbers one by one, by running its kernel on every number that its operand can have.
pub fn tabulate(op: Op, ir: &mut Ir) -> Option<Value> {
    let (x, output) = (op.operand(ir, 0), op.result_type(ir).element());
    let bits = Grid::of(x, ir)?.bits;
    require(Grid::new(output)?.bits == bits)?;
    let relit_eval::Kernel::Plain(compute) = relit_eval::Kernel::of(op.def(ir))? else { return None };
    let (least, most) = Storage::limits(bits, true);
    let inputs = Quantized::of(x.ty(ir))?.dequantize(&Tensor::from_i64s(&[1 << bits], Element::I32, least..=most)?)?;
    let reals =
        compute(op, ir, &mut relit_eval::Operands::new(op, ir, [inputs.into()])).ok()?.pop()?.into_tensor().ok()?;
    let results = relit_eval::types::from_real(output, reals).ok()?.to_i64s()?;
    if bits == 8 {
        return Some(look_up(x, results, output, ir));
    }
    let entries = interpolating(|at| results[(at as usize).min(results.len() - 1)] as f64);
    require(
        is_faithful(&entries, &results)
            || upstream_fault!(
                ir,
                "tosa-coarse-table",
                "a table of 513 entries stands for a function that bends between them"
            ),
    )?;
    rescale(look_up(x, entries, Type::i32(), ir), (SPAN as f64).recip(), output, RoundingMode::SingleRound, ir)
}
