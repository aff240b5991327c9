//! The process's one pool of threads, and filling a slice on all of them.

use std::cell::Cell;
use std::sync::{LazyLock, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Enough stack for code that recurses through the most deeply nested input. Only touched pages cost memory.
pub const STACK_SIZE: usize = 64 << 20;

/// The least work that is worth a task, in steps of about a tenth of a nanosecond.
const TASK_STEPS: usize = 1 << 19;

thread_local! {
    static ALLOWED: Cell<bool> = const { Cell::new(true) };
}

/// Started by the first work that pays for it. If the system refuses threads, all work stays on the caller's.
static POOL: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_SIZE).build().ok());

/// Runs `work` without the [`pool`].
pub fn without_threads<T>(work: impl FnOnce() -> T) -> T {
    let before = ALLOWED.replace(false);
    let result = work();
    ALLOWED.set(before);
    result
}

/// `None` if work must stay on the calling thread.
pub fn pool() -> Option<&'static ThreadPool> {
    if ALLOWED.get() { POOL.as_ref() } else { None }
}

/// Calls `fill` with pieces of `out` and their first positions. Each piece is a whole number of `unit`s, and one element
/// takes about `steps` vectorized multiplications. The cuts do not depend on the number of threads.
pub fn fill<T: Send>(out: &mut [T], unit: usize, steps: usize, fill: &(dyn Fn(usize, &mut [T]) + Sync)) {
    let piece = (TASK_STEPS / steps.max(1)).max(1).next_multiple_of(unit.max(1));
    if (1..=piece).contains(&out.len()) {
        return fill(0, out);
    }
    let (count, pieces) = (out.len().div_ceil(piece), Mutex::new(out.chunks_mut(piece).enumerate()));
    let next = || pieces.lock().ok()?.next();
    share(count, &|| std::iter::from_fn(next).for_each(|(index, out)| fill(index * piece, out)));
}

/// Runs `work` on up to `most` threads at once. The caller is one of them, since waking another takes a while.
fn share(most: usize, work: &(dyn Fn() + Sync)) {
    let Some(pool) = (most > 1).then(pool).flatten() else { return work() };
    pool.in_place_scope(|scope| {
        (1..most.min(pool.current_num_threads())).for_each(|_| scope.spawn(|_| without_threads(work)));
        without_threads(work);
    });
}
