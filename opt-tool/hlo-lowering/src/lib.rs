//! What the conversions from HLO to TensorFlow and to TensorFlow Lite share. [`matchers`] say what HLO ops compute,
//! and change nothing. [`lower`] has the patterns that are the same for each [`lower::Target`].
//!
//! This crate has no pass. It may depend on `ir`, `rewrite`, and the core and HLO dialects.

pub mod lower;
pub mod matchers;
