//! Changing the functions of a module on all cores, with the result of changing them one after another.
//!
//! Each thread works on copies in an arena of its own, which then take the place of the originals, in order. If work on
//! a copy looked at other functions, or had anything to say, that copy is dropped and the work is done again in its turn on
//! the original. So it sees the other functions, and its messages come, as they would on one thread.

use relit_ir::{ConstantScope, Diagnostic, Flags, Ir, Op, Verdict, parallel};

/// Below this many ops, threads and copies cost more than they save.
const OPS_WORTH_THREADS: usize = 20_000;
/// About how many ops a thread takes at a time. Its arena then stays in the cache.
const OPS_IN_BATCH: usize = 4096;

/// After this many dropped copies in a row, the rest of a batch is left for the originals too.
const PATIENCE: usize = 8;

type Work<'a> = &'a (dyn Fn(&mut Ir, Op) -> Verdict + Sync);

/// Runs `work` on each function or other isolated op in `root` if that has nothing else that could change, and
/// otherwise on `root`. It is how a pass on any op, which treats each function by itself, uses all cores.
pub fn for_each_isolated(ir: &mut Ir, root: Op, work: Work) -> Verdict {
    let is_inert = |op: Op| op.has(ir, Flags::SYMBOL) && op.regions(ir).is_empty() && stands_alone(op, ir);
    let is_table = root.has(ir, Flags::SYMBOL_TABLE | Flags::SINGLE_BLOCK);
    if !is_table || !root.children(ir).all(|child| is_isolated(child, ir) || is_inert(child)) {
        return work(ir, root);
    }
    let children: Vec<Op> = root.children(ir).filter(|&child| is_isolated(child, ir)).collect();
    in_parallel(ir, &children, &|ir, child| for_each_isolated(ir, child, work))
}

fn stands_alone(op: Op, ir: &Ir) -> bool {
    op.operands(ir).is_empty() && op.results(ir).is_empty() && op.successors(ir).is_empty()
}

fn is_isolated(op: Op, ir: &Ir) -> bool {
    op.has(ir, Flags::ISOLATED_FROM_ABOVE) && stands_alone(op, ir)
}

/// A failure in one op does not keep the others from running, so all their errors are reported.
pub(super) fn in_order(ir: &mut Ir, ops: &[Op], work: Work) -> Verdict {
    Diagnostic::all(ops.iter().map(|&op| if op.is_erased(ir) { Ok(()) } else { work(ir, op) }))
}

/// What became of the copy of an op.
#[derive(Clone, Copy)]
enum Fate {
    Unchanged,
    Changed(Op),
    Dropped,
}

/// Like [`in_order`], for ops with one parent.
pub(super) fn in_parallel(ir: &mut Ir, ops: &[Op], work: Work) -> Verdict {
    let is_large = ops.len() > 1 && ir.op_count() >= OPS_WORTH_THREADS && ops[0].ancestors(ir).count() == 1;
    let can_spread = is_large && !ir.is_observed() && ops.iter().all(|&op| is_isolated(op, ir));
    let Some(batches) = can_spread.then(|| even_batches(ir, ops)).flatten() else { return in_order(ir, ops, work) };
    let done = parallel::map(batches.clone(), true, |batch| work_on_copies(ir, batch, work));
    Diagnostic::all(batches.into_iter().zip(done).map(|(batch, (arena, fates))| {
        let shift = ir.absorb(arena);
        Diagnostic::all(batch.iter().zip(fates).map(|(&op, fate)| {
            match fate {
                Fate::Unchanged => {}
                Fate::Changed(copy) => ir.take_over(op, shift.op(copy)),
                Fate::Dropped => return work(ir, op),
            }
            Ok(())
        }))
    }))
}

/// `ops` in runs of similar size. `None` if threads would not pay, as when one function is most of the module.
fn even_batches<'a>(ir: &Ir, ops: &'a [Op]) -> Option<Vec<&'a [Op]>> {
    relit_ir::require(parallel::thread_count() > 1)?;
    let (mut batches, mut start, mut size) = (Vec::new(), 0, 0);
    for (index, op) in ops.iter().enumerate() {
        op.visit_postorder(ir, &mut |_| size += 1);
        relit_ir::require(size < ir.op_count() * 2 / 3)?;
        if size >= OPS_IN_BATCH || index + 1 == ops.len() {
            batches.push(&ops[start..=index]);
            (start, size) = (index + 1, 0);
        }
    }
    Some(batches)
}

/// The fate of each op's copy, and an arena with just those that changed.
fn work_on_copies(ir: &Ir, ops: &[Op], work: Work) -> (Ir, Vec<Fate>) {
    let (constants, (mut arena, copies)) = (ConstantScope::enter(), ir.extract(ops));
    let mut dropped_in_a_row = 0;
    let mut work_on = |copy| {
        if dropped_in_a_row == PATIENCE {
            return Fate::Dropped;
        }
        let revision = arena.revision();
        let is_quiet = work(&mut arena, copy).is_ok() & arena.take_reported().is_empty();
        if !is_quiet | arena.take_looked_outside() {
            dropped_in_a_row += 1;
            return Fate::Dropped;
        }
        dropped_in_a_row = 0;
        if arena.revision() == revision { Fate::Unchanged } else { Fate::Changed(copy) }
    };
    let mut fates: Vec<Fate> = copies.into_iter().map(&mut work_on).collect();
    let mut changed: Vec<&mut Op> =
        fates.iter_mut().filter_map(|fate| if let Fate::Changed(copy) = fate { Some(copy) } else { None }).collect();
    let (mut kept, copies) = arena.extract_bare(&changed.iter().map(|copy| **copy).collect::<Vec<_>>());
    changed.iter_mut().zip(copies).for_each(|(old, new)| **old = new);
    constants.sweep(&mut kept);
    (kept, fates)
}
