//! Conversions from TensorFlow to HLO.

pub mod legalize;
pub mod uniform;
pub mod xla;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &legalize::FOR_LITE,
    &legalize::TO_MHLO,
    &legalize::TO_STABLEHLO,
    &uniform::convert_types::PASS,
    &uniform::to_mhlo::PASS,
    &uniform::verify::PASS,
    &xla::arguments::PASS,
    &xla::collectives::PASS,
    &xla::communication::PASS,
    &xla::devices::INFEED_LAYOUTS,
    &xla::devices::RANDOM_ALGORITHM,
    &xla::verify::PASS,
];
