//! Fills a slice on all cores, when the work pays for waking them.

use rayon::prelude::*;

/// The least work that is worth a task, in steps of about a tenth of a nanosecond.
const TASK_STEPS: usize = 1 << 19;

/// Calls `fill` with pieces of `out` and their first positions. Each piece is a whole number of `unit`s, and one element
/// takes about `steps` vectorized multiplications. The cuts do not depend on the number of cores.
pub fn fill<T: Send>(out: &mut [T], unit: usize, steps: usize, fill: &(dyn Fn(usize, &mut [T]) + Sync)) {
    let piece = (TASK_STEPS / steps.max(1)).max(1).next_multiple_of(unit.max(1));
    if out.len() >= 2 * piece {
        out.par_chunks_mut(piece).enumerate().for_each(|(index, out)| fill(index * piece, out));
    } else if !out.is_empty() {
        fill(0, out);
    }
}
