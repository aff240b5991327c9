//! Passes that gather ops into clusters, and that tidy those.

pub mod clean_up;
pub mod coarsen_islands;
pub mod constraints;
pub mod form_for_tpu;
pub mod form_for_xla;
pub mod inline;
pub mod merge_branches;
pub mod prune_identities;
mod replicate;
pub mod split_by_host;

use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Whether `op` turns the values of all replicas or cores into one value of a cluster, or back.
pub(crate) fn is_boundary(op: Op, ir: &Ir) -> bool {
    op.is::<tf::TPUReplicatedInput>(ir)
        || op.is::<tf::TPUReplicatedOutput>(ir)
        || op.is::<tf::TPUPartitionedInput>(ir)
        || op.is::<tf::TPUPartitionedInputV2>(ir)
        || op.is::<tf::TPUPartitionedOutput>(ir)
        || op.is::<tf::TPUPartitionedOutputV2>(ir)
}

/// The functions that `roots` and the ops in them mention, directly or not, in the order of a depth-first search that
/// takes the latest mention first.
pub(crate) fn reachable_functions(roots: impl IntoIterator<Item = Op>, ir: &Ir) -> Vec<Function> {
    let mentions = |root: Op| root.walk_preorder::<Op>(ir).into_iter().flat_map(|op| referenced_functions(ir, op));
    let (mut pending, mut seen, mut found) =
        (Vec::from_iter(roots.into_iter().flat_map(mentions)), Set::new(), Vec::new());
    while let Some(function) = pending.pop() {
        if seen.insert(function) {
            found.push(function);
            pending.extend(mentions(*function));
        }
    }
    found
}

/// A cluster or launch must return a value for each result, which its verifier does not ask.
pub(crate) fn check_results(wrapper: Op, ir: &Ir) -> Verdict {
    let (returned, results) = (crate::wrappers::returned(wrapper, ir).len(), wrapper.results(ir).len());
    ensure!(wrapper, ir, returned == results, "has {results} results but returns {returned} values");
    ensure!(wrapper, ir, wrapper.region(ir, 0).args(ir).is_empty(), "must have no block arguments");
    Ok(())
}
