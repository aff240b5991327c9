//! The passes of TensorFlow's kernel generator. In the order in which a kernel meets them, they work on `shapes`, put
//! tensors in buffers (`bufferize`), manage those `buffers`, tie them to the `framework`, and tell GPU `kernels` what
//! their launches know.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite`, and the core, HLO and codegen dialects.

mod bufferize;
mod buffers;
mod framework;
mod kernels;
mod sequential_loops;
mod shapes;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &bufferize::EMPTY_TENSORS,
    &bufferize::FINAL,
    &bufferize::FUNCTIONS_AND_LOOPS,
    &buffers::copy_cleanup::PASS,
    &buffers::deallocation::PASS,
    &buffers::reuse::PASS,
    &buffers::to_stack::PASS,
    &framework::assertions::PASS,
    &framework::embed::PASS,
    &framework::jit::PASS,
    &kernels::abi::PASS,
    &kernels::sizes::PASS,
    &sequential_loops::PASS,
    &shapes::broadcast_propagation::PASS,
    &shapes::merge_assuming::PASS,
    &shapes::simplification::PASS,
    &shapes::to_descriptors::PASS,
];
