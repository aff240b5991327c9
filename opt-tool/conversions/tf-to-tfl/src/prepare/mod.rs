//! Brings a TensorFlow graph to the forms that TFLite has ops for, and makes its convolutions.

mod convolutions;
mod graph;
mod normalization;
mod quantization;
mod scatter;
mod slices;
mod xla;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tf_lowering::{batch_matmul, einsum};

use crate::dilated_convolution;

pub static PASS: Pass<Options> = pass!("tfl-prepare-tf", "Bring a graph to the forms that TFLite has ops for", run);

options! {
    pub struct Options {
        /// Unroll batch matrix products into plain ones
        unfold_batch_matmul as "unfold_batchmatmul": bool = true,
        /// Make convolutions of 16-bit floats too
        allow_bf16_and_f16_type_legalization: bool,
        /// Give a fake quantization only as many levels as its bits have, rather than all those of its type
        use_fake_quant_num_bits: bool,
    }
}

patterns! {
    static EARLY = [..graph::PATTERNS, ..dilated_convolution::PATTERNS, ..normalization::PATTERNS, ..scatter::PATTERNS];
}

patterns! {
    static LATE = [..graph::PATTERNS, ..einsum::PATTERNS, ..slices::PATTERNS, ..quantization::PATTERNS];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    xla::PATTERNS.apply_once(ir, function)?;
    EARLY.apply_greedily(ir, function)?;
    // By now the ranges are constants. Convolutions come later, since their weights move across the new casts.
    quantization::add_casts(function, cx.use_fake_quant_num_bits, ir);
    let mut floats = convolutions::Floats { allows_halves: cx.allow_bf16_and_f16_type_legalization };
    let unrolling = cx.unfold_batch_matmul.then_some(&batch_matmul::PATTERNS);
    ((&LATE, unrolling), convolutions::PATTERNS.with(&mut floats)).apply_greedily(ir, function)
}
