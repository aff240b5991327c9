//! Parallel branches that have been flattened into one block. Their ops must not be ordered against each other.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::Island;

use super::history::History;

/// Lists the branches that an op came from, as in `r1:0,p2:1`: replica 0 of group 1, and region 1 of group 2.
pub const PARALLEL_IDS: &str = "_parallel_execution_ids";

/// The group and branch of each entry of the [`PARALLEL_IDS`] of `op`, or of the op that it wraps.
/// `None` if the attribute is malformed.
pub fn parallel_ids(ir: &Ir, op: Op) -> Option<Vec<(&'static str, &'static str)>> {
    let wrapped = op.cast::<Island>(ir).and_then(|island| island.wrapped_op(ir));
    let Some(ids) = wrapped.and_then(|inner| inner.attr(ir, PARALLEL_IDS)).or(op.attr(ir, PARALLEL_IDS)) else {
        return Some(Vec::new());
    };
    let is_valid =
        |(group, branch): &(&str, &str)| group.starts_with(['p', 'r']) && !branch.is_empty() && !branch.contains(':');
    ids.as_str()?.split(',').filter(|id| !id.is_empty()).map(|id| id.split_once(':').filter(is_valid)).collect()
}

/// Forks and joins the history as a walk over a block enters and leaves groups.
pub struct Branches {
    history: History,
    /// Groups and their current branches, outermost first.
    open: Vec<(&'static str, &'static str)>,
    /// The position of the last op of each group. Of two groups that start together, the outer ends later.
    ends: Map<&'static str, usize>,
}

impl Branches {
    pub fn new(ir: &Ir, block: Block) -> Branches {
        let groups = |(at, op)| parallel_ids(ir, op).unwrap_or_default().into_iter().map(move |(group, _)| (group, at));
        Branches {
            history: History::default(),
            open: Vec::new(),
            ends: block.ops(ir).enumerate().flat_map(groups).collect(),
        }
    }

    /// The history as `op` sees it. Ops must be asked about in order.
    pub fn history_for(&mut self, ir: &Ir, op: Op) -> &mut History {
        let mut ids = parallel_ids(ir, op).unwrap_or_default();
        let staying = self.open.iter().take_while(|id| ids.contains(id)).count();
        for (depth, (group, _)) in self.open.split_off(staying).into_iter().enumerate().rev() {
            match ids.iter().find(|id| id.0 == group && depth == 0) {
                Some(&next) => {
                    self.history.next_branch();
                    self.open.push(next);
                }
                None => self.history.join(),
            }
        }
        ids.retain(|id| self.open.iter().all(|open| open.0 != id.0));
        ids.sort_by_key(|(group, _)| std::cmp::Reverse(self.ends[group]));
        for id in ids {
            self.history.fork();
            self.open.push(id);
        }
        &mut self.history
    }
}
