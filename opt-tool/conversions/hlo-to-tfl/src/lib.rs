//! Conversions from StableHLO and its kin to TensorFlow Lite.

pub mod chlo;
pub mod composites;
pub mod custom_operators;
pub mod jax_random;
pub mod leftovers;
pub mod legalize;
pub mod prepare;
pub mod quantized;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &chlo::PASS,
    &composites::LOWER,
    &composites::TO_CUSTOM,
    &custom_operators::PASS,
    &jax_random::PASS,
    &leftovers::PASS,
    &legalize::PASS,
    &prepare::PASS,
    &quantized::PASS,
];
