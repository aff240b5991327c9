//! The passes that prepare `stablehlo` and `mhlo` for devices: fusions, layouts and composites.
//! Where both dialects have a pass, one function serves them, with the views of `stablehlo`.

pub mod batch_norm;
pub mod composites;
pub mod constants;
pub mod entry_point;
pub mod fuse_convolution;
pub mod layout;
pub mod optimize;
pub mod quantize_weights;
pub mod smuggle;

use relit_rewrite::prelude::*;

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &batch_norm::AS_DEFINED,
    &batch_norm::IN_MHLO,
    &batch_norm::IN_STABLEHLO,
    &composites::from_custom_calls::PASS,
    &composites::from_marks::PASS,
    &constants::FOLD_BROADCASTS,
    &constants::SIMPLIFY_DIVISIONS,
    &constants::UNFOLD_SPLATS,
    &entry_point::KEEP_CONSTANTS,
    &entry_point::RENAME,
    &fuse_convolution::IN_MHLO,
    &fuse_convolution::IN_STABLEHLO,
    &layout::PASS,
    &optimize::PASS,
    &quantize_weights::PASS,
    &smuggle::PASS,
];
