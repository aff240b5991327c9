//! Conversions from TensorFlow to HLO.

pub mod uniform;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[&uniform::convert_types::PASS, &uniform::to_mhlo::PASS, &uniform::verify::PASS];
