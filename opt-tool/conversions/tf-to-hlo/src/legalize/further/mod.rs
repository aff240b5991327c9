//! The ops that TensorFlow's own pass leaves to XLA's kernels. Here they have rules like any other, for static shapes.

mod arrays;
mod devices;
mod functions;
mod random;
mod suppression;
mod svd;

use relit_rewrite::prelude::*;

patterns! {
    pub static PATTERNS = [
        ..arrays::PATTERNS,
        ..devices::PATTERNS,
        ..functions::PATTERNS,
        ..random::PATTERNS,
        suppression::padded,
        svd::decompose,
    ];
}
