//! Turns each float convolution of NCHW images and an OIHW kernel into one of NHWC and HWIO, between transposes.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::ConvDimensions;
use relit_hlo::stablehlo::{self, Convolution, Kit};
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;

use super::{IMAGE_TO_NCHW, IMAGE_TO_NHWC};

pub static PASS: Pass =
    pass!("tf-stablehlo-nchw-convolution-to-nhwc", "Put the channels of 2-D convolutions last", run);

const KERNEL_TO_HWIO: [i64; 4] = [2, 3, 1, 0];

patterns! {
    static PATTERNS = [to_nhwc];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

fn to_nhwc(op: Convolution, ir: &mut Ir) -> Rewrite {
    let is_plain = |value: &Value| value.ty(ir).rank() == Some(4) && Quantized::of(value.ty(ir)).is_none();
    let axes: ConvDimensions = op.dimension_numbers(ir);
    let is_nchw = axes.layouts() == [[0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 2, 3]];
    require(is_nchw && op.operands(ir).iter().chain(op.results(ir)).all(is_plain))?;

    let axes = ConvDimensions::from_layouts(&[0, 3, 1, 2], &[2, 3, 0, 1], &[0, 3, 1, 2])?;
    let result = transposed_type(op.result_type(ir), &IMAGE_TO_NHWC);
    let (image, kernel) = (op.lhs(ir), op.rhs(ir));
    let new = Convolution::new(Kit::transpose(ir, image, &IMAGE_TO_NHWC), Kit::transpose(ir, kernel, &KERNEL_TO_HWIO));
    let new = new.attrs(op.attrs(ir)).dimension_numbers(axes.attr(&stablehlo::DIALECT)).result(result).value(ir);
    Kit::transposing(ir, new, &IMAGE_TO_NCHW).replace(op, ir)
}
