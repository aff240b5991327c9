//! The passes that prepare a TensorFlow model for quantization.

pub mod casts_after_fake_quant;
pub mod fake_quant_to_casts;
pub mod insert_main;
pub mod merge_resources;
mod table_order;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] =
    &[&casts_after_fake_quant::PASS, &fake_quant_to_casts::PASS, &insert_main::PASS, &merge_resources::PASS];
