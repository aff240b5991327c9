//! Finding the whole tensor behind the values that the cores of a partitioned program take or give.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Set::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}

/// The tensor that all of `shards` are, or that a tree of `tf.Split` ops has cut into just those.
pub fn before_splits(shards: Vec<Value>, ir: &Ir) -> Option<Value> {
    let mut shards = distinct(shards);
    while shards.len() > 1 {
        let splits =
            distinct(shards.iter().map(|&it| ir.producer::<tf::Split>(it).map(View::op)).collect::<Option<Vec<_>>>()?);
        require(splits.iter().map(|split| split.results(ir).len()).sum::<usize>() == shards.len())?;
        shards = distinct(splits.iter().map(|&split| tf::Split::wrap(split).value(ir)));
    }
    shards.first().copied()
}

/// The whole of `shards`, with the tree of concatenations that makes it, leaves first.
/// Where only one of them is used, every core has the whole.
pub fn after_joins(mut shards: Vec<Value>, ir: &Ir) -> Option<(Value, Vec<Op>)> {
    let (first, mut tree) = (*shards.first()?, Vec::new());
    shards.retain(|shard| !shard.is_unused(ir));
    while shards.len() > 1 {
        let is_join = |op: &Op| op.is::<tf::Concat>(ir) || op.is::<tf::ConcatV2>(ir);
        let joins = shards.iter().map(|shard| shard.only_user::<Op>(ir).filter(is_join));
        let joins = distinct(joins.collect::<Option<Vec<_>>>()?);
        // One operand of each is the axis.
        require(joins.iter().map(|join| join.operands(ir).len() - 1).sum::<usize>() == shards.len())?;
        shards = joins.iter().map(|join| join.result(ir)).collect();
        tree.extend(joins);
    }
    Some((shards.first().copied().unwrap_or(first), tree))
}
