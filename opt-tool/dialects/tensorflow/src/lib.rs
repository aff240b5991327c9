//! TensorFlow's dialects. Each folder has a definition file, and beside it the hooks that the file names.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite` and the core dialects.

/// Like `ensure!`, for an error that does not start with the op's name.
macro_rules! ensure_plain {
    ($op:expr, $ir:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.plain_error($ir, format_args!($($message)+)));
        }
    };
}

pub mod regions;
pub mod tf;
pub mod tf_device;
pub mod tf_executor;
pub mod tf_saved_model;
pub mod tf_type;
pub mod tfg;
