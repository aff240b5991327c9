//! The choices that several passes take.

use relit_rewrite::prelude::*;

choices! {
    pub enum OpSet {
        Tf = "TF",
        Xla = "XLA",
        Uniform = "UNIFORM_QUANTIZED",
    }
}

choices! {
    pub enum Mode {
        StaticRange = "ptq",
        DynamicRange = "drq",
        WeightOnly = "weight_only",
    }
}

options! {
    pub struct Target {
        /// The ops that the quantized model is to have
        target_opset: OpSet,
    }
}

options! {
    pub struct Settings {
        /// What is quantized, and when the range of an activation is found
        quantization_method: Mode,
        /// The ops that the quantized model is to have
        target_opset: OpSet,
        /// A scale for each channel
        per_channel as "enable-per-channel-quantization": bool,
    }
}
