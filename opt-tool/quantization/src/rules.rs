//! What an op's definition and attributes say about its quantization.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use crate::interfaces::{Accumulator, AffineCoefficient, Bias, Biases, HasKernel, Quantizable, SameScales, Stateful};
use crate::{bias_type, weights, with_scales};

/// The rules of an op whose definition has none, such as a call, whose rules depend on its callee.
#[derive(Default)]
pub struct Stated {
    pub keeps_scales: bool,
    pub biases: Vec<Bias>,
    pub coefficient: Option<AffineCoefficient>,
}

/// Whether the op has a form that works on quantized values.
pub fn is_quantizable(op: Op, ir: &Ir) -> bool {
    let is_declared = || op.attr(ir, "_tfl_quant_trait").and_then(Attr::as_str) == Some("fully_quantizable");
    !op.has(ir, Flags::TERMINATOR)
        && (op.interface::<Quantizable>(ir).is_some() || is_declared() || keeps_float_results(op, ir))
}

/// Whether the op says that it takes quantized operands and yields floats.
pub fn keeps_float_results(op: Op, ir: &Ir) -> bool {
    let holds = |name| op.attr(ir, name).and_then(Attr::as_bool) == Some(true);
    holds("_output_quantized") && holds("_support_output_type_float_in_quantized_op")
}

pub fn keeps_scales(op: Op, ir: &Ir) -> bool {
    op.interface::<SameScales>(ir).is_some()
}

/// Whether passes give ops types without asking if LiteRT can run them so.
pub fn ignores_kernels(ir: &Ir) -> bool {
    upstream_fault!(ir, "quantized-without-kernel", "ops get quantized types that LiteRT refuses or misreads")
}

/// Whether `op` could run with these operands, if its results had the types of these.
pub fn has_kernel(op: Op, operands: &[Value], results: &[Value], ir: &Ir) -> bool {
    let fits = |HasKernel(test): &HasKernel| test(op, &ir.types_of(operands), &ir.types_of(results), ir);
    op.def(ir).dialect_interface().is_none_or(fits) || ignores_kernels(ir)
}

/// Whether the op overwrites this operand.
pub fn is_state(op: Op, operand: usize, ir: &Ir) -> bool {
    op.interface::<Stateful>(ir).is_some_and(|Stateful(states)| states.contains(&operand))
}

/// The operands whose scales follow from those of others.
pub fn biases(op: Op, ir: &Ir) -> Vec<Bias> {
    match (op.interface::<Accumulator>(ir), op.interface::<Biases>(ir)) {
        (Some(sum), _) => vec![Bias { operand: sum.bias, factors: sum.factors.to_vec(), multiplier: 1.0 }],
        (_, Some(Biases(list))) => list(op, ir),
        _ => Vec::new(),
    }
}

pub fn is_bias(op: Op, operand: usize, ir: &Ir) -> bool {
    biases(op, ir).iter().any(|bias| bias.operand == operand)
}

/// The type of a bias of `op`, if `known` gives the parameters of the operands that it follows from.
pub fn derived_type(
    op: Op,
    bias: &Bias,
    ir: &Ir,
    single_precision: bool,
    known: impl Fn(Value) -> Option<Quantized>,
) -> Option<Quantized> {
    let factors: Vec<Quantized> = bias.factors.iter().map(|&at| known(op.operand(ir, at))).collect::<Option<_>>()?;
    let last_axis = op.operand(ir, bias.operand).ty(ir).rank().unwrap_or(0).saturating_sub(1);
    let product = bias_type(&factors, last_axis, single_precision)?;
    with_scales(product, &product.scales().map(|scale| scale * bias.multiplier).collect::<Vec<_>>())
}

/// Whether a bias can have the type `ty`: a constant must fit it, and no kernel quantizes a computed one to 32 bits.
pub fn can_mark_bias(bias: Value, ty: Quantized, ir: &Ir) -> bool {
    let is_stored = |op: Op| op.operands(ir).iter().any(|it| Quantized::of(it.ty(ir)) == Some(ty));
    let is_possible = match float_constant(bias, ir) {
        Some(values) => weights::fit(values, ty),
        None => bias.defining_op(ir).is_none_or(is_stored),
    };
    is_possible || ignores_kernels(ir)
}

/// Whether the value is a container of floats.
pub fn holds_floats(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is_shaped() && value.ty(ir).element().is_float()
}

/// The contents of a value that is a constant container of floats.
pub fn float_constant(value: Value, ir: &Ir) -> Option<Dense> {
    value.dense(ir).filter(|values| values.has_floats())
}
