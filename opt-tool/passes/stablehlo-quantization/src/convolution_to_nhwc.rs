//! Turns each float convolution of NCHW images and an OIHW kernel into one of NHWC and HWIO, between transposes.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::ConvDimensions;
use relit_hlo::stablehlo::{self, Convolution, Transpose};
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("tf-stablehlo-nchw-convolution-to-nhwc", "Put the channels of 2-D convolutions last", run);

const IMAGE_TO_NHWC: [i64; 4] = [0, 2, 3, 1];
const IMAGE_TO_NCHW: [i64; 4] = [0, 3, 1, 2];
const KERNEL_TO_HWIO: [i64; 4] = [2, 3, 1, 0];

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Patterns::new().with(to_nhwc).apply_greedily(ir, function);
    Ok(())
}

fn to_nhwc(op: Convolution, ir: &mut Ir) -> Rewrite {
    let is_plain = |value: &Value| value.ty(ir).rank() == Some(4) && Quantized::of(value.ty(ir)).is_none();
    let axes: ConvDimensions = op.dimension_numbers(ir);
    let is_nchw = axes.layouts() == [[0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 2, 3]];
    require(is_nchw && op.operands(ir).iter().chain(op.results(ir)).all(is_plain))?;

    let axes = ConvDimensions::from_layouts(&[0, 3, 1, 2], &[2, 3, 0, 1], &[0, 3, 1, 2])?;
    let result = permuted(op.result_type(ir), IMAGE_TO_NHWC);
    let operands = [transpose(ir, op.lhs(ir), IMAGE_TO_NHWC), transpose(ir, op.rhs(ir), KERNEL_TO_HWIO)];
    let new = Convolution::build().operands(operands).attrs(op.attrs(ir)).result(result);
    let new = new.attr("dimension_numbers", axes.attr(&stablehlo::DIALECT)).value(ir);
    let restored = transpose(ir, new, IMAGE_TO_NCHW);
    ir.replace(op, [restored])
}

fn permuted(ty: Type, order: [i64; 4]) -> Type {
    Type::tensor(&order.map(|axis| ty.dim(axis as usize).unwrap_or(DYNAMIC)), ty.element())
}

fn transpose(ir: &mut Ir, value: Value, order: [i64; 4]) -> Value {
    let ty = permuted(value.ty(ir), order);
    Transpose::build().operand(value).attr("permutation", Attr::i64_array(&order)).result(ty).value(ir)
}
