//! Passes on the lookups in embedding tables, which run on cores of their own.

pub mod deduplicate;
pub mod enqueue_mode;
pub mod pipeline;
pub mod program_key;
pub mod sequence;
mod stages;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Whether `op` hands a batch of indices to the embedding cores, for a table that several features may share.
pub(crate) fn is_enqueue(op: Op, ir: &Ir) -> bool {
    op.is::<tf::EnqueueTPUEmbeddingSparseTensorBatch>(ir)
        || op.is::<tf::EnqueueTPUEmbeddingRaggedTensorBatch>(ir)
        || op.is::<tf::EnqueueTPUEmbeddingArbitraryTensorBatch>(ir)
}

/// Whether `op` gives the embedding cores anything, or takes anything from them.
pub(crate) fn is_transfer(op: Op, ir: &Ir) -> bool {
    is_enqueue(op, ir) || op.is::<tf::RecvTPUEmbeddingActivations>(ir) || op.is::<tf::SendTPUEmbeddingGradients>(ir)
}
