//! Quantized convolutions want their channels last. These passes transpose around them, and then get rid of as many
//! transposes as they can.

pub mod convolution_to_nhwc;
pub mod defer_transposes;
pub mod fold_transposes;

use relit_core_dialects::func::Func;
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;

pub static PIPELINE: Pass =
    relit_rewrite::pipeline!("stablehlo-process-nchw-tensor", "Compute with the channels last", channels_last);

const IMAGE_TO_NHWC: [i64; 4] = [0, 2, 3, 1];
const IMAGE_TO_NCHW: [i64; 4] = [0, 3, 1, 2];

fn channels_last(_: &(), pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add(&convolution_to_nhwc::PASS).add(&defer_transposes::PASS).add(&fold_transposes::PASS);
}
