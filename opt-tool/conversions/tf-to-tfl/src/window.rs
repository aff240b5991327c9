//! The strides, sizes and padding of a sliding window, as TFLite's ops take them.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl;

/// The numbers for the spatial axes in a list with channels last. `None` unless it has 1 for the batch and channels.
pub fn spatial<const N: usize>(list: &[i64]) -> Option<[i64; N]> {
    let [1, inner @ .., 1] = list else { return None };
    require(inner.iter().all(|&number| number > 0 && i32::try_from(number).is_ok()))?;
    inner.try_into().ok()
}

/// `None` for explicit padding.
pub fn padding(padding: tf::Padding) -> Option<tfl::Padding> {
    match padding {
        tf::Padding::Same => Some(tfl::Padding::Same),
        tf::Padding::Valid => Some(tfl::Padding::Valid),
        _ => None,
    }
}
