//! Replacing TensorFlow ops with their compositions, and the calls in those with TensorFlow ops again.
//!
//! The function `tf__my_op` composes `tf.MyOp`, and the declaration `tf__my_op_` is the signature of its kernel.

pub mod decompose;
pub mod raise_to_tf;
pub mod rewrite_quantized_io;

use relit_rewrite::prelude::*;
use relit_runtime_dialects::tfr;

/// `tf.MyOp` as `tf__my_op`.
fn function_name(op_name: &str) -> String {
    let marked = op_name.chars().flat_map(|next| next.is_ascii_uppercase().then_some('_').into_iter().chain([next]));
    marked.map(|next| if next == '.' { '_' } else { next.to_ascii_lowercase() }).collect()
}

/// `tf__my_op` as `tf.MyOp`.
fn op_name(function_name: &str) -> Option<String> {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    Some(format!("tf.{}", function_name.strip_prefix("tf__")?.split('_').map(capitalized).collect::<String>()))
}

/// The name of the attribute that an argument stands for, if it stands for one.
fn attr_name(function: Function, ir: &Ir, index: usize) -> Option<Name> {
    function.arg_attr(ir, index, tfr::NAME)?.as_name()
}

/// The canonicalization patterns of every dialect but `tf`: a composition must not change the ops around it.
fn evaluation() -> impl Rewriter {
    Canonicalization::only(|def, _| def.dialect_name() != "tf")
}
