//! Passes that rewrite ops one by one: into simpler ops, into fused kernels, or into cheaper forms.

pub mod batch_matmul_to_einsum;
pub mod einsum;
pub mod fold_broadcast;
pub mod fuse_batch_norms;
pub mod fuse_contractions;
pub mod lower;
pub mod lower_quantized;
pub mod optimize;
pub mod unroll_batch_matmul;
