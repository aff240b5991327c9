//! Guessing which ops of a block the runtime will run on one thread.
//!
//! Each op hangs under the last op that it waits for, which makes a tree. The subtrees under one op can run side by
//! side. They are packed, in order, into streams that each cost at least the threshold, and the first of those goes on
//! in the stream of the op above.

use relit_rewrite::prelude::*;

/// The stream on which the function itself is called.
pub const ROOT: usize = 0;

/// The stream of each op of `block`.
pub fn assign(block: Block, threshold: i64, ir: &Ir) -> Map<Op, usize> {
    // Node 0 is the start of the block.
    let ops: Vec<Op> = block.ops(ir).collect();
    let nodes: Map<Op, usize> = ops.iter().copied().zip(1..).collect();
    let parent = |op: &Op| {
        let producers = op.operands(ir).iter().filter_map(|operand| nodes.get(&operand.defining_op(ir)?));
        // In unreachable code, an op may use a later one.
        producers.copied().filter(|&node| node < nodes[op]).max().unwrap_or(0)
    };
    let parents: Vec<usize> = std::iter::once(0).chain(ops.iter().map(parent)).collect();
    let mut costs: Vec<i64> =
        std::iter::once(0).chain(ops.iter().map(|op| op.read(ir, "_tfrt_cost").unwrap_or(1))).collect();
    for node in (1..=ops.len()).rev() {
        costs[parents[node]] = costs[parents[node]].saturating_add(costs[node]);
    }
    // For each node: the stream that its next child joins, and what its children have put there.
    let (mut filling, mut count) = (vec![(ROOT, 0_i64)], ROOT);
    let place = |(op, node): (Op, usize)| {
        let (stream, load) = &mut filling[parents[node]];
        if *load >= threshold {
            count += 1;
            (*stream, *load) = (count, 0);
        }
        *load = load.saturating_add(costs[node]);
        let stream = *stream;
        filling.push((stream, 0));
        (op, stream)
    };
    ops.iter().copied().zip(1..).map(place).collect()
}
